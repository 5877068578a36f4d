package match_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

var strict = match.Policy{
	{Kinds: match.Number, Change: match.Altered, Verdict: match.Absent, Severity: finding.Error},
	{If: func(s match.Sighting) bool { return s.Common }},
	{Where: match.Held, Verdict: match.Holds},
	{Kinds: match.Quotation, Where: match.InFile, Verdict: match.Astray, Severity: finding.Warning},
	{Where: match.InFile, Verdict: match.Moved, Severity: finding.Warning},
	{Kinds: match.Name, Tie: match.Bound, Where: match.Missing, Verdict: match.Absent, Severity: finding.Error},
}

func sighted(key match.Key, where match.Where) match.Sighting {
	return match.Sighting{Key: &key, Where: where, Change: match.Unchanged}
}

func TestDecide(t *testing.T) {
	name := func(text string, where match.Where) match.Sighting { return sighted(*nameKey(text), where) }
	var (
		held     = name("held", match.AtLines)
		moved    = name("moved", match.InFile)
		invented = name("invented", match.Nowhere)
		loose    = sighted(match.Key{Kind: match.Name, Text: "loose", Tie: match.Loose}, match.Nowhere)
		direct   = sighted(match.Key{Kind: match.Name, Text: "direct", Tie: match.Direct}, match.Elsewhere)
		planned  = sighted(match.Key{Kind: match.Name, Text: "planned", Tie: match.Bound, Excused: true}, match.Nowhere)
		unsure   = sighted(match.Key{Kind: match.Name, Text: "unsure", Tie: match.Direct, Doubt: 1}, match.Nowhere)
		astray   = sighted(match.Key{Kind: match.Quotation, Text: "astray"}, match.InFile)
		changed  = match.Sighting{Key: &match.Key{Kind: match.Number, Text: "60"}, Where: match.AtLines, Change: match.Altered}
		common   = match.Sighting{Key: nameKey("common"), Where: match.AtLines, Change: match.Unchanged, Common: true}
	)
	type all = []match.Sighting
	for _, c := range []struct {
		why       string
		sightings all
		verdict   match.Verdict
		severity  finding.Severity
		restsOn   *match.Key
		absent    int
	}{
		{"nothing was sighted", nil, match.Silent, 0, nil, 0},
		{"no row fits", all{loose}, match.Silent, 0, nil, 0},
		{"a row without a verdict hides those below it", all{common}, match.Silent, 0, nil, 0},
		{"the first row that fits counts", all{changed}, match.Absent, finding.Error, changed.Key, 1},
		{"a true name does not cover for an invented one", all{held, invented, held}, match.Absent, finding.Error, invented.Key, 1},
		{"a held name makes up for a moved one", all{moved, held}, match.Holds, 0, held.Key, 0},
		{"but not for a quotation", all{astray, held}, match.Astray, finding.Warning, astray.Key, 0},
		{"what is not asserted is not missed", all{planned}, match.Excused, 0, planned.Key, 0},
		{"nor does it excuse another", all{planned, invented}, match.Absent, finding.Error, invented.Key, 1},
		{"the severest prevails", all{unsure, invented}, match.Absent, finding.Error, invented.Key, 2},
		{"and then the most firmly tied", all{invented, direct}, match.Absent, finding.Error, direct.Key, 2},
	} {
		for range 2 {
			got, absent := strict.Decide(c.sightings)
			if got.Verdict != c.verdict || got.Severity != c.severity || got.Key != c.restsOn || len(absent) != c.absent {
				t.Errorf("%s: got %+v on %+v, and %d absent", c.why, got, got.Key, len(absent))
			}
			slices.Reverse(c.sightings)
		}
	}
}

func TestDoubtLowersButNeverErases(t *testing.T) {
	for doubt, want := range []finding.Severity{finding.Error, finding.Warning, finding.Note, finding.Note, finding.Note} {
		invented := sighted(match.Key{Kind: match.Name, Tie: match.Bound, Doubt: doubt}, match.Nowhere)
		got, absent := strict.Decide([]match.Sighting{sighted(*nameKey("held"), match.AtLines), invented})
		if got.Verdict != match.Absent || got.Severity != want || len(absent) != 1 {
			t.Errorf("doubt %d: got %+v and %d absent, want %v", doubt, got, len(absent), want)
		}
	}
}

func TestNoCompanyHidesAnInventedName(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		invented := sighted(*nameKey("invented"), match.Nowhere)
		sightings := []match.Sighting{invented}
		for range random.IntN(8) {
			key := match.Key{Kind: 1 << random.IntN(13), Tie: match.Tie(random.IntN(4)), Doubt: random.IntN(3), Excused: random.IntN(4) == 0}
			other := match.Sighting{Key: &key, Where: 1 << random.IntN(6), Change: 1 << random.IntN(6)}
			sightings = slices.Insert(sightings, random.IntN(len(sightings)+1), other)
		}
		got, absent := strict.Decide(sightings)
		if got.Verdict != match.Absent || got.Severity != finding.Error || !slices.ContainsFunc(absent, func(r match.Ruling) bool { return r.Key == invented.Key }) {
			t.Fatalf("%+v come to %+v", sightings, got)
		}
	}
}
