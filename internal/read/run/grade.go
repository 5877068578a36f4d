package run

// A Level is a confidence band, as claims and anchors state it. A higher level is greater.
type Level int

// The levels.
const (
	NoLevel Level = iota
	LowLevel
	MediumLevel
	MediumHighLevel
	HighLevel
)

func (l Level) String() string {
	return [...]string{"", "low", "medium", "medium-high", "high"}[l]
}

// A Standing is how firmly a claim is stated. A firmer standing is greater.
type Standing int

// The standings.
const (
	Ungraded Standing = iota
	Refuted
	Flagged // a conflict left open
	Unverified
	Tentative
	Solid
	Fact
)

func (s Standing) String() string {
	return [...]string{"", "refuted", "flagged", "unverified", "tentative", "solid", "fact"}[s]
}

// A Grade is the weight that a claim gives itself. Negated and quoted grades are left out.
type Grade struct {
	Text     string   // the cell or phrase, on one line
	Standing Standing // the firmest that it states
	Level    Level    // the highest band that it states
	Promoted bool     // it says that the band was raised
	Flagged  bool     // it leaves a conflict open
	Split    bool     // a fact that is scoped, or has a weaker half
}

// Stated reports whether the claim grades itself at all.
func (g Grade) Stated() bool { return g.Standing != Ungraded || g.Level != NoLevel }
