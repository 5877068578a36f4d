package sshsig

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
)

// Allowed is an allowed-signers file, as ssh-keygen(1) describes it.
type Allowed []Entry

// An Entry is one line of it.
type Entry struct {
	Line       int
	Principals []string // patterns
	Key        ssh.PublicKey
	Authority  bool // the key signs certificates, not messages

	namespaces    []string // nil for any
	after, before time.Time
}

// ParseAllowed reads an allowed-signers file. The error lists every bad line as "name:line: cause".
func ParseAllowed(name, text string) (allowed Allowed, errs error) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		entry, err := parseEntry(line)
		if entry.Line = i + 1; err != nil {
			errs = errors.Join(errs, fmt.Errorf("%s:%d: %w", name, entry.Line, err))
			continue
		}
		allowed = append(allowed, entry)
	}
	return allowed, errs
}

func parseEntry(line string) (e Entry, err error) {
	principals := strings.Fields(line)[0]
	rest := line[len(principals):]
	if line[0] == '"' {
		principals, rest, _ = strings.Cut(line[1:], `"`)
	}
	e.Principals = strings.Split(principals, ",")
	var options []string
	if e.Key, _, options, _, err = ssh.ParseAuthorizedKey([]byte(rest)); err != nil {
		return e, errors.New("a line needs a name, then a public key")
	}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		switch value = strings.Trim(value, `"`); strings.ToLower(name) {
		case "cert-authority":
			e.Authority = true
		case "namespaces":
			e.namespaces = strings.Split(value, ",")
		case "valid-after":
			e.after, err = parseTime(value)
		case "valid-before":
			e.before, err = parseTime(value)
		default:
			err = errors.New("the options are cert-authority, namespaces, valid-after and valid-before")
		}
		if err != nil {
			return e, err
		}
	}
	return e, nil
}

func parseTime(text string) (time.Time, error) {
	zone := time.Local
	if digits, ok := strings.CutSuffix(strings.ToUpper(text), "Z"); ok {
		text, zone = digits, time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		if at, err := time.ParseInLocation(layout, text, zone); err == nil {
			return at, nil
		}
	}
	return time.Time{}, errors.New("a time is YYYYMMDD[HHMM[SS]][Z]")
}

// InForce reports whether the line counts for a namespace at a time.
func (e Entry) InForce(namespace string, at time.Time) bool {
	return (e.namespaces == nil || Matches(e.namespaces, namespace)) && !at.Before(e.after) && (e.before.IsZero() || !at.After(e.before))
}

// Principals gives the names under which a key may sign; none if it may not.
func (a Allowed) Principals(key ssh.PublicKey, namespace string, at time.Time) (names []string) {
	cert, certified := key.(*ssh.Certificate)
	for _, e := range a {
		switch {
		case !e.InForce(namespace, at):
		case !e.Authority && sameKey(e.Key, key):
			names = append(names, slices.DeleteFunc(slices.Clone(e.Principals), func(name string) bool { return name == "" || name[0] == '!' })...)
		case e.Authority && certified && cert.CertType == ssh.UserCert && sameKey(e.Key, cert.SignatureKey):
			checker := ssh.CertChecker{Clock: func() time.Time { return at }}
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

// Matches applies one of OpenSSH's pattern lists: * and ? are wildcards, and ! excludes.
func Matches(patterns []string, name string) (matched bool) {
	// To path.Match a slash, bracket and backslash are special too.
	literal := strings.NewReplacer("/", "\x00", "[", "\x01", `\`, "\x02")
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if ok, _ := path.Match(literal.Replace(pattern), literal.Replace(name)); ok {
			if excludes {
				return false
			}
			matched = true
		}
	}
	return matched
}
