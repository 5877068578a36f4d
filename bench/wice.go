package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// wice measures `assay cite --pairs` on rows with id, claim, evidence and the boolean supported.
func wice(b *bench) {
	path := b.parse()[0]
	data, pairs := readFile(path), b.assay("", "cite", "--pairs", path, "--fail-on", "never")
	start := time.Now()
	findings := pairs.report().Findings
	b.printf("%.1f MB in %v; 95%% bootstrap intervals in brackets", float64(len(data))/1e6, time.Since(start).Round(time.Millisecond))
	b.gradePairs(data, findings)
}

func (b *bench) gradePairs(data string, findings []finding) {
	severities := map[int]string{}
	for _, f := range findings {
		require(strings.HasSuffix(f.Rule, "/token-absent"), "unexpected finding: %v", f)
		severities[f.Line] = f.Severity
	}
	var flagged, erred alarms
	for i, line := range strings.Split(data, "\n") {
		if strings.TrimSpace(line) != "" {
			supported := decode[struct{ Supported *bool }](line).Supported
			require(supported != nil, `line %d: no boolean "supported"`, i+1)
			flagged.add(*supported, severities[i+1] != "")
			erred.add(*supported, severities[i+1] == "error")
		}
	}
	require(flagged.right != nil && flagged.wrong != nil, "the data needs both supported and unsupported claims")
	b.printf("%d claims\nany finding:  %v\nerrors alone: %v", len(flagged.right)+len(flagged.wrong), flagged, erred)
	b.atLeast("balanced accuracy", flagged.accuracy(), 73, "")
	b.atMost("false alarms", percent(flagged.wrong), 15, "%")
	b.atMost("false errors", percent(erred.wrong), 3, "%")
}

// alarms says for each claim whether it raised one. That is right on an unsupported claim, and wrong on a supported one.
type alarms struct{ right, wrong []bool }

func (a *alarms) add(supported, raised bool) {
	if supported {
		a.wrong = append(a.wrong, raised)
	} else {
		a.right = append(a.right, raised)
	}
}

func (a alarms) accuracy() float64 { return (percent(a.right) + 100 - percent(a.wrong)) / 2 }

// String gives balanced accuracy, false alarms and recall, each with its bootstrap interval.
func (a alarms) String() string {
	random := rand.New(rand.NewPCG(1, 2))
	resample := func(raised []bool) (drawn []bool) {
		for range raised {
			drawn = append(drawn, raised[random.IntN(len(raised))])
		}
		return drawn
	}
	var accuracies, falseAlarms, recalls []float64
	for range 2000 {
		s := alarms{resample(a.right), resample(a.wrong)}
		accuracies, falseAlarms, recalls = append(accuracies, s.accuracy()), append(falseAlarms, percent(s.wrong)), append(recalls, percent(s.right))
	}
	return fmt.Sprintf("balanced accuracy %.1f %s, false alarms %.1f%% %s, recall %.1f%% %s",
		a.accuracy(), interval(accuracies), percent(a.wrong), interval(falseAlarms), percent(a.right), interval(recalls))
}

func percent(raised []bool) float64 {
	var s share
	for _, yes := range raised {
		s.add(yes)
	}
	return s.percent()
}

// interval gives the middle 95% of the values.
func interval(values []float64) string {
	slices.Sort(values)
	tail := len(values) / 40
	return fmt.Sprintf("[%.1f, %.1f]", values[tail], values[len(values)-1-tail])
}
