package research

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// The dimensions that the checklist names.
const (
	dimCodebase = "codebase"
	dimWebsite  = "website"
	dimSession  = "session"
	dimBundle   = "deployed-client-bundle"
	dimWire     = "wire-capture"
)

// lookupDimension finds a dimension's folder by its full name, or gives nil.
func lookupDimension(r *run.Run, name string) *run.Dimension {
	if i := slices.IndexFunc(r.Dimensions, func(d *run.Dimension) bool { return d.Name == name }); i >= 0 {
		return r.Dimensions[i]
	}
	return nil
}

// lookupSummary finds a dimension's summary, or gives nil.
func lookupSummary(r *run.Run, name string) *run.Summary {
	if d := lookupDimension(r, name); d != nil {
		return d.Summary
	}
	return nil
}

// lookupFile finds a file by its path from the tree's root, or gives nil.
func lookupFile(r *run.Run, name string) *run.File {
	if i, ok := slices.BinarySearchFunc(r.Files, name, func(f *run.File, name string) int { return strings.Compare(f.Path, name) }); ok {
		return r.Files[i]
	}
	return nil
}

// lacksSummary tells a summary that was never written from one that cannot be read.
func lacksSummary(r *run.Run, name string) bool {
	d := lookupDimension(r, name)
	return d == nil || d.Summary == nil && lookupFile(r, path.Join(d.Dir, run.SummaryName)) == nil
}

// summarised lists the dimensions whose summary could be read.
func summarised(r *run.Run) []*run.Dimension {
	return slices.DeleteFunc(slices.Clone(r.Dimensions), func(d *run.Dimension) bool { return d.Summary == nil })
}

// wasCaptured reports whether a summary says that evidence was collected.
func wasCaptured(s *run.Summary) bool {
	return s != nil && (s.Status == run.Complete || s.Status == run.Partial)
}

// cameBackEmpty reports whether a summary says that its dimension is absent or blocked.
func cameBackEmpty(s *run.Summary) bool {
	return s != nil && (s.Status == run.Absent || s.Status == run.Blocked)
}

// liveDimensions lists the captures that can have seen the product's traffic.
func liveDimensions(r *run.Run) (live []*run.Dimension) {
	for _, name := range []string{dimSession, dimWire} {
		if d := lookupDimension(r, name); d != nil && wasCaptured(d.Summary) {
			live = append(live, d)
		}
	}
	return live
}

// standingGaps lists the gaps that are still gaps.
func standingGaps(s *run.Summary) []run.Gap {
	return slices.DeleteFunc(slices.Clone(s.Gaps), func(gap run.Gap) bool {
		return gap.Closed || slices.Contains([]string{"", "none", "n/a", "null"}, strings.ToLower(strings.Trim(gap.Text, " .-—")))
	})
}

// lookupSections lists the sections whose title opens with a word, in any case.
func lookupSections(doc *run.Doc, title string) (found []*run.Section) {
	for _, section := range doc.Sections {
		if strings.HasPrefix(strings.ToLower(section.Title), title) {
			found = append(found, section)
		}
	}
	return found
}

// bandEarned gives the best band among the known methods that a summary names.
func bandEarned(r *run.Run, s *run.Summary) (best run.Band, known bool) {
	for _, name := range append([]string{s.Method}, s.Methods...) {
		if band, ok := r.MethodBand(name); ok {
			best, known = max(best, band), true
		}
	}
	return best, known
}

func countWhere[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// hitAt starts a decided hit at a place.
func hitAt(at run.Place, subject, message, clears string) Hit {
	return Hit{Path: at.Path, Line: at.Line, Subject: subject, Message: message, Clears: clears}
}

// about names the dimension that the hit concerns.
func (h Hit) about(dimension string) Hit {
	h.Dimension = dimension
	return h
}

// asking turns the hit into an open question.
func (h Hit) asking(ask string, excerpts ...finding.Excerpt) Hit {
	h.Question = &Question{Ask: ask}
	for _, excerpt := range excerpts {
		if excerpt.Text != "" && !slices.Contains(h.Question.Excerpts, excerpt) {
			h.Question.Excerpts = append(h.Question.Excerpts, excerpt)
		}
	}
	return h
}

// excerptLimit is the most bytes in one excerpt: a table row can pass 2,000.
const excerptLimit = 1200

// quoteLines gives the whole lines that a place spans, as they are written.
func quoteLines(r *run.Run, at run.Place) finding.Excerpt {
	file := lookupFile(r, at.Path)
	if file == nil || file.Text == nil {
		return finding.Excerpt{}
	}
	last := max(at.Line, file.Text.LineAt(max(at.End-1, 0)))
	return finding.Excerpt{Path: at.Path, Line: at.Line, Text: wording.ClipLine(file.Text.Lines(at.Line, last), excerptLimit)}
}

// quoteValue gives the lines of a field, or nothing if it is absent.
func quoteValue(r *run.Run, value run.Value) finding.Excerpt {
	if !value.Set {
		return finding.Excerpt{}
	}
	return quoteLines(r, value.Place)
}

// quoteAccount gives what a summary says about how it was captured and what it missed.
func quoteAccount(r *run.Run, s *run.Summary) []finding.Excerpt {
	excerpts := []finding.Excerpt{quoteValue(r, s.StatusField), quoteValue(r, s.MethodField), quoteValue(r, s.MethodNote)}
	for _, gap := range s.Gaps[:min(len(s.Gaps), 6)] {
		excerpts = append(excerpts, quoteValue(r, gap.Value))
	}
	if sections := lookupSections(s.Doc, "method"); len(sections) > 0 {
		excerpts = append(excerpts, quoteLines(r, sections[0].Place))
	}
	return excerpts
}
