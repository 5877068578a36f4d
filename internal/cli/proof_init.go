package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/act/ratchet"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/wording"
)

func newProofInit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Find the project's verifier, and pin its theorems and trust sites",
		Long: `Write docs/assumptions.md, docs/verification-ratio.toml and a first baseline that
pins the theorems and trust sites in DIR. From then on the gate fails when a
statement changes or a site is added.
If assay.toml names no verifier, add those that the project's files call for.
No file is overwritten.`,
		Example: `  assay proof init
  assay proof init crates/vault`,
	}
	return onProject(cmd, gate.OpenFolder, func(p *gate.Project) error {
		start, err := ratchet.Init(p, cmp.Or(committer(p), "assay proof init"))
		out := cmd.OutOrStdout()
		for _, name := range start.Written {
			sayf(out, "wrote %s", p.Shown(name))
		}
		if err != nil {
			return err
		}
		for _, name := range start.Kept {
			sayf(out, "kept %s", p.Shown(name))
		}
		for _, found := range start.Verifiers {
			sayf(out, "%s", found)
		}
		if start.Numbers != nil {
			sayf(out, "%s pinned and %s found; the baseline is %s", wording.Plural(start.Theorems, "theorem"), wording.Plural(start.Sites, "trust site"), numberWords(*start.Numbers))
			next := "use `assay proof run` and `assay proof baseline`"
			if len(proofconf.Table.Of(p.Config).Verifiers) == 0 {
				next = "name a verifier in assay.toml, then " + next
			}
			sayf(out, "next, %s; invariants go in %s", next, p.Shown(accounting.RatioPath))
		}
		return nil
	})
}
