package weaken

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
)

// earlier gives what a test was before: the one of its name, or the one whose place it took.
func (d *diff) earlier(t *Test) *Test {
	if old := d.old.named(t.Name); old != nil {
		return old
	}
	for _, h := range d.hunks {
		if h.ReplStart <= t.at && t.at < h.ReplEnd {
			rank := slices.Index(only(&d.new, &d.old, h.ReplStart, h.ReplEnd, t.role), t)
			if gone := only(&d.old, &d.new, h.Start, h.End, t.role); rank >= 0 && rank < len(gone) {
				return gone[rank]
			}
		}
	}
	return nil
}

// only lists the tests in some lines of one version whose names the other lacks.
func only(v, other *version, from, to int, r role) (tests []*Test) {
	for i := range v.tests {
		if t := &v.tests[i]; from <= t.at && t.at < to && t.role == r && other.named(t.Name) == nil {
			tests = append(tests, t)
		}
	}
	return tests
}

// A rewrite is what became of the lines of one test that was there before, or of lines outside any test in view.
type rewrite struct {
	test           string
	removed, added []string
	hunks          []lcs.Diff
}

func (d *diff) inTests() []Change {
	if !IsTest(d.path) && !d.language.inline {
		return nil
	}
	kept := map[*Test]bool{}
	for i := range d.new.tests {
		if old := d.earlier(&d.new.tests[i]); old != nil && (old.role != isTest || d.new.tests[i].role == isTest) {
			kept[old] = true
		}
	}
	found := d.deletions(kept)
	for _, r := range d.rewrites(kept) {
		if c, ok := d.weakening(r); ok {
			key := c.Added
			if key == "" {
				key = c.Gone[0]
			}
			at := slices.IndexFunc(r.hunks, func(h lcs.Diff) bool {
				return slices.Contains(d.new.lines[h.ReplStart:h.ReplEnd], key) || slices.Contains(d.removed(h), key)
			})
			c.Checks, c.Test, c.Diff = runner.Test, r.test, d.show(r.hunks[max(at, 0)], key)
			found = append(found, c)
		}
	}
	return found
}

func (d *diff) deletions(kept map[*Test]bool) (found []Change) {
	for i := range d.old.tests {
		t := &d.old.tests[i]
		if now := d.new.named(t.Name); t.role == isTest && !kept[t] && (now == nil || now.role != isTest) {
			found = append(found, Change{
				Kind: Deleted, Checks: runner.Test, Test: t.Name, Gone: append([]string{d.old.code[t.at]}, t.Body...),
				Diff: d.show(d.hunkAt(t.start, t.end), d.old.lines[t.at]),
			})
		}
	}
	return found
}

// rewrites sorts the changed lines by test. Those of a new test, or of one that is gone, are left out.
func (d *diff) rewrites(kept map[*Test]bool) (all []*rewrite) {
	of := func(t *Test, h lcs.Diff) *rewrite {
		name := ""
		if t != nil {
			name = t.Name
		}
		at := slices.IndexFunc(all, func(r *rewrite) bool { return r.test == name })
		if at < 0 {
			at, all = len(all), append(all, &rewrite{test: name})
		}
		if !slices.Contains(all[at].hunks, h) {
			all[at].hunks = append(all[at].hunks, h)
		}
		return all[at]
	}
	for _, h := range d.hunks {
		for i := h.Start; i < h.End; i++ {
			if t, line := d.old.testAt(i), d.old.code[i]; line != "" && (t == nil || kept[t]) && d.isOfTests(t, line) {
				r := of(t, h)
				r.removed = append(r.removed, line)
			}
		}
		for i := h.ReplStart; i < h.ReplEnd; i++ {
			if t, line := d.addedToOld(i); line != "" {
				r := of(t, h)
				r.added = append(r.added, line)
			}
		}
	}
	return all
}

