package cite_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func depot() files {
	return files{
		"app/jobs/queue/pool.js": "export function startPool(size) {\n  return new Pool(size)\n}\nexport function stopPool() {}\nexport function poolStatus() {}\n",
		"app/http.py":            "def get_blog_client():\n    return make_client(timeout=120.0)\n",
		"app/blog.py":            "def post():\n    get_blog_client().send(retry_after=45)\n",
		"app/settings.py":        "DEPOT_URL = env('DEPOT_URL')\nDEPOT_KEY = env('DEPOT_KEY')\nDEPOT_PORT = 6014\nfree_amount = 16_956\nPAPER_TINT = 0xFF8C6B52\n",
		"lint.yaml":              "page_width: 100\n",
		"package.json":           `{"scripts": {"db:migrate": "m"}, "dependencies": {"fastify": "^5.1.0"}}`,
		"docker-compose.yml":     "services:\n  db:\n    image: postgres:16-alpine\n",
		"repomix-output.xml":     "function flushPoolQueue() {}\n",
	}
}

func TestInstructionsAreHeldToTheCode(t *testing.T) {
	run(t, depot(), "CLAUDE.md", []example{
		{"Always fetch through `fetchWithToken()`.", "warning"},
		{"Constants are in `UPPER_SNAKE_CASE`.", none},
		{"```env\nDEPOT_URL=a\nDEPOT_KEY=b\nDEPOT_TOKEN=c\n```", "warning"},
		{"```env\nDEPOT_URL=a\nDEPOT_KEY=b\nDEPOT_PORT=1\nRUST_LOG=c\nDEPOT_EAST_URL=d\nDEPOT_EAST_KEY=e\n```", none},
		{"```env\nDEPOT_URL=a\nDEPOT_ONE=b\nDEPOT_TWO=c\n```", none},
		{"The server listens on port 6014, and the database on port 5432.", none},
		{"The server listens on port 6008.", "warning"},
		{"It allows `free_amount: 16956`.", none},
		{"It allows `free_amount: 17543`.", "warning"},
		{"```\napp/\n├── http.py\n└── grill.py\n```", "found found missing-file error"},
		{"```sh\ndocker-compose -f docker-compose.http.yml up\n```", "warning"},
		{"Prefer scripts such as `npm run db:migrate` and `npm run db:browse`.", "warning"},
		{"The handlers extend Fastify 4.2.0.", "warning"},
		{"Update `app/routes.py` after a change.", "missing-file error"},
		{"Create `app/routes.py` for new routes.", unchecked},
		{"| Client | Timeout |\n|---|---|\n| `get_blog_client()` | 120s |", none},
		{"| Client | Timeout |\n|---|---|\n| `get_blog_client()` | 45s |", "warning"},
		{"Lines have a width of 120 at most (configured in `lint.yaml`).", flagged},
		{"The border is `PAPER_TINT` 30%.", none},
		{"`flushPoolQueue()` in `app/jobs/queue/pool.js` empties it.", flagged},
		{"It uses PostgreSQL 16, PostgreSQL 14+ and Redis 7.", none},
		{"It uses PostgreSQL 15.", "warning"},
		{"It has the four `MapXEndpoints()` calls, and reads `Depot__FreeAmount`.", none},
		{"| File | Size |\n|---|---|\n| `lint.yaml` | 16.0 KB |", found},
		{"Removed startWorkerFarm, stopWorkerFarm and `pauseWorkerFarm()`.", none},
		{"`app/http.py` `startPool()` starts it.", flagged},
		{"- Usage: `app/http.py:Client.send_blog_post()`", doubted},
		{"Typo in `app/http.py`: the tag at line 5593.", "found unchecked"},
		{"It bumps `Casks/depot.py` in `someone/homebrew-depot`.", unchecked},
	})
}

