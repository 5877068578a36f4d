package order

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// A sequence is a slice or iterator whose elements come in map order.
type sequence struct {
	pos       token.Pos // where the order enters
	operation string
	pairs     bool       // it yields key and value
	keyType   types.Type // of the map; nil if unknown
	keyed     bool       // each element holds the map's key...
	keyPath   string     // ...in this field, or is the key if the path is empty
	inPlace   bool       // it was filled by index, so that whatever shares its array has it too
	followed  map[ast.Node]bool
	linked    map[ast.Node]bool // the statements that have led it to another name
}

func (c *checker) newSequence(at ast.Node, operation string, m ast.Expr) sequence {
	s := sequence{pos: at.Pos(), operation: operation, followed: map[ast.Node]bool{}, linked: map[ast.Node]bool{}}
	if m, ok := c.underlying(m).(*types.Map); ok {
		s.keyType = m.Key()
	}
	return s
}

// leak reports that the order of s can be seen.
func (c *checker) leak(s sequence, severity finding.Severity, why string) {
	c.found(s.pos, detrule.MapOrder, severity, s.operation, why)
}

func (c *checker) checkRange(loop *ast.RangeStmt) {
	if !c.isMap(loop.X) || c.hasOneElement(loop.X) {
		return
	}
	name := types.ExprString(loop.X)
	if c.placeOf(loop.X).root == nil {
		name = "a map"
	}
	s := c.newSequence(loop, "range over "+name, loop.X)
	s.pairs = true
	c.followRange(loop, s)
}

const (
	lo          = "github.com/samber/lo."
	cosmosTypes = "github.com/cosmos/cosmos-sdk/types."
)

// checkSource starts at the library calls that hand out a map's entries.
func (c *checker) checkSource(call *ast.CallExpr) {
	switch name := c.callee(call); name {
	case "maps.Keys", "maps.Values", "maps.All", "golang.org/x/exp/maps.Keys", "golang.org/x/exp/maps.Values":
		if short := c.function(call.Fun).Name(); !c.hasOneElement(call.Args[0]) {
			s := c.newSequence(call, "maps."+short, call.Args[0])
			s.pairs, s.keyed = short == "All", short == "Keys"
			c.follow(call, s)
		}
	case lo + "Keys", lo + "UniqKeys", lo + "Values", lo + "UniqValues", lo + "Entries", lo + "ToPairs", lo + "MapToSlice", lo + "FilterMapToSlice", lo + "FilterKeys", lo + "FilterValues":
		if short := c.shortName(call); len(call.Args) > 0 {
			s := c.newSequence(call, "lo."+short, call.Args[0])
			if s.keyed = strings.HasSuffix(short, "Keys"); short == "Entries" || short == "ToPairs" {
				s.keyed, s.keyPath = true, ".Key"
			}
			c.follow(call, s)
		}
	case lo + "Invert", lo + "FindKey", lo + "FindKeyBy", lo + "MapKeys", lo + "MapEntries":
		c.leak(c.newSequence(call, "lo."+c.shortName(call), call), finding.Warning, "if several entries give the same answer, map order decides which is kept")
	case "(reflect.Value).MapKeys":
		s := c.newSequence(call, "reflect.Value.MapKeys", call)
		s.keyed = true
		c.follow(call, s)
	case "(reflect.Value).MapRange":
		c.followMapIter(call, c.newSequence(call, "reflect.Value.MapRange", call))
	case "(*sync.Map).Range":
		s := c.newSequence(call, "sync.Map.Range", call)
		s.pairs = true
		c.followCallback(call.Args[len(call.Args)-1], s)
	}
}

