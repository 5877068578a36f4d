package report

import (
	"slices"
	"strings"
)

// Unless everything is asked for, a text report has at most maxLines. Its other parts leave the findings findingLines of them.
const (
	maxLines     = 300
	findingLines = 180
)

// draft gives the lines that write would add to the report.
func (t *Writer) draft(write func(*Writer)) []string {
	var text strings.Builder
	scratch := *t
	scratch.out, scratch.started = &text, true
	write(&scratch)
	t.Findings = scratch.Findings
	return slices.Collect(strings.Lines(text.String()))
}

// fitted writes the findings between the other parts, all in maxLines.
func (t *Writer) fitted(before, after []func(*Writer)) {
	var parts [][]string
	for _, write := range slices.Concat(before, after) {
		parts = append(parts, t.draft(write))
	}
	l := t.layOut()
	findings, whole := t.draftWithin(l, maxLines)
	wanted := findingLines
	if whole {
		wanted = min(wanted, len(findings))
	}
	room := maxLines - t.share(parts, maxLines-wanted)
	if !whole || len(findings) > room {
		findings = t.draft(func(t *Writer) { t.findings(t.shrink(l, room)) })
	}
	lines := slices.Concat(slices.Insert(parts, len(before), findings)...)
	for i, line := range lines {
		if i > 0 || line != "\n" {
			t.Line("%s", strings.TrimSuffix(line, "\n"))
		}
	}
}

// draftWithin drafts the findings, unless their number alone shows that they need more than room.
func (t *Writer) draftWithin(l layout, room int) (lines []string, drafted bool) {
	if len(l.full)+len(l.added) > room {
		return nil, false
	}
	return t.draft(func(t *Writer) { t.findings(l) }), true
}

// share cuts the longest parts until all fit in room, and gives the lines that they then take.
func (t *Writer) share(parts [][]string, room int) (taken int) {
	shortestFirst := make([]*[]string, len(parts))
	for i := range parts {
		shortestFirst[i] = &parts[i]
	}
	slices.SortStableFunc(shortestFirst, func(a, b *[]string) int { return len(*a) - len(*b) })
	for i, part := range shortestFirst {
		*part = t.cut(*part, (room-taken)/(len(parts)-i))
		taken += len(*part)
	}
	return taken
}

// cut takes out the middle of a part that is too long, since a conclusion tends to stand at the end.
func (t *Writer) cut(lines []string, room int) []string {
	if len(lines) <= room {
		return lines
	}
	tail := room / 4
	head := room - tail - 1
	gap := t.draft(func(t *Writer) { t.Line("... %d more lines%s", len(lines)-head-tail, Short.Hint()) })
	return slices.Concat(lines[:head], gap, lines[len(lines)-tail:])
}

// shrink fits a layout in room. It names as many entries as it can, and gives what is left to the details of the first.
func (t *Writer) shrink(l layout, room int) layout {
	size := func(write func(*Writer, entry), e entry) int { return len(t.draft(func(t *Writer) { write(t, e) })) }
	inFull := func(e entry) int { return 1 + size((*Writer).inFull, e) }
	inBrief := func(e entry) int { return size((*Writer).inBrief, e) }

	entries := slices.Concat(l.full, l.brief)
	var unlisted []entry
	l.added, unlisted = mostNeeded(l.added, max(maxAdded, room-findingLines))
	l.full, l.notShown = nil, append(l.notShown, unlisted...)
	// Whatever is left out, counting it takes no more lines than counting everything does.
	atMost := layout{notShown: slices.Concat(entries, l.notShown), notes: l.notes, added: l.added}
	room -= len(t.draft(func(t *Writer) { t.findings(atMost) })) + 1

	for spare := room / 2; len(entries) > 0 && len(l.full) < firstInFull && inFull(entries[0]) <= spare; entries = entries[1:] {
		l.full, spare, room = append(l.full, entries[0]), spare-inFull(entries[0]), room-inFull(entries[0])
	}
	needed, named := byNeed(entries), 0
	for ; named < len(needed) && inBrief(entries[needed[named]]) <= room; named++ {
		room -= inBrief(entries[needed[named]])
	}
	l.brief, unlisted = pick(entries, needed[:named])
	l.notShown = append(l.notShown, unlisted...)
	for ; len(l.brief) > 0; l.brief = l.brief[1:] {
		if room -= inFull(l.brief[0]) - inBrief(l.brief[0]); room < 0 {
			break
		}
		l.full = append(l.full, l.brief[0])
	}
	return l
}
