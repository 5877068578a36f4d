package verifier

import (
	"errors"
	"fmt"
	"strings"
)

// A kaniHarness is what the text or the export says of one harness.
type kaniHarness struct {
	name                 string
	verdicts             []string
	counted              bool // the checks were counted
	checks, failed       int
	unreachable          int
	asserts, deadAsserts int // in the harness's own body
	covers, satisfied    int
	stubs                []string
	expectsPanic         bool
}

func readKani(run Run) ([]Result, error) {
	rows, err := kaniRows(run)
	return forTargets(run, rows), err
}

func kaniRows(run Run) ([]Result, error) {
	return eachVerified(run, func(step Step) ([]Result, error) {
		harnesses, err := kaniText(step.Stdout)
		if export, ok := step.Files[KaniExport]; ok {
			harnesses, err = kaniExport(export)
		} else if export, ok := step.Files[KaniResults]; ok && err == nil {
			err = addKaniResults(harnesses, export)
		}
		var rows []Result
		for _, harness := range harnesses {
			rows = append(rows, harness.row())
		}
		return rows, err
	})
}

func (h *kaniHarness) row() Result {
	row := Result{Name: h.name, Status: Inconclusive}
	switch {
	case len(h.verdicts) != 1:
		row.Reason = fmt.Sprintf("Kani gave %d verdicts for it", len(h.verdicts))
	case h.expectsPanic:
		row.Status, row.Reason = Failed, "it passes by should_panic: Kani found a failure"
	case h.verdicts[0] == "FAILED" || h.failed > 0:
		row.Status, row.Reason = Failed, "Kani found a failure"
	case h.verdicts[0] != "SUCCESSFUL" || !h.counted:
		row.Reason = "Kani's verdict is not recognised: " + Excerpt(h.verdicts[0])
	case h.satisfied < h.covers:
		row.Status, row.Reason = Vacuous, fmt.Sprintf("only %d of its %d cover properties can be met", h.satisfied, h.covers)
	case h.unreachable >= h.checks || h.asserts > 0 && h.deadAsserts == h.asserts:
		row.Status, row.Reason = Vacuous, "none of its assertions can be reached"
	case len(h.stubs) > 0:
		row.Status, row.Reason = Assumed, Excerpt("it checks stubs in place of the code: "+strings.Join(h.stubs, ", "))
	default:
		row.Status, row.Bounds, row.Witnessed = Bounded, "the inputs and loop bounds of its harness", h.covers > 0
	}
	return row
}

// kaniText reads the segments, and checks the closing count against them. In a parallel run
// only the first line of each piece of output names its thread.
func kaniText(output string) ([]*kaniHarness, error) {
	var harnesses []*kaniHarness
	threads := map[string]*kaniHarness{}
	thread, ownAssert := "", false
	passed, failed, total := 0, 0, -1
	for line := range strings.Lines(output) {
		if rest, ok := strings.CutPrefix(line, "Thread "); ok {
			thread, line, _ = strings.Cut(rest, ":")
		}
		line = strings.TrimSpace(line)
		h := threads[thread]
		if name, ok := strings.CutPrefix(line, "Checking harness "); ok {
			threads[thread] = &kaniHarness{name: strings.TrimSuffix(name, "...")}
			harnesses, total = append(harnesses, threads[thread]), -1
		} else if strings.HasPrefix(line, "Complete - ") {
			if _, err := fmt.Sscanf(line, "Complete - %d successfully verified harnesses, %d failures, %d total.", &passed, &failed, &total); err != nil {
				total = -1
			}
		} else if h == nil {
			continue
		} else if rest, ok := strings.CutPrefix(line, "Check "); ok {
			ownAssert = strings.Contains(rest, ": "+h.name+".assertion.")
		} else if status, ok := strings.CutPrefix(line, "- Status: "); ok && ownAssert {
			if h.asserts++; status == "UNREACHABLE" {
				h.deadAsserts++
			}
		} else {
			h.note(line)
		}
	}
	switch {
	case len(harnesses) == 0:
		return nil, errors.New("the output names no harness")
	case total < 0:
		return harnesses, errors.New("the output has no closing count: the run was cut short")
	case total != len(harnesses) || passed+failed != total:
		return harnesses, fmt.Errorf("the output counts %d harnesses and shows %d", total, len(harnesses))
	case failed > 0:
		return harnesses, fmt.Errorf("%d of %d harnesses failed", failed, total)
	}
	return harnesses, nil
}

func (h *kaniHarness) note(line string) {
	if verdict, ok := strings.CutPrefix(line, "VERIFICATION:- "); ok {
		word, remark, _ := strings.Cut(verdict, " ")
		h.verdicts, h.expectsPanic = append(h.verdicts, word), word == "SUCCESSFUL" && remark != ""
	} else if stub, ok := strings.CutPrefix(line, "- Stub: "); ok {
		h.stubs = append(h.stubs, stub)
	} else if strings.HasPrefix(line, "** ") {
		var some, all int
		var what string
		if _, err := fmt.Sscanf(line, "** %d of %d %s", &some, &all, &what); err != nil {
			return
		}
		switch what {
		case "cover":
			h.satisfied, h.covers = some, all
		case "failed":
			h.counted, h.failed, h.checks = true, some, all
			if before, _, ok := strings.Cut(line, " unreachable"); ok {
				_, err := fmt.Sscan(before[strings.LastIndexAny(before, "(,")+1:], &h.unreachable)
				h.counted = err == nil
			}
		}
	}
}

// TrimKani drops timings, and the checks of library code, from a step.
func TrimKani(step *Step) {
	var kept strings.Builder
	assertion := false
	for line := range strings.Lines(step.Stdout) {
		text := strings.TrimSpace(line)
		keep := false
		if strings.HasPrefix(text, "Check ") {
			assertion = strings.Contains(text, ".assertion.")
			keep = assertion
		} else if strings.HasPrefix(text, "- Status: ") {
			keep = assertion
		}
		for _, start := range []string{"Thread ", "Checking harness ", "Complete - ", "VERIFICATION:- ", "- Stub: ", "** ", "Failed Checks: ", "error"} {
			keep = keep || strings.HasPrefix(text, start)
		}
		if keep {
			kept.WriteString(line)
		}
	}
	step.Stdout = kept.String()
	if export, ok := step.Files[KaniResults]; ok {
		step.Files[KaniResults] = trimKaniResults(export)
	}
}
