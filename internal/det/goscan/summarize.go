package goscan

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"github.com/assay-dev/assay/internal/det/goscan/order"
	"github.com/assay-dev/assay/internal/finding"
)

// A summarizer holds what the walks over one package share.
type summarizer struct {
	pkg     *Package
	info    *types.Info
	strict  bool
	summary *Summary
	boxes   map[types.Type]Box
	byTable map[string]bool
	kept    map[ast.Expr]bool // the function values that are stored to be called later
	order   order.Options
}

// Summarize reduces a package to what a scan needs of it.
func Summarize(pkg *Package, strict bool) *Summary {
	s := &summarizer{
		pkg: pkg, info: pkg.Info, strict: strict,
		summary: &Summary{Path: pkg.Types.Path()},
		boxes:   map[types.Type]Box{},
		byTable: map[string]bool{}, kept: map[ast.Expr]bool{},
	}
	s.summary.Roots, s.summary.Vouched = roots(pkg), s.vouchedPackage(pkg.Types.Path())
	s.order = order.Options{Strict: strict, Files: pkg.Files, Decls: maps.Collect(functions(pkg)), Roots: map[*ast.BlockStmt]bool{}, Memo: &order.Memo{}}
	for fn, decl := range functions(pkg) {
		s.order.Roots[decl.Body] = slices.Contains(s.summary.Roots, funcRef(fn).Name)
	}
	for fn, decl := range functions(pkg) {
		s.declaration(fn, decl)
	}
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
				s.variables(decl)
			}
		}
	}
	s.declaredTypes()
	s.summary.Ignores = slices.DeleteFunc(ignores(pkg, true), func(i finding.Suppression) bool { return i.Err != nil })
	s.markSetters()
	return s.summary
}

func (s *summarizer) position(pos token.Pos) Position {
	p := s.pkg.Fset.Position(pos)
	return Position{p.Filename, p.Line, p.Column}
}

func (s *summarizer) newNode(name string, pos token.Pos) *Node {
	node := &Node{Name: name, At: s.position(pos)}
	s.summary.Nodes = append(s.summary.Nodes, node)
	return node
}

func (s *summarizer) ref(node *Node) Ref { return Ref{s.summary.Path, node.Name} }

func (s *summarizer) declaration(fn *types.Func, decl *ast.FuncDecl) {
	if decl.Recv == nil && fn.Name() == "init" && decl.Body != nil {
		s.initFunction(decl.Body)
		return
	}
	node := s.newNode(funcRef(fn).Name, decl.Name.Pos())
	if decl.Body == nil {
		node.Bodiless = true
		return
	}
	node.Host, node.Concurrent = hostOf(fn), firstParameter(fn) == Ref{"context", "Context"}
	node.Replica = appliesLog(fn)
	w := s.newWalker(node, decl.Body)
	w.enter(fn.Signature())
	w.walk(decl.Body)
	w.addOrderSites(decl.Body)
}

func (s *summarizer) variables(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for i, name := range spec.Names {
			if name.Name == "_" {
				continue
			}
			node := s.newNode(name.Name, name.Pos())
			node.Variable = true
			if len(spec.Values) == 0 {
				continue
			}
			value := spec.Values[min(i, len(spec.Values)-1)]
			body := &ast.BlockStmt{Lbrace: value.Pos(), Rbrace: value.End(), List: []ast.Stmt{
				&ast.ReturnStmt{Return: value.Pos(), Results: []ast.Expr{value}},
			}}
			w := s.newWalker(node, body)
			w.store(value, s.info.TypeOf(name), Ref{})
			w.timeFlow(w.zone(value), s.ref(node))
			w.addOrderSites(body)
		}
	}
}

// initFunction makes a node of each statement, so that a variable depends only
// on the statements that set it and on those that feed them through locals.
func (s *summarizer) initFunction(body *ast.BlockStmt) {
	w := s.newWalker(nil, body)
	lastUse := map[types.Object]*Node{}
	for _, stmt := range body.List {
		node := s.newNode("init$"+strconv.Itoa(len(s.summary.Inits)+1), stmt.Pos())
		s.summary.Inits = append(s.summary.Inits, node.Name)
		w.node, w.extent = node, stmt
		w.spans = append(w.spans, span{stmt, node})
		w.walk(stmt)
		for n := range ast.Preorder(stmt) {
			id, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			if v, ok := s.info.ObjectOf(id).(*types.Var); ok && !v.IsField() && inside(v.Pos(), body) {
				if earlier := lastUse[v]; earlier != nil && earlier != node {
					w.edge(s.ref(earlier), id.Pos(), true)
				}
				lastUse[v] = node
			}
		}
	}
	w.addOrderSites(body)
}

// markSetters records which variables other packages can change by a call.
func (s *summarizer) markSetters() {
	setters := map[string]bool{}
	for fn := range functions(s.pkg) {
		if fn.Exported() {
			setters[funcRef(fn).Name] = true
		}
	}
	changedBy := map[Ref]string{}
	for _, node := range s.summary.Nodes {
		if setters[node.Name] {
			for _, write := range node.Writes {
				if !write.Cache {
					changedBy[write.Of] = node.Name
				}
			}
		}
	}
	for _, node := range s.summary.Nodes {
		node.ChangedBy = changedBy[s.ref(node)]
	}
}

// addOrderSites gives each site in body to the innermost function that holds it.
func (w *walker) addOrderSites(body *ast.BlockStmt) {
	for _, site := range order.Check(w.info, w.pkg.Types, body, w.order) {
		node := w.node
		for _, span := range w.spans {
			if inside(site.Pos, span.syntax) {
				node = span.node
			}
		}
		if node != nil {
			node.Sites = append(node.Sites, Site{w.position(site.Pos), site.Rule.ID, site.Severity, site.Operation, site.Operation + ": " + site.Why, site.Returned})
		}
	}
}

func inside(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }
