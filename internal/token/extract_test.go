package token

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/sys/span"
)

func TestExtract(t *testing.T) {
	for claim, want := range map[string][]string{
		"It waits 5 s, then 10MB, then 5% more.":                 {"number 5 s", "number 10MB", "number 5%"},
		"They raised $1.2M and lost −4 points":                   {"number $1.2M", "number −4"},
		"It needs v3.4.8 or 1_000 rows or 5000L":                 {"number v3.4.8", "number 1_000", "number 5000L"},
		"It has twenty-one parts and came 3rd.":                  {"number twenty-one", "number 3rd"},
		"One of the first was the second one.":                   nil,
		"It shipped on March 5th, 2024 and on 2024-04-01.":       {"date March 5th, 2024", "date 2024-04-01"},
		"It ran from 5 May 1999 until June 2001.":                {"date 5 May 1999", "date June 2001"},
		"It may fail, said Theresa May in October.":              {"name Theresa May", "date October"},
		"| It does NOT run | Only here | Prefix match |":         nil,
		"Up to 5 may fail.":                                      {"number 5"},
		"The Bank of England hired Dr. J. R. Smith and NASA.":    {"name Bank of England", "name Dr. J. R. Smith", "name NASA"},
		"Retries are capped. Workers use an iPhone.":             {"name iPhone"},
		`He said "we ship 5 in May" and “no more” and 'so long'`: {"quotation we ship 5 in May", "quotation no more", "quotation so long"},
		`The users' 5" disk isn't the admins' 3" disk`:           {"number 5", "number 3"},
		"1. It holds[1] and so on.[2, 3] [^4] [doc5] 【6】":        nil,
		"See `retry 5`, max_tries, utf8 or https://a.test/77.":   nil,
		"The fix is in 57ab3f9 and 3fa.":                         nil,
		"":                                                       nil,
	} {
		var got []string
		for _, tok := range Extract(claim) {
			got = append(got, tok.Kind.String()+" "+tok.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Extract(%q)\n got %q\nwant %q", claim, got, want)
		}
	}
}

func TestStem(t *testing.T) {
	for _, forms := range [][]string{
		{"retry", "Retries", "retried", "retrying"},
		{"cap", "caps", "capped"},
		{"cache", "caches", "cached", "caching"},
		{"use", "uses", "used", "using"},
		{"create", "created", "creation", "creates"},
		{"validate", "validation", "validator", "validated"},
		{"organise", "organized", "organization"},
		{"write", "wrote", "written", "writing"},
		{"class", "classes"},
		{"key", "keys", "keyed"},
		{"try", "tries", "tried"},
		{"id", "ids"},
		{"add", "added", "adds"},
	} {
		for _, form := range forms[1:] {
			if Stem(form) != Stem(forms[0]) {
				t.Errorf("%s is %s, but %s is %s", form, Stem(form), forms[0], Stem(forms[0]))
			}
		}
	}
	for _, apart := range [][2]string{{"string", "str"}, {"need", "ne"}, {"plan", "plant"}} {
		if Stem(apart[0]) == Stem(apart[1]) {
			t.Errorf("%q share a stem", apart)
		}
	}
}

func TestContentWords(t *testing.T) {
	got := ContentWords("The HTTPServer has 3 max_retries for the workerPools.")
	want := []string{Stem("http"), Stem("server"), Stem("max"), Stem("retry"), Stem("worker"), Stem("pool")}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(`On 5 May 2024 Dr. Smith paid $1.2M (−5%) for "two and a half" of v1.2.3 in 2016–17.`)
	f.Add("`max_tries` is 0x1F, 1e-3 or 1,00,000 <b>&amp;</b> [1] 【2】 ‘é’")
	f.Fuzz(func(t *testing.T, claim string) {
		text := NewText(claim)
		for _, tok := range Extract(claim) {
			if tok.Text == "" || claim[tok.Offset:tok.Offset+len(tok.Text)] != tok.Text {
				t.Fatalf("%q is not at offset %d", tok.Text, tok.Offset)
			}
			checkSpans(t, claim, text.Find(tok))
		}
		unheld(text, claim)
		unheld(NewText("In May 2020 it took 5 s."), claim)
	})
}

func checkSpans(t *testing.T, source string, spans []span.Span) {
	t.Helper()
	end := 0
	for _, where := range spans {
		if where.Start < end || where.End <= where.Start || where.End > len(source) {
			t.Fatalf("spans %v are out of order or out of %q", spans, source)
		}
		end = where.End
	}
}
