package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// grown gives a log with more texts, each after a record that has none, and with a record erased if one is named.
func grown(t *testing.T, start []byte, erase string, texts ...string) (log []byte, shas []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.jsonl")
	if err := os.WriteFile(path, start, 0o600); err != nil {
		t.Fatal(err)
	}
	file := OpenFile(path, Options{})
	defer file.Close()
	for _, text := range texts {
		records, err := file.Append(t.Context(), FirstEpoch, func(tx *Tx) error { return tx.AddAll([]Entry{{Kind: "gate"}, {Kind: "note", Text: text}}) })
		if err != nil {
			t.Fatal(err)
		}
		shas = append(shas, records[1].Sha)
	}
	if erase != "" {
		if _, err := file.Erase(t.Context(), FirstEpoch, "", erase); err != nil {
			t.Fatal(err)
		}
	}
	log, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return log, shas
}

func TestMerge(t *testing.T) {
	base, old := grown(t, nil, "", "private", "kept")
	theirs, their := grown(t, base, old[0], "theirs")
	for erase, wantAdded := range map[string]int{"": 3, old[0]: 2} {
		ours, our := grown(t, base, erase, "ours")
		merged, added, err := Merge(ours, theirs)
		if err != nil || added != wantAdded {
			t.Fatalf("added %d, %v", added, err)
		}
		for _, sha := range slices.Concat(old, our, their) {
			if bytes.Count(merged, []byte(`"sha":"`+sha)) != 1 {
				t.Errorf("%s is not there once", sha)
			}
		}
		if bytes.Contains(merged, []byte("private")) || erase != "" && !bytes.HasPrefix(merged, ours) {
			t.Errorf("an erased text is back, or our chain has changed:\n%s", merged)
		}
		back, _, err := Merge(theirs, ours)
		if again, added, _ := Merge(merged, back); err != nil || added != 0 || !bytes.Equal(again, merged) {
			t.Errorf("merging the two merges added %d, %v", added, err)
		}
	}
	if _, _, err := Merge(base, bytes.Replace(theirs, []byte("kept"), []byte("bent"), 1)); err == nil {
		t.Error("a broken log was chained anew")
	}
}