func TestEverydayWordsExcuseNothing(t *testing.T) {
	const place = " in `app/jobs/queue/pool.js`"
	run(t, depot(), "notes.md", []example{
		{"Stale jobs are removed by `purgeStaleJobs()`" + place + ".", absent},
		{"`pickJobWorker()`" + place + " decides whether a job runs.", absent},
		{"`scanJobTable()`" + place + " finds the rows that should be retried.", absent},
		{"Each upstream request goes through `proxyJobCall()`" + place + ".", absent},
		{"The old `purgeStaleJobs()`" + place + " was slow.", quiet},
		{"Upstream has `proxyJobCall()`" + place + ".", quiet},
		{"It is the size of `startPool()` of `app/http.py`.", flagged},
	})
}

func TestMisplacedFileWithoutLines(t *testing.T) {
	run(t, depot(), "README.md", []example{
		{"See also `app/jobs/pool.js`, `lib/x.js`, `lib/y.js` and `lib/z.js`.", "moved *"},
	})
}

func TestRecordWhoseNamesCameLaterProposedThem(t *testing.T) {
	dir := t.TempDir()
	const note = "research/tiles.md"
	testenv.Commit(t, dir, files{"ops.py": "def load_scene(): pass\n", note: "Operations in `ops.py`: `create_tileset`, `erase_tile_layer`\n"})
	expect(t, "alone", check(t, dir, note, cite.Options{}), flagged)
	testenv.Commit(t, dir, files{"ops.py": "def load_scene(): pass\ndef create_tileset(): pass\n"})
	expect(t, "with one of them", check(t, dir, note, cite.Options{}), unchecked)
}

func TestRenamedNamesAndHeadingsAreRepaired(t *testing.T) {
	const pool = "app/jobs/queue/pool.js"
	renamed := strings.Replace(depot()[pool], "startPool", "launchPool", 1)
	for _, c := range []struct {
		name, doc string
		change    files
		want      string
	}{
		{"uncited", "Call `startPool(4)` first.", files{pool: renamed}, "Call `launchPool(4)` first."},
		{"cited", "`startPool()` in `" + pool + "` starts it.", files{pool: renamed}, "`launchPool()` in `" + pool + "` starts it."},
		{"another body", "Call `startPool(4)` first.", files{pool: strings.Replace(renamed, "new Pool(size)", "spawn()", 1)}, ""},
		{"two copies", "Call `startPool(4)` first.", files{pool: renamed + strings.Replace(renamed, "launchPool", "openPool", 1)}, ""},
		{"a like constant", "It is served on `DEPOT_PORT`.", files{"app/settings.py": strings.Replace(depot()["app/settings.py"], "DEPOT_PORT", "SHARD_COUNT", 1)}, ""},
		{"heading", "See [it](guide.md#set-up).", files{"guide.md": "# Guide\n\n## Installing\n\nRun the installer first.\n"}, "See [it](guide.md#installing)."},
		{"another section", "See [it](guide.md#set-up).", files{"guide.md": "# Guide\n\n## Removing\n\nDelete the folder by hand.\n"}, ""},
	} {
		for how, apply := range map[string]func(string){
			"committed":   func(dir string) { testenv.Commit(t, dir, c.change) },
			"uncommitted": func(dir string) { testenv.Write(t, dir, c.change) },
		} {
			dir := t.TempDir()
			testenv.Commit(t, dir, with(depot(), files{"CLAUDE.md": c.doc + "\n", "guide.md": "# Guide\n\n## Set up\n\nRun the installer first.\n"}))
			apply(dir)
			result, got := check(t, dir, "CLAUDE.md", cite.Options{}), ""
			if edits := slices.Collect(maps.Keys(result.Renames)); len(edits) > 0 {
				got = applied(c.doc, edits[0])
			}
			if len(result.Findings) != 1 || got != c.want || strings.Contains(result.Findings[0].Advice, "--fix") != (c.want != "") {
				t.Errorf("%s, %s: got %q, want %q; findings: %+v", c.name, how, got, c.want, result.Findings)
			}
		}
	}
}

