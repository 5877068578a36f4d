package remember

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// MergeFiles writes over one log the merge of it and another, as git asks of a merge driver.
// The common ancestor is not needed, since no record ever leaves a log.
func MergeFiles(ours, theirs string) (added int, err error) {
	other, err := os.ReadFile(theirs)
	if err != nil {
		return 0, err
	}
	own, err := os.ReadFile(ours)
	if err != nil {
		return 0, err
	}
	merged, added, err := journal.Merge(own, other)
	if err != nil {
		return 0, err
	}
	return added, atomicfile.At(ours).Edit(own, merged)
}

// Resolve merges the two sides of a project's log that git has left with conflict markers.
func Resolve(ctx context.Context, project *store.Store, place store.Place) (added int, err error) {
	if place.URL != "" {
		return 0, errors.New("a project in PostgreSQL has no conflict to resolve: name the log to merge into it")
	}
	conflicted, err := os.ReadFile(place.LogPath())
	if errors.Is(err, os.ErrNotExist) {
		return 0, fmt.Errorf("%w: %q in %s", store.ErrNoProject, place.Project, place)
	} else if err != nil {
		return 0, err
	}
	ours, theirs, ok := sidesOf(conflicted)
	if !ok {
		return 0, errors.New("the log has no conflict markers: run this after `git merge` has stopped, or name the log to merge into it")
	}
	merged, added, err := journal.Merge(ours, theirs)
	if err == nil {
		err = atomicfile.In(place.Dir(), store.LogName).Edit(conflicted, merged)
	}
	if err == nil {
		// In a rebase the database is of their side, whose records have new places now.
		_, err = project.Rebuild(ctx, true)
	}
	return added, err
}

// sidesOf takes a conflict apart, in any of git's styles. No record starts as a marker does.
func sidesOf(conflicted []byte) (ours, theirs []byte, found bool) {
	section := byte('>')
	for line := range bytes.Lines(conflicted) {
		if len(line) >= 7 && strings.IndexByte("<|=>", line[0]) >= 0 && bytes.Count(line[:7], line[:1]) == 7 {
			section, found = line[0], true
			continue
		}
		if section == '>' || section == '<' {
			ours = append(ours, line...)
		}
		if section == '>' || section == '=' {
			theirs = append(theirs, line...)
		}
	}
	return ours, theirs, found
}
