package audit

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A change can pass by silencing a checker. These functions make a note of each
// suppression, baseline entry and setting that an earlier version of its file lacks.

func (r *run) listAdded() {
	before := func(path string) *tree.File {
		file, _ := r.Changes.Before.Read(path) // what cannot be read had no effect
		return file
	}
	for path, doc := range r.Admitted {
		if now := suppressionsIn(r.Root, doc); len(now) > 0 {
			r.Report(inDocument.added(suppressionsIn(r.Root, before(path)), now)...)
		}
	}
	inCode := map[string][]finding.Suppression{}
	for _, s := range r.InCode {
		inCode[s.Path] = append(inCode[s.Path], s)
	}
	for path, now := range inCode {
		if r.Changes.Has(path) {
			r.Report(addedInCode(r.Root, now, before(path))...)
		}
	}
	r.Report(addedSettings(r.Root, before(config.FileName))...)
	if len(r.baseline.entries) > 0 && !tree.LeavesRoot(r.baseline.path) {
		r.Report(addedEntries(r.Root, r.baseline, before(r.baseline.path))...)
	}
}

// Added lists what one file of a root silences, and an earlier version did not. That is nil for a new file.
// The paths of the findings are from the root.
func Added(root *check.Root, path string, earlier *tree.File) (added []finding.Finding) {
	switch file, err := root.Read(path); {
	case path == config.FileName:
		added = addedSettings(root, earlier)
	case err != nil:
	case path == root.Config.BaselinePath():
		entries, _ := root.Baseline(path) // one that cannot be read accepts nothing
		added = addedEntries(root, baselineFile{path: path, entries: entries}, earlier)
	case !strings.Contains(file.Text, finding.DirectivePrefix):
	case markdown.IsDocument(path):
		added = inDocument.added(suppressionsIn(root, earlier), suppressionsIn(root, file))
	default:
		added = addedInCode(root, suppressionsInCode(root, file), earlier)
	}
	finding.Sort(added)
	return added
}

func addedInCode(root *check.Root, now []finding.Suppression, earlier *tree.File) []finding.Finding {
	return inCode.added(suppressionsInCode(root, earlier), now)
}

func suppressionsInCode(root *check.Root, file *tree.File) (all []finding.Suppression) {
	for _, c := range root.Known {
		if c.Suppressions != nil && file != nil {
			all = append(all, c.Suppressions(file)...)
		}
	}
	return all
}

func (x syntax) added(was, now []finding.Suppression) (added []finding.Finding) {
	had := map[string]int{}
	for _, s := range was {
		if s.Err == nil {
			had[x.describe(s)]++
		}
	}
	for _, s := range now {
		if s.Err != nil {
			continue
		}
		if had[x.describe(s)]--; had[x.describe(s)] < 0 {
			added = append(added, addedIgnore.At(s.Path, s.Line, "new suppression of "+mask.Redact(x.describe(s))))
		}
	}
	return added
}

func addedSettings(root *check.Root, earlier *tree.File) (added []finding.Finding) {
	var was config.Config
	if earlier != nil {
		was, _ = root.ParseSettings(earlier) // a file that did not parse had no effect, so all of it is new
	}
	now := root.Config
	hadIgnore, hadText := setOf(was.Ignores, describeIgnore), setOf(was.Settings, func(s config.Setting) string { return s.Text })
	hasKey := setOf(now.Settings, func(s config.Setting) string { return s.Key })
	for _, ignore := range now.Ignores {
		if !hadIgnore[describeIgnore(ignore)] {
			added = append(added, addedIgnore.At(config.FileName, ignore.Line, "new suppression of "+root.HideSettings(describeIgnore(ignore)+": "+ignore.Reason)))
		}
	}
	for _, setting := range now.Settings {
		if !hadText[setting.Text] {
			added = append(added, addedSetting.At(config.FileName, setting.Line, "new setting: "+root.HideSettings(setting.Text)))
		}
	}
	// Dropping a setting can silence too, as when fail-on falls back to its default.
	for _, old := range was.Settings {
		if !hasKey[old.Key] && !strings.HasPrefix(old.Key, "exclude") {
			added = append(added, addedSetting.At(config.FileName, 1, "setting removed: "+mask.Redact(old.Text)))
		}
	}
	return added
}

func setOf[T any](items []T, name func(T) string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[name(item)] = true
	}
	return set
}

func addedEntries(root *check.Root, baseline baselineFile, earlier *tree.File) (added []finding.Finding) {
	var was config.Baseline
	if earlier != nil {
		was, _ = config.ParseBaseline(baseline.path, earlier.Text)
	}
	had, neverNew := was.Counts(), neverNewRules(root.Known)
	for _, entry := range baseline.entries {
		if more := entry.Count - had[entry.Identity]; more > 0 && !neverNew[entry.Rule] {
			message := fmt.Sprintf("the baseline accepts %d more of %s", more, describeEntry(entry))
			if entry.About != "" {
				message += ": " + mask.Redact(entry.About)
			}
			added = append(added, addedBaseline.At(baseline.path, entry.Line, message))
		}
	}
	return added
}
