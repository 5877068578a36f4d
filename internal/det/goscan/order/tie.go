package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// checkTies reports a sort whose comparison can call two different elements equal.
// A comparison that cannot be read is trusted.
func (c *checker) checkTies(call *ast.CallExpr, s sequence) {
	name := c.callee(call)
	sorted := ast.Unparen(call.Args[0])
	var less *helper
	if len(call.Args) == 2 {
		less = c.helperFor(call.Args[1])
	} else {
		if reverse, ok := sorted.(*ast.CallExpr); ok && c.callee(reverse) == "sort.Reverse" {
			sorted = reverse.Args[0]
		}
		method, _, _ := types.LookupFieldOrMethod(c.info.TypeOf(sorted), true, c.pkg, "Less")
		fn, _ := method.(*types.Func)
		less = c.declaredHelper(fn)
	}
	if less == nil || len(less.params) != 2 || less.params[0] == nil {
		return
	}
	compared := comparison{less, strings.HasPrefix(name, "sort."), map[string]bool{}}
	compared.read()
	element := less.params[0].Type()
	if slice, ok := c.underlying(sorted).(*types.Slice); ok {
		element = slice.Elem()
	} else if compared.byIndex {
		return
	}
	if !compared.covers(element, "", 0) && !compared.coversKey(element, s) {
		c.found(call.Pos(), detrule.SortTie, compared.certainty(s), name,
			"the input is in map order ("+s.operation+") and the comparison covers neither the map's key nor the whole element, so tied elements stay in that order")
	}
}

// certainty is an error where the key is known, and what is compared is plainly something else.
func (m comparison) certainty(s sequence) finding.Severity {
	looksUp := contains(m.body, func(e ast.Expr) bool {
		entry, ok := e.(*ast.IndexExpr)
		return ok && m.isMap(entry.X)
	})
	if s.keyed && (looksUp || s.keyPath != "" && len(m.paths) > 0) {
		return finding.Error
	}
	return finding.Warning
}

// A comparison records which parts of two elements a function puts in order.
type comparison struct {
	*helper
	byIndex bool // its parameters are positions, not elements
	paths   map[string]bool
}

func (m comparison) read() {
	for n := range ast.Preorder(m.body) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if isOrdering(n.Op) || n.Op == token.SUB {
				m.note(n.X, n.Y)
			}
		case *ast.CallExpr:
			m.readCall(n)
		case *ast.UnaryExpr:
			if n.Op == token.NOT { // `!a.Done && b.Done` orders a flag
				m.note(n.X, n.X)
			}
		}
	}
}

func (m comparison) readCall(call *ast.CallExpr) {
	operands := call.Args
	if receiver := m.receiver(call); receiver != nil && len(operands) == 1 {
		operands = []ast.Expr{receiver, operands[0]}
	}
	if len(operands) < 2 {
		return
	}
	path, ok := m.pair(operands[len(operands)-2], operands[len(operands)-1])
	if !ok {
		return
	}
	h := m.helperFor(call.Fun)
	if h == nil || m.depth >= maxDepth {
		m.paths[path] = true
		return
	}
	h.params = append(h.params, h.self)
	inner := comparison{h, false, map[string]bool{}}
	inner.read()
	for part := range inner.paths {
		m.paths[path+part] = true
	}
}

func isOrdering(op token.Token) bool {
	return op == token.LSS || op == token.GTR || op == token.LEQ || op == token.GEQ
}

func (m comparison) note(x, y ast.Expr) {
	if path, ok := m.pair(x, y); ok {
		m.paths[path] = true
	}
}

// pair returns the part of the elements that both x and y name.
func (m comparison) pair(x, y ast.Expr) (string, bool) {
	a, okA := m.part(x)
	b, okB := m.part(y)
	return a, okA && okB && a == b
}

