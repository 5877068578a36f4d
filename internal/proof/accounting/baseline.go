package accounting

import (
	"crypto/sha256"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A Baseline is a snapshot that someone recorded, and why.
type Baseline struct {
	Version  int    `toml:"version" json:"-"`
	Reason   string `toml:"reason"`
	Recorder string `toml:"recorder"`
	Snapshot
}

// NewBaseline gives a baseline in today's format.
func NewBaseline(reason, recorder string, snapshot Snapshot) Baseline {
	return Baseline{baselineVersion, strings.TrimSpace(reason), strings.TrimSpace(recorder), snapshot}
}

// ParseBaseline reads the baseline file.
func ParseBaseline(file *tree.File) (*Baseline, error) {
	var doc Baseline
	r, err := decode(file, &doc, baselineVersion)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(doc.Reason) == "" {
		r.refuse(r.lines.Of("reason"), "a baseline needs its reason")
	}
	seen := map[string]bool{}
	for i, claim := range doc.Invariants {
		if claim.ID == "" || seen[claim.ID] {
			r.refuse(r.lines.Of("invariant", strconv.Itoa(i), "id"), "each invariant needs an id of its own")
		}
		seen[claim.ID] = true
	}
	for i, obligation := range doc.Obligations {
		if s := obligation.Strength; s != Proved && s != Bounded && s != Reviewed {
			r.refuse(r.lines.Of("obligation", strconv.Itoa(i), "strength"), "strength must be %s, %s or %s", Proved, Bounded, Reviewed)
		}
	}
	return &doc, r.err()
}

// Encode gives the baseline's file, sorted, with one name a line so that a change reads well as a diff.
func (b Baseline) Encode() ([]byte, error) {
	b.Snapshot = b.canonical()
	var out strings.Builder
	out.WriteString("# Written by `assay proof baseline`. Record a new one instead of editing it.\n")
	err := toml.NewEncoder(&out).SetArraysMultiline(true).Encode(b)
	return []byte(out.String()), err
}

// Digest is what an approval signs: the snapshot with its reason and its recorder.
func (b Baseline) Digest() [sha256.Size]byte {
	b.Snapshot = b.canonical()
	if b.Version > 1 {
		return hashJSON("pinned baseline", b)
	}
	return hashJSON("baseline", b)
}

// A Reference is what a project is held to: recorded numbers, named sets, or both.
type Reference struct {
	Numbers *Numbers
	Named   *Snapshot
	Stored  *Reference `json:"-"` // as the files have it, if this one adds to that
}

// Digest identifies the base that an approval was given against.
func (r Reference) Digest() [sha256.Size]byte {
	if r.Stored != nil {
		return r.Stored.Digest()
	}
	if r.Named != nil {
		named := r.Named.canonical()
		r.Named = &named
	}
	return hashJSON("base", r)
}

// Reference gives the baseline as the files record it.
func (f *Files) Reference() Reference {
	reference := Reference{Numbers: f.Ratio.Recorded}
	if f.Baseline != nil {
		reference.Named = &f.Baseline.Snapshot
	}
	return reference
}

// PredatesPins reports whether the baseline is of version 1, which pins only the statements of listed obligations.
func (f *Files) PredatesPins() bool { return f.Baseline != nil && f.Baseline.Version == 1 }
