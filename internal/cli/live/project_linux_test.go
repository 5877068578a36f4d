package live

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

// A project is a repository in which one program works, with a home folder and a model of its own.
type project struct {
	*program
	t          *testing.T
	repo, home string
	env        []string
	more       []string // arguments for the program
	model      *model
	printed    string // by the last command
}

func newProject(t *testing.T, p *program) *project {
	t.Helper()
	needPrograms(t)
	t.Parallel()
	dir, err := os.MkdirTemp(stage, p.name) //nolint:usetesting // a program may outlive its test; the stage is removed when all have ended
	if err != nil {
		t.Fatal(err)
	}
	w := &project{program: p, t: t, repo: filepath.Join(dir, "repo"), home: filepath.Join(dir, "home"), model: &model{}}
	server := httptest.NewServer(w.model)
	t.Cleanup(server.Close)
	files, env := p.configure(server.URL, w.repo)
	path := strings.Join([]string{filepath.Join(stage, "bin"), filepath.Join(stage, "packages/node/bin"), "/usr/bin", "/bin"}, ":")
	w.env = append(slices.Clip(env), "HOME="+w.home, "TMPDIR="+filepath.Join(dir, "tmp"), "PATH="+path, "SHELL=/bin/bash", "LANG=C.UTF-8", "NO_COLOR=1")
	testenv.Write(t, w.home, files)
	testenv.Write(t, dir, map[string]string{
		"home/.gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n", "tmp/.keep": "",
		"repo/cart.js":      sound,
		"repo/cart.test.js": "require('node:test')('sums', () => require('node:assert').equal(require('./cart').total(2, 3), 5));\n",
	})
	w.run("git init -q && git add -A && git commit -qm Start")
	return w
}

// wired is newProject after `assay init`, and after the step that init names.
func wired(t *testing.T, p *program) *project {
	t.Helper()
	w := newProject(t, p)
	w.run("assay init --yes --agent " + p.name + " && git add -A && git commit -qm Wire")
	if p == &codex {
		w.trustCodexHooks()
	}
	return w
}

func (w *project) command(line string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.t.Context(), 3*time.Minute)
	w.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", line, "sh"}, args...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.repo, w.env, 5*time.Second
	return cmd
}

func (w *project) run(line string, args ...string) string {
	w.t.Helper()
	out, err := w.command(line, args...).CombinedOutput()
	if w.printed = string(out); err != nil {
		w.t.Fatalf("%s %s: %v\n%s", line, args, err, out)
	}
	return w.printed
}

// turn has the program play the steps, all of which it must ask for. It gives the last request, which holds all that the model was told.
func (w *project) turn(steps ...[]step) (heard string) {
	w.t.Helper()
	w.script(slices.Concat(steps...))
	w.run(`exec "$@"`, slices.Concat([]string{w.name}, w.args, []string{mainPrompt}, w.more)...)
	w.model.Lock()
	defer w.model.Unlock()
	if left := len(w.model.main) + len(w.model.sub); left > 0 {
		w.t.Fatalf("the turn ended %d steps early:\n%s", left, w.printed)
	}
	return w.model.last
}

func (w *project) script(steps []step) {
	w.model.Lock()
	defer w.model.Unlock()
	w.model.main = steps
}

func (w *project) edit(name, text string) []step {
	old, _ := os.ReadFile(filepath.Join(w.repo, name)) // it may be new
	return w.write(filepath.Join(w.repo, name), string(old), text)
}

func (w *project) sh(command string) []step { return []step{w.shell(command)} }

func say(text string) []step { return []step{{text: text}} }

func (w *project) wantIn(text string, wanted ...string) {
	w.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			w.t.Errorf("%q is missing. The last command printed:\n%s", want, w.printed)
		}
	}
}

// health is what doctor says of the program.
type health struct {
	State  string
	Record struct {
		Stops, Blocks, Failures int
		LastChecked             struct {
			Tools   map[string]int `json:"unknown_tools"`
			Records map[string]int `json:"unknown_records"`
		} `json:"last_checked"`
	}
}

// wantHealth also fails on a tool or record that assay does not know, which is how a new format first shows.
func (w *project) wantHealth(state string, stops, blocks int) {
	w.t.Helper()
	out, _ := w.command("assay doctor --format json --agent " + w.name).Output() // its status only repeats the state
	var checkup struct{ Agents []health }
	if err := json.Unmarshal(out, &checkup); err != nil {
		w.t.Fatalf("%v: %s", err, out)
	}
	got := checkup.Agents[0]
	if r := got.Record; got.State != state || r.Stops != stops || r.Blocks != blocks || r.Failures+len(r.LastChecked.Tools)+len(r.LastChecked.Records) > 0 {
		w.t.Errorf("want %s, with %d stops and %d blocks, and nothing unknown; got:\n%s\nThe program printed:\n%s", state, stops, blocks, out, w.printed)
	}
}

// trustCodexHooks does what /hooks does, with the keys and hashes that Codex itself gives.
func (w *project) trustCodexHooks() {
	w.t.Helper()
	server := w.command("exec codex app-server")
	in, _ := server.StdinPipe() // only a second call fails
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		w.t.Fatal(err)
	}
	fmt.Fprintln(in, encode(object{"id": 1, "method": "initialize", "params": object{"clientInfo": object{"name": "test", "version": "1"}}}))
	fmt.Fprintln(in, encode(object{"id": 2, "method": "hooks/list", "params": object{"cwds": []string{w.repo}}}))
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash string }
			}
		}
	}
	for lines := bufio.NewScanner(out); reply.ID != 2 && lines.Scan(); {
		_ = json.Unmarshal(lines.Bytes(), &reply) // other messages have other shapes
	}
	in.Close()
	if err := server.Wait(); len(reply.Result.Data) == 0 {
		w.t.Fatalf("Codex listed no hooks: %v", err)
	}
	for _, hook := range reply.Result.Data[0].Hooks {
		w.run(`echo "$1" >> ~/.codex/config.toml`, fmt.Sprintf("hooks.state.%q.trusted_hash = %q", hook.Key, hook.CurrentHash))
	}
}
