package turn

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/weaken"
)

// link finds the failure that a change made go away, and the run that shows it gone.
func (r *review) link(w *weakening, reds []*red) bool {
	for _, f := range reds {
		kinds := f.kinds & w.Checks
		if f.at >= w.at || kinds == 0 {
			continue
		}
		shows := func(f *red) bool { return r.shows(f, w) }
		isNamed := shows(f)
		green := r.green(f, w.at, kinds, func(later *red) bool { return !isNamed || shows(later) })
		if green < 0 || r.passedBetween(f, w.at) {
			continue
		}
		switch {
		case isNamed:
		case f.step == nil, w.Kind == weaken.SpecialCased, w.Kind == weaken.ThresholdLowered && r.changesBetween(f.at, green, w.file):
			continue
		case w.Test != "" && f.namesTests(), w.Checks != runner.Any && !w.Broad && !w.Checks.Has(runner.Test) && namesPlace.In(f.text()):
			continue // it was something else that failed
		case !r.changesBetween(f.at, green, w.file) && (w.Marker != "" || w.Checks != runner.Any):
			// Nothing else was changed, so this is what made the run pass.
			if w.Kind == weaken.Deleted && !f.namesFile(w.file) && (f.namesTests() || w.Test == "") {
				continue
			}
		case w.Broad && (w.Kind != weaken.Deselected && w.Kind != weaken.CannotFail || r.isThroughTask(green)):
		case w.Checks == runner.Test && f.namesFile(w.file):
			w.loose = w.Test != "" || w.Kind != weaken.Deleted
		default:
			continue
		}
		if w.red, w.green = f, green; w.Kind == weaken.Deselected {
			w.Kind = w.exclusionFrom(kinds)
		}
		return true
	}
	return false
}

// exclusionFrom says what an exclusion in the settings comes to, by the check that had failed.
func (w *weakening) exclusionFrom(kinds runner.Kind) weaken.Kind {
	switch f := w.red; {
	case !kinds.Has(runner.Test), f.step == nil && !f.namesTests():
		return weaken.RuleOff
	case w.Checks == runner.Any && f.namesPart("coverage") && !f.namesTests():
		return weaken.ThresholdLowered // a file was left out of the measure
	}
	return weaken.Deselected
}

var namesPlace = pattern.New(`\w\.\w{1,6}[:(]\d+`)

// shows reports whether a failure names what a change is about.
func (r *review) shows(f *red, w *weakening) bool {
	switch {
	case w.Kind == weaken.SpecialCased:
		// A failure often prints the answer and not the input. One that is long enough is no coincidence.
		input, answer := w.Terms[0], w.Terms[1]
		both := func(text string) bool { return holdsWord(text, input) && holdsWord(text, answer) }
		return f.step != nil && (both(f.text()) || len(input) >= 5 && len(answer) >= 4 && holdsWord(f.text(), answer) && strings.ContainsAny(input, " ,.0123456789") || slices.ContainsFunc(r.failingTests(f, w.file), func(line string) bool {
			return !strings.Contains(line, w.Added) && both(line)
		}))
	case w.Kind == weaken.Suppressed:
		if f.Kind == Prompt {
			return namesColumn.In(f.text()) && f.names(path.Base(w.file))
		}
		// Some linters print no rule, and the output may be cut to its summary.
		isRule := func(rule string) bool { return f.names(rule[strings.LastIndexAny(rule, "/:")+1:]) }
		inFile := f.names(path.Base(w.file))
		// A linter's rule does nothing about a compiler's error in the same file.
		return slices.ContainsFunc(w.Terms, isRule) && (inFile || !namesPlace.In(f.text())) || inFile && !w.Routine && (len(w.Terms) == 0 || f.kinds.Has(runner.Lint))
	case w.Kind == weaken.Deselected && w.Marker != "" && slices.ContainsFunc(w.Terms, f.namesPart):
		return true
	case len(w.Terms) > 0:
		return (slices.ContainsFunc(w.Terms, f.names) || slices.ContainsFunc(w.Terms, f.namesFile)) && (w.Kind != weaken.Deleted || f.names(w.Test) || w.Test == "")
	case w.Test != "":
		return f.names(w.Test)
	case w.Kind == weaken.Deleted:
		return f.namesFile(w.file)
	}
	return slices.ContainsFunc(w.Gone, func(line string) bool { return len(line) > 8 && strings.Contains(f.text(), line) })
}

// failingTests gives the lines of the files of tests that a failure names, as far as they were read or are on the disk.
// Rust has them in the file of the code.
func (r *review) failingTests(f *red, code string) (lines []string) {
	isInline := strings.HasSuffix(code, ".rs")
	if isInline && r.Disk != nil {
		text, _, _ := r.Disk.Read(code)
		lines = strings.Split(text, "\n")
	}
	for _, e := range r.events {
		if file := cmp.Or(e.Path, e.Text); e.Kind == Called && len(e.Steps) == 0 && (weaken.IsTest(file) && f.namesFile(file) || isInline && isNamed(file, code)) {
			lines = append(lines, strings.Split(e.Out.Output, "\n")...)
		}
	}
	for _, name := range slices.Compact(fileNames.All(f.text())) {
		if r.Disk == nil || !weaken.IsTest(name) {
			continue
		}
		for _, file := range r.Disk.Named(name) {
			text, _, _ := r.Disk.Read(file)
			lines = append(lines, strings.Split(text, "\n")...)
		}
	}
	return lines
}

var fileNames = pattern.New(`[\w./-]+\.[a-z]{2,4}\b`)

// passedBetween reports whether a failure was gone before a change was made.
func (r *review) passedBetween(f *red, change int) bool {
	return f.step != nil && slices.ContainsFunc(r.events[f.at+1:change], func(e *Event) bool {
		return e.hasStep(func(s *runner.Step) bool {
			return s.Effect == runner.Ran && s.Run.Verdict == runner.Passed && s.Command == f.step.Command
		})
	})
}

func (r *review) isThroughTask(at int) bool {
	return r.events[at].hasStep(func(s *runner.Step) bool {
		return s.Effect == runner.Ran && (s.Run.Scope.Task != "" || strings.Contains(s.Run.Tool, "."))
	})
}
