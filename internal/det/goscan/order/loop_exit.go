package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// This file judges the ways out of a loop, which let map order pick among the entries.

// certainty grades a choice among entries: a search by equality, or by a test that
// cannot be read, may well have a single match.
func (l *loop) certainty(choice ast.Node) finding.Severity {
	for _, cond := range l.conditions(choice) {
		test, ok := l.parent(ast.Unparen(cond)).(*ast.IfStmt)
		if !ok || l.mayMatchOnce(cond, within(choice.Pos(), test.Body)) {
			return finding.Warning
		}
	}
	return finding.Error
}

// mayMatchOnce reports whether there may be only one entry for which cond has the given value.
func (l *loop) mayMatchOnce(cond ast.Expr, value bool) bool {
	switch test := l.resolve(cond).(type) {
	case *ast.UnaryExpr:
		return l.mayMatchOnce(test.X, !value)
	case *ast.BinaryExpr:
		if test.Op == token.LAND || test.Op == token.LOR {
			return l.mayMatchOnce(test.X, value) || l.mayMatchOnce(test.Y, value)
		}
		return !isOrdering(test.Op) && (test.Op == token.EQL) == value
	case *ast.CallExpr:
		return value && !strutil.HasAnyPrefix(l.callee(test), "strings.Has", "strings.Contains", "bytes.Has", "slices.Contains", "(*regexp.Regexp).Match")
	}
	return false
}

// judgeExits reports a return that skips the lasting effects of the remaining passes.
func (l *loop) judgeExits() {
	for _, exit := range l.returns {
		for _, effect := range l.lasting {
			if block := l.blockOf(exit); block == l.block || !within(effect.stmt.Pos(), block) {
				l.fail(l.exitCertainty(exit), "the loop returns early, so map order decides how often "+effect.what)
			}
		}
	}
}

// exitCertainty is lower for a failure, after which a caller mostly drops what was done.
func (l *loop) exitCertainty(exit *ast.ReturnStmt) finding.Severity {
	if slices.ContainsFunc(exit.Results, l.isError) {
		return finding.Warning
	}
	return finding.Error
}

// An effect is a change that each pass adds to something that outlives the function.
type effect struct {
	stmt ast.Node
	at   place // without a root if it is not known
	what string
}

func (l *loop) addEffect(e effect) {
	// A named result is replaced by what the early return gives.
	if v, ok := e.at.root.(*types.Var); ok && v.Kind() == types.ResultVar {
		return
	}
	if !l.owns(e.at.root) && l.outlives(e.at) {
		l.lasting = append(l.lasting, e)
	}
}

// namesEntry reports whether an error is made of the entry, and does not just pass another on.
func (l *loop) namesEntry(err ast.Expr) bool {
	h, made := l.errorsOf(err)
	return contains(err, func(e ast.Expr) bool { return l.object(e) != nil && !l.isError(e) && l.varies(e) }) ||
		slices.ContainsFunc(made, func(err ast.Expr) bool {
			return contains(err, func(e ast.Expr) bool { return l.object(e) != nil && slices.Contains(h.params, l.object(e)) })
		})
}

// isOneError reports whether err comes from a function that can fail in one way only.
func (l *loop) isOneError(err ast.Expr) bool {
	h, made := l.errorsOf(err)
	return len(made) > 0 && !slices.ContainsFunc(made, func(other ast.Expr) bool {
		return !same(other, made[0]) || contains(other, func(e ast.Expr) bool {
			call, called := e.(*ast.CallExpr)
			return called && !strutil.HasAnyPrefix(l.callee(call), "errors.New", "fmt.Errorf") || l.object(e) != nil && within(l.object(e).Pos(), h.node)
		})
	})
}

// errorsOf returns the readable function that err comes from, and the errors that it returns.
func (l *loop) errorsOf(err ast.Expr) (h *helper, made []ast.Expr) {
	if call, ok := l.resolve(err).(*ast.CallExpr); ok && l.varies(call) {
		h = l.helperFor(call.Fun)
	}
	if h == nil {
		return nil, nil
	}
	for n := range ast.Preorder(h.body) {
		stmt, ok := n.(*ast.ReturnStmt)
		if ok && len(stmt.Results) != 1 {
			return nil, nil
		}
		if ok && !l.info.Types[stmt.Results[0]].IsNil() {
			made = append(made, stmt.Results[0])
		}
	}
	return h, made
}

// leaves reports whether a jump ends this loop. stack holds the nodes between the two.
func (l *loop) leaves(jump *ast.BranchStmt, stack []ast.Node) bool {
	if jump.Label != nil {
		label := l.info.Uses[jump.Label]
		own, ok := l.parent(l.node).(*ast.LabeledStmt)
		next := jump.Tok == token.CONTINUE && ok && own.Label.Name == jump.Label.Name
		return label != nil && !within(label.Pos(), l.block) && !next
	}
	return jump.Tok == token.BREAK && !slices.ContainsFunc(stack, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			return true
		}
		return false
	})
}

func (l *loop) judgeReturns() {
	if l.caller != nil {
		return
	}
	if !l.callback {
		defer l.judgeExits()
	}
	for _, stmt := range l.returns {
		if l.callback {
			if len(stmt.Results) == 1 && l.is(stmt.Results[0], types.IsBoolean) && types.ExprString(stmt.Results[0]) != "true" {
				l.stop = stmt
			}
			continue
		}
		for i, result := range stmt.Results {
			first := l.returns[0].Results
			switch {
			case !l.varies(result) && (len(first) != len(stmt.Results) || same(first[i], result)):
			case l.isError(result) && len(l.returns) == 1 && l.isOneError(result):
			case l.isError(result) && l.namesEntry(result):
				l.fail(finding.Error, "if several entries fail, map order decides which of them the error names")
			case l.isError(result) || len(first) == len(stmt.Results) && l.isError(first[i]):
				l.fail(finding.Warning, "if several entries fail, map order decides which error is returned")
			case l.varies(result):
				l.fail(l.certainty(stmt), "the first entry that matches is returned, and map order decides which is first")
			default:
				l.fail(finding.Warning, "the loop returns different results, and map order decides which it meets first")
			}
		}
	}
}
