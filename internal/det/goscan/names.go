package goscan

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"
)

// funcRef names a function or method, the same for all instances of a generic one.
func funcRef(fn *types.Func) Ref {
	fn = fn.Origin()
	ref := Ref{Name: fn.Name()}
	if fn.Pkg() != nil {
		ref.Pkg = fn.Pkg().Path()
	}
	if recv := fn.Signature().Recv(); recv != nil {
		if named, ok := deref(recv.Type()).(*types.Named); ok {
			ref.Name = named.Obj().Name() + "." + ref.Name
		}
	}
	return ref
}

// short spells a name as source code does, such as rand.IntN for math/rand/v2.
func (r Ref) short() string {
	pkg := strings.TrimSuffix(r.Pkg, "/v2")
	return pkg[strings.LastIndexByte(pkg, '/')+1:] + "." + r.Name
}

func packageVar(obj types.Object) (Ref, bool) {
	v, ok := obj.(*types.Var)
	if !ok || v.Pkg() == nil || v.Parent() != v.Pkg().Scope() {
		return Ref{}, false
	}
	return Ref{v.Pkg().Path(), v.Name()}, true
}

// fieldRef names a struct field by package and name alone, which export data preserves.
func fieldRef(obj types.Object) Ref {
	v, ok := obj.(*types.Var)
	if !ok || !v.IsField() || v.Pkg() == nil {
		return Ref{}
	}
	return Ref{v.Pkg().Path(), "#" + v.Name()}
}

func abstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

func deref(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

func namedRef(t types.Type) Ref {
	if named, ok := deref(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return Ref{named.Obj().Pkg().Path(), named.Obj().Name()}
	}
	return Ref{}
}

// underlying also sees through a type parameter that is constrained to one kind of type.
func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	under := t.Underlying()
	if iface, ok := under.(*types.Interface); ok && iface.NumEmbeddeds() == 1 && !iface.IsMethodSet() {
		if union, ok := iface.EmbeddedType(0).(*types.Union); ok {
			return union.Term(0).Type().Underlying()
		}
		return underlying(iface.EmbeddedType(0))
	}
	return under
}

func signature(t types.Type) *types.Signature {
	sig, _ := underlying(t).(*types.Signature)
	return sig
}

// refers reports whether a copy of a value of type t can share memory with the original.
func refers(t types.Type) bool {
	switch t := underlying(t).(type) {
	case *types.Pointer, *types.Map, *types.Slice, *types.Interface, *types.Chan:
		return true
	case *types.Array:
		return refers(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if refers(field.Type()) {
				return true
			}
		}
	}
	return false
}

// shape spells a signature without names. A type parameter becomes a question mark.
func shape(sig *types.Signature) string {
	var b strings.Builder
	b.WriteString(strconv.Itoa(sig.Params().Len()) + ">" + strconv.Itoa(sig.Results().Len()) + ":")
	for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
		for v := range tuple.Variables() {
			b.WriteString(typeShape(v.Type()) + ",")
		}
	}
	return b.String()
}

func typeShape(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return "?"
	case *types.Named:
		return t.Obj().Name()
	case *types.Basic:
		return strconv.Itoa(int(t.Kind()))
	case *types.Signature:
		return "(" + shape(t) + ")"
	case interface{ Elem() types.Type }:
		return "*" + typeShape(t.Elem())
	}
	return "_"
}

// fits reports whether a function of one shape can be the target of a call of the other.
func fits(a, b string) bool {
	if a == b {
		return true
	}
	arity := a[:strings.IndexByte(a, ':')+1]
	return strings.HasPrefix(b, arity) && (strings.Contains(a, "?") || strings.Contains(b, "?"))
}

// named returns the identifier that an expression such as f, pkg.F, x.M or F[T] ends in.
func (w *walker) named(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		if signature(w.info.TypeOf(e.X)) != nil {
			return w.named(e.X)
		}
	case *ast.IndexListExpr:
		return w.named(e.X)
	}
	return nil
}

func (w *walker) object(e ast.Expr) types.Object {
	if id := w.named(e); id != nil {
		return w.info.ObjectOf(id)
	}
	return nil
}

// receiver returns x if e is the method value x.M.
func (w *walker) receiver(e ast.Expr) ast.Expr {
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		if s := w.info.Selections[sel]; s != nil && s.Kind() == types.MethodVal {
			return sel.X
		}
	}
	return nil
}
