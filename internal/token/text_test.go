package token

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-dev/assay/internal/sys/span"
)

func TestFind(t *testing.T) {
	// want is the first match as the evidence writes it, or "" for none.
	for _, c := range []struct{ token, path, evidence, want string }{
		{"57", "", "157 or 2.57 or 57.1 or 570 or x57 or 57ab3f or 1,057", ""},
		{"57", "", "It is 157, no: 57.", "57"},
		{"5 s", "", "after 5 seconds", "5 seconds"},
		{"5 seconds", "", "after 5000 ms", "5000 ms"},
		{"5 seconds", "", "after five secs", "five secs"},
		{"5 seconds", "", "after 5 minutes", ""},
		{"0.3 s", "", "after 300ms", "300ms"},
		{"5 seconds", "a.java", "TIMEOUT = 5000L;", "5000L"},
		{"5 minutes", "a.go", "ttl := 300", "300"},
		{"5 minutes", "a.go", "ttl := 5 * time.Minute", "5"},
		{"5 minutes", "a.yaml", "ttl: 5m", "5m"},
		{"5 seconds", "a.go", "// up to 5\n// minutes", ""},
		{"10MB", "", "at most **10** MB", "10** MB"},
		{"10 MB", "", "at most 10 MiB", "10 MiB"},
		{"10 MB", "", "at most 10 GB", ""},
		{"10 MB", "", "limit: 10", "10"},
		{"10 MB", "a.go", "limit = 10485760", "10485760"},
		{"5%", "", "up 5 percent", "5 percent"},
		{"5 per cent", "", "up 5 %", "5 %"},
		{"5%", "", "up $5", ""},
		{"$1.2M", "", "1.2 million dollars", "1.2 million dollars"},
		{"1.2 million dollars", "", "cost $1,234,567", "$1,234,567"},
		{"$1.2M", "", "cost €1.2M", ""},
		{"$1.2M", "", "cost $1.2B", ""},
		{"$1.2M", "", "cost $1.3M", ""},
		{"5 million", "", "5 to 10 million", "5"},
		{"500,000", "", "half a million", "half a million"},
		{"205", "", "two hundred and five", "two hundred and five"},
		{"21st", "", "the twenty-first", "twenty-first"},
		{"1,000", "a.py", "n = 1_000", "1_000"},
		{"1000", "", "1 000 people", "1"},
		{"255", "a.c", "mask = 0xFF;", "0xFF"},
		{"8 km", "", "5 miles", "5 miles"},
		{"2.50", "", "2.5", "2.5"},
		{"3.4.8", "", "v3.4.8.", "3.4.8"},
		{"3.4.8", "", "3.4.80 and 13.4.8 and 3.4", ""},
		{"3.4", "", "3.4.8", ""},
		{"Python 3.10", "", "Python 3.1", ""},
		{"12345678901234567890", "", "12345678901234567891", ""},
		{"-4", "", "at −4 degrees", "−4"},
		{"−4", "", "at -4 degrees", "-4"},
		{"-4", "", "at 4 or 3-4 degrees", ""},
		{"2017", "", "the 2016–17 season", "17"},
		{"the 1890s", "", "in 1897", "1897"},
		{"about 1,000", "", "1,020 people", "1,020"},
		{"about 1,000", "", "1,500 people", ""},
		{"234", "a.md", "1,234", ""},
		{"234", "a.csv", "id,n\n1,234", "1,234"},
		{"234", "", "id,n\n1,234", "1,234"},
		{"234", "a.csv", `a,"1,234"`, ""},
		{"1234", "a.csv", `a,"1,234"`, "1,234"},
		{"200", "a.json", "[100,200]", "100,200"},
		{"57", "a.json", `{"a":"x\n57"}`, "57"},
		{"10 MB", "a.html", "<td>10&nbsp;<b>GB</b></td>", ""},
		{"300", "a.html", `<img width="300">`, "300"},
		{"8217", "a.html", "it&#8217;s", ""},
		{"SHA-256", "a.go", "sha256.Sum(x)", "sha256"},
		{"SHA-256", "a.go", "sha512.Sum(x256)", ""},
		{"12", "", "It was so.[12]", ""},

		{"March 5, 2024", "", "on 5 Mar. 2024", "5 Mar. 2024"},
		{"March 5, 2024", "", "at 2024-03-05T10:00:00Z", "2024-03-05"},
		{"March 5, 2024", "", "on 3/5/24", "3/5/24"},
		{"March 5, 2024", "", "on 05.03.2024", "05.03.2024"},
		{"March 5, 2024", "", "on 05-Mar-24", "05-Mar-24"},
		{"2024-03-05", "", "the fifth of March, 2024", "fifth of March, 2024"},
		{"2024-03-05", "", "2024 began well. On March 5 it ended.", "March 5"},
		{"2024-03-05", "", "March 5, 2023 and March 6, 2024 and 2024-05-03", ""},
		{"March 2024", "", "March 3-5, 2024", "March 3-5, 2024"},
		{"March 5, 2024", "", "March 2024", ""},

		{"by José Núñez", "", "JOSE NUNEZ", "JOSE NUNEZ"},
		{"by Rene", "", "Rene\u0301 came", "Rene\u0301"},
		{"by Ada Lovelace", "", "as Lovelace wrote", "Lovelace"},
		{"the United Nations", "", "the U.N. said", "U.N"},
		{"the WHO", "", "the World Health Organization", "World Health Organization"},
		{"by Ada", "", "in Canada", ""},
	} {
		tokens := Extract(c.token)
		if len(tokens) == 0 {
			t.Errorf("%q has no token", c.token)
			continue
		}
		got := ""
		if spans := NewTextOf(c.path, c.evidence).Find(tokens[len(tokens)-1]); len(spans) > 0 {
			got = c.evidence[spans[0].Start:spans[0].End]
		}
		if got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.token, c.evidence, got, c.want)
		}
	}
}

