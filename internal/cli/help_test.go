package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func wholeTree() *cobra.Command {
	root := newRoot()
	root.InitDefaultHelpCmd()
	return root
}

// assayCalls gives the arguments of each call to assay in a shell text.
func assayCalls(t *testing.T, text string) (calls [][]string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "example")
	if err != nil {
		t.Fatal(err)
	}
	config := &expand.Config{
		Env:      expand.ListEnviron("HOME=/home"),
		CmdSubst: func(w io.Writer, _ *syntax.CmdSubst) error { _, err := io.WriteString(w, "output"); return err },
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "assay" {
			words, err := expand.Fields(config, call.Args[1:]...)
			if err != nil {
				t.Fatal(err)
			}
			calls = append(calls, words)
		}
		return true
	})
	return calls
}

// parse checks a call's command, flags and number of arguments, and runs nothing.
func parse(t *testing.T, words []string) *cobra.Command {
	t.Helper()
	called, args, err := wholeTree().Find(words)
	if err == nil {
		called.InitDefaultHelpFlag()
		called.InitDefaultVersionFlag()
		err = called.ParseFlags(args)
	}
	if err == nil {
		err = called.ValidateArgs(called.Flags().Args())
	}
	if err != nil {
		t.Errorf("assay %s: %v", strings.Join(words, " "), err)
	}
	return called
}

func TestTheManualsCommandsParse(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	reference, _ := filepath.Glob("../../docs/reference/*.md")
	calls := 0
	for _, page := range slices.Concat(pages, reference, []string{"../../README.md"}) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			for _, block := range strings.Split(string(text), "```sh\n")[1:] {
				block, _, _ = strings.Cut(block, "```")
				for _, words := range assayCalls(t, block) {
					parse(t, words)
					calls++
				}
			}
		})
	}
	if calls == 0 {
		t.Error("no call was found")
	}
}

func TestEveryHelpHasAnExampleThatParses(t *testing.T) {
	walk(wholeTree(), func(cmd *cobra.Command) {
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			showsItself := false
			for _, words := range assayCalls(t, cmd.Example) {
				called := parse(t, words)
				showsItself = showsItself || strings.HasPrefix(called.CommandPath()+" ", cmd.CommandPath()+" ")
			}
			if !showsItself {
				t.Error("no example calls it")
			}
		})
	})
}
