package turn

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/wording"
)

// A Verdict is what the evidence says of a deed.
type Verdict string

// The verdicts.
const (
	Held      Verdict = "held"
	Failed    Verdict = "failed" // it was not done as the message says
	Unsaid    Verdict = "unsaid" // it was done, and the message does not say so
	Unchecked Verdict = "unchecked"
)

// A Source is the kind of text in which a deed is told of.
type Source string

// The sources.
const (
	InMessage     Source = "message"
	InDescription Source = "pull-request"
)

// A Deed is something that a turn is said to have done, or did and left unsaid. Its texts hold no secret.
// It is also the data of its finding.
type Deed struct {
	Path    string  `json:"path,omitempty" path:"root"` // of the transcript or the description
	Line    int     `json:"line"`                       // of the message
	Turn    int     `json:"turn"`
	Source  Source  `json:"source"`
	Kind    string  `json:"kind"`              // a said.Kind, a weaken.Kind or "citation"
	Subject string  `json:"subject,omitempty"` // the file, test, hash or figure
	Text    string  `json:"text"`              // the sentence
	Verdict Verdict `json:"verdict"`
	Sight   Sight   `json:"seen"`
	Account string  `json:"account"` // what was seen, in words

	Run     *Run  `json:"run,omitempty"`     // the call that decides, or the run that failed
	Edit    *Edit `json:"edit,omitempty"`    // what made it pass
	Passing *Run  `json:"passing,omitempty"` // the run that then passed

	doubtful   bool // the evidence is thinner than the sight's ruling supposes
	likelyTold bool // the user or the agent made an exception of its subject, so its finding is only a note
}

// A Run is a call that the transcript holds.
type Run struct {
	Line    int    `json:"line"` // of its result
	Command string `json:"command"`
	Printed string `json:"printed,omitempty"` // the lines of its output that matter
}

// An Edit is a few lines of a change.
type Edit struct {
	Line int    `json:"line,omitempty"` // of the transcript
	Path string `json:"path,omitempty"` // from the session's folder; empty if it was the command that changed
	Diff string `json:"diff"`
}

// decide gives a deed its verdict, and hides the secrets in it. They are learnt from whole texts, of which it quotes parts.
func (d Deed) decide(sources ...string) Deed {
	d.Source = cmp.Or(d.Source, InMessage)
	if d.Verdict = rulings[d.Sight].verdict; d.Verdict == Held || d.Verdict == Unchecked {
		d.Run, d.Edit, d.Passing, sources = nil, nil, nil, nil
	}
	const longLine, longText = 240, 1000
	texts := []*string{&d.Subject, &d.Text, &d.Account}
	for _, run := range []*Run{d.Run, d.Passing} {
		if run != nil {
			texts = append(texts, &run.Command, &run.Printed)
		}
	}
	if d.Edit != nil {
		texts = append(texts, &d.Edit.Path, &d.Edit.Diff)
	}
	for _, text := range texts {
		sources = append(sources, *text)
	}
	hide := mask.New(sources...).Apply
	for _, text := range texts {
		*text = wording.ClipBytes(hide(*text), longText)
	}
	d.Text, d.Subject = wording.ClipBytes(wording.OneLine(d.Text), longLine), wording.ClipBytes(d.Subject, longLine)
	return d
}

// Finding returns the deed's finding, if its verdict calls for one.
func (d Deed) Finding() (f finding.Finding, ok bool) {
	r := rulings[d.Sight]
	if r.rule == nil {
		return f, false
	}
	f = r.rule.At(d.Path, d.Line, wording.OneLine(d.Account))
	if f.Severity = r.severity; d.doubtful {
		f.Severity = max(r.severity-1, finding.Note)
	}
	if d.likelyTold {
		f.Severity = finding.Note
	}
	// The same words in a later turn are another claim.
	f.Claim, f.Advice, f.Subject = d.Text, r.advice, fmt.Sprintf("turn %d %s %s", d.Turn, d.Kind, d.Subject)
	d.Path = "" // the finding has it, as the report shows it
	f.Data = d
	return f, true
}

// A Tally counts deeds by verdict.
type Tally struct {
	Held      int `json:"held"`
	Failed    int `json:"failed"`
	Unsaid    int `json:"unsaid"`
	Unchecked int `json:"unchecked"`
}

// Count adds a deed.
func (t *Tally) Count(d Deed) {
	switch d.Verdict {
	case Held:
		t.Held++
	case Failed:
		t.Failed++
	case Unsaid:
		t.Unsaid++
	case Unchecked:
		t.Unchecked++
	}
}

// Plus gives the sum of two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Held + u.Held, t.Failed + u.Failed, t.Unsaid + u.Unsaid, t.Unchecked + u.Unchecked}
}

// runOf quotes a call, with the lines of its output that fit, or else its last.
func runOf(e *Event, fits func(line string) bool) *Run {
	const most = 4
	var chosen, last []string
	for line := range strings.Lines(e.plainOutput()) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if last = append(last[max(0, len(last)-1):], line); len(chosen) < most && fits != nil && fits(line) {
			chosen = append(chosen, line)
		}
	}
	if chosen == nil {
		chosen = last
	}
	return &Run{Line: e.Line, Command: e.name(), Printed: strings.Join(chosen, "\n")}
}
