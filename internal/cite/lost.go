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
	"github.com/assay-dev/assay/internal/token"
)

// Naming lists the living documents that may name what some files have lost, given their earlier texts.
// It is narrower than a changeSet: lines that only moved or changed reach no document, and if nothing was lost none is read.
func Naming(root *check.Root, before map[string][]byte) []string {
	signs := signsOfLoss(root.Tree, before)
	if len(signs) == 0 {
		return nil
	}
	docs := slices.DeleteFunc(slices.Clone(root.Tree.Files()), func(name string) bool { return !markdown.IsDocument(name) || root.Config.Exclude.Match(name) })
	search, reached := newSignSet(signs), make([]bool, len(docs))
	kinds := &checker{options: Options{settings: settingsTable.Of(root.Config)}}
	parallel.Each(len(docs), func(i int) {
		file, err := root.Tree.Read(docs[i])
		if err != nil || !kinds.mayBeLiving(file) {
			return
		}
		reached[i] = search.isIn(file.Text)
	})
	var naming []string
	for i, name := range docs {
		if reached[i] {
			naming = append(naming, name)
		}
	}
	return naming
}

// mayBeLiving spares most records their parsing, since only front matter can overrule a path.
func (c *checker) mayBeLiving(file *tree.File) bool {
	if strings.Contains(file.Text, "assay") && strings.Contains(file.Text, string(Living)) {
		return true
	}
	kind, _ := c.kindByMarks(&markdown.Document{File: file})
	return kind != Record
}

// signsOfLoss gives, in lower case, what a text would hold if it named a file, name, task or heading that is gone.
func signsOfLoss(t *tree.Tree, before map[string][]byte) (signs []string) {
	for name, raw := range before {
		base, old, now := strings.ToLower(path.Base(name)), string(raw), ""
		if file, err := t.Read(name); err == nil {
			now = file.Text
		} else if t.Stat(name) == tree.Regular {
			continue
		} else {
			signs = append(append(signs, base, "*"+path.Ext(base)), codeSpellingsOf(strings.TrimSuffix(path.Base(name), path.Ext(name)))...)
			for dir := path.Dir(name); dir != "." && t.Stat(dir) == tree.Missing; dir = path.Dir(dir) {
				signs = append(signs, strings.ToLower(path.Base(dir)))
			}
		}
		switch format := manifest.FormatOf(name); {
		case markdown.IsDocument(name):
			if len(fewer(headingLines(old), headingLines(now))) > 0 {
				signs = append(signs, base+"#")
			}
		case format == manifest.Lock:
		case format != manifest.Unknown, path.Ext(name) == ".mk", path.Ext(name) == ".just":
			// A task's name is often a plain word, and often stays in the file as part of a command.
			signs = append(signs, fewer(taskWords(old), taskWords(now))...)
		case !match.Tells(name):
			for _, lost := range lostNames(old, now) {
				signs = append(signs, codeSpellingsOf(lost)...)
			}
		}
	}
	return signs
}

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
