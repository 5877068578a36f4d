package goscan

import (
	"go/ast"
	"go/types"
	"iter"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// functions yields the functions and methods of a package in source order.
func functions(pkg *Package) iter.Seq2[*types.Func, *ast.FuncDecl] {
	return func(yield func(*types.Func, *ast.FuncDecl) bool) {
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				decl, ok := decl.(*ast.FuncDecl)
				if !ok || decl.Name.Name == "_" {
					continue
				}
				if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && !yield(fn, decl) {
					return
				}
			}
		}
	}
}

// packageMarked reports whether a mark stands above, or on, a package clause.
func packageMarked(pkg *Package) bool {
	for _, file := range pkg.Files {
		for _, group := range file.Comments {
			if detrule.HasMark(group) && pkg.Fset.Position(group.Pos()).Line <= pkg.Fset.Position(file.Package).Line {
				return true
			}
		}
	}
	return false
}

// roots names the functions of a package that must be deterministic.
func roots(pkg *Package) []string {
	var names []string
	whole := packageMarked(pkg)
	for fn, decl := range functions(pkg) {
		if decl.Recv == nil && fn.Name() == "init" {
			continue
		}
		inTest := strings.HasSuffix(pkg.Fset.Position(decl.Pos()).Filename, "_test.go")
		if detrule.HasMark(decl.Doc) || whole && !inTest || isEntryPoint(pkg, fn) {
			names = append(names, funcRef(fn).Name)
		}
	}
	return names
}

// ignores returns a package's suppressions, with workflowcheck's if foreign is set.
func ignores(pkg *Package, foreign bool) []finding.Suppression {
	var all []finding.Suppression
	for _, file := range pkg.Files {
		for _, group := range file.Comments {
			for _, c := range group.List {
				ignore, ok := detrule.ParseIgnore(c.Text)
				if foreign && strings.HasPrefix(strings.TrimLeft(c.Text, "/ "), "workflowcheck:ignore") {
					ignore, ok = finding.Suppression{Directive: finding.Directive{Rules: finding.Selectors{detrule.Family + "/*"}}}, true
				}
				if ok {
					at := pkg.Fset.Position(c.Pos())
					ignore.Path, ignore.Line = at.Filename, at.Line
					ignore.From, ignore.To = covered(pkg, file, group, at.Line)
					all = append(all, ignore)
				}
			}
		}
	}
	return all
}

// covered returns the lines of what a comment speaks of: the code that begins
// on its own line or, if there is none, on the line after its group.
func covered(pkg *Package, file *ast.File, group *ast.CommentGroup, line int) (from, to int) {
	next := pkg.Fset.Position(group.End()).Line + 1
	trailing, sameEnd, nextEnd := false, line, next
	ast.Inspect(file, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); n == nil || comment {
			return false
		}
		start, end := pkg.Fset.Position(n.Pos()).Line, pkg.Fset.Position(n.End()).Line
		switch {
		case start == line:
			trailing, sameEnd = true, max(sameEnd, end)
		case end == line:
			trailing = true
		case start == next:
			nextEnd = max(nextEnd, end)
		}
		return start <= next && end >= line
	})
	if trailing {
		return line, sameEnd
	}
	return line, nextEnd
}

// Suppressions returns the assay:ignore comments of a package, the invalid ones too.
func Suppressions(pkg *Package) []finding.Suppression { return ignores(pkg, false) }
