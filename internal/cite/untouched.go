package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

// A changeSet says which documents the changes since a revision cannot have made false. They need not be judged.
type changeSet struct {
	*check.Pass
	signs    []string // in lower case: the names of the changed files, and those on the lines that they lost
	captures []string // the names of those that are no code, in which a secret may have turned up
	isPlain  bool     // code and documents were edited, and nothing else
	same     memo.Map[string, bool]

	inLiving, inRecord *signSet // the signs, and the captures
}

// newChangeSet is nil if every document must be judged.
func newChangeSet(p *check.Pass) *changeSet {
	const mostSigns = 2000
	if p.Changes == nil || p.Changes.Has(config.FileName) || p.Changes.Has(p.Config.BaselinePath()) {
		return nil
	}
	c := &changeSet{Pass: p, isPlain: true}
	for _, name := range p.Changes.Paths {
		base, isCode := strings.ToLower(path.Base(name)), match.TypeOf(name) == match.Source && path.Ext(name) != ""
		if !isCode {
			c.captures = append(c.captures, base)
		}
		if c.isPlain = c.isPlain && (isCode || markdown.IsDocument(name)) && len(c.signs) < mostSigns; c.isPlain {
			c.addEdit(name, base, isCode)
		}
	}
	c.inLiving, c.inRecord = newSignSet(c.signs), newSignSet(c.captures)
	return c
}

func (c *changeSet) addEdit(name, base string, isCode bool) {
	old, errOld := c.Changes.Before.Read(name)
	now, errNow := c.Tree.Read(name)
	if c.isPlain = errOld == nil && errNow == nil && !slices.Contains(c.Tree.Links(), name); !c.isPlain {
		return
	}
	if c.signs = append(c.signs, base); !isCode {
		return
	}
	for _, line := range lostLines(old.Text, now.Text) {
		for _, lost := range token.Identifiers(line) {
			c.signs = append(c.signs, spellingsOf(lost)...)
		}
	}
}

func lostLines(old, now string) []string {
	return fewer(slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(now)))
}

// fewer gives the items that a later list has less often.
func fewer(old, now []string) []string {
	kept := make(map[string]int, len(now))
	for _, item := range now {
		kept[item]++
	}
	return slices.DeleteFunc(old, func(item string) bool {
		kept[item]--
		return kept[item] >= 0
	})
}

// spellingsOf gives the ways in which a document may write a name.
func spellingsOf(name string) []string {
	if parts := match.Parts(name); len(parts) > 1 {
		return append(codeSpellingsOf(name), parts[0]+" "+parts[1])
	}
	return codeSpellingsOf(name)
}

// codeSpellingsOf leaves out plain words. A name of one word counts only where it is marked as code.
func codeSpellingsOf(name string) []string {
	parts := match.Parts(name)
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return []string{"`" + parts[0], parts[0] + "`", parts[0] + "(", "--" + parts[0], "/" + parts[0]}
	}
	return []string{strings.Join(parts, ""), strings.Join(parts, "_"), strings.Join(parts, "-")}
}

// mayReach goes by a document's text. It is false for a record whatever happened to the code.
func (c *changeSet) mayReach(doc *tree.File, isRecord bool) bool {
	switch {
	case c.Affected(doc.Path), !isRecord && !c.isPlain:
		return true
	case isRecord:
		return c.inRecord.isIn(doc.Text)
	}
	return c.inLiving.isIn(doc.Text)
}

// isAsBefore compares the text itself, since git is silent on what it ignores or is told to overlook, on submodules and on what lies behind a link.
func (c *changeSet) isAsBefore(name string) bool {
	return c.same.Of(name, func() bool {
		if c.Tree.Stat(name) == tree.Directory || match.TypeOf(name) == match.Binary {
			return true
		}
		old, errOld := c.Changes.Before.Read(name)
		now, errNow := c.Tree.Read(name)
		return errOld == nil && errNow == nil && old.Text == now.Text
	})
}

// restsOnChange reports whether a citation may mean a file that is not as it was.
func (j *judge) restsOnChange(r *reference) bool {
	exact, partial, _ := j.resolve(j.work, r)
	files := slices.Concat(exact, partial)
	return slices.ContainsFunc(files[:min(len(files), mostCandidates)], func(name string) bool { return !j.options.changes.isAsBefore(name) })
}