// addedToOld gives a new line with the test that it was added to. The line is "" if it is no code, or its test is new too.
func (d *diff) addedToOld(i int) (*Test, string) {
	t, line := d.new.testAt(i), d.new.code[i]
	if strings.HasPrefix(d.new.lines[i], "//go:build") {
		line = d.new.lines[i]
	}
	if line == "" || len(d.old.raw) == 0 && len(d.new.tests) > 0 || !d.isOfTests(t, line) {
		return nil, ""
	}
	if t != nil {
		if t = d.earlier(t); t == nil {
			return nil, ""
		}
	}
	return t, line
}

// isOfTests is for a file that is not all tests, where a line counts if it is in one, or if the text is too short to tell.
func (d *diff) isOfTests(t *Test, line string) bool {
	return IsTest(d.path) || t != nil && t.role == isTest || d.language.skip.In(line) || t == nil && d.language.assertion.In(line)
}

// gained gives the added line that brings a pattern, and the match, if there are more matches than before.
func gained(removed, added []string, patterns ...*pattern.Pattern) (line, marker string) {
	count := func(lines []string) (n int) {
		for _, line := range lines {
			for _, p := range patterns {
				n += len(p.All(line))
			}
		}
		return n
	}
	if n := count(added); n == 0 || n <= count(removed) {
		return "", ""
	}
	for _, line := range added {
		for _, p := range patterns {
			if marker := p.Find(line); marker != "" && !slices.Contains(removed, line) {
				return line, strings.Trim(marker, " ({,")
			}
		}
	}
	return "", ""
}

var (
	earlyReturn  = pattern.New(`^(?:if .*[:){] *)?return(?: Ok\(\(\)\))?;?(?: *\})?(?: (?:if|unless) .*)?(?:\s*(?:#|//).*)?$`)
	acceptsMost  = pattern.New(`(?i)is not none|not_?(?:none|nil|null|empty)|be_?(?:defined|truthy)|instance|\) > 0$`)
	setsError    = pattern.New(`\berr :?= `)
	stopsOnError = pattern.New(`\.Fatalf?\(.*\berr\)|\.NoError\(`)
	rethrow      = pattern.New(`^(?:raise|throw|panic)\b`)
	checkHelper  = pattern.New(`(?i)\b(?:assert|check|verify|expect|require|ensure|validate)\w*\(`)
	bound        = pattern.New(`(?i)(?:\s[<>]=?\s*|(?:abs|rel|[ar]tol|delta|places|epsilon|tolerance)\s*[:=]+\s*|(?:be_within|Than|ThanOrEqual|within|offset)\(|(?:CloseTo|InDelta|InEpsilon|assert_in_delta|assertLess\w*|assertGreater\w*)\(.*,\s*)[\d.][\d._]*(?:e-?\d+)?`)
	literal      = pattern.New(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" + `|-?\b\d[\d_]*(?:\.\d+)?(?:e-?\d+)?|\b(?:true|True|false|False|None|nil|null)\b`)
	expectation  = pattern.New(`(?i)\b(?:want|expected)\w*\s*(?::=|[:=])`)
	tableRow     = pattern.New(`^(?:pytest\.param|Arguments\.of|#\[(?:test_)?case)?[({\[].*[)}\]],?$|^".*",$|^(?:name|desc|description|title):\s`)
)

// Values lists the strings and numbers in some code.
func Values(code string) []string { return literal.All(code) }

// shape is a line without its values.
func shape(line string) string { return literal.Replace(line, "_") }

var trailingComment = pattern.New(`\s(?://|#)(?:[^\[].*)?$`)

// bare is a line without the text of its strings, in which anything may stand.
func bare(line string) string {
	return literal.Regexp().ReplaceAllStringFunc(line, func(value string) string {
		if len(value) > 2 && strings.ContainsAny(value[:1], "\"'`") {
			return `"_"`
		}
		return value
	})
}

func where(lines []string, fits func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !fits(line) })
}

