package prove

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/testenv"
)

func verusReplay(t *testing.T, program string, names ...string) string {
	t.Helper()
	var rows []string
	for _, name := range names {
		rows = append(rows, `{"function": "`+name+`", "mode:": "exec", "success": true}`)
	}
	return replay(t, program, `echo '{"verification-results": {"success": true, "errors": 0},
 "times-ms": {"smt": {"smt-run-module-times": [{"function-breakdown": [`+strings.Join(rows, ",")+`]}]}}}'`)
}

func TestVerusNamesFollowModulesAndTypes(t *testing.T) {
	verus := verusReplay(t, "verus", "lib::till::Till::peek", "lib::till::count", "lib::till::deep::sum", "lib::io::disk::read",
		"lib::spec_style", "lib::never", "lib::unlisted", "lib::plain", "alloc::vec::Vec::total")
	r := expectOutcomes(t, proofconf.Verifier{Kind: "verus", Command: []string{verus}, Files: config.Globs{"src/lib.rs"}, Inputs: config.Globs{"src/**"}}, map[string]string{
		"src/lib.rs": `#[path = "v/till_v.rs"] mod till;
mod ops;
#[path = "sys"] mod io { mod disk; }
#[verus_spec(r => ensures r == n)] fn spec_style(n: u8) -> u8 { n }
#[verus_spec(requires false, ensures false)] fn never() {}
proof fn unlisted() ensures true {}
fn plain() {}`,
		"src/till.rs":     "fn count() ensures true {}",
		"src/v/till_v.rs": "mod deep;\nstruct Till;\nverus! { fn count() ensures false { proof { admit(); } } }",
		"src/v/deep.rs":   "fn sum() ensures true {}",
		"src/sys/disk.rs": "fn read() ensures true {}",
		"src/ops.rs":      "impl crate::till::Till { fn peek() ensures true {} }\nimpl Sum for Vec<u8> { fn total() ensures true {} }",
	}, outcomes{
		"till::Till::peek": "proved", "ops::Till::peek": "", "till::count": "assumed src/v/till_v.rs:3", "till::deep::sum": "proved",
		"io::disk::read": "proved", "spec_style": "proved", "never": "vacuous requires false", "alloc::vec::Vec::total": "proved",
	})
	var unlisted []string
	for _, result := range r.Results {
		if strings.HasPrefix(result.Name, "lib::") {
			unlisted = append(unlisted, result.Name+" "+result.File)
		}
	}
	if got := strings.Join(unlisted, ", "); got != "lib::unlisted src/lib.rs" {
		t.Errorf("beside the listed names it answers for %q", got)
	}
}

func TestVerusTellsCratesApart(t *testing.T) {
	cargo := verusReplay(t, "cargo", "my_a::holds", "b::holds", "vstd::only")
	expectOutcomes(t, proofconf.Verifier{Kind: "verus", Command: []string{cargo, "verus", "verify"}, Inputs: config.Globs{"**"}}, map[string]string{
		"a/Cargo.toml": "[package]\nname = 'my-a'\n", "a/src/lib.rs": "proof fn holds() ensures true {}\nproof fn only() ensures false {}",
		"b/Cargo.toml": "[package]\nname = 'b'\n", "b/src/lib.rs": "proof fn holds() ensures false { admit(); }",
	}, outcomes{"my_a::holds": "proved", "b::holds": "assumed b/src/lib.rs", "holds": "inconclusive fits both", "only": ""})
}

func TestKaniStubAndExport(t *testing.T) {
	kani := replay(t, "kani", `[ "$1" = --version ] && exec echo kani 0.67.0
[ "$1" = --export-json ] || exit 9
echo '{"verification_results": {"summary": {"total_harnesses": 2, "status": "completed"}, "results": [{"harness_id": "stubbed", "status": "Success"},
 {"harness_id": "dead", "status": "Success", "checks": [{"function": "dead", "category": "assertion", "status": "Unreachable"}]}]}}' > "$2"
for h in stubbed dead; do printf '%s\n' "Checking harness $h..." ' ** 0 of 9 failed' 'VERIFICATION:- SUCCESSFUL'; done
echo 'Complete - 2 successfully verified harnesses, 0 failures, 2 total.'`)
	expectOutcomes(t, proofconf.Verifier{Kind: "kani", Command: []string{kani, "--export-json=o.json"}, Files: config.Globs{"a.rs"}},
		map[string]string{"a.rs": "#[kani::proof] #[kani::stub(f, g)] fn stubbed() {}\n#[kani::proof] fn dead() {}"},
		outcomes{"stubbed": "assumed a.rs:1", "dead": "vacuous"})
}

