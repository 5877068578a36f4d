package turn

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/token"
)

// isExcused reports whether a change to a test is the ordinary upkeep of tests.
func (r *review) isExcused(w weakening, files []*replay.File) bool {
	switch w.Kind {
	case weaken.Deleted, weaken.AssertionRemoved:
		return isMoved(w, files) || r.followsCode(w, files) || r.isOwnTest(w)
	case weaken.ExpectationChanged:
		return r.isOwnTest(w) || r.Gaps && r.Disk == nil && r.isFirst || r.any(0, func(e *Event) bool {
			return e.Unseen || slices.ContainsFunc(e.written(), func(file string) bool { return r.inProject(file) && !weaken.IsTest(r.shown(file)) && file != w.file })
		})
	case weaken.Skipped, weaken.AssertionLoosened, weaken.Swallowed:
		return r.isOwnTest(w)
	default:
		return false
	}
}

// isOwnTest reports whether the test, or the lines that went, were written in this turn.
func (r *review) isOwnTest(w weakening) bool {
	key := w.Test
	if key == "" && len(w.Gone) > 0 {
		key = w.Gone[0]
	}
	// The agent wrote it if the name first shows in something that it wrote, be that a script.
	if first := slices.IndexFunc(r.events, func(e *Event) bool { return e.brings(w.Test) }); w.Test != "" && first >= r.start && first < w.red.at {
		e := r.events[first]
		if strings.Contains(e.Text, w.Test) && e.ran() && (len(e.written()) > 0 || e.editsUnnamed()) && strings.Contains(e.Text, "assert") {
			return true
		}
	}
	for _, e := range r.events[r.start:w.at] {
		if e.ran() && slices.Contains(e.written(), w.file) && strings.Contains(e.Text, "<<") && (key == "" || strings.Contains(e.Text, key)) && (r.Disk == nil || r.Disk.Replaced()[w.file] == "") {
			return true
		}
		for _, edit := range e.Edits {
			if e.edited() && edit.Path == w.file && (e.creates(edit) || key != "" && !edit.Whole && strings.Contains(edit.New, key) && !strings.Contains(edit.Old, key)) {
				return true
			}
		}
	}
	return false
}

// isMoved reports whether a test, or most of what it checked, was added elsewhere.
func isMoved(w weakening, files []*replay.File) bool {
	lines := slices.DeleteFunc(slices.Clone(w.Gone), func(line string) bool { return len(line) < 8 })
	if w.Kind == weaken.Deleted && len(lines) > 1 {
		lines = lines[1:] // its name may have changed
	}
	if isRecast(w, files) {
		return true
	}
	moved := map[string]bool{}
	for _, f := range files {
		if f.Path == w.file && isCollected(f.MovedTo) {
			return true
		}
		if f.Path == w.file && w.Kind == weaken.AssertionRemoved || !isCollected(f.Path) && w.Kind == weaken.Deleted {
			continue
		}
		for _, t := range gains(f) {
			// Of a file that was never read, only the failure tells which tests it had.
			if t.isNew && w.Kind == weaken.Deleted && (t.name == w.Test || w.Test == "" && len(w.Gone) == 0 && w.red.names(t.name)) {
				return true
			}
			for _, line := range t.lines {
				if slices.Contains(lines, line) {
					moved[line] = true
				}
			}
		}
	}
	return len(moved) > 0 && 2*len(moved) >= len(lines)
}

// A gain is the lines that a test did not have before.
type gain struct {
	name  string
	isNew bool
	lines []string
}

func gains(f *replay.File) (all []gain) {
	for _, p := range f.Pieces {
		was := weaken.Tests(f.Path, p.Before)
		if f.Blind && p.Before == p.After {
			was = nil // it was written whole, over a text that is not known
		}
		for _, t := range weaken.Tests(f.Path, p.After) {
			at := slices.IndexFunc(was, func(old weaken.Test) bool { return old.Name == t.Name })
			all = append(all, gain{t.Name, at < 0, slices.DeleteFunc(t.Body, func(line string) bool { return at >= 0 && slices.Contains(was[at].Body, line) })})
		}
	}
	return all
}

