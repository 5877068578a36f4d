package journal

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/kernel"
)

// A Tx gathers one batch while the writers' lock is held. It is valid during the callback only.
type Tx struct {
	session session
	tip     kernel.Tip
	drafts  []draft
	erasing map[uint64][]byte // what each erased record's line becomes; not nil once Erase was called
}

// A draft is a record that does not yet know its place.
type draft struct {
	sha           string
	content, tail []byte
	fence         bool
	time          []byte // of a record that is chained again; nil for a new one
}

// Tip is the position that the batch will follow.
func (tx *Tx) Tip() Position { return positionOf(tx.tip) }

// Read is Log.Read up to Tip. It does not see the batch.
func (tx *Tx) Read(after Position, visit func(Record) error) (Position, error) {
	return read(tx.session, after, visit)
}

// Add puts a record in the batch and gives its sha, which is empty if it has no text.
func (tx *Tx) Add(entry Entry) (sha string, err error) {
	if entry.Kind == KindFence || entry.Kind == KindErase {
		return "", fmt.Errorf("the kind %q is the journal's own", entry.Kind)
	}
	return tx.add(entry)
}

// AddAll adds entries in order, and stops at the first that is refused.
func (tx *Tx) AddAll(entries []Entry) error {
	for _, entry := range entries {
		if _, err := tx.Add(entry); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) add(entry Entry) (sha string, err error) {
	if entry.Kind == "" || strings.Trim(entry.Kind, "abcdefghijklmnopqrstuvwxyz0123456789.-_/") != "" {
		return "", fmt.Errorf("%q is not a valid kind of record", entry.Kind)
	}
	d := draft{content: []byte(`"kind":"` + entry.Kind + `"`), fence: entry.Kind == KindFence}
	if d.content, err = appendFields(d.content, entry.Fields); err != nil {
		return "", fmt.Errorf("cannot encode a record of kind %s: %w", entry.Kind, err)
	}
	if entry.Text != "" || entry.HasText {
		var salt [16]byte
		_, _ = rand.Read(salt[:]) // never fails
		d.tail = append(hex.AppendEncode([]byte(saltKey), salt[:]), `","text":`...)
		if d.tail, err = jsontext.AppendQuote(d.tail, entry.Text); err != nil {
			return "", errors.New("a record's text must be UTF-8")
		}
		digest := sha256.Sum256(d.tail)
		d.content = append(hex.AppendEncode(append(d.content, digestKey...), digest[:]), '"')
		sum := sha256.Sum256(d.content)
		d.sha = hex.EncodeToString(sum[:])
	}
	const frame = 512 // more than the header and the hash take
	if len(d.content)+len(d.tail)+frame > MaxLine {
		return "", fmt.Errorf("a record may take at most %d MiB", MaxLine>>20)
	}
	tx.drafts = append(tx.drafts, d)
	return d.sha, nil
}

func appendFields(content []byte, fields any) ([]byte, error) {
	if fields == nil {
		return content, nil
	}
	object, err := json.Marshal(fields, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	if object[0] != '{' {
		return nil, errors.New("its fields are not a JSON object")
	}
	if len(object) == len("{}") {
		return content, nil
	}
	reserved := []string{"v", "seq", "epoch", "more", "time", "prev", "sha", "kind", "digest", "hash", "salt", "text"}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object))
	for {
		token, err := decoder.ReadToken()
		if err != nil || decoder.StackDepth() == 0 {
			return append(append(content, ','), object[1:len(object)-1]...), err
		}
		if kind, length := decoder.StackIndex(decoder.StackDepth()); kind != '{' || length%2 == 0 {
			continue // not a name
		}
		if name := token.String(); name == "hash" || decoder.StackDepth() == 1 && slices.Contains(reserved, name) {
			return nil, fmt.Errorf("the name %q is the journal's own", name)
		}
	}
}

// Erase drops the texts of the records with these full shas when the batch is written, and adds
// a record of each erasure. A text already erased is passed over. It reads the whole log.
// The reason is permanent, so it must not repeat the text.
func (tx *Tx) Erase(reason string, shas ...string) error {
	type place struct {
		seq  uint64
		line []byte // nil if its erasure is on record
	}
	places := map[string]*place{}
	for _, sha := range shas {
		places[sha] = &place{}
	}
	var l layout
	err := tx.session.lines(0, func(line []byte) error {
		if !l.cut(line) {
			return nil // damage elsewhere must not keep a secret in the log
		}
		if p := places[string(l.sha)]; p != nil && l.sha != nil {
			*p = place{l.Seq, l.withoutText()}
		} else if p := places[string(l.target())]; p != nil && l.target() != nil && tx.erasing[p.seq] == nil {
			p.line = nil
		}
		return nil
	})
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(shas, func(sha string) bool { return places[sha].seq == 0 }); at >= 0 {
		return fmt.Errorf("%w: %q", ErrNoRecord, shas[at])
	}
	if tx.erasing == nil {
		tx.erasing = map[uint64][]byte{}
	}
	for _, sha := range shas {
		if p := places[sha]; p.line != nil && tx.erasing[p.seq] == nil {
			if _, err := tx.add(Entry{Kind: KindErase, Fields: ownFields{Target: sha, Reason: reason}}); err != nil {
				return err
			}
			tx.erasing[p.seq] = p.line
		}
	}
	return nil
}

type ownFields struct {
	Target string `json:"target,omitempty"`
	Reason string `json:"reason"`
}

// seal chains the drafts to the tip.
func (tx *Tx) seal(now time.Time) ([]Record, error) {
	records := make([]Record, len(tx.drafts))
	tip, today := tx.tip, now.UTC().Format(timeLayout)
	for i, d := range tx.drafts {
		link := kernel.NextLink(tip, uint64(len(tx.drafts)-1-i), d.fence)
		line := make([]byte, 0, len(d.content)+len(d.tail)+320)
		line = fmt.Appendf(line, `%s%d,"epoch":%d,"more":%d,"time":"%s","prev":"%x",`, lineStart, link.Seq, link.Epoch, link.More, cmp.Or(string(d.time), today), link.Prev[:])
		if d.sha != "" {
			line = fmt.Appendf(line, `"sha":"%s",`, d.sha)
		}
		line = append(line, d.content...)
		hash := sha256.Sum256(line)
		line = fmt.Appendf(line, `%s%x"%s}`, hashKey, hash[:], d.tail)

		// What a reader would refuse is never written.
		var l layout
		readable := l.cut(line)
		if l.Computed = hash; !readable || kernel.CheckLink(tip, l.Link) != kernel.LinkHolds {
			return nil, fmt.Errorf("record %d would not verify", link.Seq)
		}
		records[i], tip = l.record(line), kernel.Advance(l.Link)
	}
	return records, nil
}
