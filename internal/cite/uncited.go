package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
)

// UncitedCounts says what became of the names, values and quoted code that no citation answers for.
type UncitedCounts struct {
	Found     int `json:"found"`
	Failed    int `json:"failed"`
	Unchecked int `json:"unchecked"`
}

func (c UncitedCounts) plus(d UncitedCounts) UncitedCounts {
	return UncitedCounts{c.Found + d.Found, c.Failed + d.Failed, c.Unchecked + d.Unchecked}
}

// An uncitedTally gathers them for one document.
type uncitedTally struct {
	UncitedCounts
	reasons   check.Counts
	sentences []*sentence // those with one that was checked
	failed    map[*sentence]bool
}

func (t *uncitedTally) add(m *mention, verdict Verdict, why cause) {
	switch verdict {
	case Unchecked:
		t.Unchecked++
		t.reasons.Add(string(why), 1)
		return
	case Found:
		t.Found++
	default:
		t.Failed++
	}
	if _, known := t.failed[m.in]; !known {
		t.sentences = append(t.sentences, m.in)
	}
	t.failed[m.in] = t.failed[m.in] || verdict != Found
}

// checkUncited judges what a document says without a citation, once the citations have settled what they can.
func (j *judge) checkUncited(result *Result) (failed []ruling, unknown []unknownName, tally *uncitedTally) {
	tally = &uncitedTally{failed: map[*sentence]bool{}}
	for _, about := range j.carriedClaims() {
		switch ruled := j.rule(about.ref, about.claim); {
		case ruled.outcome.verdict.failed():
			tally.add(about.claim.keys[0].from, TokenAbsent, "")
			failed = append(failed, ruled)
		case ruled.outcome.verdict == Found && ruled.outcome.footing == onTokens:
			tally.add(about.claim.keys[0].from, Found, "")
			result.Cited = append(result.Cited, ruled.outcome.path)
		}
	}
	unknown = j.checkNames(tally)
	result.Uncited, result.UncitedReasons = tally.UncitedCounts, tally.reasons
	return failed, unknown, tally
}

// stateUncited lists each sentence that was checked without a citation as a claim, so that the loop can follow it.
// Where a sentence has citations, its first stands for it.
func (j *judge) stateUncited(result *Result, cited []ruling, tally *uncitedTally, masker *mask.Mask) {
	first := map[*sentence]int{}
	for i, ruled := range slices.Backward(cited) {
		first[j.sentenceAt(ruled.ref.block, ruled.ref.at.Start)] = i
	}
	for _, s := range tally.sentences {
		if i, ok := first[s]; ok {
			result.Citations[i].Claim.Faulted = tally.failed[s]
			continue
		}
		c := &claim{sentence: strings.TrimSpace(s.text())}
		for _, m := range j.keysIn(s, s.Span) {
			c.add(m, match.Bound)
		}
		line := j.File.LineAt(s.block.Offset(s.Start))
		claimed := Citation{Path: j.File.Path, Line: line, Verdict: Found, Claim: stated(&reference{}, c, outcome{}, masker)}
		claimed.Claim.Faulted = tally.failed[s]
		result.Statements = append(result.Statements, claimed)
	}
}
