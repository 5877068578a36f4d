package goscan

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/det/goscan/order"
)

func (w *walker) call(call *ast.CallExpr) {
	if tv := w.info.Types[call.Fun]; tv.IsType() {
		for _, arg := range call.Args {
			w.store(arg, tv.Type, Ref{})
		}
		return
	}
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
		if pkg, ok := w.object(sel.X).(*types.PkgName); ok && pkg.Imported().Path() == "C" {
			w.edge(Ref{"C", sel.Sel.Name}, call.Pos(), false)
		}
	}
	switch callee := w.object(call.Fun).(type) {
	case *types.Builtin:
		w.builtin(callee.Name(), call)
	case *types.Func:
		recv := w.receiver(call.Fun)
		w.walk(recv)
		w.instantiate(call.Fun)
		w.invoke(callee, call, recv)
	default:
		w.arguments(call, w.callValue(call.Fun, false))
	}
}

// invoke records a call of a named function or method.
func (w *walker) invoke(fn *types.Func, call *ast.CallExpr, recv ast.Expr) {
	ref := funcRef(fn)
	switch {
	case w.trusted(ref):
		if abstract(fn) && !workflowSDK(ref.Pkg) && !w.vouchedFor(ref) {
			w.interfaceCall(fn, call.Fun, recv)
		}
		w.libraryCall(fn, call, recv)
	case abstract(fn):
		w.interfaceCall(fn, call.Fun, recv)
		w.arguments(call, Ref{})
	case strings.HasPrefix(ref.Name, "_Cfunc_") || strings.HasPrefix(ref.Name, "_C2func_"):
		w.edge(Ref{"C", ref.Name[strings.Index(ref.Name, "func_")+len("func_"):]}, call.Pos(), false)
		w.arguments(call, Ref{})
	default:
		w.edge(ref, call.Pos(), false)
		if mayListMap(fn) {
			edge := &w.node.Edges[len(w.node.Edges)-1]
			edge.Judged, edge.Harm = true, w.values.Harm(call)
		}
		if among(fn.Name(), "New* new* With* Register* register* Add* add* Handle* Set* Route* Use On*") {
			w.keep(call.Args...)
		}
		w.passReceiver(fn, recv)
		if fn.Signature().Recv() != nil && recv == nil {
			ref = Ref{} // a method expression numbers its arguments differently
		}
		w.arguments(call, ref)
	}
}

// parameter returns the type that a call's i'th argument is assigned to.
func (w *walker) parameter(call *ast.CallExpr, i int) types.Type {
	sig := signature(w.info.TypeOf(call.Fun))
	if sig == nil || sig.Params().Len() == 0 {
		return nil
	}
	last := sig.Params().Len() - 1
	if sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return element(sig.Params().At(last).Type())
	}
	return sig.Params().At(min(i, last)).Type()
}

// takesFunction reports whether a call's i'th parameter is declared as one function.
func (w *walker) takesFunction(call *ast.CallExpr, i int) bool {
	sig := signature(w.info.TypeOf(call.Fun))
	if fn, ok := w.object(call.Fun).(*types.Func); ok {
		sig = fn.Origin().Signature() // a type parameter may stand for a function
	}
	return sig != nil && i < sig.Params().Len() && signature(sig.Params().At(i).Type()) != nil
}

func (w *walker) arguments(call *ast.CallExpr, callee Ref) {
	for i, arg := range call.Args {
		if callee.known() && w.plainFunction(arg) && w.takesFunction(call, i) {
			w.passed[arg] = callee.place(strconv.Itoa(i + 1))
		}
		w.store(arg, w.parameter(call, i), Ref{})
		if callee.known() {
			place := callee.place(strconv.Itoa(i + 1))
			w.alias(w.state(arg), place)
			w.timeFlow(w.zone(arg), place)
		}
	}
}

// callValue records a call of a function value, and returns its target if that is plain.
func (w *walker) callValue(e ast.Expr, once bool) Ref {
	if fn, ok := w.function(e); ok {
		w.edge(fn, e.Pos(), once)
		return fn
	}
	obj := w.object(e)
	if obj != nil {
		w.read(e)
	} else {
		w.walk(e)
	}
	if sig := signature(w.info.TypeOf(e)); sig != nil && !isCancel(w.info.TypeOf(e)) {
		w.node.Calls = append(w.node.Calls, Dynamic{
			At: w.position(e.Pos()), Text: types.ExprString(e), Shape: shape(sig),
			Field: fieldRef(obj).Name, Param: w.callable[obj], Injected: w.params[obj] == w.node, Optional: w.isLibraryFunction(e),
		})
	}
	return Ref{}
}

