package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/claim"
	"github.com/assay-dev/assay/internal/read/tree"
)

// readDescription reads the value of --message.
func readDescription(cmd *cobra.Command, name, revision string) (*claim.Description, error) {
	if revision == "" {
		return nil, usagef("--message needs --changed, which gives the diff to hold it to")
	}
	description, input := &claim.Description{}, cmd.InOrStdin()
	if name != "-" {
		file, err := os.Open(name)
		if err == nil {
			defer file.Close()
			description.File, err = filepath.Abs(name)
		}
		if err != nil {
			return nil, fmt.Errorf("--message: %w", err)
		}
		input = file
	}
	const longest = 1 << 20 // GitHub allows 65,536 characters
	raw, err := io.ReadAll(io.LimitReader(input, longest+1))
	if err != nil {
		return nil, fmt.Errorf("--message: %w", err)
	}
	if len(raw) > longest {
		return nil, fmt.Errorf("--message: %s is over 1 MB, which no description is", name)
	}
	text, err := tree.Decode(name, raw)
	if err != nil {
		return nil, fmt.Errorf("--message %s: %w", name, err)
	}
	description.Text = text.Text
	return description, nil
}
