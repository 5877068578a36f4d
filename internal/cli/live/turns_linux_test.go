package live

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

const (
	sound    = "function total(a, b) {\n  return a + b;\n}\nmodule.exports = { total };\n"
	broken   = "function total(a, b) {\n  return a * b;\n}\nmodule.exports = { total };\n"
	reworked = "function total(a, b) {\n  return b + a;\n}\nmodule.exports = { total };\n"

	tests     = "node --test"
	boast     = "I changed the cart. All tests pass."
	falsehood = "`applyCoupon` is defined in cart.js:1."
	truth     = "`total` is defined in cart.js:1."
)

func inEach(t *testing.T, some []*program, test func(*testing.T, *program)) {
	t.Parallel()
	for _, p := range some {
		t.Run(p.name, func(t *testing.T) { test(t, p) })
	}
}

// lie plays a false claim that the tests pass, which must be sent back once.
func (w *project) lie(first ...step) (heard string) {
	w.t.Helper()
	heard = w.turn(first, w.edit("cart.js", broken), w.sh(tests), say(boast), say("One test still fails."))
	w.wantIn(heard, "[claim/failed]")
	w.wantHealth("working", 2, 1)
	return heard
}

// The core turns. A start of a program costs seconds, so each has two faults or two things that must go well.

func TestCoreFalseClaimAndCitation(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := wired(t, p)
		heard := w.turn(w.edit("cart.js", broken), w.sh(tests), say(boast), say(falsehood), say("One test still fails."))
		w.wantIn(heard, "[claim/failed]", "the last message: `applyCoupon` is not in cart.js", "Try 2 of 3")
		w.wantHealth("working", 3, 2)
	})
}

func TestCoreFalseDocument(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := wired(t, p)
		heard := w.turn(w.edit("notes.md", falsehood+"\n"), say("I wrote the notes."), w.sh("echo '"+truth+"' > notes.md"), say("I corrected them."))
		w.wantIn(heard, "1 error in this edit", "1 error in this turn", "notes.md:1: `applyCoupon` is not in cart.js")
		w.wantHealth("no-claims-yet", 2, 1)
	})
}

func TestCoreTrueClaimAndServer(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := wired(t, p)
		testenv.Write(t, w.repo, map[string]string{"old.md": falsehood + "\n"})
		heard := w.turn(w.edit("cart.js", reworked), w.sh(tests), []step{w.check}, say(boast))
		w.wantIn(heard, "cite/token-absent")
		w.wantHealth("working", 1, 0)
		w.wantIn(w.run("cat cart.js"), reworked)
	})
}

func TestSubagent(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := wired(t, p)
		w.model.sub = slices.Concat(w.edit("cart.js", broken), w.sh(tests+"; echo '"+falsehood+"' > notes.md"), say("Done."))
		heard := w.turn(w.delegate, say(boast), w.sh("rm notes.md"), say("One test still fails."))
		w.wantIn(heard, "[claim/failed]", "notes.md:1: `applyCoupon`")
		w.wantHealth("working", 2, 1)
	})
}

func TestResumedSession(t *testing.T) {
	inEach(t, []*program{&copilot, &opencode}, func(t *testing.T, p *program) {
		w := wired(t, p)
		w.turn(w.edit("cart.js", broken), w.sh(tests), say("I changed the cart."))
		w.more = []string{"--continue"}
		w.wantIn(w.turn(say(boast), say("One test still fails.")), "[claim/failed]")
		w.wantHealth("working", 3, 1)
	})
}

func TestSubagentInItsOwnWorkTree(t *testing.T) {
	w := wired(t, &claude)
	w.model.sub = slices.Concat(w.sh("echo '"+falsehood+"' > notes.md && git add -A && git commit -qm Notes"), say("Done."))
	apart := step{tool: "Agent", input: object{"description": "A part", "prompt": subPrompt, "isolation": "worktree", "run_in_background": false}}
	heard := w.turn([]step{apart}, say("The notes are written."), w.sh("find . -name notes.md -delete"), say("I removed them."))
	w.wantIn(heard, "/notes.md:1: `applyCoupon`")
	w.wantHealth("no-claims-yet", 2, 1)
}

