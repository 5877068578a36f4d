package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// IsObserver reports whether a function writes to logs, metrics or traces. It goes by
// the name of the receiver's type, or of the package.
func IsObserver(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil {
		return false
	}
	if recv := fn.Signature().Recv(); recv != nil {
		if named, ok := types.Unalias(dereference(recv.Type())).(*types.Named); ok {
			name := strings.ToLower(named.Obj().Name())
			if strings.HasSuffix(name, "logger") || types.IsInterface(named) && (strings.Contains(name, "metric") || strutil.HasAnyPrefix(name, "telemetry", "histogram", "gauge", "tracer")) {
				return true
			}
		}
	}
	switch fn.Pkg().Name() {
	case "log", "slog", "zap", "logrus", "zerolog", "klog", "glog", "hclog", "logging",
		"metrics", "metric", "telemetry", "prometheus", "tally", "statsd", "opentracing":
		return true
	}
	return strings.HasPrefix(fn.Pkg().Path(), "go.opentelemetry.io/")
}

// isLog reports whether call writes to a log or a metric, which is no part of a result.
func (c *checker) isLog(call *ast.CallExpr) bool {
	if strings.HasPrefix(c.callee(call), "fmt.Fprint") {
		return types.ExprString(call.Args[0]) == "os.Stderr"
	}
	fn := c.function(call.Fun)
	// A package may be called log or metrics and yet be the code under check.
	return IsObserver(fn) && (c.declarationOf(fn) == nil || strings.Contains(fn.FullName(), "ogger)."))
}

// onlyObserved reports whether the value of e, and all that is computed from it, ends in logs or metrics.
func (c *checker) onlyObserved(e ast.Expr, seen map[types.Object]bool) bool {
	switch p := c.parent(e).(type) {
	case *ast.CallExpr:
		return c.argumentObserved(p, e, seen)
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.SelectorExpr, *ast.KeyValueExpr, *ast.CompositeLit:
		outer, _ := p.(ast.Expr)
		return c.onlyObserved(outer, seen)
	case *ast.AssignStmt:
		return !slices.ContainsFunc(p.Lhs, func(target ast.Expr) bool { return !c.variableObserved(c.object(target), seen) })
	case *ast.ValueSpec:
		return len(p.Names) == 1 && c.variableObserved(c.object(p.Names[0]), seen)
	case *ast.ReturnStmt:
		if len(p.Results) != 1 || c.inLiteral(p) || c.depth >= maxDepth {
			return false
		}
		callers := c.callers()
		return callers != nil && !slices.ContainsFunc(callers, func(caller callSite) bool { return !caller.onlyObserved(caller.call, seen) })
	case *ast.IfStmt:
		return p.Else == nil && len(p.Body.List) > 0 && c.onlyLogs(p.Body.List)
	}
	return false
}

// onlyLogs reports whether each statement writes to a log or a metric, and goes on.
func (c *checker) onlyLogs(statements []ast.Stmt) bool {
	return !slices.ContainsFunc(statements, func(stmt ast.Stmt) bool {
		statement, ok := stmt.(*ast.ExprStmt)
		if !ok {
			return true
		}
		call, ok := statement.X.(*ast.CallExpr)
		return !ok || !c.isLog(call) || strutil.HasAnyPrefix(c.shortName(call), "Fatal", "Panic")
	})
}

func (c *checker) argumentObserved(call *ast.CallExpr, arg ast.Expr, seen map[types.Object]bool) bool {
	switch {
	case c.isLog(call):
		return c.isDropped(call) || c.onlyObserved(call, seen)
	case c.isConversion(call), strutil.HasAnyPrefix(c.callee(call), "time.Since", "time.Until", "(time.Time).", "(time.Duration).", "fmt.Sprint", "strconv."):
		return c.onlyObserved(call, seen)
	}
	i := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return ast.Unparen(e) == arg })
	h := c.helperFor(call.Fun)
	return h != nil && c.depth < maxDepth && i >= 0 && i < len(h.params) && h.variableObserved(h.params[i], seen)
}

// isDropped reports whether a call is a statement of its own.
func (c *checker) isDropped(call *ast.CallExpr) bool {
	switch c.parent(call).(type) {
	case *ast.ExprStmt, *ast.DeferStmt:
		return true
	}
	return false
}

func (c *checker) variableObserved(v types.Object, seen map[types.Object]bool) bool {
	if v == nil || c.outlives(place{root: v}) {
		return false
	}
	if seen[v] {
		return true
	}
	seen[v] = true
	return !slices.ContainsFunc(c.indexed().mentions[v], func(id *ast.Ident) bool {
		w, written := c.writeTo(id)
		return (!written || w.op == token.AND) && !c.onlyObserved(id, seen)
	})
}

// isLogged reports whether n is part of what a call logs.
func (c *checker) isLogged(n ast.Node) bool {
	for {
		outer, ok := c.parent(n).(ast.Expr)
		if !ok {
			return false
		}
		if call, ok := outer.(*ast.CallExpr); ok && c.isLog(call) {
			return true
		}
		n = outer
	}
}

// onlyLogged reports whether text that the loop builds goes to a log and nowhere else.
func (l *loop) onlyLogged(text ast.Expr) bool {
	p, logged := l.placeOf(text), false
	if l.outlives(p) {
		return false
	}
	for _, id := range l.indexed().mentions[p.root] {
		if id.Pos() < l.node.End() {
			continue
		}
		if logged = l.isLogged(id); !logged {
			return false
		}
	}
	return logged
}
