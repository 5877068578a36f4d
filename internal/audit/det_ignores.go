package audit

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
)

// reviewSourceIgnores reports the suppressions in source code that are invalid or stale.
func (s *scope) reviewSourceIgnores() {
	for _, ignore := range s.sourceIgnores {
		switch {
		case !s.listed[ignore.Path] || isVendored(ignore.Path) || !s.affected(ignore.Path, nil):
		case ignore.Err != nil:
			f := invalidIgnore.At(ignore.Path, ignore.Line, "this suppression has no effect: "+mask.Redact(ignore.Err.Error()))
			f.Advice = "write it as //assay:ignore RULE reason"
			s.add(f)
		case !ignore.Used && s.allRan(ignore.Rules, ignore.Path):
			f := staleIgnore.At(ignore.Path, ignore.Line, "nothing is left for this suppression of "+strings.Join(ignore.Rules, ",")+" to hide")
			f.Subject = describeSourceIgnore(ignore)
			f.Advice = "delete it, or move it to the line that it is meant for, or above that"
			s.add(f)
		}
	}
}

func describeSourceIgnore(ignore finding.Suppression) string {
	return mask.Redact(strings.Join(ignore.Rules, ",") + ": " + ignore.Reason)
}

// listAddedSourceIgnores makes a finding of each suppression in source code that the revision lacks.
func (s *scope) listAddedSourceIgnores() {
	had := map[string]map[string]int{}
	for _, ignore := range s.sourceIgnores {
		if ignore.Err != nil || !s.changes.has(ignore.Path) {
			continue
		}
		if had[ignore.Path] == nil {
			had[ignore.Path] = map[string]int{}
			for line := range strings.Lines(s.changes.textBefore(ignore.Path)) {
				if at := strings.Index(line, finding.DirectivePrefix); at >= 0 {
					old, _ := detrule.ParseIgnore(strings.TrimSpace(line[at:]))
					had[ignore.Path][describeSourceIgnore(old)]++
				}
			}
		}
		text := describeSourceIgnore(ignore)
		if had[ignore.Path][text]--; had[ignore.Path][text] < 0 {
			s.added(addedIgnore, ignore.Path, ignore.Line, "new suppression of "+text)
		}
	}
}
