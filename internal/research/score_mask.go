package research

import "github.com/assay-dev/assay/internal/mask"

// hideSecrets masks the text that the score took from the run or its answers, and not from a hit.
func (s *Score) hideSecrets(masker *mask.Mask) {
	for i := range s.Trace {
		for j := range s.Trace[i].Losses {
			loss := &s.Trace[i].Losses[j]
			loss.Why = masker.Apply(loss.Why)
		}
	}
	for i := range s.Fixes {
		s.Fixes[i].Do = masker.Apply(s.Fixes[i].Do)
	}
}

// masked gives a copy of the answers whose free text holds no secret.
func (a Answers) masked(masker *mask.Mask) Answers {
	out := Answers{}
	for _, answer := range a.Answers {
		answer.Reason = masker.Apply(answer.Reason)
		out.Answers = append(out.Answers, answer)
	}
	for _, novel := range a.Novel {
		novel.Message = masker.Apply(novel.Message)
		out.Novel = append(out.Novel, novel)
	}
	if err := a.Unreadable; err != nil {
		out.Unreadable = &AnswersError{err.Line, masker.Apply(err.Cause)}
	}
	return out
}
