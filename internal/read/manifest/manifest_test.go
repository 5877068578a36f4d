package manifest_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/manifest"
)

// brief writes out all that a manifest declares.
func brief(m *manifest.Manifest) string {
	var parts []string
	add := func(label string, items ...string) {
		if text := strings.Join(items, " "); text != "" {
			parts = append(parts, label+": "+text)
		}
	}
	add("name", m.Name)
	add("tasks", slices.Sorted(maps.Keys(m.Tasks))...)
	add("patterns", m.Patterns...)
	for _, include := range m.Includes {
		add(map[bool]string{false: "include", true: "optional"}[include.Optional], include.Namespace+include.Path)
	}
	for _, role := range slices.Sorted(maps.Keys(m.Programs)) {
		add(string(role), slices.Sorted(maps.Keys(m.Programs[role]))...)
	}
	for _, d := range m.Dependencies {
		add(map[[2]bool]string{{}: "needs", {true, false}: "toolchain", {false, true}: "indirect"}[[2]bool{d.Toolchain, d.Indirect}], strings.TrimSpace(d.Name+" "+d.Versions))
	}
	if m.Open {
		parts = append(parts, "open")
	}
	return strings.Join(parts, "; ")
}

var cases = []struct {
	format           manifest.Format
	name, text, want string
}{
	{manifest.Package, "package.json", `{"name": "@kiln/cli", "bin": "cli.js", "scripts": {"build": "tsc", "//": ["a note"], "build": "tsc -b"}, "engines": {"node": ">=20"},
		"packageManager": "pnpm@9.1.0+sha512.ab", "dependencies": {"zod": "^3.2.0"}, "devDependencies": {"vite": "5.0.1"}}`,
		"name: @kiln/cli; tasks: // build; bin: cli; toolchain: node >=20; toolchain: pnpm 9.1.0; needs: vite 5.0.1; needs: zod ^3.2.0"},
	{manifest.Package, "package.json", "{\n\"scripts\": {\n\"a\": \"b\" \"c\"\n}}", "line 3 is not valid JSON"},
	{manifest.Package, "package.json", "{\n\"scripts\": []}", "line 2 is not valid in such a file"},
	{manifest.Package, "package.json", "", "line 1 is not valid JSON"},

	{manifest.Make, "Makefile", ".PHONY: fire ghost\nURL := http://a:1\nfire glaze: clay ## help\n\techo a: b\n\ncool::\n\t@true\ndb\\:up:\n\ttrue\n", "tasks: cool db:up fire glaze"},
	{manifest.Make, "Makefile", "APP = kiln\nALL := $(APP) \\\n  wheel\n$(ALL): ; true\nrun-$(APP):\nbuild-%:\n$(shell pwd)/out:\n", "tasks: kiln run-kiln wheel; patterns: build-* */out"},
	{manifest.Make, "Makefile", "ifeq ($(A),b:c)\n  a: X = 1\nelse\n\tY = 2\nendif\ndefine help\nnot a rule: at all\nprose\nendef\nexport PATH\n$(info a: b)\n", "tasks: a"},
	{manifest.Make, "Makefile", "D = mk\ninclude $(D)/a.mk b.mk\n-include c.mk .env $(OBJS:.o=.d).d\n", "include: mk/a.mk; include: b.mk; optional: c.mk"},
	{manifest.Make, "Makefile", ".RECIPEPREFIX = >\na:\n> echo b\n", "tasks: a"},
	{manifest.Make, "Makefile", "%:\n\t@:\n", "open"},
	{manifest.Make, "Makefile", "$(foreach a,b,$(eval $(call rule,$a)))\n", "open"},
	{manifest.Make, "Makefile", "include $(SDK)/rules.mk\n", "open"},
	{manifest.Make, "Makefile", "A = $(A) $(A)\n$(A):\n", "open"},
	{manifest.Make, "Makefile", "a:\n    echo spaces\n", "line 2 is not valid in a Makefile"},
	{manifest.Make, "Makefile", "a:\n<<<<<<< HEAD\n", "line 2 is not valid in a Makefile"},
	{manifest.Make, "Makefile", "define a\nb:\n", "line 2 is not valid in a Makefile"},

	{manifest.Just, "justfile", "set shell := ['sh', '-c']\nv := '1'\nalias f := fire\n\n# doc\n[private]\n@fire heat='a:b' *rest: cool\n  echo no: recipe\ncool:\n" +
		"text := '''\nnot: one\n'''\nimport? 'more.just'\nmod db\n", "tasks: cool db f fire; optional: more.just; include: db::db"},
	{manifest.Just, "justfile", "set fallback\n", "open"},
	{manifest.Just, "justfile", "a:\n  b\n=======\n", "line 3 is not valid in a justfile"},

	{manifest.Taskfile, "Taskfile.yml", "version: '3'\nincludes:\n  db: ./db\n  ci:\n    taskfile: ci.yml\n    flatten: true\n    optional: true\ntasks:\n  fire:\n    aliases: [f]\n    cmds: [a]\n  'run:*': b\n  empty:\n",
		"tasks: db empty f fire run:*; patterns: run:*; optional: ci.yml; include: db:./db"},
	{manifest.Taskfile, "Taskfile.yml", "tasks:\n  a: [b\n", "line 2 is not valid in a Taskfile"},

	{manifest.Pyproject, "pyproject.toml", "[project]\nname = 'kiln'\nrequires-python = '>=3.11'\ndependencies = ['httpx[http2]>=0.27,<1; os_name != \"nt\"', 'rich']\n[project.scripts]\nkiln = 'kiln:main'\n" +
		"[dependency-groups]\ndev = ['pytest~=8.1', {include-group = 'a'}]\n", "name: kiln; bin: kiln; needs: httpx >=0.27,<1; needs: pytest ~=8.1; toolchain: python >=3.11; needs: rich"},
	{manifest.Pyproject, "pyproject.toml", "[tool.poetry]\nname = 'kiln'\n[tool.poetry.dependencies]\npython = '^3.10'\ndjango = {version = '^5.0'}\n", "name: kiln; needs: django ^5.0; toolchain: python ^3.10"},
	{manifest.Pyproject, "pyproject.toml", "[project]\nname = \n", "line 2 is not valid TOML"},
	{manifest.Requirements, "requirements.txt", "# pins\n-r base.txt\nFlask==3.0.2 \\\n  --hash=sha256:ab\nnumpy  # any\ngit+https://a.example/b\n", "needs: Flask ==3.0.2; needs: numpy"},

	{manifest.Cargo, "Cargo.toml", "[package]\nname = 'kiln'\nrust-version = '1.80'\n[[bin]]\nname = 'fire'\n[[example]]\nname = 'demo'\n[dependencies]\nserde = '1.0'\nlocal = {path = 'a'}\n" +
		"[target.'cfg(unix)'.dependencies]\nnix = {version = '=0.29'}\n", "name: kiln; bin: fire; example: demo; needs: local; needs: nix =0.29; toolchain: rust >=1.80; needs: serde ^1.0"},
	{manifest.GoMod, "go.mod", "module a.example/kiln\ngo 1.24\nrequire (\n\tb.example/clay v1.2.3\n\tc.example/sand v0.1.0 // indirect\n)\n",
		"name: a.example/kiln; needs: b.example/clay v1.2.3; indirect: c.example/sand v0.1.0; toolchain: go >=1.24"},
	{manifest.GoMod, "go.mod", "module a\nrequire b\n", "line 2 is not valid in a go.mod"},
	{manifest.GradleSettings, "settings.gradle.kts", "rootProject.name = \"kiln\"\nrepositories { google { content { includeGroup(\"a\") } } }\ninclude(\n  \":app\",\n  \":core:data\",\n)\n// include(\":old\")\nincludeBuild(\"tools/logic\")\n",
		"tasks: app core core:data logic; patterns: logic:*"},
	{manifest.GradleSettings, "settings.gradle", "include ':a', 'b'\ndirs.each { include it }\n", "tasks: a b; open"},
	{manifest.GradleCatalog, "libs.versions.toml", "[versions]\nkotlin = '2.0.0'\nroomVersion = '2.6.1'\n", "needs: kotlin 2.0.0; needs: room 2.6.1"},
	{manifest.Gemfile, "Gemfile", "ruby '3.3.0'\ngem 'rails', '~> 7.1', '>= 7.1.2'\n  gem \"puma\", require: false\n# gem 'old'\n", "needs: puma; needs: rails ~> 7.1, >= 7.1.2; toolchain: ruby 3.3.0"},
	{manifest.Pins, ".nvmrc", "v22.1.0\n", "toolchain: node v22.1.0"},
	{manifest.Pins, "a/.tool-versions", "nodejs 20.1.0 # lts\ngolang 1.24\n", "toolchain: go 1.24; toolchain: node 20.1.0"},

	{manifest.Lock, "package-lock.json", `{"packages": {"": {}, "node_modules/@a/b": {"version": "1.0.0"}, "node_modules/c/node_modules/d": {"version": "2.0.0"}}}`, "indirect: @a/b 1.0.0"},
	{manifest.Lock, "pnpm-lock.yaml", "packages:\n\n  '@a/b@1.0.0':\n    resolution: {}\n\n  /c@2.0.0(d@3.0.0):\n    dev: true\n", "indirect: @a/b 1.0.0; indirect: c 2.0.0"},
	{manifest.Lock, "yarn.lock", "\"@a/b@^1\", \"@a/b@^1.0\":\n  version \"1.4.0\"\n\n\"c@npm:^2\":\n  version: 2.1.0\n", "indirect: @a/b 1.4.0; indirect: c 2.1.0"},
	{manifest.Lock, "bun.lock", "{\n  \"packages\": {\n    \"@a/b\": [\"@a/b@1.4.0\", \"\", {}],\n  },\n}\n", "indirect: @a/b 1.4.0"},
	{manifest.Lock, "uv.lock", "[[package]]\nname = \"rich\"\nversion = \"13.7.1\"\n", "indirect: rich 13.7.1"},
	{manifest.Lock, "Gemfile.lock", "GEM\n  specs:\n    rails (7.1.3)\n      rack (>= 2)\n", "indirect: rails 7.1.3"},
	{manifest.Lock, "Cargo.lock", "[[package]]\n<<<<<<< HEAD\n", "line 2 is not valid in a lock file"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		m, err := manifest.Parse(c.format, c.name, c.text)
		got := fmt.Sprint(err)
		if err == nil {
			got = brief(m)
		}
		if got != c.want {
			t.Errorf("%s %q\n\t got %s\n\twant %s", c.name, c.text, got, c.want)
		}
	}
}

func TestHooks(t *testing.T) {
	const text = `{"permissions": {"command": "no"}, // a note
		"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh \"a b.sh\""}]}], "start": [{"bash": "./c.sh", "cwd": "tools"},]}, "statusLine": {"command": "d"}}`
	hooks, err := manifest.Hooks(text)
	var got []string
	for _, hook := range hooks {
		got = append(got, hook.Command+"|"+hook.Dir+"|"+text[hook.Start:hook.End])
	}
	if want := []string{`sh "a b.sh"||"sh \"a b.sh\""`, `./c.sh|tools|"./c.sh"`, `d||"d"`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := manifest.Hooks(`{"hooks": `); err == nil {
		t.Error("settings that are cut short were read")
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(uint8(c.format), c.text)
	}
	f.Fuzz(func(t *testing.T, n uint8, text string) {
		format := manifest.Format(n) % (manifest.Lock + 1)
		for _, name := range format.Names() {
			if m, err := manifest.Parse(format, name, text); (m == nil) == (err == nil) {
				t.Errorf("%s gives %v and %v", name, m, err)
			}
		}
	})
}
