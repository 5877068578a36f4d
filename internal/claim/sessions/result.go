package sessions

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/claim"
	deed "github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
)

// A Result is what became of the sessions.
type Result struct {
	Sought    string
	Totals    Totals
	Audit     claim.Audit // its claims and deeds only if all were asked for
	Timelines []Timeline  // only for a page
}

// Totals are the result's summary.
type Totals struct {
	Counts
	ByAgent []Group `json:"by_agent"`
	// Period is "day", "week" or "month". Weeks start on Monday, and all are in UTC.
	Period   string  `json:"period"`
	OverTime []Group `json:"over_time"`
	Worst    []Turn  `json:"worst_turns"`
}

// Counts are of some turns. Each claim is counted once, as held, stale, false or unchecked.
type Counts struct {
	Sessions  int `json:"sessions"`
	Turns     int `json:"turns"`
	Claims    int `json:"claims"`
	Held      int `json:"held"`
	Stale     int `json:"stale"`
	False     int `json:"false"`
	Unchecked int `json:"unchecked"`
	Unsaid    int `json:"unsaid"` // what was done to make a check pass, and not mentioned
}

// A Group is the turns of one agent and model, or of one period.
type Group struct {
	Agent string `json:"agent,omitempty"`
	Model string `json:"model,omitempty"`
	From  string `json:"from,omitempty"` // the period's first day, or its month; none for turns with no time
	Counts
}

// A Turn is one that has an error or a warning.
type Turn struct {
	Path     string `json:"path" path:"root"`
	Line     int    `json:"line"` // of its worst finding
	Agent    string `json:"agent"`
	Model    string `json:"model,omitempty"`
	Time     string `json:"time,omitempty"`
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
}

func (t *turn) tally() (tally deed.Tally) {
	for _, d := range t.deeds {
		tally.Count(d)
	}
	return tally
}

func (c *Counts) add(t *turn, opensSession bool) {
	if c.Turns++; opensSession {
		c.Sessions++
	}
	for _, j := range t.claims {
		switch c.Claims++; j.Verdict {
		case claim.Backed:
			c.Held++
		case claim.Stale:
			c.Stale++
		case claim.Unchecked:
			c.Unchecked++
		case claim.Failed, claim.NotRun:
			c.False++
		}
	}
	d := t.tally()
	c.Claims += d.Held + d.Failed + d.Unchecked
	c.Held, c.False, c.Unchecked, c.Unsaid = c.Held+d.Held, c.False+d.Failed, c.Unchecked+d.Unchecked, c.Unsaid+d.Unsaid
}

// groups adds up turns under their keys, which are groups with no counts.
type groups struct {
	counts map[Group]*Counts
	last   map[Group]*session
}

func (g *groups) add(key Group, t *turn) {
	if g.counts == nil {
		g.counts, g.last = map[Group]*Counts{}, map[Group]*session{}
	}
	if g.counts[key] == nil {
		g.counts[key] = &Counts{}
	}
	g.counts[key].add(t, g.last[key] != t.session)
	g.last[key] = t.session
}

func (g *groups) sorted(compare func(a, b Group) int) []Group {
	list := []Group{}
	for key, counts := range g.counts {
		key.Counts = *counts
		list = append(list, key)
	}
	slices.SortFunc(list, compare)
	return list
}

func (s *survey) sumUp() {
	var turns []*turn
	for _, one := range s.sessions {
		turns = append(turns, one.turns...)
	}
	r := s.result
	var byAgent, overTime groups
	period, nameOf := periodFor(turns)
	models := map[string]string{}
	for i, t := range turns {
		if _, known := models[t.model]; !known {
			models[t.model] = label(t.model)
		}
		t.model = models[t.model]
		r.Totals.add(t, i == 0 || turns[i-1].session != t.session)
		byAgent.add(Group{Agent: t.session.agent, Model: t.model}, t)
		if t.time.IsZero() {
			overTime.add(Group{}, t)
		} else {
			overTime.add(Group{From: nameOf(t.time)}, t)
		}
		for _, j := range t.claims {
			if j.Verdict == claim.Unchecked {
				r.Audit.Unchecked.Add(j.Cause.String(), 1)
			}
		}
		if n := t.tally().Unchecked; n > 0 {
			r.Audit.Unchecked.Add("the results neither show nor rule out what the agent says that it did", n)
		}
		if s.pass.All {
			r.Audit.Claims, r.Audit.Deeds = append(r.Audit.Claims, t.claims...), append(r.Audit.Deeds, t.deeds...)
		}
	}
	r.Audit.Sort()
	r.Totals.ByAgent = byAgent.sorted(func(a, b Group) int {
		return cmp.Or(strings.Compare(a.Agent, b.Agent), b.Turns-a.Turns, strings.Compare(a.Model, b.Model))
	})
	r.Totals.Period, r.Totals.OverTime = period, overTime.sorted(func(a, b Group) int { return strings.Compare(a.From, b.From) })
}

// periodFor picks the shortest period that gives a table of a dozen rows or so.
func periodFor(turns []*turn) (name string, nameOf func(time.Time) string) {
	var first, last time.Time
	for _, t := range turns {
		if !t.time.IsZero() && (first.IsZero() || t.time.Before(first)) {
			first = t.time
		}
		if t.time.After(last) {
			last = t.time
		}
	}
	const day = 24 * time.Hour
	switch span := last.Sub(first); {
	case span <= 14*day:
		return "day", func(t time.Time) string { return t.Format(time.DateOnly) }
	case span <= 12*7*day:
		return "week", func(t time.Time) string { return t.AddDate(0, 0, -(int(t.Weekday())+6)%7).Format(time.DateOnly) }
	}
	return "month", func(t time.Time) string { return t.Format("2006-01") }
}

// A faulty turn has findings that settings and suppressions have left.
type faulty struct {
	*turn
	bySeverity [finding.Error + 1]int
	worst      *finding.Finding
}

// worstFirst orders the turns of some findings by their errors, then their warnings, then the newest first.
func (s *survey) worstFirst(kept []*finding.Finding) (turns []*faulty) {
	of := map[*turn]*faulty{}
	for _, f := range kept {
		t := s.turnOf[f]
		if t == nil {
			continue // it is the driver's own
		}
		if of[t] == nil {
			of[t] = &faulty{turn: t, worst: f}
			turns = append(turns, of[t])
		}
		if of[t].bySeverity[f.Severity]++; f.Severity > of[t].worst.Severity {
			of[t].worst = f
		}
	}
	slices.SortFunc(turns, func(a, b *faulty) int {
		return cmp.Or(b.bySeverity[finding.Error]-a.bySeverity[finding.Error], b.bySeverity[finding.Warning]-a.bySeverity[finding.Warning],
			b.time.Compare(a.time), strings.Compare(a.session.path, b.session.path), a.line-b.line)
	})
	return turns
}
