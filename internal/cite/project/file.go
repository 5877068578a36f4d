package project

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func isSourceFile(word string) bool {
	return wordlist.In(path.Ext(word), ".sh .bash .zsh .py .js .mjs .cjs .ts .mts .cts .tsx .rb .pl .php .ps1 .bat .cmd .R .lua .go") && len(path.Base(word)) > len(path.Ext(word))
}

// isScriptPath reports whether a command's first word is a file to run. In a fence, a path of any other kind is more often one of a list.
func isScriptPath(word string) bool {
	word = strings.ReplaceAll(word, `\`, "/")
	first, _, nested := strings.Cut(word, "/")
	switch ending := path.Ext(word); {
	case !nested, strings.HasSuffix(word, "/"):
		return false
	case first == ".", first == "..":
		return ending == "" || isSourceFile(word)
	default:
		return wordlist.In(ending, ".sh .bash .ps1") || (ending == "" || ending == ".py") && wordlist.In(first, "bin script scripts target")
	}
}

// isBuilt reports whether a path is where builds and installs put things, whether or not git ignores it.
func isBuilt(name string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return wordlist.In(folder, ".git dist build out target node_modules vendor tmp env Debug Release") || strings.Contains(folder, "venv")
	})
}

// IsShelved reports whether a file lies where retired code is kept.
func IsShelved(name string) bool { return ShelfOf(name) != "" }

// ShelfOf returns the outermost folder of a file that is named for retired code, or "". Among a product's parts, backup/ is one of them.
func ShelfOf(name string) string {
	const parts = "features modules app apps pages routes api internal pkg cmd commands services screens packages plugins"
	folders := strings.Split(path.Dir(name), "/")
	for i, folder := range folders {
		folder = strings.ToLower(folder)
		isPart := i > 0 && wordlist.In(folder, "backup trash") && wordlist.In(folders[i-1], parts)
		if wordlist.In(strings.Trim(folder, "_."), tree.RetiredFolders+" trash backup") && !isPart {
			return path.Join(folders[:i+1]...)
		}
	}
	return ""
}

// file rules on a path that a command reads.
func (p *Project) file(s site, word string) Ruling {
	r, name := Ruling{Kind: File, Word: word}, path.Clean(strings.ReplaceAll(word, `\`, "/"))
	if !isLocal(name) {
		return r.unchecked(NotOurs)
	}
	var readings []string
	for _, dir := range s.dirs {
		if reading := path.Join(dir, name); p.exists(reading) {
			return r.holds(reading)
		} else if inRoot(reading) {
			readings = append(readings, reading)
		}
	}
	if first, rest, _ := strings.Cut(name, "/"); rest != "" && s.IsRoot != nil && s.IsRoot(first) && p.exists(rest) {
		return r.holds(rest)
	}
	switch {
	case isOpen(name):
		return r.unchecked(Placeholder)
	case readings == nil:
		return r.unchecked(NotOurs)
	}
	others := p.files.EndingIn(strings.TrimPrefix(name, "../"))
	if len(others) > 0 && !s.Exact {
		return p.inOtherFolder(s, r, readings[0], others)
	}
	if isBuilt(name) || slices.ContainsFunc(readings, p.files.Foreign) {
		return r.unchecked(Ignored)
	}
	return p.missingFile(r, name, readings)
}

// inOtherFolder rules on a path that leads to a file only from a folder in which the command is not said to run.
func (p *Project) inOtherFolder(s site, r Ruling, reading string, others []string) Ruling {
	for _, other := range others {
		if from := strings.TrimSuffix(other, "/"+strings.TrimPrefix(path.Clean(r.Word), "../")); s.Names != nil && s.Names(from) {
			return r.holds(other)
		}
	}
	r.Doubt++
	return r.fails(reading, "%s does not exist; %s does", reading, others[0]).excused(Elsewhere)
}

func (p *Project) missingFile(r Ruling, name string, readings []string) Ruling {
	i := slices.IndexFunc(readings, func(reading string) bool { return p.isFolder(path.Dir(reading)) })
	meant := readings[len(readings)-1]
	// What lies in .github or .claude mostly speaks from the root.
	if i >= 0 && strings.Contains(name, "/") && (readings[i][0] != '.' || !p.isFolder(path.Dir(meant))) {
		meant = readings[i]
	}
	r = r.fails(meant, "%s does not exist", meant)
	if i < 0 || !strings.Contains(name, "/") {
		r.Doubt++
	}
	if namesakes := p.files.EndingIn(path.Base(name)); len(namesakes) == 1 {
		r.Nearest = namesakes[0]
		return r
	}
	var stems []string
	for peer := range p.matches(path.Join(escape(path.Dir(meant)), "*"+escape(path.Ext(name)))) {
		if stems = append(stems, strings.TrimSuffix(path.Base(peer), path.Ext(name))); len(stems) > mostNames {
			break
		}
	}
	if stem := nearest(strings.TrimSuffix(path.Base(name), path.Ext(name)), stems); stem != "" {
		r.Nearest = path.Join(path.Dir(meant), stem+path.Ext(name))
	}
	return r
}

// folder rules on what is given to cd, which is as often one that the reader has just made.
func (p *Project) folder(s site, word string) []Ruling {
	if !isLocal(word) || strings.Trim(word, "./") == "" || s.IsRoot != nil && s.IsRoot(path.Base(word)) {
		return nil
	}
	return []Ruling{p.file(s, word).excused(NotOurs)}
}

// source rules on a file that is run, and on the flags that it is given.
func (p *Project) source(s site, word string, args []string) []Ruling {
	if !isLocal(word) && !strings.Contains(word, `\`) {
		return nil
	}
	r := p.file(s, word)
	if r.Verdict == Holds {
		return append([]Ruling{r}, p.fileFlags(r.In, args)...)
	}
	stem := strings.TrimSuffix(word, path.Ext(word))
	if wordlist.In(path.Base(stem), "script test app main index server hello program example demo") && !strings.Contains(path.Clean(word), "/") ||
		path.Ext(word) == ".js" && p.file(s, stem+".ts").Verdict == Holds {
		r = r.excused(NotOurs)
	}
	return []Ruling{r}
}

func (p *Project) executable(s site, word string, args []string) []Ruling {
	rulings := p.source(s, word, args)
	if len(rulings) == 0 || rulings[0].Verdict == Holds || path.Ext(word) != "" {
		return rulings
	}
	// What has no ending is most often compiled.
	if source := p.ownProgram(path.Base(word)); source != "" {
		return append([]Ruling{{Kind: Program, Word: path.Base(word), Verdict: Holds, In: source}}, flags(path.Base(word), source, args)...)
	}
	if crates := p.all(manifest.Cargo); len(crates) > 0 && wordlist.In(path.Dir(path.Clean(word)), "target/release target/debug") && !wordlist.In(path.Base(word), "deps build examples bundle incremental") {
		r := p.cargoTarget(path.Base(word), manifest.Bin, crates)
		r.Doubt++
		return []Ruling{r}
	}
	if folder := path.Dir(rulings[0].In); !wordlist.In(path.Base(folder), "script scripts bin") || p.firstMatch(folder, "*") == "" {
		rulings[0] = rulings[0].excused(NotOurs)
	} else if path.Base(folder) == "bin" {
		rulings[0].Doubt++
	}
	return rulings
}

func (p *Project) interpreter(s site, args []string) []Ruling {
	if len(args) > 0 && wordlist.In(args[0], "run watch") { // of deno and tsx
		args = args[1:]
	}
	a := split(args, "-r --require --import --loader --env-file -o -I -P --project --tsconfig -ExecutionPolicy --config", 1)
	if name := a.first(); !a.has("-e --eval -p -c -S") && (isSourceFile(name) || isScriptPath(name)) {
		return p.source(s, name, a.rest)
	}
	return nil
}

// ownProgram returns the manifest or folder that gives the project a program of some name, or "".
func (p *Project) ownProgram(name string) string {
	if folders := p.files.EndingIn("cmd/" + name + "/"); len(folders) > 0 {
		return folders[0]
	}
	for _, format := range []manifest.Format{manifest.Package, manifest.Pyproject, manifest.Cargo} {
		for _, file := range p.all(format) {
			if _, ok := p.programs(format, file, manifest.Bin)[name]; ok {
				return file
			}
		}
	}
	return ""
}
