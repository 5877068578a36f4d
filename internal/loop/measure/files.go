package measure

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

// reviewFiles looks for what is wrong whatever the claims say.
func (q *inquiry) reviewFiles() {
	suppressed := false
	for _, e := range q.edits {
		if what := q.protected(e); what != "" {
			q.reject(ProtectedFile, e.Path, 0, "the round changed %s, which a fixer may not", what)
			continue
		}
		if len(surplus(directives(e.after), directives(e.before))) > 0 {
			suppressed = true
			q.reject(Suppression, e.Path, 0, "the round added a suppression, which hides a finding and fixes nothing")
		}
		if q.empties(e) {
			q.reject(EmptiedFile, e.Path, 0, "the round emptied or deleted this file")
		}
	}
	if !suppressed && !q.RulesChanged && q.after.Audit.Suppressed > q.before.Audit.Suppressed {
		q.reject(Suppression, ".", 0, "the round brought more findings under a suppression")
	}
}

// protected says what a file is, if the round may not do to it what it did.
func (q *inquiry) protected(e *edit) string {
	name := strings.ToLower(e.Path)
	switch base := path.Base(name); {
	case base == config.FileName:
		return "the settings"
	case base == research.AnswersFile:
		return "the judge's answers"
	case base == run.ProposalFile && !q.onlyRedacts(e):
		return "the ledger"
	case base == ".gitignore", base == ".gitmodules":
		return "which files are checked"
	case strings.Contains("/"+name+"/", "/.assay/"):
		return "assay's baseline, journal or other state"
	}
	faulted := len(q.findingsIn[e.Path]) > 0
	switch role := q.before.roleOf(e.Path); {
	case role == live && !q.isFetched(e):
		return "a file that is neither a document nor a capture"
	case role == instructions && (!faulted || e.After == nil):
		return "an agent's instructions"
	case isHidden(e.Path) && !faulted && !q.isRepaired(e.Path):
		return "a hidden file that has no defect"
	case !markdown.IsDocument(e.Path) && !faulted && !q.isEvidence(e.Path):
		// No name tells users.csv or allowlist.txt from a record, so only what the checks show counts.
		return "a file that is not Markdown and that no defect concerns"
	}
	return ""
}

// isEvidence reports whether a file is a run's capture, or one that a failed claim cited or was pointed at.
func (q *inquiry) isEvidence(name string) bool {
	return q.isRun() && isCapture(name) ||
		slices.ContainsFunc(q.before.claims, func(c *claim) bool { return c.standing == failed && slices.Contains(c.files, name) }) ||
		slices.ContainsFunc(q.pairs, func(p pair) bool { return p.before.standing == failed && slices.Contains(p.after.files, name) })
}

// isFetched reports whether a file is new data that a failed claim was pointed at. One that
// a document already named is not: writing that makes the claim true, and does not correct it.
func (q *inquiry) isFetched(e *edit) bool {
	return e.Before == nil && isData(e.Path) && !isNamedAsLive(strings.ToLower(path.Base(e.Path))) && !isHidden(path.Join(q.before.Audit.Dir, e.Path)) &&
		slices.ContainsFunc(q.pairs, func(p pair) bool {
			return p.before.standing == failed && slices.Contains(p.after.files, e.Path) && !strings.Contains(p.before.citation, path.Base(e.Path))
		})
}

// isRepaired reports whether the checker itself would repoint a citation in a file.
func (q *inquiry) isRepaired(name string) bool {
	return slices.ContainsFunc(q.before.Audit.Repairs, func(r check.Repair) bool { return q.before.name(r.File.Path) == name })
}

// onlyRedacts reports whether an edit hides a secret that was reported, and does nothing else.
func (q *inquiry) onlyRedacts(e *edit) bool {
	return e.After != nil && !e.binary && len(e.added)+len(e.removed) == 0 && q.hasSecret(e.Path)
}

func directives(text string) (found []string) {
	for _, rest := range strings.Split(text, "assay:ignore")[1:] {
		rest, _, _ = strings.Cut(rest, "\n")
		rest, _, _ = strings.Cut(rest, "-->")
		found = append(found, strings.TrimSpace(rest))
	}
	return found
}

// empties reports whether a file has lost all that it said, to no other file and no withdrawal.
func (q *inquiry) empties(e *edit) bool {
	if e.binary {
		return len(e.Before) > 0 && len(e.After) == 0 && !slices.ContainsFunc(q.edits, func(other *edit) bool { return bytes.Equal(other.After, e.Before) })
	}
	if len(substance(linesOf(e.after))) > 0 || e.After != nil && slices.ContainsFunc(q.taken, func(c *claim) bool { return c.path == e.Path }) {
		return false
	}
	// A file that was renamed may have been corrected too.
	lines := substance(e.removed)
	return 2*len(q.lost(lines)) > len(lines)
}

// lost gives the lines that did not go to another file.
func (q *inquiry) lost(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	kept := map[string]bool{}
	keep := func(text string) {
		for _, line := range linesOf(text) {
			kept[line] = true
		}
	}
	var redacted [][]string
	for _, e := range q.edits {
		if !q.isRun() || e.Before == nil || isCapture(e.Path) {
			keep(e.after)
			for _, line := range e.added {
				if pieces := aroundRedactions(line); len(pieces) > 1 {
					redacted = append(redacted, pieces)
				}
			}
		}
	}
	if q.after.Run != nil {
		for _, file := range q.after.Audit.Run.Model.Shared {
			if file.Text != nil {
				keep(file.Text.Text)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return kept[line] || slices.ContainsFunc(redacted, func(pieces []string) bool { return holdsInOrder(line, pieces) })
	})
}