func (m comparison) part(e ast.Expr) (string, bool) {
	switch e := m.resolve(e).(type) {
	case *ast.Ident:
		return "", !m.byIndex && m.isParameter(e)
	case *ast.IndexExpr:
		if m.byIndex && m.isParameter(e.Index) {
			return "", true
		}
		path, ok := m.part(e.X)
		return path + "[" + types.ExprString(e.Index) + "]", ok
	case *ast.SelectorExpr:
		path, ok := m.part(e.X)
		return path + "." + e.Sel.Name, ok
	case *ast.CallExpr:
		if inner := m.lossless(e); inner != nil {
			return m.part(inner)
		}
		if len(e.Args) == 0 && m.receiver(e) != nil {
			path, ok := m.part(m.receiver(e))
			return path + "." + strings.TrimPrefix(m.shortName(e), "Get"), ok
		}
		return m.accessed(e)
	case *ast.StarExpr:
		return m.part(e.X)
	case *ast.UnaryExpr:
		return m.part(e.X)
	case *ast.TypeAssertExpr:
		return m.part(e.X)
	case *ast.SliceExpr:
		if e.Low == nil && e.High == nil {
			return m.part(e.X)
		}
	}
	return "", false
}

// accessed returns the part that a one-line function of an element, or of its position, gives.
func (m comparison) accessed(call *ast.CallExpr) (string, bool) {
	h := m.helperFor(call.Fun)
	if h == nil || m.depth >= maxDepth || len(call.Args) != 1 || len(h.body.List) != 1 {
		return "", false
	}
	ret, ok := h.body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return "", false
	}
	byIndex := m.byIndex && m.isParameter(call.Args[0])
	outer, ok := m.part(call.Args[0])
	inner, read := comparison{h, byIndex, nil}.part(ret.Results[0])
	return outer + inner, read && (ok || byIndex)
}

func (m comparison) isParameter(e ast.Expr) bool {
	return m.object(e) != nil && slices.Contains(m.params, m.object(e))
}

// lossless returns the operand of a call that gives different results for different operands.
func (c *checker) lossless(call *ast.CallExpr) ast.Expr {
	if c.isConversion(call) || len(call.Args) > 0 && strutil.HasAnyPrefix(c.callee(call), "strconv.Itoa", "strconv.Format", "strconv.Quote", "fmt.Sprint", "encoding/hex.Encode", "reflect.ValueOf") && c.callee(call) != "fmt.Sprintf" {
		return call.Args[0]
	}
	switch c.shortName(call) {
	case "String", "Interface", "Int", "Uint", "Bytes", "Hex", "UnixNano":
		return c.receiver(call)
	}
	return nil
}

// covers reports whether the value of type t at path is compared in full.
func (m comparison) covers(t types.Type, path string, depth int) bool {
	if m.paths[path] || depth > maxDepth {
		return m.paths[path]
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		parts := int64(0)
		for compared := range m.paths {
			if strings.HasPrefix(compared, path+"[") {
				parts++
			}
		}
		return parts >= array.Len()
	}
	fields := fieldsOf(t)
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(field *types.Var) bool {
		return !m.covers(field.Type(), path+"."+field.Name(), depth+1)
	})
}

func (m comparison) coversKey(element types.Type, s sequence) bool {
	if s.keyed {
		return m.paths[s.keyPath] || s.keyType != nil && m.covers(s.keyType, s.keyPath, 0)
	}
	identity := identityField(element, s.keyType)
	for path := range m.paths {
		if identity != "" && strings.EqualFold(path, "."+identity) {
			return true
		}
	}
	return false
}

// identityField names the field that by convention tells values of t apart: an
// ID or sequence number or, failing that, a key or name of the type that the map is keyed by.
func identityField(t, keyType types.Type) string {
	fields := fieldsOf(t)
	for _, name := range []string{"id", "uuid", "seq", "key", "name"} {
		for _, field := range fields {
			if strings.EqualFold(field.Name(), name) && (name != "key" && name != "name" || keyType != nil && types.Identical(field.Type(), keyType)) {
				return field.Name()
			}
		}
	}
	return ""
}

func fieldsOf(t types.Type) []*types.Var {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(fields.Fields())
	}
	return nil
}
