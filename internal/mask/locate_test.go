package mask

import (
	"fmt"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
)

func locate(text string) []Sighting { return Locate(&tree.File{Path: "notes.md", Text: text}) }

func TestSightingsShowNoPartOfASecret(t *testing.T) {
	for _, p := range plants(seeded(1)) {
		findings := locate(p.String())
		if len(findings) != 1 || findings[0].Sure != p.sure || findings[0].Class != p.rule {
			t.Fatalf("%s: %+v", p.name, findings)
		}
		if part, shown := fragmentIn(fmt.Sprintf("%+v", findings), p.secret); shown {
			t.Errorf("%s: the finding shows %q", p.name, part)
		}
	}
}

func TestIdentity(t *testing.T) {
	r := seeded(1)
	identities := func(text string) (ids []string) {
		for _, f := range locate(text) {
			ids = append(ids, f.Subject)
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
