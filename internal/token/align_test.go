package token

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/sys/span"
)

func spanned(text string, spans []span.Span) string {
	var parts []string
	for _, s := range spans {
		parts = append(parts, text[s.Start:s.End])
	}
	return strings.Join(parts, "|")
}

func TestAlign(t *testing.T) {
	for _, c := range []struct {
		claim, passage                string
		lacking                       []string
		missing, found, held, instead string
	}{
		{"`MAX_RETRIES` is 5", "MAX_RETRIES = 3", []string{"5"}, "5", "MAX_RETRIES", "MAX_RETRIES", "3"},
		{"It has 5 of 15 parts", "15 parts", []string{"5"}, "5", "15", "15", ""},
		{"It waits 45 seconds", "waits 30 seconds, and sends 2 MB", []string{"45 seconds"}, "45 seconds", "", "", "30 seconds"},
		{"There are 9 workers", "1, 2, 3 or 4", []string{"9"}, "9", "", "", ""},
		{"It opened on 3 May 2019", "opened 2018-05-03", []string{"3 May 2019"}, "3 May 2019", "", "", "2018-05-03"},
		{"`run_all` calls it", "def run_all():", []string{"run_all"}, "run_all", "", "run_all", ""},
		{"naïve `a long\u00a0name` here", "", []string{"a lo…"}, "a lo", "", "", ""},
		{"Nothing to see", "at all", []string{"", "[part of a secret]"}, "", "", "", ""},
	} {
		a := Align(c.claim, c.passage, c.lacking)
		got := [4]string{spanned(c.claim, a.Missing), spanned(c.claim, a.Found), spanned(c.passage, a.Held), spanned(c.passage, a.Instead)}
		if want := [4]string{c.missing, c.found, c.held, c.instead}; got != want {
			t.Errorf("%q against %q: got %q, want %q", c.claim, c.passage, got, want)
		}
	}
}

func TestAlignStaysInsideItsTexts(t *testing.T) {
	words := rapid.SampledFrom([]string{"5", "3 May", "`a_b`", "`", `"`, "é", "Ada Byron", "30 s", " ", "\xff", "…", "$4", "two", "<b>", `"it was so"`})
	text := rapid.Map(rapid.SliceOfN(words, 0, 8), func(w []string) string { return strings.Join(w, " ") })
	rapid.Check(t, func(t *rapid.T) {
		claim, passage := text.Draw(t, "claim"), text.Draw(t, "passage")
		a := Align(claim, passage, rapid.SliceOfN(words, 0, 3).Draw(t, "missing"))
		for i, spans := range [][]span.Span{a.Missing, a.Found, a.Held, a.Instead} {
			end, size := 0, len([]string{claim, passage}[i/2])
			for _, s := range spans {
				if s.Start < end || s.End < s.Start || s.End > size {
					t.Fatalf("%+v", a)
				}
				end = s.End
			}
		}
	})
}
