package accounting

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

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
	Statement string   `toml:"statement,omitempty"` // a digest, if the verifier's reader gives one
	Verifier  string   `toml:"verifier,omitempty"`
	Setup     string   `toml:"setup,omitempty"` // a digest of those of the verifier's settings that decide what a pass means
}

// A Site is a place where a verifier is told to take something on trust.
type Site struct {
	File     string `toml:"file"` // from the project's folder
	Item     string `toml:"item,omitempty"`
	Kind     string `toml:"kind"`
	Identity string `toml:"identity"` // holds no line number; equal sites may share one
	Line     int    `toml:"-" json:"-"`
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
	s.Sites = slices.SortedFunc(slices.Values(s.Sites), func(a, b Site) int {
		return slices.Compare([]string{a.File, a.Item, a.Kind, a.Identity}, []string{b.File, b.Item, b.Kind, b.Identity})
	})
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
