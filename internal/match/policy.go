package match

import "github.com/assay-dev/assay/internal/finding"

// A Verdict is what sightings say of a claim.
type Verdict uint8

// The verdicts. Of several, the last in this list prevails.
const (
	Silent  Verdict = iota // nothing bears on it
	Hinted                 // a key is there that the text does not assert
	Excused                // a key is missing that the text does not assert
	Moved                  // a key is in the file, but not at the cited lines
	Holds
	Astray // as Moved, of a key that no other can make up for
	Absent
)

// A Row gives the verdict for the sightings that fit it. A set that is zero fits all.
type Row struct {
	Kinds    Kind
	Tie      Tie // at least
	Where    Where
	Change   Change
	If       func(Sighting) bool // nil fits all
	Verdict  Verdict
	Severity finding.Severity
}

func (row Row) fits(s Sighting) bool {
	return (row.Kinds == 0 || row.Kinds&s.Kind != 0) && s.Tie >= row.Tie && (row.Where == 0 || row.Where&s.Where != 0) &&
		(row.Change == 0 || row.Change&s.Change != 0) && (row.If == nil || row.If(s))
}

// A Policy is a table, in which the first row that fits a sighting counts.
type Policy []Row

// A Ruling is a verdict with the sighting that it rests on.
type Ruling struct {
	Sighting
	Verdict  Verdict
	Severity finding.Severity
}

// Rule gives the verdict for one sighting. Doubt lowers the severity, as far as a note.
func (p Policy) Rule(s Sighting) Ruling {
	for _, row := range p {
		if !row.fits(s) {
			continue
		}
		if row.Verdict == Absent && s.Excused {
			return Ruling{Sighting: s, Verdict: Excused}
		}
		return Ruling{s, row.Verdict, Lowered(row.Severity, s.Doubt)}
	}
	return Ruling{Sighting: s}
}

// Lowered takes a severity down by some steps, as far as a note.
func Lowered(severity finding.Severity, steps int) finding.Severity {
	return max(min(severity, finding.Note), severity-finding.Severity(steps))
}

// Decide gives the ruling that prevails among a claim's sightings, and all that are Absent.
func (p Policy) Decide(sightings []Sighting) (prevailing Ruling, absent []Ruling) {
	for _, s := range sightings {
		r := p.Rule(s)
		if r.Verdict == Absent {
			absent = append(absent, r)
		}
		if r.Verdict > prevailing.Verdict || r.Verdict == prevailing.Verdict && r.Verdict != Silent && r.weight() > prevailing.weight() {
			prevailing = r
		}
	}
	return prevailing, absent
}

// weight orders the rulings of one verdict: the severest, then the key that says most of a place.
func (r Ruling) weight() (weight int) {
	weight = 100*int(r.Severity) + 4*int(r.Tie)
	switch {
	case r.Kind&(Quotation|Block) != 0:
		weight += 40
	case r.Kind == Code, r.Kind&(Number|Date) != 0 && r.Verdict != Moved:
		weight += 20
	case r.Declared:
		weight += 3
	case r.Only:
		weight += 2
	}
	return weight
}
