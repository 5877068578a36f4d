package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// MessagePath is the path of a finding in an agent's message.
const MessagePath = "(last message)"

// CheckMessage checks the citations of a message written in the folder dir. A message may tell of
// the code that the turn replaced, so a citation that holds at the commit before is no finding.
func (t *Turn) CheckMessage(dir, message, before string) (Written, error) {
	path := strings.TrimPrefix(cmp.Or(dir, ".")+"/"+MessagePath, "./")
	// Front matter of its own keeps the message from naming a commit, and from being read as front matter.
	const headerLines = 3
	var unread []string
	judge := func(commit string) (cite.Result, error) {
		file, err := tree.Decode(path, []byte("---\ngit_commit: '"+commit+"'\n---\n"+message))
		if err != nil {
			return cite.Result{}, err
		}
		doc, err := markdown.Parse(file)
		if err != nil {
			return cite.Result{}, err
		}
		if len(doc.Unread) > 0 {
			unread = []string{"a part of it passes a limit on documents"} // its line numbers count the header
		}
		return cite.Check(t.Tree(), []*markdown.Document{doc}, cite.Options{Worktree: commit == "", Fresh: true})[0], nil
	}
	now, err := judge("")
	if len(now.Findings) == 0 {
		return Written{Citations: len(now.Citations), Unread: unread}, err
	}
	found := now.Findings
	if before != "" {
		then, err := judge(before)
		if err != nil {
			return Written{}, err
		}
		found = slices.DeleteFunc(found, func(f finding.Finding) bool {
			return !slices.ContainsFunc(then.Findings, func(old finding.Finding) bool {
				return old.Rule != cite.RuleDrift.ID && old.Line == f.Line && old.Column == f.Column
			})
		})
	}
	for i := range found {
		found[i].Path, found[i].Line = MessagePath, found[i].Line-headerLines
	}
	return Written{t.Sift(found), len(now.Citations), unread}, nil
}
