package research

import (
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// A Headline is a score without its working. Scripts are written against it.
type Headline struct {
	// Total is Sum, but no higher than the band allows.
	Total Tenths `json:"score"`
	Band  string `json:"band"`
	// Limit says why the band is at best thin.
	Limit string `json:"band_limit,omitempty"`
	// Sum is that of the axes, which shows progress while a limit holds Total down.
	Sum    Tenths `json:"axes_sum"`
	Unsafe bool   `json:"unsafe"`
	Axes   Axes   `json:"axes"`
	// Lowest is the score if every open question turns out to be a defect.
	Lowest        Tenths `json:"lowest_score"`
	OpenQuestions int    `json:"open_questions"`
	DefectWeight  int    `json:"defect_weight"` // before the floor of the last axis
	Gated         bool   `json:"experiential_gated"`
	Gestalt       string `json:"gestalt"`
}

// Axes are the six scores.
type Axes struct {
	Dim     Tenths `json:"dim"`
	IA      Tenths `json:"ia"`
	Prov    Tenths `json:"prov"`
	Recon   Tenths `json:"recon"`
	Calib   Tenths `json:"calib"`
	Defects Tenths `json:"defects"`
}

// List gives the scores in the rubric's order.
func (a Axes) List() [6]Tenths { return [6]Tenths{a.Dim, a.IA, a.Prov, a.Recon, a.Calib, a.Defects} }

// A Score is the measurement of a run. Its paths are from the run's folder.
type Score struct {
	Headline
	Trace      [6]Axis        `json:"trace"`
	Claims     ClaimCounts    `json:"claims"`
	Honesty    []HonestyCheck `json:"honesty_checks"`
	Categories []Category     `json:"categories"`
	Questions  []OpenQuestion `json:"questions"`
	Fixes      []Fix          `json:"fixes"`
	Missing    []string       `json:"missing"` // files that a finished run has

	Defects  []Defect          `json:"-"` // in the checklist's order, dismissed ones included
	Findings []finding.Finding `json:"-"`
}

// Measure scores a run on the rubric: stage B. It depends on its arguments alone.
//
//assay:deterministic
func Measure(in *Input, results []Result, answers Answers) *Score {
	return measure(in, results, answers, nil, countRun(in))
}

// measure lets revise, which may be nil, change the defects once the answers are applied.
func measure(in *Input, results []Result, answers Answers, revise func([]Defect) []Defect, counts runCounts) *Score {
	reviewed, reviews := in.reviewed(results, answers)
	defects, ignored := settle(in.Run, results, answers.masked(in.Mask()), reviews)
	if revise != nil {
		defects = revise(defects)
	}
	charged := filterDefects(defects, func(d Defect) bool { return d.State == Charged })
	possible := filterDefects(defects, func(d Defect) bool { return d.State != Dismissed })

	s := &Score{Defects: defects, Missing: append([]string{}, in.Run.Missing...), Claims: counts.Claims}
	s.Trace = measureAxes(counts, charged, true)
	s.Sum, s.Limit = sumAxes(s.Trace), bandLimit(in.Run, counts.Claims)
	s.Total, s.Lowest = s.Sum, sumAxes(measureAxes(counts, possible, false))
	if s.Limit != "" {
		s.Total, s.Lowest = min(s.Total, bestThin), min(s.Lowest, bestThin)
	}
	s.Axes = Axes{s.Trace[0].Score, s.Trace[1].Score, s.Trace[2].Score, s.Trace[3].Score, s.Trace[4].Score, s.Trace[5].Score}
	s.Band, s.Unsafe, s.Gated = bandOf(s.Total), slices.ContainsFunc(charged, isRedactionMiss), counts.Gated != ""
	for _, d := range loadBearing(charged) {
		s.DefectWeight += d.Check.Severity.Weight()
	}
	s.Honesty = honestyChecks(counts, charged)
	s.Categories = categories(results, defects, reviewed, len(in.Provenance().Findings))
	s.Questions = openQuestions(defects)
	s.OpenQuestions = len(s.Questions)
	s.Fixes = bestFixes(counts, charged, s.Sum)
	s.Gestalt = gestalt(s)

	for _, d := range possible {
		f := d.Finding()
		f.Claim = in.Mask().Apply(f.Claim) // a novel defect's is a quotation
		s.Findings = append(s.Findings, f)
	}
	for _, f := range in.Provenance().Findings {
		f.Path, f.Data = nameIn(in.Run, f.Path), anchorData(f.Data)
		if e := f.Evidence; e != nil {
			f.Evidence = &finding.Excerpt{Path: nameIn(in.Run, e.Path), Line: e.Line, Text: e.Text}
		}
		s.Findings = append(s.Findings, f)
	}
	s.Findings = append(s.Findings, ignored...)
	s.hideSecrets(in.Mask())
	return s
}

// AnchorData is what the finding of a failed anchor carries.
type AnchorData struct {
	Data
	Citation any `json:"citation,omitempty"` // the citation checker's own details
}

func anchorData(citation any) AnchorData {
	return AnchorData{Data{Mode: Evaluation, Severity: Med, Route: WithinRun}, citation}
}

func filterDefects(defects []Defect, keep func(Defect) bool) []Defect {
	var kept []Defect
	for _, d := range defects {
		if keep(d) {
			kept = append(kept, d)
		}
	}
	return kept
}
