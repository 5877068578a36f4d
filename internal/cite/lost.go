package cite

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// A loss is something that an edit took away. A document that has one of its signs may name it.
type loss struct {
	beside string // what the document or its path must have as well, in lower case; "" for nothing
	name   string // if set, beside is not needed once the whole repository lacks this name
}

// Naming lists the living documents and the agents' settings that may name what some files have lost, given their earlier texts.
// It is narrower than a changeSet: lines that only moved or changed reach no document, and if nothing was lost none is read.
func Naming(root *check.Root, before map[string][]byte) []string {
	facts := check.OfTree(root, newTreeFacts)
	losses := facts.lossesSince(before)
	if len(losses) == 0 {
		return nil
	}
	docs := slices.DeleteFunc(slices.Clone(root.Tree.Files()), func(name string) bool {
		return !markdown.IsDocument(name) && !hasOwnHooks(name) || root.Config.Exclude.Match(name)
	})
	search, kinds := newSignSet(slices.Collect(maps.Keys(losses))), &checker{options: Options{settings: settingsTable.Of(root.Config)}}
	reached := make([]bool, len(docs))
	parallel.Each(len(docs), func(i int) {
		if file, err := root.Tree.Read(docs[i]); err == nil && (hasOwnHooks(docs[i]) || kinds.mayBeLiving(file)) {
			reached[i] = facts.namesLoss(file, search, losses)
		}
	})
	var naming []string
	for i, name := range docs {
		if reached[i] {
			naming = append(naming, name)
		}
	}
	return naming
}

// namesLoss searches the repository last, since that costs most.
func (facts *treeFacts) namesLoss(doc *tree.File, search *signSet, losses map[string][]loss) bool {
	text, met := strings.ToLower(doc.Text), map[loss]bool{}
	for sign := range search.in(text) {
		for _, l := range losses[sign] {
			if !met[l] && (strings.Contains(text, l.beside) || strings.Contains(strings.ToLower(doc.Path), l.beside)) {
				return true
			}
			met[l] = true
		}
	}
	for l := range met {
		if l.name != "" && !facts.names().Exists(l.name) {
			return true
		}
	}
	return false
}

// lossesSince gives the files, names, tasks and headings that are gone, by their signs in lower case.
func (facts *treeFacts) lossesSince(before map[string][]byte) map[string][]loss {
	losses := map[string][]loss{}
	add := func(l loss, signs ...string) {
		for _, sign := range signs {
			losses[sign] = append(losses[sign], l)
		}
	}
	for name, raw := range before {
		base, old, now := strings.ToLower(path.Base(name)), string(raw), ""
		if file, err := facts.tree.Read(name); err == nil {
			now = file.Text
		} else if facts.tree.Stat(name) == tree.Regular {
			continue
		} else {
			facts.addRemoval(name, add)
		}
		switch format := manifest.FormatOf(name); {
		case markdown.IsDocument(name):
			if len(fewer(headingLines(old), headingLines(now))) > 0 {
				add(loss{}, base+"#")
			}
		case format == manifest.Lock:
		case format != manifest.Unknown, wordlist.In(path.Ext(name), ".mk .just"):
			// A task's name is often a plain word, and often stays in the file as part of a command.
			add(loss{}, fewer(taskWords(old), taskWords(now))...)
		case !match.Tells(name):
			// A name that other files have is missed only where it is said to be in this one, which may go by its class.
			if stem := stemOf(name); len(match.Parts(stem)) > 1 {
				base = strings.ToLower(stem)
			}
			for _, lost := range lostNames(old, now) {
				add(loss{beside: base, name: lost}, codeSpellingsOf(lost)...)
			}
		}
	}
	return losses
}

// addRemoval adds the ways to name a file that is gone: by itself, as a module, by a folder that went with it, or by a glob.
func (facts *treeFacts) addRemoval(name string, add func(loss, ...string)) {
	base, dir := strings.ToLower(path.Base(name)), path.Dir(name)
	var file loss
	if dir != "." && len(facts.work.named(name)) > 1 {
		file.beside = strings.ToLower(path.Base(dir)) // its name alone could mean any of several
	}
	add(file, base)
	add(loss{beside: strings.ToLower(path.Base(dir)), name: stemOf(name)}, append(codeSpellingsOf(stemOf(name)), "."+strings.ToLower(stemOf(name)))...)
	if !slices.ContainsFunc(facts.work.inFolder(dir), func(other string) bool { return path.Ext(other) == path.Ext(name) }) {
		add(loss{}, "*"+path.Ext(base))
	}
	for ; dir != "." && facts.tree.Stat(dir) == tree.Missing; dir = path.Dir(dir) {
		add(loss{}, strings.ToLower(path.Base(dir)))
	}
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// lostNames gives the names on the lines that a text lost, unless it still has them.
func lostNames(old, now string) []string {
	lost := map[string]bool{}
	for _, line := range lostLines(old, now) {
		for _, name := range namesAndFlags(line) {
			lost[name] = true
		}
	}
	if len(lost) == 0 {
		return nil
	}
	for _, name := range namesAndFlags(now) {
		delete(lost, name)
	}
	return slices.Collect(maps.Keys(lost))
}

func namesAndFlags(code string) []string {
	names := token.Identifiers(code)
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word = strings.Trim(word, "-"); strings.Contains(word, "-") {
			names = append(names, word)
		}
	}
	return names
}

func taskWords(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`,=<>~^()[]{}", r) }) {
		if word = strings.Trim(word, ":@"); len(word) > 1 && strings.ContainsFunc(word, unicode.IsLetter) {
			words = append(words, word)
			if target, _, ok := strings.Cut(word, ":"); ok { // a rule with no blank after its colon
				words = append(words, target)
			}
		}
	}
	return words
}

func headingLines(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !strings.HasPrefix(line, "#") })
}

// IsDrift reports whether a finding says only that cited lines have shifted or been rewritten, or that a count is off.
func IsDrift(f finding.Finding) bool {
	data, _ := f.Data.(Data)
	return f.Rule == RuleCount.ID || strings.HasPrefix(f.Cause, causeLines) ||
		f.Rule == RuleMoved.ID && data.NewLine > 0 && data.NewPath == ""
}
