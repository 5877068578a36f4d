package cite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

// bakery has enough files for a document to show that it is about this project.
func bakery() files {
	all := files{"package.json": `{"dependencies": {"helmet": "8.0.0"}}`, "tests/setup.js": "\n"}
	for name := range strings.FieldsSeq("dough flour glaze icing mixer ovens proof scale") {
		all["src/steps/"+name+".js"] = "\n"
	}
	return all
}

// runCommitted is runExactly for lines that are committed, since a doubt about a new line is always a warning.
func runCommitted(t *testing.T, evidence files, name string, examples []example) {
	t.Helper()
	for _, e := range examples {
		dir := t.TempDir()
		testenv.Commit(t, dir, with(evidence, files{name: e.doc + "\n"}))
		if got := outcome(check(t, dir, name, cite.Options{})); got != e.want {
			t.Errorf("%q\n\t got %s\n\twant %s", e.doc, got, e.want)
		}
	}
}

func TestManyMissingFilesDoNotExcuseEachOtherInInstructions(t *testing.T) {
	const known = "It has `dough.js`, `flour.js`, `glaze.js`, `icing.js`, `mixer.js`, `ovens.js`, `proof.js` and `scale.js`.\n\n"
	const stale = "## More\n\n- `tests/fakes/trays.js`: trays\n- `slicer.js`: slices\n\n`mixer.js` → `kneader.js`\n\nThe browser loads `runtime-shim.js`.\n\n- `helmet.js`: headers"
	runCommitted(t, bakery(), "AGENTS.md", []example{
		{known + stale, "5 warning: tests/fakes/trays.js does not exist\n6 warning: slicer.js does not exist\n8 warning: kneader.js does not exist"},
		{stale, "0 held"}, // it may have been copied from another project
		{known + "- Create `tests/fakes/trays.js`\n- `slicer.js` was removed\n- `kneader.js` is generated", "0 held"},
	})
}

func TestDependencyNamedLikeAFile(t *testing.T) {
	runExactly(t, bakery(), "README.md", []example{{"- **Headers**: Helmet.js\n- **Steps**: dough.js", "0 held"}})
}

func TestTreesDrawnByIndentation(t *testing.T) {
	tree := func(last string) string {
		return "```\nsrc/\n  steps/   # in order\n    dough.js\n    flour.js\n    glaze.js\n    " + last + "\ntests/\n  setup.js\n```"
	}
	runExactly(t, bakery(), "README.md", []example{
		{tree("mixer.js"), "0 held"},
		{tree("slicer.js"), "7 error: src/steps/slicer.js does not exist"},
		{tree("mixer.js  # mixes (400 lines)"), "7 warning: src/steps/mixer.js has 1 lines, not 400"},
		{"```\nmy-bakery/\n  package.json\n  src/\n    steps/\n      slicer.js\n```", "0 held"},
		{"```\nsrc/\n  steps/\n    dough.js\n    flour.js\n    slicer.js\nbuilt in 2s\n3 warnings\n```", "0 held"},
	})
}

func TestDrawnFolders(t *testing.T) {
	evidence := files{
		"web/main.py": "out = Path(settings.get('out', './reports/'))\nout.mkdir()\nemail = cache = 1\n", "conf/trials/a.yml": "kind: trials\n", "cli/reports/old.csv": "\n",
		"web/core/api/client.py": "\n", "web/core/jobs/run.py": "\n", "web/static/logo.svg": "\n",
	}
	tree := func(inCore, inWeb string) string {
		return "```\nweb/\n├── main.py\n├── static/\n├── core/\n│   ├── api/\n│   ├── jobs/\n" + inCore + inWeb + "```"
	}
	runCommitted(t, evidence, "README.md", []example{
		{tree("", "└── reports/\n"), "8 note: web/reports/ does not exist"},
		{tree("│   └── reports/\n", ""), "0 held"},
		{tree("", "└── trials/\n"), "8 note: web/trials/ does not exist"},
		{tree("", "└── cache/\n"), "8 note: web/cache/ does not exist"},
		{tree("", "└── cache/\n    └── store.py\n"), "8 warning: web/cache/ does not exist"},
		{tree("│   └── email/\n", ""), "8 warning: web/core/email/ does not exist"},
		{tree("│   └── email/  # coming in phase 2\n", ""), "0 held"},
		{tree("", "└── api/\n"), "8 warning: web/api/ does not exist"}, // the other api/ has its own entry
	})
}

