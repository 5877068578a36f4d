// Package goscan finds what makes Go code nondeterministic. It reduces each
// package to a [Summary], on syntax and types alone, and follows the calls in
// those summaries from every root.
package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// A Package is one type-checked package. Files are parsed with comments, and
// Info has Types, Defs, Uses, Implicits, Selections and Instances. Packages
// refer to each other by name, so they need not share a FileSet or an importer.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// Dependency says that the package is followed, but its own roots are not checked.
	Dependency bool
	// Own says of a package that Load supplies that it belongs to the module under check.
	Own bool
	// Trust names what is not followed: import/path, import/path/..., import/path.Func or import/path.Type.Method.
	Trust []string
}

// Options adjust a scan.
type Options struct {
	// Strict also bans floats, math, crypto and concurrency.
	Strict bool
	// Path turns a file's name into the path that findings show. Nil keeps the name.
	Path func(filename string) string
	// Load supplies a package that a root reaches and that was not given. It is
	// asked once for a path, never for a [Trusted] one, and may return nil. What
	// is found in such a package is reported at the call that enters it.
	Load func(importPath string) *Package
	// Related lists the module's packages that are built together with one, and may declare a method or,
	// if that is empty, give it functions to keep. With nil, only the package itself is searched.
	Related func(importPath, method string) []string
}

// Scan checks the roots of the packages. It summarises only those that a root reaches.
func Scan(pkgs []*Package, opts Options) detrule.Result {
	var result detrule.Result
	var all []Ref
	given := map[string]*Package{}
	for _, pkg := range pkgs {
		given[pkg.Types.Path()] = pkg
		if pkg.Dependency {
			continue
		}
		for _, name := range roots(pkg) {
			root := Ref{pkg.Types.Path(), name}
			all, result.Roots = append(all, root), append(result.Roots, root.String())
		}
		result.Ignores = append(result.Ignores, ignores(pkg, false)...)
	}
	slices.Sort(result.Roots)
	report := follow(all, func(path string) *Summary {
		pkg, foreign := given[path], false
		if pkg == nil && opts.Load != nil && path != "C" && !Trusted(path) {
			pkg, foreign = opts.Load(path), true
		}
		if pkg == nil {
			return nil
		}
		summary := Summarize(pkg, opts.Strict)
		summary.Foreign = foreign && !pkg.Own
		return summary
	}, opts.Related)
	show := opts.Path
	if show == nil {
		show = func(name string) string { return name }
	}
	for _, group := range byCause(report.Findings) {
		result.Findings = append(result.Findings, joined(group, show))
	}
	finding.Sort(result.Findings)
	for _, call := range report.Unresolved {
		call.Path = show(call.Path)
		result.Unresolved = append(result.Unresolved, call)
	}
	for i, ignore := range result.Ignores {
		result.Ignores[i].Used = report.used[Position{File: ignore.Path, Line: ignore.Line}]
		result.Ignores[i].Path = show(ignore.Path)
	}
	result.Suppressed, result.Undecided, result.Trusted = report.Suppressed, report.Undecided, report.Trusted
	return result
}
