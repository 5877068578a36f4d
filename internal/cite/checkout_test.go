package cite_test

import (
	"path/filepath"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestPathFromAnotherMachineNeedsACheckout(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "kiln")
	testenv.Write(t, dir, files{
		".config/app/conf.toml": "a = 1\n", "conf.toml": "a = 1\n", "lib/a.py": "a\n", "README.md": "a\n", "skills/firing/SKILL.md": "a\n",
		"app/conf.toml": "max_heat = 3\n", "glazes/list.toml": "a = 1\n", "src/main.go": "func startKiln() {}\nfunc run() {}\n", "src/glaze.go": "a\n",
	})
	for path, want := range map[string]string{
		"/Users/kim/src/kiln/README.md":                   found,
		"~/work/kiln/lib/":                                found,
		`C:\Users\kim\Kiln\src\main.go`:                   found,
		"/mnt/c/Users/kim/kiln/conf.toml":                 found,
		"/usr/src/kiln/README.md":                         found,
		"/var/lib/jenkins/workspace/kiln/README.md":       found,
		"/home/runner/work/kiln/kiln/README.md":           found,
		"~/.codex/worktrees/1f/kiln/README.md":            found,
		"~/.cursor/worktrees/kiln/abc/README.md":          found,
		"/home/kim/kiln/.claude/worktrees/fix/README.md":  found,
		"/home/kim/kiln-fix/src/main.go":                  found,
		"/home/kim/anything/src/glaze.go":                 found,
		"/workspace/README.md":                            found,
		"/app/src/main.go":                                found,
		"/src/main.go":                                    found,
		"~/.config/app/conf.toml":                         unchecked,
		"~/.config/kiln/conf.toml":                        unchecked,
		"/etc/kiln/conf.toml":                             unchecked,
		"/var/lib/kiln/conf.toml":                         unchecked,
		`C:\Users\kim\AppData\Roaming\kiln\conf.toml`:     unchecked,
		"~/Library/Preferences/kiln/conf.toml":            unchecked,
		"~/.claude/skills/firing/SKILL.md":                unchecked,
		"/opt/kiln/src/main.go":                           found,
		"/opt/glazes/list.toml":                           unchecked,
		"/srv/glazes/list.toml":                           unchecked,
		"/home/kiln/conf.toml":                            unchecked,
		"/root/.config/app/conf.toml":                     unchecked,
		"/home/kim/python312/lib/":                        unchecked + "|" + none,
		"/home/kim/other/README.md":                       unchecked,
		"/home/kim/other/src/main.go":                     unchecked,
		"/opt/py/lib/python3/site-packages/kiln/lib/a.py": unchecked,
	} {
		testenv.Write(t, dir, files{"report.md": "See `" + path + "`.\n"})
		expect(t, path, check(t, dir, "report.md", cite.Options{}), want)
	}
	for doc, want := range map[string]string{
		"`startKiln` (`/home/kim/other/src/main.go:1`)":                 found,
		"`stopKiln` (`/home/kim/other/src/main.go:1`)":                  unchecked,
		"`run` (`/home/kim/other/src/main.go:2`)":                       unchecked,
		"`max_heat` is 3 (`/opt/app/conf.toml:1`)":                      unchecked,
		"`max_heat` is 3 (`/home/kim/other/app/conf.toml:1`)":           unchecked,
		"`max_heat` is 3 (`/home/kim/kiln/app/conf.toml:1`)":            found,
		"`max_heat` is 3 (`%APPDATA%\\app\\conf.toml:1`)":               unchecked,
		"`max_heat` is 3 (`~kim/app/conf.toml:1`)":                      unchecked,
		"`stopKiln` (`/home/kim/kiln/src/main.go:1`)":                   absent,
		"See `/home/kim/wt/src/glaze.go` and `/home/kim/wt/README.md`.": "found found",
	} {
		testenv.Write(t, dir, files{"report.md": doc})
		expect(t, doc, check(t, dir, "report.md", cite.Options{}), want)
	}
}
