package rollup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

const heading = "# Cross-target synthesis\n"

// Markdown gives the synthesis as a document.
func (s *Synthesis) Markdown() string {
	var out strings.Builder
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = approval.Escape(cell)
		}
		out.WriteString(markdown.TableRow(cells...))
	}
	header := func(names ...string) { out.WriteString(markdown.TableHeader(names...)) }
	fmt.Fprintf(&out, "%s\nA pattern is promoted when %d independent targets hit it. Targets of one category are one vote.\n\n", heading, votesNeeded)
	header("Run", "Target", "Category")
	for _, run := range s.Runs {
		row(run.Path, run.Target, cmp.Or(run.Category, "(none)"))
	}
	if !slices.ContainsFunc(s.Runs, func(r Run) bool { return r.Category != s.Runs[0].Category }) {
		out.WriteString("\nThese targets are all of one category, so nothing can be promoted. Set `[proposal.categories]` in `assay.toml`.\n")
	}
	number := 0
	section := func(title string, belongs func(*Pattern) bool) {
		out.WriteString("\n## " + title + "\n\n")
		if !slices.ContainsFunc(s.Patterns, belongs) {
			out.WriteString("None.\n")
			return
		}
		header("#", "Sev", "Pattern", "Votes", "Hit by", "Proposed fix", "Where")
		for _, p := range s.Patterns {
			if belongs(p) {
				number++
				row("S"+strconv.Itoa(number), p.Severity, p.name(), strconv.Itoa(p.Votes), p.hitBy(), p.Fix, p.Target)
			}
		}
	}
	section("Promoted", func(p *Pattern) bool { return p.Promoted && !p.Checklist })
	section("Proposed for the checklist", func(p *Pattern) bool { return p.Checklist })
	section("Not promoted", func(p *Pattern) bool { return !p.Promoted })
	return out.String()
}

func (p *Pattern) name() string {
	if p.Rule == "" {
		return p.Title
	}
	return p.Rule + ": " + p.Title
}

func (p *Pattern) hitBy() string {
	names := make([]string, len(p.Hits))
	for i, hit := range p.Hits {
		if names[i] = hit.Target; hit.Anchor != "" {
			names[i] += " (" + hit.Anchor + ")"
		}
	}
	return strings.Join(names, ", ")
}

// Write writes the document. It replaces an earlier synthesis, and no other file.
func (s *Synthesis) Write(file atomicfile.File) error {
	return file.Replace([]byte(s.Markdown()), func(old string) bool {
		return strings.Contains(old, strings.TrimSpace(heading)) && strings.Contains(old, "A pattern is promoted when")
	})
}
