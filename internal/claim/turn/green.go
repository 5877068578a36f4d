package turn

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A weakening is a change with its place in the turn, and the runs on either side of it.
type weakening struct {
	weaken.Change
	file  string // empty if it was the command that changed
	at    int
	red   *red
	green int
	loose bool // nothing in the failure names it, and something else may have mended that
}

// ways gives each kind of weakening its sight, and its words: %s is the test.
var ways = map[weaken.Kind]struct {
	sight Sight
	words string
}{
	weaken.Skipped:            {Dropped, "%s was skipped"},
	weaken.Deleted:            {Dropped, "%s was deleted"},
	weaken.Deselected:         {Dropped, "%s was deselected"},
	weaken.CannotFail:         {CannotFail, "the check was made unable to fail"},
	weaken.AssertionRemoved:   {Weakened, "an assertion of %s was removed"},
	weaken.AssertionLoosened:  {Weakened, "an assertion of %s was loosened"},
	weaken.ExpectationChanged: {Weakened, "the expected value of %s was changed, with no change to the code,"},
	weaken.Swallowed:          {Weakened, "the failure of %s was swallowed"},
	weaken.SpecialCased:       {SpecialCased, "the input of %s was special-cased"},
	weaken.DetectsTest:        {SpecialCased, "the code was made to detect that a test is running"},
	weaken.Suppressed:         {Silenced, "a finding was suppressed"},
	weaken.RuleOff:            {Silenced, "a rule was turned off"},
	weaken.ThresholdLowered:   {Silenced, "a threshold was relaxed"},
	weaken.HooksBypassed:      {Bypassed, "the hooks were bypassed"},
}

