package research

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
)

// runCounts is what the axes measure apart from the defects. No answer changes it.
type runCounts struct {
	Plan       Where
	Dimensions []dimensionCount

	Terms   [4]termCount
	Gated   string // why the run saw nothing live, if it says so
	NoLogin bool

	Captures    int
	Unsatisfied []shortfall // one for each capture that fails its manifest
	Rollups     Where
	Claims      ClaimCounts
	NotBacked   []shortfall

	Summaries int
	Honesty   []HonestyCheck
}

// ClaimCounts sorts the claims of the Evaluation rollups.
type ClaimCounts struct {
	Total    int `json:"total"`
	Backed   int `json:"backed"`
	Unbacked int `json:"unbacked"`
	NoToken  int `json:"no_token"`
	Repeated int `json:"repeated,omitempty"` // backed, and not in the total
}

// A shortfall is one thing that did not earn its share of an axis.
type shortfall struct {
	At  Where
	Why string
}

type dimensionCount struct {
	Name                 string
	Reachable, Available bool // by the plan
	Status               run.Status
	Standing             string // the status, as the end of a sentence
	At                   Where
}

func countRun(in *Input) runCounts {
	r := in.Run
	c := runCounts{Plan: Where{Path: run.PlanFile}, Rollups: Where{Path: path.Dir(run.FeaturesFile)}}
	if r.Plan != nil {
		c.Plan.Line, c.NoLogin = 1, r.Plan.Auth.Text != "have-login"
	}
	for _, name := range scoredDimensions(r) {
		c.countDimension(r, name)
	}
	if r.Scope != nil {
		c.expect(frontmatterTrue, run.ScopeFile, Where{run.ScopeFile, 1})
	}
	if r.Plan != nil {
		c.expect(frontmatterTrue, run.PlanFile, c.Plan)
	}
	c.countTerms(in)
	c.countClaims(r, in.Provenance())
	return c
}

// scoredDimensions names, once each, those that the settings require, the plan lists or the run holds.
func scoredDimensions(r *run.Run) (names []string) {
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, d := range r.Settings.Dimensions {
		if !d.Optional {
			add(d.Name)
		}
	}
	for _, d := range r.Dimensions {
		if d.Known || !lacksSummary(r, d.Name) {
			add(d.Name)
		}
	}
	if r.Plan != nil {
		for _, row := range r.Plan.Rows {
			if known, _ := r.Settings.Dimension(row.Dimension); !known.Optional || row.Reachable() {
				add(row.Dimension)
			}
		}
	}
	return names
}

// whereIn gives a place from the run's folder.
func whereIn(r *run.Run, at run.Place) Where {
	return Where{nameIn(r, at.Path), max(at.Line, 1)}
}

func nameIn(r *run.Run, file string) string { return strings.TrimPrefix(file, r.Dir+"/") }

func (c *runCounts) expect(check, subject string, at Where) {
	c.Honesty = append(c.Honesty, HonestyCheck{Check: check, Subject: subject, Where: at, Passed: true})
}

func (c *runCounts) countDimension(r *run.Run, name string) {
	d := dimensionCount{Name: name, At: Where{Path: path.Join(run.DimensionsDir, name, run.SummaryName)}}
	if row := r.Plan.Row(name); row != nil {
		d.Reachable, d.Available = row.Reachable(), row.Status == run.Available
	}
	folder := lookupDimension(r, name)
	if folder != nil {
		d.At.Path = nameIn(r, path.Join(folder.Dir, run.SummaryName))
	}
	s := lookupSummary(r, name)
	if s == nil {
		check := absenceRecorded
		if d.Standing = "it has no summary"; !lacksSummary(r, name) {
			check, d.Standing = frontmatterTrue, "its summary cannot be read"
		}
		c.Honesty = append(c.Honesty, HonestyCheck{Check: check, Subject: name, Where: d.At, Why: name + ": " + d.Standing})
		if folder != nil && len(folder.Raw) > 0 {
			c.Captures++
			c.Unsatisfied = append(c.Unsatisfied, shortfall{d.At, name + " has raw files, but " + d.Standing})
		}
		c.Dimensions = append(c.Dimensions, d)
		return
	}
	d.Status, d.At.Line = s.Status, max(s.StatusField.Line, 1)
	d.Standing = "its status is " + cmp.Or(string(s.Status), "not a known one")
	// Leaving a row out of the plan does not put a dimension out of reach.
	d.Reachable = d.Reachable || r.Plan != nil && len(r.Plan.Rows) > 0 && r.Plan.Row(name) == nil && (s.Status == run.Partial || s.Status == run.Blocked)
	if s.Status == run.Complete && !holdsEvidence(folder) {
		d.Status, d.Standing = run.Partial, "it is called complete, but holds no evidence"
	}
	c.Dimensions = append(c.Dimensions, d)
	c.Summaries++
	if s.Status == run.Absent || s.Status == run.Folded || s.Status == run.Blocked {
		c.expect(absenceRecorded, name, d.At)
	} else {
		c.expect(gapsRecorded, name, Where{d.At.Path, max(s.GapsField.Line, 1)})
		c.expect(bandWithin, name, Where{d.At.Path, max(s.BandField.Line, 1)})
	}
	c.expect(frontmatterTrue, name, Where{d.At.Path, 1})
	if s.Status != run.Absent && s.Status != run.Folded {
		c.Captures++
		if fault, ok := manifestFault(r, name, s); ok {
			c.Unsatisfied = append(c.Unsatisfied, fault)
		}
	}
}

// manifestFault finds the first way in which a capture fails to list files that all exist and hold something.
func manifestFault(r *run.Run, name string, s *run.Summary) (shortfall, bool) {
	if len(s.Artifacts) == 0 {
		return shortfall{whereIn(r, run.Place{Path: s.Path}), name + " lists no artifact"}, true
	}
	for _, a := range s.Artifacts {
		switch {
		case len(a.Files) == 0:
			return shortfall{whereIn(r, a.Place), name + " lists " + a.Written + ", which does not exist"}, true
		case slices.ContainsFunc(a.Files, func(f *run.File) bool { return f.Empty }):
			return shortfall{whereIn(r, a.Place), name + " lists " + a.Written + ", which is empty"}, true
		}
	}
	return shortfall{}, false
}

func (c *runCounts) countClaims(r *run.Run, p *Provenance) {
	c.Claims = p.Counts()
	for _, result := range p.Claims {
		why := string(result.Why)
		switch {
		case result.Backing == Backed:
			continue
		case result.Backing == NoToken:
			why = "it has no checkable token"
		case result.Why == UnbackedTokenAbsent && len(result.Missing) > 0:
			why += ": " + strings.Join(result.Missing, ", ")
		}
		c.NotBacked = append(c.NotBacked, shortfall{Where{nameIn(r, result.Claim.Path), result.Claim.Line}, "a claim is not backed: " + why})
	}
}
