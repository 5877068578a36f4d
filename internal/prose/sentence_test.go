package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

// passageOf takes what stands in backticks for code and what stands in «» for a quotation. A ¶ marks a forced start.
func passageOf(marked string, style Style) Passage {
	p, opened := Passage{Style: style}, -1
	for _, r := range marked {
		switch at := len(p.Text); {
		case r == '¶':
			p.Starts = append(p.Starts, at)
		case !strings.ContainsRune("`«»", r):
			p.Text += string(r)
		case opened < 0:
			opened = at
		case r == '`':
			p.Code, opened = append(p.Code, span.Of(opened, at)), -1
		default:
			p.Quotations, opened = append(p.Quotations, span.Of(opened, at)), -1
		}
	}
	return p
}

func TestSentences(t *testing.T) {
	unclosed := "One (two " + strings.Repeat("word ", 130) + "three. "
	for style, cases := range map[Style][]string{ // | stands where a sentence starts
		Document: {
			"", "One. |Two!\n|Three? |4 more. |\"Five.\" (six). seven", "It ends. ", "Two blanks.  Do not cut",
			"See e.g. Redis, or (Fig. 3). |No. 5 is next", "12. Items have numbers, up to 12. |Then none",
			"Call `a. B` now. |`go` is next", "It is `done.` |Then «\"Stop. Now\"» he said", "One (two. |Three) four",
			"Owner: me\n|¶Status: open ¶now", "`a\n¶b`",
		},
		Annotated: {
			"One (two. Three) four.  |(Five.) |$6 more. |⇒ seven. eight", "It is `done.` Then more", "See «Limits. Overview» there",
			"In iter. 3 we saw it. |Say no. |Incl. VAT", "1. |One", unclosed + "|Four", "`(` is open. |Next",
		},
		Message: {"done. |tests pass!|** and… |then…|more?|) so", "v1.2 has `a. b` and `./...` too. ", "one.\t|two"},
		Raw:     {"**One.** |two, *e.g.* three.) |four", "一。|二。 |三", "`a. b` c. |d", "a.*b and… more"},
	} {
		for _, want := range cases {
			p := passageOf(strings.ReplaceAll(want, "|", ""), style)
			var got []string
			for _, s := range p.Sentences() {
				got = append(got, p.Text[s.Start:s.End])
			}
			if got, want := strings.Join(got, "|"), passageOf(want, style).Text; got != want {
				t.Errorf("style %d:\n got %q\nwant %q", style, got, want)
			}
		}
	}
}

func TestSentencesCoverTheText(t *testing.T) {
	pieces := []string{". ", ".", "! ", "?", " ", "\n", "\n¶", "(", ")", `"`, "”", "`", "«", "»", "**", "e.g.", "No.", "3", "Word", "word", "…", "。"}
	random, cuts := rand.New(rand.NewPCG(1, 2)), 0
	for range 10_000 {
		var marked strings.Builder
		for range random.IntN(24) {
			marked.WriteString(pieces[random.IntN(len(pieces))])
		}
		p := passageOf(marked.String()+"end", Style(random.IntN(len(styles))))
		sentences, at := p.Sentences(), 0
		for i, s := range sentences {
			if s.Start != at || s.Empty() || !utf8.ValidString(p.Text[s.Start:s.End]) {
				t.Fatalf("%+v is cut into %v", p, sentences)
			}
			if last := len(strings.TrimRight(p.Text[:s.End], " \n\"”)*")) - 1; i < len(sentences)-1 && p.keepsWhole(last) && p.keepsWhole(s.End-1) {
				t.Fatalf("%+v is cut within code or a quotation, at %d", p, s.End)
			}
			at = s.End
		}
		if cuts += len(sentences) - 1; at != len(p.Text) {
			t.Fatalf("%+v is cut into %v", p, sentences)
		}
	}
	if cuts < 5000 {
		t.Errorf("only %d cuts were tried", cuts)
	}
}
