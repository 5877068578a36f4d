package fixer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// A Visit is one item of the live re-walk.
type Visit struct {
	Do     string   `json:"do"`   // collect, walk, locate or screenshot
	Name   string   `json:"name"` // of the dimension, feature or surface
	Routes []string `json:"routes,omitempty"`
	Path   string   `json:"path"` // where the run records it
	Line   int      `json:"line,omitempty"`
}

// Rewalk lists what a fixer could gain by going back to a run's target. Its text is not yet masked.
func Rewalk(scored *scoring.Run, defects []Defect) []Visit {
	r := scored.Model
	visits := recollections(scored, defects)
	var barred []*run.Feature
	if r.Coverage != nil {
		for _, f := range r.Coverage.Features {
			visit := Visit{Name: f.Name, Routes: f.Routes, Path: run.CoverageFile, Line: f.Line}
			switch {
			case disposed(f, run.EditionGated, run.RoadmapNotShipped, run.NotYetReachable, run.UnreachableThisRun, run.OverClaim, run.VendorOperated, run.PartnerSide):
				barred = append(barred, f)
				continue
			case f.Located != run.Yes && disposed(f, run.DeeperThanLooked):
				visit.Do = "locate"
			case f.Walked != run.Yes && (f.Located == run.Yes || f.Located == run.Partly && f.Queued):
				visit.Do = "walk"
			default:
				continue
			}
			visits = append(visits, visit)
		}
	}
	if r.Map != nil {
		for _, card := range r.Map.Cards {
			if len(card.Images) == 0 && !slices.ContainsFunc(barred, func(f *run.Feature) bool { return shows(card, f) }) {
				visits = append(visits, Visit{"screenshot", card.Name, card.Routes, run.MapFile, card.Line})
			}
		}
	}
	return visits
}

func disposed(f *run.Feature, kinds ...string) bool {
	return slices.ContainsFunc(f.Dispositions, func(d run.Disposition) bool { return slices.Contains(kinds, d.Kind) })
}

// shows reports whether the card is that of the feature, and of nothing else.
func shows(card *run.Card, f *run.Feature) bool {
	return strings.EqualFold(card.Name, f.Name) ||
		len(card.Routes) > 0 && !slices.ContainsFunc(card.Routes, func(route string) bool { return !slices.Contains(f.Routes, route) })
}

// recollections names the dimensions whose handed-out defects take a new capture.
func recollections(scored *scoring.Run, defects []Defect) (visits []Visit) {
	for _, d := range scored.Defects {
		switch d.Check.Rule.ID {
		case "run/predicted-but-blocked", "run/method-not-planned", "run/missing-artifact", "run/low-completeness",
			"run/blocked-not-recovered", "run/silent-absence", "run/went-silent", "run/realtime-untapped":
		default:
			continue
		}
		if d.State != research.Charged || d.Dimension == "" || slices.ContainsFunc(visits, func(v Visit) bool { return v.Name == d.Dimension }) {
			continue
		}
		found := d.Finding()
		if slices.ContainsFunc(defects, func(given Defect) bool {
			return given.HandedOut() && given.Rule == found.Rule && given.Path == found.Path && given.Subject == found.Subject
		}) {
			visits = append(visits, Visit{Do: "collect", Name: d.Dimension, Path: found.Path, Line: found.Line})
		}
	}
	slices.SortFunc(visits, func(a, b Visit) int { return cmp.Compare(a.Name, b.Name) })
	return visits
}

func (t *taskWriter) rewalk(defects []Defect) {
	visits := Rewalk(t.work.Run, defects)
	if len(visits) == 0 {
		return
	}
	t.WriteString(rewalkText)
	for _, v := range visits[:min(len(visits), maxTaskDefects)] {
		v.Name, v.Routes = t.quote(v.Name), slices.Clone(v.Routes)
		for i, route := range v.Routes {
			v.Routes[i] = t.quote(route)
		}
		t.data(v)
	}
	if more := len(visits) - maxTaskDefects; more > 0 {
		fmt.Fprintf(t, "\nThe other %d wait for a later round.\n", more)
	}
}
