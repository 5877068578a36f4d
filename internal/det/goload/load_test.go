package goload_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/assay-dev/assay/internal/det/goload"
)

func load(t *testing.T, archive string, dirs ...string) *goload.Program {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(root, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, dir := range dirs {
		dirs[i] = filepath.Join(root, dir)
	}
	program, err := goload.Load(goload.Options{Module: root, Dirs: dirs, Root: root})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// A dependency's types must survive the loss of its bodies, tables and unused imports.
func TestDependencyHasTypesThenBodies(t *testing.T) {
	program := load(t, `-- go.mod --
module m
go 1.24
require dep v1.0.0
replace dep => ./dep
-- m.go --
package m
import "dep"
var _ [3]int = dep.Table
var _ string = dep.Wait.String() + dep.Names[0] + dep.Make()
-- dep/go.mod --
module dep
go 1.24
-- dep/dep.go --
package dep
import "os"
import clock "time"
var Table = [...]int{1, 2, 3}
var Names = []string{os.DevNull}
var Wait = clock.Second
var Make = func() string { return os.Getenv("A") }
`, ".")
	if len(program.Failures) != 0 || len(program.Packages) != 1 || !program.Packages[0].Named {
		t.Fatalf("loaded %+v", program)
	}
	dep := program.Dependency("dep")
	if dep == nil || dep.Named {
		t.Fatalf("dep is %+v, with failures %v", dep, program.Failures)
	}
	for name := range dep.Info.Uses {
		if name.Name == "Getenv" {
			return
		}
	}
	t.Error("the dependency has no bodies")
}

func TestImportCycleFails(t *testing.T) {
	program := load(t, `-- go.mod --
module m
go 1.24
-- a/a.go --
package a
import _ "m/b"
-- b/b.go --
package b
import _ "m/a"
-- c/c.go --
package c
`, "a", "c")
	if len(program.Failures) == 0 || !strings.Contains(program.Failures[0].Reason, "import cycle") {
		t.Errorf("failures: %v", program.Failures)
	}
	if len(program.Packages) != 1 || program.Packages[0].Types.Path() != "m/c" {
		t.Errorf("packages: %v", program.Packages)
	}
}
