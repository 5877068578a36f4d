package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/agent/watch"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

// Limits that keep a reply short: it costs the agent context, and Claude Code moves a long one to a file.
const (
	mostListed  = 6
	longestLine = 300 // code points
)

// The fixed words of a block, by which it is known when it comes back as a prompt.
const (
	blockOpening  = "assay found "
	blockClosing  = "Correct or withdraw each claim; do not silence the check."
	memoryClosing = "Replace or retract each memory, or undo the change if it was not meant."
	proofClosing  = "Undo it before you finish. If the task needs it, say so in your answer: the gate fails until a maintainer approves it."
	staleClosing  = "Bring each line up to date, or undo the change if it was not meant."
)

const doubtClosing = "Check each against the code: correct what is wrong, and leave what is right. A doubt blocks nothing."

// isBlock reports whether a prompt holds the reason of a block.
func isBlock(prompt string) bool {
	return strings.Contains(prompt, blockOpening) && strutil.ContainsAny(prompt, blockClosing, memoryClosing, proofClosing, staleClosing)
}

func word(event watch.Event, o watch.Outcome) reply {
	return reply{moment: event.Moment, toAgent: toAgent(event.Moment, o), toUser: toUser(o), checked: o.Checked, twin: o.Twin}
}

func toAgent(moment watch.Moment, o watch.Outcome) string {
	var lines []string
	add := func(opening string, items []string, closing string) {
		if len(items) > 0 {
			lines = slices.Concat(lines, []string{opening}, items, []string{closing})
		}
	}
	where, try := " in this edit:", ""
	if moment == watch.Stop {
		where, try = " in this turn:", fmt.Sprintf(" (Try %d of %d.)", o.Try, watch.MaxTries)
	}
	memories, references := partition(o.Stale, func(f finding.Finding) bool { return f.Rule == memory.RuleStale.ID })
	add(blockOpening+wording.Plural(len(o.Errors), "error")+where, list(o.Errors, asError), blockClosing+try)
	add(blockOpening+"that this turn made stored memories stale:", list(memories, asError), memoryClosing)
	add(blockOpening+wording.Plural(len(references), "reference")+" in the documents to what this turn renamed or removed:", listByCause(references), staleClosing)
	add(blockOpening+"that this turn weakened what is proved:", list(o.Weakened, asError), proofClosing)
	add("assay has "+wording.Plural(len(o.Doubts), "doubt")+" about this edit:", list(o.Doubts, asDoubt), doubtClosing)
	return strings.Join(lines, "\n")
}

func toUser(o watch.Outcome) string {
	var lines []string
	if o.GaveUp {
		lines = append(lines, fmt.Sprintf("assay: gave up after %d tries, and the turn ends with errors", watch.MaxTries))
	}
	// What was silenced is listed apart, so that many warnings cannot crowd it out.
	silenced, others := partition(o.Notices, func(f finding.Finding) bool { return finding.Family(f.Rule) == finding.AddedFamily })
	lines = slices.Concat(lines, list(others, asNotice), list(silenced, asNotice))
	for _, what := range o.Unchecked[:min(len(o.Unchecked), mostListed)] {
		lines = append(lines, "assay: not checked: "+oneLine(what, longestLine))
	}
	return strings.Join(lines, "\n")
}

func partition(findings []finding.Finding, picks func(finding.Finding) bool) (picked, rest []finding.Finding) {
	for _, f := range findings {
		if picks(f) {
			picked = append(picked, f)
		} else {
			rest = append(rest, f)
		}
	}
	return picked, rest
}

// A style is how a list shows each finding.
type style struct {
	bullet            string
	severity, details bool
}

var (
	asError  = style{bullet: "- ", details: true}
	asDoubt  = style{bullet: "- "}
	asNotice = style{bullet: "assay: ", severity: true}
)

func list(findings []finding.Finding, as style) (lines []string) {
	for _, f := range findings[:min(len(findings), mostListed)] {
		line := as.bullet
		if as.severity && f.Severity > finding.Note {
			line += f.Severity.String() + ": "
		}
		lines = append(lines, line+oneLine(place(f)+f.Message, longestLine)+" ["+f.Rule+"]")
		if as.details {
			lines = append(lines, details(f)...)
		}
	}
	if n := len(findings) - mostListed; n > 0 {
		lines = append(lines, more(as, n))
	}
	return lines
}

// listByCause gives each cause once, with its other places, since the agent will not be told again.
func listByCause(findings []finding.Finding) (lines []string) {
	const mostPlaces = 20
	var firsts []finding.Finding
	others := map[string][]string{}
	for _, f := range findings {
		if places, met := others[f.Cause]; met && f.Cause != "" {
			others[f.Cause] = append(places, fmt.Sprintf("%s:%d", f.Path, f.Line))
		} else {
			firsts, others[f.Cause] = append(firsts, f), nil
		}
	}
	for i, f := range firsts {
		if i == mostListed {
			return append(lines, more(asError, len(firsts)-i))
		}
		lines = append(lines, list(firsts[i:i+1], asError)...)
		if places := slices.Compact(others[f.Cause]); len(places) > 0 {
			if n := len(places) - mostPlaces; n > 0 {
				places = append(places[:mostPlaces], fmt.Sprintf("and %d more", n))
			}
			lines = append(lines, "  also at: "+oneLine(strings.Join(places, ", "), 2*longestLine))
		}
	}
	return lines
}

func more(as style, n int) string {
	return fmt.Sprintf("%sand %d more; `assay check` lists those in files", as.bullet, n)
}

func place(f finding.Finding) string {
	switch {
	case finding.Family(f.Rule) == claim.Family:
		return "" // the message says where
	case f.Path == cite.MessagePath:
		return "the last message: "
	}
	return fmt.Sprintf("%s:%d: ", f.Path, f.Line)
}

func details(f finding.Finding) (lines []string) {
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, "  "+label+": "+oneLine(text, longestLine*2/3))
		}
	}
	add("claim", f.Claim)
	switch data := f.Data.(type) {
	case claim.Judged:
		if data.Run != nil {
			add("it printed", data.Run.Printed)
		}
		add("run", data.Repeat)
	case turn.Deed:
		if data.Run != nil {
			add("it printed", data.Run.Printed)
		}
		if data.Edit != nil {
			add("the edit", data.Edit.Diff)
		}
	case proof.Difference:
		add("it was", data.Was)
	default:
		if f.Evidence != nil {
			add(oneLine(fmt.Sprintf("%s:%d", f.Evidence.Path, f.Evidence.Line), longestLine/2), f.Evidence.Text)
		}
	}
	add("to do", f.Advice)
	return lines
}

// oneLine keeps the tree's text from passing for a line of assay's, or for a terminal's command, and masks the paths in it.
func oneLine(text string, most int) string {
	return wording.Clip(report.Safe(wording.OneLine(mask.RedactWithNames(text))), most)
}
