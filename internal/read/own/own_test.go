package own_test

import (
	"testing"

	"github.com/assay-dev/assay/internal/read/own"
)

func TestOtherPeoplesFilesAreNotOurs(t *testing.T) {
	for _, text := range []string{
		"", "\n", "3 things\n", "# assay\n\nNotes.\n", "## assay\n\nIt checks claims.\n", "## assay: 3 reasons to use it\n\n- one\n",
		`{"version": 1, "findings": [], "tool": "other"}`,
		`{"version": 1, "findings": [{"rule": "x", "file": "a"}]}`,
		`{"$schema": "sarif", "runs": [{"tool": {"driver": {"name": "assayer", "rules": []}}}]}`,
		"<!doctype html>\n<title>assay</title>\n",
		"It printed:\n\n```\n4 citations checked in 1 document, 0 not checked\n```\n",
		"2 secrets in 3 files were rotated.\n",
	} {
		if own.Is(text) {
			t.Errorf("%q is taken for assay's", text)
		}
	}
}

func TestABaselineIsOursButNoReport(t *testing.T) {
	if text := "{\"assay_baseline\":1}\n"; !own.Is(text) || own.IsReport(text) {
		t.Errorf("Is %t, IsReport %t", own.Is(text), own.IsReport(text))
	}
}

func TestIsState(t *testing.T) {
	for path, want := range map[string]bool{
		".assay/baseline.jsonl": true, "docs/.assay/loop/ledger.md": true, ".assay": true, "assay/a": false, "a.assay/b": false,
	} {
		if own.IsState(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
