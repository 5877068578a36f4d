package baseline

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
)

func entries(identities ...string) (list config.Baseline) {
	for _, id := range identities {
		list = append(list, config.BaselineEntry{Path: id + ".md", Rule: "cite/moved", Identity: id, Count: 1})
	}
	return list
}

func TestRunsThatReadTheSameBaselineKeepEachOthersChanges(t *testing.T) {
	to := check.Destination{Path: "b.jsonl", Dir: t.TempDir(), Name: "b.jsonl"}
	old := entries("kept", "pruned")
	for _, update := range []audit.BaselineUpdate{
		{Destination: to, New: old},
		{Destination: to, Old: old, New: entries("kept", "pruned", "first")},
		{Destination: to, Old: old, New: entries("kept")},
		{Destination: to, Old: old, New: entries("kept", "pruned", "second", "first")},
	} {
		if _, err := Write(update, false); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(filepath.Join(to.Dir, to.Name))
	if want, _ := entries("kept", "first", "second").Encode(); string(got) != string(want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
