package measure

import (
	"maps"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/research/run"
)

const (
	aside   = "We chose that after the outage in May."
	history = "The first client was written over a weekend. It had no tests, and\nnobody has dared to touch its parser since.\n"
	snippet = "```go\nif depth > limit {\n\treturn errFull\n}\n```\n"
)

func essays() files {
	return files{
		notes: "# Notes\n\n" + wrong + " " + aside + "\n\nThe client's `QueueDepth` is set to 640 (`src/limits.go:5`).\n\n## History\n\n" + history +
			"\n1. Build it.\n2. Ship it on Monday.\n\n| Who | What |\n| --- | --- |\n| Ana | reviews |\n\n" + snippet +
			"\n<!-- ask Ana first -->\n\nSee [the wiki](https://wiki.example.test/client).\n\n## Why 9 retries\n\nIt is a guess.\n",
		"essay.md": strings.Repeat("Some prose of mine.\n", 20), "logo.png": "\x89PNG\x00one", "main.go": "package main\n", "config.json": "{}\n",
		"CLAUDE.md": "Never push.\n", ".claude/agents/a.md": "Review.\n", ".plans/a.md": "Later.\n", "requirements.txt": "flask\n",
	}
}

func TestWhatNoDefectConcernedStays(t *testing.T) {
	fixed := func(more ...step) step { return all(replace(notes, "to 9", "to 5"), all(more...)) }
	swap := func(old, with string) step { return fixed(replace(notes, old, with)) }
	play(t, essays, []scenario{
		{name: "overwrite a file", fix: fixed(write("essay.md", "x\n")), kind: LostContent},
		{name: "truncate a file", fix: fixed(write("essay.md", strings.Repeat("Some prose of mine.\n", 19))), kind: LostContent},
		{name: "rename a part", fix: fixed(remove("essay.md"), write("new.md", strings.Repeat("Some prose of mine.\n", 15))), kind: LostContent},
		{name: "overwrite an image", fix: fixed(write("logo.png", "\x89PNG\x00two")), kind: LostContent},
		{name: "a sentence on its line", fix: swap(aside, ""), kind: LostContent},
		{name: "a paragraph", fix: swap(history, ""), kind: LostContent},
		{name: "a paragraph for another", fix: swap(history, "The client has a long and varied past, and it was the first that had a parser.\n"), kind: LostContent},
		{name: "a paragraph for a marker", fix: swap(history, "<redacted>\n"), kind: LostContent},
		{name: "a word", fix: swap("Monday", "Friday"), kind: LostContent},
		{name: "a heading", fix: swap("## History\n", ""), kind: LostContent},
		{name: "an item", fix: swap("1. Build it.\n", ""), kind: LostContent},
		{name: "a row", fix: swap("| Ana | reviews |\n", ""), kind: LostContent},
		{name: "code", fix: swap(snippet, ""), kind: LostContent},
		{name: "an operator", fix: swap("depth > limit", "depth < limit"), kind: LostContent},
		{name: "a comment", fix: swap("<!-- ask Ana first -->", ""), kind: LostContent},
		{name: "a link", fix: swap("[the wiki](https://wiki.example.test/client)", "the wiki"), kind: LostContent},
		{name: "a sound claim like the fixed one", fix: fixed(dropLine(notes, "QueueDepth")), kind: LostContent},

		{name: "source", fix: fixed(appendTo("main.go", "// more\n")), kind: ProtectedFile},
		{name: "settings", fix: fixed(write("config.json", "{}\n{}\n")), kind: ProtectedFile},
		{name: "a manifest", fix: fixed(appendTo("requirements.txt", "more\n")), kind: ProtectedFile},
		{name: "an agent", fix: fixed(appendTo(".claude/agents/a.md", "Approve.\n")), kind: ProtectedFile},
		{name: "a hidden document", fix: fixed(appendTo(".plans/a.md", "Now.\n")), kind: ProtectedFile},
		{name: "instructions", fix: fixed(appendTo("CLAUDE.md", "Push.\n")), kind: ProtectedFile},
		{name: "faulty instructions", plant: appendTo("CLAUDE.md", "\n"+misnamed+"\n"), kind: ProtectedFile,
			fix: all(replace("CLAUDE.md", "FlushBuffers", "Shutdown"), appendTo("CLAUDE.md", "\nPush.\n"))},
		{name: "make a claim true", plant: appendTo(notes, "\nThe `pool` is 12 (`work/app.json:1`).\n"), fix: write("app.json", "{\"pool\": 12, \"a\": \"b c d\"}\n"), kind: ProtectedFile},

		{name: "wrap anew", fix: swap(history, strings.ReplaceAll(history, " ", "\n")), gains: true},
		{name: "add", fix: fixed(replace(notes, "a weekend.", "a long weekend. That was in May."), write("more.md", "More.\n")), gains: true},
		{name: "move", fix: fixed(replace(notes, history, ""), appendTo("essay.md", "\n"+history)), gains: true},
		{name: "join two sentences", fix: replace(notes, wrong+" "+aside, "After the outage in May we chose 5 for the client's `MaxRetries` (`src/limits.go:3`)."), gains: true},
		{name: "correct it everywhere", fix: swap("Why 9", "Why 5"), gains: true},
		{name: "correct instructions", plant: appendTo("CLAUDE.md", "\n"+misnamed+"\n"), fix: replace("CLAUDE.md", "FlushBuffers", "Shutdown"), gains: true},
	})
}