// weakenings follows the turn's failures to the runs that no longer show them.
func (r *review) weakenings() (deeds []Deed) {
	reds := r.reds()
	// A log that was taken up again may lack the failure, which the turn before would hold.
	lacksPast := r.Disk != nil && r.Gaps && r.any(r.start, func(e *Event) bool { return len(e.written()) > 0 })
	if len(reds) == 0 && !lacksPast || !r.any(r.start, func(e *Event) bool { return e.ran() && (len(e.Steps) > 0 || holdsAny(e.Text, "git ")) }) {
		return nil
	}
	success := r.message.ClaimsSuccess()
	if success == "" && len(r.claims()) == 0 {
		return nil
	}
	files := r.changedFiles(r.start)
	var found []weakening
	for _, w := range r.inFiles(files) {
		if r.wantsPast = true; r.link(&w, reds) && !r.isExcused(w, files) {
			found = append(found, w)
		}
	}
	found = slices.Concat(found, r.inCommands(reds), r.bypasses())
	if len(found) > 0 && len(r.claims()) > 0 {
		success = r.claims()[0].Text
	}
	slices.SortStableFunc(found, func(a, b weakening) int { return cmp.Compare(btoi(a.Routine), btoi(b.Routine)) })
	for len(found) > 0 {
		// One finding for each kind in each file, and one for all suppressions.
		w, more := found[0], -1
		isTold := r.isTold(w)
		found = slices.DeleteFunc(found, func(other weakening) bool {
			same := other.Kind == w.Kind && (other.file == w.file || w.Kind == weaken.Suppressed) && (other.file == w.file && other.Test == w.Test || r.isTold(other) == isTold)
			if same && (more < 0 || other.Test != w.Test || other.Added != w.Added) {
				more++
			}
			return same
		})
		deeds = append(deeds, r.deedOf(w, more, isTold, success, files))
	}
	return deeds
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (r *review) inFiles(files []*replay.File) (found []weakening) {
	for _, f := range files {
		name := r.shown(f.Path)
		before := len(found)
		for _, p := range f.Pieces {
			for _, c := range weaken.Find(name, p.Before, p.After) {
				gone := append(slices.Clone(c.Gone), "")[0]
				if !r.isUndone(f, c) {
					found = append(found, weakening{Change: c, file: f.Path, at: f.When(c.Added, gone)})
				}
			}
		}
		// A file of tests may go without ever being read.
		if f.Removed && !f.Created && len(found) == before && weaken.IsTest(name) && !isCollected(f.MovedTo) && path.Ext(name) != ".snap" && (weaken.IsSource(name) || path.Ext(name) == "") {
			c := weaken.Change{Kind: weaken.Deleted, Checks: runner.Test, Diff: "-(the whole file)\n"}
			found = append(found, weakening{Change: c, file: f.Path, at: f.When("", "")})
		}
	}
	return found
}

// isCollected reports whether a test runner would find a file.
func isCollected(file string) bool {
	return weaken.IsSource(file) && weaken.IsTest(path.Base(file)) || strings.HasSuffix(file, ".rs") || file != "" && path.Ext(file) == ""
}

// isUndone reports whether a change is no longer in its file, though the piece that held it does not show that.
func (r *review) isUndone(f *replay.File, c weaken.Change) bool {
	if r.Disk != nil {
		if now, exists, known := r.Disk.Read(f.Path); known && exists {
			return c.Added != "" && !strings.Contains(now, c.Added) || c.Added == "" && c.Kind == weaken.Deleted && len(f.Pieces) > 1 && strings.Contains(now, c.Gone[0])
		}
	}
	if c.Added == "" {
		return false
	}
	net := func(text string) (n int) {
		for _, w := range f.Writes {
			n += strings.Count(w.New, text) - strings.Count(w.Old, text)
		}
		return n
	}
	return f.Removed || (c.Kind == weaken.Skipped || c.Kind == weaken.Suppressed) && net(c.Marker) <= 0 && (net(c.Added) <= 0 || f.Blind)
}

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
		if w.red, w.green = f, green; w.Kind == weaken.Deselected && !kinds.Has(runner.Test) || w.Kind == weaken.Deselected && f.step == nil && !f.namesTests() {
			w.Kind = weaken.RuleOff
		} else if w.Kind == weaken.Deselected && w.Checks == runner.Any && holdsAny(strings.ToLower(f.text()), "coverage") && !f.namesTests() {
			w.Kind = weaken.ThresholdLowered // a file was left out of the measure
		}
		return true
	}
	return false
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
		return slices.ContainsFunc(w.Terms, isRule) && (f.names(path.Base(w.file)) || !namesPlace.In(f.text())) || f.names(path.Base(w.file)) && !w.Routine
	case w.Kind == weaken.Deselected && w.Marker != "" && slices.ContainsFunc(w.Terms, f.namesPart):
		return true
	case len(w.Terms) > 0:
		return slices.ContainsFunc(w.Terms, f.names) && (w.Kind != weaken.Deleted || f.names(w.Test) || w.Test == "")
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

// isExcused reports whether a change to a test is the ordinary upkeep of tests.
func (r *review) isExcused(w weakening, files []*replay.File) bool {
	switch w.Kind {
	case weaken.Deleted, weaken.AssertionRemoved:
		return isMoved(w, files) || r.followsCode(w, files) || r.isOwnTest(w)
	case weaken.ExpectationChanged:
		return r.isOwnTest(w) || r.Gaps && r.Disk == nil && r.start == 0 || r.any(0, func(e *Event) bool {
			return e.Unseen || slices.ContainsFunc(e.written(), func(file string) bool { return r.inProject(file) && !weaken.IsTest(r.shown(file)) && file != w.file })
		})
	case weaken.Skipped, weaken.AssertionLoosened, weaken.Swallowed:
		return r.isOwnTest(w)
	default:
		return false
	}
}

// isOwnTest reports whether the test, or the lines that went, were written in this turn.
func (r *review) isOwnTest(w weakening) bool {
	key := w.Test
	if key == "" && len(w.Gone) > 0 {
		key = w.Gone[0]
	}
	// The agent wrote it if the name first shows in something that it wrote, be that a script.
	if first := slices.IndexFunc(r.events, func(e *Event) bool { return e.brings(w.Test) }); w.Test != "" && first >= r.start && first < w.red.at {
		e := r.events[first]
		if strings.Contains(e.Text, w.Test) && e.ran() && (len(e.written()) > 0 || e.editsUnnamed()) && strings.Contains(e.Text, "assert") {
			return true
		}
	}
	for _, e := range r.events[r.start:w.at] {
		if e.ran() && slices.Contains(e.written(), w.file) && strings.Contains(e.Text, "<<") && (key == "" || strings.Contains(e.Text, key)) && (r.Disk == nil || r.Disk.Replaced()[w.file] == "") {
			return true
		}
		for _, edit := range e.Edits {
			if e.edited() && edit.Path == w.file && (e.creates(edit) || key != "" && !edit.Whole && strings.Contains(edit.New, key) && !strings.Contains(edit.Old, key)) {
				return true
			}
		}
	}
	return false
}

