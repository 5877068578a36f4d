package claim

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// Deeds gives what each turn so far is said to have done, and what it left unsaid. It changes nothing.
func (s *Session) Deeds() []turn.Deed {
	var last *turn.Event
	if s.judgeSaid(); s.Said.Text != "" && !s.Torn {
		last = &turn.Event{Kind: turn.Said, Line: s.saidAt, Text: s.Said.Text}
	}
	deeds, _ := s.log.Review(s.setting(s.Said.Claims), last)
	return slices.Concat(s.deeds, deeds)
}

// Review gives the deeds of a turn that has just stopped on a message, which the transcript need not hold yet.
//
// A session that was taken up again lacks the steps that an earlier call read. They are read again only as far as they matter.
func (s *Session) Review(message string, disk turn.Disk) []turn.Deed {
	if strings.TrimSpace(message) == "" || !s.Started || s.Torn {
		return nil
	}
	setting := s.setting(s.Judge(message))
	setting.Disk = disk
	last := &turn.Event{Kind: turn.Said, Line: s.After.Line + 1, Text: message}
	if s.Said.Text != "" && s.saidAt > 0 {
		last.Line = s.saidAt
	}
	log := s.log
	if s.resumed && !log.HasPrompt() {
		log = s.reread(s.TurnAt)
	}
	deeds, wantsPast := log.Review(setting, last)
	if wantsPast && s.resumed && log.Partial {
		deeds, _ = s.reread(transcript.Position{}).Review(setting, last)
	}
	return deeds
}

// reread gives the log of the transcript from a place on, or the session's own if that cannot be read.
func (s *Session) reread(from transcript.Position) *turn.Log {
	file, err := os.Open(s.opts.File)
	if err != nil {
		return s.log
	}
	defer file.Close()
	opts := s.opts
	opts.Observe, opts.LastTurnOnly = nil, true
	again := NewSession(opts)
	again.After, again.Seal, again.Dir, again.log.Partial = from, seal(file, from.Offset), s.Dir, from.Offset > 0
	if _, err := again.Read(file); err != nil && !errors.Is(err, io.EOF) {
		return s.log
	}
	return again.log
}

func (s *Session) setting(claims []Judged) turn.Setting {
	h := &s.History
	return turn.Setting{
		Path: s.opts.Path, Turn: h.Turn, Root: h.Root, Cite: s.cite,
		Gaps:    h.Incomplete.OfTranscript() || h.Doubts[lost].At > 0,
		Faulted: slices.ContainsFunc(claims, func(j Judged) bool { return j.Verdict != Backed && j.Verdict != Unchecked }),
	}
}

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
