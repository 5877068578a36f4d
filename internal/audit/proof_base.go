package audit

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
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

// A ProofBase is a project as it was at a revision. Nothing in it comes from the work tree.
type ProofBase struct {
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
func (p *ProofProject) At(rev string) (*ProofBase, error) {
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

func (p *ProofProject) readBase(commit string) (*ProofBase, error) {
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
	settings, err := p.scope.settingsIn(source)
	if err != nil {
		return nil, err
	}
	state := ProofState{State: proof.State{Files: files}}
	if files.Baseline == nil {
		state = readProofState(source, settings, files)
	}
	base := &ProofBase{Reference: state.Reference()}
	base.Approvers, err = p.approversAt(commit)
	return base, err
}

func (s *scope) settingsIn(source tree.Source) (config.Config, error) {
	file, err := source.Read(config.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return config.Config{}, nil
	}
	if err != nil {
		return config.Config{}, fmt.Errorf("%s: %s", s.shown(config.FileName), cause(err))
	}
	settings, err := config.Parse(s.shown(config.FileName), file.Text, s.rules, Tables()...)
	return settings, masked(err, file.Text)
}

// approversAt reads the project's approvers or, if it has none of its own, its repository's.
func (p *ProofProject) approversAt(commit string) (Approvers, error) {
	own, err := p.scope.approversAt(commit)
	top := tree.FindRoot(p.Tree.Dir())
	if err != nil || own.Path != "" || top == p.Tree.Dir() {
		return own, err
	}
	t, err := tree.Open(top)
	if err != nil {
		return own, err
	}
	defer t.Close()
	outer := &scope{group: group{root: top}, here: p.scope.here, rules: p.scope.rules, tree: t}
	shared, err := outer.approversAt(commit)
	shared.Proposers = slices.Concat(shared.Proposers, own.Proposers)
	if own.changed {
		shared.file, shared.changed = own.file, true
	} else {
		shared.file = relative(p.Tree.Dir(), outer.osPath(shared.file))
	}
	return shared, err
}

func (s *scope) approversAt(commit string) (Approvers, error) {
	source, err := s.tree.At(commit)
	if err != nil {
		return Approvers{}, err
	}
	was, err := s.settingsIn(source)
	if err != nil {
		return Approvers{}, err
	}
	now, _ := s.settingsIn(s.tree) // settings that do not parse name no list
	a := Approvers{Proposers: approvers.Table.Of(was).Proposers, file: cmp.Or(approvers.Table.Of(now).AllowedSigners, approvers.DefaultAllowedSigners)}
	name := cmp.Or(os.Getenv(approvers.Variable), s.shown(cmp.Or(approvers.Table.Of(was).AllowedSigners, approvers.DefaultAllowedSigners)))
	list, err := approvers.Read(source, approvers.Table.Of(was))
	if err != nil {
		return a, fmt.Errorf("%s: %s", name, cause(err))
	}
	today, _ := approvers.Read(s.tree, approvers.Table.Of(now))
	if list == nil {
		// A list that git ignores is one user's own, and never reaches a revision.
		a.changed = today != nil && !s.tree.Ignored(a.file)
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
func (b *ProofBase) Judge(approval accounting.Approval, baseline accounting.Baseline) string {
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
func (p *ProofProject) against(b *ProofBase, baseline *accounting.Baseline) (*proof.Base, error) {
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
