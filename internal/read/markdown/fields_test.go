package markdown

import (
	"strings"
	"testing"
)

// outline spells a field out: key=value, [items], {fields} and #comment.
func outline(fields []Field) string {
	var parts []string
	for _, f := range fields {
		text := f.Value
		if f.Fields != nil {
			text = "{" + outline(f.Fields) + "}"
		} else if f.Items != nil {
			text = "[" + outline(f.Items) + "]"
		}
		if f.Key != "" {
			text = f.Key + "=" + text
		}
		if f.Comment != "" {
			text += "#" + f.Comment
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "|")
}

func TestFields(t *testing.T) {
	for source, want := range map[string]string{
		"a: [docs?, api?]": "a=[docs?|api?]",
		"a: # why\n  - claim: \"No x\" (too broad)\n    by: [b.md#c]": "a=[{claim=No x (too broad)|by=[b.md#c]}]#why",
		"a: mine (iter.1: menu)  # note":                              "a=mine (iter.1: menu)#note",
		"a:\n  - https://x.test (2 repos: a, b)\n  - y":               "a=[https://x.test (2 repos: a, b)|y]",
		"a:\n- x\n- y\nb: 2026-01-02":                                 "a=[x|y]|b=2026-01-02",
		"a:\n  [\n    \"x\", # first\n    \"y, z\",\n  ]":             "a=[x|y, z]#first",
		"a:\n  b: 1\n# --- more ---\n  c: 2 # two\n       # lines":    "a={b=1|c=2#two lines}",
		"a: { v: none, e: \"x: {y}, \\\"z\\\" #1\" }":                 `a={v=none|e=x: {y}, "z" #1}`,
		"a: { e: one, two, v: x }":                                    "a={e=one, two|v=x}",
		"a: >-\n  one # kept\n  two\nb: 'it''s'":                      "a=one # kept two|b=it's",
		"a:\n  - \"one\n    two\"\n  - three\n    four":               "a=[one two|three four]",
		"a: 1\n\n# note\nb: 2\n\nc: 3":                                "a=1|b=2|c=3",
	} {
		for _, title := range []string{"", "# Title\n\n"} {
			doc := parse(t, title+"---\n"+source+"\n---\nbody")
			equal(t, outline(doc.Frontmatter), want)
			equal(t, len(doc.Blocks), 1+strings.Count(title, "#"))
			equal(t, doc.Problems, nil)
		}
	}
}

func TestFieldsKnowTheirPlace(t *testing.T) {
	doc := parse(t, "---\na:\n  # why\n  b: 1\n  # so\n  c: { d: 75 } # x\n---\n")
	c := doc.Frontmatter.Get("a").Fields.Get("c")
	d := c.Fields.Get("d")
	equal(t, []any{doc.File.Text[d.Start:d.End], d.Line, c.Above}, []any{"75", 6, "so"})
}

func TestRulesAfterATitleAreNotFrontmatter(t *testing.T) {
	doc := parse(t, "# Title\n\n---\nNote: see `a.go`\n\n---\n")
	equal(t, len(doc.Frontmatter), 0)
	equal(t, doc.Blocks[1].Text, "Note: see a.go")
}

func TestTablesKeepEverything(t *testing.T) {
	doc := parse(t, "| a | b |\n|---|---|\n| 1 | 2 |\n\n\n| `x|y` | 4 |\n| 5 | 6 | 7 |\n\n| c |\n|---|\n| 8 |\n")
	var rows []string
	for _, block := range doc.Blocks {
		if block.Kind == Row {
			rows = append(rows, block.Lead.Text[:1]+": "+block.Text+" @"+doc.File.Line(block.Line)[:3])
		}
	}
	equal(t, rows, []string{"a: 1 | 2 @| 1", "a: x|y | 4 @| `", "a: 5 | 6 | 7 @| 5", "c: 8 @| 8"})
}

func FuzzFields(f *testing.F) {
	f.Add("a: # c\n  - k: \"x\" (y)\n    b: [p, {q: r, s}]\n# d\ne: |\n  f\ng:\n  [ 'h',\n ]")
	f.Fuzz(func(t *testing.T, text string) {
		var check func(fields []Field)
		check = func(fields []Field) {
			for _, field := range fields {
				if field.Start > field.End || field.End > len(text) || field.Line < 1 || field.Line > strings.Count(text, "\n")+1 {
					t.Fatalf("%+v is out of place", field)
				}
				check(field.Items)
				check(field.Fields)
			}
		}
		check(ReadFields(text, 0, len(text)))
	})
}