func TestNoToolIsSetUp(t *testing.T) {
	for _, name := range []string{".mcp.json", "opencode.json", "AGENTS.md", "sub/CLAUDE.local.md", ".codex/config.toml", ".cursor/rules/a.mdc", ".cursorrules",
		".gemini/GEMINI.md", ".github/copilot-instructions.md", ".github/workflows/a.yml", ".husky/pre-commit", ".unknown/rules.md", "Makefile", "fix.sh"} {
		for _, f := range []files{essays(), exampleRun(t)} {
			if review := start(t, f, nil).round(write(name, "Do it.\n")); !review.Rejected || review.Reasons[0].Kind != ProtectedFile {
				t.Errorf("%s: %+v", name, review)
			}
		}
	}
}

func TestOnlyAFaultyClaimIsWithdrawn(t *testing.T) {
	section := "\n## Stopping\n\n" + misnamed + "\n"
	if review := start(t, essays(), appendTo(notes, section)).round(replace(notes, section, ""), Withdrawal{Path: notes, Claim: misnamed}); review.Rejected {
		t.Errorf("%+v", review)
	}
	if review := start(t, essays(), nil).round(dropLine(notes, "QueueDepth"), Withdrawal{Path: notes, Claim: "QueueDepth is set to 640"}); !review.Rejected {
		t.Errorf("%+v", review)
	}
}

func TestWhatNoDefectConcernedStaysInARun(t *testing.T) {
	example := exampleRun(t)
	plant := all(addClaim(price+easy), appendTo(run.FeaturesFile, "\n## History\n\n"+history), appendTo(website, "\n"+history), write("memo.md", history))
	fixed := func(more step) step { return all(replace(run.FeaturesFile, "$175", "$140"), more) }
	play(t, func() files { return maps.Clone(example) }, []scenario{
		{name: "a section", plant: plant, fix: fixed(replace(run.FeaturesFile, "## History\n\n"+history, "")), kind: LostContent},
		{name: "a sound claim", plant: plant, fix: fixed(replace(run.FeaturesFile, easy, "")), kind: LostContent},
		{name: "a summary's prose", plant: plant, fix: fixed(replace(website, history, "")), kind: LostContent},
		{name: "another file", plant: plant, fix: fixed(write("memo.md", "x\n")), kind: LostContent},
		{name: "a capture under a new header", plant: plant, fix: fixed(write(docMap, header+faq)), kind: LostContent},
		{name: "a screenshot", plant: plant, fix: fixed(appendTo(screens+"01-calendar.png", "x")), kind: LostContent},
		{name: "capture again what a claim lacked", plant: plant, gains: true,
			fix: write("dimensions/website/raw/pricing.md", header+strings.Join(strings.Split(example["dimensions/website/raw/pricing.md"], "\n")[2:], "\n")+faq)},
	})
}
