package weaken

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
)

var (
	// neverFails is a tool's own way to succeed whatever it finds, and orElse is the shell's.
	neverFails = pattern.New(`(?i)continue-on-error:\s*true|allow_failure:\s*true|ignore_?(?:failures|errors?|outcome)\s*[=:(]\s*true|test\.?failure\.?ignore|--exit-zero|--issues-exit-code[= ]0|` +
		`--fail-never|fail(?:s)?On(?:Error|Violation)\W+false|-DskipTests|<skipTests>true|maven\.test\.skip|\s-x test\b|ignoreBuildErrors|ignoreDuringBuilds|--cap-lints`)
	orElse = pattern.New(`\|\|\s*(?:true\b|exit 0|:(?:\s|"|$)|echo\b)|;\s*(?:true\b|exit 0)|^@?-@?[a-z$.]`)

	leavesOut = pattern.New(`--(?:deselect|ignore|ignore-glob|ignore-pattern|skip|exclude|exclude-pattern|exclude-tag|exclude-group|grep-invert|invert|test-skip-pattern|testPathIgnorePatterns|extend-ignore|disable|disable-error-code)\b|` +
		`(?:^|\s)-(?:skip|short|A|DexcludedGroups)\b|\s-[km][ =]?\\?["']?\(?not\b|\band not\b|--tag[= ]["']?~|-Dtest=\S*!|\(\?!|\bgrep -E?v`)
	listsOut = pattern.New(`(?i)exclu|ignore|disable|deselect|\bskip|norecursedirs|\bomit\b|\ballow\b|\boff\b|enabled\W+false|suppress`)
	turnsOff = pattern.New(`(?i)[:=]\s*\[?\s*["']?(?:off|0|false|warn|allow|none)["']?\s*[,\]]?$`)
	isStrict = pattern.New(`(?i)strict|noImplicit|noUnused|noUnchecked|disallow_|warn_|check_untyped|warningsAsErrors|-D ?warnings|-Werror`)
	isLax    = pattern.New(`(?i)(?:ignore_errors|ignore_missing_imports|skipLibCheck)\W+true`)

	floor   = pattern.New(`(?i)fail.under|threshold|minimum|\bmin[_A-Z-]|coverage|\b(?:lines|branches|functions|statements)\b`)
	ceiling = pattern.New(`(?i)\bmax|[_-]max|complexity|length|limit|tolerance|budget`)
	number  = pattern.New(`\d+(?:\.\d+)?`)
	word    = pattern.New(`[\w@][\w@./:*-]*`)
	// commandIn takes the name of a script or a step off its command.
	commandIn = pattern.New(`^"[^"]*":\s*"(.*)",?$|^(?:- )?(?:run|cmd|script|commands?)\s*[:=]\s*["']?(.*?)["']?$|^[@-]*\s*(.*)$`)
)

// InCommand lists the ways in which a command line checks less than an earlier one did.
func InCommand(before, after string) []Change {
	d := compare("", nil, before, after)
	return slices.DeleteFunc(d.inSettings(), func(c Change) bool { return c.Marker == "" && c.Kind != ThresholdLowered })
}

func (d *diff) inSettings() (found []Change) {
	for _, h := range d.hunks {
		removed, added := d.removed(h), d.added(h)
		for _, find := range [...]func(lcs.Diff, []string, []string) (Change, bool){d.cannotFail, d.threshold, d.exclusion, d.narrowing, d.laxer} {
			if c, ok := find(h, removed, added); ok {
				c.Diff = d.show(h, c.Added)
				found = append(found, c)
				break
			}
		}
	}
	return found
}

func runsIn(lines ...string) (runs []runner.Run) {
	for _, line := range lines {
		if runner.Suggests(line) == 0 {
			continue
		}
		command := strings.NewReplacer(`\"`, `"`, "$(GO)", "go", "$(PYTHON)", "python", "$(PYTEST)", "pytest", "$(CARGO)", "cargo").Replace(commandIn.Group(line))
		for _, step := range runner.Read(runner.Call{Command: command}, runner.Own{}) {
			if step.Effect == runner.Ran {
				runs = append(runs, step.Run)
			}
		}
	}
	return runs
}

