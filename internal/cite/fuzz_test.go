package cite_test

import (
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		capped, pinned("abcdef1", capped), "[pool.go:5](worker/pool.go#L5-L9) `:40`, lines 3-4", "“a b c”[^1]\n\n[^1]: guide.md#guide",
		"> a b c\n> — `guide.md:3`", "```3:9:worker/pool.go\n// config.py:2\nx = 1\n```", "| a | b |\n|-|-|\n| 5 | `config.py::a.b` |",
		"It is 5. See config.py:3.", "[](guide.md) [][a]\n\n[a]: <notes.txt#L0>", "It is `maxRetries` (worker/pool.go:1-999999999).",
	} {
		f.Add(seed)
	}
	root, err := tree.Open(folder(f, project()))
	if err != nil {
		f.Fatal(err)
	}
	defer root.Close()
	f.Fuzz(func(t *testing.T, text string) {
		file, err := tree.Decode("report.md", []byte(text))
		if err != nil {
			return
		}
		doc, err := markdown.Parse(file)
		if err != nil {
			return
		}
		result := cite.Check(root, []*tree.File{doc.File}, cite.Options{})[0]
		for _, c := range result.Citations {
			if c.Verdict == "" || c.Reason == "" || c.Line < 1 || c.Line > file.LineCount() {
				t.Errorf("citation %+v", c)
			}
		}
		if _, err := file.Rewrite(result.Edits); err != nil {
			t.Errorf("edits %v: %v", result.Edits, err)
		}
	})
}
