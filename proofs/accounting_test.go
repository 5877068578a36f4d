package proofs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/read/tree"
)

func load(t *testing.T) *accounting.Files {
	project, err := tree.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	files, err := accounting.Load(project, ".")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// eachFile parses either the tests under a folder, or the rest of its code.
func eachFile(t *testing.T, dir string, tests bool, visit func(*ast.File)) {
	err := filepath.WalkDir(filepath.Join(root, dir), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == "testenv":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") != tests:
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachListedTestExists(t *testing.T) {
	exists := map[string]bool{}
	for _, dir := range []string{"internal", "proofs"} {
		eachFile(t, dir, true, func(file *ast.File) {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && strings.HasPrefix(fn.Name.Name, "Test") {
					exists[fn.Name.Name] = true
				}
			}
		})
	}
	for _, invariant := range load(t).Ratio.Invariants {
		if len(invariant.Tested) == 0 {
			t.Errorf("%s lists no test", invariant.ID)
		}
		for _, test := range invariant.Tested {
			if !exists[test.Name] {
				t.Errorf("%s lists %s, which is no test", invariant.ID, test.Name)
			}
		}
	}
}

func TestEachLawIsListedWithItsTest(t *testing.T) {
	invariants := load(t).Ratio.Invariants
	for name := range obligations(t, "amd64", nil) {
		if !slices.ContainsFunc(invariants, func(i accounting.Invariant) bool {
			return slices.Contains(accounting.Names(i.Discharged), name) && slices.Contains(accounting.Names(i.Tested), testOf(name))
		}) {
			t.Errorf("no invariant lists both %s and %s", name, testOf(name))
		}
	}
}

func TestEachAssumptionIsUsed(t *testing.T) {
	files := load(t)
	for _, assumption := range files.Assumptions {
		if !slices.ContainsFunc(files.Ratio.Invariants, func(i accounting.Invariant) bool {
			return slices.Contains(accounting.Names(i.Assumes), assumption.ID)
		}) {
			t.Errorf("no invariant assumes %s", assumption.ID)
		}
	}
}

// A proof of a function that nothing calls says nothing about the product.
func TestProductionCallsEachProvedFunction(t *testing.T) {
	called := map[string]bool{}
	eachFile(t, "internal", false, func(file *ast.File) {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				called[types.ExprString(call.Fun)] = true
			}
		}
	})
	for name, o := range obligations(t, "amd64", nil) {
		// The functions that the kernel calls itself count through their callers.
		for _, fn := range o.Calls {
			if !called["kernel."+fn.Name()] {
				t.Errorf("%s is about %s, which nothing under internal calls", name, fn.FullName())
			}
		}
	}
}
