package run

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
)

// Parse reads the run in a folder of the source. Zero settings are the defaults. It
// fails, with a *NotRunError, only when the folder is no run.
func Parse(source tree.Source, dir string, settings harness.Settings) (*Run, error) {
	dir = path.Clean(dir)
	paths := list(source, dir)
	if !slices.Contains(Roots(paths), dir) {
		return nil, &NotRunError{dir}
	}
	r := &Run{Dir: dir, Settings: settings.OrDefault(), Source: source}
	r.readFiles(paths)
	r.readScope()
	r.readPlan()
	r.readReadme()
	r.readDimensions()
	for _, name := range RollupFiles() {
		if doc := r.require(name); doc != nil {
			r.Rollups = append(r.Rollups, doc)
		}
	}
	r.readScreens()
	r.readMap()
	r.readFlows()
	r.readCoverage()
	r.readProposal()
	r.Target = r.target()
	r.Claims = readClaims(r)

	r.noteStubs()
	slices.Sort(r.Missing)
	slices.SortStableFunc(r.Problems, func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return r, nil
}

// Path turns a name from the run's folder into a path from the tree's root.
func (r *Run) Path(name string) string { return path.Join(r.Dir, name) }

// Portable writes the paths of captures in a message from the run's folder, so that it reads the same wherever the run lies.
func (r *Run) Portable(message string) string {
	return strings.ReplaceAll(message, " "+r.Path(DimensionsDir)+"/", " "+DimensionsDir+"/")
}

// File finds a file by its name from the run's folder, or gives nil.
func (r *Run) File(name string) *File {
	if i, found := r.search(name); found {
		return r.Files[i]
	}
	return nil
}

// Under gives the files below a folder of the run.
func (r *Run) Under(dir string) []*File {
	from, _ := r.search(dir + "/")
	to, _ := r.search(dir + "0") // the character after the slash
	return r.Files[from:to:to]
}

func (r *Run) search(name string) (int, bool) {
	return slices.BinarySearchFunc(r.Files, name, func(f *File, name string) int { return strings.Compare(f.Name, name) })
}

// Dimension finds a dimension's folder by its name or an alias, or gives nil.
func (r *Run) Dimension(name string) *Dimension {
	name = r.fullName(name)
	for _, d := range r.Dimensions {
		if strings.EqualFold(d.Name, name) {
			return d
		}
	}
	return nil
}

// Summary gives the summary of a dimension, or nil.
func (r *Run) Summary(dimension string) *Summary {
	if d := r.Dimension(dimension); d != nil {
		return d.Summary
	}
	return nil
}

// Rollup finds an Evaluation rollup by its name, such as DataModelFile, or gives nil.
func (r *Run) Rollup(name string) *Doc {
	for _, doc := range r.Rollups {
		if doc.Name == name {
			return doc
		}
	}
	return nil
}

// MethodBand gives the usual band of a method, and whether the method is known.
func (r *Run) MethodBand(method string) (Band, bool) {
	m, known := r.Settings.Method(method)
	return BandOf(m.Band), known
}

func (r *Run) fullName(name string) string {
	if d, known := r.Settings.Dimension(name); known {
		return d.Name
	}
	return name
}

func (r *Run) target() string {
	if r.Scope != nil && r.Scope.Target.Text != "" {
		return r.Scope.Target.Text
	}
	if r.Plan != nil && r.Plan.Target.Text != "" {
		return r.Plan.Target.Text
	}
	for _, d := range r.Dimensions {
		if d.Summary != nil && d.Summary.Target.Text != "" {
			return d.Summary.Target.Text
		}
	}
	return path.Base(r.Dir)
}

// require is document for a file that every finished run has.
func (r *Run) require(name string) *Doc {
	doc := r.document(name)
	if doc == nil {
		r.Missing = append(r.Missing, name)
	}
	return doc
}

// document parses a file. It gives nil for one that is missing, or whose problem it has recorded.
func (r *Run) document(name string) *Doc {
	file := r.File(name)
	if file == nil {
		return nil
	}
	var parsed *markdown.Document
	err := file.Err
	if err == nil {
		parsed, err = markdown.Parse(file.Text)
	}
	if err != nil || file.Empty {
		message := "the file is empty"
		if err != nil {
			message = err.Error()
		}
		r.unreadable(file, message)
		return nil
	}
	doc := newDoc(parsed, file)
	r.Docs = append(r.Docs, doc)
	for _, message := range parsed.Problems {
		r.problem(doc.Top(), "%s", message)
	}
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Paragraph && strings.HasPrefix(block.Text, "|") && strings.Count(block.Text, "|") > 2 {
			r.problem(doc.PlaceOf(block), "these rows are not a table: it needs a header, and below it a line of dashes with as many cells")
		}
	}
	return doc
}

func (r *Run) problem(at Place, format string, args ...any) {
	r.Problems = append(r.Problems, Problem{Place: at, Message: fmt.Sprintf(format, args...)})
}

func (r *Run) unreadable(file *File, message string) {
	if !slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Whole && p.Path == file.Path }) {
		r.Problems = append(r.Problems, Problem{Place: Place{Path: file.Path, Line: 1}, Message: message, Whole: true})
	}
}
