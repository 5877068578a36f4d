package claim

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// Anything that assay does not know may hide a run, and so spares a claim that has none, or a stale one.
// A failure that was seen gives way only to something that could really have repeated it.

// unseen notes something whose doings are not on record, and which shows signs of running checks of some kinds.
func (h *history) unseen(kind doubtKind, signs runner.Kind, why reason) {
	at := h.tick()
	h.doubtAt(at, kind, why)
	for _, rerun := range reruns(signs) {
		h.doubtAt(at, rerun, why)
	}
}

// reruns gives the doubts under which checks of some kinds may have run again.
func reruns(kinds runner.Kind) (doubts []doubtKind) {
	for i, kind := range [...]runner.Kind{runner.Test, runner.Build, runner.Lint} {
		if kinds.Has(kind) {
			doubts = append(doubts, retested+doubtKind(i))
		}
	}
	return doubts
}

func (h *history) unknownCommand(step runner.Step) {
	signs := step.Hides
	for i := range h.Runs {
		// A script that once printed a failure is a check, whatever its name.
		if r := &h.Runs[i]; failed(r) && (strings.HasPrefix(step.Command, r.Command) || r.Scope.Task == "" && strings.Contains(r.Tool, ".") && mentions(step.Command, r.Tool)) {
			signs |= r.Kinds
		}
	}
	h.unseen(unknown, signs, reason{"an unknown command may have run it", wording.ClipBytes(step.Command, maxCommand)})
}

func (h *history) unknownTool(tool string) {
	words := token.LowerWords(tool)
	signs := runner.Suggests(tool)
	if tool == "" || slices.ContainsFunc(words, func(word string) bool {
		return isOneOf(word, "run", "runs", "exec", "execute", "shell", "bash", "powershell", "command", "terminal", "process", "repl", "job", "workflow", "pipeline", "monitor") ||
			strings.HasPrefix(word, "execute") || strings.HasPrefix(word, "runin")
	}) {
		signs = runner.Any
	}
	h.unseen(unknown, signs, reason{cause: Cause("the tool " + tool + " may have run it")})
}

// isHarmless reports whether a tool that no dialect has is known all the same to run no check.
func isHarmless(tool string) bool {
	return keepsRecords(tool) || slices.Contains(token.LowerWords(tool), "assay")
}

// keepsRecords reports whether a tool's name says that it handles issues or pages, or shows the code, and so runs no check.
func keepsRecords(tool string) bool {
	words := token.LowerWords(strings.Join(match.Parts(tool[strings.LastIndex(tool, "__")+1:]), " "))
	if len(words) < 2 {
		return false
	}
	verb, noun := words[0], strings.TrimSuffix(words[len(words)-1], "s")
	return isOneOf(verb, "get", "list", "search", "create", "update", "save", "add", "query") && isOneOf(noun, "issue", "ticket", "document", "doc", "page", "comment", "label", "team", "user") ||
		isOneOf(verb, "get", "list", "search", "find") && isOneOf(noun, "diff", "symbol", "reference", "definition", "code")
}

// unseenAgent notes a delegated agent whose steps are not on record. Whoever delegated knows of
// a run only by asking for it or being told, so the task and the report are the signs of one.
func (h *history) unseenAgent(c call, report string) {
	kind := delegated
	if c.ReadOnly {
		kind = unknown
	}
	h.unseen(kind, c.Asks|signsIn(report), reason{cause: helperUnseen})
}

func signsIn(report string) runner.Kind {
	if holdsOutput(report) || slices.ContainsFunc(token.LowerWords(report), func(word string) bool { return isOneOf(word, "pass", "passes", "passed", "passing", "green") }) {
		return runner.Any
	}
	return runner.Suggests(report)
}

// tellsOfEditor reports whether words before a call pass on what an editor showed the agent.
func tellsOfEditor(words string) bool {
	words = strings.ToLower(words)
	return (strings.Contains(words, "linter") || strings.Contains(words, "diagnostic")) && slices.ContainsFunc([]string{
		"linter suggests", "linter is suggesting", "linter flags", "linter is flagging", "linter hint", "ide diagnostic", "lsp diagnostic", "editor diagnostic", "new-diagnostics",
	}, func(phrase string) bool { return strings.Contains(words, phrase) })
}
