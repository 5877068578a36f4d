package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

const asTool = "ASSAY_TEST_AS_VETTOOL"

func TestMain(m *testing.M) {
	if os.Getenv(asTool) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestVetFollowsCallsThroughIndirectImports(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{
		"go.mod":     "module shop\n\ngo 1.22\n",
		"low/low.go": "package low\n\nvar n int\n\nfunc Next() int { n++; return n }\n",
		"mid/mid.go": "package mid\n\nimport \"shop/low\"\n\nfunc ID() int { return low.Next() }\n",
		"shop.go": "package shop\n\nimport \"shop/mid\"\n\n//assay:deterministic\nfunc Bill(f func()) int {\n" +
			"\tf()\n\treturn mid.ID()\n}\n\n//assay:ignore det/clock\nvar _ int\n",
	})
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	vet := exec.Command("go", "vet", "-vettool="+self, "-unresolved", "./...")
	vet.Dir, vet.Env = dir, append(os.Environ(), asTool+"=1", "GOWORK=off", "GOFLAGS=")
	out, err := vet.CombinedOutput()
	if err == nil {
		t.Error("vet passed")
	}
	for _, want := range []string{
		"shop.go:8:1: write to n changes the package variable low.n", "shop.Bill > mid.ID > low.Next",
		"shop.go:7:1: the call of f was not followed", "shop.go:11:1: this assay:ignore comment has no effect",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}
