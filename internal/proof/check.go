package proof

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
)

// Check runs the gate. One cause gives one finding: what merely follows from it is left
// out, and shows once the cause is mended.
func Check(in Input) ([]finding.Finding, Summary) {
	g := newGate(in)
	summary := summarize(g.State, g.backed)
	g.checkLists()
	g.checkArtifacts()
	now := g.snapshot(g.backed)
	own := g.recorded(now)
	g.checkReceipts(now)
	if in.Base != nil {
		summary.Approved = g.checkBase(now)
	}
	g.checkOwn(own, now)
	g.checkRecorded(own, now)
	finding.Sort(g.findings)
	return g.findings, summary
}

// A topic is a part of the accounting that a finding can explain.
type topic string

const (
	trustTopic    topic = "trust_count"
	unprovenTopic topic = "internal_unproven"
	totalTopic    topic = "total"
	evidenceTopic topic = "evidence"
	scopeTopic    topic = "scope"
)

func about(invariant string) topic { return topic("invariant " + invariant) }

type gate struct {
	Input
	backed   map[string]backing
	findings []finding.Finding

	explained map[topic]bool     // a finding says why this differs from the baseline
	unsound   map[topic]bool     // its lists hold a fault, so its ratio means nothing
	sinceBase map[topic]bool     // a loosening since the base is reported
	reported  map[[2]string]bool // loosenings, by rule and subject
}

func newGate(in Input) *gate {
	return &gate{
		Input: in, backed: in.backings(),
		explained: map[topic]bool{}, unsound: map[topic]bool{}, sinceBase: map[topic]bool{}, reported: map[[2]string]bool{},
	}
}

func (g *gate) report(rule finding.Rule, file string, line int, subject, message, advice string) {
	f := rule.At(path.Join(g.Dir, file), line, message)
	f.Subject, f.Advice = subject, cmp.Or(advice, rule.Fix)
	g.findings = append(g.findings, f)
}

func (g *gate) explain(t topic, unsound bool) {
	topics := []topic{t}
	if t != trustTopic && t != unprovenTopic && t != evidenceTopic && t != scopeTopic {
		topics = append(topics, totalTopic)
	}
	for _, t := range topics {
		g.explained[t] = true
		g.unsound[t] = g.unsound[t] || unsound
	}
}

// checkBase holds the project to a revision, and returns what an approval excuses.
func (g *gate) checkBase(now accounting.Snapshot) (approved []string) {
	// An approval signs the baseline file, which checkRecorded then ties to the real state.
	holds := g.Base.Approved && g.Files.Baseline != nil
	advice := "Undo it, or " + rerecord + " and have someone else sign it with `assay proof approve`."
	if g.Files.Baseline != nil && g.Files.Baseline.Snapshot.Digest() == now.Digest() {
		advice = "Undo it, or have someone else sign the new baseline with `assay proof approve`."
	}
	if g.Base.Refusal != "" {
		advice = fmt.Sprintf("The approval does not hold: %s. %s", g.Base.Refusal, advice)
	}
	since := " (since " + g.Base.Rev + ")"
	for _, l := range Loosenings(g.Base.Reference, now) {
		switch {
		case !l.Excusable():
			g.reportLoosening(l, since, "")
		case holds:
			approved = append(approved, l.Message)
			continue
		default:
			g.reportLoosening(l, since, advice)
		}
		g.sinceBase[l.topic] = true
	}
	return approved
}

// checkOwn holds the project to its own baseline. Bare numbers add nothing to what the base has shown by name.
func (g *gate) checkOwn(own accounting.Reference, now accounting.Snapshot) {
	loosenings := Loosenings(accounting.Reference{Numbers: own.Numbers}, now)
	if own.Named != nil {
		// The names say what was lost. A number that disagrees with them is only wrong.
		removals := slices.DeleteFunc(loosenings, Loosening.Excusable)
		loosenings = append(Loosenings(accounting.Reference{Named: own.Named}, now), removals...)
	}
	for _, l := range loosenings {
		if !l.byNumber || !g.sinceBase[l.topic] {
			g.reportLoosening(l, "", "")
		}
	}
}

func (g *gate) reportLoosening(l Loosening, since, advice string) {
	key := [2]string{l.Rule.ID, l.subject}
	follows := g.unsound[l.topic] && (l.byNumber || l.Rule == RatioFell || l.Rule == AssumptionsChanged)
	g.explain(l.topic, false)
	if l.Rule == SourcesNarrowed {
		g.explain(trustTopic, false)
	}
	if follows || g.reported[key] {
		return
	}
	g.reported[key] = true
	file, line := g.locate(l)
	g.report(l.Rule, file, line, l.subject, l.Message+since, advice)
	l.describe(&g.findings[len(g.findings)-1])
}
