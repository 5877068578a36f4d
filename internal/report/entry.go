package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// An entry is the findings that one fact explains. The first matters most, and speaks for the others.
type entry []check.Finding

func (e entry) lead() check.Finding { return e[0] }
func (e entry) others() entry       { return e[1:] }

// worst is the lead, unless a record has the cause at a higher severity than a living document.
func (e entry) worst() check.Finding {
	return slices.MaxFunc(e, func(a, b check.Finding) int { return int(a.Severity - b.Severity) })
}

func (e entry) files() int {
	paths := map[string]bool{}
	for _, f := range e {
		paths[f.Path] = true
	}
	return len(paths)
}

// A rank is a finding's turn in a report for people.
type rank int

const (
	livingError rank = iota
	livingWarning
	recordError
	recordWarning
	addedNote
	livingNote
	recordNote
	ranks
)

func rankOf(f check.Finding) rank {
	living, record := livingNote, recordNote
	switch {
	case f.Severity == finding.Error:
		living, record = livingError, recordError
	case f.Severity == finding.Warning:
		living, record = livingWarning, recordWarning
	case isAdded(f):
		return addedNote
	}
	if f.InRecord {
		return record
	}
	return living
}

// entriesOf orders findings by rank and then as they come, and folds those of one cause unless all are asked for.
func entriesOf(findings []check.Finding, all bool) (entries []entry) {
	var byRank [ranks][]check.Finding
	for _, f := range findings {
		byRank[rankOf(f)] = append(byRank[rankOf(f)], f)
	}
	type cause struct{ family, fact string }
	index := map[cause]int{}
	for _, ranked := range byRank {
		for i, f := range ranked {
			if f.Cause != "" && !all && !isAdded(f) {
				key := cause{finding.Family(f.Rule), f.Cause}
				if at, met := index[key]; met {
					entries[at] = append(entries[at], f)
					continue
				}
				index[key] = len(entries)
			}
			entries = append(entries, ranked[i:i+1:i+1])
		}
	}
	return entries
}

// A kind is what a report counts findings by.
type kind struct {
	rule     string
	severity finding.Severity
	inRecord bool
}

func kindOf(f check.Finding) kind { return kind{f.Rule, f.Severity, f.InRecord} }

// examples is how many of a crowd stand for it.
const examples = 3

// byNeed gives the indexes of entries in the order in which they get room: first some examples
// of each kind, so that no crowd hides another kind, and then the rest as they come.
func byNeed(entries []entry) []int {
	var rounds [examples + 1][]int
	met := map[kind]int{}
	for i, e := range entries {
		k := kindOf(e.worst())
		round := min(met[k], examples)
		rounds[round] = append(rounds[round], i)
		met[k]++
	}
	return slices.Concat(rounds[:]...)
}

// pick parts entries into those at some indexes and the rest, each in its order.
func pick(entries []entry, indexes []int) (picked, rest []entry) {
	chosen := make([]bool, len(entries))
	for _, i := range indexes {
		chosen[i] = true
	}
	for i, e := range entries {
		if chosen[i] {
			picked = append(picked, e)
		} else {
			rest = append(rest, e)
		}
	}
	return picked, rest
}

// mostNeeded keeps at most so many entries.
func mostNeeded(entries []entry, most int) (kept, rest []entry) {
	return pick(entries, byNeed(entries)[:min(most, len(entries))])
}

// How much an entry says of its other places.
const (
	maxAlsoPlaces = 8
	maxAlsoLines  = 3
)

// A pathOf gives a finding's path as one format shows it.
type pathOf func(check.Finding) string

func fromHere(f check.Finding) string { return f.Path }
func fromRepo(f check.Finding) string { return f.RepoPath }

// also lists the other places. Neighbours that say the same share a line, which gives their message unless it is the lead's.
func (e entry) also(path pathOf) (lines []Detail) {
	rest, room := e.others(), maxAlsoPlaces
	for len(rest) > 0 && room > 0 && len(lines) < maxAlsoLines {
		n := 1
		for n < min(len(rest), room) && rest[n].Message == rest[0].Message {
			n++
		}
		text := e.places(rest[:n], path)
		if rest[0].Message != e.lead().Message {
			text += ": " + Safe(rest[0].Message)
		}
		lines, rest, room = append(lines, Detail{Label: "also", Text: text}), rest[n:], room-n
	}
	if len(rest) > 0 {
		lines = append(lines, Detail{Label: "also", Text: e.count(rest)})
	}
	return lines
}

// alsoInBrief is also in one line at most, without messages.
func (e entry) alsoInBrief(path pathOf) []Detail {
	others := e.others()
	if len(others) == 0 {
		return nil
	}
	text := e.places(others[:min(len(others), examples)], path)
	if len(others) > examples {
		text += " and " + e.count(others[examples:])
	}
	return []Detail{{Label: "also", Text: text}}
}

// places names some of an entry's findings, with the severity of any that differs from the lead's.
func (e entry) places(some entry, path pathOf) string {
	names := make([]string, len(some))
	for i, f := range some {
		if names[i] = Safe(path(f)) + ":" + strconv.Itoa(f.Line); f.Severity != e.lead().Severity {
			names[i] += " (" + f.Severity.String() + ")"
		}
	}
	return strings.Join(names, ", ")
}

// count stands for some of an entry's places, and hides none that is worse than the lead.
func (e entry) count(some entry) string {
	text := fmt.Sprintf("%s in %s", wording.Plural(len(some), "more place"), wording.Plural(some.files(), "file"))
	if some.worst().Severity > e.lead().Severity {
		text += ", with " + severityWords(some)[0]
	}
	return text + Short.Hint()
}

// byKind groups the findings of entries by their own kinds: in the order of rank, then the commonest first.
func byKind(entries []entry) (kinds []entry) {
	index := map[kind]int{}
	for _, e := range entries {
		for _, f := range e {
			at, met := index[kindOf(f)]
			if !met {
				at, index[kindOf(f)], kinds = len(kinds), len(kinds), append(kinds, nil)
			}
			kinds[at] = append(kinds[at], f)
		}
	}
	slices.SortStableFunc(kinds, func(a, b entry) int { return cmp.Or(int(rankOf(a.lead())-rankOf(b.lead())), len(b)-len(a)) })
	return kinds
}
