package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
)

var (
	// ErrNoObject means that the clone lacks an object, as a partial clone may.
	ErrNoObject = errors.New("the content is not in this clone")
	// ErrTooLarge means that an object is over the size that the caller allows.
	ErrTooLarge = errors.New("the object is too large")

	errAmbiguous = errors.New("the name fits several objects")
)

type object struct {
	id, kind string
	data     []byte
}

// batch is one `git cat-file --batch`, started on first use and again after
// anything that leaves its output out of step.
type batch struct {
	mu     sync.Mutex
	cmd    *exec.Cmd
	cancel context.CancelFunc
	in     io.WriteCloser
	out    *bufio.Reader
}

func (r *Repo) object(name, kind string, limit int64) (object, error) {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return object{}, ErrNoObject // a line end would smuggle in a second request
	}
	b := &r.objects
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cmd == nil {
		if err := b.start(r); err != nil {
			return object{}, fmt.Errorf("git: %w", err)
		}
	}
	defer time.AfterFunc(patience, b.cancel).Stop()
	found, inStep, err := b.ask(name, limit)
	if !inStep {
		b.stop()
	}
	// A commit is asked for by any name, and the rest by ids that the repository gave.
	if errors.Is(err, ErrNoObject) && kind != "commit" {
		r.gaps.add(gapObjects)
	}
	if err == nil && found.kind != kind {
		return object{}, ErrNoObject
	}
	return found, err
}

func (b *batch) start(r *Repo) (err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	cmd := r.command(ctx, "cat-file", "--batch")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if pipe, ok := out.(*os.File); ok {
		pipe.Fd() // makes reads block: going through the poller costs more than git takes to answer
	}
	b.cmd, b.cancel, b.in, b.out = cmd, cancel, in, bufio.NewReaderSize(out, 64<<10)
	return nil
}

// ask treats the death of git as a missing object: that is how git answers
// some bad revisions, and objects that it may not fetch.
func (b *batch) ask(name string, limit int64) (found object, inStep bool, err error) {
	if _, err := io.WriteString(b.in, name+"\n"); err != nil {
		return object{}, false, ErrNoObject
	}
	header, err := b.out.ReadString('\n')
	switch {
	case strings.HasSuffix(header, " missing\n"):
		return object{}, true, ErrNoObject
	case strings.HasSuffix(header, " ambiguous\n"):
		return object{}, true, errAmbiguous
	}
	words := strings.Fields(header)
	if err != nil || len(words) != 3 {
		return object{}, false, ErrNoObject
	}
	size, err := strconv.ParseInt(words[2], 10, 64)
	if err != nil || size < 0 || size > limit {
		return object{}, false, ErrTooLarge
	}
	data := make([]byte, size+1) // a line end follows the content
	if _, err := io.ReadFull(b.out, data); err != nil {
		return object{}, false, ErrNoObject
	}
	return object{words[0], words[1], data[:size]}, true, nil
}

func (b *batch) stop() {
	if b.cmd == nil {
		return
	}
	_ = b.in.Close()
	b.cancel()
	_ = b.cmd.Wait() // it only reads, so how it ends does not matter
	b.cmd = nil
}
