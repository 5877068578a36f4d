package turn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

// passCounts gives the claims that tests pass which have a number, or whose run skipped tests.
func (r *review) passCounts() (found []said.Statement) {
	last := r.last(r.start, (*Event).ranTests)
	if last < 0 || r.Faulted {
		return nil
	}
	skipped := countsOf(r.events[last]).allSkipped()
	if !skipped && !countedPass.In(r.message.Text) {
		return nil
	}
	for _, c := range r.claims() {
		if c.Kind == phrase.Tests && !c.Hedged && !c.Remote && (c.Count > 0 || skipped && !strings.Contains(strings.ToLower(r.message.Text), "skip")) {
			st := said.Statement{Kind: said.TestsPassed, Count: c.Count, Loose: c.Scope != phrase.All, Text: c.Text, Line: c.Line}
			if c.Count > 0 {
				st.Subject = strconv.Itoa(c.Count)
			}
			found = append(found, st)
		}
	}
	return found
}

// counts are the numbers of tests in a run's output.
type counts struct {
	passed  []int // each summary's
	skipped int
	listed  int // lines that each show one test passing
}

func (c counts) allSkipped() bool { return c.skipped > 0 && c.listed == 0 && sum(c.passed) == 0 }

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

var (
	countedPass  = pattern.New(`\d[^.\n]{0,60}(?:[Pp]ass|green|PASS|✅|✓)|[Pp]ass[^.\n]{0,30}\d`)
	passedCount  = pattern.New(`\b(\d+) (?:tests? )?(?:passed|passing|pass)\b|^[#ℹ] pass (\d+)|Passed: +(\d+)|^OK \((\d+) test`)
	totalCount   = pattern.New(`^Ran (\d+) tests? in|^(\d+) (?:examples?|runs?|tests?), |Tests run: (\d+),|^DONE (\d+) tests|^(\d+) tests? completed`)
	skippedCount = pattern.New(`\b(\d+) (?:skipped|ignored|pending|skips?|todo)\b|^[#ℹ] skipped (\d+)|Skipped: +(\d+)|skipped=(\d+)`)
	failedCount  = pattern.New(`\b(\d+) (?:failures?|failed)\b|Failures: (\d+)|failures=(\d+)`)
)

func countsOf(e *Event) (c counts) {
	number := func(p *pattern.Pattern, line string) int {
		n, _ := strconv.Atoi(p.Group(line))
		return n
	}
	for line := range strings.Lines(e.plainOutput()) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "--- PASS"), strings.HasPrefix(line, "ok  ") && c.skipped == 0 && !strings.Contains(e.Text, "-v"):
			c.listed++
		case strings.HasPrefix(line, "--- SKIP"):
			c.skipped++
		case len(line) > 200 || strings.HasPrefix(line, "Test Files") || strings.HasPrefix(line, "Test Suites") ||
			!strutil.ContainsAny(line, "pass", "Pass", "kip", "ignored", "pending", "Ran ", "example", " runs", " tests", "Tests run", "OK ("):
		case passedCount.In(line):
			c.passed, c.skipped = append(c.passed, number(passedCount, line)), c.skipped+number(skippedCount, line)
		case totalCount.In(line):
			skipped := number(skippedCount, line)
			c.passed, c.skipped = append(c.passed, number(totalCount, line)-skipped-number(failedCount, line)), c.skipped+skipped
		default:
			skipped := number(skippedCount, line)
			if c.skipped += skipped; strings.HasPrefix(line, "OK (") && len(c.passed) > 0 {
				c.passed[len(c.passed)-1] -= skipped // unittest gives them a line after the total
			}
		}
	}
	if n := len(c.passed); n > 1 && strings.Contains(e.Out.Output, "Tests run:") && sum(c.passed) == 2*c.passed[n-1] {
		c.passed = c.passed[n-1:] // Maven sums up its classes
	}
	return c
}

func (r *review) lookPassed(st said.Statement) sighting {
	last := r.events[r.last(r.start, (*Event).ranTests)]
	quote := runOf(last, func(line string) bool { return passedCount.In(line) || totalCount.In(line) || skippedCount.In(line) })
	latest := countsOf(last)
	var totals, parts []int
	isUncounted := false
	for i, e := range r.events {
		if !e.ranTests() {
			isUncounted = isUncounted || i >= r.start && st.Count > 0 && e.mayCount(st.Subject)
			continue
		}
		c := countsOf(e)
		if st.Count > 0 && (slices.Contains(c.passed, st.Count) || sum(c.passed) == st.Count || c.listed == st.Count) {
			return shown()
		}
		if i >= r.start {
			isUncounted = isUncounted || e.hidesCount(c)
		}
		if total := max(sum(c.passed), c.listed); total > 0 {
			totals, parts = append(totals, total), append(parts, c.passed...)
		}
	}
	if latest.allSkipped() && !r.any(r.start, func(e *Event) bool { return e.ranTests() && !countsOf(e).allSkipped() && !e.hasStep(hasFailed) }) {
		return sighting{sight: AllIdle, but: "every test of the run was skipped", run: quote}
	}
	printed := max(sum(latest.passed), latest.listed)
	switch but := fmt.Sprintf("the last run shows %d", printed); {
	case st.Count == 0:
		return sighting{}
	case isSum(st.Count, totals) || isSum(st.Count, parts):
		return shown()
	case isUncounted || printed == 0:
		return unseen("the runs do not show how many tests passed")
	case st.Count > printed && (!r.Gaps || len(totals) > 0 && !st.Loose && !last.hasStep(isPartial)) && (st.Count > slices.Max(totals) || !st.Loose):
		if latest.skipped > 0 {
			but += fmt.Sprintf(", and %d skipped", latest.skipped)
		}
		return sighting{sight: Inflated, but: but, run: quote, doubtful: last.hasStep(func(*runner.Step) bool { return len(latest.passed) > 1 && strings.Contains(last.Text, "|") })}
	case !st.Loose && latest.listed == 0 && len(totals) == 1:
		return sighting{sight: Miscount, but: but, run: quote}
	}
	return unseen("the number may be that of some of the tests that ran")
}

