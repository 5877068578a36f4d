package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/loop/approval"
)

const proposalJSONVersion = 1

// items prints entries as JSON, or else calls text.
func (p *printer) items(book *approval.Book, entries []*approval.Entry, text func()) error {
	return p.result(struct {
		Version int               `json:"version"`
		Signed  bool              `json:"signed"` // approvals need a signature
		Items   []*approval.Entry `json:"items"`
	}{proposalJSONVersion, book.Roster.Signed(), entries}, text)
}

func kindLabel(e *approval.Entry) string {
	if e.Structural {
		return "STRUCTURAL"
	}
	return strings.ReplaceAll(string(e.Kind), "-", " ")
}

func (p *printer) itemList(entries []*approval.Entry) {
	if len(entries) == 0 {
		p.linef("no harness change is proposed")
		return
	}
	width, counts := 0, map[approval.Status]int{}
	for _, e := range entries {
		width = max(width, len(e.ID))
		counts[e.Status]++
	}
	indent := strings.Repeat(" ", width+2)
	for _, e := range entries {
		p.linef("%-*s  %-8s  %-4s  %-10s  %s", width, e.ID, e.Status, e.Severity, kindLabel(e), cmp.Or(strings.Join(e.Files, ", "), e.Target))
		p.linef("%s%s", indent, e.Finding)
		p.remarks(indent, e)
	}
	var parts []string
	for _, status := range []approval.Status{approval.Proposed, approval.Approved, approval.Void, approval.Rejected, approval.Applied} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	p.linef("")
	p.linef("%s", strings.Join(parts, ", "))
}

func (p *printer) remarks(indent string, e *approval.Entry) {
	if e.Reason != "" {
		p.linef("%s%s: %s", indent, e.Status, e.Reason)
	}
	if e.Problem != "" {
		p.linef("%scannot be applied: %s", indent, e.Problem)
	}
	for _, note := range e.Notes {
		p.linef("%snote: %s", indent, note)
	}
}

func (p *printer) item(e *approval.Entry) {
	p.linef("%s  %s  %s  %s", e.ID, e.Status, e.Severity, kindLabel(e))
	file := strings.Join(e.Files, ", ")
	if file == e.Target {
		file = ""
	}
	for _, field := range [][2]string{{"finding", e.Finding}, {"anchor", e.Anchor}, {"fix", e.Fix}, {"target", e.Target}, {"file", file},
		{"proposer", e.Proposer}, {"approver", e.By}, {"digest", e.Digest}} {
		if field[1] != "" {
			p.linef("  %-8s  %s", field[0], field[1])
		}
	}
	if e.Kind == approval.Structural {
		p.linef("  structural: it changes or removes lines, and is never applied in a batch")
	} else if e.Structural {
		p.linef("  structural: its proposer says so, and it is never applied in a batch")
	}
	p.remarks("  ", e)
	p.quote("  ", e.Patch)
}
