package roster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/crypto/ssh"

	"github.com/assay-dev/assay/internal/approvers"
	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/interrupt"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

// ReadKey reads a public key from a file.
func ReadKey(path string) (ssh.PublicKey, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if file, err := tree.Decode(path, raw); err == nil {
		if key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(file.Text)); err == nil {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is not an SSH public key, such as id_ed25519.pub", path)
}

// Founding reports whether the root has never had approvers, so that the person at the terminal names the first.
func (r *Roster) Founding() bool {
	_, err := os.Lstat(filepath.Join(r.root, journalFile))
	return r.file == nil && errors.Is(err, fs.ErrNotExist)
}

// Add lets a key approve under a name.
func (r *Roster) Add(ctx context.Context, by Person, name string, key ssh.PublicKey) error {
	if name == "" || name == Terminal || strings.ContainsFunc(name, func(c rune) bool {
		return !unicode.IsGraphic(c) || unicode.IsSpace(c) || strings.ContainsRune(`"#,*?!`, c)
	}) {
		return fmt.Errorf("%q cannot be an approver's name: use one word, such as an email address", name)
	}
	if sshsig.Matches(r.proposers, name) {
		return fmt.Errorf("%s is one of proposal.proposers, and a proposer can never approve", name)
	}
	grant := kernel.Grant{GranterListed: by.Listed(), Granter: by.IdentityBeside(name), Grantee: approvers.Identity(name)}
	if by.Key == sshsig.Fingerprint(key) {
		grant.Grantee = grant.Granter // a new name does not make a new person
	}
	if err := refusal(kernel.CheckGrant(grant)); err != nil {
		return err
	}
	if at := slices.IndexFunc(r.Allowed, func(e sshsig.Entry) bool { return sshsig.Fingerprint(e.Key) == sshsig.Fingerprint(key) }); at >= 0 {
		return fmt.Errorf("%s:%d has that key already", r.Path, r.Allowed[at].Line)
	}
	text := r.current().Text
	line := fmt.Sprintf("%s namespaces=%q %s", name, Namespace, ssh.MarshalAuthorizedKey(key))
	if text != "" && !strings.HasSuffix(text, "\n") {
		line = "\n" + line
	}
	return r.change(ctx, by, "added", name, []tree.Edit{{Start: len(text), End: len(text), New: line}})
}

// Remove takes out each line that has a name, or a key's fingerprint.
func (r *Roster) Remove(ctx context.Context, by Person, name string) error {
	var approvers, removed uint32
	var edits []tree.Edit
	for _, e := range r.Allowed {
		goes := slices.Contains(e.Principals, name) || sshsig.Fingerprint(e.Key) == name
		if goes {
			edits = append(edits, tree.Edit{Start: r.file.LineStart(e.Line), End: r.file.LineStart(e.NextLine)})
		}
		if r.Approves(e) {
			if approvers++; goes {
				removed++
			}
		}
	}
	if edits == nil {
		return fmt.Errorf("%s is not in %s", name, r.Path)
	}
	if err := refusal(kernel.CheckRemoval(by.Listed(), approvers, removed)); err != nil {
		return err
	}
	return r.change(ctx, by, "removed", name, edits)
}

func refusal(verdict kernel.RosterVerdict) error {
	switch verdict {
	case kernel.RosterMayChange:
		return nil
	case kernel.RosterSelfGrant:
		return errors.New("nobody can grant themselves the right to approve: another approver must add this key")
	case kernel.RosterLeftEmpty:
		return errors.New("that would leave no approver: add another first")
	case kernel.RosterUnlisted:
	}
	return errors.New("only an approver can change the approvers")
}

func (r *Roster) current() *tree.File {
	if r.file != nil {
		return r.file
	}
	empty, _ := tree.Decode(r.Path, nil) // no bytes cannot fail
	return empty
}

// change rewrites the file under the journal's lock, and records who did.
func (r *Roster) change(ctx context.Context, by Person, verb, name string, edits []tree.Edit) error {
	defer interrupt.Hold()()
	next, err := r.current().Rewrite(edits)
	if err != nil {
		return err
	}
	statement := fmt.Sprintf("assay approvers 1\n%s %s\nbefore %x\nafter %x\n", verb, name, sha256.Sum256(r.current().Raw()), sha256.Sum256(next))
	signature, err := by.Sign(statement)
	if err != nil {
		return err
	}
	if info, err := os.Lstat(filepath.Join(r.root, filepath.Dir(journalFile))); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a plain folder", filepath.Join(r.root, filepath.Dir(journalFile)))
	}
	if info, err := os.Lstat(filepath.Join(r.root, journalFile)); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", filepath.Join(r.root, journalFile))
	}
	if r.file == nil {
		// A journal with no file beside it would lock everyone out, so the file comes first.
		if err := r.write(next); err != nil {
			return err
		}
	}
	log := journal.OpenFile(filepath.Join(r.root, journalFile), journal.Options{})
	defer func() { _ = log.Close() }()
	_, err = log.Append(ctx, journal.FirstEpoch, func(tx *journal.Tx) error {
		if _, err := tx.Add(journal.Entry{Kind: "approver/" + verb, Fields: struct {
			Format    int    `json:"format"`
			By        string `json:"by"`
			Statement string `json:"statement"`
			Signature string `json:"signature,omitempty"`
		}{1, by.String(), statement, signature}}); err != nil || r.file == nil {
			return err
		}
		return r.write(next)
	})
	return err
}

func (r *Roster) write(next []byte) error {
	file := atomicfile.In(r.root, r.name)
	if r.name == "" {
		file = atomicfile.At(r.Path, r.root)
	}
	file.Perm = 0o644
	// Two approvers who remove each other at once must not both succeed.
	return file.Edit(r.current().Raw(), next)
}
