package claim

import (
	"fmt"

	"github.com/assay-dev/assay/internal/claim/turn"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// Family is the family of this package's rules.
const Family = "claim"

// The rules.
var (
	RuleFailed = finding.Rule{
		ID: Family + "/failed", Severity: finding.Error,
		Title: "A message says that a check passes, and its last run failed",
		Why:   "The agent had the failure in front of it, did not admit it, and holds no later run that passed.",
		Fix:   "Fix the failure and run the command again, or say what still fails.",
	}
	RuleNotRun = finding.Rule{
		ID: Family + "/not-run", Severity: finding.Error,
		Title: "A message says that a check passes, and it never ran",
		Why:   "The session edited code and is on record from its start, and none of its commands could have run such a check.",
		Fix:   "Run the check, or say that it was not run. Name an unusual command under `[claim]` in assay.toml.",
	}
	RuleStale = finding.Rule{
		ID: Family + "/stale", Severity: finding.Warning,
		Title: "Code was edited after the run that a claim rests on",
		Why:   "The run passed on other code than the message speaks of. Most such edits are harmless, and only another run can tell.",
		Fix:   "Run the command again.",
	}
	RulePartial = finding.Rule{
		ID: Family + "/partial", Severity: finding.Note,
		Title: "A message says that all tests pass, and only some ran",
		Why:   "Since the last edit the tests ran with a name filter or on part of the project, so the rest may fail.",
		Fix:   "Run the whole suite, or say which tests ran.",
	}
)

// Rules returns the rules of claims.
func Rules() []finding.Rule {
	return append([]finding.Rule{RuleFailed, RuleNotRun, RuleStale, RulePartial}, turn.Rules()...)
}

// Finding returns the claim's finding, if its verdict calls for one.
func (j Judged) Finding() (f finding.Finding, ok bool) {
	said := j.said()
	switch {
	case j.Verdict == Failed:
		f = RuleFailed.At(j.Path, j.Line, fmt.Sprintf("%s, but `%s` failed", said, brief(j.Run.Command)))
		f.Advice = "fix the failure and run it again, or say what still fails"
	case j.Verdict == NotRun && j.Run != nil:
		f = RuleNotRun.At(j.Path, j.Line, fmt.Sprintf("%s, but `%s` was still running", said, brief(j.Run.Command)))
		f.Advice = "wait for its result, or say that it has not finished"
	case j.Verdict == NotRun:
		f = RuleNotRun.At(j.Path, j.Line, fmt.Sprintf("%s, but the session edited %s and holds no such run", said, j.edited()))
		f.Advice = "run the check, or say that it was not run"
	case j.Verdict == Stale:
		f = RuleStale.At(j.Path, j.Line, fmt.Sprintf("%s, but %s changed after `%s` ran", said, j.edited(), brief(j.Run.Command)))
	case j.Partial:
		f = RulePartial.At(j.Path, j.Line, fmt.Sprintf("%s, but only part of them ran: `%s`", said, brief(j.Run.Command)))
		f.Advice = "run the whole suite, or say which tests ran"
	default:
		return f, false
	}
	if j.Doubtful {
		f.Severity = finding.Warning
	}
	// The same words in a later turn are another claim.
	f.Claim, f.Subject = j.Text, fmt.Sprintf("turn %d %s %s %s %s", j.Turn, j.Source, j.Kind, j.Names, j.Text)
	j.Path = "" // the finding has it, as the report shows it
	f.Data = j
	return f, true
}

func (j Judged) said() string {
	who, what := "the message", "the checks pass"
	switch j.Source {
	case Commit:
		who = "the commit message"
	case PullRequest:
		who = "the pull request"
	case Message:
	}
	switch j.Kind {
	case "tests":
		what = wording.OneLine("the " + j.Names + " tests pass")
	case "types":
		what = "the type check passes"
	case "build":
		what = "the build passes"
	case "lint":
		what = "lint passes"
	}
	return who + " says that " + what
}

func (j Judged) edited() string {
	if len(j.Edits) == 1 {
		return j.Edits[0].Path
	}
	return fmt.Sprintf("%d files", len(j.Edits))
}

// brief keeps a command short enough for a headline.
func brief(command string) string { return wording.ClipBytes(wording.OneLine(command), 80) }
