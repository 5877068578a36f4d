package sshsig

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"
)

// Allowed is an allowed-signers file, as ssh-keygen(1) describes it.
type Allowed []Entry

// An Entry is one line of it.
type Entry struct {
	Line       int
	NextLine   int      // the first that is not part of it
	Principals []string // patterns
	Key        ssh.PublicKey
	Authority  bool // the key signs certificates, not messages

	wire          []byte   // Key as it is compared
	namespaces    []string // nil for any
	after, before time.Time
}

// InForce reports whether the line counts for a namespace at a time.
func (e Entry) InForce(namespace string, at time.Time) bool {
	return (e.namespaces == nil || Matches(e.namespaces, namespace)) && !at.Before(e.after) && (e.before.IsZero() || at.Unix() <= e.before.Unix())
}

// Principals gives the names under which a key may sign; none if it may not. See Covers for a name with wildcards.
func (a Allowed) Principals(key ssh.PublicKey, namespace string, at time.Time) (names []string) {
	cert, certified := key.(*ssh.Certificate)
	wire := key.Marshal()
	for i := range a {
		switch e := &a[i]; {
		case !e.Authority && !bytes.Equal(e.wire, wire), !e.InForce(namespace, at):
		case !e.Authority:
			names = append(names, namesIn(e.Principals)...)
		case certified && cert.CertType == ssh.UserCert && sameKey(plainKey(e.Key), cert.SignatureKey) && !tooShort(cert):
			// Critical options restrict a login, and say nothing of signatures.
			checker := ssh.CertChecker{Clock: func() time.Time { return at }, SupportedCriticalOptions: slices.Collect(maps.Keys(cert.CriticalOptions))}
			for _, name := range cert.ValidPrincipals {
				if Matches(e.Principals, name) && checker.CheckCert(name, cert) == nil {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

func sameKey(a, b ssh.PublicKey) bool { return bytes.Equal(a.Marshal(), b.Marshal()) }
