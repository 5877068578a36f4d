package accounting

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/wording"
)

// A Strength says how an obligation is discharged.
type Strength string

// The strengths. An obligation with no artifact has none.
const (
	Proved   Strength = "proved"
	Bounded  Strength = "bounded"
	Reviewed Strength = "manifest"
)

// A Snapshot names everything that the numbers count, so that one thing cannot be swapped for another.
type Snapshot struct {
	Sources     []string     `toml:"sources,omitempty" json:",omitempty"`  // where sites are counted; none means everywhere
	Excluded    []string     `toml:"excluded,omitempty" json:",omitempty"` // and where they are not
	Trust       []string     `toml:"trust" json:",omitempty"`
	Unproven    []string     `toml:"unproven" json:",omitempty"`
	Invariants  []Claim      `toml:"invariant,omitempty" json:",omitempty"`
	Obligations []Obligation `toml:"obligation,omitempty" json:",omitempty"` // those with an artifact
	Reviews     []Review     `toml:"review,omitempty" json:",omitempty"`
	Sites       []Site       `toml:"site,omitempty" json:",omitempty"`
	Verifiers   []Verifier   `toml:"verifier,omitempty" json:",omitempty"`
	// Written is pinned as assay reads the source, and Verified as a verifier does. Sites reach the definitions of Written.
	Written  meaning.Pins `toml:"written,omitempty" json:",omitzero"`
	Verified meaning.Pins `toml:"verified,omitempty" json:",omitzero"`
	Today    Today        `toml:"-" json:"-"`
}

// Today is what only the project as it is can tell a comparison.
type Today struct {
	Written  meaning.Pins // of all the source, if some of it is Verified: an earlier baseline may have pinned that as written
	Declares func(file, name string) bool
}

// A Verifier is the settings under which its theorems passed.
type Verifier struct {
	Name  string `toml:"name"`
	Setup string `toml:"setup"` // as an obligation's
}

// SetupOf gives a verifier's Setup, or "".
func (s Snapshot) SetupOf(verifier string) string {
	for _, v := range s.Verifiers {
		if v.Name == verifier {
			return v.Setup
		}
	}
	return ""
}

// A Claim is an invariant as a snapshot keeps it.
type Claim struct {
	ID         string   `toml:"id"`
	Statement  string   `toml:"statement"` // a digest
	Discharged []string `toml:"discharged" json:",omitempty"`
	Assumes    []string `toml:"assumes" json:",omitempty"`
}

// Pair is the claim's ratio, as listed.
func (c Claim) Pair() Pair { return Pair{len(c.Discharged), len(c.Assumes)} }

// An Obligation is how one name is discharged.
type Obligation struct {
	Name      string   `toml:"name"`
	Strength  Strength `toml:"strength"`
	Statement string   `toml:"statement,omitempty"`                 // a digest, if it has no Theorem and the verifier's reader gives one
	Theorem   string   `toml:"theorem,omitempty" json:",omitempty"` // the name under which its statement is pinned
	Verbatim  string   `toml:"-" json:"-"`                          // its statement's digest as a baseline of version 1 has it
	Verifier  string   `toml:"verifier,omitempty"`
	Setup     string   `toml:"setup,omitempty"` // a digest of those of the verifier's settings that decide what a pass means
}

// A Site is a place where a verifier is told to take something on trust.
type Site struct {
	File     string `toml:"file"` // from the project's folder
	Item     string `toml:"item,omitempty"`
	Kind     string `toml:"kind"`
	Identity string `toml:"identity"`                       // holds no line number; equal sites may share one
	Of       string `toml:"of,omitempty" json:",omitempty"` // the axiom that it uses
	Line     int    `toml:"-" json:"-"`

	// What it takes on trust, as in a meaning.Pin.
	Text   string   `toml:"text,multiline,omitempty" json:"-"`
	Digest string   `toml:"digest,omitempty" json:",omitempty"`
	Uses   []string `toml:"uses,omitempty" json:",omitempty"`
}

// Pin gives the site's content.
func (s Site) Pin() meaning.Pin {
	return meaning.Pin{Name: s.Item, File: s.File, Line: s.Line, Text: s.Text, Digest: s.Digest, Uses: s.Uses}
}

// Words names the site for people.
func (s Site) Words() string {
	if s.Of != "" {
		return "use of the axiom " + s.Of
	}
	return s.Kind
}

// StatementDigest identifies an invariant's words, however they are wrapped.
func StatementDigest(statement string) string {
	return digest.Hex(wording.OneLine(statement))
}

// Numbers counts what the snapshot names.
func (s Snapshot) Numbers() Numbers {
	n := Numbers{Trust: len(s.Trust) + len(s.Sites), Unproven: len(s.Unproven), PerInvariant: map[string]Pair{}}
	for _, claim := range s.Invariants {
		n.PerInvariant[claim.ID] = claim.Pair()
		n.Discharged += len(claim.Discharged)
		n.Assumed += len(claim.Assumes)
	}
	return n
}

// Distinct counts obligations once, however many invariants list them.
func (s Snapshot) Distinct() int {
	var names []string
	for _, claim := range s.Invariants {
		names = append(names, claim.Discharged...)
	}
	return len(slices.Compact(sorted(names)))
}

// Digest identifies the snapshot, whatever the order of its lists.
func (s Snapshot) Digest() [sha256.Size]byte { return hashJSON("snapshot", s.canonical()) }

func (s Snapshot) canonical() Snapshot {
	s.Sources, s.Excluded, s.Trust, s.Unproven = sorted(s.Sources), sorted(s.Excluded), sorted(s.Trust), sorted(s.Unproven)
	s.Invariants = slices.SortedStableFunc(slices.Values(s.Invariants), func(a, b Claim) int { return CompareIDs(a.ID, b.ID) })
	for i := range s.Invariants {
		claim := &s.Invariants[i]
		claim.Discharged, claim.Assumes = sorted(claim.Discharged), sorted(claim.Assumes)
	}
	s.Obligations = slices.SortedStableFunc(slices.Values(s.Obligations), func(a, b Obligation) int { return cmp.Compare(a.Name, b.Name) })
	s.Reviews = slices.SortedStableFunc(slices.Values(s.Reviews), func(a, b Review) int { return cmp.Compare(a.Obligation, b.Obligation) })
	s.Sites = slices.SortedStableFunc(slices.Values(s.Sites), func(a, b Site) int {
		return slices.Compare([]string{a.File, a.Item, a.Kind, a.Identity, a.Digest}, []string{b.File, b.Item, b.Kind, b.Identity, b.Digest})
	})
	s.Verifiers = slices.SortedFunc(slices.Values(s.Verifiers), func(a, b Verifier) int { return cmp.Compare(a.Name, b.Name) })
	s.Written, s.Verified = s.Written.Sorted(), s.Verified.Sorted()
	return s
}

func sorted(names []string) []string { return slices.SortedFunc(slices.Values(names), CompareIDs) }

// CompareIDs orders ids as people do: I2 comes before I10.
func CompareIDs(a, b string) int {
	const digits = "0123456789"
	return cmp.Or(cmp.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// hashJSON hashes JSON, whose bytes do not depend on a TOML library's taste. Approvals sign
// it, so a field that is added later must be left out when it is empty.
func hashJSON(domain string, value any) [sha256.Size]byte {
	text, err := json.Marshal(value, jsonopt.Classic)
	if err != nil {
		panic(err) // strings, numbers and lists of them always encode
	}
	return sha256.Sum256(append([]byte("assay proof "+domain+" 1\n"), text...))
}
