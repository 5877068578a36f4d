package markdown

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/read/tree"
)

func tryParse(text string) (*Document, error) {
	file, err := tree.Decode("doc.md", []byte(text))
	if err != nil {
		return nil, err
	}
	return Parse(file)
}

func parse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := tryParse(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestText(t *testing.T) {
	for source, want := range map[string]string{
		"**bold** and *light* and `a_b`":     "bold and light and a_b",
		"> one\n> two":                       "one\ntwo",
		"a `wrapped\nspan` here":             "a wrapped\nspan here",
		`snake\_case &amp; src\main.go`:      `snake_case & src\main.go`,
		"pkg/__init__.py and __bold__ text":  "pkg/__init__.py and bold text",
		"List<String> is <b>it</b><br>there": "List<String> is  it there",
		"<p>see <code>a.go</code></p>":       "see a.go",
		"- [ ] to do":                        "to do",
		"<https://example.com/a>":            "https://example.com/a",
	} {
		equal(t, parse(t, source).Blocks[0].Text, want)
	}
}

func TestStructure(t *testing.T) {
	doc := parse(t, "# Title\n\nNote[^a].\n\n[^a]: The note.\n\n## Files\n\nThese:\n- one\n  - [ ] inner\n- two\n\n"+
		"| A | B |\n|---|---|\n| 1 | `x \\| y` |\n\n```go title\ncode\n```\n")
	var got []string
	name := func(b *Block) string {
		if b == nil {
			return ""
		}
		return b.Text
	}
	for _, b := range doc.Blocks {
		got = append(got, fmt.Sprintf("%d %s/%s/%s %v %d %s", b.Line, name(b.Section), name(b.Lead), b.Text, b.Todo, b.Footnote, b.Info))
	}
	equal(t, got, []string{
		"1 //Title false 0 ", "3 Title//Note. false 0 ", "7 Title//Files false 0 ", "9 Files//These: false 0 ",
		"10 Files/These:/one false 0 ", "11 Files/one/inner true 0 ", "12 Files/These:/two false 0 ",
		"14 Files//A | B false 0 ", "16 Files/A | B/1 | x | y false 0 ", "18 Files//code false 0 go title", "5 //The note. false 1 ",
	})
	equal(t, doc.Blocks[1].Marks, []Mark{{Kind: FootnoteRef, Start: 4, End: 4, Footnote: 1}})
}

func TestLinksKnowWhereTheirDestinationsStand(t *testing.T) {
	doc := parse(t, "[a](x.go#L1), [b][r], ![c](<my pic.png>) and <a href=\"y.md\">d</a>\n\n[r]: docs/z.md\n")
	var got []string
	for _, mark := range doc.Blocks[0].Marks {
		equal(t, doc.File.Text[mark.TargetAt:][:len(mark.Target)], mark.Target)
		got = append(got, mark.Target)
	}
	equal(t, got, []string{"x.go#L1", "docs/z.md", "my pic.png", "y.md"})
}

func TestOnlyDoubleTildesStrike(t *testing.T) {
	equal(t, parse(t, "~~old~~ new").Blocks[0].Marks, []Mark{{Kind: Struck, End: 3}})
	equal(t, len(parse(t, "from ~5~ on").Blocks[0].Marks), 0)
}

func TestComments(t *testing.T) {
	doc := parse(t, "<!-- alone -->\n\n- a\n- b\n\ntext <!-- inline -->\nmore\n\n`<!-- code -->`\n\n```\n<!-- fenced -->\n```\n")
	equal(t, doc.Comments, []Comment{{Text: "alone", Line: 1, From: 3, To: 4}, {Text: "inline", Line: 6, From: 6, To: 7}})
}

func TestFrontmatter(t *testing.T) {
	for _, tt := range []struct {
		name, source, commit, first string
		problems                    int
	}{
		{"plain", "---\ngit_commit: abc # then\n---\nbody", "abc", "body", 0},
		{"quoted", "---\n\"git_commit\": 'abc'\ntags: [a?, b\n---\nbody", "abc", "body", 0},
		{"toml", "+++\ngit_commit = \"abc\"\n+++\nbody", "abc", "body", 0},
		{"stray line", "---\ngit_commit: abc\nnot a field at all\n---\nbody", "abc", "body", 1},
		{"never closed", "---\ngit_commit: abc\n\n# body\n\ntext\n\n---\n", "abc", "body", 1},
		{"comments between groups", "---\na: 1\n\n# Graph\nneeds:\n  - b\n\n  - c\n\n# Metrics\n# of the run\ngit_commit: abc\n---\nbody", "abc", "body", 0},
		{"never closed, and headings before a rule", "---\ngit_commit: abc\n\n# body\n\n## Part\nSome text: here\n---\n", "abc", "body", 1},
		{"only a rule", "---\n\nSee `a.go`: it is there.\n\n---\n", "", "See a.go: it is there.", 0},
		{"rules around a list", "---\n- item\n---\n", "", "item", 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := parse(t, tt.source)
			equal(t, doc.Frontmatter.Value("GIT_COMMIT"), tt.commit)
			equal(t, doc.Blocks[0].Text, tt.first)
			equal(t, len(doc.Problems), tt.problems)
		})
	}
}

func FuzzFrontmatter(f *testing.F) {
	f.Add("---\na: 'b\n  - c\n\n# d\n---\n")
	f.Add("+++\na = 1")
	f.Fuzz(func(t *testing.T, text string) {
		fields, _, body, _ := readFrontmatter(text)
		if body < 0 || body > len(text) || body > 0 && len(fields) == 0 {
			t.Errorf("body at %d with fields %v", body, fields)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("# a\n\n- [x](y) `z\nw` <a href='q'>[^1]\n\n[^1]: n\n\n|a|\n|-|\n|`\\|`|\n<!-- c")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := tryParse(text)
		if err != nil {
			return
		}
		doc.Anchors()
		for _, block := range doc.Blocks {
			if at := block.Offset(0); at < 0 || at > len(doc.File.Text) {
				t.Errorf("block %q is at %d", block.Text, at)
			}
			for _, mark := range block.Marks {
				if mark.Start > mark.End || mark.End > len(block.Text) {
					t.Errorf("mark %v in %q", mark, block.Text)
				}
			}
		}
	})
}
