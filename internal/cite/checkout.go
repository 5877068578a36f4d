package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// A machinePath is an absolute path, split into its names.
type machinePath struct {
	parts []string
	home  int // how many of them are a home folder or a drive, which no checkout is
}

func newMachinePath(written string) machinePath {
	p := machinePath{parts: strings.Split(path.Clean("/" + written)[1:], "/")}
	if first := p.parts[0]; first == "~" || first == "root" || hasDrive(first+"/") {
		p.home = 1
	}
	// A drive or its mount may come first: C:/Users, /c/Users, /mnt/c/Users, /var/home.
	for i, part := range p.parts[:min(len(p.parts), 3)] {
		if (part == "home" || strings.EqualFold(part, "Users")) && (i == 0 || len(p.parts[i-1]) <= len("C:") && p.parts[0] != "~" || p.parts[i-1] == "var") {
			p.home = min(i+2, len(p.parts))
			break
		}
	}
	return p
}

func (p machinePath) head(n int) string { return strings.Join(p.parts[:n], "/") }
func (p machinePath) tail(n int) string { return strings.Join(p.parts[n:], "/") }

// mayBeCheckout reports whether the first n names could be a folder of sources. Programs keep their
// settings, data and installed copies in the others, often under the project's own name.
func (p machinePath) mayBeCheckout(n int) bool {
	// These hold a folder for each program, and are no checkout themselves.
	if n <= p.home || p.head(n) == "opt" || p.head(n) == "srv" || isDependency(p.head(n)+"/") {
		return false
	}
	installed := p.home == 0 && (isSystemFolder(p.parts[0]) || slices.Contains([]string{"var", "run", "lib", "Applications"}, p.parts[0]))
	for _, part := range p.parts[p.home:n] {
		switch part = strings.ToLower(part); {
		case strings.Contains(part, "worktree"), slices.Contains([]string{"src", "workspace", "workspaces", "www", "tmp"}, part):
			installed = false
		case strings.HasPrefix(part, "."), slices.Contains([]string{"library", "appdata", "programdata", "program files", "homebrew", "venv"}, part):
			installed = true
		}
	}
	return !installed
}

// isMount reports whether the first n names are where containers usually have the project.
func (p machinePath) isMount(n int) bool {
	return slices.Contains([]string{"workspace", "repo", "app", "code", "project", "testbed", "usr/src/app", "github/workspace"}, p.head(n))
}

func isHomeFolder(first string) bool {
	return slices.Contains([]string{"Users", "home", "root", "workspace", "workspaces", "repo", "app", "~"}, first) || hasDrive(first+"/")
}

func isSystemFolder(first string) bool {
	return slices.Contains([]string{"etc", "usr", "proc", "sys", "dev", "bin"}, first)
}

// absoluteReadings returns what is left of a path without the folders that lead to someone's checkout of this project.
func (j *judge) absoluteReadings(written string) (paths []string) {
	if inside, ok := strings.CutPrefix(path.Clean("/"+written), path.Clean("/"+j.rootPath)+"/"); ok {
		return []string{inside}
	}
	p := newMachinePath(written)
	if p.parts[0] == "" {
		return []string{"."}
	}
	var named, others []string
	for n := 1; n < len(p.parts); n++ {
		switch {
		case !p.mayBeCheckout(n):
		case j.isRepoName(p.parts[n-1]):
			named = append(named, p.tail(n))
		case j.showsCheckout(p, n) || j.checkouts[p.head(n)]:
			others = append(others, p.tail(n))
		}
	}
	// A leading slash may also stand for the repository's root.
	if named != nil {
		return slices.Concat(named, j.inWorktree(p), []string{p.tail(0)})
	}
	return append([]string{p.tail(0)}, others...)
}

// inWorktree reads a path that has a worktree's folder after the project's: app/.worktrees/fix/a.go, worktrees/app/fix/a.go.
func (j *judge) inWorktree(p machinePath) (paths []string) {
	for n := p.home + 2; n < len(p.parts); n++ {
		isWorktrees := func(i int) bool { return i >= 0 && strings.Contains(strings.ToLower(p.parts[i]), "worktree") }
		if isWorktrees(n-2) || j.isRepoName(p.parts[n-2]) && (isWorktrees(n-3) || slices.Contains([]string{"main", "master"}, p.parts[n-1])) {
			paths = append(paths, p.tail(n))
		}
	}
	return paths
}