func (c *checker) followRange(stmt *ast.RangeStmt, s sequence) {
	l := c.newLoop(stmt, stmt.Body, s)
	element := stmt.Key
	if _, iterator := c.underlying(stmt.X).(*types.Signature); !iterator && !s.pairs {
		element, l.position = stmt.Value, c.object(stmt.Key)
	}
	if key := c.object(element); key != nil && (s.pairs || s.keyed) {
		l.keys[place{key, s.keyPath}] = true
	}
	if value := c.object(stmt.Value); value != nil && c.isMap(stmt.X) && c.hasDistinctValues(stmt.X) {
		l.keys[place{root: value}] = true
	}
	if stmt.Tok == token.ASSIGN && (c.object(stmt.Key) != nil || c.object(stmt.Value) != nil) {
		c.leak(s, finding.Warning, "the loop's variable outlives it, holding whichever entry came last")
	}
	l.judge()
}

func (c *checker) followCallback(callback ast.Expr, s sequence) {
	lit, ok := c.resolve(callback).(*ast.FuncLit)
	if !ok {
		c.leak(s, finding.Warning, types.ExprString(callback)+" is called in map order")
		return
	}
	l := c.newLoop(lit, lit.Body, s)
	l.callback = true
	if params := c.parameters(lit.Type); len(params) > 0 && params[0] != nil {
		l.keys[place{root: params[0]}] = true
	}
	l.judge()
}

// followMapIter handles `iter := v.MapRange(); for iter.Next() {...}`.
func (c *checker) followMapIter(call *ast.CallExpr, s sequence) {
	for n := range ast.Preorder(c.body) {
		stmt, ok := n.(*ast.ForStmt)
		if !ok {
			continue
		}
		if next, ok := stmt.Cond.(*ast.CallExpr); ok && c.receiver(next) != nil && c.resolve(c.receiver(next)) == call {
			l := c.newLoop(stmt, stmt.Body, s)
			l.owned[c.object(c.receiver(next))] = true
			if count, ok := stmt.Post.(*ast.IncDecStmt); ok {
				l.position = c.object(count.X)
			}
			l.judge()
			return
		}
	}
	c.leak(s, finding.Warning, "the iterator gives entries in map order")
}

// hasOneElement reports whether a test of len(e) shows that e has no order to speak of.
func (c *checker) hasOneElement(e ast.Expr) bool {
	isLength := func(x ast.Expr) bool {
		call, ok := x.(*ast.CallExpr)
		return ok && c.callee(call) == "len" && same(call.Args[0], e)
	}
	compares := func(cond ast.Expr, op token.Token, bound string) bool {
		test, ok := cond.(*ast.BinaryExpr)
		return ok && test.Op == op && isLength(test.X) && types.ExprString(test.Y) == bound
	}
	for n := c.parent(e); n != nil; n = c.parent(n) {
		switch n := n.(type) {
		case *ast.IfStmt:
			if within(e.Pos(), n.Body) && (compares(n.Cond, token.EQL, "1") || compares(n.Cond, token.LEQ, "1")) {
				return true
			}
		case *ast.CaseClause:
			if choice, ok := c.parent(c.parent(n)).(*ast.SwitchStmt); ok && len(n.List) == 1 &&
				(compares(n.List[0], token.EQL, "1") || isLength(choice.Tag) && types.ExprString(n.List[0]) == "1") {
				return true
			}
		case *ast.BlockStmt:
			if leavesEarly(n, e.Pos(), func(cond ast.Expr) bool { return compares(cond, token.NEQ, "1") || compares(cond, token.GTR, "1") }) {
				return true
			}
		}
	}
	return false
}

// leavesEarly reports whether block has, before pos, an `if` that jumps away on such a condition.
func leavesEarly(block *ast.BlockStmt, pos token.Pos, matches func(cond ast.Expr) bool) bool {
	for _, stmt := range block.List {
		if test, ok := stmt.(*ast.IfStmt); ok && test.End() <= pos && matches(test.Cond) {
			switch lastStatement(test.Body).(type) {
			case *ast.ReturnStmt, *ast.BranchStmt:
				return true
			}
		}
	}
	return false
}

func lastStatement(block *ast.BlockStmt) ast.Stmt {
	if len(block.List) == 0 {
		return nil
	}
	return block.List[len(block.List)-1]
}

func within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }

func same(a, b ast.Expr) bool {
	return types.ExprString(ast.Unparen(a)) == types.ExprString(ast.Unparen(b))
}
