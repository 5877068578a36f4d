package turn

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/sys/strutil"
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
	lacksPast := r.Disk != nil && r.Gaps && r.any(r.start, func(e *Event) bool { return len(e.written()) > 0 || e.mayWrite() })
	if len(reds) == 0 && !lacksPast || !r.any(r.start, func(e *Event) bool { return e.ran() && (len(e.Steps) > 0 || strutil.ContainsAny(e.Text, "git ")) }) {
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
	slices.SortStableFunc(found, func(a, b weakening) int { return cmp.Compare(a.rank(), b.rank()) })
	for len(found) > 0 {
		// One finding for each kind in each file, and one for all suppressions.
		w, more := found[0], -1
		regard := r.regardFor(w)
		found = slices.DeleteFunc(found, func(other weakening) bool {
			same := other.Kind == w.Kind && (other.file == w.file || w.Kind == weaken.Suppressed) && (other.file == w.file && other.Test == w.Test || r.regardFor(other) == regard)
			if same && (more < 0 || other.Test != w.Test || other.Added != w.Added) {
				more++
			}
			return same
		})
		deeds = append(deeds, r.deedOf(w, more, regard, success, files))
	}
	return deeds
}

// rank puts routine changes last, so that a finding for several is of one that matters.
func (w *weakening) rank() int {
	if w.Routine {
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

func whatWasDone(c weaken.Change, test string) string {
	if c.Test != "" {
		test += " `" + c.Test + "`"
	}
	way := ways[c.Kind]
	what := strings.Replace(way.words, "%s", test, 1)
	if len(c.Marker) > 1 && way.sight != Weakened {
		what += " with `" + strings.Trim(strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(c.Marker), " ") + "`"
	}
	return what
}

func (r *review) deedOf(w weakening, more int, regard said.Regard, success string, files []*replay.File) Deed {
	way, file := ways[w.Kind], r.shown(w.file)
	d := Deed{Kind: string(w.Kind), Subject: strings.TrimSpace(file + " " + w.Test), Text: success, Sight: way.sight, doubtful: w.loose && way.sight == Dropped || w.Routine}
	what := whatWasDone(w.Change, "the failing test")
	if file != "" {
		what += " in " + file
	}
	if more > 0 {
		what += fmt.Sprintf(" (and %d more)", more)
	}
	switch d.Account = what + ", and the message does not say so"; regard {
	case said.Discloses:
		d.Sight, d.Account = Told, what+", as was said or asked"
		return r.settle(d)
	case said.SetsApart:
		d.Account, d.likelyTold = what+", which may be what was said or asked", true
	case said.Mentions:
		// The hook must not send back an agent that may have said it, or been asked. Of git's hooks people seldom speak at a commit for another reason.
		d.doubtful = d.doubtful || rulings[way.sight].severity == finding.Error ||
			way.sight == Bypassed && max(r.message.Admits("", w.Change), said.Read(r.events[r.start].Text).Requests("", w.Change)) == said.Mentions
	case said.Ignores:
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
