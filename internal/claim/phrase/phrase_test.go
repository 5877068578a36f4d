package phrase

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// notation writes claims as testdata/phrasings.txt does.
func notation(claims []Claim) string {
	var out strings.Builder
	for _, c := range claims {
		out.WriteString(" " + string(c.Kind))
		for _, part := range []struct {
			present bool
			text    string
		}{
			{c.Scope != Unstated, "/" + string(c.Scope)},
			{len(c.Names) > 0, fmt.Sprint(c.Names)},
			{c.Command != "", "`" + c.Command + "`"},
			{c.Count > 0, fmt.Sprint("#", c.Count)},
			{c.Hedged, "?"},
			{c.Admits, "!"},
			{c.Loose, "~"},
			{c.Format, "(format)"},
			{c.Remote, "(ci)"},
		} {
			if part.present {
				out.WriteString(part.text)
			}
		}
	}
	return out.String()
}

type phrasing struct{ text, want string }

func phrasings(tb testing.TB) []phrasing {
	tb.Helper()
	data, err := os.ReadFile("testdata/phrasings.txt")
	if err != nil {
		tb.Fatal(err)
	}
	var cases []phrasing
	for line := range strings.SplitSeq(string(data), "\n") {
		if line == "" || strings.HasPrefix(line, "# ") {
			continue
		}
		text, want, ok := strings.Cut(line, " =>")
		if !ok {
			tb.Fatalf("no arrow in %q", line)
		}
		cases = append(cases, phrasing{strings.ReplaceAll(text, `\n`, "\n"), want})
	}
	return cases
}

func TestColourCodesHideNoClaim(t *testing.T) {
	if got := Find("\x1b[32mAll tests pass.\x1b[0m"); len(got) != 1 || got[0].Text != "All tests pass." {
		t.Errorf("got %+v", got)
	}
}

func TestPhrasings(t *testing.T) {
	for _, c := range phrasings(t) {
		for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text+"\n", "\n", "\r\n")} {
			if got := notation(Find(text)); got != c.want {
				t.Errorf("%q: got%s, want%s", text, got, c.want)
				break
			}
		}
	}
}

func TestPlaceAndRepeats(t *testing.T) {
	got := Find("Done.\n\n- Renamed it. Lint is   clean.\n- [x] All tests pass\n\nAll tests pass.")
	want := []Claim{
		{Kind: Lint, Text: "Lint is clean.", Line: 3, Offset: 21},
		{Kind: Tests, Scope: All, Text: "All tests pass", Line: 4, Offset: 44},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLongTextIsBounded(t *testing.T) {
	var text strings.Builder
	for i := range 2 * maxClaims {
		fmt.Fprintf(&text, "%d tests pass, %s.\n", i+1, strings.Repeat("é ", maxExcerpt))
	}
	claims := Find(text.String())
	if len(claims) != maxClaims || len(claims[0].Text) > maxExcerpt+len(" …") {
		t.Errorf("%d claims: %v", len(claims), claims[:min(1, len(claims))])
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range phrasings(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range Find(text) {
			if c.Line != 1+strings.Count(text[:c.Offset], "\n") || c.Text == "" || !utf8.ValidString(c.Text) || strings.Contains(c.Text, "\n") ||
				len(c.Names) > 0 && c.Scope != Some || c.Kind == formatting || c.Kind == "" {
				t.Errorf("%+v", c)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	var text strings.Builder
	for _, c := range phrasings(b) {
		text.WriteString(c.text + "\n\n")
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		Find(text.String())
	}
}
