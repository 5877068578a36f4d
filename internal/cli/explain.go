package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/report"
)

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE]",
		Short: "Say why a rule matters and what to do, or list the rules",
		Example: `  assay explain
  assay explain cite/moved
  assay explain 'secret/*'`,
		Args: arguments(0, 1, "one RULE, or a pattern in quotes"),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			var ids []cobra.Completion
			for _, rule := range audit.Rules(checkers.All) {
				ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Title))
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, describe := audit.Rules(checkers.All), report.RuleList
			if len(args) == 1 {
				var err error
				if rules, err = rules.Select(args[0]); err != nil {
					return err
				}
				describe = report.Explanation
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), describe(rules))
			return err
		},
	}
}
