package config

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	header = `{"assay_baseline":1}` + "\n"
	entryA = `{"path":"a.md","rule":"cite/moved","identity":"9","count":2,"about":"x < y"}` + "\n"
	entryB = `{"path":"b.md","rule":"cite/drift","identity":"1","count":1}` + "\n"
)

func TestBaselineIsWrittenSortedAndOnce(t *testing.T) {
	baseline, err := ParseBaseline("b", "\n"+header+entryB+"\n"+entryA+entryB)
	if err != nil {
		t.Fatal(err)
	}
	if baseline[1].Line != 5 {
		t.Errorf("the second entry is at line %d, want 5", baseline[1].Line)
	}
	got, err := baseline.Encode()
	if diff := cmp.Diff(header+entryA+entryB, string(got)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestBadBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "b:1: the baseline is empty",
		entryA:                             "b:1: not a baseline",
		`{"assay_baseline":2}`:             "b:1: baseline version 2 needs a newer assay",
		header + "<<<<<<< HEAD\n" + entryA: "b:2: merge conflict",
		header + entryA + entryB[:20]:      "b:3: bad entry",
		header + `{"path":"a.md"}`:         "b:2: an entry needs",
		header + strings.Repeat("x\n", 25): "b: and 5 more",
	} {
		if _, err := ParseBaseline("b", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
