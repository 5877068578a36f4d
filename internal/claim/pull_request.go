package claim

import (
	"context"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A Description is the text of a pull request, to be held to the changes since a revision. A request's options may point to one.
type Description struct {
	File string // absolute; empty if the text came from standard input
	Text string

	judged bool // it speaks of one repository, the first
}

// descriptionPath is the path of a finding in a description that is in no file.
const descriptionPath = "(description)"

func checkDescription(_ context.Context, p *check.Pass) (check.Result, error) {
	a, d := &Audit{}, check.Option[*Description](p)
	if d == nil || d.judged || p.Changes == nil {
		return a, nil
	}
	d.judged = true
	path := descriptionPath
	if d.File != "" {
		path = p.PathOf(d.File)
	}
	var files []*replay.File
	for _, name := range p.Changes.Paths {
		if name != path {
			files = append(files, changedFile(name, p.Changes.Before, p.Files))
		}
	}
	a.add(p, path, nil, turn.Describe(path, d.Text, files))
	return a, nil
}

func changedFile(name string, before, now tree.Source) *replay.File {
	f := &replay.File{Path: name, Created: before.Stat(name) == tree.Missing, Removed: now.Stat(name) == tree.Missing}
	text := func(files tree.Source, absent bool) string {
		file, err := files.Read(name)
		if f.Blind = f.Blind || err != nil && !absent; err != nil {
			return ""
		}
		return file.Text
	}
	f.Pieces = []*replay.Piece{{Before: text(before, f.Created), After: text(now, f.Removed), First: 1, Whole: true}}
	return f
}
