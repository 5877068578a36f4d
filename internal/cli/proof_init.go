package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/act/ratchet"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/wording"
)

func newProofInit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start the accounting files from the trust sites found",
		Long: `Write docs/assumptions.md, docs/verification-ratio.toml and a first baseline that
names the trust sites in DIR. From then on the gate fails when one is added.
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
		if start.Numbers != nil {
			sayf(out, "%s found; the baseline is %s", wording.Plural(start.Sites, "trust site"), numberWords(*start.Numbers))
			sayf(out, "next, list the invariants in %s and name a verifier in assay.toml, then use `assay proof run` and `assay proof baseline`", p.Shown(accounting.RatioPath))
		}
		return nil
	})
}
