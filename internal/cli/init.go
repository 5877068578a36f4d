package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/setup"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/report"
)

type initFlags struct {
	agents                                []string
	yes, dryRun, remove, warnOnly, replay bool
	workflow, preCommit                   bool
}

func newInit() *cobra.Command {
	var f initFlags
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Wire assay into this repository's agents, CI and pre-commit",
		Long: `Find the agents in use, show what would be added to their settings in this
repository, and ask. The hook and the MCP server are merged in; every other byte
stays as it is. At a terminal it offers a GitHub workflow and a pre-commit hook
too. With --agent, --workflow or --pre-commit it does only the parts named.

It exits with 1 if a file could not be merged, and with 2 if nothing was
confirmed.`,
		Example: `  assay init
  assay init --agent claude,codex --warn-only --yes
  assay init --workflow --pre-commit
  assay init --remove`,
		RunE: onRepository(f.run),
	}
	flags := cmd.Flags()
	addAgentFlag(cmd, &f.agents)
	flags.BoolVar(&f.workflow, "workflow", false, "the GitHub workflow, .github/workflows/assay.yml")
	flags.BoolVar(&f.preCommit, "pre-commit", false, "the hook in .pre-commit-config.yaml")
	flags.BoolVarP(&f.yes, "yes", "y", false, "make the changes without asking")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the changes and make none")
	flags.BoolVar(&f.remove, "remove", false, "take out what init added")
	flags.BoolVar(&f.warnOnly, "warn-only", false, "only tell you: never send an agent back, or fail a commit or a job")
	flags.BoolVar(&f.replay, "replay", false, "first run assay sessions")
	return cmd
}

// onRepository opens the root that holds a command's one optional folder.
func onRepository(run func(*cobra.Command, *tree.Tree) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return usagef("give one folder at most")
		}
		dir := append(args, ".")[0]
		if info, err := os.Stat(dir); os.IsNotExist(err) {
			return fmt.Errorf("%s: no such file or folder", dir)
		} else if err != nil || !info.IsDir() {
			return usagef("%s is not a folder", dir)
		}
		t, err := tree.Open(tree.FindRoot(dir))
		if err != nil {
			return err
		}
		defer t.Close()
		return run(cmd, t)
	}
}

func addAgentFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringSliceVar(names, "agent", nil, "only the agents in `NAMES`: "+either(hostNames(anyHost)))
	completeWith(cmd, "agent", hostNames(anyHost))
}

// namedAgents gives none if --agent was not used.
func namedAgents(cmd *cobra.Command, names []string) ([]*host.Host, error) {
	if len(names) == 0 && cmd.Flags().Changed("agent") {
		return nil, usagef("--agent is empty")
	}
	for _, name := range names {
		if host.Named(name) == nil {
			return nil, usagef("unknown agent %q: use %s", name, strings.Join(hostNames(anyHost), ", "))
		}
	}
	return slices.DeleteFunc(host.All(), func(a *host.Host) bool { return !slices.Contains(names, a.Name) }), nil
}

func (f *initFlags) run(cmd *cobra.Command, t *tree.Tree) error {
	if f.remove && (f.warnOnly || f.replay) {
		return usagef("--remove cannot be used with --warn-only or --replay")
	}
	if setup.HoldsUserSettings(t) {
		return errors.New("the root is your home folder, whose settings apply to every project: run init in a repository")
	}
	talk := newInterview(cmd, "")
	agents, items, err := f.choose(cmd, t, talk)
	if err != nil {
		return err
	}
	makePlan := setup.Install
	if f.remove {
		makePlan = setup.Remove
	}
	plan, err := makePlan(t, items)
	if err != nil {
		return err
	}
	if f.replay {
		if err := showSessions(cmd, t.Dir()); err != nil {
			return err
		}
	}
	err = f.carryOut(cmd, plan, talk, agents)
	f.printRefusals(cmd, plan.Refused)
	if err == nil && len(plan.Refused) > 0 {
		return errFindings
	}
	return err
}

func (f *initFlags) carryOut(cmd *cobra.Command, plan *setup.Plan, talk *interview, agents []*host.Host) error {
	out := cmd.OutOrStdout()
	if len(plan.Changed) == 0 {
		switch {
		case len(plan.Refused) > 0:
			sayf(out, "nothing was changed")
		case f.remove:
			sayf(out, "nothing to remove")
		case len(agents) == 0:
			sayf(out, "already set up")
		default:
			sayf(out, "already set up; `assay doctor` says whether it runs")
		}
		return nil
	}
	// The lines around a change may hold another server's key.
	fmt.Fprintf(out, "\n%s\n", report.Diff(mask.Redact(plan.Diff()), wantsColour(out)))
	switch {
	case f.dryRun:
		sayf(out, "dry run, so nothing was changed")
		return nil
	case f.yes:
	case talk.in == nil:
		return errors.New("there is no terminal to ask at, so nothing was changed: use --yes to make these changes")
	default:
		if err := talk.confirm("Make these changes?"); err != nil {
			return err
		}
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	for _, item := range plan.Changed {
		if f.remove {
			sayf(out, "removed %s from %s", item.Name, item.Path)
		} else {
			sayf(out, "set up %s in %s", item.Name, item.Path)
		}
	}
	if !f.remove {
		printNextSteps(cmd, plan, agents)
	}
	return nil
}

func printNextSteps(cmd *cobra.Command, plan *setup.Plan, agents []*host.Host) {
	out := cmd.OutOrStdout()
	changed := func(path string) bool {
		return slices.ContainsFunc(plan.Changed, func(item setup.Item) bool { return item.Path == path })
	}
	fmt.Fprintln(out)
	if changed(setup.WorkflowPath) {
		sayf(out, "Commit the workflow. If `assay check` fails today, `assay baseline` accepts what it finds.")
	}
	if changed(setup.PreCommitPath) {
		sayf(out, "Run `pre-commit install`, unless this clone has had it. Everyone needs assay on the PATH.")
	}
	if len(agents) == 0 {
		return
	}
	if !setup.OnPath() {
		sayf(out, "assay is not on the PATH, so the agents cannot start it yet.")
	}
	for _, a := range agents {
		if a.Note != "" && changed(a.Settings) {
			sayf(out, "%s", a.Note)
		}
	}
	sayf(out, "`assay sessions` shows what it would have said of past sessions.")
	sayf(out, "Start a new session. After its first turn, `assay doctor` shows that the hook ran.")
}

func (f *initFlags) printRefusals(cmd *cobra.Command, refused []setup.Refusal) {
	out := cmd.ErrOrStderr()
	for _, r := range refused {
		if f.remove {
			sayf(out, "assay: could not remove %s from %s: %v", r.Name, r.Path, r.Reason)
			sayf(out, "  If assay is still named there, take it out by hand.")
			continue
		}
		sayf(out, "assay: could not merge %s into %s: %v", r.Name, r.Path, r.Reason)
		sayf(out, "  Mend that and run init again, or add this by hand:")
		for line := range strings.Lines(r.Snippet()) {
			fmt.Fprint(out, "    ", line)
		}
	}
}
