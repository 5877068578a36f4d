package goscan

import (
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// This file follows the calls whose target was chosen at start-up, by code that no root reaches.

// wireOf describes an interface or a function type, or a table of them.
func wireOf(t types.Type) (Wire, bool) {
	for range 3 {
		if t == nil {
			break
		}
		if sig := signature(t); sig != nil {
			return Wire{Shape: shape(sig)}, true
		}
		if methods := methodNames(t); len(methods) > 0 {
			return Wire{Methods: methods}, true
		}
		t = element(t)
	}
	return Wire{}, false
}

func (w *walker) readWire(v types.Object) {
	if _, shared := packageVar(v); shared || fieldRef(v).known() {
		if wire, ok := wireOf(v.Type()); ok {
			wire.Field, wire.Decl = fieldRef(v).Name, w.declarationOf(v)
			w.node.Wired = append(w.node.Wired, wire)
		}
	}
}

func (w *walker) setWire(v types.Object) {
	if fieldRef(v).known() {
		if _, ok := wireOf(v.Type()); ok {
			w.node.Stores = append(w.node.Stores, w.declarationOf(v))
		}
	}
}

// declarationOf tells apart fields of one name in one package, by what export data preserves.
func (w *walker) declarationOf(v types.Object) string {
	at := w.position(v.Pos())
	return v.Pkg().Path() + "/" + filepath.Base(at.File) + ":" + strconv.Itoa(at.Line) + ":" + v.Name()
}

// embedded returns the field that a promoted method comes from, or nil.
func (w *walker) embedded(method ast.Expr) (field types.Object) {
	sel, _ := ast.Unparen(method).(*ast.SelectorExpr)
	selection := w.info.Selections[sel]
	if selection == nil {
		return nil
	}
	t, steps := selection.Recv(), selection.Index()
	for _, i := range steps[:len(steps)-1] {
		if fields, ok := underlying(deref(t)).(*types.Struct); ok {
			field, t = fields.Field(i), fields.Field(i).Type()
		}
	}
	return field
}

// lend notes that a value which is judged by table goes behind an interface that is not.
func (w *walker) lend(from, to types.Type) {
	lender, wanted := namedRef(from), methodNames(to)
	if !lender.known() || len(wanted) == 0 || !w.trusted(lender) || w.trusted(namedRef(to)) {
		return
	}
	box := Box{Type: lender.String()}
	for selection := range types.NewMethodSet(from).Methods() {
		if fn, ok := selection.Obj().(*types.Func); ok && slices.Contains(wanted, fn.Name()) {
			box.Methods = append(box.Methods, Method{fn.Name(), shape(fn.Origin().Signature()), funcRef(fn), true})
		}
	}
	w.node.Lent = append(w.node.Lent, box)
}

// keep notes that values, if they are functions, are stored to be called later.
func (w *walker) keep(values ...ast.Expr) {
	for _, value := range values {
		if call, ok := value.(*ast.CallExpr); ok && len(call.Args) == 1 && w.info.Types[call.Fun].IsType() {
			value = call.Args[0]
		}
		if w.plainFunction(value) {
			w.kept[ast.Unparen(value)] = true
		}
	}
}

func (s *summarizer) declaredTypes() {
	scope := s.pkg.Types.Scope()
	for _, name := range scope.Names() {
		if t, ok := scope.Lookup(name).(*types.TypeName); ok && !t.IsAlias() && !isDouble(s.pkg, t) {
			if box := s.methods(types.NewPointer(t.Type())); len(box.Methods) > 0 {
				s.summary.Types = append(s.summary.Types, box)
			}
		}
	}
}

// isDouble reports whether a declaration serves tests, by its name or that of its file or package.
func isDouble(pkg *Package, declared types.Object) bool {
	return among(strings.ToLower(declared.Name()), "mock* fake* stub*") || forTests(pkg.Types.Name(), pkg.Fset.Position(declared.Pos()).Filename)
}

func forTests(pkg, file string) bool {
	file = filepath.Base(file)
	return among(pkg, "mock* fake* testutil* testhelper* simulation") || strings.HasSuffix(pkg, "testing") ||
		among(file, "mock* test_*") || strings.HasSuffix(file, "_test.go") || strings.HasSuffix(file, "_mock.go")
}

// isWired reports whether a call's target can come from a field that the reached code does not set
// or, if no other target is known, from a package variable.
func (r *reach) isWired(v *visit, call Dynamic, resolved bool) bool {
	if call.Common || r.isForeign(v) {
		return false
	}
	return slices.ContainsFunc(r.wires, func(wire Wire) bool {
		switch {
		case wire.Field == "" && resolved, r.stored[wire.Decl]:
			return false
		case call.Method == "":
			return wire.Shape == call.Shape && (call.Field == "" || call.Field == wire.Field)
		}
		return !slices.ContainsFunc(call.Requires, func(name string) bool { return !slices.Contains(wire.Methods, name) })
	})
}

// wiredTypes returns the module's types that a call in pkg may go to or, if there are none, those of libraries that its importers hand it.
func (p *program) wiredTypes(pkg string, call Dynamic) (boxes []Box) {
	for _, other := range p.related(pkg, call.Method) {
		for _, box := range p.load(other).summary.Types {
			if box.serves(call) {
				boxes = append(boxes, box)
			}
		}
	}
	if len(boxes) > 0 {
		return boxes
	}
	for _, other := range p.related(pkg, "") {
		for _, box := range p.load(other).lent {
			if box.serves(call) {
				boxes = append(boxes, box)
			}
		}
	}
	return boxes
}

// wiredValues returns the module's functions that a call in pkg may go to.
func (p *program) wiredValues(pkg string, call Dynamic) (values []Value) {
	for _, other := range p.related(pkg, "") {
		for _, value := range p.load(other).kept {
			if value.Shape == call.Shape && (value.Field == "" || value.Field == call.Field) {
				values = append(values, value)
			}
		}
	}
	return values
}

// indexWiring lists the functions that a package stores in fields and tables, and the values that it takes from libraries.
func (pkg *indexed) indexWiring() {
	for _, node := range pkg.summary.Nodes {
		if forTests(path.Base(pkg.summary.Path), node.At.File) {
			continue
		}
		pkg.lent = append(pkg.lent, node.Lent...)
		for _, value := range node.Values {
			if value.Kept || value.Field != "" {
				pkg.kept = append(pkg.kept, value)
			}
		}
	}
}
