package audit

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	runs "github.com/assay-dev/assay/internal/research/run"
)

// A Version is what the checkers make of a copy of a folder, were it in the folder's place.
// Its paths are from the root, those within Run aside.
type Version struct {
	Root     string // absolute
	Dir      string // the folder
	Settings string // the text of the root's settings

	Run       *ScoredRun      // nil for plain documents
	Citations []cite.Citation // of plain documents, each with its claim
	Repairs   []Repair        // of plain documents; their destinations are in the real folder

	Findings   []finding.Finding // sorted, without those that are suppressed or in the baseline
	Suppressed int
	NotChecked []finding.Skip
}

// MeasureCopy checks the files of copyDir as if they stood at dir, with the settings, history and
// other files of dir's root. It scores a research run as Score does, and otherwise checks
// citations and secrets. Like Score, it refuses a folder that only holds runs.
// An empty copyDir means dir itself, and an empty root is found from dir.
func MeasureCopy(dir, copyDir, root string) (*Version, error) {
	groups, err := groupByRoot([]string{dir}, root)
	if err != nil {
		return nil, err
	}
	g := groups[0]
	v := &Version{Root: g.root, Dir: relative(g.root, g.targets[0].path)}
	switch {
	case !g.targets[0].isDir:
		return nil, fmt.Errorf("%s is a file: name a folder", dir)
	case leavesRoot(v.Dir):
		return nil, fmt.Errorf("%s is outside --root", dir)
	}
	t, err := tree.Open(g.root)
	if err != nil {
		return nil, err
	}
	s := &scope{group: g, here: workplace{g.root, g.root, true}, report: &Report{}, rules: checkerRules(), tree: t,
		checked: map[coverage]bool{}, verified: map[string]bool{}}
	if copyDir != "" {
		err = s.mount(v.Dir, copyDir)
	}
	if err == nil {
		err = s.measure(v, dir)
	}
	if err := errors.Join(err, t.Close()); err != nil {
		return nil, err
	}
	return v, nil
}

// mount keeps in view what git ignores in a folder of documents, since a copy leaves it out and a document may cite it.
func (s *scope) mount(dir, copyDir string) error {
	original, err := tree.Open(s.osPath(dir))
	if err != nil {
		return err
	}
	defer original.Close()
	isRun := original.Stat(runs.PlanFile) == tree.Regular || original.Stat(runs.DimensionsDir) == tree.Directory
	if isRun || s.tree.Ignored(dir+"/") {
		return s.tree.Mount(dir, copyDir)
	}
	return s.tree.Mount(dir, copyDir, original.Unlisted()...)
}

func (s *scope) measure(v *Version, typed string) error {
	if err := s.loadConfig(); err != nil {
		return err
	}
	if file, err := s.tree.Read(config.FileName); err == nil {
		v.Settings = file.Text
	}
	baseline, err := s.loadBaseline()
	if err != nil {
		return err
	}
	v.Run, err = s.scoreRun(v.Dir)
	if _, isPlain := errors.AsType[*runs.NotRunError](err); isPlain {
		// A run's defects are no citations, so as plain documents a failing one would pass.
		for _, inner := range runs.Roots(s.tree.Walk(v.Dir)) {
			if within(v.Dir, inner) {
				return holdsRuns(typed, path.Join(filepath.ToSlash(typed), strings.TrimPrefix(inner, v.Dir+"/")))
			}
		}
		err = s.measureDocuments(v)
	} else if err == nil {
		s.opts.Checkers, s.listed = Research, map[string]bool{}
		s.folders, s.runs = []string{v.Dir}, []string{v.Dir}
		s.addRun(v.Run)
		s.admitRunDocuments()
	}
	if err != nil {
		return err
	}
	s.regrade()
	s.suppress()
	s.applyBaseline(baseline)
	s.publish()
	s.report.sort()
	for _, f := range s.report.Findings {
		v.Findings = append(v.Findings, *f.Finding)
	}
	v.Repairs, v.NotChecked, v.Suppressed = s.report.Repairs, s.report.NotChecked, s.report.Suppressed
	return nil
}

func (s *scope) measureDocuments(v *Version) error {
	s.opts.Checkers = Cite | Secret
	docs, err := s.readDocuments()
	if err != nil {
		return err
	}
	// A loop's own report quotes the citations that failed.
	docs = slices.DeleteFunc(docs, func(doc *markdown.Document) bool { return doc.File.Path == path.Join(v.Dir, runs.ProposalFile) })
	for i, result := range cite.Check(s.tree, docs, cite.Options{Worktree: s.worktree(), Claims: true}) {
		s.documents = append(s.documents, document{docs[i], result.Cited, result.Edits})
		s.checked[coverage{citeFamily, docs[i].File.Path}] = true
		s.add(result.Findings...)
		v.Citations = append(v.Citations, result.Citations...)
		s.report.NotChecked = append(s.report.NotChecked, result.Skips...)
	}
	s.checkSecrets()
	return nil
}

// Reconsider scores the run again in the light of what was learnt later. It reads no file.
func (r *ScoredRun) Reconsider(h research.Hindsight) *research.Score {
	answers := r.Answers
	answers.Answers, answers.Novel = slices.Concat(answers.Answers, h.Answers.Answers), slices.Concat(answers.Novel, h.Answers.Novel)
	h.Answers = answers
	return research.Reconsider(r.input, h)
}

// Recount is the scorecard as the run's tables give it.
func (r *ScoredRun) Recount() *research.Recount { return r.input.Recount() }

// Provenance is the check of every claim of the run.
func (r *ScoredRun) Provenance() *research.Provenance { return r.input.Provenance() }
