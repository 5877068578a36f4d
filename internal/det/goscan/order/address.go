package order

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

const addressVaries = "an address differs from run to run"

func (c *checker) checkAddress(call *ast.CallExpr) {
	if c.isConversion(call) {
		if c.underlying(call) == types.Typ[types.Uintptr] && c.underlying(call.Args[0]) == types.Typ[types.UnsafePointer] && !c.staysRelative(call) {
			c.found(call.Pos(), detrule.Address, finding.Error, "uintptr of a pointer", addressVaries)
		}
		return
	}
	fn := c.function(call.Fun)
	if fn == nil || fn.Pkg() == nil {
		return
	}
	switch fn.Pkg().Path() {
	case "reflect":
		if (fn.Name() == "Pointer" || fn.Name() == "UnsafeAddr") && !c.staysRelative(call) {
			c.found(call.Pos(), detrule.Address, finding.Error, "reflect.Value."+fn.Name(), addressVaries)
		}
	case "fmt":
		c.checkPrinted(call, fn)
	}
}

// staysRelative reports whether an address only serves to test identity, to
// find a function's name, or to make another pointer.
func (c *checker) staysRelative(address ast.Expr) bool {
	switch p := c.parent(address).(type) {
	case *ast.BinaryExpr:
		return p.Op == token.EQL || p.Op == token.NEQ || c.staysRelative(p)
	case *ast.IndexExpr:
		return c.isMap(p.X)
	case *ast.CallExpr:
		return c.callee(p) == "runtime.FuncForPC" || c.isConversion(p) && c.underlying(p) == types.Typ[types.UnsafePointer]
	case *ast.AssignStmt:
		if len(p.Lhs) != 1 || p.Tok != token.DEFINE {
			return false
		}
		for _, id := range c.indexed().mentions[c.object(p.Lhs[0])] {
			if id.Pos() > p.End() && !c.staysRelative(id) {
				return false
			}
		}
		return true
	}
	return false
}

func (c *checker) isMap(e ast.Expr) bool {
	_, ok := c.underlying(e).(*types.Map)
	return ok
}

func (c *checker) checkPrinted(call *ast.CallExpr, fn *types.Func) {
	first := fn.Signature().Params().Len() - 1
	if !fn.Signature().Variadic() || strings.Contains(strings.ToLower(fn.Name()), "scan") || len(call.Args) <= first || c.onlyObserved(call, map[types.Object]bool{}) || c.isLog(call) {
		return
	}
	args := call.Args[first:]
	var verbs []verb
	if strings.HasSuffix(fn.Name(), "f") && first > 0 {
		if format := c.info.Types[c.resolve(call.Args[first-1])].Value; format != nil && format.Kind() == constant.String {
			verbs = parseVerbs(constant.StringVal(format))
		}
	} else {
		for i := range args {
			verbs = append(verbs, verb{'v', i, false})
		}
	}
	for _, v := range verbs {
		switch {
		case v.letter == 'p':
			c.found(call.Pos(), detrule.Address, finding.Error, "%p", addressVaries)
		case v.plus && v.letter == 'v' && v.arg < len(args) && c.isError(args[v.arg]) && c.errorsHoldStacks():
			c.found(call.Pos(), detrule.Environment, detrule.Environment.Severity, "%+v of an error", "it prints the error's stack, whose paths depend on the build")
		case v.arg < len(args) && !call.Ellipsis.IsValid() && strings.ContainsRune("vdxXsob", v.letter):
			c.checkOperand(call, args[v.arg])
		}
	}
}

func (c *checker) errorsHoldStacks() bool {
	return slices.ContainsFunc(c.pkg.Imports(), func(pkg *types.Package) bool {
		return slices.Contains([]string{"github.com/pkg/errors", "github.com/cockroachdb/errors", "cosmossdk.io/errors", "golang.org/x/xerrors"}, pkg.Path())
	})
}

func (c *checker) checkOperand(call *ast.CallExpr, arg ast.Expr) {
	t := c.info.TypeOf(arg)
	if t == nil || !showsAddress(t, 0, true) {
		return
	}
	severity, why := finding.Warning, "it holds a pointer, channel or function, which prints as an address unless it is nil"
	if strutil.HasAnyPrefix(c.shortName(call), "Sprint", "Fprint", "Append") { // text that is kept, unlike most errors and messages
		severity = finding.Error
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok && !isComposite(pointer.Elem()) {
		severity, why = finding.Error, "this pointer prints as its address, not as the value behind it"
	}
	c.found(call.Pos(), detrule.Address, severity, "printing "+types.TypeString(t, (*types.Package).Name), why)
}

// showsAddress follows fmt: only an outermost pointer to a composite is
// followed, and methods cannot be called through an unexported field.
func showsAddress(t types.Type, depth int, exported bool) bool {
	if depth > 5 || exported && printsItself(t) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return depth > 0 || !isComposite(u.Elem()) || showsAddress(u.Elem(), 1, exported)
	case *types.Chan, *types.Signature:
		return true
	case *types.Basic:
		return u.Kind() == types.UnsafePointer
	case *types.Map:
		return showsAddress(u.Key(), depth+1, exported) || showsAddress(u.Elem(), depth+1, exported)
	case interface{ Elem() types.Type }:
		return showsAddress(u.Elem(), depth+1, exported)
	case *types.Struct:
		for field := range u.Fields() {
			if showsAddress(field.Type(), depth+1, exported && field.Exported()) {
				return true
			}
		}
	}
	return false
}

func isComposite(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array, *types.Slice, *types.Map:
		return true
	}
	return false
}

func printsItself(t types.Type) bool {
	for method := range types.NewMethodSet(t).Methods() {
		switch method.Obj().Name() {
		case "String", "Error", "Format", "GoString":
			return true
		}
	}
	return false
}

// A verb is one directive of a format, with the operand that it prints.
type verb struct {
	letter rune
	arg    int
	plus   bool
}

func parseVerbs(format string) []verb {
	var verbs []verb
	arg, open := 0, false
	for i, r := range format {
		switch {
		case !open:
			open = r == '%'
		case r == '%':
			open = false
		case r == '*':
			arg++
		case r == '[':
			digits, _, _ := strings.Cut(format[i+1:], "]")
			if n, err := strconv.Atoi(digits); err == nil && n > 0 {
				arg = n - 1
			}
		case !strings.ContainsRune("+-# .0123456789]", r):
			verbs = append(verbs, verb{r, arg, format[i-1] == '+'})
			arg, open = arg+1, false
		}
	}
	return verbs
}
