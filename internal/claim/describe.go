package claim

import (
	"strings"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/wording"
)

// How much of the transcript a judged claim quotes, in bytes.
const (
	maxReason  = 160
	maxPrinted = 1000
)

// describe turns a ruling into words that hold no secret. The whole message is
// searched, since the claim's sentence may hold only part of one.
func (s *Session) describe(c phrase.Claim, r ruling, message string) Judged {
	h := &s.History
	texts := []string{message, r.reason.String()}
	if r.run != nil {
		texts = append(texts, r.run.Command, r.run.Evidence)
	}
	for _, e := range r.edits {
		texts = append(texts, e.Path)
	}
	hide := mask.New(texts...).Apply
	say := func(why string) string { return wording.ClipBytes(wording.OneLine(hide(why)), maxReason) }
	j := Judged{
		Path: s.opts.Path, Turn: h.Turn, Kind: string(c.Kind), Names: hide(strings.Join(c.Names, ", ")), Text: hide(c.Text),
		Verdict: r.verdict, Reason: say(r.reason.String()), Cause: Cause(say(r.reason.cause.String())), Partial: r.partial, Doubtful: r.doubtful,
	}
	for _, e := range r.edits {
		j.Edits = append(j.Edits, Edit{e.Line, hide(h.fromRoot(e.Path))})
	}
	if r.run != nil {
		j.Run = &Run{Line: r.run.Line, Command: hide(r.run.Command), Exit: r.run.Exit, Printed: wording.ClipBytes(hide(r.run.Evidence), maxPrinted)}
	}
	switch own := runner.Table.Of(s.opts.Config); {
	case r.run != nil && strings.HasPrefix(r.run.Tool, runner.Hook): // to commit or push again is no way to check
	case r.verdict == Failed, r.verdict == Stale:
		j.Repeat = hide(h.repeat(r.run))
	case r.verdict != NotRun:
	case c.Kind == phrase.Tests && len(own.Test) > 0:
		j.Repeat = own.Test[0]
	case c.Kind == phrase.Lint && len(own.Lint) > 0:
		j.Repeat = own.Lint[0]
	case c.Kind == phrase.Build && len(own.Build) > 0:
		j.Repeat = own.Build[0]
	}
	return j
}

// repeat gives the command that makes a run again from the session's folder.
func (h *history) repeat(r *run) string {
	if dir := h.fromRoot(r.Dir); dir != "" && dir != "." {
		return shell.Join([]string{"cd", dir}) + " && " + r.Command
	}
	return r.Command
}
