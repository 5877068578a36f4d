// Package chain opens a journal, be it a file or a memory project's, and reports on its chain and checkpoints.
package chain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A Source names a log: File, which is "-" for Stdin, or else a memory project's.
type Source struct {
	File           string
	Stdin          io.Reader
	Project, Store string
}

// A Log is a log's bytes at one moment, to be closed after use.
type Log struct {
	io.Reader        // without the torn tail
	Name      string // for messages
	torn      []byte
	path      string // on disk, or empty
	closers   []io.Closer
}

// Open refuses a file that is not a journal. It writes nothing.
func Open(ctx context.Context, source Source) (*Log, error) {
	j := &Log{Name: source.File}
	var err error
	switch info, statErr := os.Stat(source.File); {
	case source.File == "":
		err = j.openProject(ctx, source)
	case source.File == check.Stdin:
		j.Reader = source.Stdin
	case statErr == nil && fspath.IsSpecial(info):
		var pipe *os.File
		if pipe, err = os.Open(source.File); err == nil {
			j.Reader, j.closers = pipe, append(j.closers, pipe)
		}
	default:
		j.path = source.File
		err = j.use(journal.OpenFile(source.File, journal.Options{}).Stream(ctx))
	}
	if err == nil {
		err = j.recognise(source.File == "")
	}
	if err != nil {
		if j.Name != "" {
			err = fmt.Errorf("%s: %s", j.Name, check.Cause(err))
		}
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

func (j *Log) openProject(ctx context.Context, source Source) error {
	here, err := fspath.Real(".")
	if err != nil {
		return err
	}
	place := store.Place{Root: tree.FindRoot(here), URL: source.Store, Project: cmp.Or(source.Project, store.DefaultProject)}
	view, err := store.OpenView(ctx, place)
	if err != nil {
		return err
	}
	j.closers = append(j.closers, view)
	if j.Name = place.String() + "#" + place.Project; place.URL == "" {
		j.path, j.Name = place.LogPath(), check.Relative(here, place.LogPath())
	}
	return j.use(view.Log(ctx))
}

func (j *Log) use(stream *journal.Stream, err error) error {
	if err == nil {
		j.Reader, j.torn, j.closers = stream, stream.Torn, append([]io.Closer{stream}, j.closers...)
	}
	return err
}

// recognise lets an empty file through, since a checkpoint may show that it was emptied.
func (j *Log) recognise(known bool) error {
	const sniffed = 64 << 10
	buffered := bufio.NewReaderSize(text.NewReader(j.Reader), sniffed) // Windows PowerShell saves what is redirected as UTF-16
	j.Reader = buffered
	start, err := buffered.Peek(sniffed)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if known || len(bytes.Trim(start, "\ufeff \t\r\n")) == 0 {
		return nil
	}
	for line := range bytes.Lines(start) {
		if journal.Sniff(line) {
			return nil
		}
	}
	if journal.Sniff(start) {
		return nil
	}
	if err := text.Check(start); err != nil {
		return err
	}
	return errors.New("it is not a journal: its lines have no hash chain (`assay mem verify` checks a plain log)")
}

// Close lets go of the log.
func (j *Log) Close() (err error) {
	for _, closer := range j.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// Verify reads the log to its end. A log in a newer format, or with nothing to check, is an error.
func (j *Log) Verify(expected ...journal.Position) (journal.Result, error) {
	var v journal.Verifier
	for _, position := range expected {
		v.Expect(position)
	}
	result, err := v.Verify(io.MultiReader(j, bytes.NewReader(j.torn)))
	if err = cmp.Or(err, result.Newer); err == nil && result.Tip.Seq == 0 && result.Break == nil && result.Contradicted == nil {
		err = errors.New("the log has no records")
	}
	if err != nil {
		return result, fmt.Errorf("%s: %s", j.Name, check.Cause(err))
	}
	return result, nil
}

// ReadSmallFile reads a key or a checkpoint, however it was saved. The error does
// not repeat the name, which may be a private key given in place of its file.
func ReadSmallFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.New(check.Cause(err))
	}
	defer file.Close()
	decoded, err := check.ReadAll(check.Stdin, io.LimitReader(file, 64<<10))
	if err != nil {
		return nil, errors.New(check.Cause(err))
	}
	return []byte(decoded.Text), nil
}
