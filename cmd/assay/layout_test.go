package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/assay-dev/assay/"

// layers lists the packages from the top down; a name stands for all that is under it.
// Imports point down only. Packages of one layer may import each other.
var layers = [][]string{
	{"cmd", "bench", "proofs", "determinism", "bps"},
	{"internal/cli", "internal/mcp"},
	{"internal/agent"},
	{"internal/loop"},
	{"internal/checkers"},
	features,
	{"internal/audit", "internal/approvers"},
	{"internal/report"},
	{"internal/check"},
	{"internal/mask", "internal/match"},
	{"internal/read", "internal/journal"},
	{"internal/token"},
	{"internal/prose"},
	{"internal/config", "internal/read/text"},
	{"internal/finding", "internal/wording"},
	{"internal/sys"},
	{"internal/kernel"},
}

var features = []string{"internal/cite", "internal/web", "internal/secret", "internal/claim", "internal/memory", "internal/research", "internal/det", "internal/proof"}

const testOnly = "internal/testenv"

// layerOf takes the lowest layer that names a package, so that one may stand below the folder that it is in.
func layerOf(pkg string) int {
	for i, layer := range slices.Backward(layers) {
		if slices.ContainsFunc(layer, func(name string) bool { return strings.HasPrefix(pkg+"/", name+"/") }) {
			return i
		}
	}
	return -1
}

// isAct reports whether a package is the part of a feature that writes files or starts a user's commands.
func isAct(pkg string) bool { return strings.Contains(pkg+"/", "/act/") }

func standardOnly(pkg string) bool { return pkg == "determinism" || pkg == "bps" }

// violation says why the code of one package may not import another, or "".
func violation(from, to string) string {
	switch {
	case to == testOnly:
		return "it is for tests only"
	case standardOnly(from):
		return "it may import only the standard library"
	case isAct(to) && !isAct(from) && layerOf(from) >= layerOf("internal/checkers"):
		return "a checker only reads"
	case layerOf(to) < layerOf(from):
		return "imports point down only"
	}
	return ""
}

func TestViolation(t *testing.T) {
	for _, c := range []struct {
		from, to string
		allowed  bool
	}{
		{"internal/cli", "internal/audit", true},
		{"internal/cite/pairs", "internal/cite", true},
		{"internal/cite", "internal/agent/hook", false},
		{"internal/cite", "internal/cite/act/fix", false},
		{"internal/loop", "internal/cite/act/fix", true},
		{"internal/audit", "internal/cite", false},
		{"internal/report", "internal/memory/memlog", false},
		{"internal/report", "internal/audit", false},
		{"internal/kernel", "internal/sys/proc", false},
		{"internal/token", "internal/read/tree", false},
		{"internal/cli", testOnly, false},
		{"determinism/analyzer", "internal/det/goscan", true},
		{"determinism", "internal/finding", false},
		{"bps", "example.com/decimal", false},
	} {
		if why := violation(c.from, c.to); (why == "") != c.allowed {
			t.Errorf("%s imports %s: %q", c.from, c.to, why)
		}
	}
}

// TestImportsPointDown reads the source itself, so that it covers the files of every system.
func TestImportsPointDown(t *testing.T) {
	repository := os.DirFS("../..")
	checked := 0
	err := fs.WalkDir(repository, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "testdata", "examples", path.Base(testOnly)}, entry.Name()) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		if layerOf(path.Dir(file)) < 0 {
			t.Errorf("%s is in no layer", file)
		}
		for _, to := range ownImports(t, repository, file) {
			checked++
			if why := violation(path.Dir(file), to); why != "" {
				t.Errorf("%s imports %s: %s", file, to, why)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func ownImports(t *testing.T, repository fs.FS, file string) []string {
	source, err := fs.ReadFile(repository, file)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var imports []string
	for _, spec := range parsed.Imports {
		name, _ := strconv.Unquote(spec.Path.Value)
		if own, ok := strings.CutPrefix(name, module); ok {
			imports = append(imports, own)
		} else if host, _, _ := strings.Cut(name, "/"); strings.Contains(host, ".") && standardOnly(path.Dir(file)) {
			imports = append(imports, name)
		}
	}
	return imports
}
