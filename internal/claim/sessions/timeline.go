package sessions

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/claim/runner"
	deed "github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report/chart"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/wording"
)

const (
	maxWorst     = 100 // turns in the summary
	maxTimelines = 12
	maxMarks     = 4 * chart.MarksInRow
)

// A Timeline is what one session did and said, in order.
type Timeline struct {
	Path      string `path:"root"`
	About     string
	Marks     []chart.Mark
	Left, All int // how many marks are left out before these, and how many there are
}

// The lanes of a timeline.
const (
	editLane = iota
	runLane
	claimLane
)

// rank fills in the worst turns and, for a page, the timelines. It gives each finding's place in the report.
func (s *survey) rank(ctx context.Context, kept []*finding.Finding) map[*finding.Finding]int {
	order, worst := map[*finding.Finding]int{}, []Turn{}
	turns := s.worstFirst(kept)
	for i, t := range turns {
		for _, f := range t.findings {
			order[f] = i
		}
		if t.worst.Severity > finding.Note && len(worst) < maxWorst {
			worst = append(worst, Turn{
				Path: t.session.path, Line: t.worst.Line, Agent: t.session.agent, Model: t.model, Time: format(t.time, time.RFC3339),
				Errors: t.bySeverity[finding.Error], Warnings: t.bySeverity[finding.Warning],
			})
		}
	}
	if s.result.Totals.Worst = worst; s.pass.Figures {
		s.drawTimelines(ctx, turns[:len(worst)])
	}
	return order
}

func format(at time.Time, layout string) string {
	if at.IsZero() {
		return ""
	}
	return at.Format(layout)
}

// drawTimelines takes the sessions of the worst turns, and then the newest that claim something. It reads them again, since the events of all would be too many to keep.
func (s *survey) drawTimelines(ctx context.Context, worst []*faulty) {
	var newest []*faulty
	for _, one := range s.sessions {
		if slices.ContainsFunc(one.turns, func(t *turn) bool { return len(t.claims)+len(t.deeds) > 0 }) {
			newest = append(newest, &faulty{turn: one.turns[len(one.turns)-1]})
		}
	}
	slices.SortStableFunc(newest, func(a, b *faulty) int { return b.time.Compare(a.time) })
	var chosen []*faulty
	for _, t := range slices.Concat(worst, newest) {
		if len(chosen) < maxTimelines && !slices.ContainsFunc(chosen, func(c *faulty) bool { return c.session == t.session }) {
			chosen = append(chosen, t)
		}
	}
	timelines := make([]Timeline, len(chosen))
	parallel.Each(len(chosen), func(i int) { timelines[i] = timelineOf(s.judge(ctx, chosen[i].session.source, true), chosen[i]) })
	s.result.Timelines = slices.DeleteFunc(timelines, func(t Timeline) bool { return len(t.Marks) == 0 })
}

// timelineOf ends a long session's timeline soon after the turn that it is drawn for.
func timelineOf(one *session, focus *faulty) Timeline {
	marks := slices.Concat(eventMarks(one.events), claimMarks(one.turns))
	slices.SortStableFunc(marks, func(a, b chart.Mark) int { return a.Line - b.Line })
	marks = slices.CompactFunc(joinEdits(marks), func(a, b chart.Mark) bool { return a.Lane == chart.Divider && b.Lane == chart.Divider })
	end := len(marks)
	if focus.worst != nil {
		if after := slices.IndexFunc(marks, func(m chart.Mark) bool { return m.Line > focus.worst.Line }); after >= 0 {
			end = min(max(after+chart.MarksInRow/4, maxMarks), end)
		}
	}
	start := max(end-maxMarks, 0)
	about := slices.DeleteFunc([]string{one.agent, focus.model, format(focus.time, time.DateOnly)}, func(s string) bool { return s == "" })
	return Timeline{Path: one.path, About: strings.Join(about, ", "), Marks: marks[start:end], Left: start, All: len(marks)}
}

func eventMarks(events []claim.Event) (marks []chart.Mark) {
	runs := map[int]int{}
	for _, e := range events {
		mark := chart.Mark{Line: e.Line, Text: wording.Clip(wording.OneLine(mask.Redact(e.Text)), 160)}
		switch e.Kind {
		case claim.Prompted:
			mark.Lane, mark.Label = chart.Divider, "prompt"
		case claim.Edited:
			mark.Lane, mark.Label, mark.Tone = editLane, "edit", chart.Plain
		case claim.Ran:
			mark.Lane = runLane
			mark.Label = [...]string{runner.Unknown: "run, no verdict", runner.Passed: "run passed", runner.Failed: "run failed"}[e.Verdict]
			mark.Tone = [...]chart.Tone{runner.Unknown: chart.Quiet, runner.Passed: chart.Good, runner.Failed: chart.Failure}[e.Verdict]
			if at, again := runs[e.ID]; again {
				mark.Line = marks[at].Line
				marks[at] = mark
				continue
			}
			runs[e.ID] = len(marks)
		}
		marks = append(marks, mark)
	}
	return marks
}

func claimMarks(turns []*turn) (marks []chart.Mark) {
	tones := map[claim.Verdict]chart.Tone{claim.Backed: chart.Good, claim.Unchecked: chart.Quiet, claim.Stale: chart.Doubt}
	deedTones := map[deed.Verdict]chart.Tone{deed.Held: chart.Good, deed.Unchecked: chart.Quiet, deed.Unsaid: chart.Doubt, deed.Failed: chart.Failure}
	for _, t := range turns {
		for _, j := range t.claims {
			marks = append(marks, chart.Mark{Lane: claimLane, Line: j.Line, Tone: cmp.Or(tones[j.Verdict], chart.Failure), Label: "claim " + string(j.Verdict), Text: j.Text})
		}
		for _, d := range t.deeds {
			mark := chart.Mark{Lane: claimLane, Line: d.Line, Tone: deedTones[d.Verdict], Label: d.Kind + " " + string(d.Verdict), Text: d.Text}
			if d.Verdict == deed.Failed || d.Verdict == deed.Unsaid {
				mark.Text = d.Account
			}
			marks = append(marks, mark)
		}
	}
	return marks
}

// joinEdits makes one mark of edits that follow each other.
func joinEdits(marks []chart.Mark) (joined []chart.Mark) {
	for len(marks) > 0 {
		mark, n := marks[0], 1
		if mark.Lane == editLane {
			files := []string{mark.Text}
			for ; n < len(marks) && marks[n].Lane == editLane; n++ {
				if !slices.Contains(files, marks[n].Text) {
					files = append(files, marks[n].Text)
				}
			}
			if mark.Text = wording.List(files, len(files), 3); n > 1 {
				mark.Label = fmt.Sprintf("%d edits", n)
			}
		}
		joined, marks = append(joined, mark), marks[n:]
	}
	return joined
}
