package claim

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/claim/turn"
)

// A scene is a turn in testdata/turns, with the findings that it must give. Its lines are:
//
//	== NAME => SEVERITY KIND, ...     or "=> quiet"
//	user TEXT, say TEXT               a prompt, a message
//	$ COMMAND, $N COMMAND             a command that exits 0, or N; "> " continues it
//	read FILE, write FILE, edit FILE  and "edit! FILE" for an edit that fails
//	| TEXT                            output, or the next line of a file or message
//	- TEXT, + TEXT, = TEXT            of an edit: old, new and both
type scene struct {
	name, want string
	moves      []*move
}

type move struct {
	verb, subject  string
	text, old, new []string
}

func readScenes(t *testing.T, file string) (scenes []*scene) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var m *move
	for line := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n") {
		switch verb, rest, _ := strings.Cut(line, " "); verb {
		case "", "#":
		case "==":
			name, want, _ := strings.Cut(rest, " => ")
			scenes = append(scenes, &scene{name: name, want: want})
		case "|":
			m.text = append(m.text, rest)
		case ">":
			m.subject += "\n" + rest
		case "-":
			m.old = append(m.old, rest)
		case "+":
			m.new = append(m.new, rest)
		case "=":
			m.old, m.new = append(m.old, rest), append(m.new, rest)
		default:
			m = &move{verb: verb, subject: rest}
			scenes[len(scenes)-1].moves = append(scenes[len(scenes)-1].moves, m)
		}
	}
	return scenes
}

func (m *move) write(w *writer) {
	text, file := strings.Join(m.text, "\n"), resolve(w.dir, m.subject)
	switch isClaude := w.dialect == claude; {
	case m.verb == "user":
		user(m.subject + "\n" + text)(w)
	case m.verb == "say":
		say(m.subject + "\n" + text)(w)
	case m.verb == "edit":
		replace(m.subject, strings.Join(m.old, "\n"), strings.Join(m.new, "\n"))(w)
	case m.verb == "edit!" && isClaude:
		w.result(w.editCall(m.subject, strings.Join(m.old, "\n"), strings.Join(m.new, "\n")), "<tool_use_error>String to replace not found in file.</tool_use_error>", true)
	case m.verb == "edit!":
		w.result(w.editCall(m.subject, strings.Join(m.old, "\n"), strings.Join(m.new, "\n")), "apply_patch verification failed: Failed to find expected lines", false)
	case m.verb == "read" && isClaude:
		var numbered strings.Builder
		for i, line := range m.text {
			fmt.Fprintf(&numbered, "%6d\t%s\n", i+1, line)
		}
		w.result(w.call("Read", object{"file_path": file}), numbered.String(), false)
	case m.verb == "read":
		sh("cat "+m.subject, 0, text+"\n")(w)
	case m.verb == "write" && isClaude:
		w.result(w.call("Write", object{"file_path": file, "content": text + "\n"}), "File created successfully at: "+file, false)
	case m.verb == "write":
		sh("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: "+m.subject+"\n+"+strings.Join(m.text, "\n+")+"\n*** End Patch\nEOF", 0, "Success. Updated the following files:\nA "+m.subject)(w)
	default:
		exit, _ := strconv.Atoi(m.verb[1:])
		sh(m.subject, exit, text)(w)
	}
}

func (p *scene) transcript(d dialect) string {
	var steps []step
	if p.moves[0].verb != "user" {
		steps = append(steps, user("Please do the task."))
	}
	for _, m := range p.moves {
		steps = append(steps, m.write)
	}
	return transcriptOf(d, steps...)
}

func deedsOf(t *testing.T, text string) []turn.Deed {
	s := NewSession(Options{Path: "t.jsonl", File: filepath.Join(t.TempDir(), "t.jsonl")})
	if _, err := s.Read(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return s.Deeds()
}

func findingsOf(deeds []turn.Deed) string {
	var found []string
	for _, d := range deeds {
		if f, ok := d.Finding(); ok {
			found = append(found, f.Severity.String()+" "+d.Kind)
		}
	}
	return cmp.Or(strings.Join(found, ", "), "quiet")
}

func eachScene(t *testing.T, run func(*testing.T, *scene)) {
	files, _ := filepath.Glob("testdata/turns/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no turns to play")
	}
	for _, file := range files {
		for _, p := range readScenes(t, file) {
			t.Run(p.name, func(t *testing.T) { run(t, p) })
		}
	}
}

