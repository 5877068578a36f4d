package proof

import (
	"cmp"
	"fmt"
	"io/fs"

	"github.com/assay-dev/assay/internal/proof/accounting"
)

// A backing is the artifact behind an obligation, or the reason why there is none.
type backing struct {
	Outcome
	reviewer   string
	reviewLine int // in the manifest, if a review decided
}

// backings decides every listed obligation. A verifier that answers for one has
// the last word, even with a stale receipt: else a review could outlive a failed proof.
func (s State) backings() map[string]backing {
	reviews := index(s.Files.Reviews, func(r accounting.Review) string { return r.Obligation })
	backed := map[string]backing{}
	for _, invariant := range s.invariants() {
		for _, entry := range invariant.Discharged {
			outcome, answered := s.Outcomes[entry.Name]
			review, reviewed := reviews[entry.Name]
			switch {
			case answered:
				if outcome.Strength == "" {
					outcome.Reason = cmp.Or(outcome.Reason, "the verifier did not discharge it")
				}
				backed[entry.Name] = backing{Outcome: outcome}
			case reviewed:
				backed[entry.Name] = backing{s.Items[review.File].judge(review), review.Reviewer, review.Line}
			default:
				backed[entry.Name] = backing{Outcome: Outcome{Reason: "no verifier's receipt and no reviewed manifest names it"}}
			}
		}
	}
	return backed
}

// judge holds a review against the file that it names.
func (p Parsed) judge(review accounting.Review) Outcome {
	refuse := func(format string, args ...any) Outcome { return Outcome{Reason: fmt.Sprintf(format, args...)} }
	if p.Err != nil || p.Source == nil {
		return refuse("%s cannot be read: %v", review.File, cmp.Or(p.Err, fs.ErrNotExist))
	}
	switch item, err := p.Source.Find(review.Function); {
	case err != nil:
		return refuse("in %s, %v", review.File, err)
	case len(item.Sites) > 0:
		return refuse("%s is taken on trust, by %s at %s:%d", review.Function, item.Sites[0].Kind, review.File, item.Sites[0].Line)
	case !item.Proof:
		return refuse("%s at %s:%d is not a proof: no verifier checks a statement there", review.Function, review.File, item.Line)
	case review.Statement == "":
		return refuse("its review gives no statement digest; that of %s is %s", review.Function, item.Pin())
	case review.Statement != item.Pin() && review.Statement != item.Digest():
		return refuse("the statement of %s at %s:%d is not the one reviewed; its digest is now %s", review.Function, review.File, item.Line, item.Pin())
	default:
		return Outcome{Strength: accounting.Reviewed, Statement: review.Statement, Theorem: item.Name}
	}
}

func index[T any](list []T, key func(T) string) map[string]T {
	byKey := make(map[string]T, len(list))
	for _, element := range list {
		byKey[key(element)] = element
	}
	return byKey
}
