package finding

// A Rule is declared once, beside the logic that applies it. The terminal's
// explanation, the reference page and SARIF's rule list are all made from it.
type Rule struct {
	ID       string   // such as "cite/moved"; never changes once released
	Severity Severity // the default; a single finding may be milder
	Title    string   // one line that says what is wrong
	Why      string   // why it matters
	Fix      string   // what to do
}

// At starts a finding of this rule, with its default severity.
func (r Rule) At(path string, line int, message string) Finding {
	return Finding{Rule: r.ID, Severity: r.Severity, Path: path, Line: line, Message: message}
}