// showsCheckout reports whether a folder with another name than the project's is a checkout of it all the same:
// it is a usual mount, or what follows it is here and is not what any project has.
func (j *judge) showsCheckout(p machinePath, n int) bool {
	if p.isMount(n) {
		return true
	}
	rest, known := p.parts[n:], 0
	for known < len(rest) && j.work.Stat(path.Join(rest[:known+1]...)) != tree.Missing {
		known++
	}
	// A copy is often named after the project: app-fix, app.old, app2.
	folder := p.parts[n-1]
	for i, char := range folder {
		if known > 1 && i > 0 && strings.ContainsRune("-_.0123456789", char) && j.isRepoName(folder[:i]) {
			return true
		}
	}
	return known > 1 && slices.ContainsFunc(rest[:known], func(name string) bool { return !isConventional(name) })
}

// isConventional reports whether many projects have a file or folder of this name.
func isConventional(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return stem == "" || isCommonName(name) || slices.Contains(strings.Fields("src source bin cmd pkg internal include app apps packages test tests "+
		"doc docs scripts build dist public static assets data etc conf settings java resources components workflows ci agents commands skills "+
		"__init__ Makefile Dockerfile LICENSE CLAUDE AGENTS"), stem)
}

// findCheckouts returns the folders that one of the document's paths shows to be checkouts, which its other paths may rely on.
func (j *judge) findCheckouts() map[string]bool {
	heads := map[string]bool{}
	for _, written := range j.paths {
		if !isAbsolute(written) {
			continue
		}
		p := newMachinePath(written)
		for n := 1; n < len(p.parts); n++ {
			if p.mayBeCheckout(n) && j.showsCheckout(p, n) {
				heads[p.head(n)] = true
				break
			}
		}
	}
	return heads
}

// startsAtVariable reports whether a path starts in a folder that only its machine knows: %APPDATA%/a, ~kim/a.
func startsAtVariable(written string) bool {
	first, _, nested := strings.Cut(written, "/")
	return nested && len(first) > 1 && (first[0] == '~' || first[0] == '%' && strings.HasSuffix(first, "%"))
}

// inUnknownCheckout lets a claim's tokens show that a path from another machine is a file of this project.
// Settings never show that: an installed copy has the same keys, and so has any project that uses the same tool.
func (j *judge) inUnknownCheckout(src *source, r *reference, c *claim) (outcome, bool) {
	if startsAtVariable(r.path) {
		return unchecked(reasonOutside), true
	}
	if !isAbsolute(r.path) || match.TypeOf(r.path) != match.Source && match.TypeOf(r.path) != match.Prose {
		return outcome{}, false
	}
	p := newMachinePath(r.path)
	for n := 1; n < len(p.parts); n++ {
		if !p.mayBeCheckout(n) || src.Stat(p.tail(n)) != tree.Regular {
			continue
		}
		o := j.at(src, p.tail(n), r, c)
		if o.commit = src.commit; o.file == nil || o.verdict != Found && o.verdict != Moved {
			continue
		}
		w := j.weighing(o.file, r.lines, c)
		if o.verdict == Moved {
			w.Cited = o.newLines
		}
		if w.identifiesProject(r.symbol) {
			return o, true
		}
	}
	return outcome{}, false
}

// identifiesProject reports whether the place has a token that another project's file would lack, as it would not `main` or `run`.
func (w weighing) identifiesProject(symbol string) bool {
	return w.identifiesFile(symbol) && (w.holdsSome(match.Quotation|match.Block) || slices.ContainsFunc(token.Identifiers(symbol), token.CodeShaped) ||
		slices.ContainsFunc(w.own(match.Name), func(k *match.Key) bool { return token.CodeShaped(k.Name) && w.Holds(k) }))
}