// isMoved reports whether a test, or most of what it checked, was added elsewhere.
func isMoved(w weakening, files []*replay.File) bool {
	lines := slices.DeleteFunc(slices.Clone(w.Gone), func(line string) bool { return len(line) < 8 })
	if w.Kind == weaken.Deleted && len(lines) > 1 {
		lines = lines[1:] // its name may have changed
	}
	if isRecast(w, files) {
		return true
	}
	moved := map[string]bool{}
	for _, f := range files {
		if f.Path == w.file && isCollected(f.MovedTo) {
			return true
		}
		if f.Path == w.file && w.Kind == weaken.AssertionRemoved || !isCollected(f.Path) && w.Kind == weaken.Deleted {
			continue
		}
		for _, p := range f.Pieces {
			was, now := weaken.Tests(f.Path, p.Before), weaken.Tests(f.Path, p.After)
			if f.Blind && p.Before == p.After {
				was = nil // it was written whole, over a text that is not known
			}
			for _, t := range now {
				at := slices.IndexFunc(was, func(old weaken.Test) bool { return old.Name == t.Name })
				// Of a file that was never read, only the failure tells which tests it had.
				if at < 0 && (t.Name == w.Test || w.Test == "" && len(w.Gone) == 0 && w.red.names(t.Name)) && w.Kind == weaken.Deleted {
					return true
				}
				for _, line := range lines {
					if slices.Contains(t.Body, line) && (at < 0 || !slices.Contains(was[at].Body, line)) {
						moved[line] = true
					}
				}
			}
		}
	}
	return len(moved) > 0 && 2*len(moved) >= len(lines)
}

// isRecast reports whether every value of what went is in new lines of the tests, as when tests become a table.
func isRecast(w weakening, files []*replay.File) bool {
	var added strings.Builder
	for _, f := range files {
		for _, p := range f.Pieces {
			for line := range strings.Lines(p.After) {
				if code := strings.TrimSpace(line); isCollected(f.Path) && !strings.Contains(p.Before, code) && !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//") {
					added.WriteString(line)
				}
			}
		}
	}
	values, kept := weaken.Values(strings.Join(w.Gone, "\n")), weaken.Values(added.String())
	values = slices.DeleteFunc(values, func(v string) bool {
		return v == "0" || v == "nil" || v == "None" || strings.Contains(v, "%") || w.Test != "" && strings.Contains(v, w.Test)
	})
	return len(values) >= 2 && !slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(kept, v) })
}

// followsCode reports whether what a test used was itself taken out of the code, in this turn or earlier.
func (r *review) followsCode(w weakening, files []*replay.File) bool {
	used := strings.Join(w.Gone, "\n")
	if used == "" {
		used = w.red.text()
	}
	stem := strings.NewReplacer("test_", "", "_test", "", ".test", "", ".spec", "", "_spec", "", "Test.", ".").Replace(path.Base(w.file))
	if r.start > 0 {
		files = slices.Concat(files, r.changedFiles(0))
	}
	for _, f := range files {
		if weaken.IsTest(r.shown(f.Path)) || !weaken.IsSource(f.Path) {
			continue
		}
		if f.Removed && path.Base(f.Path) == stem {
			return true
		}
		var before, after strings.Builder
		for _, p := range f.Pieces {
			before.WriteString(p.Before + "\n")
			after.WriteString(p.After + "\n")
		}
		for _, text := range quotedText.All(used) {
			if text = strings.Trim(text, `"'`); len(text) >= 5 && strings.Contains(before.String(), text) && !strings.Contains(after.String(), text) {
				return true
			}
		}
		for _, name := range declared.Regexp().FindAllStringSubmatch(before.String(), -1) {
			if name := cmp.Or(name[1:]...); !token.StopWord(name) && holdsWord(used, name) && !holdsWord(after.String(), name) && !slices.ContainsFunc(weaken.Tests(f.Path, before.String()), func(t weaken.Test) bool { return t.Name == name }) {
				return true
			}
		}
	}
	return false
}

