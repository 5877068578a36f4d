package token

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/sys/span"
)

func TestQuote(t *testing.T) {
	far := strings.Repeat("filler ", 200)
	for _, c := range []struct {
		name, quotation, path, evidence string
		outcome                         Outcome
		shown                           string
	}{
		{"emphasis in the source", "is never safe", "a.md", "It is **never** _safe_.", QuoteExact, "is **never** _safe"},
		{"emphasis in the quotation", "is *never* safe", "", "It is never safe.", QuoteExact, "is never safe"},
		{"wrapped in a blockquote", "is never safe", "a.md", "> It is\n> never safe.", QuoteExact, "is\n> never safe"},
		{"wrapped in a comment", "is never safe", "a.go", "// It is never\n// safe.", QuoteExact, "is never\n// safe"},
		{"wrapped in the quotation", "is never\nsafe", "", "It is never safe.", QuoteExact, "is never safe"},
		{"link", "see the guide first", "a.md", "see [the guide](a/b.md) first", QuoteExact, "see [the guide](a/b.md) first"},
		{"footnote", "so it is, they say", "", "so it is,[4] they say", QuoteExact, "so it is,[4] they say"},
		{"curly in the source", "don't stop", "", "Don’t stop", QuoteExact, "Don’t stop"},
		{"curly in the quotation", "don’t stop", "", "Don't stop", QuoteExact, "Don't stop"},
		{"non-breaking hyphen", "read‑only mode", "", "read-only mode", QuoteExact, "read-only mode"},
		{"minus sign", "fell to -4", "", "fell to −4", QuoteExact, "fell to −4"},
		{"HTML", "R&D is unsafe", "a.html", "<p>R&amp;D <a href='x'>is</a> <b>un</b>safe</p>", QuoteExact, "R&amp;D <a href='x'>is</a> <b>un</b>safe"},
		{"JSON", `a "café" visit`, "a.json", `{"t":"a \"caf\u00e9\"\nvisit"}`, QuoteExact, `a \"caf\u00e9\"\nvisit`},
		{"escape on both sides", `done\nnext`, "a.go", `print("done\nnext")`, QuoteExact, `done\nnext`},
		{"CSV", `a "big" day`, "a.csv", `1,"a ""big"" day"`, QuoteExact, `a ""big"" day`},
		{"unspaced script", "不安全", "", "这是不安全的", QuoteExact, "不安全"},
		{"brackets", "[t]he pool [of workers] run[s] dry [sic]", "", "The pool run dry", QuoteExact, "pool run dry"},
		{"brackets in place of a word", "we told [the board] to wait", "", "We told them to wait", QuoteExact, "We told them to wait"},
		{"ellipsis", "the pool … is safe", "", "The pool, as tested, is safe", QuoteExact, "The pool, as tested, is safe"},
		{"ellipsis in brackets", "the pool [...] is safe", "", "The pool, as tested, is safe", QuoteExact, "The pool, as tested, is safe"},
		{"ellipsis out of order", "is safe ... the pool", "", "The pool, as tested, is safe", QuoteAbsent, "?"},
		{"ellipsis too wide", "the pool ... is safe", "", "The pool " + far + "is safe", QuoteAbsent, "?"},
		{"ellipsis over a negation", "the pool is ... safe", "", "The pool is not safe", QuoteNegated, "The pool is not safe"},
		{"ellipsis over a contraction", "the pool ... safe", "", "The pool isn’t safe", QuoteNegated, "The pool isn’t safe"},
		{"one faithful place is enough", "the pool is ... safe", "", "The pool is not safe. The pool is now safe.", QuoteExact, "The pool is now safe"},
		{"edited", "the pool retries each job twice", "", "So. The pool retries every job twice. Yes.", QuoteEdited, "The pool retries every job twice"},
		{"edited at the end", "the pool retries each job twice", "", "The pool retries each job forever. Yes.", QuoteEdited, "The pool retries each job forever"},
		{"another number", "it takes 25 seconds", "", "it takes 2.5 seconds", QuoteEdited, "it takes 2.5 seconds"},
		{"inside words", "safe", "", "unsafely", QuoteAbsent, ""},
		{"absent", "the moon is cheese", "", "The pool is safe", QuoteAbsent, ""},
		{"no words", "...", "", "a ... b", QuoteAbsent, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			match := NewTextOf(c.path, c.evidence).Quote(c.quotation)
			shown := ""
			if len(match.Spans) > 0 {
				shown = c.evidence[match.Spans[0].Start:match.Spans[0].End]
			}
			if match.Outcome != c.outcome || shown != c.shown && c.shown != "?" {
				t.Errorf("got %v %q, want %v %q", match.Outcome, shown, c.outcome, c.shown)
			}
		})
	}
}

func TestQuoteGivesEveryOccurrence(t *testing.T) {
	if got := NewText("stop now; unstop now; Stop, now").Quote("stop now"); len(got.Spans) != 2 {
		t.Errorf("got %v, want two", got.Spans)
	}
}

func FuzzQuote(f *testing.F) {
	f.Add("[t]he pool … is safe", "<p>The pool isn&#39;t [safe](x).[1]</p>")
	f.Add("café 2.5", `{"a":"caf\u00e9\n2.5 \ud83d\ude00"}`)
	f.Fuzz(func(t *testing.T, quotation, evidence string) {
		for _, path := range []string{"", "a.json"} {
			text := NewTextOf(path, evidence)
			match := text.Quote(quotation)
			checkSpans(t, evidence, match.Spans)
			if match.Outcome != QuoteAbsent && len(match.Spans) == 0 {
				t.Fatalf("%v with no place", match.Outcome)
			}
			if where, ok := text.Nearest(quotation); ok {
				checkSpans(t, evidence, []span.Span{where})
			}
			if len(text.views()[0].words) > 0 && text.Quote(evidence).Outcome != QuoteExact {
				t.Fatal("a text does not quote itself")
			}
			unheld(text, quotation)
		}
	})
}
