package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A JournalSource names a log: File, which is "-" for Stdin, or else a memory project's.
type JournalSource struct {
	File           string
	Stdin          io.Reader
	Project, Store string
}

// A JournalSummary describes the part of a log whose links hold.
type JournalSummary struct {
	Records     uint64 `json:"records"`
	Epoch       uint64 `json:"epoch"`
	Hash        string `json:"hash"`
	Erased      int    `json:"erased"`
	Checkpoints int    `json:"checkpoints"` // those that held
	Broken      bool   `json:"broken"`
	Torn        bool   `json:"torn"`
}

// An OpenedJournal is a log's bytes at one moment, to be closed after use.
type OpenedJournal struct {
	io.Reader        // without the torn tail
	Name      string // for messages
	torn      []byte
	path      string // on disk, or empty
	closers   []io.Closer
}

// OpenJournal refuses a file that is not a journal. It writes nothing.
func OpenJournal(ctx context.Context, source JournalSource) (*OpenedJournal, error) {
	j := &OpenedJournal{Name: source.File}
	var err error
	switch info, statErr := os.Stat(source.File); {
	case source.File == "":
		err = j.openProject(ctx, source)
	case source.File == stdinName:
		j.Reader = source.Stdin
	case statErr == nil && !info.IsDir() && !info.Mode().IsRegular():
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
			err = fmt.Errorf("%s: %s", j.Name, cause(err))
		}
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

func (j *OpenedJournal) openProject(ctx context.Context, source JournalSource) error {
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
		j.path, j.Name = place.LogPath(), relative(here, place.LogPath())
	}
	return j.use(view.Log(ctx))
}

func (j *OpenedJournal) use(stream *journal.Stream, err error) error {
	if err == nil {
		j.Reader, j.torn, j.closers = stream, stream.Torn, append([]io.Closer{stream}, j.closers...)
	}
	return err
}

// recognise lets an empty file through, since a checkpoint may show that it was emptied.
func (j *OpenedJournal) recognise(known bool) error {
	const sniffed = 64 << 10
	buffered := bufio.NewReaderSize(j.Reader, sniffed)
	if start, _ := buffered.Peek(2); string(start) == "\xff\xfe" || string(start) == "\xfe\xff" {
		// As Windows PowerShell saves what is redirected.
		buffered = bufio.NewReaderSize(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered), sniffed)
	}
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
	return errors.New("it is not a journal: its lines have no hash chain (`assay mem verify` checks a plain log)")
}

// Close lets go of the log.
func (j *OpenedJournal) Close() (err error) {
	for _, closer := range j.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// Verify reads the log to its end. A log in a newer format, or with nothing to check, is an error.
func (j *OpenedJournal) Verify(expected ...journal.Position) (journal.Result, error) {
	var v journal.Verifier
	for _, position := range expected {
		v.Expect(position)
	}
	result, err := v.Verify(io.MultiReader(j, bytes.NewReader(j.torn)))
	if err = cmp.Or(err, result.Newer); err == nil && result.Tip.Seq == 0 && result.Break == nil && result.Contradicted == nil {
		err = errors.New("the log has no records")
	}
	if err != nil {
		return result, fmt.Errorf("%s: %s", j.Name, cause(err))
	}
	return result, nil
}

// RunJournal verifies a log's chain, and holds it against checkpoint files signed by key,
// which is a public key or its file. No baseline or suppression applies: a break is never old news.
func RunJournal(ctx context.Context, source JournalSource, checkpoints []string, key string, opts Options) (*Report, error) {
	j, err := OpenJournal(ctx, source)
	if err != nil {
		return nil, err
	}
	defer func() { _ = j.Close() }()
	if opts.Paths = nil; j.path != "" {
		opts.Paths = []string{j.path}
	}
	report := &Report{}
	err = eachScope(opts, report, func(s *scope) error {
		expected, err := s.openCheckpoints(checkpoints, key)
		if err != nil {
			return err
		}
		result, err := j.Verify(expected...)
		if err != nil {
			return err
		}
		report.Summary.Journal = summariseJournal(result, expected)
		path := j.Name
		if j.path != "" {
			path = relative(s.root, s.targets[0].path)
		}
		s.add(result.Findings(path)...)
		s.regrade()
		s.publish()
		for _, f := range report.Findings {
			if j.path == "" && f.RootPath == path {
				f.Path, f.RepoPath = path, path // it is no file, so it is the same from any folder
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	report.finish(opts)
	return report, nil
}

func summariseJournal(result journal.Result, expected []journal.Position) *JournalSummary {
	summary := &JournalSummary{
		Records: result.Tip.Seq, Epoch: result.Tip.Epoch, Hash: result.Tip.Hash,
		Erased: result.Erased, Broken: result.Break != nil, Torn: result.TornLine > 0,
	}
	for _, position := range expected {
		if position.Seq <= result.Tip.Seq {
			summary.Checkpoints++
		}
	}
	for _, contradicted := range result.Contradicted {
		if contradicted.Seq <= result.Tip.Seq {
			summary.Checkpoints--
		}
	}
	return summary
}

func (s *scope) openCheckpoints(names []string, key string) (positions []journal.Position, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	// A key has two + in it. Anything else that cannot be read was meant as a file.
	if text, err := ReadSmallFile(key); err == nil {
		key = string(text)
	} else if strings.Count(key, "+") < 2 {
		return nil, fmt.Errorf("--key: %w", err)
	}
	for _, name := range names {
		text, err := ReadSmallFile(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		position, err := journal.OpenCheckpoint(text, key)
		switch {
		case errors.Is(err, journal.ErrUnsigned):
			path := stdinName
			if t, err := resolve(name); err == nil {
				path = relative(s.root, t.path)
			}
			s.add(journal.BadCheckpoint.At(path, 1, err.Error()))
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		default:
			positions = append(positions, position)
		}
	}
	return positions, nil
}

// ReadSmallFile reads a key or a checkpoint, however it was saved. The error does
// not repeat the name, which may be a private key given in place of its file.
func ReadSmallFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.New(cause(err))
	}
	defer file.Close()
	decoded, err := decode(stdinName, io.LimitReader(file, 64<<10))
	if err != nil {
		return nil, errors.New(cause(err))
	}
	return []byte(decoded.Text), nil
}

// ProjectOfLog gives the memory project whose log a file is, or "".
func ProjectOfLog(name string) string {
	t, err := resolve(name)
	if err != nil {
		return ""
	}
	if place, part, ok := placeOf(t); ok && part == store.LogName {
		return place.Project
	}
	return ""
}