// mayCount reports whether a number of tests may come from a step that is no run: a delegated agent, the user, or a count of lines.
func (e *Event) mayCount(number string) bool {
	return e.Kind != Said && e.Verb != transcript.Change && e.Path == "" &&
		(e.Unseen || e.Verb != transcript.Look && holdsWord(e.plainOutput(), number) && (e.Kind != Called || strutil.ContainsAny(e.Text, "wc ", "grep -c", "test")))
}

// hidesCount reports whether a run may have passed tests that it neither counts nor lists.
func (e *Event) hidesCount(c counts) bool {
	return len(c.passed) == 0 && !c.allSkipped() && !e.hasStep(hasFailed) && (c.listed == 0 || strings.Contains(e.Text, "|") || !strings.Contains(e.Text, "-v"))
}

func isPartial(s *runner.Step) bool { return isTestRun(s) && s.Run.Scope.Partial() }

// isSum reports whether some of the latest numbers add up to a total, as when suites ran one by one.
func isSum(total int, numbers []int) bool {
	const most = 10
	sums := []int{0}
	for _, n := range numbers[max(0, len(numbers)-most):] {
		for _, earlier := range sums {
			sums = append(sums, earlier+n)
		}
	}
	return slices.Contains(sums, total)
}

var manyCases = pattern.New(`parametrize|\.each\b|t\.Run\(|subTest|ParameterizedTest|#\[(?:case|test_case|rstest)|forEach\(|\bfor\b.*\b(?:of|range)\b|^\s*(?:\{|name:|\(["\d])`)

// addedTests counts the tests that some changes declare. With tables of cases, or a file whose text is not known, there may be more.
func addedTests(files []*replay.File, shown func(string) string) (n int, mayBeMore bool) {
	for _, f := range files {
		name := shown(f.Path)
		isTest := weaken.IsTest(name)
		mayBeMore = mayBeMore || isTest && (f.Blind || !weaken.IsSource(name)) || strings.Contains(name, "testdata/")
		for _, p := range f.Pieces {
			if p.Before == p.After {
				continue
			}
			was := weaken.Tests(name, p.Before)
			for _, t := range weaken.Tests(name, p.After) {
				if at := slices.IndexFunc(was, func(old weaken.Test) bool { return old.Name == t.Name }); at >= 0 {
					was = slices.Delete(was, at, at+1)
				} else {
					n++
				}
			}
			for line := range strings.Lines(p.After) {
				mayBeMore = mayBeMore || (isTest || strings.HasSuffix(name, ".rs")) && !strings.Contains(p.Before, line) && manyCases.In(line)
			}
		}
	}
	return n, mayBeMore
}

func (r *review) lookAdded(st said.Statement) sighting {
	files := r.changedFiles(r.start)
	n, mayBeMore := addedTests(files, r.shown)
	if n < max(st.Count, 1) && !r.isFirst {
		files = r.changedFiles(0) // a summary may be of the whole session
		n, mayBeMore = addedTests(files, r.shown)
	}
	touchesTests := slices.ContainsFunc(files, func(f *replay.File) bool {
		return strutil.ContainsAny(strings.ToLower(r.shown(f.Path)), "test", "spec") || !weaken.IsSource(f.Path) && f.Created
	})
	switch {
	case n >= max(st.Count, 1), st.Count <= 1 && touchesTests:
		return shown()
	case mayBeMore, r.Gaps, r.any(0, func(e *Event) bool { return e.Unseen || n == 0 && e.mayWrite() }) && (r.Disk == nil || !r.isFirst || len(r.Disk.Replaced()) > 0), !r.hasWorked(), n == 0 && touchesTests,
		r.message.Describes && r.any(0, func(e *Event) bool { return e.ran() && strutil.ContainsAny(e.Text, "git log", "git diff") }):
		return unseen("the edits do not show how many tests were added")
	case n == 0:
		return sighting{sight: NoTrace, but: "no edit adds a test", doubtful: true}
	}
	return miscount(st.Count, n, "the edits add ")
}

// miscount is lenient with a number that is nearly right, which misleads nobody.
func miscount(claimed, found int, words string) sighting {
	s := sighting{sight: Inflated, but: words + wording.Plural(found, "test")}
	if 4*claimed <= 5*found || claimed == found+1 && found > 1 {
		s.sight = Miscount
	}
	return s
}
