package shell

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	// After each command: + proven by status 0, ? may fail the line, | piped, & background, ~ conditional.
	for line, want := range map[string]string{
		"a; b":                          "a, b+?",
		"a && b":                        "a+?, b+?",
		"a || b":                        "a, b?~",
		"a | b | c":                     "a||, b|, c+?",
		"set -o pipefail; a | b":        "set -o pipefail, a+?|, b+?",
		"set -e; a; b && c; d":          "set -e, a+?, b?, c?, d+?",
		"set -Eeu; a; b":                "set -Eeu, a+?, b+?",
		"set -o errexit; a; b":          "set -o errexit, a+?, b+?",
		"! a":                           "a",
		"a &":                           "a&",
		"a $(b)":                        "b, a $(b)+?",
		"(a && b) | c":                  "a|, b|, c+?",
		"bash -lc 'a; b'":               "a, b+?",
		"sh <<E\na\nE":                  "a+?",
		"cat <<'E'\n$(a)\nE":            "cat+?",
		"X=1 env -u Y timeout -k 1 5 a": "a+?",
		"command -v a":                  "command -v a+?",
		"X=b; a \"$X\" c\\ d":           "a b c d+?",
		"a || exit 0; b":                "a, exit 0~, b?",
		"for x in 1; do a; done":        "a?~, test?~",
	} {
		commands, err := Parse(line, "")
		var got []string
		for _, c := range commands {
			mark := func(on bool, sign string) string { return map[bool]string{true: sign}[on] }
			got = append(got, strings.Join(c.Args, " ")+mark(c.Proven, "+")+mark(c.MayFail, "?")+
				strings.Repeat("|", len(c.Pipe))+mark(c.Background, "&")+mark(c.Conditional, "~"))
		}
		if text := strings.Join(got, ", "); err != nil || text != want {
			t.Errorf("%s: got %q, %v; want %q", line, text, err, want)
		}
	}
}

func TestFolders(t *testing.T) {
	commands, err := Parse("(cd a; x); x; cd b/../c; x; cd -; x; cd /d; x", "/r")
	var dirs []string
	for _, c := range commands {
		if c.Program() == "x" {
			dirs = append(dirs, c.Dir)
		}
	}
	if want := []string{"/r/a", "/r", "/r/c", "/r", "/d"}; err != nil || !slices.Equal(dirs, want) {
		t.Errorf("got %q, %v; want %q", dirs, err, want)
	}
}

func TestFolderStack(t *testing.T) {
	for line, want := range map[string]place{
		"pushd a; pushd b; popd; popd; x": {"/r", false},
		"pushd a; cd b; popd; x":          {"/r", false},
		"cd $OUT; cd -; x":                {"/r", false},
		"cd -; x":                         {"/r", true},
		"popd; x":                         {"/r", true},
	} {
		commands, err := Parse(line, "/r")
		if last := commands[len(commands)-1]; err != nil || (place{last.Dir, last.Lost}) != want {
			t.Errorf("%s: got %q, lost %v, %v", line, last.Dir, last.Lost, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, line := range []string{
		strings.Repeat("(", MaxLength+1),
		strings.Repeat("a;", 2*MaxCommands),
		"x=a;" + strings.Repeat("x=$x$x;", 64),
	} {
		if _, err := Parse(line, ""); !errors.Is(err, ErrTooLong) {
			t.Errorf("%.20s: %v", line, err)
		}
	}
}

func TestParseReadsWhatJoinWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		args := append([]string{"x"}, rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune("aé '\"\\$`\n\t;|*#(=")))).Draw(t, "args")...)
		if commands, err := Parse(Join(args), ""); err != nil || len(commands) != 1 || !slices.Equal(commands[0].Args, args) {
			t.Fatalf("%s: got %+v, %v", Join(args), commands, err)
		}
	})
}
