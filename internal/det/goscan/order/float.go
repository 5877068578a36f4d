package order

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// checkFused reports a sum with an unrounded product, which the language lets
// a compiler compute in one instruction with one rounding.
func (c *checker) checkFused(pos token.Pos, op token.Token, x, y ast.Expr) {
	adds := op == token.ADD || op == token.SUB || op == token.ADD_ASSIGN || op == token.SUB_ASSIGN
	if adds && c.is(x, types.IsFloat) && (c.isProduct(x) || c.isProduct(y)) {
		c.found(pos, detrule.Float, finding.Warning, "fused multiply-add",
			"arm64 and GOAMD64=v3 skip the rounding of this product and other targets do not; a conversion such as float64(x*y) forces it")
	}
}

func (c *checker) isProduct(e ast.Expr) bool {
	if c.info.Types[e].Value != nil {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return e.Op == token.MUL && !c.scalesExactly(e.X) && !c.scalesExactly(e.Y)
	case *ast.UnaryExpr:
		return (e.Op == token.SUB || e.Op == token.ADD) && c.isProduct(e.X)
	case *ast.Ident:
		for _, w := range slices.Backward(c.writes(e)) {
			switch {
			case w.stmt.End() > e.Pos():
				continue
			case w.op == token.MUL_ASSIGN:
				return !c.scalesExactly(w.value)
			}
			return (w.op == token.DEFINE || w.op == token.ASSIGN) && w.value != nil && c.isProduct(w.value)
		}
	}
	return false
}

// scalesExactly reports whether e is zero or a power of two: such a product has nothing to round.
func (c *checker) scalesExactly(e ast.Expr) bool {
	f, ok := c.floatConstant(e)
	fraction, _ := math.Frexp(math.Abs(f))
	return ok && (fraction == 0.5 || f == 0)
}

func (c *checker) floatConstant(e ast.Expr) (float64, bool) {
	value := c.info.Types[e].Value
	if value == nil || value.Kind() != constant.Int && value.Kind() != constant.Float {
		return 0, false
	}
	f, _ := constant.Float64Val(value)
	return f, true
}

// checkConversion reports a float that is known not to fit its integer type.
func (c *checker) checkConversion(call *ast.CallExpr) {
	if !c.isConversion(call) || !c.is(call.Args[0], types.IsFloat) || c.info.Types[call].Value != nil {
		return
	}
	target, ok := c.underlying(call).(*types.Basic)
	if !ok || target.Info()&types.IsInteger == 0 {
		return
	}
	if f, known := c.knownFloat(call.Args[0]); known && !fits(f, target) {
		c.found(call.Pos(), detrule.Float, finding.Error, "float to "+target.Name()+" out of range",
			"the value does not fit, and each processor then gives a different integer")
	}
}

func (c *checker) knownFloat(e ast.Expr) (float64, bool) {
	e = c.resolve(e)
	if call, ok := e.(*ast.CallExpr); ok {
		if name := c.callee(call); name == "math.Inf" || name == "math.NaN" {
			return math.Inf(1), true
		}
	}
	return c.floatConstant(e)
}

func fits(f float64, integer *types.Basic) bool {
	bits := 8 * int((&types.StdSizes{WordSize: 8, MaxAlign: 8}).Sizeof(integer))
	f = math.Trunc(f)
	if integer.Info()&types.IsUnsigned != 0 {
		return f >= 0 && f < math.Ldexp(1, bits)
	}
	return f >= -math.Ldexp(1, bits-1) && f < math.Ldexp(1, bits-1)
}

// checkStrictFloats reports the first float of each statement.
func (c *checker) checkStrictFloats() {
	reported := map[ast.Node]bool{}
	ast.PreorderStack(c.body, nil, func(n ast.Node, stack []ast.Node) bool {
		e, ok := n.(ast.Expr)
		if !ok {
			return true
		}
		if !c.is(e, types.IsFloat|types.IsComplex) {
			// An integer constant such as int64(1e6) is worked out exactly by the compiler.
			return c.info.Types[e].Value == nil
		}
		for _, outer := range slices.Backward(stack) {
			if _, ok := outer.(ast.Stmt); !ok {
				continue
			}
			if !reported[outer] {
				reported[outer] = true
				name := types.TypeString(types.Default(c.info.TypeOf(e)), types.RelativeTo(c.pkg))
				c.found(e.Pos(), detrule.StrictFloat, detrule.StrictFloat.Severity, name, "strict mode allows no floating point")
			}
			break
		}
		return false
	})
}
