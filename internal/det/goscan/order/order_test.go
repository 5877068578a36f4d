package order

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// sitesOf checks each source as one line of a package, and lists its sites.
func sitesOf(t *testing.T, sources []string, opts Options) [][]Site {
	t.Helper()
	lines := make([]string, len(sources))
	for i, source := range sources {
		lines[i] = source
		if !strings.HasPrefix(source, "func ") {
			lines[i] = fmt.Sprintf("func Case%d() any { %s; return nil }", i, source)
		}
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", prelude+strings.Join(lines, "\n"), 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{Importer: importer.Default(), Error: func(err error) {
		if !strings.Contains(err.Error(), "imported and not used") {
			t.Error(err)
		}
	}}
	pkg, _ := config.Check("p", fset, []*ast.File{file}, info)
	opts.Files, opts.Decls = []*ast.File{file}, map[*types.Func]*ast.FuncDecl{}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok {
			fn, _ := info.Defs[decl.Name].(*types.Func)
			opts.Decls[fn] = decl
		}
	}
	sites := make([][]Site, len(sources))
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if i := fset.Position(decl.Pos()).Line - strings.Count(prelude, "\n") - 1; ok && i >= 0 {
			sites[i] = append(sites[i], Check(info, pkg, fn.Body, opts)...)
		}
	}
	return sites
}

func summary(sites []Site) string {
	var parts []string
	for _, site := range sites {
		parts = append(parts, site.Severity.String()+" "+site.Rule.ID)
	}
	return strings.Join(parts, ", ")
}

func TestCases(t *testing.T) {
	var sources []string
	for _, c := range cases {
		sources = append(sources, c.body)
	}
	for i, sites := range sitesOf(t, sources, Options{}) {
		if got := summary(sites); got != cases[i].want {
			t.Errorf("%s: got %q, want %q", cases[i].name, got, cases[i].want)
			for _, site := range sites {
				t.Log(site.Why)
			}
		}
	}
}

func TestStrictReportsEachStatementWithAFloatOnce(t *testing.T) {
	var got []int
	for _, sites := range sitesOf(t, []string{
		`f := 1.5; return f / x`,
		`var c []complex128; return c[0]`,
		`return int(float32(m["a"]))`,
		`return int64(1e6) + 2e3`,
	}, Options{Strict: true}) {
		got = append(got, strings.Count(summary(sites), "det/strict-float"))
	}
	if want := []int{2, 2, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v sites, want %v", got, want)
	}
}

func TestUnknownCallsMayDependOnOrder(t *testing.T) {
	source := []string{`for k := range m { strings.Count(k, "a") }`}
	if got := summary(sitesOf(t, source, Options{})[0]); got != orderWarning {
		t.Errorf("unknown call: got %q", got)
	}
}
