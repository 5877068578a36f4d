package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/wording"
)

const noFlows = "the run has no readable " + run.FlowsFile

var (
	flowUndrawn = memo.Regexp(`\b((not|never|cannot be|can['’]t be) (diagrammed|drawn)|no (sequence )?diagram|un-?diagrammed|omitted|skipped|left out)\b`)
	// A read-only visit sends such requests with POST too.
	flowReadsByPost = memo.Regexp(`log-?in|sign[-_ ]?in|\b(o?auth|sessions?|token|refresh|graphql|search|query|rpc|trpc|analytics|telemetry|track|beacon)\b`)
	flowWriteWords  = memo.Regexp(`\b(creat|submit|sav|send|delet|remov|updat|generat|publish|upload|mutation|insert)(e|es|s|ed|ing)?\b`)
)

func assessFlowDiagrams(in *Input) Assessment {
	r := in.Run
	if r.Flows == nil {
		return notAssessed(noFlows)
	}
	if r.Flows.Index == nil {
		return notAssessed(run.FlowsFile + " has no flow index")
	}
	var remarks []statement
	for s := range statementsOf(r.Flows.Doc, "diagram", "drawn", "omitted", "skipped", "left out") {
		if flowUndrawn().MatchString(s.lower) {
			remarks = append(remarks, s)
		}
	}
	var hits []Hit
	for _, flow := range r.Flows.Flows {
		if flow.Row == nil || len(flow.Diagrams) > 0 {
			continue
		}
		said, excerpts := flowAccount(r, flow, remarks)
		at := flowUndrawn().FindStringIndex(said)
		cause := wordingCause().MatchString(said)
		if at != nil && (cause || len(strings.Fields(said[at[1]:])) >= 4) {
			continue
		}
		hit := hitAt(flow.Row.Place, flow.Name, fmt.Sprintf("the flow %q has no diagram, and no reason is given", wording.ClipLine(flow.Name, 60)),
			"Draw its sequence diagram, or say in the index why it cannot be drawn.")
		// A row without a number was left undrawn on purpose.
		if flow.ID == "" && len(strings.Fields(flow.ObservedCell.Text)) > 3 || cause && flow.Observed != run.Yes && flow.Section == nil {
			hit.Message = fmt.Sprintf("the flow %q has no diagram, and what is said of it may be no reason", wording.ClipLine(flow.Name, 60))
			hit = hit.asking("Does the document fail to say why this flow has no diagram?", excerpts...)
		}
		hits = append(hits, hit)
	}
	return assessed(hits, "every indexed flow has a diagram or a reason; journeys missing from the index are not looked for")
}

// flowAccount gathers what the document says of a flow, in lower case.
func flowAccount(r *run.Run, flow *run.Flow, remarks []statement) (said string, excerpts []finding.Excerpt) {
	said, excerpts = flow.Row.Text, []finding.Excerpt{quoteLines(r, flow.Row.Place)}
	if flow.Section != nil {
		said += "\n" + flow.Section.Title + "\n" + sectionText(flow.Section)
		excerpts = append(excerpts, quoteLines(r, flow.Section.Place))
	}
	name, id := strings.ToLower(flow.Name), strings.ToLower(flow.ID)
	for _, s := range remarks {
		byID := id != "" && (hasPhrase(s.lower, "flow "+id) || id[0] > '9' && hasPhrase(s.lower, id))
		if s.Line != flow.Row.Line && (byID || hasPhrase(s.lower, name)) {
			said += "\n" + s.text
			excerpts = append(excerpts, s.excerpt())
		}
	}
	return strings.ToLower(said), excerpts
}

// A flowWitness is what the run can have seen of the product's traffic.
type flowWitness struct {
	nothing bool      // no session or wire capture took place
	writes  run.Value // the write_side_observed field
	denied  bool      // it is false
}

func assessWriteFlows(in *Input) Assessment {
	r := in.Run
	if r.Flows == nil {
		return notAssessed(noFlows)
	}
	session := lookupSummary(r, dimSession)
	witness := flowWitness{nothing: cameBackEmpty(session) && len(liveDimensions(r)) == 0}
	for _, d := range liveDimensions(r) {
		if d.Summary.WriteSideObserved.True {
			return notApplicable("the run observed the write side")
		}
	}
	if session != nil {
		witness.writes, witness.denied = session.WriteSideObserved.Value, session.WriteSideObserved.False()
	}
	var hits []Hit
	for i, diagram := range r.Flows.Diagrams {
		name := fmt.Sprintf("diagram %d", i+1)
		if diagram.Flow != nil {
			name = diagram.Flow.Name
		}
		for _, arrow := range diagram.Arrows {
			hit, wrong := witness.hitFor(r, name, diagram, arrow)
			if !wrong {
				continue
			}
			// A flow is charged once, by its first decided arrow.
			switch earlier := slices.IndexFunc(hits, func(h Hit) bool { return h.Subject == name }); {
			case earlier < 0:
				hits = append(hits, hit)
			case hit.Decided() && !hits[earlier].Decided():
				hits[earlier] = hit
			}
		}
	}
	return assessed(hits, "no unseen request is drawn solid")
}

func (w flowWitness) hitFor(r *run.Run, flow string, diagram *run.Diagram, arrow run.Arrow) (hit Hit, wrong bool) {
	if !arrow.Solid {
		return Hit{}, false
	}
	label := strings.ToLower(arrow.Label)
	writes := slices.Contains([]string{"POST", "PUT", "PATCH", "DELETE"}, arrow.Verb)
	mayRead := arrow.Verb == "POST" && flowReadsByPost().MatchString(label) && !flowWriteWords().MatchString(label)
	mayWrite := arrow.Verb == "" && !strings.EqualFold(arrow.From, "user") && flowWriteWords().MatchString(label)
	drawn := fmt.Sprintf("the flow %q draws %q as observed", wording.ClipLine(flow, 60), wording.ClipLine(arrow.Label, 80))
	hit = hitAt(arrow.Place, flow, drawn+", but write_side_observed is false", "Draw it dashed (-->>), and mark the flow as inferred.")
	hit.Claim = arrow.Label
	switch {
	case w.nothing:
		hit.Message = drawn + ", but no session was captured"
	case writes && w.denied && !mayRead:
	case writes || mayWrite:
		if !w.denied {
			hit.Message = drawn + ", and nothing records that a write was seen"
		}
		hit = hit.asking("Does this solid arrow show a write, other than signing in, that the run did not see?",
			quoteLines(r, arrow.Place), quoteValue(r, w.writes), quoteLines(r, diagram.Place))
	default:
		return Hit{}, false
	}
	return hit, true
}
