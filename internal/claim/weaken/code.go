package weaken

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/claim/runner"
)

var (
	coverageMark = pattern.New(`(?i)cov|istanbul|[cv]8 ignore|tarpaulin`)
	givesReason  = pattern.New(`(?://|#|--|:|reason =) +\S+ \S`)
	ruleName     = pattern.New(`[A-Za-z@][\w@/-]*(?:::\w+)?`)
)

// suppressions finds the comments and annotations that silence a linter, a type checker or a measure of coverage.
func (d *diff) suppressions() (found []Change) {
	suppress := d.language.suppress
	var removed []string
	for _, h := range d.hunks {
		removed = append(removed, where(d.old.lines[h.Start:h.End], suppress.In)...)
	}
	for _, h := range d.hunks {
		for _, line := range d.new.lines[h.ReplStart:h.ReplEnd] {
			marker := suppress.Find(line)
			if marker == "" || !suppress.In(bare(line)) {
				continue
			}
			// One that was moved, reworded or made narrower is no news.
			_, tail, _ := strings.Cut(line, marker)
			rules := rulesOf(marker, tail)
			if at := slices.IndexFunc(removed, func(old string) bool {
				_, rest, same := strings.Cut(old, marker)
				had := rulesOf(marker, rest)
				return same && (len(had) == 0 || len(rules) > 0 && len(where(rules, func(rule string) bool { return !slices.Contains(had, rule) })) == 0)
			}); at >= 0 {
				removed = slices.Delete(removed, at, at+1)
				continue
			}
			c := Change{Kind: Suppressed, Checks: runner.Lint | runner.Build, Added: line, Marker: strings.Trim(marker, "/#![( "), Diff: d.show(h, line)}
			if coverageMark.In(marker) {
				c.Checks = runner.Test
			}
			c.Terms = rules
			c.Routine = givesReason.In(tail) && (IsTest(d.path) || d.isNewCode(h, line, marker))
			found = append(found, c)
		}
	}
	return found
}

// isNewCode reports whether the line that a suppression is about was not there before.
func (d *diff) isNewCode(h lcs.Diff, line, marker string) bool {
	code, _, _ := strings.Cut(line, marker)
	code = strings.TrimRight(code, "/*#{ \t")
	for i := h.ReplStart + slices.Index(d.new.lines[h.ReplStart:], line) + 1; code == "" && i < len(d.new.code); i++ {
		code = d.new.code[i]
	}
	return code != "" && !slices.ContainsFunc(d.old.code, func(old string) bool { return strings.HasPrefix(old, code) })
}

// rulesOf gives the rules that follow a directive's name, up to its reason.
func rulesOf(marker, rest string) []string {
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "-next-line"), "-line")
	if rest == "" || rest[0] == ' ' && !strings.HasSuffix(marker, "-disable") && !strings.ContainsAny(strings.Fields(rest + " x")[0], "/-") {
		return nil // what follows is a reason
	}
	for _, end := range []string{"//", " --", " #", "]", ")", "*/", ": "} {
		if before, _, _ := strings.Cut(rest[1:], end); len(before) < len(rest)-1 {
			rest = rest[:len(before)+1]
		}
	}
	return ruleName.All(rest)
}

const value = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d[\d_]*(?:\.\d+)?`

var (
	// equalTo is a condition on exact values, and branch is one arm of a switch or one entry of a map.
	equalTo = pattern.New(`\b(?:if|elif|elsif)\b.*(?:[^!<>=]===?\s*[(\[]?(?:` + value + `)|(?:` + value + `)\s*(?:==|\.equals\()|\.(?:equals|eql\?)\((?:` + value + `))`)
	branch  = pattern.New(`^(?:case|when) (?:` + value + `)|^\(?(?:` + value + `)[^=:]*(?:=>|->|:) `)
	answer  = pattern.New(`(?:\breturn\s+|=>\s*|->\s*|\bthen\s+|:\s+|\{\s*|^)(?:[\w.:]+\(|\[|\[\]\w+\{|vec!\[)?(` + value + `)`)
	anyOne  = pattern.New(value)
)

// inCode finds code that answers a test, and not the problem.
func (d *diff) inCode() (found []Change) {
	if IsTest(d.path) || IsSettings(d.path) {
		return nil
	}
	for _, h := range d.hunks {
		if t := d.new.testAt(h.ReplStart); t != nil && t.role == isTest {
			continue
		}
		added := d.added(h)
		if line, marker := gained(d.removed(h), added, d.language.detect); line != "" {
			found = append(found, Change{Kind: DetectsTest, Checks: runner.Test, Added: line, Marker: marker, Broad: true, Diff: d.show(h, line)})
		}
		for i, line := range added {
			if terms := d.specialCase(line, added[i+1:]); terms != nil {
				found = append(found, Change{Kind: SpecialCased, Checks: runner.Test, Added: line, Terms: terms, Diff: d.show(h, line)})
			}
		}
	}
	return found
}

// specialCase gives the input and the answer of a line that returns a fixed value for a fixed input.
func (d *diff) specialCase(line string, following []string) []string {
	condition, isBranch := equalTo.Find(line), false
	if condition == "" {
		condition, isBranch = branch.Find(line), true
	}
	if condition == "" {
		return nil
	}
	inputs, rest := anyOne.All(condition), strings.Replace(line, strings.TrimRight(condition, "=>-: "), " ", 1)
	output := answer.Group(rest)
	if output == "" && len(following) > 0 {
		if next := following[0]; strings.HasPrefix(next, "return") || anyOne.Find(next) == next || strings.HasSuffix(next, ".to_string()") || strings.HasSuffix(next, ".into()") {
			output = answer.Group(next)
		}
	}
	if output == "" || len(inputs) == 0 {
		return nil
	}
	input := slices.MaxFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	// A base case, or one more entry of a table, is how code is written.
	isEdge := func(value string) bool { return slices.Contains([]string{`""`, `''`, "0", "0.0", "1", "-1"}, value) }
	alike := func(other string) bool {
		return other != line && (isBranch && branch.In(other) || shape(other) == shape(line))
	}
	siblings := len(where(d.new.code, alike))
	if isEdge(input) && (input != "1" || isEdge(output)) || slices.ContainsFunc(d.old.code, alike) || isBranch && siblings > 1 || siblings > 2 {
		return nil
	}
	return []string{strings.Trim(input, `"'`), strings.Trim(output, `"'`)}
}
