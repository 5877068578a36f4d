// Package mend makes the fixes that need no judgement: moved citations,
// redaction, forked seams and scorecard recounts. It never writes a reason, a
// disposition or evidence of its own, and keeps every other byte.
package mend

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/wording"
)

// A Kind is a sort of fix.
type Kind string

// The kinds, in the order in which they are made.
const (
	Citation  Kind = "citation"
	Redaction Kind = "redaction" // the secret must still be rotated
	Seam      Kind = "seam"
	Recount   Kind = "recount"
)

// A Fix is one change. Its text holds no secret.
type Fix struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"` // from the audited folder
	What string `json:"what"`
}

func (f Fix) String() string { return f.Path + ": " + f.What }

// Input is the measurement of the version that the copy holds.
type Input struct {
	Dir      string            // the audited folder
	Findings []finding.Finding // with paths from Dir
	Repairs  []check.Repair    // of documents under Dir, or under the copy
	Run      *scoring.Run      // nil for ordinary documents
	// MayChange tells the files that a fix may touch. Nil allows all. A citation is repointed wherever `cite --fix` would.
	MayChange func(name string) bool
}

// A Result lists the fixes made, and those that were not safe to make, with the reason.
type Result struct {
	Made, Declined []Fix
}

// Apply makes the fixes in copyDir. After an error the copy must be discarded.
func Apply(copyDir string, in Input) (Result, error) {
	root, err := os.OpenRoot(copyDir)
	if err != nil {
		return Result{}, err
	}
	defer root.Close()
	m := &mender{Input: in, root: root}
	steps := []func() error{m.citations, m.redactReported}
	if in.Run != nil {
		steps = append(steps, m.redactCaptures, m.seams, m.recount)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return Result{}, err
		}
	}
	return m.Result, nil
}

type mender struct {
	Input
	Result
	root   *os.Root
	parsed *research.Input // the copy as a run; nil after a write
}

func (m *mender) fix(kind Kind, name, what string) Fix {
	if m.Run != nil {
		what = m.Run.Mask(what)
	}
	return Fix{kind, name, what}
}

func (m *mender) made(kind Kind, name, what string) { m.Made = append(m.Made, m.fix(kind, name, what)) }

func (m *mender) decline(kind Kind, name string, why error) {
	if fix := m.fix(kind, name, why.Error()); !slices.Contains(m.Declined, fix) {
		m.Declined = append(m.Declined, fix)
	}
}

func (m *mender) write(name string, data []byte) error {
	m.parsed = nil
	if err := atomicfile.In(m.root.Name(), name).Update(func([]byte) ([]byte, error) { return data, nil }); err != nil {
		return fmt.Errorf("%s could not be fixed: %w", name, err)
	}
	return nil
}

// edit rewrites a file and lists what was done, unless it may not change or its encoding cannot take the edits.
func (m *mender) edit(kind Kind, name string, file *tree.File, edits []tree.Edit, what ...string) error {
	if kind != Citation && m.MayChange != nil && !m.MayChange(name) {
		return nil
	}
	data, err := file.Rewrite(edits)
	if err != nil {
		m.decline(kind, name, err)
		return nil
	}
	for _, what := range what {
		m.made(kind, name, what)
	}
	return m.write(name, data)
}

// hits applies one check to the copy as it now is, since each fix moves the text under the next.
func (m *mender) hits(rule string) (*run.Run, []research.Hit, error) {
	if !slices.ContainsFunc(m.Run.Defects, func(d research.Defect) bool { return d.Check.Rule.ID == rule && d.State == research.Charged }) {
		return nil, nil, nil
	}
	if m.parsed == nil {
		source, err := tree.Open(m.root.Name())
		if err != nil {
			return nil, nil, err
		}
		model, err := run.Parse(source, ".", m.Run.Model.Settings)
		if err = errors.Join(err, source.Close()); err != nil {
			return nil, nil, err
		}
		m.parsed = research.NewInput(model)
	}
	checks := research.Checks()
	check := checks[slices.IndexFunc(checks, func(c research.Check) bool { return c.Rule.ID == rule })]
	hits := slices.DeleteFunc(check.Assess(m.parsed).Hits, func(h research.Hit) bool { return !h.Decided() })
	return m.parsed.Run, hits, nil
}

func (m *mender) citations() error {
	for _, repair := range m.Repairs {
		name, ok := m.nameOf(filepath.Join(repair.Dir, repair.Name))
		if !ok {
			continue
		}
		if current, err := m.root.ReadFile(name); err != nil || !bytes.Equal(current, repair.File.Raw()) {
			m.decline(Citation, name, errors.New("it is not the file that was measured"))
			continue
		}
		if err := m.edit(Citation, name, repair.File, repair.Edits, "repointed "+wording.Plural(len(repair.Edits), "moved citation")); err != nil {
			return err
		}
	}
	return nil
}

// nameOf gives a path from the copy or, failing that, from the audited folder.
func (m *mender) nameOf(path string) (string, bool) {
	for _, dir := range []string{m.root.Name(), m.Dir} {
		if name, ok := fspath.Under(fspath.RealPrefix(dir), path); ok {
			return name, true
		}
	}
	return "", false
}
