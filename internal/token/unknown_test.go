package token

import (
	"strings"
	"testing"
)

// lose puts an unknown character for each that is not ASCII.
func lose(s string) string {
	return strings.Map(func(r rune) rune {
		if r > '~' {
			return '\ufffd'
		}
		return r
	}, s)
}

func TestPunctuate(t *testing.T) {
	for _, want := range []string{ // "?" stays unknown
		"It says “The caf? opens at dawn” (caf?.md:3).", "“one” and “two words”", "It says “the caf? ?tait ouvert” here",
		"“Stop.” Then the caf? shut", "It reports “0 issues”, and more", "It costs ?5 at the caf? (a.md)", "?mile is at the caf? now",
		"It doesn’t — we’re sure—that Andr?s is", `"voyage ? Paris"`, "`a ? b` and “`c`”", "“?lan at the caf?”",
	} {
		want = strings.ReplaceAll(want, "?", unknown)
		if got := Punctuate(lose(want), backtickedSpans(lose(want))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnknownStandsForAnyCharacter(t *testing.T) {
	const source = "José Müller said on 4\u00a0March\u00a02021 that “the Straße—à côté—is shut”: größe = 10–20, for £450."
	for claim, holds := range map[string]bool{
		"It was Müller.": true, "It was Schröder.": false, "Said by José Müller": true,
		"“the Straße—à côté—is shut”": true, `"the Strasse a cote is shut"`: true, "“the Straße—à côté—is open”": false,
		"`größe = 10–20`": true, "`größe = 10–30`": false, "`länge`": false, "It costs £450": true, "It costs £460": false,
		"It is 1020": false, "It was on 2021-03-04": true, "It was on 2021-03-05": false,
	} {
		for _, pair := range [][2]string{{claim, source}, {lose(claim), source}, {claim, lose(source)}, {lose(claim), lose(source)}} {
			if missing := unheld(NewText(pair[1]), pair[0]); (len(missing) == 0) != holds {
				t.Errorf("%q in %q lacks %v", pair[0], pair[1], missing)
			}
		}
	}
	for phrase, holds := range map[string]bool{"josé müller": true, "josé möllers": false, "größe = 10-20": true, "größe = 10-2": false, "“the straße": true, "is shut": true} {
		for _, pair := range [][2]string{{phrase, source}, {lose(phrase), source}, {phrase, lose(source)}, {lose(phrase), lose(source)}} {
			if NewIndex("other", pair[1]).Holds(pair[0]) != holds {
				t.Errorf("the index of %q holds %q: %v", pair[1], pair[0], !holds)
			}
		}
	}
}

func FuzzUnknown(f *testing.F) {
	f.Add(lose("“café” — `é` 5€"), lose("é à 5é\n“x”"))
	f.Fuzz(func(t *testing.T, claim, source string) {
		claim, source = lose(claim), lose(source)
		if got := Punctuate(claim, backtickedSpans(claim)); lose(got) != claim {
			t.Fatalf("%q became %q", claim, got)
		}
		for _, at := range Align(claim, source, []string{claim}).Held {
			if at.Start < 0 || at.End < at.Start || at.End > len(source) {
				t.Fatalf("%v is not in %q", at, source)
			}
		}
		unheld(NewText(source), claim)
		NewIndex(source).Holds(claim)
		NewCode(source).Lines(claim)
	})
}
