package project

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// The commands that a package manager has of its own, and so never takes for a script.
const (
	sharedCommands = "add audit bin cache config create dedupe dlx exec help i info init install licenses link list login logout ls outdated owner pack patch patch-commit " +
		"prune publish rebuild remove rm uninstall unlink up update upgrade version view whoami why"
	pnpmCommands = "access adduser approve-builds bugs c cat-file cat-index ci completion deploy deprecate dist-tag docs doctor edit env fetch find-hash get home " +
		"ignored-builds import install-test issues it la ll ln m multi patch-remove ping pkg prefix profile rb recursive repo root s se search self-update server set " +
		"set-script setup show star stars store team token un unpublish unstar v"
	yarnCommands = "autoclean check constraints explain generate-lock-entry global import node npm plugin policies search set stage tag team unplug upgrade-interactive versions workspaces"
	bunCommands  = "a build c ci completions discord feedback pm repl test x"

	// usualScripts are names that a dependency's program is most unlikely to have.
	usualScripts = "dev build start test lint format typecheck check clean preview watch generate migrate seed coverage release e2e fmt verify validate"

	packageFlags = "--prefix -C --dir --cwd --filter -F --filter-prod --workspace --loglevel --reporter --workspace-concurrency --env-file --registry"
)

func isBuiltIn(tool, word string) bool {
	return wordlist.In(word, sharedCommands) || wordlist.In(word, map[string]string{"pnpm": pnpmCommands, "yarn": yarnCommands, "bun": bunCommands}[tool])
}

// A scriptCall is a package manager's command line, taken apart.
type scriptCall struct {
	arguments
	name       string
	onlyScript bool // no program or file of the name would do
	saysRun    bool
	filters    []string
}

func readScriptCall(tool string, args []string) (call scriptCall) {
	valued := packageFlags
	if tool == "npm" {
		valued += " -w"
	}
	next := func() string {
		a := split(args, valued, 1)
		call.options, args = append(call.options, a.options...), a.rest
		return a.first()
	}
	word := next()
	if tool == "yarn" && word == "workspace" {
		call.filters = []string{next()}
		word = next()
	}
	switch {
	case word == "run", word == "run-script":
		call.name, call.saysRun, call.onlyScript = next(), true, tool == "npm" || tool == "pnpm"
	case tool != "bun" && (word == "test" || word == "start"):
		call.name, call.onlyScript = word, true
	case tool == "npm" && word == "t":
		call.name, call.onlyScript = "test", true
	case word == "exec", word == "x":
		call.operands = args
	case tool != "npm" && !isBuiltIn(tool, word):
		call.name = word
	}
	// Only npm reads its own flags after the script's name.
	if call.rest = args; tool == "npm" {
		after := split(args, valued, 0)
		call.options, call.rest = append(call.options, after.options...), after.rest
	}
	call.filters = append(call.filters, call.values("--filter -F --filter-prod --workspace")...)
	if tool == "npm" {
		call.filters = append(call.filters, call.values("-w")...)
	}
	return call
}

func (p *Project) packageManager(tool string, s site, args []string) []Ruling {
	call := readScriptCall(tool, args)
	if call.has("--if-present -g --global -e --eval") || tool == "npm" && call.name == "env" {
		return nil
	}
	s = p.enterAll(s, call.values("--prefix -C --dir --cwd"))
	packages := p.above(manifest.Package, s.dirs)
	var rulings []Ruling
	switch {
	case call.filters != nil:
		if packages, rulings = p.selectPackages(call.filters); packages == nil {
			return s.settle(rulings)
		}
		s.Exact, s.dirs = true, nil
		for _, name := range packages {
			s.dirs = append(s.dirs, path.Dir(name))
		}
	case call.has("-r --recursive --workspaces -ws"):
		packages = p.all(manifest.Package)
	case tool == "pnpm" && call.has("-w --workspace-root"):
		packages = p.above(manifest.Package, append(tree.Ancestors(s.dirs[0]), "."))
	}
	if call.name == "" {
		return s.settle(append(rulings, p.launcher(s, call.operands)...))
	}
	return s.settle(append(rulings, p.script(tool, s, call, packages)...))
}

