package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/setup"
	"github.com/assay-dev/assay/internal/read/tree"
)

// choose gives the agents that init is about, and all the items. Naming any part leaves out the others.
func (f *initFlags) choose(cmd *cobra.Command, t *tree.Tree, talk *interview) ([]*host.Host, []setup.Item, error) {
	agents, err := namedAgents(cmd, f.agents)
	if err != nil {
		return nil, nil, err
	}
	workflow, preCommit := f.workflow, f.preCommit
	switch {
	case len(agents) > 0 || workflow || preCommit:
	case f.remove:
		agents, workflow, preCommit = host.All(), true, true
	default:
		for _, found := range setup.Find(t) {
			sayf(cmd.OutOrStdout(), "found %s (%s)", found.Title, found.Sign)
			agents = append(agents, found.Host)
		}
		// These bind the whole team, so --yes alone does not add them.
		workflow = setup.LacksWorkflow(t) && f.offer(cmd, talk, "workflow", "GitHub's settings", "check each push and pull request")
		preCommit = setup.LacksPreCommit(t) && f.offer(cmd, talk, "pre-commit", "pre-commit's settings", "check each commit")
	}
	var items []setup.Item
	for _, a := range agents {
		items = append(items, setup.Items(a, f.warnOnly)...)
	}
	if workflow {
		items = append(items, setup.Workflow(version(), f.warnOnly))
	}
	if preCommit {
		items = append(items, setup.PreCommit(f.warnOnly))
	}
	if len(items) == 0 {
		return nil, nil, usagef("found no agent in %s or on this machine: name one with --agent, or use --workflow or --pre-commit", t.Dir())
	}
	return agents, items, nil
}

// offer asks about a part. Where it cannot, it names the part's flag. A flag set to false declines beforehand.
func (f *initFlags) offer(cmd *cobra.Command, talk *interview, flag, found, purpose string) bool {
	switch {
	case cmd.Flags().Changed(flag):
		return false
	case f.yes || talk.in == nil:
		sayf(cmd.OutOrStdout(), "found %s: to %s too, run `assay init --%s`", found, purpose, flag)
		return false
	}
	return talk.confirm("Found "+found+". Have assay "+purpose+" too?") == nil
}
