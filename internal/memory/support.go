package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Evidence is a text that a memory rests on.
type Evidence struct {
	Path string // of the file that it was copied from, or ""; a memory may name it
	Text string
}

// EvidenceOf gives all the evidence below some records, retracted or not.
func EvidenceOf(nodes ...*store.Node) (evidence []Evidence) {
	for _, below := range store.EvidenceBelow(nodes...) {
		evidence = append(evidence, Evidence{below.Source.Path, below.Text})
	}
	return evidence
}

// A Gap is what a memory says and its evidence does not. It holds no secret.
type Gap struct {
	Severity finding.Severity // Error if it is refused, and Warning if its support is thin
	Message  string           // such as `the evidence lacks the number "9"`
	Claim    string           // the memory, shortened
	Nearest  string           // the passage of the evidence that is most like it
	Missing  []Missing
	lacks    int
}

// Missing is a key token that the evidence does not hold.
type Missing struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Reason gives the message, or "" if there is no gap.
func (g *Gap) Reason() string {
	if g == nil {
		return ""
	}
	return g.Message
}

// LacksMore reports whether more evidence could close more of a gap than of another. Either may be nil.
// A swapped word or an opposite sense does not count: more words around it would only hide it.
func (g *Gap) LacksMore(other *Gap) bool {
	return g != nil && g.lacks > 0 && (other == nil || cmp.Or(cmp.Compare(g.Severity, other.Severity), cmp.Compare(g.lacks, other.lacks)) > 0)
}

// supportPolicy is what the sightings of a memory's tokens and words come to.
var supportPolicy = match.Policy{
	{Kinds: match.Wording, Change: match.Altered | match.Negated, Verdict: match.Absent, Severity: finding.Warning},
	// One word may be a synonym, so it takes two to show that the evidence is about something else.
	{Kinds: match.Wording, Where: match.Nowhere, If: func(s match.Sighting) bool { return s.Alone && s.Shortfall.Words > 1 }, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Wording, If: sharesLittle, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Wording, Verdict: match.Holds},
	{Where: match.Held, Change: match.Unchanged, Verdict: match.Holds},
	{Change: match.Altered, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: ^match.Proper, Tie: match.Bound, Where: match.Nowhere, Change: match.Unchanged, Verdict: match.Absent, Severity: finding.Error},
	// A name or a title, or a token that is nearly there.
	{Verdict: match.Absent, Severity: finding.Warning},
}

// sharesLittle asks less of the words where a token is held, since code says in one name what takes a sentence.
func sharesLittle(s match.Sighting) bool {
	missing := len(s.Shortfall.Missing)
	shared := s.Shortfall.Words - missing
	if s.Alone {
		return shared == 0 || missing > shared+1
	}
	return shared == 0 || shared == 1 && missing > 5
}

// maxClaim is how many characters of a memory a finding shows.
const maxClaim = 300

// Unsupported weighs a memory against the union of its evidence, and gives nil if that bears it out.
// For a summary, that is all the evidence below it; order and repeats do not matter.
// `mem add`, `mem recall` and `mem verify` agree, because all ask here.
func Unsupported(m Noted, evidence []Evidence) *Gap {
	m.Text = strings.Clone(m.Text) // the Gap outlives a text that was only lent
	text, copies := m.Text, union(evidence)
	found := match.NewCopies(copies)
	ruling, absent := supportPolicy.Decide(found.FindAll(token.ReadClaim(m.withoutStamps(found))))
	if ruling.Verdict != match.Absent {
		return nil
	}
	texts := []string{text}
	for _, c := range copies {
		texts = append(texts, c.Text)
	}
	masker := withValues(mask.New(texts...), nil, evidence)
	gap := &Gap{Severity: ruling.Severity, Claim: masker.Apply(text), Nearest: nearestOf(text, evidence, masker)}
	gap.describe(absent, masker)
	gap.Claim = shorten(gap.Claim, maxClaim)
	return gap
}

// Doubt gives the gap of a stored memory. There is none to tell of once a text is erased.
func Doubt(node *store.Node) *Gap {
	if node.Kind != store.KindMemory || node.Erased || slices.ContainsFunc(store.EvidenceBelow(node), func(e *store.Node) bool { return e.Erased }) {
		return nil
	}
	return Unsupported(Noted{node.Text, node.Time, node.Source.Commit}, EvidenceOf(node))
}

func (g *Gap) describe(absent []match.Ruling, masker *mask.Mask) {
	// A token may be a piece of a secret, which the mask would not know on its own.
	show := func(text string) string {
		if text = masker.Apply(text); !strings.Contains(g.Claim, text) {
			return "[part of a secret]"
		}
		return text
	}
	var lacking, clauses []string
	for _, r := range absent {
		if r.Kind != match.Wording || r.Change == match.Unchanged {
			g.lacks++
		}
		seen := strings.Clone(shorten(masker.Apply(r.Seen), maxName))
		switch quoted := `"` + shorten(show(r.Text), maxName) + `"`; {
		case r.Kind != match.Wording:
			g.Missing = append(g.Missing, Missing{r.Token.Kind.String(), show(r.Text)})
			if seen == "" {
				lacking = append(lacking, "the "+r.Token.Kind.String()+" "+quoted)
			} else {
				clauses = append(clauses, fmt.Sprintf("has `%s`, not %s", seen, quoted))
			}
		case r.Change == match.Negated:
			clauses = append(clauses, `seems to say the opposite about "`+shorten(masker.Apply(r.Text), maxName)+`"`)
		case r.Change == match.Altered && seen != "":
			clauses = append(clauses, fmt.Sprintf("has %q in place of %s", seen, quoted))
		case r.Change == match.Altered:
			lacking = append(lacking, "the word "+quoted)
		case r.Where == match.Nowhere:
			clauses = append(clauses, "shares no word with the memory")
		default:
			clauses = append(clauses, fmt.Sprintf("has only %d of the memory's %d words", r.Shortfall.Words-len(r.Shortfall.Missing), r.Shortfall.Words))
		}
	}
	if len(lacking) > 0 {
		clauses = slices.Insert(clauses, 0, "lacks "+wording.List(lacking, len(lacking), maxListed))
	}
	g.Message = "the evidence " + strings.Join(clauses[:min(len(clauses), maxListed)], ", and ")
}

// nearestOf gives the start of the evidence if no passage is near, which is worth seeing too.
func nearestOf(text string, evidence []Evidence, masker *mask.Mask) string {
	var texts []string
	for _, e := range evidence {
		texts = append(texts, e.mask(nil).Text())
	}
	passage := masker.Apply(strings.Join(texts, "\n\n"))
	if where, ok := token.NewText(passage).Nearest(text); ok {
		passage = passage[strings.LastIndexByte(passage[:where.Start], '\n')+1 : where.End+strings.IndexByte(passage[where.End:]+"\n", '\n')]
	}
	return wording.Clip(wording.OneLine(passage), maxClaim)
}

func union(evidence []Evidence) (copies []match.Copy) {
	for _, e := range evidence {
		copies = append(copies, match.Copy(e))
	}
	slices.SortFunc(copies, func(a, b match.Copy) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Path, b.Path))
	})
	return slices.Compact(copies)
}