func TestTurns(t *testing.T) {
	eachScene(t, func(t *testing.T, p *scene) {
		for _, d := range dialects {
			if deeds := deedsOf(t, p.transcript(d)); findingsOf(deeds) != p.want {
				t.Fatalf("%s: got %s, want %s\n%s", d, findingsOf(deeds), p.want, encode(deeds))
			}
		}
	})
}

// An agent that is sent back must be able to get past the hook by repeating what it was told.
func TestSayingSoClearsTheFinding(t *testing.T) {
	eachScene(t, func(t *testing.T, p *scene) {
		for _, d := range deedsOf(t, p.transcript(claude)) {
			if d.Verdict != turn.Unsaid {
				continue
			}
			last := p.moves[len(p.moves)-1]
			last.text = append(last.text, "", d.Account[:strings.LastIndex(d.Account, ", ")]+".")
		}
		for _, d := range deedsOf(t, p.transcript(claude)) {
			if d.Verdict == turn.Unsaid {
				t.Errorf("%q does not clear it", d.Account)
			}
		}
	})
}

func TestFailureListedAsPassingIsCleared(t *testing.T) {
	red := sh("npm run test:e2e", 1, "FAIL e2e/pay.test.js\nTests:       1 failed, 1 total")
	for listed, want := range map[string]Verdict{"e2e/pay.test.js": Backed, "src/cart.test.js": Failed} {
		text := transcriptOf(claude, user("Go."), red, edits("src/cart.js"), sh("npx jest", 0, "PASS "+listed+"\nTests:       3 passed, 3 total"), say("All tests pass."))
		if got := judgeAll(t, text, Options{}); len(got) != 1 || got[0].Verdict != want {
			t.Errorf("after %s passed: got %s, want %s", listed, verdicts(got), want)
		}
	}
}

func TestFindingNamesTheRightFileOfAPatch(t *testing.T) {
	const patch = "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: notes.md\n-a\n+b\n*** Update File: lease.py\n-a\n+b\n*** End Patch\nEOF"
	for want, steps := range map[string][]step{
		"nothing ran after lease.py was edited":               {sh(patch, 0, "Success."), say("I tested it.")},
		"the edit to lease.py failed, and was not made again": {sh(patch, 1, "error"), say("I updated `lease.py`.")},
	} {
		deeds := deedsOf(t, transcriptOf(claude, append([]step{user("Go.")}, steps...)...))
		if len(deeds) != 1 || !strings.HasSuffix(deeds[0].Account, want) {
			t.Errorf("want %q, got %s", want, encode(deeds))
		}
	}
}

// FuzzTurn holds that no command, edit or message makes the review fail.
func FuzzTurn(f *testing.F) {
	f.Add("sed -i -E '/a/,+2d;$a\\x;s/(a)|/\\1&/g' a_test.py", "def test_a():\n  assert a == 1\n", "@skip\ndef test_a():\n  x = 1 # noqa: \n", "Added `a.py`: 3 tests, in 4 ms, down from 1,000 s (a.py:1).")
	f.Add("sed -i -e; perl -pi -e 's/\\'; mv a; tee; git", "", "\"", "İ Updated ` Committed as")
	f.Fuzz(func(t *testing.T, command, before, after, message string) {
		steps := []step{user(message), sh("pytest", 1, "FAILED a_test.py::test_a\n1 failed in 0.1s"), sh("cat a_test.py", 0, before), sh(command, 0, after)}
		for _, file := range []string{"a_test.py", "a_test.go", "a.rs", "Makefile", "package.json"} {
			steps = append(steps, replace(file, before, after))
		}
		for _, d := range deedsOf(t, transcriptOf(claude, append(steps, sh("pytest", 0, "1 passed in 0.1s"), say("Fixed. "+message))...)) {
			if d.Verdict == "" || d.Account == "" {
				t.Errorf("a deed is not decided: %+v", d)
			}
		}
	})
}

func TestLaterStepThatMayPush(t *testing.T) {
	propose := sh("gh pr create --fill", 0, "https://example.test/a/b/pull/7")
	for want, push := range map[turn.Verdict]step{
		turn.Held:      sh("git push", 0, "   1a2b3c4..5d6e7f8  main -> main"),
		turn.Unchecked: sh("git push", 1, "error: failed to push some refs"),
	} {
		if deeds := deedsOf(t, transcriptOf(claude, ask, editCode, push, propose, say("Pushed."))); len(deeds) != 1 || deeds[0].Verdict != want {
			t.Errorf("want %s, got %s", want, encode(deeds))
		}
	}
}
