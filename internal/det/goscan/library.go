package goscan

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goscan/order"
	"github.com/assay-dev/assay/internal/finding"
)

// This file records the calls into packages that are judged by table.

// libraryCall judges a call into a trusted package by the tables.
func (w *walker) libraryCall(fn *types.Func, call *ast.CallExpr, recv ast.Expr) {
	ref := funcRef(fn)
	if effect := callEffect(ref); effect.found() && !w.harmless(ref, call) && !w.vouchedFor(ref) && !w.onlyObserved(ref, effect, call) {
		w.effect(call.Pos(), ref, effect)
	} else if effect := strictEffect(ref); w.strict && effect.found() {
		w.effect(call.Pos(), ref, effect)
	}
	if ref == (Ref{"sync", "WaitGroup.Go"}) && len(call.Args) == 1 {
		w.goroutine(call.Pos(), ref.short(), call.Args[0])
	}
	w.node.Reflects = w.node.Reflects || callsByReflection(ref)
	w.approximates(ref, call)
	w.usesDisk(ref, call)
	w.encodes(fn, call, recv)
	w.zoneUse(ref, call, recv)
	w.libraryWrite(fn, call, recv)
	if sig := signature(w.info.TypeOf(call.Fun)); sig != nil {
		w.trustedValues(sig.Results())
	}
	for i, arg := range call.Args {
		switch {
		case signature(w.info.TypeOf(arg)) == nil || w.methods(w.info.TypeOf(arg)).Methods != nil:
			w.store(arg, w.parameter(call, i), Ref{})
			w.handOver(ref, arg, w.parameter(call, i))
		case ref == Ref{"time", "AfterFunc"}, ref == Ref{"sync", "WaitGroup.Go"}:
			w.spawn(arg, func() { w.callback(arg, false) })
		case !runsElsewhere(ref):
			w.callback(arg, ref.Pkg == "sync" && strings.HasPrefix(ref.Name, "Once") && (!w.isSingle(recv) || !w.usesArguments(arg)))
		default:
			w.spans = append(w.spans, span{arg, nil})
			w.lostWrites(fn, arg)
		}
	}
}

// lostWrites reports the variables that a side effect sets in place of returning their values. A replay does not run it.
func (w *walker) lostWrites(fn *types.Func, body ast.Expr) {
	lit, ok := ast.Unparen(body).(*ast.FuncLit)
	if !ok || !among(fn.Name(), "SideEffect* MutableSideEffect* ExecuteLocalActivity") || w.sig == nil {
		return
	}
	for _, name := range w.values.SetForLater(lit) {
		w.site(name.Pos(), detrule.GlobalState, finding.Error, "write to "+name.Name, "is inside workflow."+fn.Name()+", which a replay skips: return the value instead")
	}
}

// commandsByReplay reports a workflow's commands in a branch that asks whether it is being replayed.
func (w *walker) commandsByReplay(n *ast.IfStmt) {
	asks := w.sdkCall(n.Cond, "IsReplaying")
	if asks == nil {
		return
	}
	const commands = "Execute* Sleep NewTimer* AwaitWithTimeout SideEffect* MutableSideEffect* SignalExternalWorkflow RequestCancelExternalWorkflow Upsert*"
	if w.sdkCall(n.Body, commands) != nil || n.Else != nil && w.sdkCall(n.Else, commands) != nil {
		w.site(asks.Pos(), detrule.Environment, finding.Error, "workflow.IsReplaying", "decides whether a command is issued, so a replay will not match the history")
	}
}

// sdkCall returns the first call in n of one of these functions of the workflow SDK, or nil.
func (w *walker) sdkCall(n ast.Node, names string) *ast.CallExpr {
	for part := range ast.Preorder(n) {
		if call, ok := part.(*ast.CallExpr); ok {
			if fn, ok := w.object(call.Fun).(*types.Func); ok && workflowSDK(funcRef(fn).Pkg) && among(funcRef(fn).Name, names) {
				return call
			}
		}
	}
	return nil
}

// approximates reports a function of math whose last bits depend on the processor. A whole power is only multiplied out.
func (w *walker) approximates(callee Ref, call *ast.CallExpr) {
	if w.strict || callee.Pkg != "math" || !among(callee.Name, "Pow Exp Exp2 Expm1 Log Log10 Log1p Log2 Sin* Cos* Tan* Asin* Acos* Atan* Cbrt Hypot Erf* Gamma Lgamma") ||
		callee.Name == "Pow" && len(call.Args) == 2 && w.isWhole(w.values.Resolve(call.Args[1])) || w.vouchedFor(callee) || w.values.OnlyObserved(call) {
		return
	}
	w.site(call.Pos(), detrule.Float, finding.Warning, callee.short(), approximated)
}

const approximated = "is approximated differently on different processors"

