package proofconf

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/config"
)

func TestProofSettings(t *testing.T) {
	c, err := config.Parse(config.FileName, `[proof]
sources = ["src"]
[[proof.verifier]]
name = "core"
kind = "coq"
inputs = ["src/**", "!**/*_test.*"]
prepare = ["gen", "{out}"]
files = ['{out}\*.v', "./a_test.v"]
axioms = []
timeout = "90s"
`, nil, Table)
	if err != nil {
		t.Fatal(err)
	}
	v := Table.Of(c).Verifiers[0]
	if v.Line != 3 || v.Timeout != 90*time.Second || v.Axioms == nil || !v.Skips("src/a_test.go") || v.Skips("a_test.v") ||
		!slices.Equal(v.Digested(), config.Globs{"src/**", "a_test.v"}) || !slices.Equal(v.GeneratedFiles(), config.Globs{"*.v"}) {
		t.Errorf("%+v", v)
	}
	if len(c.Settings) != 8 {
		t.Errorf("%+v", c.Settings)
	}
}

func TestProofProblems(t *testing.T) {
	const header = "[[proof.verifier]]\nname = 'a'\nkind = 'z3'\n"
	const whole = header + "files = ['a']\n"
	for text, want := range map[string]string{
		"[proof]\nsources = []": ":2: proof.sources needs paths",
		header:                  ":1: a verifier needs files",
		whole + strings.Replace(whole, "'a'", "'A'", 1): `:6: two verifiers are named "A"`,
		strings.Replace(whole, "'a'", "'a/../b'", 1):    ":2: a verifier needs a name",
		strings.Replace(whole, "z3", "dafni", 1):        ":3: unknown verifier kind \"dafni\": did you mean dafny?",
		whole + "timeout = '5'":                         ":5: timeout",
		whole + "command = []":                          ":5: command needs a program",
		whole + "axioms = []":                           ":5: axioms is only for coq and lean",
		whole + "inputs = ['!../x']":                    ":5: bad glob",
		whole + "inputs = ['{out}/x']":                  ":5: inputs are the project's own",
		whole + "input = ['x']":                         "did you mean inputs?",
		header + "files = ['{out}/a']":                  ":4: files in {out} need a prepare",
		header + "files = ['x/{out}/a']":                ":4: {out} must be the first folder",
		header + "files = ['{out}']\nprepare = ['x']":   ":4: files in {out} need inputs",
	} {
		if _, err := config.Parse(config.FileName, text, nil, Table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMatchName(t *testing.T) {
	for pattern, want := range map[string]bool{"a::b.c": true, "a::*": true, "*": true, "*b*": true, "a*c": true, "a::b": false, "a::b.c*c": false, "*x*": false} {
		if MatchName([]string{pattern}, "a::b.c") != want {
			t.Errorf("%s: want %t", pattern, want)
		}
	}
}
