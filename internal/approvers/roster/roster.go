// Package roster says who may approve in a root, and changes that set. It knows nothing of what is approved.
package roster

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

const (
	// Namespace is that of every signature. A statement's first line says what it is for.
	Namespace = approvers.Namespace
	// Variable names an allowed-signers file to use instead of the root's.
	Variable = approvers.Variable
	// Terminal is the one approver of a root that has no allowed-signers file.
	Terminal = "terminal"

	journalFile = ".assay/approvers.jsonl"
)

// A Roster is the set of approvers of a root.
type Roster struct {
	Path    string // of the allowed-signers file, which need not exist
	Allowed sshsig.Allowed
	Ignored []string // the bad lines, each with its place and cause

	root      string
	name      string     // from the root; empty for a file that Variable names
	file      *tree.File // nil if there is none
	required  bool       // the terminal does not serve in its place
	proposers []string
}

// Open reads the approvers of a root.
func Open(root *tree.Tree, settings approvers.Settings) (*Roster, error) {
	r := &Roster{Path: os.Getenv(Variable), root: root.Dir(), proposers: settings.Proposers}
	r.required = r.Path != "" || settings.AllowedSigners != "" || root.Stat(journalFile) != tree.Missing
	if r.Path == "" {
		r.name = cmp.Or(settings.AllowedSigners, approvers.DefaultAllowedSigners)
		r.Path = filepath.Join(r.root, filepath.FromSlash(r.name))
	}
	var err error
	if r.file, err = approvers.Read(root, settings); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	if r.file == nil {
		return r, nil
	}
	r.required = true
	r.Allowed, r.Ignored, err = approvers.Parse(r.Path, r.file, r.proposers)
	return r, err
}

// Of is the roster of a list that was read elsewhere, as at a revision. It identifies people, and cannot be changed.
func Of(path string, allowed sshsig.Allowed, ignored, proposers []string) *Roster {
	return &Roster{Path: path, Allowed: allowed, Ignored: ignored, required: true, proposers: proposers}
}

// Signed reports whether approvals need a signature.
func (r *Roster) Signed() bool { return r.required }

// RequireSignatures is for a caller that has seen signed approvals: deleting the file must not bring the terminal back.
func (r *Roster) RequireSignatures() { r.required = true }

// A Person is someone who decides.
type Person struct {
	Names  []string // from the allowed-signers file, or Terminal; none for a stranger
	Key    string   // its fingerprint; empty at a terminal
	signer ssh.Signer
}

// Listed reports whether the person is an approver.
func (p Person) Listed() bool { return len(p.Names) > 0 }

func (p Person) String() string {
	if !p.Listed() {
		return p.Key
	}
	return p.Names[0]
}

// Sign signs a statement. At a terminal there is no signature.
func (p Person) Sign(statement string) (string, error) {
	if p.signer == nil {
		return "", nil
	}
	return sshsig.Sign(p.signer, Namespace, []byte(statement))
}

// IdentityBeside names a person for comparison with another. Someone who has that name among several is known by it.
func (p Person) IdentityBeside(other string) kernel.Digest {
	return approvers.IdentityBeside(other, p.String(), p.Names)
}

func (r *Roster) personOf(key ssh.PublicKey) Person {
	return Person{Names: approvers.Names(r.Allowed, r.proposers, key), Key: sshsig.Fingerprint(key)}
}

// AtTerminal is whoever confirms at a terminal, who is an approver only where no signature is needed.
func (r *Roster) AtTerminal() Person {
	if r.Signed() {
		return Person{Key: "someone at a terminal"}
	}
	return Person{Names: []string{Terminal}}
}

// Identify gives the holder of the first of the user's keys that is an approver's.
func (r *Roster) Identify(keys *sshsig.Keyring) (Person, error) {
	if len(r.Allowed) == 0 {
		return Person{}, fmt.Errorf("approvals are signed here, and %s is missing or lists nobody: restore it%s", r.Path, r.ignoredLines())
	}
	signers, err := keys.Signers()
	if err != nil {
		return Person{}, err
	}
	for _, signer := range signers {
		if p := r.personOf(signer.PublicKey()); p.Listed() {
			p.signer = signer
			return p, nil
		}
	}
	return Person{}, fmt.Errorf("no key of yours is an approver's: it must be in force in %s, and not belong to one of proposal.proposers%s", r.Path, r.ignoredLines())
}

func (r *Roster) ignoredLines() (text string) {
	for _, line := range r.Ignored {
		text += "\nignored " + line
	}
	return text
}

// Verify gives who made a statement, and whether that is authentic. With no signature it came from a terminal.
func (r *Roster) Verify(statement, signature string) (p Person, authentic bool) {
	if signature == "" {
		return r.AtTerminal(), !r.Signed()
	}
	key, err := sshsig.Verify(signature, Namespace, []byte(statement))
	if err != nil {
		return Person{}, false
	}
	return r.personOf(key), true
}

// Approves reports whether a line of the file lets someone approve today.
func (r *Roster) Approves(e sshsig.Entry) bool {
	if e.Authority {
		return e.InForce(Namespace, time.Now())
	}
	return e.InForce(Namespace, time.Now()) && r.personOf(e.Key).Listed()
}
