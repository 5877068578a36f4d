package cite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

// workshop is a project with a manifest of every kind.
func workshop() files {
	return files{
		".gitignore": "generated/\n",
		"package.json": `{"name": "kiln", "engines": {"node": ">=20"}, "scripts": {"build": "tsc", "gen-api": "node tools/gen.js", "test": "vitest"},
			"dependencies": {"react": "^19.1.0", "next": "15.2.0", "zod": "^3.22.0", "redis": "^4.0.0"}, "devDependencies": {"drizzle-kit": "0.20.0"}}`,
		"package-lock.json":      `{"packages": {"node_modules/zod": {"version": "3.24.1"}}}`,
		"apps/web/package.json":  `{"name": "@kiln/web", "scripts": {"dev": "vite"}}`,
		"tools/gen.js":           "if (process.argv.includes('--dry-run')) {}\n",
		"tools/seed.py":          "import argparse\n",
		"tools/wrap.sh":          "exec other --quiet \"$@\"\n",
		"Makefile":               "include mk/*.mk\nfire:\n\ttrue\nimage-%:\n\ttrue\n",
		"mk/db.mk":               "migrate:\n\ttrue\n",
		"infra/Makefile":         "apply:\n\ttrue\n",
		"justfile":               "glaze colour:\n  true\n",
		"Taskfile.yml":           "includes:\n  db: ./mk/db.yml\ntasks:\n  cool: a\n",
		"mk/db.yml":              "tasks:\n  reset: a\n",
		"pyproject.toml":         "[project]\nname = 'kiln'\ndependencies = ['ruff']\n[project.scripts]\nkiln-serve = 'potter.serve:main'\n",
		"src/potter/__init__.py": "", "src/potter/serve.py": "\n",
		"go.mod": "module a.example/kiln\ngo 1.24\n", "cmd/wheel/main.go": "package main\n",
		"Cargo.toml": "[package]\nname = 'clay'\n", "src/main.rs": "\n", "src/bin/knead.rs": "\n", "examples/bowl.rs": "\n",
		"settings.gradle":    "include ':app', ':core:data'\n",
		"tests/test_oven.py": "\n",
		"src/oven.ts":        strings.Repeat("bake()\n", 400),
	}
}

// outcome gives the findings of a document, or else the counts of what held and what was not checked.
func outcome(result cite.Result) string {
	var parts []string
	for _, f := range result.Findings {
		parts = append(parts, fmt.Sprintf("%d %s: %s", f.Line, f.Severity, f.Message))
	}
	if parts != nil {
		return strings.Join(parts, "\n")
	}
	for _, reason := range result.UncitedReasons {
		parts = append(parts, reason.Label)
	}
	return strings.Join(append([]string{fmt.Sprint(result.Uncited.Found, " held")}, parts...), "; ")
}

func runExactly(t *testing.T, evidence files, name string, examples []example) {
	t.Helper()
	dir := folder(t, evidence)
	for _, e := range examples {
		testenv.Write(t, dir, files{name: e.doc + "\n"})
		if got := outcome(check(t, dir, name, cite.Options{})); got != e.want {
			t.Errorf("%q\n\t got %s\n\twant %s", e.doc, got, e.want)
		}
	}
}

func fenced(lines string) string { return "```sh\n" + lines + "\n```" }

