package cite

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// repair returns the edits that point a moved citation at its place, or none if that is not safe.
func (j *judge) repair(r *reference, c *claim, o outcome) (edits []tree.Edit) {
	if o.verdict != Moved || !o.certain || len(r.usedAt) > 1 || r.guessed && o.footing != onTokens && o.newPath == "" && !j.birthOf(r).original {
		return nil
	}
	repaired := *r
	if o.newLines != nil {
		repaired.lines = o.newLines
	}
	// A repair must not call for another.
	src := j.work
	if o.commit != "" {
		src = j.sourceAt(o.commit)
	}
	if j.at(src, o.path, &repaired, c).verdict.failed() {
		return nil
	}

	wrotePath, wroteLines := o.newPath == "", o.newLines == nil
	replace := func(at span, text string) {
		if j.File.Text[at.start:at.end] != text {
			edits = append(edits, tree.Edit{Start: at.start, End: at.end, New: text})
		}
	}
	for _, spelt := range r.spellings {
		if o.newPath != "" && !spelt.path.empty() {
			replace(spelt.path, j.respell(r, o.newPath, spelt))
			wrotePath = true
		}
		if len(spelt.numbers) != len(o.newLines) {
			continue
		}
		for i, numbers := range spelt.numbers {
			if numbers[0].empty() || numbers[1].empty() && r.lines[i].size() > 1 {
				return nil
			}
			replace(numbers[0], strconv.Itoa(o.newLines[i].from))
			if !numbers[1].empty() {
				replace(numbers[1], strconv.Itoa(o.newLines[i].to))
			}
			wroteLines = true
		}
	}
	if !wrotePath || !wroteLines {
		return nil
	}
	return edits
}

// respell writes a new path in the manner of the old one.
func (j *judge) respell(r *reference, name string, spelt spelling) string {
	written := j.File.Text[spelt.path.start:spelt.path.end]
	switch {
	case r.repo != "":
		name = j.prefix() + name
	case strings.HasPrefix(r.path, "/") && r.form == linkForm:
		name = "/" + name
	case r.form == linkForm || strings.HasPrefix(r.path, "./") || strings.HasPrefix(r.path, "../"):
		if name = relativeTo(path.Dir(j.File.Path), name); strings.HasPrefix(r.path, "./") && !leavesRoot(name) {
			name = "./" + name
		}
	case !strings.Contains(r.path, "/") && len(j.work.named(name)) == 1:
		name = path.Base(name)
	}
	if strings.HasSuffix(r.path, "/") {
		name += "/"
	}
	switch {
	case spelt.escaped && !strings.Contains(written, " "):
		return (&url.URL{Path: name}).EscapedPath()
	case strings.Contains(written, `\`) && !strings.Contains(written, "/"):
		return strings.ReplaceAll(name, "/", `\`)
	}
	return name
}

func relativeTo(folder, name string) string {
	up := 0
	for ; folder != "." && !strings.HasPrefix(name, folder+"/"); folder = path.Dir(folder) {
		up++
	}
	return strings.Repeat("../", up) + strings.TrimPrefix(name, folder+"/")
}

// agreed orders edits, and drops those that contend for one place, as uses of one link definition may.
func agreed(edits []tree.Edit) []tree.Edit {
	slices.SortStableFunc(edits, func(a, b tree.Edit) int { return a.Start - b.Start })
	edits = slices.Compact(edits)
	var kept []tree.Edit
	for i, edit := range edits {
		if (i == 0 || edits[i-1].End <= edit.Start) && (i == len(edits)-1 || edit.End <= edits[i+1].Start) {
			kept = append(kept, edit)
		}
	}
	return kept
}
