package cite

import (
	"cmp"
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
	tokens    []uncitedToken // only if they are to be listed
}

// An uncitedToken is what became of one, as it is written.
type uncitedToken struct {
	line    int
	text    string
	in      *sentence // nil outside running text
	verdict Verdict
	why     cause
	masker  *mask.Mask // nil if it was compared with no file
}

func (j *judge) tally(t *uncitedTally, token uncitedToken) {
	if j.options.listsUncited {
		t.tokens = append(t.tokens, token)
	}
	switch token.verdict {
	case Unchecked:
		t.Unchecked++
		t.reasons.Add(string(token.why), 1)
		return
	case Found:
		t.Found++
	default:
		t.Failed++
	}
	if token.in == nil {
		return
	}
	if _, known := t.failed[token.in]; !known {
		t.sentences = append(t.sentences, token.in)
	}
	t.failed[token.in] = t.failed[token.in] || token.verdict != Found
}

func (j *judge) tokenOf(m *mention, verdict Verdict, why cause) uncitedToken {
	token := uncitedToken{line: j.lineOfMention(m), text: m.Text, in: m.in, verdict: verdict, why: why}
	if m.Kind == match.Block {
		token.line, token.text = token.line+m.Lines[0].Index, m.Lines[0].Text
	}
	return token
}

// sumUncited gives a result the tally. Masks has one for each sentence with a citation.
func (j *judge) sumUncited(result *Result, t *uncitedTally, masks map[string]*mask.Mask) {
	result.Uncited, result.UncitedReasons = t.UncitedCounts, t.reasons
	for _, token := range t.tokens {
		text := cmp.Or(token.masker, j.ownMask()).Apply(token.text)
		if token.in != nil {
			text = cmp.Or(masks[strings.TrimSpace(token.in.text())], j.ownMask()).Apply(text)
		}
		result.Tokens = append(result.Tokens, Citation{Path: j.File.Path, Line: token.line, Text: clip(text, longestExcerpt), Verdict: token.verdict, Reason: string(token.why)})
	}
}

// checkUncited judges what a document says without a citation, once the citations have settled what they can.
func (j *judge) checkUncited(result *Result) (failed []ruling, unknown []unknownName, tally *uncitedTally) {
	tally = &uncitedTally{failed: map[*sentence]bool{}}
	for _, about := range j.carriedClaims() {
		ruled := j.rule(about.ref, about.claim)
		token := j.tokenOf(about.claim.keys[0].from, Found, "")
		switch o := ruled.outcome; {
		case o.verdict.failed():
			token.verdict, failed = TokenAbsent, append(failed, ruled)
		case o.verdict == Found && o.footing == onTokens:
			result.Cited = append(result.Cited, o.path)
		default:
			continue
		}
		if j.options.listsUncited {
			token.masker = j.withValuesOf(ruled.outcome, j.ownMask())
		}
		j.tally(tally, token)
	}
	return failed, j.checkNames(tally), tally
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