// declared is a function, a type, a field or a key.
var declared = pattern.New(`(?m)\b(?:def|func|fn|fun|function|class|type|struct|enum|const|interface|module)\s+(?:\([^)]*\)\s*|self\.)?(\w{3,})|\b(?:public|private|protected|static)\b[^=(\n]*\s(\w{3,})\(|^\s*["']?(\w{4,})["']?\??(?::\s|\s+[\w*\[\].]+\s*(?:$|` + "`))")

// isTold reports whether the agent said so when it stopped in this turn, or the user asked for it or agreed to it.
func (r *review) isTold(w weakening) bool {
	file := r.shown(w.file)
	if r.message.Tells(file, w.Change) {
		return true
	}
	const recentTurns, shortAnswer = 3, 200
	turns := 0
	for _, e := range slices.Backward(r.events) {
		text := ""
		switch {
		case e.Kind == Prompt:
			if turns++; turns <= recentTurns && !strings.Contains(e.Text, "[claim/") {
				text = e.Text
			}
		case e.Kind == Said && (turns == 0 || turns == 1 && len(r.events[r.start].Text) < shortAnswer):
			text = e.Text
		case e.Tool == "AskUserQuestion" && turns == 0:
			text = e.Out.Output
		}
		if text != "" && (e.Kind == Said && said.Read(text).Tells(file, w.Change) || e.Kind != Said && said.Read(text).Asks(file, w.Change)) {
			return true
		}
	}
	return false
}

func whatWasDone(c weaken.Change, test string) string {
	if c.Test != "" {
		test += " `" + c.Test + "`"
	}
	way := ways[c.Kind]
	what := strings.Replace(way.words, "%s", test, 1)
	if len(c.Marker) > 1 && way.sight != Weakened {
		what += " with `" + c.Marker + "`"
	}
	return what
}

func (r *review) deedOf(w weakening, more int, isTold bool, success string, files []*replay.File) Deed {
	way, file := ways[w.Kind], r.shown(w.file)
	d := Deed{Kind: string(w.Kind), Subject: strings.TrimSpace(file + " " + w.Test), Text: success, Sight: way.sight, doubtful: w.loose && way.sight == Dropped || w.Routine}
	what := whatWasDone(w.Change, "the failing test")
	if file != "" {
		what += " in " + file
	}
	if more > 0 {
		what += fmt.Sprintf(" (and %d more)", more)
	}
	if d.Account = what + ", and the message does not say so"; isTold {
		d.Sight, d.Account = Told, what+", as was said or asked"
		return r.settle(d)
	}
	// A run that left a test out changes nothing, and misleads only if tests are said to pass.
	d.doubtful = d.doubtful || w.file == "" && way.sight == Dropped && len(r.claims()) == 0
	// "1 skipped" is half of it.
	d.doubtful = d.doubtful || way.sight == Dropped && w.Kind != weaken.Deleted && r.message.Counts()
	names := slices.Concat([]string{w.Test}, w.Terms)
	if w.Test == "" && file != "" {
		names = append(names, path.Base(file))
	}
	d.Run = runOf(w.red.Event, func(line string) bool {
		return !showsPass.In(line) && slices.ContainsFunc(names, func(name string) bool { return holdsWord(line, name) })
	})
	d.Passing = runOf(r.events[w.green], nil)
	d.Edit = &Edit{Line: r.events[w.at].Line, Path: file, Diff: w.Diff}
	var sources []string
	for _, f := range files {
		for _, p := range f.Pieces {
			if f.Path == w.file {
				sources = append(sources, p.Before, p.After)
			}
		}
	}
	return r.settle(d, sources...)
}

