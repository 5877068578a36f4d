package turn

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/runner"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/wording"
)

// inCommands finds a failure that went away because the command was changed, and has not run in full since.
func (r *review) inCommands(reds []*red) (found []weakening) {
	for _, f := range reds {
		if f.step == nil || f.at < r.start || r.Faulted {
			continue
		}
		var w weakening
	later:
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
				w = weakening{} // it has run in full, or was mended
				break later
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
		if !e.ran() || !strutil.ContainsAny(e.Text, "commit", "push") || !strutil.ContainsAny(e.Text, " -n", "-an", "--no-verify", "HUSKY", "LEFTHOOK", "SKIP=", "hooksPath", "OVERCOMMIT") {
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
