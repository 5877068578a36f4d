package audit

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/harness"
	runs "github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

const runFamily = "run"

// A ScoredRun is one research run with its measurement, in which paths are from the run's folder.
type ScoredRun struct {
	Path   string `json:"path"` // from the working directory
	Target string `json:"target"`
	*research.Score
	Judged  *Judged `json:"judge,omitempty"`    // which `score --judge` fills in
	Written string  `json:"proposal,omitempty"` // what `score --write` did: created, updated or unchanged

	Model                     *runs.Run        `json:"-"`
	Answers                   research.Answers `json:"-"`
	AnswersFile, ProposalFile RunFile          `json:"-"`
	input                     *research.Input
}

// Mask hides the run's secrets, and any other that can be recognised, in text.
func (r *ScoredRun) Mask(text string) string { return mask.Redact(r.input.Mask().Apply(text)) }

// A RunFile is a file of a run that a command may write.
type RunFile struct {
	Destination
	File *tree.File // as it was read; nil if there is none
	Err  error      // why one that exists could not be read
}

// Text gives the file's text, which is empty if there is no file.
func (f RunFile) Text() string {
	if f.File == nil {
		return ""
	}
	return f.File.Text
}

// Judged is what came of putting a run's questions to a judge.
type Judged struct {
	Open      int      `json:"questions"`
	Answered  int      `json:"answered"`
	Unsure    int      `json:"unsure"`
	Discarded int      `json:"discarded"`
	Novel     int      `json:"novel"`
	Problems  []string `json:"problems"`
}

// RunSummary is the score of the one run or, of several, the worst: so a script can hold any number to a threshold.
type RunSummary struct {
	research.Headline
	Path string `json:"path"`
	Runs int    `json:"runs"`
}

// Score inspects and measures the runs that the paths name. A path that is no run is an error.
func Score(opts Options) (*Report, error) {
	opts.Checkers = Research
	return run(opts, func(s *scope) error {
		dirs, err := s.namedRuns()
		if err == nil {
			s.listFiles()
			s.folders = slices.Clone(dirs)
			s.checkRuns(dirs)
			s.admitRunDocuments()
		}
		return err
	})
}

// checkRuns scores each run, and reports on those that the changes touch.
func (s *scope) checkRuns(dirs []string) {
	slices.Sort(dirs)
	s.runs = slices.Compact(dirs)
	dirs = slices.DeleteFunc(slices.Clone(s.runs), func(dir string) bool { return !s.runAffected(dir) })
	scored := make([]*ScoredRun, len(dirs))
	errs := make([]error, len(dirs))
	parallel.Each(len(dirs), func(i int) { scored[i], errs[i] = s.scoreRun(dirs[i]) })
	for i, r := range scored {
		if errs[i] != nil {
			s.skip(dirs[i], "not scored: "+errs[i].Error())
			s.runs = slices.DeleteFunc(s.runs, func(dir string) bool { return dir == dirs[i] })
			continue
		}
		s.addRun(r)
	}
}

func (s *scope) scoreRun(dir string) (*ScoredRun, error) {
	model, err := runs.Parse(s.tree, dir, harness.Table.Of(s.config))
	if err != nil {
		return nil, err
	}
	input := research.NewInput(model)
	r := &ScoredRun{Path: s.shown(dir), Model: input.Run, input: input,
		AnswersFile: s.runFile(dir, research.AnswersFile), ProposalFile: s.runFile(dir, runs.ProposalFile)}
	r.Answers = research.ParseAnswers(r.AnswersFile.Text())
	if err := r.AnswersFile.Err; err != nil {
		r.Answers.Unreadable = &research.AnswersError{Line: 1, Cause: cause(err)}
	}
	r.Score = research.Measure(r.input, research.Inspect(r.input), r.Answers)
	r.Target = r.input.Mask().Apply(model.Target)
	return r, nil
}

func (s *scope) runFile(dir, name string) RunFile {
	f := RunFile{Destination: s.destination(path.Join(dir, name))}
	if f.File, f.Err = s.tree.Read(path.Join(dir, name)); errors.Is(f.Err, fs.ErrNotExist) {
		f.Err = nil
	}
	return f
}

// addRun hands a copy of the run's findings to the scope, so that hiding one cannot touch the score.
func (s *scope) addRun(r *ScoredRun) {
	dir, findings := r.Model.Dir, slices.Clone(r.Findings)
	for i := range findings {
		f := &findings[i]
		if f.Path = path.Join(dir, f.Path); f.Evidence != nil && f.Evidence.Path != "" {
			evidence := *f.Evidence
			evidence.Path = path.Join(dir, evidence.Path)
			f.Evidence = &evidence
		}
	}
	s.add(findings...)
	for _, file := range r.Model.Files {
		s.listed[file.Path], s.checked[coverage{runFamily, file.Path}] = true, true
		if file.Text == nil || !markdown.IsDocument(file.Path) {
			continue
		}
		if left := s.leftToRun(file.Path); left || s.opts.Checkers == Research {
			s.report.Documents++
			// Under dimensions, a secret is a redaction miss.
			if left && !within(runs.DimensionsDir, file.Name) {
				s.runProse = append(s.runProse, file.Path)
			}
		}
		// Captures are large and seldom hold a suppression, so only those that do are parsed.
		if strings.Contains(file.Text.Text, "assay:ignore") {
			if doc, err := markdown.Parse(file.Text); err == nil {
				s.runDocuments = append(s.runDocuments, document{Document: doc})
			}
		}
	}
	for _, rollup := range r.Model.Rollups {
		s.checked[coverage{citeFamily, rollup.Path}] = true
	}

	s.report.addRun(r)
}

// admitRunDocuments lets the suppressions in a run's own files count.
func (s *scope) admitRunDocuments() {
	for _, doc := range s.runDocuments {
		if s.opts.Checkers == Research || s.leftToRun(doc.File.Path) {
			s.documents = append(s.documents, doc)
		}
	}
}

func (r *Report) addRun(scored *ScoredRun) {
	r.Runs = append(r.Runs, scored)
	if r.Summary.Run == nil || worseRun(scored, r.Summary.Run) {
		r.Summary.Run = &RunSummary{Headline: scored.Headline, Path: scored.Path}
	}
	r.Summary.Run.Runs = len(r.Runs)
}

func worseRun(a *ScoredRun, b *RunSummary) bool {
	if a.Unsafe != b.Unsafe {
		return a.Unsafe
	}
	return cmp.Or(cmp.Compare(a.Total, b.Total), strings.Compare(a.Path, b.Path)) < 0
}
