package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/loop/rollup"
	"github.com/assay-dev/assay/internal/research/run"
)

// proposalFlags are the flags of every "proposal" command.
type proposalFlags struct {
	root string
	json bool
	key  string
}

func (f *proposalFlags) addKey(cmd *cobra.Command) { addKeyFlag(cmd, &f.key) }

func (f *proposalFlags) interview(cmd *cobra.Command) *interview { return newInterview(cmd, f.key) }

func newProposal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "proposal",
		Short: "Review, approve and apply proposed changes to the harness",
		Long: `A defect that the next run would hit too is fixed in the harness: the rule and
agent files. Each such change is a numbered item, and waits for a person's yes.

DIR is the folder that the proposal is about (default: the working directory).`,
		Example: `  assay proposal list research/acme
  assay proposal review research/acme      # step through the items
  assay proposal approve research/acme AH1
  assay proposal apply research/acme AH1`,
		Args: noSubcommand,
		RunE: showHelp,
	}
	f := &proposalFlags{}
	cmd.AddCommand(newProposalList(f), newProposalShow(f), newProposalApprove(f), newProposalReject(f), newProposalApply(f),
		newProposalReview(f), newProposalRollup(f), newProposalApprovers(f))
	return cmd
}

// complete adds the common flags. What a command printed before it failed is still shown.
func (f *proposalFlags) complete(cmd *cobra.Command, do func(*printer, []string) error) *cobra.Command {
	cmd.Flags().Var(nonEmpty{&f.root}, "root", "find the harness and the settings in `DIR` (default: the repository)")
	addJSONFlag(cmd, &f.json, "write `FORMAT`: text or json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out := &printer{cmd: cmd, json: f.json}
		return errors.Join(do(out, args), out.flush())
	}
	return cmd
}

// onBook completes a command whose arguments are [DIR] and then, if it takes any, items.
func (f *proposalFlags) onBook(cmd *cobra.Command, takesItems func() bool, do func(*printer, *approval.Book, []*approval.Entry) error) *cobra.Command {
	return f.complete(cmd, func(out *printer, args []string) error {
		dir, wanted := ".", takesItems()
		if len(args) > 0 && (!wanted || namesFolder(args, cmd)) {
			dir, args = args[0], args[1:]
		}
		switch {
		case wanted && len(args) == 0:
			return usagef("%q takes an item's number; \"assay proposal review\" steps through them all", cmd.CommandPath())
		case !wanted && len(args) > 0:
			return usagef("%q takes no item here", cmd.CommandPath())
		}
		book, err := approval.Open(cmd.Context(), dir, f.root)
		if err != nil {
			return err
		}
		defer func() { _ = book.Close() }()
		if !book.Exists() {
			return fmt.Errorf("%s has no %s: `assay loop` and `assay score --write` write one", dir, run.ProposalFile)
		}
		entries := make([]*approval.Entry, len(args))
		for i, id := range args {
			if entries[i], err = book.Find(id); err != nil {
				return errors.Join(err, book.Tampering())
			}
		}
		return do(out, book, entries)
	})
}

// namesFolder tells DIR from an item as the first argument. Only "apply" takes several items.
func namesFolder(args []string, cmd *cobra.Command) bool {
	info, err := os.Stat(args[0])
	return err == nil && info.IsDir() || len(args) > 1 && cmd.Name() != "apply"
}

func withItems() bool    { return true }
func withoutItems() bool { return false }

func newProposalList(f *proposalFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [DIR]",
		Short:   "List the proposed changes, and where each stands",
		Example: `  assay proposal list research/acme`,
		Args:    arguments(0, 1, "at most one DIR"),
	}
	return f.onBook(cmd, withoutItems, func(out *printer, book *approval.Book, _ []*approval.Entry) error {
		return errors.Join(out.items(book, book.Entries, func() { out.itemList(book.Entries) }), book.Tampering())
	})
}

func newProposalShow(f *proposalFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show [DIR] ITEM",
		Short:   "Show one proposed change, with its patch",
		Example: `  assay proposal show research/acme AH1`,
		Args:    arguments(1, 2, "[DIR] and one ITEM"),
	}
	return f.onBook(cmd, withItems, func(out *printer, book *approval.Book, entries []*approval.Entry) error {
		return errors.Join(out.items(book, entries, func() { out.item(entries[0]) }), book.Tampering())
	})
}

func newProposalRollup(f *proposalFlags) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "rollup DIR...",
		Short: "Write the cross-target synthesis of several runs",
		Long: `Find what recurs across research runs. A pattern is promoted only when two
independent targets hit it. Targets of one category, set under
[proposal.categories] in assay.toml, are one vote, and so are all with none.`,
		Example: "  assay proposal rollup research/* --output synthesis.md",
		Args:    arguments(1, -1, "the folders of research runs"),
	}
	cmd.Flags().VarP(nonEmpty{&output}, "output", "o", "write the Markdown to `FILE` (default: standard output)")
	return f.complete(cmd, func(out *printer, dirs []string) error {
		synthesis, err := rollup.Make(cmd.Context(), dirs, f.root)
		if err == nil && output != "" {
			err = synthesis.Write(namedFile(output, append(dirs, f.root)...))
		}
		if err != nil {
			return err
		}
		return out.result(struct {
			Version int `json:"version"`
			*rollup.Synthesis
		}{proposalJSONVersion, synthesis}, func() {
			if output != "" {
				out.linef("wrote %s", output)
				return
			}
			out.lines(synthesis.Markdown())
		})
	})
}
