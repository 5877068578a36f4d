package order

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// call judges a call that is made in map order.
func (l *loop) call(call *ast.CallExpr) {
	if l.isConversion(call) || l.libraryCall(call) {
		return
	}
	if h := l.helperFor(call.Fun); h != nil {
		switch {
		case within(h.node.Pos(), l.node): // it is judged where it stands
		case l.depth < maxDepth:
			l.helperCall(call, h)
		case l.madeForEffect(call) && l.varies(call) && !l.perEntry(l.receiver(call)):
			l.fail(Unchecked, "what "+types.ExprString(call.Fun)+" does lies too many calls away")
		}
		return
	}
	if l.visitorCall(call) {
		return
	}
	receiver := l.receiver(call)
	if l.burnsGas(call) {
		l.changes = true
		l.addEffect(effect{stmt: call, what: types.ExprString(call.Fun) + " burns gas"})
	}
	if receiver != nil && !l.varies(receiver) && startsWithWord(l.shortName(call), "Next") && !l.isDropped(call) && l.is(call, types.IsInteger|types.IsString) {
		l.fail(finding.Error, types.ExprString(call.Fun)+" deals its values to the entries in map order")
	}
	if !l.madeForEffect(call) || !l.varies(call) {
		return
	}
	l.changes = true
	switch {
	case l.perEntry(receiver) && !slices.ContainsFunc(call.Args, l.isShared):
	case receiver != nil && appends(l.shortName(call)):
		l.writesTo(receiver, types.ExprString(call.Fun))
	case receiver != nil && l.isMap(receiver) && len(call.Args) == 1: // a set
	case len(call.Args) > 0 && l.isKey(call.Args[0]) && strutil.HasAnyPrefix(l.shortName(call), "Set", "Store", "Put", "Del", "Remove", "WriteFile", "Mkdir"):
	case receiver != nil && l.isMap(receiver) && len(call.Args) > 0 && l.isKey(call.Args[0]):
	case l.leavesTrail(call), l.runsTable(call):
		l.fail(finding.Error, types.ExprString(call.Fun)+" is called in map order, and its effects come in that order")
	default:
		l.fail(finding.Warning, types.ExprString(call.Fun)+" is called in map order, and may have side effects")
	}
}

// leavesTrail reports whether a method that cannot be read is named for an effect whose order shows.
func (l *loop) leavesTrail(call *ast.CallExpr) bool {
	return l.receiver(call) != nil && startsWithWord(l.shortName(call), "Send", "Emit", "Publish", "Broadcast", "Dispatch", "Append", "Push", "Enqueue", "Schedule",
		"Transfer", "Pay", "Mint", "Burn", "Delegate", "Undelegate", "Slash", "Allocate", "Distribute", "Create", "Migrate", "Exec", "Execute", "Apply",
		"InitGenesis", "BeginBlock", "EndBlock")
}

// runsTable matches the functions of a table that each get the same state, and a workflow's cancel functions.
func (l *loop) runsTable(call *ast.CallExpr) bool {
	if l.function(call.Fun) != nil || !l.varies(call.Fun) {
		return false
	}
	name := types.TypeString(types.Unalias(l.info.TypeOf(call.Fun)), nil)
	return slices.ContainsFunc(call.Args, l.isShared) || name == "go.temporal.io/sdk/internal.CancelFunc" || name == "go.uber.org/cadence/internal.CancelFunc"
}

func startsWithWord(name string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || rest[0] < 'a')
	})
}

// burnsGas matches a use of a Cosmos store or gas meter, or a call of a keeper with the context.
func (l *loop) burnsGas(call *ast.CallExpr) bool {
	receiver := l.receiver(call)
	if receiver == nil || l.info.TypeOf(receiver) == nil {
		return false
	}
	name := l.info.TypeOf(receiver).String()
	return strings.HasSuffix(name, "KVStore") || strings.HasSuffix(name, "GasMeter") || strings.HasSuffix(name, "/prefix.Store") ||
		strings.HasSuffix(name, "Keeper") && len(call.Args) > 0 && strings.HasSuffix(types.TypeString(l.info.TypeOf(call.Args[0]), nil), ".Context")
}

func appends(method string) bool {
	switch method {
	case "Write", "WriteString", "WriteByte", "WriteRune", "Encode", "PushBack", "PushFront":
		return true
	}
	return false
}

func (l *loop) writesTo(out ast.Expr, name string) {
	if !l.onlyLogged(out) {
		l.fail(finding.Error, name+" writes in map order")
	}
}

