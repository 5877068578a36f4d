package finding

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestIdentity(t *testing.T) {
	base := Finding{Rule: "cite/moved", Path: "a.md", Line: 3, Message: "now at line 9", Claim: "retries are capped"}
	// Baselines store identities, so the function can never change.
	if got, want := base.Identity(), "cf8125f9b4f4cca165ec64a4"; got != want {
		t.Errorf("identity = %s, want %s", got, want)
	}
	for name, c := range map[string]struct {
		edit func(*Finding)
		same bool
	}{
		"line":     {func(f *Finding) { f.Line, f.Column = 40, 2 }, true},
		"message":  {func(f *Finding) { f.Message = "now at line 12" }, true},
		"severity": {func(f *Finding) { f.Severity = Error }, true},
		"wrapping": {func(f *Finding) { f.Claim = " retries\n  are capped" }, true},
		"claim":    {func(f *Finding) { f.Claim = "retries are endless" }, false},
		"subject":  {func(f *Finding) { f.Subject = "pool.go" }, false},
		"path":     {func(f *Finding) { f.Path = "b.md" }, false},
		"rule":     {func(f *Finding) { f.Rule = "cite/drift" }, false},
	} {
		edited := base
		c.edit(&edited)
		if same := edited.Identity() == base.Identity(); same != c.same {
			t.Errorf("after another %s, same identity = %v", name, same)
		}
	}
}

func TestSort(t *testing.T) {
	want := []Finding{
		{Path: "a", Line: 2, Column: 9, Rule: "z"},
		{Path: "a", Line: 10, Column: 1, Rule: "z"},
		{Path: "a", Line: 10, Column: 2, Rule: "x", Message: "n"},
		{Path: "a", Line: 10, Column: 2, Rule: "y", Message: "m"},
		{Path: "a", Line: 10, Column: 2, Rule: "y", Message: "n"},
		{Path: "b", Line: 1},
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	if Sort(got); !reflect.DeepEqual(got, want) {
		t.Errorf("sorted as %v", got)
	}
}

func TestThreshold(t *testing.T) {
	for name, want := range map[string][]Severity{
		"note": {Note, Warning, Error}, "warning": {Warning, Error}, "error": {Error}, "never": {},
	} {
		threshold, err := ParseThreshold(name)
		got := slices.DeleteFunc([]Severity{Note, Warning, Error}, func(s Severity) bool { return !threshold.Fails(s) })
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s fails %v (%v), want %v", name, got, err, want)
		}
	}
	if _, err := ParseThreshold(""); err == nil {
		t.Error("an empty level was accepted")
	}
}

func TestSeverityText(t *testing.T) {
	for _, want := range []Severity{Note, Warning, Error} {
		var got Severity
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s came back as %s (%v)", want, got, err)
		}
	}
	if new(Severity).UnmarshalText([]byte("fatal")) == nil {
		t.Error("an unknown severity was accepted")
	}
}

func TestSelect(t *testing.T) {
	rules := Catalogue{{ID: "cite/moved"}, {ID: "cite/drift"}, {ID: "citer/x"}}
	for selector, want := range map[string]int{"cite/moved": 1, "cite/*": 2} {
		if got, err := rules.Select(selector); err != nil || len(got) != want {
			t.Errorf("Select(%q) = %v, %v", selector, got, err)
		}
	}
	for selector, want := range map[string]string{
		"cite/mvoed": "mean cite/moved?",
		"CITE/MOVED": "mean cite/moved?",
		"drift":      "mean cite/drift?",
		"cite":       "mean cite/*?",
		"*":          "lists the rules",
		"elephant":   "lists the rules",
	} {
		if _, err := rules.Select(selector); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Select(%q): %v, want %q", selector, err, want)
		}
	}
}
