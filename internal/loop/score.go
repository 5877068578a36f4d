package loop

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/loop/txn"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// measure checks the files out first, so that nothing is scored that would not be written back.
func (l *loop) measure(files *txn.Version) (*measure.Measurement, error) {
	if err := l.folder.Checkout(files, l.copyDir); err != nil {
		return nil, err
	}
	return measure.Version(l.Audit.Root, l.Dir, l.copyDir, l.knowledge, l.Sources...)
}

// rescore applies what was learnt to every version.
func (l *loop) rescore() {
	for _, v := range l.versions {
		v.Measurement = v.With(l.knowledge)
	}
}

// measureAgain repeats the checks on every version, for when the rules have changed.
func (l *loop) measureAgain() error {
	for _, v := range l.versions {
		m, err := l.measure(v.files)
		if err != nil {
			return err
		}
		v.Measurement = m
	}
	return nil
}

// keep adds a version, once the judge has had its say. A judge that fails leaves the questions open.
func (l *loop) keep(ctx context.Context, v *version) {
	if l.Judge != nil && v.Run != nil && len(v.scored().ForJudge()) > 0 {
		if err := l.consult(ctx, v); err != nil {
			l.trouble = errors.Join(l.trouble, fmt.Errorf("the judge's answers were lost: %w", err))
		}
	}
	v.first = v.Score
	l.versions = append(l.versions, v)
}

// consult makes the judge's answers a part of the version, and of what is known of the earlier ones.
func (l *loop) consult(ctx context.Context, v *version) error {
	if err := l.folder.Checkout(v.files, l.copyDir); err != nil {
		return err
	}
	scored := v.scored()
	scored.AnswersFile.Dir, scored.AnswersFile.Name = l.copyDir, research.AnswersFile
	outcome, err := l.Judge.Consult(ctx, scored)
	if err != nil {
		return err
	}
	l.tally(outcome)
	files, err := l.folder.Snapshot(l.copyDir)
	if err != nil || files.ID == v.files.ID {
		return err
	}
	m, err := l.measure(files)
	if err != nil {
		return err
	}
	l.knowledge = l.knowledge.WithAnswers(m.Audit.Run.Answers)
	v.files, v.Measurement = files, m.With(l.knowledge)
	l.rescore()
	return nil
}

func (l *loop) tally(outcome *scoring.Judged) {
	if sum := l.judged; sum != nil {
		outcome = &scoring.Judged{Open: sum.Open + outcome.Open, Answered: sum.Answered + outcome.Answered, Unsure: sum.Unsure + outcome.Unsure,
			Discarded: sum.Discarded + outcome.Discarded, Novel: sum.Novel + outcome.Novel, Problems: append(sum.Problems, outcome.Problems...)}
	}
	l.judged = outcome
}

// scored gives the run as today's knowledge scores it, or nil for plain documents.
func (v *version) scored() *scoring.Run {
	if v.Run == nil {
		return nil
	}
	scored := *v.Audit.Run
	scored.Score = v.Run
	return &scored
}
