package accounting

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof/meaning"
	"pgregory.net/rapid"
)

func TestRecordTouchesOnlyTheBaseline(t *testing.T) {
	numbers := Numbers{5, 1, 13, 3, map[string]Pair{"I1": {12, 3}, "I10": {0, 0}, "I2": {1, 0}}}
	const (
		counts = "[baseline]\ntrust_count = 5\ninternal_unproven = 1\ndischarged = 13\nassumed = 3\n"
		pairs  = "\n[baseline.per_invariant]\nI1 = [12, 3]\nI2 = [1, 0]\nI10 = [0, 0]\n"
		claim  = "\n[[invariant]]\nid = 'I1'"
	)
	recorded := strings.NewReplacer("= 4 ", "= 5 ", "discharged = 2", "discharged = 13",
		"[ 2, 3 ]  # the balance\n", "[ 12, 3 ]  # the balance\nI2 = [1, 0]\nI10 = [0, 0]\n").Replace(ratioText)
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, c := range [][2]string{
		{ratioText, recorded},
		{recorded, recorded},
		{windows(ratioText), windows(recorded)},
		{"", counts + pairs},
		{claim, claim + "\n\n" + counts + pairs},
		{counts + claim, counts + pairs + claim},
		{counts + "per_invariant = {}\n", counts + "per_invariant = { I1 = [12, 3], I2 = [1, 0], I10 = [0, 0] }\n"},
		{counts + "per_invariant = { I1 = [1, 3] }", counts + "per_invariant = { I2 = [1, 0], I10 = [0, 0], I1 = [12, 3] }"},
		{counts + "per_invariant.I1 = [\n1,\n3]", counts + "per_invariant.I1 = [\n12,\n3]\nper_invariant.I2 = [1, 0]\nper_invariant.I10 = [0, 0]\n"},
	} {
		if got, err := Record(fileOf(t, c[0]), numbers); string(got) != c[1] || err != nil {
			t.Errorf("from\n%s\ngot %v\n%s\nwant\n%s", c[0], err, got, c[1])
		}
	}
}

func TestRecordRefusesToDropAnInvariant(t *testing.T) {
	_, err := Record(fileOf(t, ratioText), Numbers{PerInvariant: map[string]Pair{"I2": {}}})
	if err == nil || !strings.HasPrefix(err.Error(), `f:12: invariant "I1" is in the baseline`) {
		t.Errorf("got %v", err)
	}
}

func TestRecordQuotesAnyID(t *testing.T) {
	for _, id := range []string{"I1.a", `a "b" 'c'`, "é", "%s", "a\nb = 0"} {
		raw, err := Record(fileOf(t, ""), Numbers{PerInvariant: map[string]Pair{id: {1, 2}}})
		if ratio, _ := ParseRatio(fileOf(t, string(raw))); err != nil || ratio.Recorded.PerInvariant[id] != (Pair{1, 2}) {
			t.Errorf("%q: %v\n%s", id, err, raw)
		}
	}
}

func sampleBaseline() Baseline {
	return Baseline{1, "why", "who", Snapshot{
		Sources: []string{"src/**"}, Excluded: []string{"src/old/**"}, Trust: []string{"V1", "P1"}, Unproven: []string{"U1"},
		Invariants:  []Claim{{"I2", "s", []string{"b", "a"}, []string{"P1"}}, {"I1", "t", nil, nil}},
		Obligations: []Obligation{{Name: "b", Strength: Bounded, Statement: "d", Verifier: "model", Setup: "e"}, {Name: "a", Strength: Reviewed}},
		Reviews:     []Review{{"a", "a.rs", "a", "f", "someone", 0}},
		Sites:       []Site{{File: "b.rs", Item: "g", Kind: "assume", Identity: "2"}, {File: "a.rs", Item: "f", Kind: "admit", Identity: "1"}},
	}}
}

// Approvals in users' repositories sign this digest, so it can never change.
func TestDigestIsStable(t *testing.T) {
	b := sampleBaseline()
	slices.Reverse(b.Sites)
	slices.Reverse(b.Invariants[0].Discharged)
	b.Sites[0].Line, b.Reviews[0].Line, b.Invariants[1].Assumes = 7, 9, []string{}
	for _, b := range []Baseline{b, sampleBaseline()} {
		if digest := b.Digest(); hex.EncodeToString(digest[:]) != "959dc453bd5aacdb2ecc899a37fc5b2127a5db2f696b295104f3baa1ffb8fd15" {
			t.Errorf("digest %x", digest)
		}
	}
}

// JSON libraries differ on escapes, on what is empty and on the order of a map.
func TestDigestsKeepTheirSpelling(t *testing.T) {
	b := Baseline{Reason: "a < b && c > d \u2028 é \b \xff"}
	numbers := Numbers{Trust: 1, PerInvariant: map[string]Pair{"I2": {1, 0}, "I10": {}, "<I1>": {2, 3}}}
	for want, digest := range map[string][32]byte{
		"570e8959cc75042d": b.Digest(),
		"5da989c585e20a48": Reference{}.Digest(),
		"300e49717e1c989a": Reference{Numbers: &Numbers{}, Named: &Snapshot{}}.Digest(),
		"db6cd34f1cfcb308": Reference{Numbers: &numbers, Named: new(sampleBaseline().Snapshot)}.Digest(),
	} {
		if got := hex.EncodeToString(digest[:8]); got != want {
			t.Errorf("digest %s, want %s", got, want)
		}
	}
}

func TestDigestCoversEveryValueOfTheFile(t *testing.T) {
	sample, pin := sampleBaseline(), meaning.Pin{Name: "t", File: "t.lean", Digest: "d", Uses: []string{"u"}}
	sample.Version, sample.Verifiers, sample.Obligations[0].Theorem = baselineVersion, []Verifier{{"lean", "s"}}, "t"
	sample.Sites[0].Of, sample.Sites[0].Digest, sample.Sites[0].Uses = "a", "d", pin.Uses
	sample.Written.Definitions = []meaning.PinnedDefinition{{Pin: pin, Body: "b", BodyUses: pin.Uses}}
	sample.Verified.Theorems = []meaning.Theorem{{Pin: pin, Verifier: "lean", Strength: "proved", Axioms: pin.Uses}}
	raw, err := sample.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if b, err := ParseBaseline(fileOf(t, strings.Replace(string(raw), "version = 2", "version = 1", 1))); err != nil || b.Digest() == sample.Digest() {
		t.Errorf("an approval would cover the same file as version 1: %v", err)
	}
	changed := 0
	for at, char := range raw {
		if char != '\'' || raw[at-1] != ' ' {
			continue
		}
		if b, err := ParseBaseline(fileOf(t, string(raw[:at+1])+"x"+string(raw[at+1:]))); err == nil {
			if changed++; b.Digest() == sample.Digest() {
				t.Errorf("the digest ignores %.12s", raw[at:])
			}
		}
	}
	if changed < 30 {
		t.Errorf("changed only %d values of\n%s", changed, raw)
	}
}

func TestBaselineSurvivesItsFile(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab'\"\\\n\r\t#[]é<")), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		b := sampleBaseline()
		b.Reason += text.Draw(t, "reason")
		b.Trust = rapid.SliceOf(text).Draw(t, "trust")
		b.Sites[0].Identity = text.Draw(t, "identity") + "\x00"
		raw, err := b.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if read, err := ParseBaseline(fileOf(t, string(raw))); err != nil || read.Digest() != b.Digest() {
			t.Fatalf("%v\n%s", err, raw)
		}
	})
}