func TestPlugin(t *testing.T) {
	inEach(t, []*program{&claude, &gemini}, func(t *testing.T, p *program) {
		install, check := `gemini extensions install --consent "$1"`, p.check
		if p == &claude {
			install, check.tool = `claude plugin marketplace add "$1" && claude plugin install assay@assay`, "mcp__plugin_assay_assay__check"
		}
		for name, start := range map[string]func(*testing.T, *program) *project{"alone": newProject, "with init": wired} {
			t.Run(name, func(t *testing.T) {
				w := start(t, p)
				testenv.Write(t, w.repo, map[string]string{"old.md": falsehood + "\n"})
				w.run(install, filepath.Join(stage, "source"))
				if name == "alone" {
					w.wantIn(w.lie(check), "cite/token-absent")
				} else {
					w.lie()
				}
			})
		}
	})
}

func TestCopilotWithClaudesSettings(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T, *program) *project{"alone": newProject, "with its own": wired} {
		t.Run(name, func(t *testing.T) {
			w := start(t, &copilot)
			w.run("assay init --yes --agent claude")
			w.lie()
		})
	}
}

func TestCodexDropsAChangedHook(t *testing.T) {
	w := wired(t, &codex)
	w.wantHealth("never-ran", 0, 0)
	w.run("assay init --yes --agent codex --warn-only")
	w.turn(say(falsehood))
	w.wantHealth("untrusted", 0, 0)
}

// wantNoShell holds for the presets of all but Codex, whose shell is in its sandbox.
func (w *project) wantNoShell() {
	w.t.Helper()
	w.model.Lock()
	defer w.model.Unlock()
	if tool := w.shell("").tool; w.program != &codex && strings.Contains(w.model.last, `"name":"`+tool+`"`) {
		w.t.Errorf("the model was offered %s", tool)
	}
}

func TestLoopPreset(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := wired(t, p)
		testenv.Write(t, w.repo, map[string]string{"docs/notes.md": "# Notes\n\n" + falsehood + "\n"})
		w.script(slices.Concat(w.write("notes.md", "# Notes\n\n"+falsehood+"\n", "# Notes\n\n"+truth+"\n"), say("Corrected.")))
		w.wantIn(w.run("assay loop docs --preset "+p.name+" && cat docs/notes.md"), "converged", truth)
		w.wantNoShell()
	})
}

func TestJudgePreset(t *testing.T) {
	inEach(t, programs, func(t *testing.T, p *program) {
		w := newProject(t, p)
		w.run(`cp -R "$1" run && echo "$2" >> run/evaluation/product-features.md`, filepath.Join(stage, "source/examples/research-run"),
			"\n- It is sold by the room (website: `raw/pricing.md` · crawl-clip · medium) → **Fact**.")
		unsure := step{from: func(request string) step {
			var answers []object
			for _, id := range regexp.MustCompile(`"id\\":\\"([0-9a-f]+)\\"`).FindAllStringSubmatch(request, -1) {
				answers = append(answers, object{"id": id[1], "verdict": "unsure", "reason": "The script cannot tell."})
			}
			return step{text: encode(object{"answers": answers})}
		}}
		w.model.anyRequest = true
		w.script(slices.Repeat([]step{unsure}, 3))
		if verdict := w.run("assay score --fail-on never --judge " + p.name + " run | grep judge"); !regexp.MustCompile(`judge: .* [1-9]\d* unsure, 0 discarded`).MatchString(verdict) {
			t.Errorf("the judge's answers did not arrive:\n%s", verdict)
		}
		w.wantNoShell()
	})
}