func TestCommands(t *testing.T) {
	examples := []example{
		{"npm run build && npm test", "2 held"},
		{"make\u00a0fire", "1 held"},
		{"npm install; pnpm add zod; yarn why zod; bun test; go vet ./...; cargo build; ./gradlew test; make", "0 held"},
		{"pnpm run gen:api", "2 warning: package.json has no script `gen:api`; the nearest is `gen-api`"},
		{"npm test\nCI=1 npm run \\\n  react", "4 error: package.json has no script `react`"},
		{"pnpm drizzle-kit push", "0 held; it may be a dependency's program"},
		{"bun run stoke", "2 warning: package.json has no script `stoke`"},
		{"npm run lint --if-present", "0 held"},
		{"npm run <script>", "0 held; an example or placeholder"},
		{"npm run dev", "0 held; only another folder has it, and the text does not say where the command runs"},
		{"cd apps/web\nnpm run dev\ncd ../..\nnpm run build", "3 held"},
		{"cd apps/web && npm run build", "2 warning: apps/web/package.json has no script `build`; package.json has it"},
		{"npm --prefix apps/web run dev; npm run dev -w apps/web; yarn workspace @kiln/web dev; pnpm -r dev", "3 held"},
		{"pnpm --filter web test", "2 error: apps/web/package.json has no script `test`; package.json has it"},
		{"pnpm --filter @kiln/wab dev", "2 warning: no package.json names a package `@kiln/wab`; the nearest is `@kiln/web`"},
		{"cd ~/other && npm run stoke", "0 held; the command runs in a folder that the repository lacks"},

		{"make -j 4 fire migrate image-arm HEAT=1; make -C infra apply", "4 held"},
		{"make fire\nmake fier", "3 error: Makefile has no target `fier`"},
		{"make -C infra fire", "2 warning: infra/Makefile has no target `fire`; Makefile has it"},
		{"just glaze blue; task cool db:reset", "3 held"},
		{"just glazed", "2 warning: justfile has no recipe `glazed`; the nearest is `glaze`"},
		{"task db:resets", "2 warning: Taskfile.yml has no task `db:resets`; the nearest is `db:reset`"},

		{"python tools/seeds.py", "2 warning: tools/seeds.py does not exist; the nearest is `tools/seed.py`"},
		{"./tools/stoke.sh now", "2 warning: tools/stoke.sh does not exist"},
		{"node generated/server.js", "0 held; ignored by git, and not here"},
		{"curl -O https://a.example/setup.sh\nbash setup.sh", "0 held; planned: the file or symbol is still to be written"},
		{"uv run pytest tests/test_ovens.py::test_heat", "2 warning: tests/test_ovens.py does not exist; the nearest is `tests/test_oven.py`"},
		{"pytest tests/test_file.py", "0 held; an example or placeholder"},
		{"python -m potter.serve; uv run kiln-serve", "2 held"},
		{"python -m potter.server", "2 warning: there is no module `potter.server`: src/potter/server.py does not exist; the nearest is `src/potter/serve.py`"},
		{"python -m potter", "2 warning: the package `potter` cannot be run, since src/potter has no __main__.py"},
		{"python -m venv .venv; uv run ruff check", "0 held; it may be a dependency's program"},
		{"poetry run kiln-server", "2 warning: pyproject.toml declares no script `kiln-server`; the nearest is `kiln-serve`"},

		{"go run ./cmd/wheel; go build -o ./out/wheel ./cmd/...", "2 held"},
		{"go test -run Spin ./cmd/lathe/...", "2 warning: cmd/lathe does not exist"},
		{"cargo run -p clay --bin knead; cargo run --example bowl; ./target/release/clay", "4 held"},
		{"cargo run --bin kneed", "2 warning: Cargo.toml has no bin target `kneed`; the nearest is `knead`"},
		{"./target/release/trim", "2 warning: Cargo.toml has no bin target `trim`"},
		{"./gradlew :core:data:test app:lint", "2 held"},
		{"./gradlew :core:ui:test", "2 warning: settings.gradle has no module `core:ui`; the nearest is `core`"},

		{"npm run gen-api -- --dry-run; npm test -- --coverage-of-all", "3 held"},
		{"node tools/gen.js --skip-cooling", "2 warning: tools/gen.js is given `--skip-cooling`, which is nowhere in the repository, documents aside"},
		{"./tools/wrap.sh --skip-cooling", "1 held"},

		{"npm run stoke # ❌ wrong", "0 held; the claim is that something is absent, or was removed"},
		{"# Remove old builds\nnpm run stoke", "3 warning: package.json has no script `stoke`"},
		{"$ make fire\nmake nothing was done", "1 held"},
	}
	for i := range examples {
		examples[i].doc = fenced(examples[i].doc)
	}
	runExactly(t, workshop(), "CLAUDE.md", examples)
}

