package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/act/prove"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/progress"
)

type proofRunCommand struct {
	checkFlags
	only []string
}

func newProofRun() *cobra.Command {
	var c proofRunCommand
	cmd := &cobra.Command{
		Use:   "run [DIR]",
		Short: "Run the verifiers, write their receipts, and run the gate",
		Long: `Run each [[proof.verifier]] in the assay.toml of the project in DIR, or the nearest
above it, and write its receipt to .assay/receipts. Then report each obligation's
result and the gate's verdict.

This starts the commands that assay.toml names, so use it only on a project whose
code you would run. Commit the receipts: "assay proof check" needs no verifier.`,
		Example: `  assay proof run
  assay proof run --only kernel --format json`,
		Args: arguments(0, 1, "at most one DIR"),
		RunE: c.run,
	}
	c.addOutputFlags(cmd, "error (default), warning, note or never")
	cmd.Flags().StringArrayVar(&c.only, "only", nil, "run only the verifier `NAME` (repeatable)")
	cmd.Flags().BoolVar(&c.report.All, "all", false, "list every obligation, and every finding in full")
	return cmd
}

func (c *proofRunCommand) run(cmd *cobra.Command, args []string) error {
	opts, err := c.request(args)
	if err != nil {
		return err
	}
	ran, err := c.prove(cmd, dirOf(args))
	if err != nil {
		return err
	}
	r, err := gate.Run(cmd.Context(), opts, "", ran.Checker())
	if err != nil {
		return err
	}
	return c.print(cmd, r)
}

func (c *proofRunCommand) prove(cmd *cobra.Command, dir string) (*gate.VerifierRuns, error) {
	project, err := gate.Open(dir, checkers.All)
	if err != nil {
		return nil, err
	}
	defer project.Close()
	opts := prove.Options{Dir: project.Tree.Dir()}
	if opts.Verifiers, err = c.chosen(project); err != nil {
		return nil, err
	}
	files, err := accounting.Load(project.Tree, ".")
	if err != nil {
		return nil, err
	}
	for _, invariant := range files.Ratio.Invariants {
		opts.Listed = append(opts.Listed, accounting.Names(invariant.Discharged)...)
	}
	opts.Started = func(name string) { progress.Of(cmd.Context()).Titlef("%s: started %s", cmd.CommandPath(), name) }
	// Verifiers have process groups of their own, which Ctrl-C does not reach.
	ctx, stop := interrupt.Context(cmd.Context())
	defer stop()
	outcomes, err := prove.Run(ctx, opts)
	ran := &gate.VerifierRuns{Files: files}
	for _, outcome := range outcomes {
		ran.Receipts, ran.Written = append(ran.Receipts, outcome.Receipt), append(ran.Written, outcome.Written)
	}
	return ran, err
}

func (c *proofRunCommand) chosen(project *gate.Project) ([]proofconf.Verifier, error) {
	verifiers := proofconf.Table.Of(project.Config).Verifiers
	if len(verifiers) == 0 {
		return nil, fmt.Errorf("there is nothing to run: add a [[proof.verifier]] with name, kind and files to %s", project.Shown(config.FileName))
	}
	var names []string
	for _, v := range verifiers {
		names = append(names, v.Name)
	}
	for _, name := range c.only {
		if !slices.Contains(names, name) {
			return nil, usagef("no verifier is named %q: the verifiers are %s", name, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(verifiers), func(v proofconf.Verifier) bool {
		return c.only != nil && !slices.Contains(c.only, v.Name)
	}), nil
}
