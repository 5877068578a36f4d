package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/memory/act/remember"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/text"
)

type memAddCommand struct {
	run                         string
	evidence, parents, replaces []string
	noUpdate                    bool
	text                        string
}

func newMemAdd(mem *memFlags) *cobra.Command {
	c := memAddCommand{run: remember.DefaultRun}
	cmd := &cobra.Command{
		Use:   "add {--evidence FILE[:A-B] | --parents SHA,... | --no-update} TEXT",
		Short: "Record a memory with the evidence that it rests on",
		Long: `Record a memory together with a copy of the lines that it rests on, all or
nothing, and print its sha. A TEXT of "-" is read from stdin.

Evidence is lines of a file, or a tool result or the user's words in an agent's
transcript, wherever it is kept. A memory is refused if its evidence lacks its
numbers, dates, quotations or literals, or shares no word with it, and so is a
secret in any field. One whose support is thin is stored with a warning. The
same fact on the same evidence is stored once.`,
		Example: `  assay mem add --run r1 --evidence worker/pool.py:4-6 "The pool retries 3 times."
  assay mem add --evidence session.jsonl:41 "The suite has 212 tests."
  assay mem add --replaces 3f2a9c --evidence worker/pool.py:5 "It retries 5 times."
  assay mem add --parents 3f2a9c,8be041 "Jobs are retried, then parked."
  assay mem add --run r2 --no-update "nothing new"`,
		Args:    arguments(0, 1, "one TEXT: put it in quotes"),
		PreRunE: c.prepare,
	}
	flags := cmd.Flags()
	flags.Var(nonEmpty{&c.run}, "run", "the `ID` of the agent's run")
	flags.StringArrayVar(&c.evidence, "evidence", nil, "copy `FILE[:A-B]` as evidence; may be repeated")
	flags.StringSliceVar(&c.parents, "parents", nil, "record a summary of the memories with these `SHAS`")
	flags.StringSliceVar(&c.replaces, "replaces", nil, "retract the memories with these `SHAS` in the same write")
	flags.BoolVar(&c.noUpdate, "no-update", false, "record a gate that decided against updating; TEXT is its reason, and optional")
	return newProjectCommand(mem, cmd, c.add)
}

func (c *memAddCommand) prepare(cmd *cobra.Command, args []string) error {
	ways := 0
	for _, given := range []bool{len(c.evidence) > 0, len(c.parents) > 0, c.noUpdate} {
		if given {
			ways++
		}
	}
	switch {
	case ways == 0:
		return usagef("a memory must rest on something: give --evidence, or --parents for a summary")
	case ways > 1:
		return usagef("give only one of --evidence, --parents and --no-update")
	case c.noUpdate && len(c.replaces) > 0:
		return usagef("--no-update replaces nothing: use \"assay mem retract\"")
	case len(args) == 0 && !c.noUpdate:
		return usagef("the memory's TEXT is missing")
	}
	if c.text = strings.Join(args, ""); c.text != "-" {
		return nil
	}
	given, err := io.ReadAll(io.LimitReader(text.NewReader(cmd.InOrStdin()), store.MaxText+1))
	if len(given) > store.MaxText {
		return usagef("the text on stdin takes more than %d bytes, which is the limit", store.MaxText)
	}
	c.text = strings.TrimSpace(strings.ReplaceAll(string(given), "\r\n", "\n"))
	return err
}

func (c *memAddCommand) add(out *printer, p openProject, _ []string) (err error) {
	var added remember.Added
	if ctx := out.cmd.Context(); c.noUpdate {
		added.SHA, err = remember.Decline(ctx, p.Store, p.root, c.run, c.text)
	} else {
		added, err = remember.Add(ctx, p.Store, p.root, remember.Request{
			Run: c.run, Text: c.text, Evidence: c.evidence, Parents: c.parents, Replaces: c.replaces, Anywhere: true,
		})
	}
	if err != nil {
		return err
	}
	if added.Doubt != nil {
		warner(out.cmd)(added.Warning())
	}
	return out.result(struct {
		jsonHead
		SHA      string   `json:"sha"`
		Repeated bool     `json:"repeated,omitzero"`
		Replaced []string `json:"replaced,omitempty"`
		Thin     string   `json:"thin,omitzero"`
	}{p.head(), added.SHA, added.Repeated, added.Replaced, added.Doubt.Reason()}, func() { out.linef("%s", added.SHA) })
}