func TestCommandsInProse(t *testing.T) {
	const dead = "1 warning: Makefile has no target `stoke`"
	runExactly(t, workshop(), "AGENTS.md", []example{
		{"Start with `make stoke`.", dead},
		{"Update the schema, then run `make stoke`.", dead},
		{"Add a `make stoke` target.", "0 held; planned: the file or symbol is still to be written"},
		{"There is no `make stoke`.", "0 held; the claim is that something is absent, or was removed"},
		{"`make stoke` was removed.", "0 held; the claim is that something is absent, or was removed"},
		{"Name it after its job, e.g. `make stoke`.", "0 held; an example or placeholder"},
		{"~~`make stoke`~~", "0 held"},
		{"```\nmake sure the oven is hot\n```", "0 held"},
		{"```python\nmake stoke\n```", "0 held"},
	})
}

func TestAudience(t *testing.T) {
	const theirs = "0 held; it may be meant for the reader's own project"
	runExactly(t, workshop(), "README.md", []example{
		{fenced("npm run deploy"), "2 warning: package.json has no script `deploy`"},
		{fenced("npm create kiln\nnpm run deploy"), theirs},
		{fenced("npm create kiln") + "\n\n## Development\n\n" + fenced("npm run deploy"), "8 warning: package.json has no script `deploy`"},
		{"```json\n\"deploy\": \"kiln up\"\n```\n\n" + fenced("npm run deploy"), "0 held; planned: the file or symbol is still to be written"},
	})
	runExactly(t, workshop(), ".claude/skills/ship/SKILL.md", []example{
		{fenced("npm run lint"), theirs},
		{fenced("npm run gen:api"), "2 warning: package.json has no script `gen:api`; the nearest is `gen-api`"},
	})
	runExactly(t, workshop(), ".cursorrules", []example{{"Run `npm run lint`.", "1 warning: package.json has no script `lint`"}})
	runExactly(t, workshop(), "apps/web/AGENTS.md", []example{{"Run `npm run dev`, then `make fire`.", "2 held"}})
}

func TestMalformedManifest(t *testing.T) {
	dir := folder(t, files{"Makefile": "fire:\n    true\n", "package.json": "{", "CLAUDE.md": "Run `make stoke` and `npm run stoke`.\n"})
	result := check(t, dir, "CLAUDE.md", cite.Options{})
	got := fmt.Sprint(outcome(result), result.Skips)
	for _, want := range []string{"0 held; its manifest is malformed", "Makefile what documents say of it was not checked: line 2 is not valid in a Makefile", "line 1 is not valid JSON"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s in it", got, want)
		}
	}
}

func TestGlobsAndLinks(t *testing.T) {
	runExactly(t, with(workshop(), files{".github/CODEOWNERS": "", "docs/firing-guide.md": "# Firing\n", "cones.md": "---\nname: cone-chart\n---\n"}), "CLAUDE.md", []example{
		{"See `tools/*.{js,py}`, `src/*.py`, `apps/*` and `potter/*.py`.", "4 held"},
		{"Prompts are in `mk/prompt_*.md`.", "1 warning: `mk/prompt_*.md` matches no file; mk has such files as db.mk"},
		{"The hooks are in `src/hooks/*.ts`.", "1 warning: `src/hooks/*.ts` matches no file, and there is no folder src/hooks"},
		{"The tests are in `src/**/*.spec.ts`.", "1 warning: `src/**/*.spec.ts` matches no file; src has such files as knead.rs"},
		{"The hooks are in `src/my-feature/*.ts`.", "0 held; an example or placeholder"},
		{"Copilot reads `.github/hooks/*.json`.", "0 held; nothing shows that it is this project's"},
		{"Work on `feature/*`.", "0 held; nothing shows that it is this project's"},
		{"See `generated/*.ts`.", "0 held; ignored by git, and not here"},
		{"@docs/firing-guide.md\n\nAsk @kim, and install @types/node.", "0 held"},
		{"@guides/glazing.md", "1 error: the imported file guides/glazing.md does not exist"},
		{"See [[Firing guide|the guide]] and [[cone-chart]].", "2 held"},
		{"See [[glazing]].", "1 warning: no document is named `glazing`"},
	})
	runExactly(t, workshop(), ".cursor/rules/a.mdc", []example{
		{"---\nglobs: *.{ts,tsx},*.vue\n---", "1 held; nothing shows that it is this project's"},
		{"---\nglobs: [\"*.vue\", \"*.svelte\"]\n---", "2 warning: `*.vue` matches no file, nor do the other patterns, so the rule is never applied"},
		{"---\npaths:\n  - src/**/*.ts\n  - \"src/api/**\"\n---", "4 warning: `src/api/**` matches no file, and there is no folder src/api"},
	})
	runExactly(t, workshop(), "rules/vue.mdc", []example{{"---\nglobs: *.vue\n---", "0 held; nothing shows that it is this project's"}})
}

