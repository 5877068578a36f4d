package cite

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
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

	sought       []string // the tokens that moved or are absent
	contradicted bool     // the cited line gives another value
	held         bool     // history shows that the citation was once right
	quoted       bool     // the first of them is a quotation

	// Where a moved citation belongs. Unless certain, it is a guess that no repair should follow.
	newPath  string
	newLines []lineRange
	certain  bool
	rename   rename // if history gave the new path

	commit string // what it was judged at; "" for the work tree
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

// absent says that a place lacks something. It is an error only when sure.
func (p place) absent(what string, sure bool) outcome {
	o := outcome{verdict: TokenAbsent, footing: onTokens, severity: finding.Warning, reason: fmt.Sprintf("%s is not in %s", what, p.Path)}
	if sure {
		o.severity = finding.Error
	}
	if p.lines != nil {
		o.show = p.lines[0].from
	}
	return o
}

// movedTo says that something stands at other lines. A range keeps its length.
func (p place) movedTo(what string, at lineRange, certain bool) outcome {
	lines := at
	if size := p.lines[0].size(); size == 1 {
		lines.to = at.from
	} else {
		lines.to = max(at.to, min(p.LineCount(), at.from+size-1))
	}
	return outcome{
		verdict: Moved, footing: onTokens, severity: finding.Warning, show: at.from,
		newLines: []lineRange{lines}, certain: certain && len(p.lines) == 1,
		reason: fmt.Sprintf("%s is at line %d of %s, not %s", what, at.from, p.Path, formatLines(p.lines)),
	}
}

func formatLines(lines []lineRange) string {
	parts := make([]string, len(lines))
	for i, r := range lines {
		parts[i] = r.String()
	}
	return strings.Join(parts, ",")
}

func backticked(code string) string { return "`" + code + "`" }
