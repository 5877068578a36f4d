package refs_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/web/refs"
)

func read(t *testing.T, text string) (*refs.Report, *tree.File) {
	t.Helper()
	file, err := tree.Decode("r.md", []byte(text))
	if err != nil {
		t.Skip(err)
	}
	doc, err := markdown.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return refs.Read(doc, nil), file
}

// describe gives "tie: text <- sources", each source by the end of its URL, or by its mark and "?" if it is not listed.
func describe(c *refs.Claim) string {
	var sources []string
	for _, citation := range c.Citations {
		if s := citation.Source; s == nil {
			sources = append(sources, citation.Text+"?")
		} else {
			sources = append(sources, cmp.Or(s.URL[strings.LastIndexByte(s.URL, '/')+1:], citation.Text))
		}
	}
	tie := [...]string{"passing", "shared", "figured", "firm"}[c.Tie]
	if c.Disowned {
		tie = "disowned"
	}
	return fmt.Sprintf("%s: %s <- %s", tie, c.Text, strings.Join(sources, " "))
}

const list = "\n\n## Sources\n\n[1] One: https://s.test/a\n[2] Two: https://s.test/b\n[3] [Three](https://s.test/c)\n"

func TestForms(t *testing.T) {
	const rose = "firm: Fares rose in May. <- "
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"before and after the stop", "Fares rose in May[1]. Tolls fell.[2][3] Nobody knows why." + list, []string{rose + "a", "firm: Tolls fell. <- b c"}},
		{"a sentence to a line", "Fares rose in May [1].\nTolls fell [2]." + list, []string{rose + "a", "firm: Tolls fell. <- b"}},
		{"lists and ranges", "Fares rose in May [1, 3]. Fares rose in May [1–3]." + list, []string{rose + "a c", rose + "a b c"}},
		{"doubled, and linked to the list", "Fares rose in May[[1]]. Fares rose in May ([2](#sources), [3](#sources))." + list, []string{rose + "a", rose + "b c"}},
		{"full width", "票价上涨了【1】。路费下降了【2，3】。" + list, []string{"firm: 票价上涨了。 <- a", "firm: 路费下降了。 <- b c"}},
		{"superscripts, but no powers", "Fares rose in May.¹ Each 4 m² costs more<sup>2,3</sup>." + list, []string{rose + "a", "firm: Each 4 m² costs more. <- b c"}},
		{"spaces that do not break", "Fares rose in May\u00a0[1].\u00a0Tolls fell [2]." + list, []string{rose + "a", "firm: Tolls fell. <- b"}},
		{"named as sources", "Fares rose in May (Source 1). Fares rose in May [Source: 2]." + list, []string{rose + "a", rose + "b"}},
		{"tags", "Fares rose in May [S1, S2]. Tolls fell [Q3].\n\n# Sources\n\n- [S1] https://s.test/a\n", []string{rose + "a [S2]?"}},
		{"no date", "Fares rose in May (World Bank, n.d.).\n\n# References\n\n- World Bank. (n.d.). Fares. https://s.test/a\n", []string{rose + "a"}},
		{"unlisted", "Fares rose in May [4]." + list, []string{rose + "[4]?"}},
		{"no marks", "`a[1]` or `【4†L1】` is in [0, 1], x[7] is in [1, 100] and ~~gone [1]~~ since [2023]." + list, nil},
		{"no list, and few marks", "Take the first [1].", nil},
		{"a lost list", "A rose[1]. B rose[2]. C rose[3].", []string{"firm: A rose. <- [1]?", "firm: B rose. <- [2]?", "firm: C rose. <- [3]?"}},
		{"notes are no sources", "A rose[1]. B rose[2]. C rose[3].\n\n[1] Roughly.\n", nil},
		{"an ordered list", "Fares rose in May [2].\n\n**References:**\n\n1. One\n   https://s.test/a\n1. Two\n   https://s.test/b\n", []string{rose + "b"}},
		{"a year in a title", "Fares rose in May [1].\n\n[1] Outlook [2032]\nhttps://s.test/a\n", []string{rose + "a"}},
		{"prose under a list's title", "## Data sources\n\nFares rose in May [1].\n" + list, []string{rose + "a"}},
		{"a table of sources", "Fares rose in May [2].\n\n# Sources\n\n| # | URL |\n|---|---|\n| 2 | https://s.test/b |\n", []string{rose + "b"}},
		{"a list for each section", "Fares rose in May [1].\n\n[1] https://s.test/a\n\nFares rose in May [1].\n\n[1] https://s.test/b\n", []string{rose + "a", rose + "b"}},
		{"definitions", "Fares rose in May [1][2].\n\n[1]: https://s.test/a\n[2]: https://s.test/b\n", []string{rose + "a b"}},
		{"Perplexity", "Fares rose in May.[^1_1]\n<span style=\"display:none\">[^1_2]</span>\n\n[^1_1]: https://s.test/a\n\n[^1_2]: https://s.test/b\n", []string{rose + "a"}},
		{"Gemini", "Fares rose in May.2 They were 3.1 then.\nWorks cited\nOne, accessed May 1, 2026, https://s.test/a\nTwo, accessed May 1, 2026, https://s.test/b\n", []string{rose + "b"}},
		{"ChatGPT's ids", "Fares rose in May. \ue200cite\ue202turn1search0\ue202turn2view1\ue201\n\nFares rose in May【4†L1-L9】.", []string{rose + "turn1search0 turn2view1", rose + "【4†L1-L9】"}},
		{"ChatGPT's links", "Fares rose in May. ([Stats][1])\n\n[1]: https://s.test/a \"Stats\"\n", []string{rose + "a"}},
		{"gpt-researcher", "Fares rose in May ([Lee, 2024](https://s.test/a); [Kim, n.d.](https://s.test/b)).", []string{rose + "a b"}},
		{"author and year", "Fares rose in May (Lee et al., 2024; Kim, 2019).\n\n# References\n\n- Lee, A. (2024). Fares. https://s.test/a\n", []string{rose + "a (Kim, 2019)?"}},
		{"identifiers", "Fares rose in May (doi:10.1000/xyz). Fares rose in May (arXiv:2401.12345).", []string{rose + "xyz", rose + "2401.12345"}},
		{"a line of its own", "Fares rose in May.\n\nSource: https://s.test/a", []string{rose + "a"}},
		{"a cell of citations", "| City | Fare | From |\n|---|---|---|\n| Oslo | 12 | [1] |" + list, []string{"firm: Oslo | 12 <- a"}},
		{"initials", "Then J. R. Smith met Gen. Lee [1]." + list, []string{"firm: Then J. R. Smith met Gen. Lee. <- a"}},
		{"the end of a paragraph", "The office counted 12 new routes. Fares rose in May [1]." + list, []string{"shared: The office counted 12 new routes. <- a", rose + "a"}},
		{"what is said next", `I read https://s.test/a. It says "no rise at all".`, []string{"firm: I read https://s.test/a. <- a", `firm: It says "no rise at all". <- a`}},
		{"an admission", "I could not fetch https://s.test/a, which says 12% elsewhere.", []string{"disowned: I could not fetch https://s.test/a, which says 12% elsewhere. <- a"}},
		{"a README", "Read [the guide](https://s.test/a). Fix the crash on start ([#12](https://github.com/o/r/pull/12)).\n\n![badge](https://s.test/b)",
			[]string{"passing: Read the guide. <- a", "passing: Fix the crash on start (#12). <- 12"}},
		{"an instruction", `Open [the console](https://s.test/a) and pick 90 days.`, []string{"passing: Open the console and pick 90 days. <- a"}},
		{"an endpoint", "It posts to https://s.test/a every 30 seconds.", []string{"passing: It posts to https://s.test/a every 30 seconds. <- a"}},
		{"a dead link", "The page https://s.test/a is dead (404).", []string{"disowned: The page https://s.test/a is dead (404). <- a"}},
		{"a figure and a link", "Fares rose 12% in [Oslo](https://s.test/a).", []string{"figured: Fares rose 12% in Oslo. <- a"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, _ := read(t, c.text)
			var got []string
			for _, claim := range r.Claims {
				got = append(got, describe(claim))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestOffsetsLeadBackToTheFile(t *testing.T) {
	r, file := read(t, "# T\n\nThe `fare` of **Oslo** [1] rose\nby 12% [2]."+list)
	claim := r.Claims[0]
	if at := claim.Offset(strings.Index(claim.Text, "12%")); file.Text[at:at+3] != "12%" || file.LineAt(at) != 4 {
		t.Errorf("%q leads to %q", claim.Text, file.Text[at:])
	}
	if c := claim.Citations[1]; file.Text[c.Start:c.End] != "[2]" {
		t.Errorf("the mark is %q", file.Text[c.Start:c.End])
	}
}

func FuzzRead(f *testing.F) {
	f.Add("A[1] ([b](https://s.test/b)) `c`[^x] (Lee, 2020)<sup>2</sup>\n\n| a | [1] |\n|-|-|\n| [2] | ~~x~~ |\n\n[^x]: https://s.test/x" + list)
	f.Add("Source: [1]\n> [[2](https://s.test/b)] doi:10.1000/x. A.1 B\nWorks cited\nA, accessed 2020, https://s.test/a")
	f.Fuzz(func(t *testing.T, text string) {
		r, file := read(t, text)
		for _, c := range r.Claims {
			if at := c.Offset(0); at < 0 || at > len(file.Text)+len(c.Text)+len(text) || len(c.Citations) == 0 {
				t.Errorf("%q at %d, with %d citations", c.Text, at, len(c.Citations))
			}
		}
	})
}
