package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/sys/memo"
)

func (p project) lean() (found []Found, sources []string) {
	sources = keep(p.withExt(".lean"), func(file string) bool { return path.Base(file) != "lakefile.lean" })
	lakefiles := p.outermost("lakefile.lean", "lakefile.toml")
	for _, lakefile := range lakefiles {
		found = append(found, p.lakePackage(lakefile, under(path.Dir(lakefile), sources)))
	}
	if len(lakefiles) == 0 {
		bare := essential(sources)
		found = []Found{{Kind: "lean", Sources: bare, files: p.cover(bare, ".lean"), inputs: p.present(".", "lean-toolchain")}}
	}
	return found, sources
}

// A lakePackage is a lakefile, with the sources below it.
type lakePackage struct {
	buildfile.Lakefile
	dir     string
	sources []string
}

func (p project) lakePackage(name string, sources []string) Found {
	pkg := lakePackage{dir: path.Dir(name), sources: sources}
	f := Found{Kind: "lean", From: name}
	if path.Ext(name) == ".lean" {
		pkg.Lakefile = buildfile.SkimLakefile(p.text(name))
	} else {
		pkg.Lakefile, f.Unread = buildfile.ParseLakefile(p.text(name))
	}
	targets := slices.Concat(pkg.Libraries, pkg.Programs)
	var headers memo.Map[string, []string]
	imports := func(file string) []string {
		return headers.Of(file, func() []string { return buildfile.LeanImports(p.text(file)) })
	}
	needs := func(file string) (files []string) {
		for _, module := range imports(file) {
			for _, t := range targets {
				found, _ := pkg.files(t, []buildfile.LakeGlob{{Module: module, Self: true}})
				files = append(files, found...)
			}
		}
		return namelist.Without(files, nil)
	}
	for _, t := range pkg.proved() {
		built, patterns := pkg.files(t, t.Built())
		owned, wider := pkg.files(t, t.Owned())
		if t.Globs == nil && slices.ContainsFunc(built, func(file string) bool { return pkg.lacks(t, imports(file)) }) {
			// Only a part of the library is here, and its root cannot be compiled.
			owned, built = namelist.Without(owned, built), nil
			wider = p.cover(owned, ".lean")
		}
		// The whole folder is checked, so that a new file is too, unless the build leaves a part of it out.
		if reached := buildfile.Reached(built, needs); len(built) == 0 || !slices.ContainsFunc(owned, func(file string) bool { return !reached[file] }) {
			built, patterns = owned, wider
		}
		f.Sources, f.files = append(f.Sources, built...), append(f.files, patterns...)
	}
	if len(f.Sources) == 0 { // its targets are computed
		f.Sources = essential(sources)
		f.files = p.cover(f.Sources, ".lean")
	}
	reached := buildfile.Reached(f.Sources, needs)
	f.Sources, f.files = keep(sources, func(file string) bool { return reached[file] }), namelist.Without(f.files, nil)
	loose := f.Sources
	for _, t := range slices.Concat(pkg.proved(), targets) {
		owned, patterns := pkg.files(t, t.Owned())
		if len(namelist.Without(loose, owned)) < len(loose) {
			loose, f.inputs = namelist.Without(loose, owned), append(f.inputs, patterns...)
		}
	}
	f.inputs = slices.Concat(f.inputs, p.cover(loose, ".lean"), p.present(pkg.dir, path.Base(name), "lake-manifest.json", "lean-toolchain"))
	if len(pkg.Requires) > 0 {
		f.prepare, f.timeout = []string{"lake", "build"}, "2h"
		if pkg.dir != "." {
			f.prepare = []string{"lake", "--dir=" + pkg.dir, "build"}
		}
	}
	return f
}

// proved gives the default libraries; or else the libraries that are no tests; or else the programs.
func (pkg lakePackage) proved() []buildfile.LakeTarget {
	isOther := func(t buildfile.LakeTarget) bool {
		return !slices.ContainsFunc(pkg.DefaultTargets, func(name string) bool { return buildfile.ModulePath(name) == buildfile.ModulePath(t.Name) })
	}
	isTest := func(t buildfile.LakeTarget) bool {
		return t.Name == pkg.TestDriver || isAside(t.Name) || strings.HasSuffix(t.Name, "Test") || strings.HasSuffix(t.Name, "Tests")
	}
	for _, leaveOut := range []func(buildfile.LakeTarget) bool{isOther, isTest} {
		if targets := slices.DeleteFunc(slices.Clone(pkg.Libraries), leaveOut); len(targets) > 0 {
			return targets
		}
	}
	return slices.DeleteFunc(slices.Clone(pkg.Programs), isTest)
}

// lacks reports whether one of the modules would be the target's own, and has no source.
func (pkg lakePackage) lacks(t buildfile.LakeTarget, modules []string) bool {
	return slices.ContainsFunc(modules, func(module string) bool {
		found, _ := pkg.files(t, []buildfile.LakeGlob{{Module: module, Self: true}})
		return found == nil && slices.ContainsFunc(t.Owned(), func(g buildfile.LakeGlob) bool { return g.Has(module) })
	})
}

// files gives the sources that a target's globs stand for, and the patterns that match any.
func (pkg lakePackage) files(t buildfile.LakeTarget, globs []buildfile.LakeGlob) (files, patterns []string) {
	for _, glob := range globs {
		stem := path.Join(pkg.dir, pkg.Folder(t), glob.Module)
		if _, ok := slices.BinarySearch(pkg.sources, stem+".lean"); ok && glob.Self {
			files, patterns = append(files, stem+".lean"), append(patterns, literal(stem+".lean"))
		}
		if !glob.Under {
			continue
		}
		if below := under(stem, pkg.sources); len(below) > 0 {
			files, patterns = append(files, below...), append(patterns, everyFile(stem, ".lean"))
		}
	}
	return files, patterns
}
