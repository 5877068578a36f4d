package journal_test

import (
	"bytes"
	"crypto/sha256"
	stdjson "encoding/json"
	"fmt"
	"maps"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/journal"
)

// awkwardText mixes any characters with those that the layout of a record is made of.
func awkwardText() *rapid.Generator[string] {
	pieces := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{`"`, `\`, "\n", "\r", "}", "\u2028", `,"hash":"`, `,"salt":"`}))
	return rapid.Custom(func(t *rapid.T) (text string) {
		for _, piece := range rapid.SliceOfN(pieces, 0, 5).Draw(t, "pieces") {
			text += piece
		}
		return text
	})
}

type labelled struct {
	Labels map[string]string `json:"labels"`
}

func anyEntry(t *rapid.T) journal.Entry {
	labels := rapid.MapOfN(awkwardText().Filter(func(name string) bool { return name != "hash" }), awkwardText(), 0, 4)
	return journal.Entry{Kind: "note", Fields: labelled{labels.Draw(t, "labels")}, Text: awkwardText().Draw(t, "text")}
}

// forEntries gives a property an entry, and a way to write entries as a new log and get its lines.
func forEntries(t *testing.T, property func(t *rapid.T, entry journal.Entry, write func(...journal.Entry) [][]byte)) {
	p := fileOf(t, nil)
	rapid.Check(t, func(rt *rapid.T) {
		property(rt, anyEntry(rt), func(entries ...journal.Entry) (lines [][]byte) {
			check(t, os.Truncate(string(p), 0))
			records, err := p.open(t).Append(t.Context(), journal.FirstEpoch, func(tx *journal.Tx) error {
				for _, entry := range entries {
					if _, err := tx.Add(entry); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				rt.Fatal(err)
			}
			for _, record := range records {
				lines = append(lines, record.Line)
			}
			return lines
		})
	})
}

// partsOf cuts a line as docs/reference/journal.md says, without the code under test.
func partsOf(line []byte) (covered, content, tail []byte) {
	covered, rest, _ := bytes.Cut(line, []byte(`,"hash":"`))
	_, afterKind, _ := bytes.Cut(covered, []byte(`"kind":`))
	return covered, append([]byte(`"kind":`), afterKind...), rest[2*sha256.Size+len(`"`) : len(rest)-len("}")]
}

func TestAnyRecordReadsBackAndItsDigestsCoverWhatTheManualSays(t *testing.T) {
	forEntries(t, func(t *rapid.T, entry journal.Entry, write func(...journal.Entry) [][]byte) {
		line := write(entry)[0]
		var read struct {
			labelled
			Hash, Sha, Digest, Text string
		}
		if err := stdjson.Unmarshal(line, &read); err != nil || bytes.ContainsAny(line, "\r\n") {
			t.Fatalf("%q is not one line of JSON: %v", line, err)
		}
		if want, _ := entry.Fields.(labelled); read.Text != entry.Text || !maps.Equal(read.Labels, want.Labels) {
			t.Fatalf("read %+v from %s", read, line)
		}
		sum := func(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
		covered, content, tail := partsOf(line)
		if read.Hash != sum(covered) || entry.Text != "" && (read.Sha != sum(content) || read.Digest != sum(tail)) {
			t.Fatalf("a digest in %s covers something else", line)
		}
	})
}

func TestEqualFieldsHaveOneEncoding(t *testing.T) {
	forEntries(t, func(t *rapid.T, entry journal.Entry, write func(...journal.Entry) [][]byte) {
		entry.Text = "" // a text is salted
		lines := write(entry, entry, entry, entry)
		_, first, _ := partsOf(lines[0])
		for _, line := range lines[1:] {
			if _, content, _ := partsOf(line); !bytes.Equal(content, first) {
				t.Fatalf("both %s and %s", first, content)
			}
		}
	})
}

func TestAnyChangedByteOfAnyRecordBreaksIt(t *testing.T) {
	forEntries(t, func(rt *rapid.T, entry journal.Entry, write func(...journal.Entry) [][]byte) {
		line := write(entry)[0]
		if err := verify(t, append(bytes.Clone(line), '\n')).Err(); err != nil {
			rt.Fatal(err)
		}
		for range 20 {
			changed := bytes.Clone(line)
			changed[rapid.IntRange(0, len(line)-1).Draw(rt, "at")] ^= rapid.ByteMin(1).Draw(rt, "bits")
			var v journal.Verifier
			if result, err := v.Verify(bytes.NewReader(append(changed, '\n'))); err == nil && result.Err() == nil {
				rt.Fatalf("%q verifies", changed)
			}
		}
	})
}