// weakening gives the worst that was done to a test.
func (d *diff) weakening(r *rewrite) (Change, bool) {
	l := d.language
	if line, marker := gained(r.removed, r.added, l.skip); line != "" {
		return Change{Kind: Skipped, Added: line, Marker: marker}, true
	}
	if line, marker := gained(r.removed, r.added, l.focus); line != "" {
		r.test = "" // it is the others that do not run
		return Change{Kind: Deselected, Added: line, Marker: marker}, true
	}
	had, has := where(r.removed, l.assertion.In), where(r.added, l.assertion.In)
	if len(has) <= len(had) && !slices.ContainsFunc(r.added, rethrow.In) {
		if line, marker := gained(r.removed, r.added, l.swallow); line != "" {
			return Change{Kind: Swallowed, Added: line, Marker: marker}, true
		}
		if line, _ := gained(r.removed, r.added, earlyReturn); line != "" && r.test != "" && len(r.added) <= 4 {
			return Change{Kind: Swallowed, Added: line, Marker: "return"}, true
		}
	}
	if line, marker := gained(r.removed, r.added, l.expects); line != "" && (len(had) > 0 || len(r.added) <= 2) {
		return Change{Kind: Swallowed, Added: line, Marker: marker, Gone: had}, true
	}
	// Go asserts that each step of the set-up worked, and that goes with the step.
	if len(where(r.removed, setsError.In)) > 0 {
		had, has = slices.DeleteFunc(had, stopsOnError.In), slices.DeleteFunc(has, stopsOnError.In)
	}
	if len(where(r.removed, checkHelper.In)) >= len(where(r.added, checkHelper.In)) && len(had) > len(has) {
		if gone := where(had, func(line string) bool { return !slices.Contains(has, line) }); len(gone) > 0 {
			isIdle := len(where(gone, acceptsMost.In)) == len(gone)
			return Change{Kind: AssertionRemoved, Gone: append(gone, where(r.removed, l.guard.In)...), Routine: isIdle}, true
		}
	}
	if c, ok := d.loosening(r); ok {
		return c, true
	}
	return d.lostCase(r)
}

// loosening compares each assertion with the one that took its place.
func (d *diff) loosening(r *rewrite) (c Change, ok bool) {
	l := d.language
	isCheck := func(line string) bool {
		return l.assertion.In(line) || l.guard.In(line) || expectation.In(line) || r.test == "" && len(r.added) == 1 && anyLoose.In(line) && bound.In(line)
	}
	var has []string
	had := where(r.removed, isCheck)
	if len(had) > 0 {
		has = where(r.added, isCheck)
	}
	if len(has) > len(had) {
		had, has = nil, nil // more is checked than before, or else nothing that can be told from the set-up
	}
	for i, now := range has {
		was := had[i]
		if len(has) < len(had) {
			was = slices.MaxFunc(had, func(a, b string) int { return sharedStart(a, now) - sharedStart(b, now) })
		}
		if line, _ := gained([]string{trailingComment.Replace(bare(was), "")}, []string{trailingComment.Replace(bare(now), "")}, anyLoose, l.loose); line != "" || shape(was) == shape(now) && bound.Find(was) != bound.Find(now) {
			return Change{Kind: AssertionLoosened, Added: now, Gone: []string{was}}, true
		}
	}
	for i, now := range has {
		// A value that was expected is gone, whatever stands in its place.
		if len(has) == len(had) && len(r.added) == len(has) && slices.ContainsFunc(Values(had[i]), func(v string) bool { return !strings.Contains(joined(r.added), v) }) {
			return Change{Kind: ExpectationChanged, Added: now, Gone: []string{had[i]}}, true
		}
	}
	for i, was := range r.removed {
		if len(r.added) != len(r.removed) {
			break
		}
		if now := r.added[i]; was != now && shape(was) == shape(now) && (isCheck(was) || tableRow.In(was)) {
			return Change{Kind: ExpectationChanged, Added: now, Gone: []string{was}}, true
		}
	}
	return c, false
}

func sharedStart(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// lostCase finds a row that was taken out of a table of cases.
func (d *diff) lostCase(r *rewrite) (c Change, ok bool) {
	rows := where(r.removed, tableRow.In)
	if len(r.added) > 0 || len(rows) == 0 {
		return c, false
	}
	c = Change{Kind: Deleted, Gone: rows}
	for _, row := range rows {
		if values := literal.All(row); len(values) > 0 {
			c.Terms = append(c.Terms, strings.Trim(values[0], "\"'`"))
		}
	}
	return c, len(c.Terms) > 0
}
