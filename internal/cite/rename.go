package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A rename is where a file of an earlier commit is today.
type rename struct {
	from, to string // to is "" if the file was deleted
	commit   string // one that has it as from
	alike    bool   // the content bears it out, and not just the name
}

func (c *checker) renameOf(commit, name string) rename {
	src := c.sourceAt(commit)
	return src.fates.Of(name, func() rename {
		move := rename{from: name, commit: commit, to: c.followRenames(commit, name), alike: true}
		if move.to == "" {
			move.to, move.alike = c.successor(src, name)
			move.alike = move.alike && !c.stoodBeside(commit, name, move.to)
		}
		return move
	})
}

// stoodBeside reports whether another file was there already when a file of a commit was removed.
// It is then a copy, such as a fixture or a backup, and its content cannot show that it took the file's place.
func (c *checker) stoodBeside(commit, name, other string) bool {
	last := "HEAD"
	if removal := c.removalOfFile(commit, name); removal != "" {
		last = removal + "^"
	}
	src := c.sourceAt(last)
	return src != nil && src.Stat(name) == tree.Regular && src.Stat(other) == tree.Regular
}

// followRenames takes a file through each rename that git sees after a commit, however much
// it was edited between them. It returns the file's path in the work tree, or "".
func (c *checker) followRenames(commit, name string) string {
	const mostRenames = 8
	for range mostRenames {
		commit = c.removalOfFile(commit, name)
		before, after := c.sourceAt("HEAD"), c.work // with no such commit, the rename may be staged
		if commit != "" {
			before, after = c.sourceAt(commit+"^"), c.sourceAt(commit)
		}
		if before == nil || after == nil {
			break
		}
		next := after.renamed()[name]
		if next == "" || sharesOnlyBoilerplate(before, name, after, next) {
			return ""
		}
		if name = next; c.work.Stat(name) == tree.Regular {
			return name
		}
		if commit == "" {
			break
		}
	}
	return ""
}

// sharesOnlyBoilerplate reports whether git paired two files for their licence header, or for being empty.
func sharesOnlyBoilerplate(before *source, from string, after *source, to string) bool {
	old, errOld := before.Read(from)
	now, errNow := after.Read(to)
	switch {
	case errOld != nil || errNow != nil:
		return false // git has compared their bytes
	case old.Text == now.Text:
		return strings.TrimSpace(old.Text) == ""
	}
	lines, others := distinctLines(old.Text), distinctLines(now.Text)
	kept := countCommon(lines, others)
	return kept == 0 && len(lines)+len(others) > 0 || 3*kept < min(len(lines), len(others))
}

// successor finds a rename that no one commit shows: the new file that keeps the most of the old one's
// lines, if it keeps half. Where the old one cannot be read, a lone new file of its name is a guess.
func (c *checker) successor(src *source, name string) (best string, alike bool) {
	const mostCandidates, fewestLines = 25, 3
	candidates := slices.DeleteFunc(slices.Clone(src.difference().Added), own.IsState)
	old, err := src.Read(name)
	if err != nil {
		candidates = slices.DeleteFunc(candidates, func(other string) bool { return path.Base(other) != path.Base(name) })
		if len(candidates) != 1 || isCommonName(path.Base(name)) {
			return "", false
		}
		return candidates[0], false
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return likeness(b, name) - likeness(a, name) })
	lines := distinctLines(old.Text)
	most := 0
	for _, other := range candidates[:min(len(candidates), mostCandidates)] {
		file, err := c.work.Read(other)
		if err != nil {
			continue
		}
		others := distinctLines(file.Text)
		switch kept := countCommon(lines, others); {
		case 2*kept < max(len(lines), len(others)):
		case kept > most:
			best, most, alike = other, kept, kept >= fewestLines || file.Text == old.Text
		case kept == most:
			alike = false // either copy may be the one
		}
	}
	return best, alike
}

func countCommon(a, b map[string]bool) (n int) {
	for line := range a {
		if b[line] {
			n++
		}
	}
	return n
}

func distinctLines(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		// Licence headers and imports would make any two small files alike.
		if line = strings.TrimSpace(line); saysSomething(line) && !strutil.HasAnyPrefix(line, "* ", "// ", "# ", "import ", "from ", "use ", "using ", "#include", "package ") {
			lines[line] = true
		}
	}
	return lines
}

// likeness is how many bytes two paths share at their starts and ends. A shared extension counts as one.
func likeness(a, b string) int {
	sameKind := 0
	if path.Ext(a) == path.Ext(b) {
		sameKind = 1
	}
	a, b = strings.TrimSuffix(a, path.Ext(a)), strings.TrimSuffix(b, path.Ext(b))
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + 2*end + sameKind
}

// removalOfFile returns the first commit after one that has lost a file, or "".
func (c *checker) removalOfFile(commit, file string) string {
	return c.sourceAt(commit).removals.Of(file, func() string { return c.tree.Repo().Removal(commit, file) })
}
