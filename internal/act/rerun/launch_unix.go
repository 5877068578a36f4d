//go:build !windows

package rerun

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// pipeGrace is how long to wait for a pipe that a process outside the command's group holds open.
const pipeGrace = time.Second

// launch runs a command with its output streamed, where proc would keep it in memory.
// The shell only moves descriptors and becomes the command: it never reads the arguments.
func launch(ctx context.Context, c proc.Command, unset []string, stdout, stderr io.Writer) (proc.Result, error) {
	script := `exec "$@" >&3 2>&4 3>&- 4>&-`
	if len(unset) > 0 {
		script = "unset " + strings.Join(unset, " ") + "; " + script
	}
	c.Args = append([]string{"/bin/sh", "-c", script, "sh"}, c.Args...)
	var copying sync.WaitGroup
	defer copying.Wait()
	for _, to := range []io.Writer{stdout, stderr} {
		reader, writer, err := os.Pipe()
		if err != nil {
			return proc.Result{}, err
		}
		defer func() {
			_ = writer.Close()
			_ = reader.SetReadDeadline(time.Now().Add(pipeGrace))
		}()
		c.Files = append(c.Files, writer)
		copying.Go(func() {
			defer reader.Close()
			_, _ = io.Copy(to, reader)
		})
	}
	return proc.Run(ctx, c), nil
}
