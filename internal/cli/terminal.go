package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// isTerminal reports whether w is a terminal that obeys escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd())) && enableEscapes(file.Fd())
}

func wantsColour(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(w) }

// progressInterval is also the wait before the first line, so that a quick run does not flicker.
const progressInterval = 150 * time.Millisecond

// A progress is one line on a terminal, redrawn as work is done.
type progress struct {
	out   io.Writer
	doing string
	mu    sync.Mutex
	next  time.Time
	drawn bool
}

// startProgress returns the function that updates the line, nil if w is no
// terminal, and the one that erases it.
func startProgress(w io.Writer, doing string) (update func(done, total int), stop func()) {
	if !isTerminal(w) {
		return nil, func() {}
	}
	p := &progress{out: w, doing: doing, next: time.Now().Add(progressInterval)}
	return p.update, p.erase
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); !now.Before(p.next) {
		p.next, p.drawn = now.Add(progressInterval), true
		fmt.Fprintf(p.out, "\r\x1b[K%s: %d of %d", p.doing, done, total)
	}
}

func (p *progress) erase() {
	if p.drawn {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