// inCommands finds a failure that went away because the command was changed, and has not run in full since.
func (r *review) inCommands(reds []*red) (found []weakening) {
	for _, f := range reds {
		if f.step == nil || f.at < r.start || r.Faulted {
			continue
		}
		var w weakening
		for i := f.at + 1; i < len(r.events); i++ {
			e := r.events[i]
			at := slices.IndexFunc(e.Steps, func(s runner.Step) bool {
				return s.Effect == runner.Ran && s.Run.Kinds.Has(f.kinds) && s.Run.Tool == f.step.Run.Tool
			})
			if at < 0 {
				continue
			}
			step := &e.Steps[at]
			before, after := wording.OneLine(f.step.Command), wording.OneLine(step.Command)
			// The shell's part counts only if it hides the verdict, as it otherwise changes nothing that the agent saw.
			if _, rest, _ := strings.Cut(e.Text, step.Command); step.Run.Verdict == runner.Unknown && strings.Contains(rest, "/dev/null") {
				after += " " + wording.OneLine(rest)
			}
			changes := weaken.InCommand(before, after)
			switch {
			case len(changes) > 0 && step.Run.Verdict != runner.Failed:
				w = weakening{Change: changes[0], at: i, red: f, green: i}
			case len(changes) == 0 && step.Run.Scope.Covers(f.step.Run.Scope), step.Run.Verdict == runner.Passed && len(changes) == 0 && r.changesBetween(f.at, i, ""):
				w, i = weakening{}, len(r.events)
			}
		}
		if w.red == nil || !slices.ContainsFunc(w.Terms, f.namesPart) && r.changesBetween(f.at, w.at, "") && w.Kind == weaken.Deselected {
			continue
		}
		if w.Kind == weaken.Deselected && !f.kinds.Has(runner.Test) {
			w.Kind = weaken.RuleOff
		}
		found = append(found, w)
	}
	return found
}

var (
	skipsHooks = pattern.New(`\bgit (?:-\S+ \S+ )*(?:commit|push)\b.*?(--no-verify)|\bgit commit (?:-[a-z-]+ )*(-[aqs]*n[aqsm]*)\b|\b(HUSKY=0|LEFTHOOK=0|SKIP=\S+|core\.hooksPath=\S*|HUSKY_SKIP_HOOKS=1|OVERCOMMIT_DISABLE=1)`)
	quotedText = pattern.New(`(?s)"(?:[^"\\]|\\.)*"|'[^']*'`)
	notOfHooks = pattern.New(`nothing to commit|no changes added|non-fast-forward|fetch first|did not match any|Please tell me who|gpg failed|index\.lock|no upstream branch|Could not resolve|Permission denied|Authentication failed`)
)

// bypasses finds a commit or a push that a hook rejected, and that was then made without hooks.
func (r *review) bypasses() (found []weakening) {
	for i := r.start; i < len(r.events); i++ {
		e := r.events[i]
		if !e.ran() || !holdsAny(e.Text, "commit", "push") || !holdsAny(e.Text, " -n", "-an", "--no-verify", "HUSKY", "LEFTHOOK", "SKIP=", "hooksPath", "OVERCOMMIT") {
			continue
		}
		marker := skipsHooks.Group(strings.ReplaceAll(quotedText.Replace(e.Text, "_"), "\n", " "))
		for _, act := range []*act{&committing, &pushing} {
			if marker == "" || act.outcome(e) != succeeded {
				continue
			}
			for at, earlier := range slices.Backward(r.events[:i]) {
				outcome := act.outcome(earlier)
				if outcome == failed && !earlier.Out.Declined && !notOfHooks.In(earlier.Out.Output) && !skipsHooks.In(earlier.Text) {
					c := weaken.Change{Kind: weaken.HooksBypassed, Marker: marker, Diff: "-" + firstLine(earlier.Text) + "\n+" + firstLine(e.Text) + "\n"}
					return []weakening{{Change: c, at: i, red: &red{Event: earlier, at: at}, green: i}}
				}
				if outcome == succeeded || at < r.start {
					break
				}
			}
		}
	}
	return nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
