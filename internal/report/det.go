package report

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/wording"
)

const maxRoots = 3

func detSummary(s *audit.DetSummary) string {
	text := wording.Plural(s.Roots, "deterministic root") + " checked"
	if s.Roots > 0 {
		text += fmt.Sprintf(": %d held (nothing found), %d failed", s.Held, s.Failed)
	}
	return fmt.Sprintf("%s, %s and %s not checked", text, wording.Plural(s.Unchecked, "file"), wording.Plural(s.Unresolved, "call"))
}

// detDetails shows the way from a root to the operation, a function a line.
func detDetails(data any) []detail {
	det, ok := data.(detrule.Data)
	if !ok {
		return nil
	}
	var lines []detail
	label := "root"
	for _, step := range det.Path {
		lines = append(lines, detail{label, fmt.Sprintf("%s (%s:%d)", Safe(step.Func), Safe(step.Path), step.Line)})
		label = "calls"
	}
	if n := len(det.Roots); n > 1 {
		names := strings.Join(det.Roots[:min(n, maxRoots)], ", ")
		if n > maxRoots {
			names += fmt.Sprintf(" and %d more", n-maxRoots)
		}
		lines = append(lines, detail{"affects", Safe(names)})
	}
	return lines
}

func unresolvedLines(calls []detrule.Unresolved, all bool) []string {
	if len(calls) > 0 && !all {
		return []string{wording.Plural(len(calls), "call") + ": the target is not known (--all shows them)"}
	}
	lines := make([]string, len(calls))
	for i, call := range calls {
		lines[i] = fmt.Sprintf("call of %s at %s:%d: %s", quote(call.Call), Safe(call.Path), call.Line, Safe(call.Reason))
	}
	return lines
}
