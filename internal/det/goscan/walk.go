package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"strconv"

	"github.com/assay-dev/assay/internal/det/goscan/order"
	"github.com/assay-dev/assay/internal/finding"
)

// A walker fills in one node from the syntax of its body, in source order.
type walker struct {
	*summarizer
	*scope
	node    *Node
	sig     *types.Signature
	extent  ast.Node // the innermost function
	literal bool
	caching bool // within a branch that fills a cache
}

// A scope is what a declaration shares with the literals in it.
type scope struct {
	body     *ast.BlockStmt
	values   order.Body
	spans    []span // outer before inner
	states   map[types.Object]Ref
	zones    map[types.Object]Ref
	params   map[types.Object]*Node // those never assigned to, with their function
	closures map[types.Object]Ref   // the local variables that only ever hold one literal
	callable map[types.Object]Ref   // the parameters that are functions, with their places
	passed   map[ast.Expr]Ref       // the functions that are given as such a parameter
}

type span struct {
	syntax ast.Node
	node   *Node // nil for code that is not followed
}

func (s *summarizer) newWalker(node *Node, body *ast.BlockStmt) *walker {
	return &walker{summarizer: s, node: node, extent: body, scope: &scope{
		body: body, states: map[types.Object]Ref{}, zones: map[types.Object]Ref{}, params: map[types.Object]*Node{},
		closures: map[types.Object]Ref{}, callable: map[types.Object]Ref{}, passed: map[ast.Expr]Ref{},
		values: order.NewBody(s.info, s.pkg.Types, body, s.order),
	}}
}

// enter binds a function's parameters to their places.
func (w *walker) enter(sig *types.Signature) {
	w.sig = sig
	for result := range sig.Results().Variables() {
		w.node.ReturnsFunc = w.node.ReturnsFunc || signature(result.Type()) != nil
	}
	bind := func(v *types.Var, number int) {
		place := w.ref(w.node).place(strconv.Itoa(number))
		w.states[v], w.zones[v], w.params[v] = place, place, w.node
		if signature(v.Type()) != nil {
			w.callable[v] = place
		}
	}
	if sig.Recv() != nil {
		bind(sig.Recv(), 0)
	}
	for i := range sig.Params().Len() {
		bind(sig.Params().At(i), i+1)
	}
}

func (w *walker) site(pos token.Pos, rule finding.Rule, severity finding.Severity, operation, does string) {
	w.node.Sites = append(w.node.Sites, Site{w.position(pos), rule.ID, severity, operation, operation + " " + does, false})
}

func (w *walker) edge(to Ref, pos token.Pos, once bool) {
	w.node.Edges = append(w.node.Edges, Edge{To: to, At: w.position(pos), Once: once})
}

func (w *walker) walk(n ast.Node) {
	if n != nil {
		ast.Inspect(n, w.visit)
	}
}

func (w *walker) visit(n ast.Node) bool {
	w.concurrency(n)
	switch n := n.(type) {
	case *ast.ExprStmt:
		return !w.counts(n.X)
	case *ast.CallExpr:
		w.call(n)
	case *ast.GoStmt:
		w.spawn(n.Call.Fun, func() { w.call(n.Call) })
	case *ast.FuncLit, *ast.Ident, *ast.SelectorExpr:
		if e, ok := n.(ast.Expr); ok {
			w.operand(e, Ref{})
		}
	case *ast.CompositeLit:
		w.composite(n)
	case *ast.AssignStmt:
		w.assign(n.Lhs, n.Rhs, n.Tok)
	case *ast.ValueSpec:
		names := make([]ast.Expr, len(n.Names))
		for i, name := range n.Names {
			names[i] = name
		}
		w.assign(names, n.Values, token.DEFINE)
	case *ast.IncDecStmt:
		w.target(n.X)
	case *ast.ReturnStmt:
		w.returns(n)
	case *ast.SendStmt:
		w.walk(n.Chan)
		w.write(w.state(n.Chan), n.Pos(), "send on "+types.ExprString(n.Chan))
		w.store(n.Value, element(w.info.TypeOf(n.Chan)), Ref{})
	case *ast.RangeStmt:
		w.ranges(n)
	case *ast.IfStmt:
		w.branch(n)
	default:
		return true
	}
	return false
}

