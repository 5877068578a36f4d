// Assay checks what AI agents claim against the evidence.
package main

import (
	"os"

	"github.com/assay-dev/assay/internal/cli"
)

func main() { os.Exit(cli.Main()) }
