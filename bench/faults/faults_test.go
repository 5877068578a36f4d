package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestPlant(t *testing.T) {
	dir := t.TempDir()
	f := fault{Edits: []edit{
		{Op: "write", Path: "raw/a.md", Text: "key: none"},
		{Op: "write", Path: "gone/b.md"},
		{Op: "replace", Path: "raw/a.md", Old: "none", New: "{{SECRET}}"},
		{Op: "delete", Path: "gone"},
	}}
	if err := f.plant(dir, "made-up"); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, "raw", "a.md")); string(got) != "key: made-up" {
		t.Errorf("raw/a.md holds %q", got)
	}
	for _, stale := range []edit{{Op: "delete", Path: "gone"}, {Op: "replace", Path: "raw/a.md", Old: "none"}, {Op: "move"}} {
		if (fault{Edits: []edit{stale}}).plant(dir, "") == nil {
			t.Errorf("%+v was applied", stale)
		}
	}
}

func TestJudge(t *testing.T) {
	f := fault{Rule: "run/blocked-not-recovered", Path: "a.md"}
	standing := finding{Rule: f.Rule, Severity: "note", Path: "a.md", Line: 3}
	moved := standing
	moved.Line = 4
	if v := judge(f, []finding{standing}, []finding{moved, {Rule: f.Rule, Severity: "error", Path: "b.md"}}); v.raised() {
		t.Errorf("an old finding, or one in another file, counted: %v", v)
	}
	v := judge(f, nil, []finding{standing, {Rule: f.Rule, Severity: "error", Path: "a.md"},
		{Rule: "run/predicted-but-blocked", Severity: "error"}, {Rule: "run/frontmatter", Severity: "error"}, {Rule: "run/depth-missing", Severity: "warning"}})
	if v.severity != "error" || !slices.Equal(v.unrelated, []string{"run/frontmatter"}) {
		t.Errorf("got %+v", v)
	}
}