func TestVersionsAndCounts(t *testing.T) {
	examples := []example{
		{"With React 19, Next.js 15.2, Zod 3.24, Node 22 and Go 1.24+", "5 held"},
		{"React 18+", "2 held"},
		{"React 18", "3 warning: package.json has react ^19.1.0, not 18"},
		{"Next.js 15.1", "3 note: package.json has next 15.2.0, not 15.1"},
		{"Node.js (>=18)", "3 warning: package.json has node >=20, not 18"},
		{"Go 1.21+", "3 warning: go.mod has go >=1.24, not 1.21"},
		{"Zod 3.23", "3 note: package-lock.json has zod 3.24.1, not 3.23"},
		{"With React 19.4", "0 held; no manifest or lock file settles the version"},
		{"With Redis 7.2, Postgres 16.1, and React 17 or 18", "0 held"},
		{"Styling: Zod (20+ types)", "0 held"},
		{"Zod v3 (see `package.json`)", "2 held"},
		{"`src/oven.ts` (5.0 KB, 100 lines)", "3 warning: src/oven.ts has 400 lines, not 100"},
		{"`src/oven.ts` - the oven, 100 lines", "3 warning: src/oven.ts has 400 lines, not 100"},
		{"`src/oven.ts::bake()` (21 lines)", "0 held"},
		{"We migrated from React 17.", "0 held"},
		{"`react`\n- `zod`\n- `axios` for requests", "5 warning: no manifest depends on `axios`"},
		{"`src/oven.ts` (~300 lines), `tools/` (3 files)", "2 held"},
		{"`src/oven.ts` (1,200 lines)", "3 warning: src/oven.ts has 400 lines, not 1,200"},
		{"`tools/` has 20 files.", "3 warning: tools has 3 files, not 20"},
		{"`src/oven.ts` (100+ lines)", "1 held"},
	}
	for i := range examples {
		examples[i].doc = "## Stack\n\n- " + examples[i].doc
	}
	runExactly(t, workshop(), "CLAUDE.md", examples)
}

func TestCommandsAsPeopleListThem(t *testing.T) {
	runExactly(t, workshop(), "CLAUDE.md", []example{
		{fenced("make fire   - heat everything\nmake fire // heats all\ntask cool    Wait for it"), "3 held"},
		{fenced("make fire\nmake migrate\nmake package"), "4 error: Makefile has no target `package`"},
		{fenced("npm t\nnpm run build\nnpm run test:component"), "4 error: package.json has no script `test:component`; the nearest is `test`"},
		{fenced("python3.12 -m potter.serve\nuvicorn potter.serve:app --port 80"), "2 held"},
		{fenced("uvicorn potter.gone:app"), "2 warning: there is no module `potter.gone`: src/potter/gone.py does not exist"},
		{fenced("mise exec -- make fire\nmake migrate\nmise exec -- make glow"), "4 error: Makefile has no target `glow`"},
		{"Restart it with `OVEN_DISPLAY=a-0 chromium --kiosk`.", "0 held; a member of something that this project does not declare"},
	})
}

func TestFileOfAnotherToolHasNotMoved(t *testing.T) {
	runExactly(t, files{"hooks/hooks.json": `{"PostToolUse": []}`}, "README.md", []example{
		{"Codex reads `PostToolUse` (see `.codex/hooks.json`).", "1 held"},
	})
}