func TestFindTakesAHandMadeToken(t *testing.T) {
	if got := NewText("5 s and 5000 ms").Find(Token{Kind: Number, Text: "5 seconds"}); len(got) != 2 {
		t.Errorf("got %v, want both", got)
	}
}

func TestANumberFindsOnlyItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		claimed, held := rapid.IntRange(0, 3000).Draw(t, "claimed"), rapid.IntRange(0, 3000).Draw(t, "held")
		text := NewText(fmt.Sprintf("é &amp; count is %d, ratio 0.%d1", held, claimed))
		if found := len(text.Find(Extract(fmt.Sprint(claimed))[0])) > 0; found != (claimed == held) {
			t.Fatalf("found is %v", found)
		}
	})
}

func TestNearest(t *testing.T) {
	const evidence = "The pool has workers. Dr. Lee capped its retries at 3 (for now). The pool is fast.\nOther line"
	text := NewText(evidence)
	where, _ := text.Nearest("A retry in the pool is capped at 5")
	if got, want := evidence[where.Start:where.End], "Dr. Lee capped its retries at 3 (for now)."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, ok := text.Nearest("The moon is cheese"); ok {
		t.Error("stop words made a passage near")
	}
}

func TestTextIsSafeToShare(t *testing.T) {
	text := NewText("Ada Lovelace paid <b>$5</b> on 3 May 2020.")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if missing := unheld(text, "Lovelace paid 5 dollars on 2020-05-03"); missing != nil {
				t.Errorf("it lacks %q", missing)
			}
		})
	}
	all.Wait()
}

// unheld makes every comparison of a claim with a text, and lists the tokens that the text neither holds nor implies.
func unheld(text *Text, claim string) (missing []string) {
	c := ReadClaim(claim)
	passage, _ := text.Nearest(claim)
	text.Shortfall(c)
	text.ReplacedSubject(c)
	text.HoldsTitle(claim)
	for i := range c.Tokens {
		c.Conversion(i)
	}
	for _, tok := range slices.Concat(c.Tokens, c.Literals) {
		if tok.Kind == Name && !text.HoldsName(tok.Text) || text.Find(tok) == nil && text.Standing(tok, func() span.Span { return passage }) != Implied {
			missing = append(missing, tok.Text)
		}
	}
	return missing
}

func BenchmarkCompare(b *testing.B) {
	evidence := strings.Repeat("The worker’s pool retried 1,204 jobs on 5 March 2024, and maxRetries stayed at **five**.\n", 10_000)
	b.SetBytes(int64(len(evidence)))
	for b.Loop() {
		unheld(NewText(evidence), `On 6 March 2024 Ada Lovelace saw that "the pool dropped 57 jobs" in 9 s`)
	}
}
