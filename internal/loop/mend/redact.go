package mend

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
)

const marker = "<redacted>"

// redactReported removes the secrets that the measurement is sure of, or that a judge confirmed.
func (m *mender) redactReported() error {
	lines := map[string][]int{}
	for _, f := range m.Findings {
		if strings.HasPrefix(f.Rule, "secret/") && f.Severity == finding.Error {
			lines[f.Path] = append(lines[f.Path], f.Line)
		}
	}
	values := map[string]map[string]bool{}
	for name, reported := range lines {
		file, err := m.read(name)
		if err != nil {
			m.decline(Redaction, name, err)
			continue
		}
		for _, match := range mask.Scan(file.Text) {
			if match.Sure && slices.Contains(reported, file.LineAt(match.Start)) {
				addValue(values, name, file.Text[match.Start:match.End])
			}
		}
	}
	slices.SortFunc(m.Declined, func(a, b Fix) int { return strings.Compare(a.Path, b.Path) })
	if m.Run != nil {
		for _, d := range m.Run.Defects {
			name := d.Finding().Path
			if file := m.Run.Model.File(name); d.Check.Rule.ID == research.RedactionMiss && d.State == research.Charged && d.Edit != nil && file != nil {
				addValue(values, name, file.Text.Text[d.Edit.Start:d.Edit.End])
			}
		}
	}
	return m.redact(values)
}

// redactCaptures goes on until none is left, since the check reports only so many in a file.
func (m *mender) redactCaptures() error {
	for before := -1; before < len(m.Made); {
		before = len(m.Made)
		r, hits, err := m.hits(research.RedactionMiss)
		if err != nil {
			return err
		}
		values := map[string]map[string]bool{}
		for _, hit := range hits {
			addValue(values, hit.Path, r.File(hit.Path).Text.Text[hit.Edit.Start:hit.Edit.End])
		}
		if err := m.redact(values); err != nil {
			return err
		}
	}
	m.Made = mergeRedactions(m.Made)
	return nil
}

func mergeRedactions(fixes []Fix) (merged []Fix) {
	for _, fix := range fixes {
		if fix.Kind != Redaction || !slices.Contains(merged, fix) {
			merged = append(merged, fix)
		}
	}
	return merged
}

func addValue(values map[string]map[string]bool, name, value string) {
	if values[name] == nil {
		values[name] = map[string]bool{}
	}
	values[name][value] = true
}

// redact replaces each file's values wherever the scan finds them in it.
func (m *mender) redact(values map[string]map[string]bool) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		file, err := m.read(name)
		if err != nil {
			m.decline(Redaction, name, err)
			continue
		}
		var edits []tree.Edit
		var what []string
		for _, match := range mask.Scan(file.Text) {
			if value := file.Text[match.Start:match.End]; value == marker || !values[name][value] {
				continue
			}
			edits = append(edits, tree.Edit{Start: match.Start, End: match.End, New: marker})
			if done := "redacted a secret (" + match.Kind + ")"; !slices.Contains(what, done) {
				what = append(what, done)
			}
		}
		if edits == nil {
			continue
		}
		if err := m.edit(Redaction, name, file, edits, what...); err != nil {
			return err
		}
	}
	return nil
}

func (m *mender) read(name string) (*tree.File, error) {
	raw, err := m.root.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return tree.Decode(name, raw)
}
