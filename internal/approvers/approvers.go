// Package approvers tells whose signatures count, from an allowed-signers file. It only reads, so a checker can use it.
package approvers

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/sshsig"
)

const (
	// Namespace is that of every signature. A statement's first line says what it is for.
	Namespace = "assay"
	// Variable names an allowed-signers file to use instead of the root's.
	Variable = "ASSAY_ALLOWED_SIGNERS"
)

// Read gives the allowed-signers file: the one that Variable names, else the source's. It is nil if there is none.
func Read(from tree.Source, settings Settings) (file *tree.File, err error) {
	if path := os.Getenv(Variable); path == "" {
		file, err = from.Read(cmp.Or(settings.AllowedSigners, DefaultAllowedSigners))
	} else {
		var raw []byte
		if raw, err = os.ReadFile(path); err == nil {
			file, err = tree.Decode(path, raw)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

// Parse reads the list. A bad line lets nobody approve, and is given as "name:line: cause". It is an error
// if it names a proposer, since that line is what keeps its key from approving under another name.
func Parse(name string, file *tree.File, proposers []string) (allowed sshsig.Allowed, ignored []string, err error) {
	if text.Recoded(file.Raw()) {
		return allowed, []string{name + ":1: the file is UTF-16, which ssh-keygen does not read: save it as UTF-8"}, nil
	}
	allowed, bad := sshsig.ParseAllowed(file.Raw())
	for _, line := range bad {
		problem := fmt.Errorf("%s:%d: %w", name, line.Line, line.Cause)
		if ignored = append(ignored, problem.Error()); namesProposer(line.Principals, proposers) {
			err = errors.Join(err, problem)
		}
	}
	return allowed, ignored, err
}

func namesProposer(names, proposers []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		pattern, _, _ := strings.Cut(name, ",")
		return sshsig.Matches(proposers, pattern) || slices.ContainsFunc(proposers, func(proposer string) bool {
			return standsFor(name, proposer) && sshsig.Matches(proposers, proposer)
		})
	})
}

// standsFor reports whether a key with a name may be someone's. A bare * says nothing of whose it is.
func standsFor(name, someone string) bool {
	pattern, _, _ := strings.Cut(name, ",")
	return strings.Trim(pattern, "*") != "" && sshsig.Covers(name, someone)
}

// Names gives the names under which a key may approve today. A key that an agent
// signs with has none, under whatever other names it is listed.
func Names(allowed sshsig.Allowed, proposers []string, key ssh.PublicKey) []string {
	names := allowed.Principals(key, Namespace, time.Now())
	if namesProposer(names, proposers) {
		return nil
	}
	return names
}

// Identity names someone for the kernel.
func Identity(name string) kernel.Digest { return sha256.Sum256([]byte(strings.ToLower(name))) }

// IdentityBeside names someone for comparison with another. Whoever has that name among several is known by it.
func IdentityBeside(other, usual string, names []string) kernel.Digest {
	if slices.ContainsFunc(names, func(name string) bool {
		return strings.EqualFold(name, other) || standsFor(strings.ToLower(name), strings.ToLower(other))
	}) {
		return Identity(other)
	}
	return Identity(usual)
}
