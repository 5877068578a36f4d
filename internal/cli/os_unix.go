//go:build !windows

package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// survivePipe turns a closed pipe into a write error, so that `assay check | head`
// still exits with the verdict. Unlike Ignore, Notify is not inherited by children.
func survivePipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func isBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func enableEscapes(uintptr) bool { return true }

// inBackground reports whether a shell has given the terminal to another job.
func inBackground(terminal uintptr) bool {
	foreground, err := unix.IoctlGetInt(int(terminal), unix.TIOCGPGRP)
	return err == nil && foreground != syscall.Getpgrp()
}
