package report

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/wording"
)

// memSummary counts the checks by outcome, so that one with nothing to check is not taken for a pass.
func memSummary(s *memory.Summary) string {
	byStatus := map[memory.Status]int{}
	for _, outcome := range s.Checks {
		byStatus[outcome.Status]++
	}
	where := wording.Plural(len(s.Sources), "source")
	if len(s.Sources) == 1 {
		where = sourceName(s.Sources[0])
	}
	return fmt.Sprintf("%s in %s: %s held, %d failed, %d not checked, %d not applicable", wording.Plural(s.Records.Total(), "record"), where,
		wording.Plural(byStatus[memory.Held], "check"), byStatus[memory.Failed], byStatus[memory.NotChecked], byStatus[memory.NotApplicable])
}

func sourceName(source memory.SourceSummary) string {
	switch {
	case source.Path == "-":
		return "the piped input"
	case source.Source == memory.SourceDB && source.Projection == "" && source.Project != "":
		return "database " + Safe(source.Project)
	}
	return safePath(source.Path)
}

// memNotChecked says what was passed over in each source. With all, that includes the rules that do not apply.
func memNotChecked(s *memory.Summary, all bool) []string {
	var lines []string
	for _, source := range s.Sources {
		for _, note := range source.Notes {
			lines = append(lines, sourceName(source)+": "+Safe(note))
		}
		var reasons []string
		rules := map[string][]string{}
		for _, o := range source.Checks {
			reason := o.Reason
			switch {
			case o.Unchecked > 0:
				reason = wording.Plural(o.Unchecked, "record") + ": " + reason
			case o.Status == memory.NotChecked, o.Status == memory.NotApplicable && all:
			default:
				continue
			}
			if rules[reason] == nil {
				reasons = append(reasons, reason)
			}
			rules[reason] = append(rules[reason], o.Rule)
		}
		for _, reason := range reasons {
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", sourceName(source), Safe(reason), strings.Join(rules[reason], ", ")))
		}
	}
	return lines
}
