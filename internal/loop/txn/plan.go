package txn

import (
	"fmt"
	"io/fs"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A storedPlan is a transaction's changes, kept as an object that the journal names by digest.
type storedPlan struct {
	Format  int            `json:"format"`
	Changes []storedChange `json:"changes"`
}

type storedChange struct {
	Path string     `json:"path"` // percent-encoded, since a name need not be UTF-8
	Old  storedSide `json:"old,omitzero"`
	New  storedSide `json:"new,omitzero"`
}

type storedSide struct {
	Kind   Kind        `json:"kind"`
	Mode   fs.FileMode `json:"mode"`
	Size   int64       `json:"size,omitempty"`
	Digest string      `json:"sha256,omitempty"`
}

func sideOf(e Entry) storedSide { return storedSide{e.Kind, e.Mode, e.Size, e.Digest} }

func (s storedSide) entry(name string) Entry {
	return Entry{Path: name, Kind: s.Kind, Mode: s.Mode & modeBits, Size: s.Size, Digest: s.Digest}
}

func (s storedSide) valid() bool {
	return s.Kind == Absent || s.Kind == Folder || s.Kind == File && isDigest(s.Digest)
}

func (o *objects) putPlan(changes []Change) (string, error) {
	plan := storedPlan{Format: txnlog.Format}
	for _, c := range changes {
		plan.Changes = append(plan.Changes, storedChange{(&url.URL{Path: c.Path}).EscapedPath(), sideOf(c.Old), sideOf(c.New)})
	}
	text, err := json.Marshal(plan, jsonopt.Classic)
	if err != nil {
		return "", err
	}
	return o.put(text)
}

// plan trusts nothing that it reads, since the state may have come with a cloned repository.
func (o *objects) plan(digest string) ([]Change, error) {
	if !isDigest(digest) {
		return nil, fmt.Errorf("the journal names the plan %q, which is no digest", digest)
	}
	text, err := o.read(digest)
	if err != nil {
		return nil, err
	}
	var plan storedPlan
	if err := json.Unmarshal(text, &plan, jsonopt.Classic); err != nil {
		return nil, damaged(digest)
	}
	if plan.Format > txnlog.Format {
		return nil, txnlog.ErrNewer
	}
	var changes []Change
	for _, c := range plan.Changes {
		name, err := url.PathUnescape(c.Path)
		if err != nil || !writablePath(name) || !c.Old.valid() || !c.New.valid() {
			return nil, fmt.Errorf("%s lists a change to %q that assay never makes", objectPath(digest), c.Path)
		}
		changes = append(changes, Change{name, c.Old.entry(name), c.New.entry(name)})
	}
	return changes, nil
}

// contents lists the digests on both sides of some changes, once each.
func contents(changes []Change) (digests []string) {
	for _, c := range changes {
		for _, side := range []Entry{c.Old, c.New} {
			if side.Kind == File {
				digests = append(digests, side.Digest)
			}
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}
