package cite

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// MessagePath is the path of a finding in an agent's message.
const MessagePath = "(last message)"

// severityInMessage blocks on no number in whose place the file has no other, since an agent
// puts its own counts and estimates beside a citation. A percentage is nearly always one.
func severityInMessage(o outcome) finding.Severity {
	switch {
	case o.verdict != TokenAbsent || o.culprit == nil || o.culprit.Kind != match.Number || o.contradicted:
		return o.severity
	case strings.HasSuffix(o.culprit.Text, "%"):
		return finding.Note
	}
	return min(o.severity, finding.Warning)
}

// Message gives a checker of the citations in a message that was written in the folder dir. A message may tell
// of the code that its turn replaced, so a citation that holds at the commit before is no finding.
// It is no document to the driver, so a suppression in it has no effect.
func Message(dir, message, before string) *check.Checker {
	// Front matter of its own keeps the message from naming a commit, and from being read as front matter.
	const headerLines = 3
	judge := func(p *check.Pass, commit string) (Result, error) {
		file, err := tree.Decode(path.Join(dir, MessagePath), []byte("---\ngit_commit: '"+commit+"'\n---\n"+message))
		if err != nil {
			return Result{}, err
		}
		if err := markdown.CheckSize(file); err != nil {
			return Result{}, err
		}
		result := factsOf(p).checkAll([]*tree.File{file}, Options{Worktree: commit == "", Fresh: true, spoken: true, listsUncited: p.All, Claims: check.Option[Options](p).Claims})[0]
		if len(result.Unread) > 0 {
			p.Skip(MessagePath, "a part of it passes a limit on documents") // its line numbers count the header
		}
		return result, nil
	}
	return Checker.With(func(_ context.Context, p *check.Pass) (check.Result, error) {
		now, err := judge(p, "")
		if len(now.Findings) > 0 && before != "" {
			var then Result
			then, err = judge(p, before)
			now.Findings = slices.DeleteFunc(now.Findings, func(f finding.Finding) bool {
				return !slices.ContainsFunc(then.Findings, func(old finding.Finding) bool {
					return old.Rule != RuleDrift.ID && old.Line == f.Line && old.Column == f.Column
				})
			})
		}
		for i := range now.Findings {
			now.Findings[i].Path = MessagePath
			now.Findings[i].Line -= headerLines
			now.Findings[i].CitedAt = max(now.Findings[i].CitedAt-headerLines, 0)
		}
		for i := range now.Citations {
			now.Citations[i].Line -= headerLines
		}
		for i := range now.Tokens {
			now.Tokens[i].Line -= headerLines
		}
		a := &Audit{}
		a.Add(p, MessagePath, now.Findings, now.Citations)
		a.addUncited(now)
		return a, err
	})
}
