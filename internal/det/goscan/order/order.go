// Package order finds the nondeterminism that can be decided within one
// function body, from syntax and types alone: map order that reaches a result,
// ties in sorts of unordered input, addresses, and floats that vary by platform.
package order

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// Options adjusts a check.
type Options struct {
	// Strict also reports every use of floating point.
	Strict bool
	// Files and Decls are the package's own. They let the check read its helpers, comparisons and callers.
	Files []*ast.File
	Decls map[*types.Func]*ast.FuncDecl
	// Roots has the bodies of roots. What leaves one of them is the result.
	Roots map[*ast.BlockStmt]bool
	// Memo, if set, is shared by the checks of one package.
	Memo *Memo
}

// A Memo holds what need be worked out only once for a package. The zero value is ready.
type Memo struct {
	indexes map[*ast.BlockStmt]*index
	uses    map[*types.Func]*uses
}

func (c *checker) memo() *Memo {
	if c.opts.Memo == nil {
		c.opts.Memo = &Memo{}
	}
	return c.opts.Memo
}

// Unchecked is the severity of map order that could not be followed to its end. It is no finding, and no pass.
const Unchecked = finding.Note

// A Site is one operation whose result can differ between runs or machines.
type Site struct {
	Pos       token.Pos
	Rule      finding.Rule
	Severity  finding.Severity
	Operation string // a short name without positions, such as "range over stock"
	Why       string // how the difference reaches the result
	Returned  bool   // the function only returns entries in map order, so its callers decide
}

// A Body answers questions about the values in one function body.
type Body struct{ c *checker }

// NewBody takes what Check does, and reads nothing until it is asked.
func NewBody(info *types.Info, pkg *types.Package, body *ast.BlockStmt, opts Options) Body {
	return Body{&checker{info: info, pkg: pkg, body: body, opts: opts}}
}

// OnlyObserved reports whether the value of e goes to logs or metrics, and nowhere else.
func (b Body) OnlyObserved(e ast.Expr) bool { return b.c.onlyObserved(e, map[types.Object]bool{}) }

// OnlyObservedHere is a cheaper OnlyObserved, which reads no other function.
func (b Body) OnlyObservedHere(e ast.Expr) bool {
	depth := b.c.depth
	b.c.depth = maxDepth
	defer func() { b.c.depth = depth }()
	return b.OnlyObserved(e)
}

// Resolve follows local variables that are set once to the expression that they hold.
func (b Body) Resolve(e ast.Expr) ast.Expr { return b.c.resolve(e) }

// OnlyLogs reports whether some statements do nothing but write to logs or metrics.
func (b Body) OnlyLogs(statements []ast.Stmt) bool { return b.c.onlyLogs(statements) }

// SetForLater returns the names by which a function literal assigns to variables that the code after it then reads.
func (b Body) SetForLater(lit *ast.FuncLit) []*ast.Ident { return b.c.setForLater(lit) }

// Harm returns how bad it would be if call gave its result in map order: zero if not at all.
func (b Body) Harm(call *ast.CallExpr) (worst finding.Severity) {
	b.c.sites = nil
	b.c.follow(call, b.c.newSequence(call, "", call))
	for _, site := range b.c.sites {
		worst = max(worst, site.Severity)
	}
	return worst
}

// Check returns the sites in body, function literals included, in source order.
// info needs Types, Defs, Uses and Selections.
func Check(info *types.Info, pkg *types.Package, body *ast.BlockStmt, opts Options) []Site {
	if body == nil {
		return nil
	}
	c := &checker{info: info, pkg: pkg, body: body, opts: opts}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.RangeStmt:
			c.checkRange(n)
		case *ast.CallExpr:
			c.checkSource(n)
			c.checkEncoder(n)
			c.checkAddress(n)
			c.checkConversion(n)
		case *ast.BinaryExpr:
			c.checkFused(n.OpPos, n.Op, n.X, n.Y)
		case *ast.AssignStmt:
			c.checkFused(n.TokPos, n.Tok, n.Lhs[0], n.Rhs[0])
		}
		return true
	})
	if opts.Strict {
		c.checkStrictFloats()
	}
	slices.SortStableFunc(c.sites, func(a, b Site) int { return cmp.Compare(a.Pos, b.Pos) })
	return c.sites
}

type checker struct {
	info  *types.Info
	pkg   *types.Package
	body  *ast.BlockStmt
	opts  Options
	sites []Site
	outer *checker // for a function literal, the body around it
	depth int      // how many calls away from the checked function body is
	index *index   // built on first use: most functions never need it
}

func (c *checker) found(pos token.Pos, rule finding.Rule, severity finding.Severity, operation, why string) {
	c.report(Site{Pos: pos, Rule: rule, Severity: severity, Operation: operation, Why: why})
}

// report keeps one site for each position and rule: the first of the worst.
func (c *checker) report(site Site) {
	for i, old := range c.sites {
		if old.Pos == site.Pos && old.Rule.ID == site.Rule.ID {
			if site.Severity > old.Severity {
				c.sites[i] = site
			}
			if min(old.Severity, site.Severity) > Unchecked {
				c.sites[i].Returned = old.Returned && site.Returned
			}
			return
		}
	}
	c.sites = append(c.sites, site)
}

// escaping grades order that leaves the body. Only a root has no caller that could still sort it.
func (c *checker) escaping() finding.Severity {
	if c.opts.Roots[c.body] {
		return finding.Error
	}
	return finding.Warning
}
