package finding

// A Rule is declared once, beside the logic that applies it. The terminal's
// explanation, the reference page and SARIF's rule list are all made from it.
type Rule struct {
	ID       string   // such as "cite/moved"; never changes once released
	Severity Severity // the default; a single finding may be milder
	Title    string   // one line that says what is wrong
	Why      string   // why it matters
	Fix      string   // what to do
	Fold     Fold
	// Formerly is the rule under which an earlier release reported some of these findings, so that its baselines still match.
	Formerly *Rule
	// NeverNew is for what comes about by itself as a project moves on. A baseline and --changed leave it out.
	NeverNew bool
}

// A Fold is how a report for people shortens a long list of a rule's findings.
type Fold int

// The ways to fold, beside that by Finding.Cause.
const (
	// Repeats is for one fault that shows many times, as in a program's records. Those of one file fold.
	Repeats Fold = iota + 1
	// Backlog is for findings that pile up in an old project. With many in all, the report advises a baseline.
	Backlog
)

// At starts a finding of this rule, with its default severity.
func (r Rule) At(path string, line int, message string) Finding {
	return Finding{Rule: r.ID, Severity: r.Severity, Path: path, Line: line, Message: message}
}
