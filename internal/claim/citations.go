package claim

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
)

var citedLines = pattern.New(`(?::|#L|lines? )(\d+)(?:[-–]L?(\d+))?`)

// cite asks the checker of citations, and keeps what it says of the files' text. That a name is nowhere else, it cannot know.
func (s *Session) cite(message string, texts map[string]string) (cited []turn.Citation) {
	files := map[string][]byte{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	citations, findings, err := cite.Against(filepath.Dir(s.opts.File), message, files)
	if err != nil {
		return nil // the message passes a limit on documents
	}
	for _, c := range citations {
		if c.Claim == nil || c.Verdict == cite.Unchecked || c.Verdict == cite.MissingFile || c.Basis == cite.BasisExists || !strings.Contains(c.Text, ".") {
			continue
		}
		one := turn.Citation{File: c.Claim.File, Text: c.Claim.Sentence}
		if m := citedLines.Regexp().FindStringSubmatch(c.Text); m != nil {
			one.From, _ = strconv.Atoi(m[1])
			one.To, _ = strconv.Atoi(m[2])
		}
		at := slices.IndexFunc(findings, func(f *finding.Finding) bool {
			return (f.Line == c.Line || f.CitedAt == c.Line) && f.Severity > finding.Note && (f.Rule == cite.RuleTokenAbsent.ID || f.Rule == cite.RuleMoved.ID) && strings.Contains(f.Message, filepath.Base(one.File))
		})
		if c.Verdict != cite.Found {
			if at < 0 {
				continue
			}
			f := findings[at]
			one.Fault, _, _ = strings.Cut(f.Message, ", nor anywhere else")
			one.Altered = c.Verdict == cite.TokenAbsent && !strings.Contains(f.Message, " is not in ") && !strings.Contains(f.Message, " is at ")
			one.Mild = c.Verdict == cite.Moved || strings.HasPrefix(f.Message, "the number") && !one.Altered
			one.Text = cmp.Or(f.Claim, one.Text)
		}
		cited = append(cited, one)
	}
	return cited
}