func (p *Project) script(tool string, s site, call scriptCall, packages []string) []Ruling {
	name := call.name
	r := p.taskIn(s, Ruling{Kind: Script, Word: name, Format: manifest.Package}, name, packages)
	switch {
	case r.Verdict == Holds:
		return append([]Ruling{r}, p.scriptFlags(r, call.rest)...)
	case tool == "bun" && isSourceFile(name):
		return p.source(s, name, call.rest)
	case name == "start" && p.file(s, "server.js").Verdict == Holds:
		return nil
	case strings.Contains(name, "/"):
		r = r.excused(Placeholder) // build/test, for either
	case call.onlyScript, strings.Contains(name, ":"), wordlist.In(name, usualScripts):
	case judgeOf(name) != nil:
		return p.run(s, append([]string{name}, call.rest...))
	case p.mayBeProgram(name):
		if r.Verdict != Unchecked {
			r = r.unchecked(OthersProgram)
		}
	case call.saysRun, r.Nearest != "", strings.Contains(name, "-"):
		r.Doubt = max(r.Doubt, 1)
	default:
		r = r.excused(OthersProgram)
	}
	return []Ruling{r}
}

// mayBeProgram reports whether a name is like a dependency's, or is run by one of the project's scripts.
func (p *Project) mayBeProgram(name string) bool {
	if wordlist.In(name, "tsc tsserver tsgo ng sb svelte-kit sanity rw run-p run-s pbjs pbts node-gyp workspace workspaces") || p.ownProgram(name) != "" {
		return true
	}
	for _, file := range p.all(manifest.Package) {
		m, err := p.manifest(manifest.Package, file)
		if err != nil {
			continue
		}
		if slices.ContainsFunc(m.Dependencies, func(d manifest.Dependency) bool {
			return strings.Contains(normal(strings.ReplaceAll(d.Name, "/", "")), normal(name))
		}) {
			return true
		}
		for _, body := range m.Tasks {
			if strings.HasPrefix(body+" ", name+" ") || strings.Contains(body+" ", "&& "+name+" ") {
				return true
			}
		}
	}
	return false
}

// IsUsual reports whether most projects have a script or target of some name, so that any guide might tell of it.
func IsUsual(name string) bool {
	return wordlist.In(name, usualScripts) || wordlist.In(name, "all install help run setup deploy type-check")
}

// scriptFlags rules on the flags that a script hands to one file of the project.
func (p *Project) scriptFlags(script Ruling, args []string) []Ruling {
	m, err := p.manifest(manifest.Package, script.In)
	if err != nil || !slices.ContainsFunc(args, isFlag) {
		return nil
	}
	words := strings.Fields(m.Tasks[script.Word])
	if len(words) != 2 || !wordlist.In(words[0], "node tsx ts-node bun bash sh python python3") || !isSourceFile(words[1]) {
		return nil
	}
	return p.fileFlags(path.Join(path.Dir(script.In), words[1]), args)
}

// selectPackages returns the manifests that some filters choose, by name or by folder.
func (p *Project) selectPackages(filters []string) (chosen []string, rulings []Ruling) {
	all := p.all(manifest.Package)
	for _, filter := range filters {
		r := Ruling{Kind: Workspace, Word: filter}
		if strings.ContainsAny(filter, "![{") || strings.Contains(filter, "...") {
			return all, nil // it takes in others, by their dependencies or by git
		}
		var names, matched []string
		for _, file := range all {
			m, err := p.manifest(manifest.Package, file)
			if err != nil {
				r = r.malformed(file, err)
				continue
			}
			folder := strings.TrimLeft(path.Clean(filter), "./")
			if names = append(names, m.Name); fits(filter, m.Name) || fits("@*/"+filter, m.Name) || fits("*/"+folder+"/*", "/"+file) || filter == "." {
				matched = append(matched, file)
			}
		}
		switch {
		case matched != nil:
			r, chosen = Ruling{Kind: Workspace, Word: filter}.holds(matched[0]), appendNew(chosen, matched...)
		case r.Err != nil:
		case isOpen(filter):
			r = r.unchecked(Placeholder)
		case len(all) < 2:
			r = r.fails("", "the repository has no package `%s`", filter).excused(NoManifest)
		default:
			r = r.fails(all[0], "no package.json names a package `%s`", filter)
			r.Nearest = nearest(filter, names)
		}
		rulings = append(rulings, r)
	}
	return chosen, rulings
}