// libraryCall judges the calls whose effects are known, and reports whether call is one.
func (l *loop) libraryCall(call *ast.CallExpr) bool {
	name, short, receiver := l.callee(call), l.shortName(call), l.receiver(call)
	switch {
	case l.isLog(call):
	case name == "delete" || name == "(*sync.Map).Delete":
		l.changes = true
	case name == "panic":
		if l.caller == nil && l.varies(call) {
			l.fail(finding.Warning, "if several entries fail, map order decides which one panics")
		}
	case strutil.HasAnyPrefix(name, "fmt.Print", "print", "fmt.Fprint", "io.WriteString", "io.Copy", "encoding/binary.Write"):
		switch {
		case !l.varies(call):
		case strutil.HasAnyPrefix(name, "fmt.Print", "print"):
			l.fail(finding.Error, name+" writes in map order")
		case !l.perEntry(call.Args[0]):
			l.writesTo(call.Args[0], name)
		}
	case isWorkflowCall(name, "Execute", "Signal", "NewTimer", "Sleep", "SideEffect", "Go", "RequestCancel", "MutableSideEffect", "GetVersion", "Upsert", "SetUpdateHandler"):
		l.fail(finding.Error, "workflow."+short+" issues commands in map order, so a replay will not match the history")
	case strutil.HasAnyPrefix(name, "(go.temporal.io/sdk/internal.Selector).Add", "(go.uber.org/cadence/internal.Selector).Add"):
		if !l.perEntry(receiver) {
			l.fail(finding.Error, "cases are added to a selector in map order, and it takes the first that is ready")
		}
	case isWorkflowCall(name, "SetQueryHandler"):
	case strutil.HasAnyPrefix(name, "(*math/rand.Rand).", "(*math/rand/v2.Rand)."):
		if !l.perEntry(receiver) {
			l.fail(finding.Error, "random numbers are dealt to the entries in map order")
		}
	case strings.HasPrefix(name, "(*math/big."):
		l.bigCall(call, receiver)
	case strutil.HasAnyPrefix(name, "sync/atomic.Add", "(*sync/atomic.") && strings.HasPrefix(short, "Add"):
		l.changes = true
	case name == "maps.Copy" || name == "copy":
		if !l.perEntry(call.Args[0]) && l.varies(call) {
			l.fail(finding.Warning, name+" overwrites "+types.ExprString(call.Args[0])+" in map order")
		}
	default:
		return name == "close" || name == "clear" || strutil.HasAnyPrefix(name,
			"sort.", "slices.", "maps.", "fmt.", "errors.", "(*sync.Mutex)", "(*sync.RWMutex)", "(*sync.WaitGroup)")
	}
	return true
}

// bigCall judges z.Op(x, y), which stores in z.
func (l *loop) bigCall(call *ast.CallExpr, z ast.Expr) {
	if z == nil || l.perEntry(z) || len(call.Args) == 0 || !types.Identical(l.info.TypeOf(call), types.NewPointer(dereference(l.info.TypeOf(z)))) {
		return
	}
	l.changes = true
	accumulates := slices.ContainsFunc(call.Args, func(e ast.Expr) bool { return l.placeOf(e) == l.placeOf(z) })
	switch op := l.shortName(call); {
	case !accumulates: // a temporary, or the best so far
	case strings.HasPrefix(l.callee(call), "(*math/big.Float)"):
		l.fail(finding.Warning, "floats are combined into "+types.ExprString(z)+" in map order, and rounding depends on that order")
	case op != "Mod":
		l.updates = append(l.updates, update{stmt: call, target: z, kind: strings.Replace(op, "Sub", "Add", 1)})
	}
}

func dereference(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// madeForEffect reports whether a call gives its caller nothing but perhaps an error.
func (l *loop) madeForEffect(call *ast.CallExpr) bool {
	if l.isDropped(call) {
		return true
	}
	if results, ok := l.info.TypeOf(call).(*types.Tuple); ok && results.Len() > 1 && l.leavesTrail(call) && types.IsInterface(l.info.TypeOf(l.receiver(call))) {
		return true
	}
	name := l.shortName(call)
	if n := len(call.Args); n > 1 { // a decoder that fills a variable of this pass
		if out, ok := call.Args[n-1].(*ast.UnaryExpr); ok && l.owns(l.object(out.X)) && l.isBlank(out.X) {
			return false
		}
	}
	return name == "yield" || strings.HasPrefix(name, "Write") || l.isError(call) && !strutil.HasAnyPrefix(name, "Valid", "Check", "Verify", "Err", "Unmarshal", "Wrap", "New")
}

// isBlank reports whether a variable is declared without a value.
func (l *loop) isBlank(variable ast.Expr) bool {
	return slices.ContainsFunc(l.writes(variable), func(w write) bool {
		spec, ok := w.stmt.(*ast.ValueSpec)
		return ok && len(spec.Values) == 0
	})
}

// isShared reports whether all passes could change the same thing through e.
func (l *loop) isShared(e ast.Expr) bool {
	switch l.underlying(e).(type) {
	case *types.Basic, *types.Struct, *types.Array:
		return false
	}
	return l.placeOf(e).root != nil && !l.perEntry(e) && l.info.TypeOf(e).String() != "context.Context"
}

// helperCall judges the body of a called function as if it stood in the loop.
func (l *loop) helperCall(call *ast.CallExpr, h *helper) {
	inner := h.newLoop(h.node, h.body, l.seq)
	inner.caller, inner.shared = l, map[types.Object]place{}
	bind := func(param types.Object, arg ast.Expr) {
		if param == nil || arg == nil {
			return
		}
		inner.owned[param] = l.perEntry(arg) || l.varies(arg) && !l.isShared(arg)
		inner.shared[param] = l.placeOf(arg)
		if l.isKey(arg) {
			inner.keys[place{root: param}] = true
		}
	}
	bind(h.self, l.receiver(call))
	for i, arg := range call.Args[:min(len(call.Args), len(h.params))] {
		bind(h.params[i], arg)
	}
	// A parameter that is passed by value is the callee's own, even when every pass gives the same.
	for param, owned := range inner.owned {
		if _, basic := param.Type().Underlying().(*types.Basic); basic && !owned {
			delete(inner.owned, param)
		}
	}
	inner.judge()
	l.changes = l.changes || inner.changes
	for _, e := range inner.lasting {
		if outer, ok := inner.shared[e.at.root]; ok {
			e.at = place{outer.root, outer.path + e.at.path}
		}
		l.addEffect(effect{call, e.at, e.what})
	}
	for _, site := range h.sites {
		if l.caller == nil {
			site.Why = "in " + types.ExprString(call.Fun) + ", " + site.Why
		}
		l.fail(site.Severity, site.Why)
	}
}
