package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/memory/act/journaling"
	"github.com/assay-dev/assay/internal/memory/chain"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/memory/verify"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/wording"
)

func newJournal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "journal",
		Short: "Verify, show, checkpoint and erase from a hash-chained log",
		Long: `A journal is an append-only log in which every record commits to the one before
it. Name its FILE, or the memory project whose log it is.`,
		Example: `  assay journal verify log.jsonl
  assay journal show --project api --last 20`,
		Args: noSubcommand,
		RunE: showHelp,
	}
	cmd.AddCommand(newJournalVerify(), newJournalShow(), newJournalCheckpoint(), newJournalKeygen(), newJournalErase())
	return cmd
}

// journalFlags name a log that is not given as a file.
type journalFlags struct{ memFlags }

func (f *journalFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(nonEmpty{&f.project}, "project", "use the log of memory project `NAME`")
	cmd.Flags().Var(nonEmpty{&f.store}, "store", "find the project in the PostgreSQL database at `URL` (default $"+storeVariable+", else .assay/memory)")
}

func (f *journalFlags) source(cmd *cobra.Command, args []string) (chain.Source, error) {
	source := chain.Source{Stdin: cmd.InOrStdin(), Project: f.project, Store: f.storeURL()}
	switch {
	case len(args) == 0:
		return source, nil
	case len(args) > 1:
		return source, usagef("journal %s takes one FILE", cmd.Name())
	case f.project != "" || f.store != "":
		return source, usagef("a FILE cannot be used with --project or --store")
	}
	source.File = args[0]
	return source, checkLogName(args[0])
}

func (f *journalFlags) open(cmd *cobra.Command, args []string) (*chain.Log, error) {
	source, err := f.source(cmd, args)
	if err != nil {
		return nil, err
	}
	log, err := chain.Open(cmd.Context(), source)
	return log, adviseOnLog(err)
}

func adviseOnLog(err error) error {
	if errors.Is(err, store.ErrNoProject) {
		return fmt.Errorf("%w\nname a log's FILE, or a memory project with --project", err)
	}
	return err
}

// checkLogName also keeps a URL, with its password, out of a message about a missing file.
func checkLogName(name string) error {
	switch {
	case name == "":
		return usagef("FILE is empty")
	case journal.IsPostgresURL(name):
		return usagef("FILE is a URL: pass it as --store")
	}
	return nil
}

func newJournalVerify() *cobra.Command {
	var (
		log         journalFlags
		flags       checkFlags
		checkpoints []string
		key         string
	)
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Report the first break in a log's chain",
		Long: `Report the first record that was changed, dropped, repeated or moved. The chain
alone cannot show that a log was cut short or wholly rewritten; a checkpoint can.
Nothing is written.`,
		Example: `  assay journal verify log.jsonl
  assay journal verify --project api --checkpoint api.checkpoint --key journal.key.pub`,
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := log.source(cmd, args)
			if err != nil {
				return err
			}
			if (key == "") != (len(checkpoints) == 0) {
				return usagef("--checkpoint and --key go together")
			}
			req, err := flags.request(nil)
			if err != nil {
				return err
			}
			r, err := chain.Run(cmd.Context(), req, source, checkpoints, key)
			if err != nil {
				return adviseOnLog(err)
			}
			return flags.print(cmd, r)
		},
	}
	log.addTo(cmd)
	// Not addOutputFlags: a break cannot be put in a baseline.
	flags.addFormatFlags(cmd)
	flags.addFailOnFlag(cmd, "error (default), warning, note or never")
	cmd.Flags().BoolVar(&flags.report.All, "all", false, "show every finding in full")
	cmd.Flags().StringArrayVar(&checkpoints, "checkpoint", nil, "demand the record that the checkpoint in `FILE` signed; may be repeated")
	cmd.Flags().Var(nonEmpty{&key}, "key", "trust checkpoints signed by `KEY`: a public key, or its file")
	return cmd
}

func newJournalCheckpoint() *cobra.Command {
	var flags journalFlags
	var key string
	cmd := &cobra.Command{
		Use:   "checkpoint [FILE] --key KEYFILE",
		Short: "Print a signed checkpoint of a log's last record",
		Long: `Verify a log and print a signed checkpoint of its last record. Kept out of reach
of the log's writers, it exposes a log that was later cut short or rewritten.`,
		Example: `  assay journal keygen ~/journal.key
  assay journal checkpoint --project api --key ~/journal.key > api.checkpoint`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if key == "" {
				return usagef("--key is needed: `assay journal keygen KEYFILE` makes one")
			}
			private, err := chain.ReadSmallFile(key)
			if err != nil {
				return fmt.Errorf("--key: %w", err)
			}
			log, err := flags.open(cmd, args)
			if err != nil {
				return err
			}
			defer func() { _ = log.Close() }()
			result, err := log.Verify()
			if err != nil {
				return err
			}
			if result.Break != nil {
				return fmt.Errorf("%s is not signed: %w", log.Name, result.Break)
			}
			signed, err := journal.SignCheckpoint(result.Tip, string(private))
			if err == nil {
				_, err = cmd.OutOrStdout().Write(signed)
			}
			return err
		},
	}
	flags.addTo(cmd)
	cmd.Flags().Var(nonEmpty{&key}, "key", "sign with the private key in `KEYFILE`")
	return cmd
}

func newJournalKeygen() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "keygen KEYFILE",
		Short: "Make a key pair for checkpoints",
		Long: `Write a private key to KEYFILE and its public key to KEYFILE.pub, and print the
public key. Keep KEYFILE where the log's writers cannot read it.`,
		Example: `  assay journal keygen --name ci ~/journal.key`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" || args[0] == "-" {
				return usagef("journal keygen takes the name of the file to write")
			}
			defer interrupt.Hold()()
			public, err := journaling.WriteKeys(args[0], cmp.Or(name, "assay"))
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), public)
			}
			return err
		},
	}
	cmd.Flags().Var(nonEmpty{&name}, "name", "call the key `NAME` in the checkpoints that it signs (default assay)")
	return cmd
}

func newJournalErase() *cobra.Command {
	var flags journalFlags
	var reason string
	cmd := &cobra.Command{
		Use:   "erase FILE SHA... --reason TEXT",
		Short: "Drop the text of records, and record that it was done",
		Long: `Drop the text of records for good. The chain and its checkpoints still verify, and
the erasure is on record with its reason. A sha may be shortened. For a memory
project use "assay mem erase", which clears the project's database too.`,
		Example: `  assay journal erase log.jsonl 3f2a9c --reason "personal data"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			project := flags.project
			if len(args) > 0 {
				project = cmp.Or(project, verify.ProjectOfLog(args[0]))
			}
			switch {
			case project != "" || flags.store != "":
				return fmt.Errorf("a project's database holds the text too: use `assay mem erase --project %s`", cmp.Or(project, "NAME"))
			case len(args) < 2:
				return usagef("journal erase takes a FILE and at least one SHA")
			case reason == "":
				return usagef("--reason is needed")
			}
			if err := checkLogName(args[0]); err != nil {
				return err
			}
			defer interrupt.Hold()()
			erased, err := journaling.Erase(cmd.Context(), args[0], reason, args[1:])
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s erased\n", wording.Plural(erased, "text"))
			}
			return err
		},
	}
	// These are accepted only to point to the right command.
	flags.addTo(cmd)
	cmd.Flags().Lookup("project").Hidden, cmd.Flags().Lookup("store").Hidden = true, true
	cmd.Flags().Var(nonEmpty{&reason}, "reason", "record `TEXT` as the reason, which can never be erased")
	return cmd
}
