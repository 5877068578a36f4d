package txn

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"syscall"

	"github.com/assay-dev/assay/internal/read/txnlog"
)

// Errors to look for with errors.Is.
var (
	ErrBusy          = errors.New("another assay command is at work")
	ErrReadOnly      = errors.New("the folder is read-only")
	ErrDiskFull      = errors.New("the disk is full")
	ErrNothingToUndo = errors.New("there is nothing to undo")
)

// A LeftoverError is something in a private copy that cannot become part of a version.
type LeftoverError struct {
	Path string
	What string // such as "left a symbolic link"
}

func (e *LeftoverError) Error() string {
	return fmt.Sprintf("the fixer %s at %q; only files and folders are written back", e.What, e.Path)
}

// A ConflictError lists the paths that were edited meanwhile, and so were not overwritten.
type ConflictError struct {
	Paths []string
	Saved string // a folder with the files that were to be written; empty if they could not be saved
}

func (e *ConflictError) Error() string {
	const most = 5
	var names []string
	for _, name := range e.Paths[:min(most, len(e.Paths))] {
		names = append(names, strconv.Quote(name))
	}
	message := strings.Join(names, ", ")
	if len(e.Paths) > most {
		message += fmt.Sprintf(" and %d more", len(e.Paths)-most)
	}
	message += " changed meanwhile, and assay does not overwrite edits"
	if e.Saved != "" {
		message += "; the files that it would have written are in " + e.Saved
	}
	return message
}

// An UnfinishedError means that a folder may be part old and part new until it is recovered.
// After any other error from Commit or Undo, the folder is as it was.
type UnfinishedError struct {
	Dir    string
	Failed bool  // the transaction is in the state recovery-failed
	Cause  error // may be nil
}

func (e *UnfinishedError) Error() string {
	message := "a write-back to " + e.Dir + " is unfinished"
	if e.Failed {
		message = "a write-back to " + e.Dir + " could not be rolled back"
	}
	if e.Cause == nil {
		return message + ": run " + txnlog.RecoverCommand(e.Dir)
	}
	return fmt.Sprintf("%s: %v; put that right, then run %s", message, e.Cause, txnlog.RecoverCommand(e.Dir))
}

func (e *UnfinishedError) Unwrap() error { return e.Cause }

// explain names the two causes that a user can put right.
func explain(err error) error {
	switch {
	case err == nil || errors.Is(err, ErrDiskFull) || errors.Is(err, ErrReadOnly):
		return err
	case diskFull(err):
		return fmt.Errorf("%w (%w)", ErrDiskFull, err)
	case errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%w (%w)", ErrReadOnly, err)
	}
	return err
}

// explainWrite is explain for an operation that only writes.
func explainWrite(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w (%w)", ErrReadOnly, err)
	}
	return explain(err)
}
