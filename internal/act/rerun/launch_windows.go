package rerun

import (
	"context"
	"errors"
	"io"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// launch holds a run's output in memory, as a command cannot inherit further pipes here.
func launch(ctx context.Context, c proc.Command, unset []string, stdout, stderr io.Writer) (proc.Result, error) {
	for _, name := range unset {
		c.Env = append(c.Env, name+"=")
	}
	c.MaxOutput = 1 << 30
	r := proc.Run(ctx, c)
	if r.Stdout.Truncated || r.Stderr.Truncated {
		return r, errors.New("the command printed more than 1 GiB: have it write a file, and name that with --output")
	}
	_, outErr := stdout.Write(r.Stdout.Bytes)
	_, errErr := stderr.Write(r.Stderr.Bytes)
	return r, errors.Join(outErr, errErr)
}
