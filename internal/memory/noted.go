package memory

import (
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

// Noted is a memory with the moment at which it was recorded, which it may state without evidence.
type Noted struct {
	Text   string
	Time   string // starts with the day in UTC, as 2026-01-31, or is ""
	Commit string // or ""
}

var commitShape = memo.Regexp(`\b[0-9a-f]{7,64}\b`)

// NamesCommit reports whether a text gives a commit, in full or shortened.
func NamesCommit(text, commit string) bool { return withoutCommit(text, commit) != text }

func withoutCommit(text, commit string) string {
	if commit == "" {
		return text
	}
	return commitShape().ReplaceAllStringFunc(text, func(id string) string {
		if strings.HasPrefix(commit, id) {
			return ""
		}
		return id
	})
}

// stampShape is the words that lead to the day or commit of a note, at the end of a text.
var stampShape = memo.Regexp(`(?i)(?:^|[(\[]|\b(?:as of|as at|noted|checked|verified|confirmed|seen|observed|recorded|updated|learned|learnt|today|at))[\s:,]*(?:(?:on|at|in)\s+)?$`)

var commitWords = memo.Regexp("(?i)(?:\\b(?:noted|checked|verified|seen)\\s+)?\\b(?:commit|revision|sha|HEAD)\\b|``")

// withoutStamps takes out the memory's own commit and day. A day counts as its own if it is worded as a stamp,
// or if the evidence has no date that it could be wrong about. The writer's time zone may be a day off.
func (m Noted) withoutStamps(evidence match.Copies) string {
	text := withoutCommit(m.Text, m.Commit)
	if text != m.Text {
		text = commitWords().ReplaceAllString(text, "")
	}
	noted, err := time.Parse(time.DateOnly, m.Time[:min(len(m.Time), len(time.DateOnly))])
	if err != nil || !strings.Contains(text, "20") {
		return text
	}
	const day = 24 * time.Hour
	days := token.NewText(noted.Add(-day).Format(time.DateOnly) + "; " + noted.Format(time.DateOnly) + "; " + noted.Add(day).Format(time.DateOnly))
	for _, tok := range token.Extract(text) {
		if tok.Kind != token.Date || len(days.Find(tok)) == 0 {
			continue
		}
		start, end := tok.Offset, tok.Offset+len(tok.Text)
		if stamp := stampShape().FindStringIndex(text[:start]); stamp != nil {
			start = stamp[0]
		} else if evidence.HasDate() {
			continue
		}
		text = text[:start] + strings.Repeat(" ", end-start) + text[end:]
	}
	return text
}
