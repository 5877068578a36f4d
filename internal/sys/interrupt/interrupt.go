// Package interrupt decides what Ctrl-C, SIGTERM and SIGHUP do. They end the
// process at once, unless a write is under way or a command winds down by itself.
package interrupt

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// patience is how long a held signal waits before the user is told why.
const patience = time.Second

var state struct {
	sync.Mutex
	holds    int
	pending  os.Signal // came during a hold
	cancel   context.CancelFunc
	cleanups map[*func()]bool
}

// Watch takes over the signals, for the life of the process. Without it, the rest of the package defers nothing.
func Watch(notices io.Writer) {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // as under nohup
			signal.Notify(signals, sig)
		}
	}
	go func() {
		for sig := range signals {
			receive(sig, notices)
		}
	}()
}

func receive(sig os.Signal, notices io.Writer) {
	state.Lock()
	defer state.Unlock()
	switch {
	case state.cancel != nil:
		state.cancel()
	case state.holds > 0 && state.pending == nil:
		state.pending = sig
		time.AfterFunc(patience, func() { fmt.Fprintln(notices, "assay: finishing a write; interrupt again to stop now") })
	default:
		die(sig)
	}
}

// die ends the process by the signal itself, so that a calling shell stops too. The lock stays held.
func die(sig os.Signal) {
	for clean := range state.cleanups {
		(*clean)()
	}
	signal.Reset(sig)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(sig) == nil {
		time.Sleep(patience)
	}
	number, _ := sig.(syscall.Signal)
	os.Exit(128 + int(number)) // Windows cannot send it
}

// Hold puts a signal off until release is called. Holds nest, and a second signal does not wait.
func Hold() (release func()) {
	state.Lock()
	defer state.Unlock()
	state.holds++
	return func() {
		state.Lock()
		defer state.Unlock()
		if state.holds--; state.holds == 0 && state.pending != nil {
			die(state.pending)
		}
	}
}

// Context makes a signal cancel the context instead, until stop is called. It is for a command
// whose children have process groups of their own, which the terminal's signals do not reach.
func Context(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	state.Lock()
	defer state.Unlock()
	outer := state.cancel
	state.cancel = cancel
	return ctx, func() {
		state.Lock()
		defer state.Unlock()
		state.cancel = outer
		cancel()
	}
}

// Cleanup has clean called once: by the function that it returns, or else when a signal ends the process.
func Cleanup(clean func()) (now func()) {
	clean = sync.OnceFunc(clean)
	state.Lock()
	defer state.Unlock()
	if state.cleanups == nil {
		state.cleanups = map[*func()]bool{}
	}
	state.cleanups[&clean] = true
	return func() {
		clean()
		state.Lock()
		defer state.Unlock()
		delete(state.cleanups, &clean)
	}
}
