package analyzer

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/assay-dev/assay/internal/det/goscan"
)

// A symbol is what the running program knows of a function.
type symbol struct {
	ref  goscan.Ref
	file string
	line int
}

func symbolOf(fn any) (symbol, error) {
	value := reflect.ValueOf(fn)
	if value.Kind() != reflect.Func {
		return symbol{}, fmt.Errorf("inspect: got %T, want a function", fn)
	}
	code := runtime.FuncForPC(value.Pointer())
	if code == nil {
		return symbol{}, errors.New("inspect: the function is nil")
	}
	// A name is such as a/b%2ec.(*T[...]).M-fm.
	name := strings.NewReplacer("[...]", "", "(*", "", ")", "").Replace(strings.TrimSuffix(code.Name(), "-fm"))
	slash := strings.LastIndexByte(name, '/') + 1
	last, member, _ := strings.Cut(name[slash:], ".")
	path, err := url.PathUnescape(name[:slash] + last)
	if err != nil {
		return symbol{}, fmt.Errorf("inspect %s: %w", code.Name(), err)
	}
	if info, ok := debug.ReadBuildInfo(); ok && path == "main" {
		path = info.Path
	}
	if path == "reflect" && strings.HasSuffix(member, "Stub") || member == "methodValueCall" {
		return symbol{}, errors.New("inspect: the function was made by reflection, and has no source")
	}
	file, line := code.FileLine(code.Entry())
	return symbol{goscan.Ref{Pkg: path, Name: member}, file, line}, nil
}

// A loader summarises packages when they are first needed.
type loader struct {
	strict bool
	loaded map[string]*goscan.Summary
}

func (l *loader) load(pattern string, tests bool) error {
	config := &packages.Config{Tests: tests, Mode: packages.LoadSyntax | packages.NeedModule}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				config.BuildFlags = []string{"-tags=" + setting.Value}
			}
		}
	}
	pkgs, err := packages.Load(config, pattern)
	if err != nil {
		return err
	}
	// The variant with the test files comes last, and wins.
	slices.SortStableFunc(pkgs, func(a, b *packages.Package) int { return len(a.Syntax) - len(b.Syntax) })
	for _, pkg := range pkgs {
		if len(pkg.Errors) > 0 {
			return pkg.Errors[0]
		}
		l.loaded[pkg.PkgPath] = goscan.Summarize(&goscan.Package{Fset: pkg.Fset, Files: pkg.Syntax, Types: pkg.Types, Info: pkg.TypesInfo}, l.strict)
		l.loaded[pkg.PkgPath].Foreign = pkg.Module != nil && !pkg.Module.Main
	}
	return nil
}

// summary returns nil for a package that does not load, which makes the calls into it unresolved.
func (l *loader) summary(path string) *goscan.Summary {
	if l.loaded[path] == nil && (path == "C" || l.load(path, false) != nil) {
		return nil
	}
	return l.loaded[path]
}

// find returns the function's node: by name or, for a literal, all that begin on its line.
func (l *loader) find(s symbol) ([]goscan.Ref, error) {
	if err := l.load(strings.TrimSuffix(s.ref.Pkg, "_test"), true); err != nil {
		return nil, err
	}
	if own := l.loaded[s.ref.Pkg]; own != nil && slices.ContainsFunc(own.Nodes, func(n *goscan.Node) bool { return n.Name == s.ref.Name }) {
		return []goscan.Ref{s.ref}, nil
	}
	roots := l.literals(s)
	// A literal bears the name of the function that it was inlined into, which may be in another package.
	if len(roots) == 0 && filepath.IsAbs(s.file) {
		if err := l.load("file="+s.file, false); err != nil {
			return nil, err
		}
		roots = l.literals(s)
	}
	if len(roots) == 0 {
		return nil, errors.New("its source was not found; for a method of an interface, pass that of the concrete type")
	}
	return roots, nil
}

func (l *loader) literals(s symbol) []goscan.Ref {
	var refs []goscan.Ref
	for path, summary := range l.loaded {
		for _, node := range summary.Nodes {
			// Under -trimpath the program knows a file by its package's path.
			same := filepath.ToSlash(node.At.File) == s.file || !filepath.IsAbs(s.file) && filepath.Base(node.At.File) == filepath.Base(s.file)
			if same && node.At.Line == s.line && strings.Contains(node.Name, "$") {
				refs = append(refs, goscan.Ref{Pkg: path, Name: node.Name})
			}
		}
	}
	slices.SortFunc(refs, func(a, b goscan.Ref) int { return strings.Compare(a.String(), b.String()) })
	return refs
}
