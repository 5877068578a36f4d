// Package cli is the command line: it parses arguments, calls and prints.
//
// Each command is one file. One that checks fills in an audit.Request and leaves settings,
// suppressions and masking to the driver, so it cannot disagree with the hook or MCP.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

// Exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// errFindings ends a command whose report, already printed, has failing findings.
var errFindings = errors.New("findings")

// Main runs assay with the process's arguments and returns its exit code.
func Main() int {
	survivePipe()
	interrupt.Watch(os.Stderr)
	setGCPercent(gcPercent)
	watchHeap()
	root := newRoot()
	stopProgress := func() {}
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) { stopProgress = showProgress(cmd) }
	cmd, err := root.ExecuteC()
	stopProgress()
	switch {
	case err == nil, isClosedPipe(err):
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	printError(os.Stderr, err)
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return exitTrouble
}

// isClosedPipe reports whether all that went wrong is that nobody reads the output.
// A broken connection to a database is no such thing, nor is a failure that came with it.
func isClosedPipe(err error) bool {
	switch err := err.(type) { //nolint:errorlint // every branch of a joined error must be seen
	case *fs.PathError:
		return err.Path == os.Stdout.Name() && isBrokenPipe(err)
	case interface{ Unwrap() []error }:
		return !slices.ContainsFunc(err.Unwrap(), func(part error) bool { return !isClosedPipe(part) })
	case interface{ Unwrap() error }:
		return isClosedPipe(err.Unwrap())
	}
	return false
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Check what AI agents claim against the evidence",
		Long: `assay checks what AI agents claim against the evidence, offline and with the
same answer every time.

It exits with 0 if no finding reaches --fail-on, with 1 if one does, and with 2
if it could not run.`,
		Example: `  assay check                  # everything under the working directory
  assay sessions               # what this repository's agents claimed, and what held
  assay cite --fix docs        # repair citations whose target moved
  assay explain cite/moved     # why a rule matters, and what to do
  assay init                   # check each turn of this repository's agents`,
		Args:          noSubcommand,
		RunE:          showHelp,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("assay {{.Version}}\n")
	root.SetOut(os.Stdout) // or cobra complains on stderr when the version meets a closed pipe
	root.SetFlagErrorFunc(flagError)
	root.SetHelpCommand(newHelp())
	cobra.EnableCommandSorting = false
	addByJob(root, "Check documents", newCheck(), newCite(), newFetch(), newBaseline(), newExplain())
	addByJob(root, "Check an agent as it works", newSessions(), newInit(), newDoctor(), newHook(), newMCP())
	addByJob(root, "Keep and verify memory", newMem(), newJournal())
	addByJob(root, "Score and improve a research run", newScore(), newLoop(), newProposal())
	addByJob(root, "Check code and proofs", newDet(), newProof())
	root.AddCommand(newMan())
	addCompletion(root)
	return root
}

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func printError(w io.Writer, err error) {
	for line := range strings.Lines(mask.RedactArguments(err.Error(), os.Args[1:])) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintln(w, "assay:", report.Safe(line))
		}
	}
}
