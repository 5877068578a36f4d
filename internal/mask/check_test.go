package mask

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

func check(text string) []finding.Finding { return Check(&tree.File{Path: "notes.md", Text: text}) }

func TestFindingsShowNoPartOfASecret(t *testing.T) {
	for _, p := range plants(seeded(1)) {
		findings := check(p.String())
		if len(findings) != 1 || findings[0].Severity != p.severity || !slices.Contains(Rules(), p.rule) {
			t.Fatalf("%s: %+v", p.name, findings)
		}
		if part, shown := fragmentIn(fmt.Sprintf("%+v", findings), p.secret); shown {
			t.Errorf("%s: the finding shows %q", p.name, part)
		}
	}
}

func TestFindingsGiveThePlaceInCodePoints(t *testing.T) {
	r := seeded(1)
	var got []string
	for _, f := range check("\né ghp_" + r.of(alnum, 36) + " é Bearer " + r.of(alnum, 20)) {
		got = append(got, fmt.Sprintf("%d:%d-%d %s %+v", f.Line, f.Column, f.EndColumn, f.Message, f.Data))
	}
	want := []string{
		"2:3-43 exposed GitHub personal access token {Kind:GitHub personal access token Betterleaks:github-pat Occurrences:1}",
		"2:53-73 exposed Bearer token {Kind:Bearer token Betterleaks: Occurrences:1}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARepeatedSecretIsCounted(t *testing.T) {
	findings := check(strings.Repeat("Bearer "+seeded(1).of(alnum, 32)+"\n", 25))
	if len(findings) != maxPlaces || !strings.Contains(findings[maxPlaces-1].Message, "15 more") {
		t.Errorf("got %+v", findings)
	}
}

func TestIdentity(t *testing.T) {
	r := seeded(1)
	identities := func(text string) (ids []string) {
		for _, f := range check(text) {
			ids = append(ids, f.Identity())
		}
		return ids
	}
	a, b := "Bearer "+r.of(alnum, 32), "Bearer "+r.of(alnum, 32)
	if identities(a)[0] == identities(b)[0] {
		t.Error("two tokens share an identity")
	}
	if identities(a)[0] != identities("# Title\n\nNow " + a)[0] {
		t.Error("an edit elsewhere changed an identity")
	}
	weak := func() string { return "mysql://app:winter" + r.of(digits, 2) + "@db.acme.test\n" }
	a, b = weak(), weak()
	if identities(a)[0] != identities(b)[0] {
		t.Error("an identity depends on a password that can be guessed")
	}
	if both := identities(a + b); both[0] == both[1] {
		t.Error("two passwords in one file share an identity")
	}
}
