// Package goload parses and type-checks Go packages. It asks `go list` where
// they are and does the rest itself, so nothing is downloaded, compiled or written.
package goload

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// A Package is a package with its function bodies.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info

	Dir   string
	Named bool // it was asked for, and is not just imported
	Own   bool // it belongs to the module or workspace
}

// A Failure is a package that could not be loaded.
type Failure struct {
	Dir    string
	File   string // the file at fault, if that is known
	Reason string
}

// Options say what to load.
type Options struct {
	Module string   // the module's folder, absolute
	Dirs   []string // the packages' folders, absolute
	Spare  []string // more folders of the module, which are loaded only on demand
	Root   string   // no link under this folder may lead out of it
	Tags   []string
	// Confined leaves unread the packages outside Root, but for published ones.
	Confined bool
	// Overlay holds files to read in place of those on disk, by absolute name. A nil one is absent.
	Overlay map[string][]byte
}

// A Program is some packages and all that they import.
type Program struct {
	// Packages are those named, and those of the same module or workspace that
	// they import, dependencies first. Other packages are known by their types.
	Packages []*Package
	Failures []Failure

	loader  *loader
	related map[[2]string][]string
}

// maxSpare keeps the command line short: more folders than this are listed by a pattern.
const maxSpare = 200

// Load loads the packages in opts.Dirs. An error means that none could be.
func Load(opts Options) (*Program, error) {
	args := []string{"-deps", "--"}
	dirs := slices.Concat(opts.Dirs, opts.Spare)
	if len(opts.Spare) > maxSpare {
		dirs = append(slices.Clone(opts.Dirs), filepath.Join(opts.Module, "..."))
	}
	for _, dir := range dirs {
		rel, err := filepath.Rel(opts.Module, dir)
		if err != nil {
			return nil, err
		}
		args = append(args, "./"+filepath.ToSlash(rel))
	}
	listings, err := listWith(opts.Overlay, opts.Module, opts.Tags, args...)
	if err != nil {
		return nil, err
	}
	l := &loader{Options: opts, fset: token.NewFileSet(), byPath: map[string]*unit{}, cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
	for i, listing := range listings {
		u := &unit{listing: listing, order: i}
		if len(opts.Spare) > 0 && u.own() && !slices.Contains(opts.Dirs, u.Dir) {
			u.DepOnly = true
		}
		u.bodies = !u.DepOnly || u.own()
		l.units, l.byPath[u.ImportPath] = append(l.units, u), u
	}
	needed := l.withImports(slices.DeleteFunc(slices.Clone(l.units), func(u *unit) bool { return u.DepOnly }))
	own := slices.DeleteFunc(slices.Clone(l.units), func(u *unit) bool { return !u.bodies || !needed[u] })
	l.loadAll(own)
	program := &Program{loader: l, related: map[[2]string][]string{}}
	for _, u := range own {
		program.admit(u)
	}
	return program, nil
}

func (p *Program) admit(u *unit) *Package {
	u.admitted = true
	if u.failure != nil {
		p.Failures = append(p.Failures, *u.failure)
		return nil
	}
	p.Packages = append(p.Packages, u.pkg)
	return u.pkg
}

// Dependency loads an imported package with its bodies, and adds it to Packages
// or to Failures. Its types are new objects, not those that its importers saw.
func (p *Program) Dependency(importPath string) *Package {
	known := p.loader.byPath[importPath]
	if known == nil || known.admitted {
		return nil
	}
	if known.bodies {
		p.loader.loadAll([]*unit{known})
		return p.admit(known)
	}
	u := &unit{listing: known.listing, order: known.order, bodies: true}
	p.loader.load(u)
	return p.admit(u)
}

type loader struct {
	Options
	fset   *token.FileSet
	units  []*unit // dependencies first
	byPath map[string]*unit
	cores  chan struct{}
}

// A unit is a package and what has been learnt of it.
type unit struct {
	listing
	order  int
	bodies bool

	admitted bool
	methods  map[string]bool // the names of those that it declares, once asked for

	once    sync.Once
	pkg     *Package // nil if not even its types are known
	failure *Failure
}

func (l *loader) loadAll(units []*unit) {
	var group sync.WaitGroup
	for _, u := range units {
		group.Go(func() { u.once.Do(func() { l.load(u) }) })
	}
	group.Wait()
}
