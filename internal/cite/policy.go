package cite

import (
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

const (
	figures = match.Number | match.Date
	quoted  = match.Code | match.Block
)

// policy is what the sightings of a citation's keys come to. What fits no row says nothing.
var policy = match.Policy{
	// The file has something else in the key's place.
	{Kinds: quoted | figures, Tie: match.Bound, Change: match.Altered, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: quoted | figures | match.Truth | match.Quotation, Tie: match.Bound, Change: match.Reworded | match.Negated, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Number, Tie: match.Loose, Change: match.Altered, If: isSetOtherwise, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Call, Tie: match.Loose, Change: match.Reworded, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: quoted | figures | match.Truth | match.Member, Tie: match.Loose, Change: match.Altered | match.Reworded, Verdict: match.Absent, Severity: finding.Note},
	{Change: match.Altered | match.Reworded | match.Negated},

	// It is where it was said to be. A proper name, or a number on another topic, is there too easily by chance.
	{Where: match.Held, If: func(s match.Sighting) bool { return s.Kind == match.Proper || s.Common || s.Change != match.Unchanged }},
	{Tie: match.Loose, Where: match.Held, Verdict: match.Holds},

	// It is at other lines.
	{Kinds: match.Quotation, Tie: match.Bound, Where: match.InFile, Verdict: match.Astray, Severity: finding.Warning},
	{Kinds: match.Code, Tie: match.Bound, Where: match.InFile, Change: match.Unchanged, If: isOnlyThere, Verdict: match.Astray, Severity: finding.Warning},
	{Kinds: match.Block, Tie: match.Bound, Where: match.InFile, If: isAsserted, Verdict: match.Astray, Severity: finding.Warning},
	{Kinds: match.Name, Tie: match.Bound, Where: match.InFile, If: isOtherFunction, Verdict: match.Astray, Severity: finding.Warning},
	{Kinds: match.Proper | match.Relation, Where: match.InFile},
	{Tie: match.Bound, Where: match.InFile, Change: match.Unchanged, If: marksPlace, Verdict: match.Moved, Severity: finding.Warning},

	// It is not in the file. A name that the citation does not answer for is looked up on its own.
	{Kinds: match.Name, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Name, Tie: match.Direct, Where: match.Elsewhere, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Name, Tie: match.Bound, Where: match.Elsewhere, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Flag | match.Route, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Quotation, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Block, Tie: match.Direct, Where: match.Nowhere, Change: match.Unchanged, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Block, Tie: match.Bound, Where: match.Nowhere, Change: match.Unchanged, Verdict: match.Absent, Severity: finding.Warning},
	{Kinds: match.Code, Tie: match.Bound, Where: match.Nowhere, If: func(s match.Sighting) bool { return isStringLiteral(s.Text) }, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: figures, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Error},
	{Kinds: match.Proper, Tie: match.Bound, Where: match.Nowhere, Verdict: match.Absent, Severity: finding.Warning},
}

func isAsserted(s match.Sighting) bool { return !s.Excused }

// isSetOtherwise reports whether the file gives another value to a name that is spelt just as the text has it.
func isSetOtherwise(s match.Sighting) bool { return s.Declared && s.Put == s.Name }

// isOnlyThere reports whether quoted code is written out at just one place.
func isOnlyThere(s match.Sighting) bool { return s.Only && s.Seen == "" && !s.Common && !s.Excused }

// isOtherFunction reports whether the claim is said to happen in something that is declared away from the cited lines.
func isOtherFunction(s match.Sighting) bool { return s.Encloses && s.Declared && !s.Excused }

// marksPlace reports whether a key shows where the citation should point. What is still to be written does not.
func marksPlace(s match.Sighting) bool {
	return (!s.Common || s.Tie == match.Direct && s.Kind == match.Name && !s.Plain && len(match.Parts(s.Name)) > 1) && (!s.Excused || s.Declared)
}
