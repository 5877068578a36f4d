package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/agent/watch"
)

// hook measures calls of `assay hook claude` while an agent edits DOCUMENT, which is given from the top of REPOSITORY.
func hook(b *bench) {
	args := b.parse()
	repo := b.hookedClone(args[0])
	require(filepath.IsLocal(args[1]) && exists(filepath.Join(repo, args[1])), "%s is not a committed file of the repository", args[1])
	call := func(name, event string, transcriptSize, subagents int, first bool) command {
		a := &agent{name: name, transcript: b.temp(name + ".jsonl"), repo: repo, document: filepath.Join(repo, args[1])}
		for transcriptSize > 0 { // a turn at a time, since a child's peak memory is never less than its parent's
			transcriptSize -= a.record()
		}
		for a.delegates = subagents > 0; subagents > 0; subagents-- {
			a.record()
		}
		c := b.assay(repo, "hook", "claude")
		c.name, c.prepare = name, func() []byte { return a.turn(event, first) }
		return c
	}
	commands := []command{
		in(repo, "git", "status").named("git status"),
		call("prompt", "UserPromptSubmit", 0, 0, false),
		call("edit", "PostToolUse", 0, 0, false),
		call("first stop", "Stop", 0, 0, true),
		call("stop, 200 kB", "Stop", 200_000, 0, false),
		call("stop, 20 MB", "Stop", 20_000_000, 0, false),
		call("stop, 200 subagents", "Stop", 200_000, 200, false),
	}
	costs := b.compare(commands...)
	// A hook that gives up exits with 0 too, and is fast.
	status := must(watch.ReadStatus(repo, "claude"))
	did := status.LastChecked
	require(status.Failures == 0 && did.Documents == 1 && did.Claims != did.Unchecked, "the hook did not check the turn: %+v, %+v", did, status.LastFailure)
	b.printf("each stop checked %d citations and %d claims", did.Citations, did.Claims)
	const short, long, delegating = 4, 5, 6
	for i := 1; i <= short; i++ {
		b.atMost(commands[i].name+": CPU beside git status", ratio(costs[i].cpu, costs[0].cpu), 3, "x")
	}
	b.atMost("CPU with 20 MB beside 200 kB", ratio(costs[long].cpu, costs[short].cpu), 2, "x")
	b.atMost("wall time with 20 MB beside 200 kB", ratio(costs[long].wall, costs[short].wall), 2, "x")
	b.atMost("CPU with 200 subagents beside none", ratio(costs[delegating].cpu, costs[short].cpu), 1.5, "x")
}

// hookedClone checks a repository out, and gives the hook a state folder of its own.
func (b *bench) hookedClone(repository string) string {
	repo := b.clone(repository, "repo")
	// Git reads every file that is as new as its index, until it has written the index again.
	time.Sleep(1100 * time.Millisecond)
	in(repo, "git", "status").output()
	check(os.Setenv(watch.StateVariable, b.temp("state")))
	return repo
}

const lastMessage = "I updated the document. All tests pass."

// An agent plays one session. In each turn it edits the code and the document, and runs the tests.
type agent struct {
	name, transcript, repo, document string
	turns                            int
	delegates                        bool // each turn's work is done by a new subagent
}

func (a *agent) sentence() string { return fmt.Sprintf("This is turn %d of %s.", a.turns, a.name) }

func (a *agent) edit() string {
	return fmt.Sprintf(`{"file_path":%s,"old_string":"","new_string":%q}`, quote(a.document), a.sentence())
}

// record adds one more turn to the transcript, and gives its size.
func (a *agent) record() int {
	a.turns++
	var lines strings.Builder
	n := 0
	say := func(role, content string, members ...string) {
		n++
		fmt.Fprintf(&lines, `{"type":%q,"uuid":"%d-%d","cwd":%s,"timestamp":%q,"message":{"role":%[1]q,"content":%[6]s}%s}`+"\n",
			role, a.turns, n, quote(a.repo), time.Unix(int64(100*a.turns+n), 0).UTC().Format(time.RFC3339), content, strings.Join(members, ""))
	}
	use := func(tool, input, output string) {
		id := fmt.Sprint("call-", a.turns, "-", n)
		say("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, id, tool, input))
		say("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%q}]`, id, output))
	}
	say("user", `"Go on."`)
	if a.delegates {
		say("assistant", fmt.Sprintf(`[{"type":"tool_use","id":"task-%d","name":"Agent","input":{"prompt":"Do it."}}]`, a.turns))
		appendFile(a.transcript, lines.String())
		lines.Reset()
	}
	use("Read", `{"file_path":"Main.java"}`, strings.Repeat("    private int count;\n", 200))
	use("Edit", fmt.Sprintf(`{"file_path":"Part%d.java","old_string":"int a;","new_string":"int b;"}`, a.turns), "The file has been updated.")
	use("Edit", a.edit(), "The file has been updated.")
	use("Bash", `{"command":"mvn test 2>&1 | tail -5"}`, "[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n")
	if a.delegates {
		folder := filepath.Join(strings.TrimSuffix(a.transcript, ".jsonl"), "subagents")
		check(os.MkdirAll(folder, 0o755))
		appendFile(filepath.Join(folder, fmt.Sprintf("agent-a%d.jsonl", a.turns)), lines.String())
		lines.Reset()
		say("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"task-%d","content":"Done."}]`, a.turns), fmt.Sprintf(`,"toolUseResult":{"agentId":"a%d"}`, a.turns))
	}
	say("assistant", fmt.Sprintf(`[{"type":"text","text":%q}]`, lastMessage))
	appendFile(a.transcript, lines.String())
	return lines.Len()
}

// turn plays one more turn, and gives the event. With first, the hook has not met the session before.
func (a *agent) turn(event string, first bool) []byte {
	a.record()
	session := a.name
	if first {
		session = fmt.Sprint(a.name, a.turns)
	}
	appendFile(a.document, "\n"+a.sentence()+"\n")
	return fmt.Appendf(nil, `{"hook_event_name":%q,"session_id":%q,"cwd":%s,"transcript_path":%s,"last_assistant_message":%q,"tool_name":"Edit","tool_input":%s}`,
		event, session, quote(a.repo), quote(a.transcript), lastMessage, a.edit())
}

func quote(text string) []byte { return must(json.Marshal(text)) }