func applied(text string, edit tree.Edit) string {
	return text[:edit.Start] + edit.New + text[edit.End:]
}

func TestNumberDoesNotVouchForAMovedName(t *testing.T) {
	dir := t.TempDir()
	code := "const MIN_COMMAND_GAP = 10\n" + strings.Repeat("step()\n", 8) + "function ping() {\n  waitFor(reply, 2000)\n}\n"
	testenv.Commit(t, dir, files{"app.js": code, "notes.md": "It waits 2000ms, at `app.js` line 11 (`MIN_COMMAND_GAP` is tight too).\n"})
	testenv.Commit(t, dir, files{"app.js": "// one\n// two\n// three\n" + code})
	if result := check(t, dir, "notes.md", cite.Options{}); len(result.Findings) != 1 || len(result.Edits) > 0 {
		t.Errorf("findings: %+v; edits: %+v", result.Findings, result.Edits)
	}
}

func TestPromptMayMisplaceAFileWithoutLines(t *testing.T) {
	run(t, files{"app/limits.py": "sizes = [7, 412]\n", "lib/a.py": "x = 1\n"}, ".claude/commands/count.md", []example{
		{"It has 412 rows (`lib/limits.py`).", "moved warning*"},
	})
}

func TestScriptThatLeftTheRootIsNotAWorkspaces(t *testing.T) {
	const doc = "The engine is in packages/engine.\n\nRun `npm run test:unit` and `npm run bench`.\n"
	dir := t.TempDir()
	testenv.Commit(t, dir, files{"AGENTS.md": doc, "package.json": `{"scripts": {"test:unit": "a"}}`, "packages/engine/package.json": `{"scripts": {"test:unit": "b", "bench": "c"}}`})
	expect(t, "before", check(t, dir, "AGENTS.md", cite.Options{}), none)
	testenv.Commit(t, dir, files{"package.json": `{"scripts": {}}`})
	expect(t, "after", check(t, dir, "AGENTS.md", cite.Options{}), "warning")
}

func TestDocumentIsNoEvidenceForItself(t *testing.T) {
	result := check(t, folder(t, with(depot(), files{"CLAUDE.md": "# CLAUDE.md\n\nThe pool has a limit of 77.\n"})), "CLAUDE.md", cite.Options{})
	if result.Uncited.Found > 0 {
		t.Errorf("got %+v", result.Uncited)
	}
}

func TestWrongPortStaysWrongOnceCommitted(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, with(depot(), files{"CLAUDE.md": "The web server listens on port 7555.\n"}))
	expect(t, "committed", check(t, dir, "CLAUDE.md", cite.Options{}), "warning")
}

func TestPathsThatOnlySeemMissing(t *testing.T) {
	project := files{"crates/server/src/play.rs": "fn tick_world() {}\n", "crates/client/src/play.rs": "fn draw() {}\n"}
	run(t, project, "notes.md", []example{
		{"`tick_world()` (`server/play.rs:1`) runs each frame.", found},
		{"`tick_world()` (`client/play.rs:1`) runs each frame.", flagged},
	})
	run(t, project, "templates/TASKS.md", []example{{"See [the tests](tasks/testing.md).", unchecked}})
	run(t, with(project, files{"old.md": "It calls `drainQueue()`.\n"}), "notes.md", []example{
		{"On shutdown it calls `drainQueue()` and then waits for the workers to finish (`crates/server/src/play.rs`).", invented},
	})
	run(t, project, "plans/solver.md", []example{
		{"We will add a solver.\n\n- Modify: `crates/server/src/world.rs`", "missing-file warning"},
		{"We will add a solver.\n\n- Create: `crates/server/src/world.rs`\n- Modify: `crates/server/src/world.rs`", "unchecked unchecked"},
		{"We will add a solver.\n\nFile: [solver.rs](../crates/server/src/solver.rs)", unchecked},
		{"We will add a solver.\n\nBackground: [notes](../crates/server/notes.md)", missing},
	})
}
