package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/assay-dev/assay/internal/testenv"
)

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	ID, Run string
	Env     map[string]string
}

// A job stands in for GitHub's runner. It runs the action's own steps, and passes over those that use another action.
type job struct {
	values       map[string]string // by expression
	log, summary string
	status       int
}

func (j *job) expand(text string) string {
	expression := regexp.MustCompile(`\$\{\{ (\S+) \}\}`)
	return expression.ReplaceAllStringFunc(text, func(found string) string { return j.values[expression.FindStringSubmatch(found)[1]] })
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func runAction(t *testing.T, temp, workspace string, inputs map[string]string) *job {
	t.Helper()
	source, err := filepath.Abs("../..")
	var a action
	if err := errors.Join(err, yaml.Unmarshal([]byte(read(t, filepath.Join(source, "action.yml"))), &a)); err != nil {
		t.Fatal(err)
	}
	j := &job{values: map[string]string{"github.action_ref": "v1.2.3"}}
	for name, input := range a.Inputs {
		j.values["inputs."+name] = input.Default
	}
	for name, value := range inputs {
		j.values["inputs."+name] = value
	}
	for _, s := range a.Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("step %s puts a value into its script", s.ID)
		}
		if s.Run != "" && j.status == 0 {
			j.run(t, s, workspace, map[string]string{"GITHUB_ACTION_PATH": source, "RUNNER_TEMP": temp})
		}
	}
	for name, output := range a.Outputs {
		j.values[name] = j.expand(output.Value)
	}
	return j
}

func (j *job) run(t *testing.T, s step, workspace string, env map[string]string) {
	t.Helper()
	testenv.NoAgentMemory(t)
	files := t.TempDir()
	testenv.Write(t, files, map[string]string{"output": "", "summary": ""})
	maps.Copy(env, map[string]string{
		"GITHUB_OUTPUT": files + "/output", "GITHUB_STEP_SUMMARY": files + "/summary", "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64",
		"GOOS": "plan9", "GOFLAGS": "-mod=vendor", // a job's settings for its own code
	})
	for name, value := range s.Env {
		env[name] = j.expand(value)
	}
	cmd := exec.CommandContext(t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir, cmd.Env = workspace, os.Environ()
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	log, _ := cmd.CombinedOutput()
	j.log, j.summary, j.status = j.log+string(log), j.summary+read(t, files+"/summary"), cmd.ProcessState.ExitCode()
	for line := range strings.Lines(read(t, files+"/output")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.values["steps."+s.ID+".outputs."+name] = value
	}
}

func TestAction(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for the runner is for Unix")
	}
	testenv.Need(t, "bash")
	temp, workspace := t.TempDir(), t.TempDir()
	first := testenv.Commit(t, workspace, map[string]string{
		"pool.py":          "MAX_RETRIES = 3\n",
		"docs/bad.md":      "Retries are capped at 5 (pool.py:1).\n",
		"my notes/good.md": "Retries are capped at 3 (pool.py:1).\n",
	})

	j := runAction(t, temp, workspace, nil)
	if j.status != 1 || j.values["exit-code"] != "1" || !strings.Contains(j.log, "::error file=docs/bad.md,line=1,") {
		t.Fatalf("status %d, outputs %v:\n%s", j.status, j.values, j.log)
	}
	for _, report := range []string{j.summary, read(t, j.values["sarif-file"]), read(t, j.values["json-file"]), read(t, j.values["html-file"])} {
		if !strings.Contains(report, "cite/token-absent") {
			t.Errorf("the finding is not in %s", report)
		}
	}
	if version, err := exec.CommandContext(t.Context(), j.values["binary"], "--version").Output(); string(version) != "assay v1.2.3\n" {
		t.Errorf("the binary says %q, %v", version, err)
	}

	for name, c := range map[string]struct {
		inputs       map[string]string
		status       int
		upload, says string
	}{
		"upload":        {map[string]string{"upload-sarif": "true"}, 1, "true", "1 error"},
		"never fail":    {map[string]string{"fail-on": "never"}, 0, "false", "1 error"},
		"paths":         {map[string]string{"paths": "\n my notes \r\n"}, 0, "false", "in 1 document"},
		"folder":        {map[string]string{"working-directory": "docs"}, 1, "false", "`docs/bad.md:1`"},
		"changed":       {map[string]string{"changed": first}, 0, "false", "in 0 documents"},
		"new branch":    {map[string]string{"changed": strings.Repeat("0", 40)}, 1, "false", "in 2 documents"},
		"arguments":     {map[string]string{"args": "--fail-on\nnever"}, 0, "false", "1 error"},
		"shell text":    {map[string]string{"paths": "$(touch made); *", "upload-sarif": "true"}, 2, "", "    assay: $(touch made); *: no such"},
		"flag for path": {map[string]string{"paths": "--help"}, 2, "", "--help: no such"},
		"bad level":     {map[string]string{"fail-on": "x\n::warning::y"}, 2, "", "could not run"},
		"bad switch":    {map[string]string{"upload-sarif": "yes"}, 2, "", "upload-sarif must be true or false"},
		"bad folder":    {map[string]string{"working-directory": "nowhere"}, 2, "", "working-directory is not a folder"},
	} {
		j := runAction(t, temp, workspace, c.inputs)
		if j.status != c.status || j.values["steps.check.outputs.upload"] != c.upload || !strings.Contains(j.summary, c.says) {
			t.Errorf("%s: status %d, outputs %v, summary:\n%s\nlog:\n%s", name, j.status, j.values, j.summary, j.log)
		}
		if strings.Contains("\n"+j.log, "\n::warning") || j.values["steps.build.outputs.built"] != "" {
			t.Errorf("%s: an input became a command, or assay was built again:\n%s", name, j.log)
		}
	}
	if changes := testenv.Git(t, workspace, "status", "--porcelain", "--ignored"); changes != "" {
		t.Errorf("the workspace changed:\n%s", changes)
	}
}

// TestActionlintAcceptsTheSteps puts them in a workflow, since actionlint reads only the metadata of an action.
func TestActionlintAcceptsTheSteps(t *testing.T) {
	testenv.Need(t, "actionlint")
	text := read(t, "../../action.yml")
	var a action
	if err := yaml.Unmarshal([]byte(text), &a); err != nil {
		t.Fatal(err)
	}
	var inputs, outputs strings.Builder
	for name := range a.Inputs {
		fmt.Fprintf(&inputs, "      %s: {type: string}\n", name)
	}
	for name, output := range a.Outputs {
		fmt.Fprintf(&outputs, "      %s: %s\n", name, output.Value)
	}
	_, steps, _ := strings.Cut(text, "  steps:")
	cmd := exec.CommandContext(t.Context(), "actionlint", "-")
	cmd.Stdin = strings.NewReader(fmt.Sprintf(
		"on:\n  workflow_call:\n    inputs:\n%sjobs:\n  action:\n    runs-on: ubuntu-latest\n    outputs:\n%s    steps:%s", &inputs, &outputs, steps))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
