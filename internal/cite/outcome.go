package cite

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
)

// A footing is what a verdict rests on.
type footing int

const (
	onNothing footing = iota
	onFile            // only that the file exists
	onWords           // content words
	onTokens          // key tokens
)

// An outcome is a verdict with all that a finding needs.
type outcome struct {
	verdict  Verdict
	reason   string
	cause    cause // of Unchecked
	footing  footing
	severity finding.Severity
	matched  int // content words, to compare two outcomes on words

	path string    // the file that the citation was taken to mean
	file *evidence // its text, if that was read
	show int       // the line of file worth showing, or 0

	sought       []string   // the tokens that moved or are absent
	culprit      *mention   // the first of those that are absent
	part         int        // its line, if it is a fence
	unknown      string     // its name, if that is nowhere in the repository
	settled      []*mention // the names that need no look of their own
	contradicted bool       // the cited line gives another value
	held         bool       // history shows that the citation was once right
	later        bool       // it holds in a later version than the one that was named
	quoted       bool       // the first of them is a quotation

	// Where a moved citation belongs. Unless certain, it is a guess that no repair should follow.
	newPath  string
	newLines []match.Range
	certain  bool
	followed bool   // history gave the new lines
	rename   rename // if history gave the new path

	commit string  // what it was judged at; "" for the work tree
	before version // the file when the citation held, if history has that
}

func (o outcome) decided() bool { return o.verdict != "" }

func (o outcome) basis() Basis {
	switch {
	case o.verdict != Found:
		return ""
	case o.footing == onTokens:
		return BasisTokens
	case o.footing == onWords:
		return BasisWords
	}
	return BasisExists
}

// atMost lowers the severity to a limit.
func (o outcome) atMost(limit finding.Severity) outcome {
	o.severity = min(o.severity, limit)
	return o
}

func unchecked(why cause) outcome {
	return outcome{verdict: Unchecked, cause: why, reason: string(why)}
}

func unreadable(err error) outcome {
	o := unchecked(reasonUnreadable)
	o.reason += ": " + err.Error()
	return o
}

func found(what string) outcome {
	return outcome{verdict: Found, footing: onTokens, reason: "found " + what}
}

// absent says that the place lacks something.
func (w weighing) absent(what string, severity finding.Severity) outcome {
	o := outcome{verdict: TokenAbsent, footing: onTokens, severity: severity, reason: fmt.Sprintf("%s is not in %s", what, w.Path)}
	if w.Cited != nil {
		o.show = w.Cited[0].From
	}
	return o
}

// movedTo says that something stands at other lines. A range keeps its length.
func (w weighing) movedTo(what string, at match.Range, certain bool) outcome {
	lines := at
	if size := w.Cited[0].Size(); size == 1 {
		lines.To = at.From
	} else {
		lines.To = max(at.To, min(w.LineCount(), at.From+size-1))
	}
	return outcome{
		verdict: Moved, footing: onTokens, severity: finding.Warning, show: at.From,
		newLines: []match.Range{lines}, certain: certain && len(w.Cited) == 1,
		reason: fmt.Sprintf("%s is at line %d of %s, not %s", what, at.From, w.Path, formatLines(w.Cited)),
	}
}

func formatLines(lines []match.Range) string {
	parts := make([]string, len(lines))
	for i, r := range lines {
		parts[i] = r.String()
	}
	return strings.Join(parts, ",")
}

func backticked(code string) string { return "`" + code + "`" }
