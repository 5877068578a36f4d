package cli_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"

	"github.com/assay-dev/assay/internal/cli"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"assay": func() { os.Exit(cli.Main()) }, "judge": scriptedJudge, "claimjudge": scriptedClaimJudge, "fixer": scriptedFixer})
}

// TestScript runs testdata/script. Beside testscript's own commands a script has:
//
//	exits CODE PROGRAM ARG...   run a program that must exit with CODE
//	json PATH VALUE             compare a part of the last stdout, such as findings.0.line or findings.length
//	commit                      commit everything here, in a new repository if need be; sets $COMMIT
//	resave WAY FILE             save a file again as another editor would: bom, crlf, utf16, unmarked or 1252
//	expand FILE...              replace variables such as $COMMIT and $SECRET in files
//	examplerun DIR...           copy examples/research-run
//	vault DIR...                copy examples/vault afresh
//	signer FILE NAME KEYFILE    add an approver to an allowed-signers file
//	replace FILE OLD NEW        change a file's text; an empty OLD appends
//	copytree FROM TO...         copy a folder; sametree A B compares two
//	serve DIR                   serve a folder on a loopback port; sets $SITE
//	closedpipe CODE ARG...      run assay with nobody reading its output
//	interrupt INT|TERM GLOB ARG...  signal assay once a file matches; it must leave no temporary file
//	await FILE                  wait for a file
//
// One that needs git starts with `[!git] skip 'git is not installed'`.
func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup:         setup,
		Condition:     condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonAt, "commit": commit, "resave": resave, "expand": expand,
			"examplerun": exampleRun, "vault": exampleVault, "signer": addSigner, "replace": replace,
			"closedpipe": closedPipe, "interrupt": interruptAt, "serve": serve, "await": await, "sametree": sameTree, "copytree": copyTree,
		},
	})
}

func setup(env *testscript.Env) error {
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
		env.Setenv("GIT_"+role+"_DATE", "2026-01-01T00:00:00Z")
	}
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	// Neither git nor assay may find a project above the script's folder.
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	// Scripts have no home folder, and go list wants a cache.
	env.Setenv("GOCACHE", env.WorkDir+"/.tmp/go-cache")
	// Assembled here, so that no scanner finds a key in this repository.
	env.Setenv("SECRET", "ghp"+"_"+"x7Kq2LmN9pR4sT6v"+"W8yZ1aB3cD5eF0gH2jK4")
	env.Setenv("ESC", "\x1b")
	env.Setenv("RLO", "\u202e")
	return nil
}

// condition makes [git], and a verifier such as [z3], true in CI whatever is installed, so that a script fails there instead of skipping.
func condition(name string) (bool, error) {
	if !slices.Contains([]string{"git", "z3", "cvc5", "spin", "lean", "coqc", "dafny"}, name) {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	_, err := exec.LookPath(name)
	return err == nil || os.Getenv("CI") != "", nil
}

func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func jsonAt(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: json PATH VALUE")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		value = descend(value, step)
	}
	got, isString := value.(string)
	if !isString {
		encoded, err := json.Marshal(value)
		ts.Check(err)
		got = string(encoded)
	}
	if (got == args[1]) == neg {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

func descend(value any, step string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[step]
	case []any:
		if step == "length" {
			return len(value)
		}
		if i, err := strconv.Atoi(step); err == nil && i < len(value) {
			return value[i]
		}
	}
	return nil
}

func commit(ts *testscript.TestScript, _ bool, _ []string) {
	if _, err := exec.LookPath("git"); err != nil {
		ts.Fatalf("git is not installed: start the script with [!git] skip")
	}
	ts.Check(ts.Exec("git", "init", "-q"))
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "commit"))
	ts.Check(ts.Exec("git", "rev-parse", "HEAD"))
	ts.Setenv("COMMIT", strings.TrimSpace(ts.ReadFile("stdout")))
}

func resave(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: resave WAY FILE")
	}
	text := ts.ReadFile(args[1])
	var data []byte
	switch args[0] {
	case "bom":
		data = []byte("\ufeff" + text)
	case "crlf":
		data = []byte(strings.ReplaceAll(text, "\n", "\r\n"))
	case "1252":
		var err error
		data, err = charmap.Windows1252.NewEncoder().Bytes([]byte(text))
		ts.Check(err)
	case "utf16", "unmarked":
		if args[0] == "utf16" {
			text = "\ufeff" + text
		}
		for _, unit := range utf16.Encode([]rune(text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
	default:
		ts.Fatalf("unknown way to save: %s", args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o666))
}

func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o666))
	}
}
