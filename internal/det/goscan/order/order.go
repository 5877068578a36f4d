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
	// Decl returns the declaration of a function of the same package, or nil.
	// It lets the check read named comparisons, Less methods and sort helpers.
	Decl func(fn *types.Func) *ast.FuncDecl
}

// A Site is one operation whose result can differ between runs or machines.
type Site struct {
	Pos       token.Pos
	Rule      finding.Rule
	Severity  finding.Severity
	Operation string // a short name without positions, such as "range over stock"
	Why       string // how the difference reaches the result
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
	depth int    // how many calls away from the checked function body is
	index *index // built on first use: most functions never need it
}

// report keeps one site for each position and rule: the first of the worst.
func (c *checker) report(site Site) {
	for i, old := range c.sites {
		if old.Pos == site.Pos && old.Rule.ID == site.Rule.ID {
			if site.Severity > old.Severity {
				c.sites[i] = site
			}
			return
		}
	}
	c.sites = append(c.sites, site)
}
