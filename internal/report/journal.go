package report

import "github.com/assay-dev/assay/internal/audit"

// journalSummary says when no checkpoint held, since the chain alone cannot vouch for the log's end.
func journalSummary(s *audit.JournalSummary) string {
	text := Plural(int(s.Records), "record") + " chained"
	if s.Erased > 0 {
		text += ", " + Plural(s.Erased, "text") + " erased"
	}
	if s.Checkpoints == 0 {
		return text + ", no checkpoint vouches for them"
	}
	return text + ", " + Plural(s.Checkpoints, "checkpoint") + " held"
}
