package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

var innerBlank = memo.Regexp(`[a-z]X[A-Z][a-z]`) // MapXEndpoints

// isPlaceholder reports whether a path is made up to show a form.
func isPlaceholder(name string) bool {
	if strings.ContainsAny(name, "<>{}$%") || strings.Contains(name, "path/to/") {
		return true
	}
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !prose.IsWordRune(r) || r == '_' }) {
		switch word {
		case "foo", "Foo", "bar", "baz", "your", "my", "xxx", "XXX", "XXXX", "YYYY", "NNN", "NNNN", "NN", "XX", "ComponentName", "FeatureName", "ModuleName", "ClassName", "PageName":
			return true
		case "NAME", "DIR", "FILE", "PATH", "SLUG", "ARCH":
			if name != strings.ToUpper(name) { // as a manual marks what to fill in
				return true
			}
		}
		if strings.Contains(word, "Xxx") || innerBlank().MatchString(word) || strings.HasSuffix(word, "Here") || len(word) > len("Your") && (strings.HasPrefix(word, "Your") || strings.HasPrefix(word, "My") && word[2] < 'a') {
			return true
		}
	}
	return isBracketedBlank(name) || wordlist.In(stemOf(name), "file filename path link url URL example")
}

// isBracketedBlank reports whether a name such as [domain].rs is to be filled in. A router's pages are really named so.
func isBracketedBlank(name string) bool {
	return strings.HasPrefix(path.Base(name), "[") && (!tree.InFolder(name, "pages app routes api") || !wordlist.In(cmp.Or(path.Ext(name), ".js"), ".js .jsx .ts .tsx .vue .astro .svelte .md .mdx"))
}

// namesRepo reports whether an absolute path leads through a folder that could be this repository.
func (j *judge) namesRepo(written string) bool {
	for folder := range strings.SplitSeq(path.Dir(written), "/") {
		if folder != "" && j.isRepoName(folder) {
			return true
		}
	}
	return false
}

// isCompiled reports whether a script's name is that of a TypeScript source, as imports spell it.
func (j *judge) isCompiled(written string) bool {
	stem, ok := strings.CutSuffix(written, ".js")
	return ok && (j.exists(stem+".ts") || j.exists(stem+".tsx"))
}

// belongsToLibrary reports whether a path with no folder here starts with the name of a dependency.
func (j *judge) belongsToLibrary(r *reference) bool {
	first, _, nested := strings.Cut(r.path, "/")
	if !nested || len(j.work.endingIn(first+"/")) > 0 || j.work.Stat(first) == tree.Directory {
		return false
	}
	for _, manifest := range []string{"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "requirements.txt", "pubspec.yaml"} {
		file, err := j.work.Read(manifest)
		if err != nil {
			continue
		}
		for line := range strings.Lines(file.Text) {
			line = strings.TrimLeft(line, " \t\"")
			name := line[:max(0, strings.IndexAny(line, " \"=<>~[:\r\n"))]
			if path.Base(name) == first && (strings.ContainsAny(line, "0123456789") || manifest == "requirements.txt") {
				return true
			}
		}
	}
	return false
}

func isBuildOutput(name string) bool {
	return tree.InFolder(name, "dist target _build _site htmlcov generated __generated__ .next") || strings.Contains(name, ".generated.")
}

// isDependency reports whether a path leads into a package manager's store.
func isDependency(name string) bool {
	return tree.InFolder(name, "node_modules site-packages dist-packages .cargo/registry .cargo/git .rustup go/pkg/mod .m2 .gradle/caches .pub-cache .nuget")
}

// foreign says why a path that is not in the tree could not be, or is "".
func (j *judge) foreign(r *reference) cause {
	readings := j.readings(r)
	for _, name := range readings {
		for _, submodule := range j.tree.Submodules() {
			if tree.Within(submodule, name) {
				return reasonSubmodule
			}
		}
	}
	first, _, nested := strings.Cut(r.path, "/")
	switch {
	case isDependency(r.path), nested && strings.Contains(strings.Trim(first, "."), ".") && j.work.Stat(first) == tree.Missing:
		return reasonOtherRepo // a dependency, or host.org/module/file
	case len(readings) > 0 && !isAbsolute(r.path) && j.tree.Ignored(readings[0]+r.path[len(strings.TrimSuffix(r.path, "/")):]):
		return reasonIgnored
	case strings.HasPrefix(r.path, ".git/"), strings.Contains(r.path, ".local."):
		return reasonIgnored
	}
	return ""
}

// couldBeOurs reports whether a path with no folder here may still be meant for this repository.
func (j *judge) couldBeOurs(src *source, r *reference) bool {
	if !src.hasKind(r.path) && (match.TypeOf(r.path) == match.Source && len(j.work.Files()) > j.documents || len(j.tree.Submodules()) > 0) {
		return false
	}
	first, _, nested := strings.Cut(r.path, "/")
	if !nested || src.Stat(first) == tree.Directory {
		return nested || len(j.tree.Submodules()) == 0
	}
	// Several paths under one unknown folder are a tour of another project.
	return !slices.ContainsFunc(j.paths, func(other string) bool { return other != r.path && strings.HasPrefix(other, first+"/") })
}

// isSiteAddress reports whether a link is to a page that a site generator or the code host makes.
func (j *judge) isSiteAddress(src *source, r *reference) bool {
	ending := path.Ext(r.path)
	if r.repo != "" || r.lines != nil {
		return false
	}
	if strings.HasPrefix(r.path, "/") && !isHomeFolder(strings.Split(r.path, "/")[1]) {
		return ending != ".md" && match.TypeOf(r.path) != match.Source || len(src.endingIn(r.path[1:])) > 0
	}
	if match.TypeOf(r.path) != match.Unknown && ending != ".html" {
		return false
	}
	// A site's pages have no ending. A folder is linked with a slash, and a file such as LICENSE is in capitals.
	stem := strings.TrimSuffix(strings.TrimSuffix(r.path, "/"), ".html")
	name := path.Base(stem)
	return ending == ".html" || len(src.named(stem+".md"))+len(src.named(stem+".mdx")) > 0 ||
		!strings.HasSuffix(r.path, "/") && name != strings.ToUpper(name) && !j.standsAmongCode(src, r)
}

// standsAmongCode reports whether a path leads into a folder of sources, where a site has no pages.
func (j *judge) standsAmongCode(src *source, r *reference) bool {
	readings := j.readings(r)
	return len(readings) > 0 && strings.Contains(r.path, "/") && slices.ContainsFunc(src.inFolder(path.Dir(readings[0])), func(name string) bool {
		return match.TypeOf(name) == match.Source
	})
}
