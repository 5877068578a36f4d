package shell_test

import (
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/read/shell"
)

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"# set up\n  a 1\n\nb \\\n  2\nc &&\nd\n":   {"a 1", "b \\\n  2", "c &&\nd"},
		"$ a\nits output\n$ b # why\n":              {"a", "b # why"},
		"cat > f <<'END'\nmake none\nEND\nmake a\n": {"cat > f <<'END'\nmake none\nEND", "make a"},
		"a \\\n": {"a \\\n"},
	} {
		var got []string
		for _, at := range shell.Lines(text) {
			got = append(got, text[at.Start:at.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTyped(t *testing.T) {
	for line, want := range map[string][]string{
		"$ make <your target> all": {"make", "${blank}", "all"},
		"sort <in.txt >out.txt":    {"sort"},
		`.\scripts\fire.ps1 -Hot`:  {`.\scripts\fire.ps1`, "-Hot"},
	} {
		commands, err := shell.Parse(shell.Typed(line), "")
		if err != nil || len(commands) != 1 || !slices.Equal(commands[0].Args, want) {
			t.Errorf("%q: got %v, %v; want %q", line, commands, err, want)
		}
	}
}
