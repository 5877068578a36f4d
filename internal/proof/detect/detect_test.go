package detect_test

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/detect"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

const (
	lean    = "theorem t : 1 = 1 := rfl\n"
	coq     = "Lemma t : 1 = 1. Proof. reflexivity. Qed.\n"
	dafny   = "lemma T() ensures true {}\n"
	verus   = "use vstd::prelude::*;\nverus! { proof fn t() ensures true {} }\n"
	harness = "#[kani::proof]\nfn t() {}\n"
	query   = "(declare-const a Int)(assert (not (= a a)))(check-sat)\n"
)

type files = map[string]string

func TestVerifiers(t *testing.T) {
	for name, c := range map[string]struct {
		files   files
		want    string // the tables, without their heads and kinds
		leftOut string
	}{
		"nothing": {files{"main.go": "", "cpu.v": "module cpu(input clk);\nendmodule\n", "src/lib.rs": "fn f() {}", "a.smt2": "(declare-const a Int)"}, "", ""},
		"lake": {files{
			"lakefile.toml":  "name = 'b'\ndefaultTargets = ['Bank', 'lint']\n[[lean_lib]]\nname = 'Bank'\n[[lean_lib]]\nname = 'Checks'\nglobs = ['Checks.+']\n[[lean_exe]]\nname = 'lint'\nsrcDir = 'scripts'\n",
			"lean-toolchain": "", "docs/lakefile.toml": "", "Bank.lean": "import Bank.A\n", "Bank/A.lean": lean, "Checks/A.lean": lean, "scripts/lint.lean": "",
		}, `name = "lean"; files = ["Bank.lean", "Bank/**/*.lean"]; inputs = ["lakefile.toml", "lean-toolchain"]`, "Checks/A.lean scripts/lint.lean"},
		"lake with a draft that nothing imports, and a second library": {files{
			"lakefile.toml": "defaultTargets = ['Bank']\n[[lean_lib]]\nname = 'Bank'\n[[lean_lib]]\nname = 'Util'\n",
			"Bank.lean":     "import Bank.A\n", "Bank/A.lean": "import Util.B\n", "Bank/Draft.lean": "", "Util/B.lean": lean,
		}, `name = "lean"; files = ["Bank.lean"]; inputs = ["Bank/**/*.lean", "Util/**/*.lean", "lakefile.toml"]`, "Bank/Draft.lean"},
		"a part of a library": {files{
			"lakefile.toml": "[[lean_lib]]\nname = 'Bank'\n", "Bank.lean": "import Bank.A\nimport Bank.Gone\n", "Bank/A.lean": lean,
		}, `name = "lean"; files = ["Bank/**/*.lean"]; inputs = ["Bank.lean", "lakefile.toml"]`, "Bank.lean"},
		"lakefile.lean": {files{
			"v/lakefile.lean": "import Lake\npackage «b» where\n  srcDir := \"src\" -- all\nrequire mathlib from git \"https://x.test/a--b\"\n/- lean_lib Old -/\n" +
				"@[default_target]\nlean_lib «Bank» {\n  globs := #[.submodules `Bank]\n}\nlean_lib Old\n",
			"v/src/Bank/A.lean": lean, "v/src/Old.lean": lean, "v/.lake/packages/m/M.lean": lean,
		}, `name = "lean-v"; files = ["v/src/Bank/**/*.lean"]; inputs = ["v/lakefile.lean"]; prepare = ["lake", "--dir=v", "build"]; timeout = "2h"`, "v/src/Old.lean"},
		"bare files": {files{"A.lean": lean, "p/[x]/B.lean": lean, "p/[x]/tests/C.lean": lean, "a.dfy": dafny},
			`name = "lean"; files = ["*.lean", "p/[[]x]/*.lean"]; name = "dafny"; files = ["**/*.dfy"]`, "p/[x]/tests/C.lean"},
		"_CoqProject": {files{
			"_CoqProject": "-Q theories Bank\n-arg -w -arg all\ntheories/A.v\n# theories/Old.v\n", "examples/_CoqProject": "E.v", "examples/E.v": coq,
			"theories/A.v": "From Coq Require Import List\n  Classical.\n", "theories/Old.v": "Require Import ProofIrrelevance.\n",
		}, `name = "coq"; files = ["_CoqProject"]; inputs = ["theories/**/*.v"]; axioms = ["classic"]`, "examples/E.v theories/Old.v"},
		"_RocqProject with no list": {files{"_RocqProject": "-R src Bank\n", "src/A.v": coq, "B.v": coq},
			`name = "coq"; files = ["src/**/*.v"]; inputs = ["_RocqProject"]; command = ["rocq", "compile"]`, "B.v"},
		"dune": {files{
			"dune-project": "", "t/dune": "(include_subdirs qualified) ; (coq.theory (name No))\n(coq.theory (name Bank) (flags :standard -w -all) (modules :standard \\ Old))",
			"t/u/A.v": coq, "t/Old.v": coq,
		}, `name = "coq"; files = ["t/u/**/*.v"]; inputs = ["t/dune"]; command = ["coqc", "-R", "t", "Bank", "-w", "-all"]`, "t/Old.v"},
		"a generated project file": {files{"Makefile": "LIB := Bank\n_CoqProject:\n\t(echo \"-R src $(LIB)\"; ls src/*.v) > $@\n", "src/A.v": coq},
			`name = "coq"; files = ["**/*.v"]; command = ["coqc", "-R", "src", "Bank"]`, ""},
		"a project file of another name": {files{"Makefile": "all:\n\tcoq_makefile -f Make -o M\n", "Make": "-R . Bank\nA.v\n", "A.v": coq},
			`name = "coq"; files = ["Make"]; inputs = ["**/*.v"]`, ""},
		"bare Coq beside Verilog": {files{"p/A.v": coq, "p/B.v": "From Bank Require Import A.\n", "rtl/cpu.v": "module cpu;\nendmodule\n"},
			`name = "coq"; files = ["p/**/*.v"]; command = ["coqc", "-R", "p", "Bank"]`, ""},
		"dfyconfig": {files{
			"dfyconfig.toml": "base = 'b.toml'\nincludes = ['src/**/*.dfy']\nexcludes = ['src/old/*']\n[options]\nallow-warnings = true\ntarget = 'go'\n", "b.toml": "[options]\nfunction-syntax = 3\n",
			"src/a.dfy": "include \"../lib/l.dfy\"\n", "src/old/b.dfy": dafny, "lib/l.dfy": dafny,
		}, `name = "dafny"; files = ["lib/**/*.dfy", "src/*.dfy"]; inputs = ["dfyconfig.toml"]; command = ["dafny", "verify", "--allow-warnings=true", "--function-syntax=3"]`, "src/old/b.dfy"},
		"cargo kani": {files{"Cargo.toml": "[package]\nname = 'a'\n", "Cargo.lock": "", "src/lib.rs": "#[test]\n#[kani::proof_for_contract(f)]\nfn t() {}\n"},
			`name = "kani"; inputs = ["**/*.rs", "Cargo.toml", "Cargo.lock"]; command = ["cargo", "kani", "-Z", "function-contracts", "--tests"]`, ""},
		"a workspace": {files{
			"Cargo.toml": "[workspace]\n", "a/Cargo.toml": "[package]\nmetadata.verus.verify = true\n[dependencies]\nb = { path = '../b' }\n", "a/src/lib.rs": verus,
			"b/Cargo.toml": "[package]\n", "b/src/lib.rs": "", "c/Cargo.toml": "[package]\n", "c/src/lib.rs": "",
		}, `name = "verus-a"; inputs = ["Cargo.toml", "a/**/*.rs", "a/Cargo.toml", "b/**/*.rs", "b/Cargo.toml"]; command = ["cargo", "verus", "verify", "--manifest-path", "a/Cargo.toml"]`, ""},
		"bare crates": {files{"src/lib.rs": "#[path = \"a_v.rs\"]\nmod a;\n", "src/a_v.rs": verus, "check.rs": harness},
			`name = "verus"; files = ["src/lib.rs"]; inputs = ["src/**/*.rs"]; command = ["verus", "--crate-type=lib"]; name = "kani"; files = ["check.rs"]`, ""},
		"models": {files{"p/a.smt2": query, "m/a.pml": "#include \"b.pml\"\ninit { skip }\n", "m/b.pml": "proctype P() { skip }\n"},
			`name = "z3"; files = ["**/*.smt2"]; name = "spin"; files = ["m/a.pml"]; inputs = ["m/b.pml"]`, ""},
		"what is not the project's": {files{"a.dfy": dafny, "gen/a.dfy": dafny, "vendor/a.dfy": dafny, "sub/a.dfy": dafny, "sub/docs/verification-ratio.toml": ""},
			`name = "dafny"; files = ["*.dfy"]`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Write(t, dir, c.files)
			project, err := tree.Open(dir)
			if err != nil {
				t.Fatal(err)
			}
			defer project.Close()
			tables, found := detect.Verifiers(project, config.Globs{"gen"})
			var lines, leftOut []string
			for line := range strings.SplitSeq(tables, "\n") {
				if line != "" && !strings.HasPrefix(line, "[[") && !strings.HasPrefix(line, "kind") {
					lines = append(lines, line)
				}
			}
			for _, f := range found {
				leftOut = append(leftOut, f.LeftOut...)
			}
			if got := strings.Join(lines, "; "); got != c.want || strings.Join(leftOut, " ") != c.leftOut {
				t.Errorf("got  %s\nwant %s\nleft out %q, want %q", got, c.want, leftOut, c.leftOut)
			}
			expectRunnable(t, project, tables)
		})
	}
}

func expectRunnable(t *testing.T, project tree.Source, tables string) {
	t.Helper()
	settings, err := config.Parse(config.FileName, tables, nil, proofconf.Table)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range proofconf.Table.Of(settings).Verifiers {
		for _, glob := range v.Digested() {
			if receipt.Match(project, config.Globs{glob}) == nil {
				t.Errorf("%q matches nothing, which fails a run", glob)
			}
		}
	}
}
