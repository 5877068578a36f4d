package approval

import (
	"context"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// idPrefix keeps assay's numbers apart from those of a run's own agent.
const idPrefix = "AH"

// A Row is an item as the proposal's table shows it.
type Row struct {
	Item
	Kind   Kind
	Status Status // Proposed, Rejected or Applied
}

// Propose numbers and records the items that are new to a folder, and gives the rows
// of all that it has recorded. It takes no lock on the folder, and applies nothing.
func Propose(dir string, items []Item) ([]Row, error) {
	ctx := context.Background()
	h, err := readHistory(ctx, dir)
	if err != nil {
		return nil, err
	}
	var entries []journal.Entry
	for _, item := range h.number(items) {
		text, err := json.Marshal(item)
		if err != nil {
			return nil, err
		}
		entries = append(entries, journal.Entry{Kind: kindItem, Fields: event{Format: format, ID: item.ID}, Text: string(text)})
	}
	if err := h.append(ctx, entries...); err != nil {
		return nil, err
	}
	return h.rows(h.items), nil
}

// Preview gives the rows that Propose would, and writes nothing.
func Preview(dir string, items []Item) ([]Row, error) {
	h, err := readHistory(context.Background(), dir)
	if err != nil {
		return nil, err
	}
	return h.rows(append(h.items, h.number(items)...)), h.broken
}

func (h *history) number(items []Item) (fresh []Item) {
	known := map[string]bool{}
	for _, item := range h.items {
		known[item.key()] = true
	}
	for _, item := range items {
		if item = item.tidy(); !known[item.key()] {
			known[item.key()] = true
			item.ID = idPrefix + strconv.Itoa(h.numbered+len(fresh)+1)
			fresh = append(fresh, item)
		}
	}
	return fresh
}

func (h *history) rows(items []Item) []Row {
	rows := make([]Row, len(items))
	for i, item := range items {
		rows[i] = Row{item, KindOf(item.Patch), h.settled(item.ID, item.digest())}
	}
	return rows
}

// settled gives Applied or Rejected if that is the last word on an item as it now reads, else Proposed.
func (h *history) settled(id, digest string) Status {
	switch last := h.last(id, kindApproved, kindRejected, kindApplied); {
	case last == nil || last.Item != digest || last.Kind == kindApproved:
		return Proposed
	case last.Kind == kindApplied:
		return Applied
	}
	return Rejected
}

// Table gives the harness-change table in Markdown, and below it the patches. Secrets are masked.
func Table(rows []Row) string {
	if len(rows) == 0 {
		return "assay found no outstanding defect that is routed to the harness.\n"
	}
	var table, patches strings.Builder
	table.WriteString(markdown.TableHeader("#", "Sev", "Kind", "Finding + anchor", "Proposed fix", "Target file", "Status"))
	for _, row := range rows {
		kind := strings.ReplaceAll(string(row.Kind), "-", " ")
		if row.Kind == Structural || row.Structural {
			kind = "**structural**"
		}
		table.WriteString(markdown.TableRow(row.ID, Escape(row.Severity), kind, Escape(row.findingCell()), Escape(row.Fix), Escape(row.Target), row.Status.mark()))
		if text := row.printablePatch(); text != "" {
			fence := markdown.Backticks(text, 3)
			patches.WriteString("\n### " + row.ID + "\n\n" + fence + "diff\n" + text + fence + "\n")
		}
	}
	return table.String() + patches.String()
}

// printablePatch gives the masked patch, or "" for one that could pass for the document's own markup or hide text.
func (i Item) printablePatch() string {
	if len(i.Patch) > maxPatchSize || strings.Contains(i.Patch, "<!--") || strings.Contains(i.Patch, "details") && strings.Contains(i.Patch, "<") ||
		strings.ContainsFunc(i.Patch, func(r rune) bool { return r != '\n' && r != '\t' && hidesText(r) }) {
		return ""
	}
	return maskPatch(i.Patch, nil)
}

func hidesText(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Escape keeps text from acting as markup, or leaving its line or cell.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		switch {
		case hidesText(r):
			continue
		case strings.ContainsRune("\\`*_[]<>|~&", r):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