// isWhole reports whether a float is a whole constant, or is converted from an integer.
func (w *walker) isWhole(e ast.Expr) bool {
	if value := w.info.Types[e].Value; value != nil {
		return constant.ToInt(value).Kind() == constant.Int
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || !w.info.Types[call.Fun].IsType() {
		return false
	}
	from, ok := underlying(w.info.TypeOf(call.Args[0])).(*types.Basic)
	return ok && from.Info()&types.IsInteger != 0
}

func isEncoder(fn Ref) bool {
	return libraryOf(fn.Pkg) >= 0 && strings.Contains(fn.Name, "Marshal") && !strings.Contains(fn.Name, "JSON")
}

// encodes follows the generated encoder of a message that holds a map, even into a library that is otherwise
// judged by table. Only its source tells whether it sorts the keys.
func (w *walker) encodes(fn *types.Func, call *ast.CallExpr, recv ast.Expr) {
	ref := funcRef(fn)
	stores := within(ref.Pkg, "cosmossdk.io/collections") && fn.Name() == "Set"
	if !isEncoder(ref) && !stores || w.vouchedFor(ref) {
		return
	}
	message, method := recv, fn.Name()
	if !among(method, "Marshal MarshalTo MarshalToSizedBuffer") || recv == nil || len(call.Args) > 0 && method == "Marshal" {
		if len(call.Args) == 0 {
			return
		}
		message, method = call.Args[len(call.Args)-1], "Marshal"
	}
	t := w.info.TypeOf(message)
	if !order.HoldsMap(t) {
		return
	}
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, method)
	if encoder, ok := found.(*types.Func); ok && !abstract(encoder) && !Trusted(funcRef(encoder).Pkg) && !w.vouchedFor(funcRef(encoder)) {
		w.edge(funcRef(encoder), message.Pos(), false)
	}
}

// handOver records the methods that a trusted function calls on its argument.
func (w *walker) handOver(callee Ref, arg ast.Expr, param types.Type) {
	t := w.info.TypeOf(arg)
	if t == nil || param == nil || !types.IsInterface(param) || workflowSDK(callee.Pkg) {
		return
	}
	wanted := methodNames(param)
	if len(wanted) == 0 {
		wanted = implicitMethods(callee.Pkg)
	}
	if slices.Contains(wanted, "ProtoMessage") {
		wanted = nil // these only mark a message
	}
	if isEncoder(callee) {
		wanted = append(wanted, "Marshal") // a generated message encodes itself
	}
	for selection := range types.NewMethodSet(t).Methods() {
		fn, ok := selection.Obj().(*types.Func)
		if !ok || !slices.Contains(wanted, fn.Name()) {
			continue
		}
		switch ref := funcRef(fn); {
		case abstract(fn):
			w.node.Calls = append(w.node.Calls, Dynamic{
				At: w.position(arg.Pos()), Text: types.ExprString(arg) + "." + fn.Name(), Shape: shape(fn.Signature()),
				Method: fn.Name(), Requires: methodNames(t), Receiver: w.state(arg),
				Injected: w.params[w.object(arg)] == w.node, Optional: fn.Name() != "Read", Common: true,
			})
		case !w.trusted(ref):
			w.edge(ref, arg.Pos(), false)
			w.alias(w.state(arg), ref.place("0"))
		case changesReceiver(ref):
			w.write(w.state(arg), arg.Pos(), callee.short())
		}
	}
}

// onlyObserved reports whether a call just reads a value, and that goes to logs or metrics alone.
func (w *walker) onlyObserved(callee Ref, e effect, call *ast.CallExpr) bool {
	reads := e.rule.ID == detrule.Clock.ID || e.rule.ID == detrule.Environment.ID || e.rule.ID == detrule.Process.ID || e.rule.ID == detrule.Random.ID
	return reads && !within(callee.Pkg, "log") && w.values.OnlyObserved(call)
}

func (w *walker) effect(pos token.Pos, ref Ref, e effect) {
	w.site(pos, e.rule, e.severity, ref.short(), e.does)
}

// harmless reports whether the arguments of a call take away the effect that the table lists.
func (w *walker) harmless(callee Ref, call *ast.CallExpr) bool {
	isConstant := func(i int, values string) bool {
		return i < len(call.Args) && w.info.Types[call.Args[i]].Value != nil && among(w.info.Types[call.Args[i]].Value.ExactString(), values)
	}
	isNil := func(i int) bool { return i < len(call.Args) && w.info.Types[call.Args[i]].IsNil() }
	inMemory := len(call.Args) > 0 && among(namedRef(w.info.TypeOf(call.Args[0])).Pkg, "bytes strings")
	switch callee {
	case Ref{"time", "LoadLocation"}:
		return isConstant(0, `"UTC" ""`)
	case Ref{"log", "New"}:
		return !inMemory || isConstant(2, "0 16 64 80") // no flag that prints a time
	case Ref{"log/slog", "NewTextHandler"}, Ref{"log/slog", "NewJSONHandler"}:
		return !inMemory || !isNil(1) // options can drop the time
	case Ref{"crypto/ed25519", "GenerateKey"}:
		return !isNil(0)
	}
	return false
}
