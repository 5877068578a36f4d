package det

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goload"
	"github.com/assay-dev/assay/internal/det/goscan"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// scanGo scans each module that has roots.
func (s *scanner) scanGo(sources sources) []detrule.Result {
	byModule := map[string][]string{}
	var leftOut []string
	for _, path := range sources.all {
		switch {
		case !isGo(path) || !sources.hasRoots[path]:
		case s.moduleLeftOut(path):
			leftOut = append(leftOut, path)
		default:
			module := goload.ModuleOf(filepath.Dir(s.OSPath(path)))
			byModule[module] = append(byModule[module], path)
		}
	}
	results := []detrule.Result{skipAll(leftOut, "its module lies outside the sparse checkout, and go needs its folder")}
	if len(byModule) == 0 {
		return results
	}
	overlay := s.Tree.Overlay(func(name string) bool {
		return isGo(name) || slices.Contains([]string{"go.mod", "go.sum"}, filepath.Base(name))
	})
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		results = append(results, s.scanModule(module, byModule[module], sources, overlay))
	}
	return results
}

// moduleLeftOut reports whether a sparse checkout keeps a file's go.mod off the disk.
func (s *scanner) moduleLeftOut(file string) bool {
	for dir := path.Dir(file); !tree.LeavesRoot(dir); dir = path.Join(dir, "..") {
		if name := path.Join(dir, "go.mod"); s.Tree.Stat(name) == tree.Regular {
			return s.Tree.LeftOut(name)
		}
	}
	return false
}

func skipAll(files []string, reason string) (result detrule.Result) {
	for _, path := range files {
		result.Skips = append(result.Skips, finding.Skip{Path: path, Reason: reason})
	}
	return result
}

// scanModule scans the packages of files, which are those that may hold roots.
func (s *scanner) scanModule(module string, files []string, sources sources, overlay map[string][]byte) detrule.Result {
	if module == "" {
		return skipAll(files, "it is in no Go module; run `go mod init`")
	}
	firstFile := map[string]string{}
	for _, path := range slices.Backward(files) {
		firstFile[filepath.Dir(s.OSPath(path))] = path
	}
	program, err := goload.Load(goload.Options{
		Module: module, Dirs: slices.Sorted(maps.Keys(firstFile)), Root: s.Tree.Dir(), Tags: s.opts.Tags, Confined: s.opts.Confined, Overlay: overlay,
		Spare: s.otherPackages(module, sources, firstFile),
	})
	if err != nil {
		return skipAll(files, err.Error())
	}
	var packages []*goscan.Package
	for _, pkg := range program.Packages {
		// A package among the targets that has no root still has its suppressions reviewed.
		_, targeted := slices.BinarySearch(sources.all, s.sourcePath(pkg.Fset.File(pkg.Files[0].FileStart).Name()))
		pkg.Named = pkg.Named || targeted
		packages = append(packages, s.forScan(pkg))
	}
	result := goscan.Scan(packages, goscan.Options{
		Strict:  s.opts.Strict,
		Path:    s.sourcePath,
		Load:    func(importPath string) *goscan.Package { return s.forScan(program.Dependency(importPath)) },
		Related: program.Related,
	})

	settled := map[string]bool{}
	for _, pkg := range program.Packages {
		for _, file := range pkg.Files {
			settled[pkg.Fset.File(file.FileStart).Name()] = true
		}
	}
	for _, failure := range program.Failures {
		settled[failure.Dir] = true
		path := cmp.Or(firstFile[failure.Dir], s.sourcePath(failure.Dir))
		if filepath.Dir(failure.File) == failure.Dir {
			path = s.sourcePath(failure.File)
		}
		if strings.HasPrefix(failure.Reason, "build constraints exclude") {
			failure.Reason = excludedByTags
		}
		result.Skips = append(result.Skips, finding.Skip{Path: path, Reason: failure.Reason})
	}
	for _, path := range files {
		if settled[s.OSPath(path)] || settled[filepath.Dir(s.OSPath(path))] {
			continue
		}
		reason := excludedByTags
		if sources.marked[path] && strings.HasSuffix(path, "_test.go") {
			reason = "a mark in a test file is not followed"
		}
		result.Skips = append(result.Skips, finding.Skip{Path: path, Reason: reason})
	}
	return result
}

const excludedByTags = "build constraints exclude it; see --tags, GOOS and GOARCH"

// otherPackages lists the module's folders among the targets that have no roots, but may have what a root calls.
func (s *scanner) otherPackages(module string, sources sources, withRoots map[string]string) []string {
	dirs := map[string]bool{}
	for _, path := range sources.all {
		if dir := filepath.Dir(s.OSPath(path)); isGo(path) && withRoots[dir] == "" && !s.Tree.LeftOut(path) {
			dirs[dir] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(dirs)), func(dir string) bool { return goload.ModuleOf(dir) != module })
}

func (s *scanner) forScan(pkg *goload.Package) *goscan.Package {
	if pkg == nil {
		return nil
	}
	return &goscan.Package{Fset: pkg.Fset, Files: pkg.Files, Types: pkg.Types, Info: pkg.Info, Dependency: !pkg.Named, Own: pkg.Own, Trust: trustTable.Of(s.Config)}
}

// sourcePath turns a file's name into a path from the root. One in the module
// cache is named by its module and version, which hold on every machine.
func (s *scanner) sourcePath(name string) string {
	if !filepath.IsAbs(name) {
		return filepath.ToSlash(name)
	}
	path := s.PathOf(name)
	cache := "/pkg/mod/"
	if dir := os.Getenv("GOMODCACHE"); dir != "" {
		cache = filepath.ToSlash(filepath.Clean(dir)) + "/"
	}
	if _, inCache, ok := strings.Cut(filepath.ToSlash(name), cache); ok && strings.Contains(inCache, "@v") && !s.Listed(path) {
		return check.ModulePrefix + inCache
	}
	return path
}
