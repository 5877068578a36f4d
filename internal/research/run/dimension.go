package run

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

func (r *Run) readDimensions() {
	last := ""
	for _, file := range r.Under(DimensionsDir) {
		folder, _, inFolder := strings.Cut(strings.TrimPrefix(file.Name, DimensionsDir+"/"), "/")
		if inFolder && folder != last && !strings.HasPrefix(folder, "_") {
			r.Dimensions, last = append(r.Dimensions, r.readDimension(folder)), folder
		}
	}
	rank := func(d *Dimension) int {
		if !d.Known {
			return len(r.Settings.Dimensions)
		}
		return slices.IndexFunc(r.Settings.Dimensions, func(known harness.Dimension) bool { return known.Name == d.Name })
	}
	slices.SortStableFunc(r.Dimensions, func(a, b *Dimension) int { return cmp.Compare(rank(a), rank(b)) })
	for _, known := range r.Settings.Dimensions {
		if r.Dimension(known.Name) == nil && !known.Optional {
			r.Missing = append(r.Missing, path.Join(DimensionsDir, known.Name, SummaryName))
		}
	}
}

func (r *Run) readDimension(folder string) *Dimension {
	dir := DimensionsDir + "/" + folder
	_, known := r.Settings.Dimension(folder)
	d := &Dimension{Name: r.fullName(folder), Dir: r.Path(dir), Known: known, Raw: r.Under(dir + "/raw")}
	for _, file := range r.Under(dir) {
		if file.Name != dir+"/"+SummaryName && !strings.HasPrefix(file.Name, dir+"/raw/") {
			d.Captures = append(d.Captures, file)
		}
	}
	if doc := r.require(dir + "/" + SummaryName); doc != nil {
		d.Summary = r.readSummary(doc)
	}
	return d
}

// readSummary records no problem for a field that is missing or misspelled: that is a defect of the run.
func (r *Run) readSummary(doc *Doc) *Summary {
	f := r.fieldsOf(doc)
	s := &Summary{Doc: doc,
		Dimension: f.text("dimension"), Target: f.text("target"), CapturedAt: f.text("captured_at"),
		StatusField: f.text("status"), AccessUsed: f.text("access_grade_used"), MethodField: f.text("method"), BandField: f.text("confidence"),
		Completeness: doc.numberOf(f.text("completeness_pct")),
		MethodNote:   f.text("method_note"), MethodCeiling: f.text("method_ceiling"),
		WriteSideObserved: f.flag("write_side_observed"),
		SourcesField:      f.text("sources"), GapsField: f.text("gaps"), Sources: f.list("sources"),
		Artifacts: r.listedArtifacts(doc),
		EmptyBody: !slices.ContainsFunc(doc.Blocks, func(b *markdown.Block) bool { return b.Kind != markdown.Heading }),
	}
	if word := firstOf(slugsOf(s.StatusField.Text)); statusOf(word) == Status(word) && word != string(Available) {
		s.Status = Status(word)
	}
	s.Access, s.Band = accessTokens(s.AccessUsed), BandOf(bareName(s.BandField.Text))
	s.Method, s.Methods = r.methodOf(s.MethodField.Text), r.methodsIn(s.MethodField.Text)
	for _, gap := range f.list("gaps") {
		opening := strings.TrimLeftFunc(gap.Text, func(r rune) bool { return !token.LetterOrDigit(r) })
		s.Gaps = append(s.Gaps, Gap{gap, strings.HasPrefix(opening, "RESOLVED") || strings.HasPrefix(opening, "CORRECTED")})
	}
	return s
}

// listedArtifacts reads the paths that open the items and rows under the Artifacts heading.
func (r *Run) listedArtifacts(doc *Doc) (artifacts []Artifact) {
	section := doc.Section("artifacts", "artefacts", "raw artifacts")
	if section == nil {
		return nil
	}
	for _, block := range section.Blocks {
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Row {
			continue
		}
		from := path.Dir(doc.Name)
		for _, at := range openingPaths(block) {
			written := block.Text[at.Start:at.End]
			for _, name := range token.ExpandBraces(strings.ReplaceAll(written, "\n", "")) {
				full := r.artifactName(from, path.Dir(doc.Name), name)
				artifacts = append(artifacts, Artifact{Place: doc.PlaceIn(block, at.Start, at.End), Written: name, Path: r.Path(full), Files: r.matching(full)})
				from = path.Dir(full)
			}
		}
	}
	return artifacts
}

// openingPaths finds the paths that a block opens with, parted by commas or "and".
func openingPaths(block *markdown.Block) (paths []span.Span) {
	at := 0
	for _, mark := range block.Marks {
		if mark.Start < at || mark.Kind == markdown.Cell || mark.Kind == markdown.Strong {
			continue
		}
		between := strings.Trim(strings.ReplaceAll(block.Text[at:mark.Start], "and", ""), " \n,+·&")
		if between != "" || mark.Kind == markdown.Struck || !isPathLike(block.Text[mark.Start:mark.End]) {
			break
		}
		paths, at = append(paths, span.Of(mark.Start, mark.End)), mark.End
	}
	if word := firstOf(strings.Fields(block.Text)); len(block.Marks) == 0 && block.Item && strings.HasPrefix(word, "raw/") {
		paths = append(paths, span.Of(0, len(strings.TrimRight(word, ":,."))))
	}
	// A paragraph such as "`raw/` is empty" lists nothing.
	if !block.Item && block.Kind != markdown.Row {
		paths = slices.DeleteFunc(paths, func(s span.Span) bool { return path.Ext(block.Text[s.Start:s.End]) == "" })
	}
	return paths
}

func isPathLike(text string) bool {
	return !strings.ContainsAny(text, " :<") && !strings.HasPrefix(text, "/") && (strings.Contains(text, "/") || path.Ext(text) != "")
}

// artifactName resolves a listed path. A bare name stands beside the path before it, or under raw.
func (r *Run) artifactName(beside, dimension, written string) string {
	written, _, _ = strings.Cut(written, "#")
	if _, shared, found := strings.Cut(written, "_shared/"); found {
		return path.Join(SharedDir, shared)
	}
	if strings.HasPrefix(written, DimensionsDir+"/") || strings.HasPrefix(written, "evaluation/") {
		return path.Clean(written)
	}
	tries := []string{path.Join(dimension, written), path.Join(beside, written), path.Join(dimension, "raw", written),
		path.Join(dimension, "captures", written), path.Join(DimensionsDir, written)}
	for _, name := range tries {
		if r.matching(name) != nil {
			return name
		}
	}
	return tries[0]
}

// matching gives the files that a name, folder or glob stands for.
func (r *Run) matching(name string) (files []*File) {
	if file := r.File(name); file != nil {
		return []*File{file}
	}
	if !strings.ContainsAny(name, "*?") {
		return append(files, r.Under(name)...)
	}
	base, _ := doublestar.SplitPattern(name)
	for _, file := range r.Under(base) {
		if doublestar.MatchUnvalidated(name, file.Name) {
			files = append(files, file)
		}
	}
	return files
}
