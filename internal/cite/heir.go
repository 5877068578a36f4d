package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// An heir is what a name or a heading was renamed to.
type heir struct {
	name  string
	edits []tree.Edit // nil unless the text surely should follow
}

// heirOfName looks at the change that removed a name. It was a rename if the declaration stayed, with its body, under one new name.
func (j *judge) heirOfName(m *mention, former formerly) (h heir) {
	if m.Kind != match.Name || former.file == "" || !j.speaksOfToday(j.lineOfMention(m)) {
		return h
	}
	before, after := j.sourceAt("HEAD"), j.work
	if removal := j.removalOf(m.Name, former); removal != "" {
		before, after = j.sourceAt(removal+"^"), j.sourceAt(removal)
	}
	if before == nil || after == nil {
		return h
	}
	old, errOld := j.read(before, former.file)
	now, errNow := j.read(after, former.file)
	if errOld != nil || errNow != nil {
		return h
	}
	if h.name = renamedIn(old, now, m.Name); h.name == "" || !j.names().Exists(h.name) {
		return heir{}
	}
	at := inFile(m.in.block, m.at)
	written := token.CodeIndex(j.File.Text[at.Start:at.End], m.Name)
	// A text that has the new name already tells of the change.
	if len(written) == 1 && m.mood&prose.Unreal == 0 && !former.alongside && len(token.CodeIndex(m.in.text(), h.name)) == 0 {
		h.edits = []tree.Edit{{Start: at.Start + written[0].Start, End: at.Start + written[0].End, New: h.name}}
	}
	return h
}

// renamedIn returns the one new name under which a file has all of an old declaration, or "". A short one needs a use that was renamed too, or to be a function and the only change.
func renamedIn(old, now *evidence, name string) (renamed string) {
	const mostLines, distinctive = 12, 48 // bytes
	lines := old.LinesOfName(name)
	i := slices.IndexFunc(lines, func(n int) bool { return old.Declares(n, name) })
	if i < 0 {
		return ""
	}
	bodyLines := min(max(old.ScopeAt(lines[i]).To-lines[i], 0), mostLines)
	head, _, _ := strings.Cut(old.Line(lines[i]), name)
	declaration := old.Lines(lines[i], lines[i]+bodyLines)
	for n := 1; n <= now.LineCount(); n++ {
		rest, fits := strings.CutPrefix(now.Line(n), head)
		if !fits {
			continue
		}
		other := rest[:len(rest)-len(strings.TrimLeftFunc(rest, prose.IsWordRune))]
		if other == "" || old.LinesOfName(other) != nil || now.Lines(n, n+bodyLines) != strings.ReplaceAll(declaration, name, other) {
			continue
		}
		isOnlyChange := strings.Contains(declaration, name+"(") && now.Text == strings.ReplaceAll(old.Text, name, other)
		if len(declaration)-len(name) < distinctive && !isOnlyChange && !slices.ContainsFunc(lines, func(use int) bool {
			return use != lines[i] && strings.Contains(now.Text, strings.ReplaceAll(old.Line(use), name, other))
		}) {
			continue // any two constants may be 3
		}
		if renamed != "" {
			return ""
		}
		renamed = other
	}
	return renamed
}

// heirOfHeading finds the one new heading that stands over the text which the linked one had.
func (j *judge) heirOfHeading(r *reference, c *claim, now outcome) (h heir) {
	then := j.whenWritten(r, c, now.path)
	if then.file == nil {
		return h
	}
	old, _ := j.anchorsOf(then.file)
	i := slices.IndexFunc(old, func(a markdown.Anchor) bool { return a.Name == r.fragment })
	if i < 0 {
		return h
	}
	text := textUnder(then.file, old[i].Line)
	if text == "" {
		return h
	}
	today, _ := j.anchorsOf(now.file)
	heirs := slices.DeleteFunc(slices.Clone(today), func(a markdown.Anchor) bool {
		return textUnder(now.file, a.Line) != text || slices.ContainsFunc(old, func(b markdown.Anchor) bool { return a.Name == b.Name })
	})
	if len(heirs) != 1 || !isPlainWord(heirs[0].Name) {
		return h
	}
	h.name = heirs[0].Name
	for _, spelt := range r.spellings {
		if at := spelt.path.End + len("#"); spelt.path.End > 0 && strings.HasPrefix(j.File.Text[spelt.path.End:], "#"+r.fragment) {
			h.edits = append(h.edits, tree.Edit{Start: at, End: at + len(r.fragment), New: h.name})
		}
	}
	return h
}

// textUnder returns the first lines of a section.
func textUnder(file *evidence, heading int) string {
	const mostLines = 12
	text, _, _ := strings.Cut("\n"+file.Lines(heading+1, min(heading+mostLines, file.LineCount())), "\n#")
	return strings.TrimSpace(text)
}

// heirOf follows the name or heading for which a citation fails, if it once held.
func (j *judge) heirOf(r *reference, c *claim, o outcome) heir {
	switch {
	case o.verdict != TokenAbsent || !o.held || o.commit != "" || o.file == nil:
	case o.unknown != "" && o.culprit != nil:
		return j.heirOfName(o.culprit, j.formerlyOf(o.culprit))
	case r.fragment != "" && o.sought == nil && markdown.IsDocument(o.path):
		return j.heirOfHeading(r, c, o)
	}
	return heir{}
}
