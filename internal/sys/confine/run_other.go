//go:build !linux

package confine

import (
	"context"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// Available reports whether Run will confine a command, or else refuse to start it.
func Available() bool { return false }

// Run runs c unconfined, since this system has no Landlock.
func Run(ctx context.Context, c proc.Command, _ []string) (proc.Result, Confinement) {
	return proc.Run(ctx, c), Unconfined("Landlock exists only on Linux")
}