func TestDafny4SaysThatAWarningFailedIt(t *testing.T) {
	dafny := replay(t, "dafny", `[ "$1" = --version ] && exec echo 4.10.0
printf '%s\n' 'a.dfy(1,3): Warning: deprecated style' 'Dafny program verifier finished with 1 verified, 0 errors' \
  'Compilation failed because warnings were found and --allow-warnings is false'; exit 2`)
	expectOutcomes(t, proofconf.Verifier{Kind: "dafny", Command: []string{dafny}, Files: config.Globs{"a.dfy"}},
		map[string]string{"a.dfy": "lemma Holds() ensures true {}"}, outcomes{"Holds": "inconclusive --allow-warnings: a.dfy(1,3): Warning: deprecated style"})
}

func TestDafnyRowsOfOtherNames(t *testing.T) {
	testenv.Need(t, "dafny")
	t.Parallel()
	expectOutcomes(t, proofconf.Verifier{Kind: "dafny", Files: config.Globs{"a.dfy"}}, map[string]string{"a.dfy": `
class Till { var n: int constructor (a: int) ensures n > a { n := a + 1; } }
inductive predicate Even(n: int) { n == 0 || Even(n - 2) }
inductive lemma Halves(n: int) requires Even(n) ensures n % 2 == 0 { if n != 0 { Halves(n - 2); } }`,
	}, outcomes{"Till.constructor": "proved", "Halves": "proved"})
}

func TestArgumentsFromElsewhereAreRefused(t *testing.T) {
	for _, c := range []struct{ command, file, text, want string }{
		{"cargo kani", "Cargo.toml", "[package.metadata.kani.flags]\nunwinding-checks = false", "--no-unwinding-checks in Cargo.toml"},
		{"cargo kani", "Cargo.toml", "workspace.metadata.kani.flags = { default-checks = false }", "--no-default-checks in Cargo.toml"},
		{"cargo kani", "Cargo.toml", "[kani.flags]\nharness = ['a', '--prove-safety-only']", "--prove-safety-only in Cargo.toml"},
		{"cargo kani", "Cargo.toml", "[package", "Cargo.toml: line 1"},
		{"cargo kani --manifest-path b/Cargo.toml", "b/Cargo.toml", "kani.flags.assert-contracts = false", "--no-assert-contracts in b/Cargo.toml"},
		{"kani --cbmc-args=--partial-loops", "b.txt", "", "--cbmc-args=--partial-loops is refused"},
		{"verus -Vallow-inline-air", "b.txt", "", "-Vallow-inline-air is refused"},
		{"verus @flags", "b.txt", "", "@flags is refused"},
		{"cargo verus verify", ".cargo/config.toml", "[build]\nrustflags = '-V allow-inline-air'", "allow-inline-air in .cargo/config.toml"},
		{"verus", "a.rs", "#[path = \"b.txt\"] mod b;", "b.txt is a module of a.rs"},
	} {
		settings := proofconf.Verifier{Kind: "kani", Command: strings.Fields(c.command), Files: config.Globs{"a.rs"}, Inputs: config.Globs{"Cargo.toml"}}
		if strings.Contains(c.command, "verus") {
			settings.Kind = "verus"
		}
		files := map[string]string{"a.rs": "", "b.txt": "", "Cargo.toml": ""}
		files[c.file] = c.text
		if r := expectOutcomes(t, settings, files, nil); !strings.Contains(r.Problem, c.want) {
			t.Errorf("%s with %q: the problem is %q, want %q", c.command, c.text, r.Problem, c.want)
		}
	}
}
