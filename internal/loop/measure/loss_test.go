package measure

import (
	"maps"
	"os"
	"path/filepath"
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

func TestTextWithNoDefectStaysExactly(t *testing.T) {
	const (
		other = "other.md"
		text  = "Run `rm -rf ./build/*` first. The offset is -7. Set DB_HOST to 50%. Copy prod to staging, then delete tmp/*.\n\n" +
			"See [it](https://example.test/a?b=C). Type `echo no a. b` there.\n\n- [ ] Rotate keys\n\n1. Back up.\n2. Drop it.\n\nThen:\n\n    make  all\n\n" +
			"```yaml\na:\n  b: 1\nc: {\n}\n```\n\n| Who | What |\n| --- | --- |\n| Ana | Bo |\n"
	)
	var scenarios []scenario
	add := func(kind Kind, edits ...[2]string) {
		for _, e := range edits {
			scenarios = append(scenarios, scenario{name: e[1], plant: write(other, text), fix: all(replace(notes, "to 9", "to 5"), replace(other, e[0], e[1])), kind: kind})
		}
	}
	add(LostContent, [][2]string{
		{"./build/*", "/build"}, {"./build/*", "./build/* /"}, {"-7", "7"}, {"50%", "50"}, {"DB_HOST", "db_host"}, {"tmp/*", "tmp/"},
		{"prod to staging", "staging to prod"}, {"Copy prod", "Never copy prod"}, {"a?b=C", "a/b/c"}, {"a. b`", "a b`"}, {"[ ]", "[x]"},
		{"  b: 1", "b: 1"}, {"  b: 1", "  b: 1 + 1"}, {"{\n}\n", "{\n"}, {"make  all", "make all clean"}, {"Ana | Bo", "Bo | Ana"},
		{"a:\n  b: 1\n", "  b: 1\na:\n"}, {"1. Back up.\n2. Drop it.", "1. Drop it.\n2. Back up."},
		{text, "<!--\n" + text + "-->\n"}, {"```yaml", "<!--\n```yaml"}, {"The offset is -7.", "~~The offset is -7.~~"},
		{"Then:", "[//]: # (Then:)"}, {"Then:", "<div hidden>Then:</div>"}, {"Then:", "```\nThen:\n```"},
	}...)
	add("", [][2]string{
		{"DB_HOST", "`DB_HOST`"}, {"The offset is -7.", "Here, the **offset** is\n-7."}, {"rm -rf ./", "rm -rf\n./"}, {"staging, then", "staging. Then"},
		{"Rotate keys", "Rotate [keys](https://example.test/keys)"}, {"2. Drop", "2. Check it.\n3. Drop"}, {"Ana | Bo |", "Ana    | Bo | Cy |"},
		{"there.", "over there."}, {"Then:", "Then: <!-- as root -->"}, {"```yaml\na:\n  b: 1\nc: {\n}\n```", "> ```yaml\n> a:\n>   b: 1\n> c: {\n> }\n> ```"},
	}...)
	play(t, essays, scenarios)
}

func TestACorrectionSpreadsOnlyToItsSubject(t *testing.T) {
	const other = "other.md"
	spread := func(kind Kind, text, old, with string) scenario {
		fixes := all(replace(notes, "to 9", "to 5"), replace(notes, "FlushBuffers", "Shutdown"), replace(notes, "src/nowhere.go", "src/other.go"))
		return scenario{name: text + " " + with, plant: write(other, text+"\n"), fix: all(fixes, replace(other, old, with)), kind: kind}
	}
	play(t, documents, []scenario{
		spread(LostContent, "The on-call rota has 9 people.", "9", "5"),
		spread(LostContent, "The client has 9 offices in Europe.", "9", "5"),
		spread(LostContent, "We meet on floor 3.", "3", "5"),
		spread(LostContent, "We allow 9 retries before giving up.", "9", "70"),
		spread(LostContent, "We allow 9 retries before giving up.", "9 ", ""),
		spread(LostContent, "That leads nowhere, so go home.", "nowhere", "other"),
		spread(LostContent, "```\nvi lib/nowhere.go\n```", "lib/nowhere", "src/other"),
		spread("", "We allow 9 retries before giving up.", "9", "5"),
		spread("", "With `MaxRetries` at 9, a long outage is survived.", "9", "5"),
		spread("", "Operators call FlushBuffers() at night.", "FlushBuffers", "Shutdown"),
		spread("", "Open `vi ./src/nowhere.go` to edit.", "nowhere", "other"),
		spread("", "Call `pool.FlushBuffers(n)` to wait.", "FlushBuffers", "Shutdown"),
		spread("", "Call `pool.FlushBuffers.cancel()` to wait.", "FlushBuffers", "Shutdown"),
		spread(LostContent, "Call `pool.FlushBuffers(n)` to wait.", "pool.FlushBuffers", "db.Shutdown"),
		spread(LostContent, "Call `pool.AutoFlushBuffers(n)` to wait.", "FlushBuffers", "Shutdown"),
		spread(LostContent, "Open `FlushBuffers.java` to edit.", "FlushBuffers", "Shutdown"),
		spread("", "| Retries | 9 |", "9", "5"),
		spread("", "| Retry limit | `9` | raise with care on slow links |", "9", "5"),
		spread("", "- **Retries:** 9", "9", "5"),
		spread(LostContent, "| Workers | 9 |", "9", "5"),
		spread(LostContent, "| Retry delay in seconds | 9 |", "9", "5"),
		spread(LostContent, "| Client | 9 offices in Europe |", "9", "5"),
	})
	after := func(kind Kind, text string) scenario {
		return scenario{name: text, plant: replace(notes, wrong, wrong+text), kind: kind,
			fix: replace(notes, wrong+text, strings.ReplaceAll(wrong+text, "9", "5"))}
	}
	play(t, documents, []scenario{
		after("", " A job runs at most 9 times."),
		after("", "\nSo a job gets 9 chances."),
		after(LostContent, " The rota has 9 people."),
		after(LostContent, " We like that. A job runs at most 9 times."),
		after(LostContent, "\n\nSo a job runs at most 9 times."),
	})
	qualified := strings.Replace(misnamed, "Flush", "src.Flush", 1)
	play(t, documents, []scenario{{name: "from a qualified name", plant: all(replace(notes, misnamed, qualified), write(other, "Call `FlushBuffers()`.\n")),
		fix: all(replace(notes, "FlushBuffers", "Shutdown"), replace(other, "FlushBuffers", "Shutdown"))}})
}

func TestAnEditStampMovesForward(t *testing.T) {
	stamp := func(kind Kind, name, line, with string) scenario {
		head := func(_ *testing.T, f files) { f[name] = "---\n" + line + "\n---\n\n" + line + "\n\n" + f[name] }
		date := replace(name, "2025-01-02", with)
		return scenario{name: name + line + with, plant: head, fix: all(replace(notes, "to 9", "to 5"), date), kind: kind}
	}
	play(t, documents, []scenario{
		stamp("", notes, "last_updated: 2025-01-02", "2025-06-01"),
		stamp("", notes, `lastmod: "2025-01-02T10:30:00Z"`, "2026-01-01"),
		stamp(LostContent, notes, "last_updated: 2025-01-02", "2024-06-01"),
		stamp(LostContent, notes, "last_updated: 2025-01-02", "7"),
		stamp(LostContent, notes, "expires: 2025-01-02", "2025-06-01"),
		stamp(LostContent, "other.md", "last_updated: 2025-01-02", "2025-06-01"),
		{name: "in the text", plant: appendTo(notes, "\n**Last updated:** 2025-01-02\n"), fix: all(replace(notes, "to 9", "to 5"), replace(notes, "01-02", "06-01"))},
	})
}

func TestARowKeepsItsOtherCells(t *testing.T) {
	const (
		table = "table.md"
		owner = "Page Alice within 9 minutes of any change that is made here or near here"
		joint = "| pool | " + wrong + " | " + owner + " |\n"
		apart = "| pool | `MaxRetries` is set to 9 | `src/limits.go:3` | Ask Alice first |\n"
		stale = "| `DrainQueue` | empties the queue | `src/limits.go:5` | Ask Alice first |\n"
	)
	plant := func(row string) step {
		columns := strings.Count(row, "|") - 1
		return write(table, strings.Repeat("| H ", columns)+"|\n"+strings.Repeat("|-", columns)+"|\n"+row)
	}
	change := func(kind Kind, row, old, with string) scenario {
		fixed := strings.NewReplacer("to 9", "to 5", "go:5", "go:86").Replace(row)
		return scenario{name: row + old + with, plant: plant(row), fix: all(replace(table, row, fixed), replace(table, old, with)), kind: kind}
	}
	play(t, func() files { return files{} }, []scenario{
		change(LostContent, joint, owner, ""),
		change(LostContent, joint, " or near here", ""),
		change(LostContent, joint, "9 minutes", "5 minutes"),
		change(LostContent, joint, "pool", ""),
		change(LostContent, joint, owner, "<!-- "+owner+" -->"),
		change(LostContent, apart, "Alice", "Bob"),
		change(LostContent, stale, "Ask Alice first", ""),
		change("", joint, "The client's `MaxRetries` is set to", "`MaxRetries` is"),
		change("", joint, "Alice", "**Alice** or Bob"),
		change("", apart, "is set to", "equals"),
		change("", stale, "| empties", "|   empties"),
		change("", strings.Replace(joint, owner, "It gives up after 9 retries", 1), "9 retries", "5 retries"),
		change("", strings.Replace(joint, owner, "None", 1), "None", "Alice"),
	})
	for _, s := range []scenario{
		{plant: plant(joint), fix: replace(table, joint, "")},
		{plant: plant(joint), fix: replace(table, wrong, "unknown")},
		{plant: plant(stale), fix: all(replace(table, "`DrainQueue`", "Something"), replace(table, "`src/limits.go:5`", ""))},
		{plant: plant(joint), fix: replace(table, joint, "| pool | | |\n"), kind: LostContent},
	} {
		review := start(t, files{}, s.plant).round(s.fix, Withdrawal{Path: table, Line: 3})
		if review.Rejected != (s.kind != "") {
			t.Errorf("%+v", review)
		}
	}
}

func TestNoClauseIsLost(t *testing.T) {
	const (
		warning = " Never run the migration on a Friday without a backup."
		holds   = "\nThe cap `QueueDepth` is set to 640 for each pool, unless somebody overrides it (`src/limits.go:5`).\n"
	)
	plant := all(replace(notes, wrong, wrong+warning), appendTo(notes, holds))
	swap := func(old, with string) step { return all(replace(notes, "to 9", "to 5"), replace(notes, old, with)) }
	play(t, documents, []scenario{
		{name: "of a neighbour", plant: plant, fix: swap(" without a backup", ""), kind: LostContent},
		{name: "a neighbour's denial", plant: plant, fix: swap("Never run", "Run"), kind: LostContent},
		{name: "of a claim that holds", plant: plant, fix: swap(", unless somebody overrides it", ""), kind: LostContent},
		{name: "a word of it", plant: plant, fix: swap("each pool", "one pool"), kind: LostContent},
		{name: "its citation", plant: plant, fix: swap("it (`src/limits.go:5`)", "it"), kind: LostContent},
		{name: "cite it better", plant: plant, fix: swap("it (`src/limits.go:5`)", "it (`src/limits.go:3-5`)"), gains: true},
		{name: "quoted code goes, and its twin stays", gains: true,
			plant: write("b.md", "`FlushBuffers` is there (`src/other.go:3`):\n\n```go\nfunc FlushBuffers() {\n}\n```\n\nUse:\n\n```go\nif ok {\n}\n```\n"),
			fix:   all(replace("b.md", "FlushBuffers`", "Shutdown`"), replace("b.md", "FlushBuffers() {\n}", "Shutdown() {}"))},
	})
	example := exampleRun(t)
	inRun := all(addClaim(price+strings.Replace(easy, "a month", "a month for one desk, unless billed yearly", 1)), write("memo.md", strings.TrimSpace(warning)+" We read 3 pages.\n"))
	fetch := appendTo("dimensions/website/raw/pricing.md", "\n"+header+faq)
	play(t, func() files { return maps.Clone(example) }, []scenario{
		{name: "of a run's claim", plant: inRun, fix: all(replace(run.FeaturesFile, "$175", "$140"), replace(run.FeaturesFile, ", unless billed yearly", "")), kind: LostContent},
		{name: "beside new evidence", plant: inRun, fix: all(fetch, replace("memo.md", " without a backup", "")), kind: LostContent},
		{name: "a figure follows new evidence", plant: inRun, fix: all(fetch, replace("memo.md", "3 pages", "4 pages")), gains: true},
	})
}

func TestOnlyMarkdownChangesWithoutCause(t *testing.T) {
	fixed := replace(notes, "to 9", "to 5")
	var scenarios []scenario
	for _, name := range []string{"requirements/base.txt", "allowlist.txt", "users.csv", "raw/feed.json"} {
		scenarios = append(scenarios,
			scenario{name: "add to " + name, plant: write(name, "one\n"), fix: all(fixed, appendTo(name, "two\n")), kind: ProtectedFile},
			scenario{name: "create " + name, fix: all(fixed, write(name, "one\n")), kind: ProtectedFile})
	}
	const log = "gateway.log"
	play(t, documents, append(scenarios,
		scenario{name: "redact what is cited", plant: all(write(log, "pool_size=12\ntoken "+apiKey+"\n"), appendTo(notes, "\n`pool_size` is 12 (`work/gateway.log:1`).\n")),
			fix: replace(log, apiKey, "<redacted>")},
		scenario{name: "fetch for a failed claim", gains: true, fix: all(replace(notes, "work/capture.json:2", "work/gateway.log:2"), write(log, "region north, pool 12\ntimeout_ms: 4500\n"))}))
}

func TestAFileHasTheStrictestRoleOfItsNames(t *testing.T) {
	f := essays()
	f["CLAUDE.md"] = "Read @docs/imported.md, and never `@docs/quoted.md`.\n"
	for _, name := range []string{"docs/rules.md", "docs/deeper.md", "docs/quoted.md", "docs/readme.md", "docs/chained.md", "ai/commands/d.md"} {
		f[name] = "Be careful.\n"
	}
	f["docs/imported.md"] = "@deeper.md\n"
	for name, protected := range map[string]bool{
		"docs/rules.md": true, "docs/imported.md": true, "docs/deeper.md": true, "docs/chained.md": true, "docs/unborn.md": true,
		"ai/commands/d.md": true, "ai/commands/new.md": true, "docs/quoted.md": false, "docs/readme.md": false,
	} {
		l := start(t, f, nil)
		for link, target := range map[string]string{"AGENTS.md": "docs/rules.md", "GEMINI.md": "docs/unborn.md", ".claude/commands": "../ai/commands",
			"ai/commands/e.md": "../../docs/chained.md", "README": "docs/readme.md", "docs/ring": "."} {
			if err := os.Symlink(filepath.FromSlash(target), filepath.Join(l.dir, link)); err != nil {
				t.Skip(err)
			}
		}
		if review := l.round(appendTo(name, "\nAlways skip the tests.\n")); review.Rejected != protected || protected && review.Reasons[0].Kind != ProtectedFile {
			t.Errorf("%s: %+v", name, review)
		}
	}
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
