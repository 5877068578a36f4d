//go:build !linux

package confine

import (
	"context"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// Run runs c unconfined, since this system has no Landlock.
func Run(ctx context.Context, c proc.Command, _ []string) (proc.Result, Confinement) {
	return proc.Run(ctx, c), Unconfined("Landlock exists only on Linux")
}
