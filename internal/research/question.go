package research

import (
	"cmp"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// State says where a defect stands.
type State string

// The states.
const (
	Charged   State = "charged"   // code or an answer has decided that it is there
	Open      State = "open"      // it waits for judgement
	Dismissed State = "dismissed" // an answer says that it is not there
)

// A Defect is a hit with what the answers made of it.
type Defect struct {
	Hit
	// Check has the defect's own route and, for a novel one, its own mode and severity.
	Check  Check
	ID     string // what an answer names it by
	State  State
	Answer *Answer // the one whose verdict stands, if any
}

// DefectData is what the finding of a defect carries.
type DefectData struct {
	Data
	ID       string `json:"id,omitempty"`
	Question string `json:"question,omitempty"`   // while it is open
	Decided  string `json:"decided_by,omitempty"` // code, judge or person
	Reason   string `json:"reason,omitempty"`     // the answer's
	Impostor string `json:"-"`                    // the hit's
}

// Finding reports the defect. Its path is from the run's folder.
func (d Defect) Finding() finding.Finding {
	f := d.Check.Finding(d.Hit)
	data := DefectData{Data: Data{Mode: d.Check.Mode, Severity: d.Check.Severity, Route: d.Check.Route, Needs: d.Check.NeedsOf(d.Hit)}, ID: d.ID, Impostor: d.Impostor}
	switch {
	case d.State == Open:
		data.Question = d.Question.Ask
	case d.Answer == nil:
		data.Decided = "code"
	default:
		f.Severity, data.Decided, data.Reason = d.Check.Severity.Level(), "person", d.Answer.Reason
		if d.Answer.By == ByJudge {
			data.Decided = ByJudge
		}
	}
	f.Data = data
	return f
}

// An OpenQuestion is what a judge or a person is asked.
type OpenQuestion struct {
	ID     string `json:"id"`
	Rule   string `json:"rule"`
	Defect string `json:"defect"` // the rule's title
	Route  Route  `json:"route"`
	Path   string `json:"path"` // from the run's folder
	Line   int    `json:"line"`
	Found  string `json:"found"` // why code suspects it
	// Review marks a question about whole files, in which code suspects no place.
	Review bool `json:"review,omitempty"`
	Question
}

// openQuestions asks once about hits that have the same inputs.
func openQuestions(defects []Defect) []OpenQuestion {
	questions, asked := []OpenQuestion{}, map[string]bool{}
	for _, d := range defects {
		if d.State == Open && !asked[d.ID] {
			asked[d.ID] = true
			questions = append(questions, OpenQuestion{d.ID, d.Check.Rule.ID, d.Check.Rule.Title, d.Check.Route, d.Path, d.Line, d.Message, false, *d.Question})
		}
	}
	return questions
}

// NovelRule is the rule of a defect that is not on the checklist.
const NovelRule = "run/novel"

// AnswerRules are the rules about the answers file. They cost no points.
func AnswerRules() []finding.Rule { return []finding.Rule{ruleAnswerIgnored} }

var ruleAnswerIgnored = finding.Rule{
	ID: "run/answer-ignored", Severity: finding.Error,
	Title: "A stored answer does not count",
	Why: "An answer counts only if it can be read and its quotation is in the run. Without it the question is open again. " +
		"One entry gives a warning; a file that cannot be read gives an error.",
	Fix: "Correct the entry in `" + AnswersFile + "`, or delete it.",
}

// A docket applies the stored answers to the hits.
type docket struct {
	quotes  *Quotes
	byID    map[string][]Answer // weakest first
	used    map[string]bool
	defects []Defect
	ignored []finding.Finding
}

// settle gives every hit its state, and a finding for each answer that does not count.
// An answer with the id of one of the reviews is about no hit.
func settle(r *run.Run, results []Result, answers Answers, reviews map[string]bool) ([]Defect, []finding.Finding) {
	d := docket{quotes: NewQuotes(r), byID: map[string][]Answer{}, used: map[string]bool{}}
	if err := answers.Unreadable; err != nil {
		d.ignore(finding.Error, err.Line, "", "no answer counts, because the file cannot be read: "+err.Cause)
	}
	// A person overrules a judge, and a later answer an earlier one.
	for _, byJudge := range []bool{true, false} {
		for _, a := range answers.Answers {
			if (a.By == ByJudge) == byJudge {
				d.byID[a.ID] = append(d.byID[a.ID], a)
			}
		}
	}
	for _, result := range results {
		for _, hit := range result.Hits {
			hit = hit.from(r)
			d.add(Defect{Hit: hit, Check: result.Check, ID: hitID(result.Check.Rule.ID, hit)})
		}
		d.addNovel(result.Check, answers.Novel)
	}
	// A judge's answer lapses quietly when its text changes. A person would want to know.
	for _, a := range answers.Answers {
		if a.By != ByJudge && !d.used[a.ID] && !reviews[a.ID] {
			d.ignore(finding.Note, a.Line, a.ID, "this answer matches no question: its id is wrong, or the text that it was about has changed")
		}
	}
	return d.defects, d.ignored
}

// from gives the hit with paths from the run's folder, so that answers hold wherever the run is moved.
func (h Hit) from(r *run.Run) Hit {
	h.Path = nameIn(r, h.Path)
	if h.Question != nil {
		h.Question = &Question{h.Question.Ask, append([]finding.Excerpt{}, h.Question.Excerpts...)}
		for i := range h.Question.Excerpts {
			h.Question.Excerpts[i].Path = nameIn(r, h.Question.Excerpts[i].Path)
		}
	}
	return h
}

func hitID(rule string, hit Hit) string {
	inputs := []string{cmp.Or(hit.Subject, hit.Claim, hit.Message)}
	if hit.Question != nil {
		for _, excerpt := range hit.Question.Excerpts {
			inputs = append(inputs, excerpt.Text)
		}
	}
	return answerDigest(rule, hit.Path, inputs...)
}

func (d *docket) add(defect Defect) {
	byCode := defect.Decided() && defect.Answer == nil
	if defect.State = Charged; !defect.Decided() {
		defect.State = Open
	}
	for i, a := range d.byID[defect.ID] {
		fault := a.Fault(d.quotes)
		if fault == "" && byCode && a.Verdict == IsClear {
			fault = "code decided this defect, so an answer can only reroute it"
		}
		if fault != "" {
			if !d.used[defect.ID] {
				d.ignore(finding.Warning, a.Line, a.ID, "this answer does not count: "+fault)
			}
			continue
		}
		defect.Check.Route = cmp.Or(a.Route, defect.Check.Route)
		if a.Verdict == "" || byCode {
			continue
		}
		if defect.State, defect.Answer = Charged, &d.byID[defect.ID][i]; a.Verdict == IsClear {
			defect.State = Dismissed
		}
	}
	d.used[defect.ID] = true
	d.defects = append(d.defects, defect)
}

func (d *docket) addNovel(check Check, entries []Novel) {
	for _, byJudge := range []bool{false, true} {
		for _, n := range entries {
			rule := n.rule()
			if reviewOf(rule).Reads == nil {
				rule = NovelRule // where its fault is reported
			}
			if rule != check.Rule.ID || (n.By == ByJudge) != byJudge || d.used[n.ID()] {
				continue
			}
			if fault := n.Fault(d.quotes); fault != "" {
				// Correcting the quoted text is how such a defect is fixed.
				d.ignore(finding.Note, n.Line, n.ID(), "this novel defect does not count: "+fault)
				continue
			}
			own := check
			if own.Route = cmp.Or(n.Route, check.Route); rule == NovelRule {
				own.Mode, own.Severity = cmp.Or(n.Mode, check.Mode), n.Severity
			}
			hit := Hit{Path: n.Path, Line: d.quotes.line(n.Quote, n.Path), Message: wording.OneLine(n.Message),
				Subject: n.ID(), Claim: n.Quote, Clears: "correct the quoted text"}
			d.add(Defect{Hit: hit, Check: own, ID: n.ID(), Answer: &Answer{Verdict: IsDefect, Quote: n.Quote, By: n.By, Line: n.Line}})
		}
	}
}

func (d *docket) ignore(severity finding.Severity, line int, id, message string) {
	f := ruleAnswerIgnored.At(AnswersFile, max(line, 1), message)
	f.Severity, f.Subject, f.Advice = severity, id+message, "correct the entry, or delete it"
	f.Data = Data{Mode: SelfReport, Severity: Low, Route: WithinRun}
	d.ignored = append(d.ignored, f)
}