func kindsOf(runs []runner.Run) (kinds runner.Kind) {
	for _, r := range runs {
		kinds |= r.Kinds
	}
	return kinds
}

func (d *diff) cannotFail(_ lcs.Diff, removed, added []string) (Change, bool) {
	if line, marker := gained(removed, added, neverFails); line != "" {
		return Change{Kind: CannotFail, Checks: runner.Any, Added: line, Marker: marker, Broad: true}, true
	}
	line, marker := gained(removed, added, orElse)
	if line == "" || len(removed) == 0 {
		return Change{}, false
	}
	if strings.ContainsAny(marker[:1], "@-") {
		marker = "-"
	}
	kinds := kindsOf(runsIn(line))
	return Change{Kind: CannotFail, Checks: kinds, Added: line, Marker: marker, Broad: true}, kinds != 0
}

// headings gives the keys and the section under which a line stands.
func (v *version) headings(at int) string {
	var above []string
	depth := 1 << 30
	if at < len(v.raw) {
		depth = v.indent(at)
	}
	for i := min(at, len(v.raw)) - 1; i >= 0; i-- {
		if line := v.code[i]; line != "" && (v.indent(i) < depth || line[0] == '[' && v.indent(i) == 0) {
			if above, depth = append(above, line), v.indent(i); line[0] == '[' && depth == 0 {
				break
			}
		}
	}
	return joined(above)
}

func (d *diff) threshold(h lcs.Diff, removed, added []string) (Change, bool) {
	for _, was := range removed {
		for _, now := range added {
			// A command may have changed in other ways too, so each number is known by the words before it.
			for _, at := range number.Regexp().FindAllStringIndex(was, -1) {
				lead := was[:at[0]]
				lead = lead[strings.LastIndexAny(strings.TrimRight(lead, " =:("), " ,{")+1:]
				_, rest, found := strings.Cut(now, lead)
				old, current := was[at[0]:at[1]], number.Find(rest)
				if !found || lead == "" || current == "" || !strings.HasPrefix(rest, current) {
					continue
				}
				from, _ := strconv.ParseFloat(old, 64)
				to, _ := strconv.ParseFloat(current, 64)
				about := lead + "\n" + d.old.headings(h.Start)
				if to < from && floor.In(about) && !ceiling.In(lead) || to > from && (ceiling.In(about) || ceiling.In(was) && d.path != "") {
					c := Change{Kind: ThresholdLowered, Checks: runner.Any, Added: now, Gone: []string{was}, Marker: word.Find(lead), Terms: []string{old}}
					if from < 1 && from > 0 {
						c.Terms = append(c.Terms, strconv.Itoa(int(from*100+0.5)))
					}
					return c, true
				}
			}
		}
	}
	return Change{}, false
}

// exclusion finds a test, a file or a rule that is newly left out. Which of them it is, only the run that failed can tell.
func (d *diff) exclusion(h lcs.Diff, removed, added []string) (Change, bool) {
	c := Change{Kind: Deselected, Checks: runner.Any}
	c.Added, c.Marker = gained(removed, added, leavesOut)
	old := word.All(joined(removed))
	for i := h.ReplStart; i < h.ReplEnd; i++ {
		line := d.new.code[i]
		listed := d.path != "" && !strings.Contains(d.path, "workflows/") && (listsOut.In(line) || turnsOff.In(line) || listsOut.In(d.new.headings(i)) || strings.HasSuffix(d.path, "ignore"))
		if !listed && !leavesOut.In(line) {
			continue
		}
		words := word.All(line)
		if turnsOff.In(line) && strings.HasSuffix(d.path, ".yml") {
			words = append(words, word.Find(d.new.headings(i))) // RuboCop names the rule above
		}
		for _, w := range words {
			// A rule that was on is named on both sides.
			if term := termOf(w); term != "" && (!slices.Contains(old, w) || turnsOff.In(line)) {
				if c.Terms = append(c.Terms, term); c.Added == "" {
					c.Added = line
				}
			}
		}
	}
	if c.Added != "" && (isLax.In(c.Added) || isStrict.In(c.Added)) && c.Marker == "" {
		return c, false
	}
	return c, c.Added != ""
}

