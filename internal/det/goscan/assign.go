package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
)

// store walks a value that goes into a place of type to.
func (w *walker) store(e ast.Expr, to types.Type, field Ref) {
	w.convert(w.info.TypeOf(e), to)
	if field.known() && signature(to) != nil && w.plainFunction(e) {
		if w.trusted(field) {
			w.callback(e, false) // such as sync.Pool.New, which that package calls
		} else {
			w.operand(e, field)
		}
		return
	}
	if to != nil && types.IsInterface(to) && w.plainFunction(e) {
		w.callback(e, false)
		w.node.Edges[len(w.node.Edges)-1].Held = len(methodNames(to)) == 0
		w.operand(e, Ref{})
		return
	}
	if from := w.info.TypeOf(e); isCancel(to) && signature(from) != nil && !isCancel(from) {
		w.callback(e, false)
		return
	}
	w.walk(e)
}

func (w *walker) plainFunction(e ast.Expr) bool {
	_, literal := ast.Unparen(e).(*ast.FuncLit)
	_, declared := w.object(e).(*types.Func)
	return literal || declared
}

func element(t types.Type) types.Type {
	if t, ok := underlying(t).(interface{ Elem() types.Type }); ok {
		return t.Elem()
	}
	return nil
}

func (w *walker) composite(lit *ast.CompositeLit) {
	t := underlying(deref(w.info.TypeOf(lit)))
	for i, value := range lit.Elts {
		var key ast.Expr
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			key, value = pair.Key, pair.Value
		}
		fields, ok := t.(*types.Struct)
		if !ok {
			if m, ok := t.(*types.Map); ok && key != nil {
				w.store(key, m.Key(), Ref{})
			}
			w.keep(value)
			w.store(value, element(t), Ref{})
			continue
		}
		field := w.object(key)
		if key == nil && i < fields.NumFields() {
			field = fields.Field(i)
		}
		if field != nil {
			w.setWire(field)
			w.expires(field, value)
			w.store(value, field.Type(), fieldRef(field))
			w.timeFlow(w.zone(value), fieldRef(field))
		}
	}
}

func (w *walker) assign(lhs, rhs []ast.Expr, op token.Token) {
	for i, value := range rhs {
		if len(lhs) == len(rhs) && op == token.DEFINE && w.namesClosure(lhs[i], value) {
			w.closures[w.object(lhs[i])], _ = w.function(value)
			continue
		}
		if len(lhs) == len(rhs) {
			_, entry := lhs[i].(*ast.IndexExpr)
			if _, shared := packageVar(w.object(lhs[i])); entry || shared {
				w.keep(value)
			}
			w.store(value, w.info.TypeOf(lhs[i]), fieldRef(w.object(lhs[i])))
			continue
		}
		w.walk(value)
		if tuple, ok := w.info.TypeOf(value).(*types.Tuple); ok {
			for j := range min(len(lhs), tuple.Len()) {
				w.convert(tuple.At(j).Type(), w.info.TypeOf(lhs[j]))
			}
		}
	}
	for i, target := range lhs {
		if op != token.DEFINE {
			w.setWire(w.object(target))
			w.target(target)
		}
		var value ast.Expr
		if i < len(rhs) {
			value = rhs[i]
		}
		w.bind(target, value)
	}
}

// bind remembers what state and what zone the target of an assignment has from here on.
func (w *walker) bind(target, value ast.Expr) {
	obj, state, zone := w.object(target), w.state(value), w.zone(value)
	if variable, ok := packageVar(obj); ok {
		w.timeFlow(zone, variable)
	} else if sel, ok := ast.Unparen(target).(*ast.SelectorExpr); ok {
		w.timeFlow(zone, fieldRef(obj))
		// A copy whose reference is replaced no longer shares it with the original.
		if _, copied := underlying(w.info.TypeOf(sel.X)).(*types.Struct); copied && refers(w.info.TypeOf(target)) {
			delete(w.states, w.object(sel.X))
		}
	} else if obj != nil {
		w.states[obj], w.zones[obj] = state, zone
		delete(w.params, obj)
	}
}

func (w *walker) returns(n *ast.ReturnStmt) {
	if w.sig == nil {
		return
	}
	place := w.ref(w.node).place(results)
	for _, value := range n.Results {
		if sig := signature(w.info.TypeOf(value)); sig != nil && sig.Params().Len() > 0 { // one without is mostly a clean-up
			w.keep(value)
		}
	}
	for i, value := range n.Results {
		if tuple, ok := w.info.TypeOf(value).(*types.Tuple); ok {
			for j := range min(tuple.Len(), w.sig.Results().Len()) {
				w.convert(tuple.At(j).Type(), w.sig.Results().At(j).Type())
			}
			w.walk(value)
		} else if i < w.sig.Results().Len() {
			w.store(value, w.sig.Results().At(i).Type(), Ref{})
		}
		w.timeFlow(w.zone(value), place)
		if state := w.state(value); !state.isPlace() {
			w.alias(state, place)
		}
	}
}