// isCancel reports whether t is context.CancelFunc. A function of another origin counts as called where it gets that type,
// so a call of one need not be matched to every func().
func isCancel(t types.Type) bool { return namedRef(t) == Ref{"context", "CancelFunc"} }

// isLibraryFunction reports whether e is a function variable of a library that is judged by table, or has a type that
// such a library names, as the next handler in one of its chains does.
func (w *walker) isLibraryFunction(e ast.Expr) bool {
	variable, _ := packageVar(w.object(e))
	return slices.ContainsFunc([]Ref{variable, namedRef(w.info.TypeOf(e))}, func(ref Ref) bool { return libraryOf(ref.Pkg) >= 0 && w.trusted(ref) })
}

// callback records that the language or a trusted package calls e, with functions of its own as arguments.
func (w *walker) callback(e ast.Expr, once bool) {
	w.callValue(e, once)
	if sig := signature(w.info.TypeOf(e)); sig != nil {
		w.trustedValues(sig.Params())
	}
}

func (w *walker) trustedValues(tuple *types.Tuple) {
	for v := range tuple.Variables() {
		if sig := signature(v.Type()); sig != nil {
			w.node.Values = append(w.node.Values, Value{Shape: shape(sig)})
		}
	}
}

func (w *walker) interfaceCall(fn *types.Func, fun, recv ast.Expr) {
	t := fn.Signature().Recv().Type()
	if recv != nil && types.IsInterface(w.info.TypeOf(recv)) {
		t = w.info.TypeOf(recv)
	} else if recv != nil {
		w.readWire(w.embedded(fun))
	}
	w.node.Calls = append(w.node.Calls, Dynamic{
		At: w.position(fun.Pos()), Text: types.ExprString(fun), Shape: shape(fn.Signature()),
		Method: fn.Name(), Requires: methodNames(t), Receiver: w.state(recv),
		Injected: w.params[w.object(recv)] == w.node && types.IsInterface(w.info.TypeOf(recv)),
		Common:   fn.Pkg() == nil || standard(namedRef(t).Pkg) || order.IsObserver(fn),
		Optional: knownInterface(funcRef(fn)) || recv != nil && knownInterface(namedRef(w.info.TypeOf(recv))),
	})
}

func methodNames(t types.Type) []string {
	var names []string
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			names = append(names, method.Name())
		}
	}
	return names
}

// instantiate boxes the type arguments of a generic function, whose body calls their methods as an interface's.
func (w *walker) instantiate(e ast.Expr) {
	for t := range w.info.Instances[w.named(e)].TypeArgs.Types() {
		w.box(t)
	}
	if recv := w.receiver(e); recv != nil {
		if named, ok := deref(w.info.TypeOf(recv)).(*types.Named); ok {
			for t := range named.TypeArgs().Types() {
				w.box(t)
			}
		}
	}
}

func (w *walker) convert(from, to types.Type) {
	if from == nil || to == nil || !types.IsInterface(to) {
		return
	}
	w.lend(from, to)
	wanted := methodNames(to)
	if len(wanted) == 0 || !standard(namedRef(from).Pkg) {
		w.box(from)
		return
	}
	// A file that is given as a writer is not thereby anyone's reader.
	box := w.methods(from)
	box.Methods = slices.DeleteFunc(slices.Clone(box.Methods), func(m Method) bool { return !slices.Contains(wanted, m.Name) })
	w.node.Boxes = append(w.node.Boxes, box)
}

func (w *walker) box(t types.Type) {
	if box := w.methods(t); len(box.Methods) > 0 {
		w.node.Boxes = append(w.node.Boxes, box)
	}
}

func (s *summarizer) methods(t types.Type) Box {
	if _, basic := t.(*types.Basic); basic || t == nil || types.IsInterface(t) {
		return Box{}
	}
	box, ok := s.boxes[t]
	if !ok {
		box.Type = types.TypeString(t, nil)
		for selection := range types.NewMethodSet(t).Methods() {
			if fn, ok := selection.Obj().(*types.Func); ok {
				method := Method{Name: fn.Name(), Shape: shape(fn.Origin().Signature())}
				if !abstract(fn) {
					method.Func, method.Trusted = funcRef(fn), s.trusted(funcRef(fn))
				}
				box.Methods = append(box.Methods, method)
			}
		}
		s.boxes[t] = box
	}
	return box
}

func (w *walker) builtin(name string, call *ast.CallExpr) {
	if name == "append" {
		w.keep(call.Args...)
	}
	w.arguments(call, Ref{})
	if len(call.Args) > 0 && (name == "delete" || name == "clear" || name == "copy" || name == "close") {
		w.write(w.state(call.Args[0]), call.Pos(), name+" of "+types.ExprString(call.Args[0]))
	}
}
