package goscan

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// This file finds state in a root's receiver that belongs to one process, and yet decides a result.

func isReceiver(v types.Object) bool {
	recv, ok := v.(*types.Var)
	return ok && recv.Kind() == types.RecvVar
}

// container returns what e is a field, an element or the target of, or nil.
func container(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return e.X
	case *ast.IndexExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	}
	return nil
}

// ownField names the field that e selects from a receiver or from a keeper, as Type.field.
func (w *walker) ownField(e ast.Expr) Ref {
	sel, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || !fieldRef(w.object(sel)).known() {
		return Ref{}
	}
	owner := namedRef(w.info.TypeOf(sel.X))
	if !isReceiver(w.object(sel.X)) && !strings.HasSuffix(owner.Name, "Keeper") {
		return Ref{}
	}
	return Ref{owner.Pkg, owner.Name + "." + sel.Sel.Name}
}

// heldField returns the field of that kind which e is a part of.
func (w *walker) heldField(e ast.Expr) Ref {
	for ; e != nil; e = container(e) {
		if field := w.ownField(e); field.known() {
			return field
		}
	}
	return Ref{}
}

func (w *walker) readField(e ast.Expr) {
	if field := w.ownField(e); field.known() && !w.values.OnlyObservedHere(e) {
		w.node.Reads = append(w.node.Reads, Use{Of: field, At: w.position(e.Pos()), Operation: "read of " + types.ExprString(e)})
	}
}

// typeOf returns the type that a method or a field belongs to.
func typeOf(member Ref) Ref {
	member.Name, _, _ = strings.Cut(member.Name, ".")
	return member
}

func (r *reach) host() Host {
	if root := r.node(r.root); root != nil {
		return root.Host
	}
	return 0
}

// changeOfReceiver judges a write to what the root's receiver holds. That is the very job of
// a state machine, but a chain's state is in its store: a node that restarts has lost the rest.
func (r *reach) changeOfReceiver(write Use, v *visit) {
	owner := typeOf(write.Field)
	inMemory := r.host() == Chain && (owner == typeOf(r.root) || strings.HasSuffix(owner.Name, "Keeper") || strings.Contains(strings.ToLower(owner.Name), "cache"))
	// Without a context, a keeper's table may stand for the store. Its counter does not.
	inMemory = inMemory || r.host() == 0 && owner == typeOf(r.root) && strings.HasSuffix(owner.Name, "Keeper") && !write.Entry
	message := write.Operation
	switch {
	case write.Spends && r.host() != Workflow:
		message += " fills a cache that outlives the call, and a miss has effects that a hit has not"
	case inMemory && !write.Cache && write.Sure && r.readsField(write.Field):
		message += " keeps state in memory, outside the store, so a node that has restarted computes something else"
	default:
		return
	}
	r.hits = append(r.hits, hit{Site{write.At, detrule.GlobalState.ID, finding.Error, write.Operation, message, false}, v})
}

func (r *reach) readsField(field Ref) bool {
	return slices.ContainsFunc(r.visits, func(v *visit) bool {
		return slices.ContainsFunc(v.node.Reads, func(read Use) bool { return read.Of == field })
	})
}

// findSharedReads adds a workflow's reads of fields of its receiver that other code changes while it runs.
func (r *reach) findSharedReads() {
	if r.host() != Workflow {
		return
	}
	for _, v := range r.visits {
		for _, read := range v.node.Reads {
			if typeOf(read.Of) != typeOf(r.root) {
				continue
			}
			for _, node := range r.load(read.Of.Pkg).summary.Nodes {
				if slices.ContainsFunc(node.Writes, func(write Use) bool { return write.Field == read.Of && !write.Cache }) && r.runsBeside(Ref{read.Of.Pkg, node.Name}) {
					message := read.Operation + ", which " + node.Name + " can change between a run and its replay"
					r.hits = append(r.hits, hit{Site{read.At, detrule.GlobalState.ID, finding.Error, read.Operation, message, false}, v})
					break
				}
			}
		}
	}
}

// runsBeside reports whether a function is no part of a workflow, and is written to run at any time.
func (r *reach) runsBeside(ref Ref) bool {
	node := r.node(ref)
	return node != nil && node.Concurrent && node.Host != Workflow && !strings.Contains(ref.Name, "$") && !r.seen[visitKey{ref, false}] && !r.seen[visitKey{ref, true}]
}
