package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/assay-dev/assay/internal/kernel"
)

// A fileView is an open log file, as far as its last whole batch.
type fileView struct {
	ctx     context.Context
	file    *os.File
	end     int64  // all of the file if it has a problem
	torn    []byte // what follows end
	unended bool   // the last record lacks its line feed
	last    kernel.Tip
	problem error // with the last records
}

// viewFile finds the end of the log. A writer that sets a torn tail aside may change
// the last bytes under a reader, so trouble counts only in a file that held still.
func viewFile(ctx context.Context, file *os.File) (*fileView, error) {
	for attempt := 0; ; attempt++ {
		before, err := file.Stat()
		if err != nil {
			return nil, err
		}
		if !before.Mode().IsRegular() {
			return nil, &fs.PathError{Op: "read", Path: file.Name(), Err: errors.New("it is not a regular file")}
		}
		view := &fileView{ctx: ctx, file: file, end: before.Size()}
		if err = view.findEnd(); err == nil && view.problem == nil {
			return view, nil
		}
		after, statErr := file.Stat()
		if statErr != nil || attempt == 8 || after.Size() == before.Size() && after.ModTime().Equal(before.ModTime()) {
			return view, err
		}
	}
}

// findEnd walks back to the last line that closes a batch, and verifies from there on.
func (f *fileView) findEnd() error {
	back := backReader{file: f.file, start: f.end}
	var from int64
	for {
		line, offset, err := back.previous()
		if err != nil {
			return err
		}
		var l layout
		if from = offset; line == nil || line[len(line)-1] == '\n' && (!l.cut(trim(line)) || l.More == 0) {
			break
		}
	}
	before, _, err := back.previous()
	if err != nil {
		return err
	}
	v, problem := verifierAfter(before)
	if f.problem = problem; problem != nil {
		return nil //nolint:nilerr // a broken log can still be read
	}
	last := make([]byte, f.end-from)
	if _, err := f.file.ReadAt(last, from); err != nil {
		return err
	}
	settled, offset := 0, 0
	for line := range bytes.Lines(last) {
		if !v.feed(0, line, line[len(line)-1] == '\n') {
			settled = offset + len(trimZeros(line))
		}
		offset += len(line)
	}
	if f.last, f.problem = v.settledTip(); f.problem == nil {
		f.end, f.torn = from+int64(settled), last[settled:]
		f.unended = settled > 0 && last[settled-1] != '\n' && f.last.Seq > 0
	}
	return nil
}

func (f *fileView) tip() (kernel.Tip, error) { return f.last, f.problem }

func (f *fileView) lines(from uint64, visit func([]byte) error) error {
	start, err := f.seek(from)
	if err != nil {
		return err
	}
	return eachLine(io.NewSectionReader(f.file, start, f.end-start), func(number int, line []byte, _ bool) error {
		if number%1024 == 0 && f.ctx.Err() != nil {
			return f.ctx.Err()
		}
		if line = trim(line); len(line) == 0 {
			return nil
		}
		return visit(line)
	})
}

// seek finds a record from the end, since whoever asks will read all that follows it.
// Erasing and re-saving move records, so offsets are never stored.
func (f *fileView) seek(seq uint64) (int64, error) {
	for back := (backReader{file: f.file, start: f.end}); seq > 0; {
		line, offset, err := back.previous()
		if err != nil || line == nil {
			return 0, err
		}
		var l layout
		if _, ok := l.cutHeader(trim(line)); ok && l.Seq <= seq {
			return offset, nil
		}
	}
	return 0, nil
}

func (b *fileBackend) openView(ctx context.Context) (*fileView, error) {
	// Opening a pipe would wait for its writer.
	if info, err := os.Stat(b.path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: b.path, Err: errors.New("it is not a regular file")}
	}
	file, err := os.Open(b.path)
	if err != nil {
		return nil, err
	}
	view, err := viewFile(ctx, file)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("cannot read the log: %w", err)
	}
	return view, nil
}

func (b *fileBackend) view(ctx context.Context, use func(snapshot) error) error {
	view, err := b.openView(ctx)
	if err != nil {
		return err
	}
	defer view.file.Close()
	return use(view)
}

func (b *fileBackend) Stream(ctx context.Context) (*Stream, error) {
	view, err := b.openView(ctx)
	if err != nil {
		return nil, err
	}
	return &Stream{Torn: view.torn, ReadCloser: struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(view.file, 0, view.end), view.file}}, nil
}
