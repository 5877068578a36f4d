package goload

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/wording"
)

// load parses a package, loads the imports that it needs and checks its types.
func (l *loader) load(u *unit) {
	var files []*ast.File
	l.onCore(u, func() { files = l.parse(u) })
	if u.Error != nil {
		u.fail("", wording.OneLine(u.Error.Err))
	}
	if len(files) == 0 {
		u.fail("", "it has no Go file")
		return
	}
	var needs []*unit
	for _, file := range files {
		for _, spec := range file.Imports {
			if need := l.imported(u, importPath(spec)); need != nil && !slices.Contains(needs, need) {
				needs = append(needs, need)
			}
		}
	}
	l.loadAll(needs)
	l.onCore(u, func() { l.check(u, files) })
}

// onCore waits for a free core. A panic fails the one package, since no caller could recover it from this goroutine.
func (l *loader) onCore(u *unit, work func()) {
	l.cores <- struct{}{}
	defer func() {
		if cause := recover(); cause != nil {
			u.fail("", wording.OneLine(fmt.Sprint("assay failed on its package: ", cause)))
		}
		<-l.cores
	}()
	work()
}

// fail keeps the first thing that went wrong.
func (u *unit) fail(file, reason string) {
	if u.failure == nil {
		u.failure = &Failure{u.Dir, file, reason}
	}
}

func (u *unit) failAt(at token.Position, message string) {
	u.fail(at.Filename, fmt.Sprintf("its package does not compile: %s:%d:%d: %s", filepath.Base(at.Filename), at.Line, at.Column, wording.OneLine(message)))
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// imported returns nil for an import that is unknown or closes a cycle.
func (l *loader) imported(u *unit, path string) *unit {
	if need := l.byPath[cmp.Or(u.ImportMap[path], path)]; need != nil && need.order < u.order {
		return need
	}
	return nil
}

func (l *loader) parse(u *unit) []*ast.File {
	mode := parser.SkipObjectResolution
	if u.bodies {
		mode |= parser.ParseComments
	}
	var files []*ast.File
	for _, name := range slices.Concat(u.GoFiles, u.CgoFiles) {
		path := filepath.Join(u.Dir, name)
		if l.refuses(u, path) {
			u.fail(path, "the path leads outside the root")
			continue
		}
		var source any // nil has the file read from disk
		if content := l.Overlay[path]; content != nil {
			source = content
		}
		file, err := parser.ParseFile(l.fset, path, source, mode)
		if errs, ok := errors.AsType[scanner.ErrorList](err); ok {
			u.failAt(errs[0].Pos, errs[0].Msg)
		} else if err != nil {
			u.fail(path, err.Error())
		}
		if file == nil {
			continue
		}
		if !u.bodies {
			l.keepDeclarations(u, file)
		}
		files = append(files, file)
	}
	return files
}

// refuses reports whether a file of a package may not be read.
func (l *loader) refuses(u *unit, path string) bool {
	_, inside := fspath.Under(l.Root, path)
	return inside && l.escapes(path) || !inside && l.Confined && !u.published()
}

// escapes reports whether a link takes a file that is named under the root out of it.
func (l *loader) escapes(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	_, inside := fspath.Under(l.Root, target)
	return err == nil && !inside
}

// keepDeclarations drops what types do not depend on: bodies, the elements of
// tables, and the imports that only those use. That spares whole packages.
func (l *loader) keepDeclarations(u *unit, file *ast.File) {
	used := map[string]bool{".": true}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			node.Body = nil
		case *ast.FuncLit:
			node.Body = &ast.BlockStmt{}
		case *ast.CompositeLit:
			if array, ok := node.Type.(*ast.ArrayType); !ok || array.Len == nil {
				node.Elts = nil
			}
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
		return true
	})
	unused := func(spec *ast.ImportSpec) bool {
		if spec.Name != nil {
			return !used[spec.Name.Name]
		}
		need := l.imported(u, importPath(spec))
		return need != nil && !used[need.Name]
	}
	file.Imports = slices.DeleteFunc(file.Imports, unused)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			return false
		}
		imports.Specs = slices.DeleteFunc(imports.Specs, func(spec ast.Spec) bool {
			imported, ok := spec.(*ast.ImportSpec)
			return ok && unused(imported)
		})
		return len(imports.Specs) == 0
	})
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

func (l *loader) importFor(u *unit, path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	need := l.imported(u, path)
	switch {
	case need == nil:
		return nil, errors.New("import cycle, or no such package")
	case need.pkg != nil:
		return need.pkg.Types, nil
	case strings.Contains(need.failure.Reason, "GOPROXY=off"):
		return nil, errors.New("its module is not downloaded; run `go mod download`")
	}
	return nil, errors.New(need.failure.Reason)
}

func (l *loader) check(u *unit, files []*ast.File) {
	pkg := &Package{Fset: l.fset, Dir: u.Dir, Named: !u.DepOnly, Own: u.own()}
	config := types.Config{
		Importer:         importer(func(path string) (*types.Package, error) { return l.importFor(u, path) }),
		Sizes:            types.SizesFor("gc", build.Default.GOARCH),
		IgnoreFuncBodies: !u.bodies,
		FakeImportC:      true,
		Error: func(err error) {
			// Without the C compiler, a use of C's types can look like a mistake.
			if problem, ok := errors.AsType[types.Error](err); ok && (len(u.CgoFiles) == 0 || isCertain(problem.Msg)) {
				u.failAt(l.fset.PositionFor(problem.Pos, false), problem.Msg)
			}
		},
	}
	if u.bodies {
		pkg.Files, pkg.Info = files, newInfo()
		if u.Module != nil && u.Module.GoVersion != "" {
			config.GoVersion = "go" + u.Module.GoVersion
		}
	}
	pkg.Types, _ = config.Check(u.ImportPath, l.fset, files, pkg.Info) // config.Error has seen the error
	u.pkg = pkg
}

func isCertain(message string) bool {
	return strings.HasPrefix(message, "could not import") || strings.HasPrefix(message, "undefined: ") && !strings.HasPrefix(message, "undefined: C.")
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}
