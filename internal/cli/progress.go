package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/progress"
)

// speaksProtocol annotates a command whose streams belong to a program, and so never show progress.
const speaksProtocol = "protocol"

// showProgress has every command show a status line on a terminal, whenever it has been silent for a while.
// Its streams clear the line before they are used, so no command need think of it.
func showProgress(cmd *cobra.Command) (stop func()) {
	if _, silent := cmd.Annotations[speaksProtocol]; silent || !isTerminal(os.Stderr) {
		return func() {}
	}
	const every = 200 * time.Millisecond
	ctx, meter := progress.Start(cmd.Context(), cmd.CommandPath(), statusLine{os.Stderr}, every)
	cmd.SetContext(ctx)
	shared := &screen{meter: meter}
	cmd.SetErr(stream{os.Stderr, shared})
	// What goes into a pipe may come out on the terminal.
	if info, err := os.Stdout.Stat(); isTerminal(os.Stdout) || err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 {
		cmd.SetOut(stream{os.Stdout, shared})
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		cmd.SetIn(stream{os.Stdin, shared})
	}
	return interrupt.Cleanup(meter.Stop)
}

// A statusLine is the last line of a terminal.
type statusLine struct{ terminal *os.File }

const eraseLine = "\r\x1b[K"

func (l statusLine) Show(status string) {
	if inBackground(l.terminal.Fd()) {
		return
	}
	// A line that wraps cannot be erased.
	text := []rune(report.Safe(status))
	if width, _, err := term.GetSize(int(l.terminal.Fd())); err == nil && width > 0 {
		text = text[:min(len(text), width-1)]
	}
	fmt.Fprint(l.terminal, eraseLine+string(text))
}

func (l statusLine) Hide() {
	if !inBackground(l.terminal.Fd()) {
		fmt.Fprint(l.terminal, eraseLine)
	}
}

// A screen is the terminal that the standard streams share with the status line.
type screen struct {
	meter *progress.Meter
	mu    sync.Mutex
	ended func() // set while the last line is unfinished, as a question is, since the status would overwrite it
}

// use keeps the status away during a read or a write, and afterwards until the line is finished.
func (s *screen) use(transfer func([]byte) (int, error), data []byte) (int, error) {
	defer s.meter.Hold()()
	n, err := transfer(data)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case n == 0:
	case data[n-1] != '\n' && s.ended == nil:
		s.ended = s.meter.Hold()
	case data[n-1] == '\n' && s.ended != nil:
		s.ended()
		s.ended = nil
	}
	return n, err
}

// A stream is a standard stream on a screen.
type stream struct {
	file *os.File
	*screen
}

func (s stream) Read(data []byte) (int, error)  { return s.use(s.file.Read, data) }
func (s stream) Write(data []byte) (int, error) { return s.use(s.file.Write, data) }

// fileOf gives the file behind a writer, or nil.
func fileOf(w io.Writer) *os.File {
	if s, ok := w.(stream); ok {
		return s.file
	}
	file, _ := w.(*os.File)
	return file
}