// branch walks an if statement. A time that only one arm converts keeps its zone.
func (w *walker) branch(n *ast.IfStmt) {
	w.walk(n.Init)
	w.walk(n.Cond)
	w.commandsByReplay(n)
	caching, zones := w.caching, maps.Clone(w.zones)
	w.caching = caching || w.lazyInit(n)
	w.walk(n.Body)
	w.caching = caching
	if n.Else != nil {
		w.walk(n.Else)
		return
	}
	for v, zone := range zones {
		if zone == localZone() {
			w.zones[v] = zone
		}
	}
}

// operand handles a name or a literal that is used as a value, and stored in field if that is known.
func (w *walker) operand(e ast.Expr, field Ref) {
	if fn, ok := w.function(e); ok {
		if sig := signature(w.info.TypeOf(e)); sig != nil {
			w.node.Values = append(w.node.Values, Value{fn, shape(sig), field.Name, w.receiver(e) != nil, w.kept[e], w.passed[e]})
		}
		return
	}
	obj := w.object(e)
	if leaked := fieldRef(obj); leaked.known() && signature(obj.Type()) != nil {
		w.node.Leaks = append(w.node.Leaks, leaked.Name)
	} else if param, ok := w.callable[obj]; ok {
		w.node.Leaks = append(w.node.Leaks, param.String())
	}
	w.read(e)
}

// read follows the package variable that a name or a selector uses.
func (w *walker) read(e ast.Expr) {
	w.readWire(w.object(e))
	w.readField(e)
	if ref, ok := packageVar(w.object(e)); ok {
		if !w.trusted(ref) {
			w.edge(ref, e.Pos(), true)
		} else if effect := variableEffect(ref); effect.found() {
			w.effect(e.Pos(), ref, effect)
		}
	} else if c, ok := w.object(e).(*types.Const); ok && c.Pkg() != nil && c.Pkg().Path() == "runtime" {
		w.effect(e.Pos(), Ref{"runtime", c.Name()}, environment(true).doubtful())
	} else if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		w.walk(sel.X)
	}
}

// function returns the node of the function that e plainly is.
func (w *walker) function(e ast.Expr) (Ref, bool) {
	if lit, ok := ast.Unparen(e).(*ast.FuncLit); ok {
		inner := w.nested(lit)
		if sig := signature(w.info.TypeOf(lit)); sig != nil {
			inner.enter(sig)
		}
		inner.walk(lit.Body)
		return w.ref(inner.node), true
	}
	fn, ok := w.object(e).(*types.Func)
	if !ok {
		closure, plain := w.closures[w.object(e)]
		return closure, plain
	}
	recv := w.receiver(e)
	w.walk(recv)
	w.instantiate(e)
	ref := funcRef(fn)
	if !abstract(fn) && !w.trusted(ref) {
		w.passReceiver(fn, recv)
		return ref, true
	}
	// A value with no source of its own gets a node that does what a call of it would.
	inner := w.nested(e)
	inner.invoke(fn, &ast.CallExpr{Fun: e}, recv)
	return w.ref(inner.node), true
}

func (w *walker) nested(e ast.Expr) *walker {
	inner := *w
	inner.node = w.newNode(w.node.Name+"$"+strconv.Itoa(len(w.spans)+1), e.Pos())
	inner.extent, inner.literal = e, true
	w.spans = append(w.spans, span{e, inner.node})
	return &inner
}

func (w *walker) ranges(n *ast.RangeStmt) {
	if signature(w.info.TypeOf(n.X)) != nil {
		w.callback(n.X, false)
	} else {
		w.walk(n.X)
	}
	for _, target := range []ast.Expr{n.Key, n.Value} {
		if target != nil && n.Tok == token.ASSIGN {
			w.target(target)
		}
	}
	if v := w.object(n.Value); v != nil && n.Tok == token.DEFINE {
		w.states[v] = w.state(n.X)
	}
	w.walk(n.Body)
}
