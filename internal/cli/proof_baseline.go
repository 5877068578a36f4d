package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/loop/approval"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/act/ratchet"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

// onProject makes a command run on the project that open finds from its optional DIR.
func onProject(cmd *cobra.Command, open func(string, check.Set) (*gate.Project, error), run func(*gate.Project) error) *cobra.Command {
	cmd.Args = arguments(0, 1, "at most one DIR")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := open(dirOf(args), checkers.All)
		if err != nil {
			return err
		}
		defer p.Close()
		return run(p)
	}
	return cmd
}

// committer is who git would name as the author of a commit in the project, or "".
func committer(p *gate.Project) string {
	email := os.Getenv("GIT_AUTHOR_EMAIL")
	if repo := p.Tree.Repo(); email == "" && repo != nil {
		email = repo.UserEmail()
	}
	return strings.TrimSpace(email)
}

func sayf(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, report.Safe(mask.Redact(fmt.Sprintf(format, args...))))
}

func numberWords(n accounting.Numbers) string {
	return fmt.Sprintf("trust count %d, internal unproven %d, ratio %d:%d", n.Trust, n.Unproven, n.Discharged, n.Assumed)
}

func newProofBaseline() *cobra.Command {
	var reason, by string
	cmd := &cobra.Command{
		Use:   "baseline [DIR] --reason TEXT",
		Short: "Record today's numbers as the gate's baseline",
		Long: `Write today's numbers into [baseline] in docs/verification-ratio.toml, and what
they count, with the reason, into docs/verification-baseline.toml. Commit both.

An invariant is never dropped. A baseline that is looser than the one before
passes "check --base" only once someone else has approved it.`,
		Example: `  assay proof baseline --reason "I7 is stated, and not yet proved"`,
	}
	cmd.Flags().Var(nonEmpty{&reason}, "reason", "record `TEXT` as the reason")
	cmd.Flags().Var(nonEmpty{&by}, "by", "record `NAME` as its author, who cannot approve it (default: git's user.email)")
	return onProject(cmd, gate.Open, func(p *gate.Project) error {
		if strings.TrimSpace(reason) == "" {
			return usagef("a baseline needs --reason TEXT")
		}
		if by = cmp.Or(strings.TrimSpace(by), committer(p)); by == "" {
			return usagef("git has no user.email here, so say who records the baseline with --by NAME")
		}
		recorded, err := ratchet.Record(p, reason, by)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		sayf(out, "recorded %s in %s", numberWords(recorded.Now), p.Shown(accounting.RatioPath))
		if recorded.Was != nil && numberWords(*recorded.Was) != numberWords(recorded.Now) {
			sayf(out, "     was %s", numberWords(*recorded.Was))
		}
		if recorded.Theorems > 0 {
			sayf(out, "pinned %s in %s", wording.Plural(recorded.Theorems, "theorem"), p.Shown(accounting.BaselinePath))
		}
		if len(recorded.Loosened) > 0 {
			sayf(out, "it is looser, so `assay proof check --base` needs someone else's `assay proof approve`:")
			listLoosenings(out, recorded.Loosened)
		}
		if recorded.Unbacked > 0 {
			sayf(out, "the gate still fails, for want of an artifact for %s", wording.Plural(recorded.Unbacked, "obligation"))
		} else if recorded.Stale != nil {
			sayf(out, "the gate still fails: %s", strings.Join(recorded.Stale, "; "))
		}
		return nil
	})
}

func listLoosenings(w io.Writer, loosened []proof.Loosening) {
	for _, loosening := range loosened {
		sayf(w, "  %s", loosening.Message)
		for _, line := range loosening.Diff() {
			sayf(w, "    %s", strings.ReplaceAll(line, "\t", "  "))
		}
	}
}

func newProofApprove() *cobra.Command {
	var base, key, digest string
	cmd := &cobra.Command{
		Use:   "approve [DIR] --base REV",
		Short: "Sign a baseline that is looser than a revision's",
		Long: `Show how the recorded baseline is looser than the one at REV, and sign it with
your SSH key into docs/verification-approval.toml. Commit that file.

You must be an approver at REV, and not the baseline's author. The approval is
void if either baseline changes.`,
		Example: `  assay proof approve --base origin/main`,
	}
	cmd.Flags().Var(nonEmpty{&base}, "base", "approve in place of the baseline at `REV`")
	cmd.Flags().Var(nonEmpty{&digest}, "digest", "approve only if the baseline's digest starts with `HEX`")
	addKeyFlag(cmd, &key)
	return onProject(cmd, gate.Open, func(p *gate.Project) error {
		if base == "" {
			return usagef("an approval needs --base REV")
		}
		if digest != "" && len(digest) < minDigest {
			return usagef("--digest takes at least %d hex digits", minDigest)
		}
		if err := approval.RefuseFixer(); err != nil {
			return err
		}
		request, err := ratchet.Ask(p, base)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if len(request.Loosened) == 0 {
			sayf(out, "the baseline is no looser than at %s, so it needs no approval", base)
			return nil
		}
		sayf(out, "baseline %s", request.Approval.Baseline)
		sayf(out, "recorded by %s: %s", request.Baseline.Recorder, request.Baseline.Reason)
		listLoosenings(out, request.Loosened)
		if !strings.HasPrefix(request.Approval.Baseline, strings.ToLower(digest)) {
			return errors.New("the baseline has another digest now; look at it again")
		}
		signer, err := signRequest(newInterview(cmd, key), request)
		if err == nil {
			sayf(out, "approved by %s in %s", signer, p.Shown(accounting.ApprovalPath))
		}
		return err
	})
}

func signRequest(talk *interview, request *ratchet.Request) (signer string, err error) {
	defer talk.keys.Close()
	approvers, err := request.Approvers()
	if err != nil {
		return "", err
	}
	by, err := talk.identify(approvers)
	if err == nil && talk.in != nil {
		err = talk.confirm("Approve this baseline?")
	}
	if err != nil {
		return "", err
	}
	return by.String(), request.Approve(by)
}
