package gate

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

// A Base is a project as it was at a revision. Nothing in it comes from the work tree.
type Base struct {
	Rev       string
	Reference accounting.Reference
	Approvers Approvers
}

// Approvers are those who may approve a loosened baseline.
type Approvers struct {
	Path      string // from the working directory; empty if there is no list
	Allowed   sshsig.Allowed
	Ignored   []string // its bad lines
	Proposers []string

	file    string // where the list is today, from the project
	changed bool   // the work tree's list differs
}

// At reads the project at a revision. It gives nil if the project did not exist then.
func (p *Project) At(rev string) (*Base, error) {
	repo := p.Tree.Repo()
	if repo == nil {
		return nil, fmt.Errorf("--base needs git and a repository, and %s is not in one", p.Tree.Dir())
	}
	commit, err := repo.Resolve(rev)
	if err != nil {
		return nil, fmt.Errorf("--base %s: %w (in a shallow clone, fetch it first)", rev, err)
	}
	base, err := p.readBase(commit)
	if err != nil {
		return nil, p.located("at "+rev+", ", err)
	}
	if base != nil {
		base.Rev = rev
	}
	return base, nil
}

func (p *Project) readBase(commit string) (*Base, error) {
	source, err := p.Tree.At(commit)
	if err != nil {
		return nil, err
	}
	files, err := accounting.Load(source, ".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	settings, err := p.SettingsIn(source)
	if err != nil {
		return nil, err
	}
	base := &Base{Reference: readState(source, settings, files, loadSources(source, settings)).Reference()}
	base.Approvers, err = p.approversAt(commit)
	return base, err
}

// approversAt reads the project's approvers or, if it has none of its own, its repository's.
func (p *Project) approversAt(commit string) (Approvers, error) {
	own, err := approversIn(p.Root, commit)
	top := tree.FindRoot(p.Tree.Dir())
	if err != nil || own.Path != "" || top == p.Tree.Dir() {
		return own, err
	}
	t, err := tree.Open(top)
	if err != nil {
		return own, err
	}
	// Only the settings at the revision count, so today's need not parse.
	outer := &check.Root{Tree: t, Files: t, Known: p.Known, Here: p.Here}
	defer outer.Close()
	shared, err := approversIn(outer, commit)
	shared.Proposers = slices.Concat(shared.Proposers, own.Proposers)
	if own.changed {
		shared.file, shared.changed = own.file, true
	} else {
		shared.file = p.PathOf(outer.OSPath(shared.file))
	}
	return shared, err
}

func approversIn(root *check.Root, commit string) (Approvers, error) {
	source, err := root.Tree.At(commit)
	if err != nil {
		return Approvers{}, err
	}
	was, err := root.SettingsIn(source)
	if err != nil {
		return Approvers{}, err
	}
	now, _ := root.SettingsIn(root.Tree) // settings that do not parse name no list
	a := Approvers{Proposers: approvers.Table.Of(was).Proposers, file: cmp.Or(approvers.Table.Of(now).AllowedSigners, approvers.DefaultAllowedSigners)}
	name := cmp.Or(os.Getenv(approvers.Variable), root.Shown(cmp.Or(approvers.Table.Of(was).AllowedSigners, approvers.DefaultAllowedSigners)))
	list, err := approvers.Read(source, approvers.Table.Of(was))
	if err != nil {
		return a, fmt.Errorf("%s: %s", name, check.Cause(err))
	}
	today, _ := approvers.Read(root.Tree, approvers.Table.Of(now))
	if list == nil {
		// A list that git ignores is one user's own, and never reaches a revision.
		a.changed = today != nil && !root.Tree.Ignored(a.file)
		return a, nil
	}
	a.Path = name
	a.changed = today == nil || !sameList(today, list) || !slices.Equal(approvers.Table.Of(now).Proposers, approvers.Table.Of(was).Proposers)
	a.Allowed, a.Ignored, err = approvers.Parse(name, list, a.Proposers)
	return a, err
}

// sameList goes by the bytes, apart from CRLF: Text hides a lone carriage return, which can comment a key out.
func sameList(a, b *tree.File) bool {
	unix := strings.NewReplacer("\r\n", "\n")
	return unix.Replace(string(a.Raw())) == unix.Replace(string(b.Raw()))
}

// Judge says why an approval does not cover a baseline against this base, or "" if it does.
func (b *Base) Judge(approval accounting.Approval, baseline accounting.Baseline) string {
	now := accounting.NewApproval(baseline.Digest(), b.Reference.Digest())
	digest := func(hex string) kernel.Digest { return sha256.Sum256([]byte(hex)) }
	given := kernel.Approval{Item: digest(approval.Baseline), Target: digest(approval.Base)}
	var signer string
	if key, err := sshsig.Verify(approval.Signature, approvers.Namespace, []byte(approval.Statement())); err == nil {
		names := approvers.Names(b.Approvers.Allowed, b.Approvers.Proposers, key)
		signer = append(names, sshsig.Fingerprint(key))[0]
		given.Authentic, given.Listed = true, len(names) > 0
		given.Approver = approvers.IdentityBeside(baseline.Recorder, signer, names)
	}
	switch kernel.CheckApproval(given, kernel.Proposed{Proposer: approvers.Identity(baseline.Recorder), Item: digest(now.Baseline), Target: digest(now.Base)}) {
	case kernel.ApprovalHolds:
		return ""
	case kernel.ApprovalUnlisted:
		return fmt.Sprintf("%s is not an approver at %s", signer, b.Rev)
	case kernel.ApprovalByProposer:
		return fmt.Sprintf("%s recorded the baseline, and so cannot approve it", baseline.Recorder)
	case kernel.ApprovalItemChanged:
		return "it is for another baseline"
	case kernel.ApprovalTargetChanged:
		return "it was given against another baseline than that at " + b.Rev
	default:
		return "its signature does not hold"
	}
}

// against gives the gate its base, with what came of the project's approval.
func (p *Project) against(b *Base, baseline *accounting.Baseline) (*proof.Base, error) {
	base := &proof.Base{Rev: b.Rev, Reference: b.Reference}
	approval, err := accounting.LoadApproval(p.Tree)
	if err != nil {
		return nil, p.located("", err)
	}
	if approval != nil && baseline != nil {
		base.Refusal = b.Judge(*approval, *baseline)
		base.Approved = base.Refusal == ""
	}
	return base, nil
}