func TestFoldersNamedLikeShelves(t *testing.T) {
	const held, retired = "1 held", "0 held; only comments, sample settings or retired code have it"
	for _, c := range []struct{ file, main, want string }{
		{"backup/run.py", "", retired},
		{"backup/run.py", "# from backup import run\nprint('backup')", retired},
		{"backup/run.py", "from backup import run", held},
		{"src/archive/run.py", "from src.archive.run import *", held},
		{"src/features/backup/run.py", "", held},
		{"src/features/_backup/run.py", "", retired},
	} {
		runExactly(t, files{c.file: "def take_snapshot(): pass\n", "main.py": c.main + "\n"}, "README.md", []example{{"It runs `take_snapshot()` nightly.", c.want}})
	}
}

func TestChroniclesSpeakOfTheirDay(t *testing.T) {
	const doc = "# Shop\n\n## 2. Files Created\n\n### Code\n\n- `shop/cart.py`\n- `shop/never.py`\n\n## Layout\n\n- `shop/cart.py`\n"
	dir := t.TempDir()
	born := testenv.Commit(t, dir, files{"README.md": doc, "tasklist.md": "- `shop/cart.py`\n", "shop/cart.py": "total = 1\n", "shop/ui.py": "\n"})[:8]
	remove(t, dir, "shop/cart.py")
	testenv.Commit(t, dir, nil)
	for name, want := range map[string]string{
		"README.md":   "7 note: stale now: shop/cart.py is no longer there\n8 error: shop/never.py does not exist\n12 error: shop/cart.py no longer exists; it did at " + born,
		"tasklist.md": "1 note: stale now: shop/cart.py is no longer there",
	} {
		if got := outcome(check(t, dir, name, cite.Options{})); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestRemovedDeclarationsNeedNoBackticks(t *testing.T) {
	dir := t.TempDir()
	born := testenv.Commit(t, dir, files{
		"README.md": "- **BookingModel**: a booking\n\nIt works with VoiceOver.\n", "shop/ui.ts": "class BookingModel {}\nlabel('VoiceOver')\n",
	})[:8]
	change := testenv.Commit(t, dir, files{"shop/ui.ts": "\n"})[:8]
	want := "1 warning: `BookingModel` is no longer in the repository; " + change + " removed it from shop/ui.ts\n" +
		"3 note: `VoiceOver` is no longer in the repository; shop/ui.ts had it at " + born
	if got := outcome(check(t, dir, "README.md", cite.Options{})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNewPathElsewhereDoesNotExcuseTheOldOne(t *testing.T) {
	const code = "package main\n\nfunc main() { watchWindows() }\n"
	for doc, want := range map[string]string{
		"The code is in `watch.go`.\n\n## Files\n\n`cmd/watch/main.go` has the loop.\n": "1 warning: watch.go was renamed to cmd/watch/main.go",
		"The code is in `watch.go`.\n\nThat is `cmd/watch/main.go` now.\n":              "0 held",
	} {
		dir := t.TempDir()
		testenv.Commit(t, dir, files{"AGENTS.md": doc, "watch.go": code})
		remove(t, dir, "watch.go")
		testenv.Commit(t, dir, files{"cmd/watch/main.go": code})
		if got := outcome(check(t, dir, "AGENTS.md", cite.Options{})); got != want {
			t.Errorf("%q: got %s, want %s", doc, got, want)
		}
	}
}

func TestKeysOfOneFamily(t *testing.T) {
	const table = "| Setting | Key |\n|---|---|\n| Delay | `config_search_delay` |\n| Items | `config_most_items` |\n| Floor | `%s_floor_price` |\n| Ceiling | `%[1]s_ceiling_price` |"
	runCommitted(t, files{"app.py": "load('config_search_delay', 'config_most_items')\n"}, "AGENTS.md", []example{
		{fmt.Sprintf(table, "config"), "5 warning: `config_floor_price` is nowhere in the repository, documents aside\n6 warning: `config_ceiling_price` is nowhere in the repository, documents aside"},
		{fmt.Sprintf(table, "market"), "2 held; nothing shows that it is this project's"},
	})
}

func TestCopiedDeclarations(t *testing.T) {
	evidence := files{
		"poll.go":  "package poll\n\nconst (\n\tmergeAfter = 30 * time.Second\n\tmostTries  = 3\n\tpollEvery  = 1000 * time.Millisecond\n)\n",
		"tool.ts":  "export interface ToolContext {\n  canvas: Canvas;\n  userId: string;\n  colour?: string;\n}\nexport interface PenContext extends ToolContext {\n  width: number;\n  tip: string;\n}\n",
		"hand.ts":  "import type { ToolContext } from './tool'\n",
		"paint.ts": "let fillColor = 1\n",
	}
	constants := func(last string) string {
		return "```go\nconst (\n  mergeAfter = 30 * time.Second\n  mostTries = 3 // in all\n  pollEvery = " + last + "\n)\n```"
	}
	members := func(name, body string) string { return "```ts\ninterface " + name + " {\n" + body + "\n}\n```" }
	const stale = "canvas: Canvas;\nuserId: string;\nfillColor: string;"
	runExactly(t, evidence, "README.md", []example{
		{constants("200 * time.Millisecond"), "5 warning: poll.go sets `pollEvery` to 1000 * time.Millisecond, not 200 * time.Millisecond"},
		{constants("10 * 100*time.Millisecond"), "3 held"},
		{constants("1 * time.Second"), "2 held"},
		{"```go\npollEvery = 200 * time.Millisecond\n```", "0 held"}, // alone, it may be the reader's own setting
		{members("ToolContext", stale), "5 warning: `ToolContext` in tool.ts has no member `fillColor`"},
		{members("ToolContext", "canvas: {\n  height: number;\n};\nuserId: string;"), "2 held"},
		{"Add a field:\n\n" + members("ToolContext", stale), "0 held"},
		{members("PenContext", "width: number;\ntip: string;\ncanvas: Canvas;"), "0 held"},
	})
}

func TestCommandsThatAreHedgedOrElsewhere(t *testing.T) {
	evidence := files{
		"package.json": `{"scripts": {"build": "tsc"}}`, "scripts/test/test-load.sh": "\n",
		"pyproject.toml": "[project]\nname = 'kiln'\n[project.scripts]\nkiln = 'kiln:main'\n",
	}
	const hedged = "1 held; the claim is that something is absent, or was removed"
	runExactly(t, evidence, "AGENTS.md", []example{
		{fenced("npm run build\nnpm run deploy  # if script exists"), hedged},
		{"- Build: `npm run build`\n- Format: `npm run format` (if configured)", "1 held; an example or placeholder"},
		{fenced("./test-load.sh"), "0 held; only another folder has it, and the text does not say where the command runs"},
		{"In the test folder:\n\n" + fenced("./test-load.sh"), "1 held"},
		{fenced("kiln --install-completion\nkiln --fire-twice"), "3 warning: kiln is given `--fire-twice`, which is nowhere in the repository, documents aside"},
	})
}

func TestFenceOfEarlierCode(t *testing.T) {
	const code = "\nif p.closed {\n\treturn errors.New(\"the pool is already stopped\")\n}\nreturn p.flush(p.queue)\n```"
	run(t, project(), "doc.md", []example{
		{"The drain is at `worker/pool.go:21-24`:\n\n```go" + code, flagged},
		{"The drain is at `worker/pool.go:21-24`:\n\n```go\n// BEFORE FIX (commit 737e60d):" + code, quiet},
	})
}

func TestFilesThatToolsAreToldToRead(t *testing.T) {
	fence := func(command string) string { return "```sh\n" + command + "\n```" }
	runExactly(t, files{"deploy/web.yaml": "\n", "sql/tables.sql": "\n", "Till/Till.csproj": "\n", "test/till_test.dart": "\n"}, "AGENTS.md", []example{
		{fence("kubectl apply -f deploy/worker.yaml"), "2 warning: deploy/worker.yaml does not exist"},
		{fence("psql -d shop -f sql/views.sql"), "2 warning: sql/views.sql does not exist"},
		{fence("flutter test test/cart_test.dart"), "2 warning: test/cart_test.dart does not exist"},
		{fence("dotnet build Shop.sln"), "2 warning: Shop.sln does not exist"},
		{fence("kubectl apply -f deploy/web.yaml\ndotnet run --project Till/Till.csproj"), "0 held"},
		{fence("kubectl logs -f deploy/web\ndotnet add package Serilog.Sinks.File\ndotnet new sln -o Shop.sln\nkubectl apply -f cluster/mine.yaml"), "0 held; nothing shows that it is this project's"},
	})
}
