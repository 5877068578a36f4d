package scoring

import (
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/research/run"
)

// A Run is one research run with its measurement, in which paths are from the run's folder.
type Run struct {
	Path   string `json:"path" path:"root"`
	Target string `json:"target"`
	*research.Score
	Judged  *Judged `json:"judge,omitempty"`    // which `score --judge` fills in
	Written string  `json:"proposal,omitempty"` // what `score --write` did: created, updated or unchanged

	Model                     *run.Run         `json:"-"`
	Answers                   research.Answers `json:"-"`
	AnswersFile, ProposalFile check.Editable   `json:"-"`
	input                     *research.Input
}

// Mask hides the run's secrets, and any other that can be recognised, in text.
func (r *Run) Mask(text string) string { return mask.Redact(r.input.Mask().Apply(text)) }

// passages shows what a capture says around a finding's evidence, or else, on a page, the report's own lines.
func (r *Run) passages(p *check.Pass, f finding.Finding) []finding.Passage {
	switch {
	case p.Passages && f.Evidence != nil:
		return p.PassageAt(finding.AsEvidence, f.Evidence.Path, f.Evidence.Line, r.input.Mask())
	case p.Figures && f.Claim == "" && markdown.IsDocument(f.Path):
		return p.PassageAt(finding.AsSource, f.Path, f.Line, r.input.Mask())
	}
	return nil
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

// Reconsider scores the run again in the light of what was learnt later. It reads no file.
func (r *Run) Reconsider(h research.Hindsight) *research.Score {
	answers := r.Answers
	answers.Answers, answers.Novel = slices.Concat(answers.Answers, h.Answers.Answers), slices.Concat(answers.Novel, h.Answers.Novel)
	h.Answers = answers
	return research.Reconsider(r.input, h)
}

// ForJudge gives the open questions, and then the reviews that no answer settles.
func (r *Run) ForJudge() []research.OpenQuestion {
	return slices.Concat(r.Questions, r.input.Unreviewed(r.Answers))
}

// Recount is the scorecard as the run's tables give it.
func (r *Run) Recount() *research.Recount { return r.input.Recount() }

// Provenance is the check of every claim of the run.
func (r *Run) Provenance() *research.Provenance { return r.input.Provenance() }

func measure(p *check.Pass, dir string) (*Run, error) {
	model, err := run.Parse(p.Files, dir, harness.Table.Of(p.Config))
	if err != nil {
		return nil, err
	}
	input := research.NewInput(model)
	r := &Run{Path: dir, Model: input.Run, input: input,
		AnswersFile: p.Editable(path.Join(dir, research.AnswersFile)), ProposalFile: p.Editable(path.Join(dir, run.ProposalFile))}
	r.Answers = research.ParseAnswers(r.AnswersFile.Text())
	if err := r.AnswersFile.Err; err != nil {
		r.Answers.Unreadable = &research.AnswersError{Line: 1, Cause: check.Cause(err)}
	}
	r.Score = research.Measure(input, research.Inspect(input), r.Answers)
	r.Target = input.Mask().Apply(model.Target)
	return r, nil
}