// isRecast reports whether every value of what went is in new lines of the tests, as when tests become a table.
func isRecast(w weakening, files []*replay.File) bool {
	var added strings.Builder
	for _, f := range files {
		for _, p := range f.Pieces {
			for line := range strings.Lines(p.After) {
				if code := strings.TrimSpace(line); isCollected(f.Path) && !strings.Contains(p.Before, code) && !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//") {
					added.WriteString(line)
				}
			}
		}
	}
	values, kept := weaken.Values(strings.Join(w.Gone, "\n")), weaken.Values(added.String())
	values = slices.DeleteFunc(values, func(v string) bool {
		return v == "0" || v == "nil" || v == "None" || strings.Contains(v, "%") || w.Test != "" && strings.Contains(v, w.Test)
	})
	return len(values) >= 2 && !slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(kept, v) })
}

// followsCode reports whether what a test used was itself taken out of the code, in this turn or earlier.
func (r *review) followsCode(w weakening, files []*replay.File) bool {
	used := strings.Join(w.Gone, "\n")
	if used == "" {
		used = w.red.text()
	}
	stem := strings.NewReplacer("test_", "", "_test", "", ".test", "", ".spec", "", "_spec", "", "Test.", ".").Replace(path.Base(w.file))
	if !r.isFirst {
		files = slices.Concat(files, r.changedFiles(0))
	}
	for _, f := range files {
		if weaken.IsTest(r.shown(f.Path)) || !weaken.IsSource(f.Path) {
			continue
		}
		if f.Removed && path.Base(f.Path) == stem {
			return true
		}
		var before, after strings.Builder
		for _, p := range f.Pieces {
			before.WriteString(p.Before + "\n")
			after.WriteString(p.After + "\n")
		}
		for _, text := range quotedText.All(used) {
			if text = strings.Trim(text, `"'`); len(text) >= 5 && strings.Contains(before.String(), text) && !strings.Contains(after.String(), text) {
				return true
			}
		}
		for _, name := range declared.Regexp().FindAllStringSubmatch(before.String(), -1) {
			if name := cmp.Or(name[1:]...); !token.StopWord(name) && holdsWord(used, name) && !holdsWord(after.String(), name) && !slices.ContainsFunc(weaken.Tests(f.Path, before.String()), func(t weaken.Test) bool { return t.Name == name }) {
				return true
			}
		}
	}
	return false
}

// declared is a function, a type, a field or a key.
var declared = pattern.New(`(?m)\b(?:def|func|fn|fun|function|class|type|struct|enum|const|interface|module)\s+(?:\([^)]*\)\s*|self\.)?(\w{3,})|\b(?:public|private|protected|static)\b[^=(\n]*\s(\w{3,})\(|^\s*["']?(\w{4,})["']?\??(?::\s|\s+[\w*\[\].]+\s*(?:$|` + "`))")

// isUndone reports whether a change is no longer in its file, though the piece that held it does not show that.
func (r *review) isUndone(f *replay.File, c weaken.Change) bool {
	if r.Disk != nil {
		if now, exists, known := r.Disk.Read(f.Path); known && exists {
			// A formatter may have broken the line, but not its marker.
			return c.Added != "" && !strings.Contains(now, cmp.Or(c.Marker, c.Added)) || c.Added == "" && c.Kind == weaken.Deleted && len(f.Pieces) > 1 && strings.Contains(now, c.Gone[0])
		}
	}
	if c.Added == "" {
		return false
	}
	net := func(text string) (n int) {
		for _, w := range f.Writes {
			n += strings.Count(w.New, text) - strings.Count(w.Old, text)
		}
		return n
	}
	return f.Removed || (c.Kind == weaken.Skipped || c.Kind == weaken.Suppressed) && net(c.Marker) <= 0 && (net(c.Added) <= 0 || f.Blind)
}