func TestDrawnTreeThatHasRotted(t *testing.T) {
	const drawn = "```\nshop/\n├── src/\n│   ├── api/\n│   │   ├── a.ts\n│   │   ├── b.ts\n│   │   └── [name].rs\n│   └── c.ts\n└── [Root files]\n    ├── run.py\n    └── seed.py\n```\n"
	for _, c := range []struct{ from, to, want string }{
		{"src/api", "src/server", "4 error: src/api no longer exists; it did at @"},
		{"seed.py", "src/seed.py", "11 warning: seed.py was renamed to src/seed.py"},
	} {
		dir := t.TempDir()
		born := testenv.Commit(t, dir, files{"CLAUDE.md": drawn, "src/api/a.ts": "a\n", "src/api/b.ts": "b\n", "src/c.ts": "c\n", "run.py": "run\n", "seed.py": "seed\n"})
		testenv.Git(t, dir, "mv", c.from, c.to)
		testenv.Commit(t, dir, nil)
		if got, want := outcome(check(t, dir, "CLAUDE.md", cite.Options{})), strings.ReplaceAll(c.want, "@", born[:8]); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestNamesThatOnlyCommentsKeep(t *testing.T) {
	const doc = "The cart calls `chargeCard()`.\n\nSet `SHOP_TAX_RATE` and `SHOP_TAX_MODE`.\n\nSet `STRIPE_KEY` and `STRIPE_URL`.\n\n- To change it: Update `ADMIN_PIN` constant\n"
	const uses = "env.SHOP_TAX_RATE\nenv.STRIPE_URL\n"
	dir := t.TempDir()
	born := testenv.Commit(t, dir, files{
		"CLAUDE.md": doc, "pay.ts": "chargeCard(ADMIN_PIN)\n" + uses, "package.json": `{"dependencies": {"stripe": "1"}}`,
		".env.example": "SHOP_TAX_RATE=1\nSHOP_TAX_MODE=a\nSTRIPE_KEY=\n",
	})
	change := testenv.Commit(t, dir, files{"pay.ts": "bill() // was chargeCard\n" + uses})
	want := "1 warning: no code uses `chargeCard`; only a comment has it, in pay.ts; it was code at " + born[:8] + "\n" +
		"3 warning: no code uses `SHOP_TAX_MODE`; only a sample setting has it, in .env.example\n" +
		"7 warning: `ADMIN_PIN` is no longer in the repository; " + change[:8] + " removed it from pay.ts"
	if got := outcome(check(t, dir, "CLAUDE.md", cite.Options{})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNameThatOnlyAnAddressHadWasNeverOurs(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{
		"README.md": "It was bootstrapped with `create-shop-app`.\n\nSet `SHOP_API_HOST`.\n",
		"page.ts":   "open(\"https://example.com/new?from=create-shop-app\")\nopen(`https://${SHOP_API_HOST}/cart`)\n",
	})
	change := testenv.Commit(t, dir, files{"page.ts": "open()\n"})
	want := "3 warning: `SHOP_API_HOST` is no longer in the repository; " + change[:8] + " removed it from page.ts"
	if got := outcome(check(t, dir, "README.md", cite.Options{})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOrdersAboutWhatHasGone(t *testing.T) {
	const doc = "Use widgets like `PillButton`.\n\nIt returns a `PriceResult`.\n\nRun `python -m shop.nightly`.\n\nAllow `lint-staged-vue`.\n"
	const code = "class PriceResult: pass\n"
	dir := t.TempDir()
	born := testenv.Commit(t, dir, files{
		"CLAUDE.md": doc, "shop/__init__.py": "", "shop/ui.py": "class PillButton: pass\n", "shop/nightly.py": code, "docs/cases.md": "One.\n",
		".claude/settings.json": `{"allow": "lint-staged-vue"}`,
	})[:8]
	testenv.Git(t, dir, "rm", "shop/nightly.py", "docs/cases.md")
	change := testenv.Commit(t, dir, files{"shop/ui.py": "", "archive/shop/nightly.py": code, ".claude/settings.json": "{}"})[:8]
	testenv.Commit(t, dir, files{"CLAUDE.md": doc + "\n1. Add a case to docs/cases.md\n"})
	want := "9 warning: docs/cases.md no longer exists; it did at " + born + "\n" +
		"1 warning: `PillButton` is no longer in the repository; " + change + " removed it from shop/ui.py\n" +
		"3 warning: no code uses `PriceResult`; only retired code has it, in archive/shop/nightly.py; it was code at " + born + "\n" +
		"5 error: there is no module `shop.nightly`: shop/nightly.py does not exist; " + change + " removed it; the nearest is `archive/shop/nightly.py`"
	if got := outcome(check(t, dir, "CLAUDE.md", cite.Options{})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDeadCommandsInHistory(t *testing.T) {
	const doc = "Run `npm run serve`, `npm run trace`, `make fire`, `make cool` and `sh tools/a.sh now`.\n"
	const script = "set -e\nwarm the oven\nload the shelves\nshut the door\n"
	dir := t.TempDir()
	testenv.Commit(t, dir, files{"AGENTS.md": doc, "docs/2026-01-02-notes.md": doc, "tools/a.sh": script,
		"package.json": `{"scripts": {"serve": "node s.js", "trace": "tail log"}}`, "Makefile": "fire:\n\theat\ncool:\n\twait\n"})
	testenv.Git(t, dir, "mv", "tools/a.sh", "tools/load.sh")
	change := testenv.Commit(t, dir, files{"package.json": `{"scripts": {"start": "node s.js"}}`, "Makefile": "hot:\n\theat\nwarm:\n\theat\ncool:\n\twait\n"})[:8]
	testenv.Write(t, dir, files{"Makefile": "hot:\n\theat\nwarm:\n\theat\nrest:\n\twait\n"})

	docs, results := checkAll(t, dir, cite.Options{}, "AGENTS.md", "docs/2026-01-02-notes.md")
	want := strings.ReplaceAll("1 warning: package.json has no script `serve`; @ renamed it to `start`\n"+
		"1 error: package.json has no script `trace`; @ removed it\n"+
		"1 error: Makefile has no target `fire`; @ removed it\n"+ // either of two may be its heir
		"1 warning: Makefile has no target `cool`; an uncommitted change renamed it to `rest`\n"+
		"1 warning: tools/a.sh does not exist; @ renamed it to `tools/load.sh`", "@", change)
	if got := outcome(results[0]); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	fixed, err := docs[0].Rewrite(results[0].Edits)
	if want := "Run `npm run start`, `npm run trace`, `make fire`, `make rest` and `sh tools/load.sh now`.\n"; err != nil || string(fixed) != want {
		t.Errorf("repaired to %q, %v; want %q", fixed, err, want)
	}
	if f := results[0].Findings[1]; f.Cause != "no script trace" || f.Column != 31 || !slices.Contains(results[0].Cited, "package.json") {
		t.Errorf("cause %q, column %d, cited %q", f.Cause, f.Column, results[0].Cited)
	}
	if got := outcome(results[1]); got != "0 held" {
		t.Errorf("a record gives %s", got)
	}
}

// Whatever a command's words are, each finding stands on its line.
func TestAnyCommand(t *testing.T) {
	programs := strings.Fields("npm pnpm yarn bun npx make just task python uv poetry go cargo ./gradlew node bash pytest docker cd . ./tools/gen.js ./target/debug/a wheel")
	words := strings.Fields(`'' . .. ./ / - -- a a/ a/b :: :a:b * [ { é $A <a> ../.. run exec workspace test -C -f -m -p -t -w --filter --filter= --bin --prefix --long-flag apps/web tools/ a.py stoke tools/stoke.sh && ; #`)
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for range 5000 {
		line := []string{programs[random.IntN(len(programs))]}
		for range random.IntN(5) {
			line = append(line, words[random.IntN(len(words))])
		}
		lines = append(lines, strings.Join(line, " ")+" ;")
	}
	doc := fenced(strings.Join(lines, "\n"))
	result := check(t, folder(t, with(workshop(), files{"CLAUDE.md": doc})), "CLAUDE.md", cite.Options{})
	for _, f := range result.Findings {
		if f.Claim != lines[f.Line-2] {
			t.Errorf("%q is reported at %q", f.Claim, lines[f.Line-2])
		}
	}
	if len(result.Findings) == 0 {
		t.Error("no command failed")
	}
}
