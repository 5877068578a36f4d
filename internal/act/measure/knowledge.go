package measure

import "github.com/assay-dev/assay/internal/check/research"

// Knowledge is what a loop has learnt. The zero value knows nothing, and a value never changes.
type Knowledge struct {
	answers research.Answers
}

// WithAnswers adds what a judge or a person said of a version.
func (k Knowledge) WithAnswers(answers research.Answers) Knowledge {
	k.answers = answers
	return k
}

func (k Knowledge) recount([]*claim) (gone, unearned int) { return 0, 0 }

func (k Knowledge) hindsight(*Measurement) (research.Hindsight, bool) {
	return research.Hindsight{Answers: k.answers}, len(k.answers.Answers)+len(k.answers.Novel) > 0
}