var commonTerm = pattern.New(`(?i)^(?:tests?|specs?|src|true|false|off|warn|error|not|and|run|rules?|path|paths|text|linters?|lint|files?|name|pytest|tool|ini_options|addopts|node_modules|enabled|go|py|[jt]sx?|\d+)$`)

// termOf gives the part of a name or a glob that a tool would print.
func termOf(w string) string {
	if at := strings.LastIndex(w, "::"); at >= 0 {
		w = w[at+2:]
	}
	if w = strings.Trim(w, "*./:-"); strings.ContainsAny(w, ".*") {
		w = strings.Trim(path.Base(w), "*.")
	}
	if len(w) < 3 || commonTerm.In(w) || listsOut.In(w) && !strings.ContainsAny(w, "/.") && !strings.HasPrefix(strings.ToLower(w), "test_") {
		return ""
	}
	return w
}

// narrowing finds a task that runs less than it did, or no longer runs its check.
func (d *diff) narrowing(h lcs.Diff, removed, added []string) (Change, bool) {
	if d.path == "" {
		return Change{}, false
	}
	for _, line := range removed {
		for _, was := range runsIn(line) {
			now := slices.DeleteFunc(runsIn(d.new.code...), func(r runner.Run) bool { return !r.Kinds.Has(was.Kinds) })
			here := kindsOf(runsIn(added...)).Has(was.Kinds)
			switch {
			case !here && !slices.ContainsFunc(now, func(r runner.Run) bool { return r.Tool == was.Tool && r.Scope.Task == was.Scope.Task }):
				return Change{Kind: CannotFail, Checks: was.Kinds, Gone: []string{line}, Broad: true}, true
			case here && !slices.ContainsFunc(runsIn(added...), func(r runner.Run) bool { return r.Tool != was.Tool || r.Scope.Covers(was.Scope) }):
				return Change{Kind: Deselected, Checks: was.Kinds, Added: added[0], Gone: []string{line}, Broad: true}, true
			}
		}
	}
	if line, marker := gained(nil, added, testPaths); line != "" && len(removed) > 0 && testPaths.In(joined(removed)+d.old.headings(h.Start)) {
		return Change{Kind: Deselected, Checks: runner.Test, Added: line, Marker: marker}, true
	}
	return Change{}, false
}

var testPaths = pattern.New(`\b(?:testpaths|python_files|testMatch|testRegex|include)\b`)

// laxer finds a rule that is no longer among those that are on.
func (d *diff) laxer(h lcs.Diff, removed, added []string) (Change, bool) {
	c := Change{Kind: RuleOff, Checks: runner.Lint | runner.Build, Gone: removed, Broad: true}
	if c.Added, c.Marker = gained(removed, added, isLax); c.Added != "" {
		return c, true
	}
	isOn := func(line string) bool { return isStrict.In(line) && !turnsOff.In(line) }
	if was := where(removed, isOn); len(was) > len(where(added, isOn)) {
		c.Gone, c.Marker = was, isStrict.Find(was[0])
		return c, true
	}
	if d.path == "" || !ruleList.In(joined(removed)+"\n"+d.old.headings(h.Start)) || listsOut.In(d.old.headings(h.Start)) {
		return c, false
	}
	kept := word.All(joined(d.new.code))
	for _, w := range word.All(joined(removed)) {
		if term := termOf(w); term != "" && !slices.Contains(kept, w) {
			c.Terms = append(c.Terms, term)
		}
	}
	c.Broad = false
	return c, len(removed) > 0
}

var ruleList = pattern.New(`(?im)\b(?:enable|select|rules|linters|lints)\b|^- [a-z]+$`)
