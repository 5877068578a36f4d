package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/read/transcript"
)

// newRoot makes a root with no git, and a state folder.
func newRoot(t *testing.T) string {
	t.Setenv(StateVariable, t.TempDir())
	root := t.TempDir()
	write(t, filepath.Join(root, "assay.toml"), "")
	return root
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func handle(t *testing.T, event Event) Outcome {
	t.Helper()
	outcome, err := Check(t.Context(), event)
	if err != nil {
		t.Error(err)
	}
	return outcome
}

func stateFile(t *testing.T, name string) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(os.Getenv(StateVariable), hooksFolder, "*", "*", sessionsFolder, "*", name))
	if len(files) != 1 {
		t.Fatalf("%s: %q", name, files)
	}
	return files[0]
}

const brokenLink = "See [the plan](gone.md).\n"

func TestCallsAtOnceLoseNothing(t *testing.T) {
	root := newRoot(t)
	const calls = 8
	var all sync.WaitGroup
	for i := range calls {
		name := fmt.Sprint(i, ".md")
		write(t, filepath.Join(root, name), brokenLink)
		// Old enough that only the edit can make it the agent's.
		if err := os.Chtimes(filepath.Join(root, name), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
		all.Go(func() {
			event := Event{Host: "claude", Session: fmt.Sprint(i % 2), Moment: Edit, Dir: root, Edits: []transcript.Edit{{Path: name, Whole: true}}}
			handle(t, event)
			if _, err := Record(t.Context(), event, Result{}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got := handle(t, Event{Host: "claude", Session: "0", Moment: Stop, Dir: root}); len(got.Errors) != calls/2 {
		t.Errorf("errors: %+v", got.Errors)
	}
	if status, err := ReadStatus(root, "claude"); err != nil || status.Calls != calls {
		t.Errorf("status %+v, %v", status, err)
	}
}

func TestStateOfAnotherAge(t *testing.T) {
	root := newRoot(t)
	stop := Event{Host: "claude", Moment: Stop, Dir: root, Message: brokenLink}
	handle(t, stop)
	write(t, stateFile(t, sessionFile), `{"version":1,"tur`)
	if got := handle(t, stop); got.Try != 1 {
		t.Errorf("damaged state is not started afresh: %+v", got)
	}
	write(t, stateFile(t, sessionFile), `{"version":2,"turn":7}`)
	if _, err := Check(t.Context(), stop); err == nil || !strings.Contains(err.Error(), "upgrade assay") {
		t.Errorf("newer state: %v", err)
	}
}

func TestLostCopyOnlyWarns(t *testing.T) {
	root := newRoot(t)
	write(t, filepath.Join(root, "a.md"), brokenLink)
	handle(t, Event{Host: "claude", Moment: Start, Dir: root})
	write(t, stateFile(t, copiesFile), "")
	write(t, filepath.Join(root, "a.md"), brokenLink+"\nMore.\n")
	if got := handle(t, Event{Host: "claude", Moment: Stop, Dir: root}); len(got.Errors) != 0 || len(got.Notices) != 1 {
		t.Errorf("%+v", got)
	}
}

func TestUserEditsDuringAQuietTurn(t *testing.T) {
	root, file := newRoot(t), filepath.Join(t.TempDir(), "t.jsonl")
	write(t, file, `{"type":"user","uuid":"1","message":{"role":"user","content":"Why?"}}
{"type":"assistant","uuid":"2","parentUuid":"1","message":{"role":"assistant","content":[{"type":"text","text":"Because."}]}}
`)
	handle(t, Event{Host: "claude", Moment: Start, Dir: root})
	write(t, filepath.Join(root, "a.md"), brokenLink)
	if got := handle(t, Event{Host: "claude", Moment: Stop, Dir: root, Transcript: file}); len(got.Errors)+len(got.Notices) != 0 {
		t.Errorf("%+v", got)
	}
}

func TestPrune(t *testing.T) {
	root := newRoot(t)
	handle(t, Event{Host: "claude", Moment: Start, Dir: root})
	session, hooks := stateFile(t, sessionFile), filepath.Join(os.Getenv(StateVariable), hooksFolder)
	for _, days := range []int{13, 15} {
		prune(hooks, time.Now().AddDate(0, 0, days))
		if _, err := os.Stat(session); (err == nil) != (days == 13) {
			t.Errorf("after %d days: %v", days, err)
		}
	}
}

func TestUndo(t *testing.T) {
	for _, c := range []struct {
		text  string
		edits []transcript.Edit
		want  string
	}{
		{"a d c", []transcript.Edit{{Old: "b", New: "x"}, {Old: "x", New: "d"}}, "a b c"},
		{"a\nnew\n", []transcript.Edit{{Old: "a\r\n", New: "a\r\nnew\r\n"}}, "a\n"},
		{"a", []transcript.Edit{{Old: "b"}}, "a"},
		{"a\none\nfar\nb\ntwo", []transcript.Edit{{Old: "a\nb\nold\n", New: "a\none\nb\ntwo\n"}}, "a\nfar\nb\n\nold"},
	} {
		if got := undo(c.text, c.edits); got != c.want {
			t.Errorf("undo(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}
