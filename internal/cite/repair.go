package cite

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// repair returns the edits that point a moved citation at its place, or none if that is not safe.
func (j *judge) repair(r *reference, c *claim, o outcome) (edits []tree.Edit) {
	if o.verdict != Moved || !j.isSure(r, c, o) {
		return nil
	}
	wrotePath, wroteLines := o.newPath == "", o.newLines == nil
	replace := func(at span.Span, text string) {
		if j.File.Text[at.Start:at.End] != text {
			edits = append(edits, tree.Edit{Start: at.Start, End: at.End, New: text})
		}
	}
	for _, spelt := range r.spellings {
		if o.newPath != "" && !spelt.path.Empty() {
			text, ok := j.respell(r, o, spelt)
			if !ok {
				return nil
			}
			replace(spelt.path, asWritten(text, j.File.Text[spelt.path.Start:spelt.path.End]))
			wrotePath = true
		}
		if len(spelt.numbers) != len(o.newLines) {
			continue
		}
		for i, numbers := range spelt.numbers {
			if numbers[0].Empty() || numbers[1].Empty() && r.lines[i].Size() > 1 {
				return nil
			}
			replace(numbers[0], strconv.Itoa(o.newLines[i].From))
			if !numbers[1].Empty() {
				replace(numbers[1], strconv.Itoa(o.newLines[i].To))
			}
			wroteLines = true
		}
	}
	if !wrotePath || !wroteLines {
		return nil
	}
	return edits
}

// respell writes a new path in the manner of the old one. It fails if a reader would not get the file back from that.
func (j *judge) respell(r *reference, o outcome, spelt spelling) (string, bool) {
	name, written := o.newPath, j.File.Text[spelt.path.Start:spelt.path.End]
	aliased := strings.HasSuffix(j.File.Text[:spelt.path.Start], "@/")
	switch {
	case r.repo != "":
		name = j.prefix() + name
	case isAbsolute(r.path):
		checkout, ok := strings.CutSuffix(r.path, o.rename.from)
		if !ok || o.rename.from == "" {
			return "", false
		}
		name = checkout + name
	case aliased:
		// "@/" stands for the folders that the old path left out.
		folders, ok := strings.CutSuffix(o.rename.from, r.path)
		if !ok || !strings.HasPrefix(name, folders) {
			return "", false
		}
		name = name[len(folders):]
	case r.form == linkForm || strings.HasPrefix(r.path, "./") || strings.HasPrefix(r.path, "../"):
		if name = relativeTo(path.Dir(j.File.Path), name); strings.HasPrefix(r.path, "./") && !tree.LeavesRoot(name) {
			name = "./" + name
		}
	case !strings.Contains(r.path, "/") && len(j.work.named(name)) == 1:
		name = path.Base(name)
	}
	respelt := *r
	respelt.path = name
	exact, partial, _ := j.resolve(j.sourceOf(o), &respelt)
	if meant := slices.Concat(exact, partial); len(meant) == 0 || meant[0] != o.newPath || exact == nil && len(partial) > 1 {
		return "", false
	}
	if strings.HasSuffix(r.path, "/") {
		name += "/"
	}
	switch {
	case spelt.escaped && !strings.Contains(written, " "):
		return (&url.URL{Path: name}).EscapedPath(), true
	case !staysPath(name, r):
		return "", false
	case strings.Contains(written, `\`) && !strings.Contains(written, "/"):
		return strings.ReplaceAll(name, "/", `\`), true
	}
	return name, true
}

// staysPath reports whether a name can stand in a citation's place without ending it early or becoming markup.
func staysPath(name string, r *reference) bool {
	harmless := "/.-+@"
	if r.form == backtickForm {
		harmless += " ()[]$"
	} else if strings.Contains(name, "__") && !strings.Contains(r.path, "__") {
		return false
	}
	return !strings.ContainsFunc(name, func(char rune) bool { return !prose.IsWordRune(char) && !strings.ContainsRune(harmless+r.path, char) })
}

func relativeTo(folder, name string) string {
	up := 0
	for ; folder != "." && !strings.HasPrefix(name, folder+"/"); folder = path.Dir(folder) {
		up++
	}
	return strings.Repeat("../", up) + strings.TrimPrefix(name, folder+"/")
}

// settle returns a document's edits in order. Citations that share their text, as the uses of one
// link definition do, are repaired only if all want the same; the others' edits are taken back.
func settle(rulings []ruling) (edits []tree.Edit) {
	sharing := map[span.Span][]int{}
	for i, ruled := range rulings {
		for _, spelt := range ruled.ref.spellings {
			if !spelt.path.Empty() {
				sharing[spelt.path] = append(sharing[spelt.path], i)
			}
		}
	}
	var contested []int
	for at, group := range sharing {
		wanted := func(i int) []tree.Edit { return rulings[i].editsOf(at) }
		if slices.ContainsFunc(group, func(i int) bool { return !slices.Equal(wanted(i), wanted(group[0])) }) {
			contested = append(contested, group...)
		}
	}
	for _, i := range contested {
		rulings[i].edits = nil
	}
	for _, ruled := range rulings {
		edits = append(edits, ruled.edits...)
	}
	slices.SortStableFunc(edits, func(a, b tree.Edit) int { return a.Start - b.Start })
	return slices.Compact(edits)
}

// editsOf returns the edits to the one spelling whose path stands at a place.
func (ruled ruling) editsOf(at span.Span) []tree.Edit {
	spellings := ruled.ref.spellings
	spelt := spellings[slices.IndexFunc(spellings, func(s spelling) bool { return s.path == at })]
	return slices.DeleteFunc(slices.Clone(ruled.edits), func(edit tree.Edit) bool {
		edited := span.Of(edit.Start, edit.End)
		return edited != at && !slices.ContainsFunc(spelt.numbers, func(pair [2]span.Span) bool { return slices.Contains(pair[:], edited) })
	})
}
