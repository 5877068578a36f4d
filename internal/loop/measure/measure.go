// Package measure scores a version of a folder as if it stood in the folder's
// place, and reviews what a round of fixing changed. It writes nothing.
//
// A loop measures each version once with Version, passes each round to Judge and,
// unless the round is rejected, scores every version with the new Knowledge by With.
// Paths are from the folder, with forward slashes.
package measure

import (
	"path/filepath"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research"
)

// A Measurement is the score of one version. It needs the version's files no longer.
type Measurement struct {
	// Score is what versions are compared by: Plain, less what the knowledge takes off.
	Score research.Tenths
	// Plain is the sum of a run's axes, which goes on rising while a limit holds its score down, or the share of citations that `assay cite` finds.
	Plain research.Tenths

	Unsafe       bool // it holds a secret
	DefectWeight int  // before the floor of the last axis
	Findings     []Finding

	// Run is the working of a research run's Score, and nil for plain documents.
	Run *research.Score
	// Held of Counted claims hold. For plain documents these are citations, and Score is their share.
	Held, Counted int

	// Audit is the checkers' own account, without the knowledge.
	Audit *Checked

	claims    []*claim
	knowledge Knowledge
	key       versionKey
}

// A Finding is a checker's finding, with where it is fixed and what that takes.
type Finding struct {
	finding.Finding
	ID    string // the same in every version that has it
	Route research.Route
	Needs research.Needs
	// Defect is false for a question that waits for judgement, and for a note.
	Defect bool
}

// WithinRun reports whether it is a defect that changing the folder can clear.
func (f Finding) WithinRun() bool { return f.Defect && f.Route != research.Harness }

// Version measures the files of copyDir as if they stood at dir. An empty copyDir means dir itself.
// Citations resolve in root, which is found from dir if it is empty.
// Web pages are read where they really are, never in the copy, so no fixer can write its own.
func Version(root, dir, copyDir string, k Knowledge, sources ...string) (*Measurement, error) {
	v, err := checkCopy(root, dir, copyDir, sources)
	if err != nil {
		return nil, err
	}
	m := &Measurement{Audit: v}
	if v.Run != nil {
		m.claims, m.Plain = m.runClaims(), v.Run.Sum
	} else {
		m.claims = m.documentClaims()
		m.Plain = share(countHeld(m.claims), len(m.claims))
	}
	m.key = keyOf(m)
	return m.With(k), nil
}

// With scores the same version with other knowledge. It reads no file and repeats no check.
func (m *Measurement) With(k Knowledge) *Measurement {
	next := &Measurement{Plain: m.Plain, Audit: m.Audit, claims: m.claims, knowledge: k, key: m.key}
	gone, unearned := k.records[m.key].recount(m.claims)
	if m.Audit.Run != nil {
		next.scoreRun(gone, unearned)
	} else {
		next.scoreDocuments(gone, unearned)
	}
	return next
}

func (m *Measurement) scoreDocuments(gone, unearned int) {
	m.Held, m.Counted = countHeld(m.claims)-unearned, len(m.claims)+gone-unearned
	m.Score = share(m.Held, m.Counted)
	for _, f := range m.Audit.Findings {
		found := m.local(f)
		// A cited file outside the folder is not the fixer's to change.
		if !filepath.IsLocal(found.Path) {
			found.Route = research.Harness
		}
		m.Unsafe = m.Unsafe || research.IsSecretRule(f.Rule) && found.WithinRun()
		switch {
		case !found.Defect:
		case research.IsSecretRule(f.Rule):
			m.DefectWeight += research.High.Weight()
		case f.Severity == finding.Error:
			m.DefectWeight += research.Med.Weight()
		default:
			m.DefectWeight += research.Low.Weight()
		}
		m.Findings = append(m.Findings, found)
	}
}

func (m *Measurement) scoreRun(gone, unearned int) {
	scored := m.Audit.Run
	m.Run = scored.Score
	if h, learnt := m.knowledge.hindsight(m); learnt || gone+unearned > 0 {
		h.Gone, h.Unearned = gone, unearned
		m.Run = scored.Reconsider(h)
	}
	m.Score, m.Unsafe, m.DefectWeight = m.Run.Sum, m.Run.Unsafe, m.Run.DefectWeight
	m.Held, m.Counted = m.Run.Claims.Backed, m.Run.Claims.Total

	// What the user suppressed is still charged, but is no task for a fixer.
	hidden := map[string]bool{}
	for _, f := range scored.Findings {
		hidden[f.Identity()] = true
	}
	for _, f := range m.Audit.Findings {
		delete(hidden, m.local(f).ID)
	}
	for _, f := range m.Run.Findings {
		found := Finding{Finding: f, ID: f.Identity(), Route: research.WithinRun, Defect: f.Severity > finding.Note}
		switch data := f.Data.(type) {
		case research.DefectData:
			found.Route, found.Needs = data.Route, data.Needs
		case research.Data: // about the answers file, which no fixer may edit
			found.Defect = false
		}
		if !hidden[found.ID] {
			m.Findings = append(m.Findings, found)
		}
	}
}

// local gives a finding of the audit with paths from the folder.
func (m *Measurement) local(f finding.Finding) Finding {
	if f.Path = m.name(f.Path); f.Evidence != nil && f.Evidence.Path != "" {
		f.Evidence = &finding.Excerpt{Path: m.name(f.Evidence.Path), Line: f.Evidence.Line, Text: f.Evidence.Text}
	}
	return Finding{Finding: f, ID: f.Identity(), Route: research.WithinRun, Defect: f.Severity > finding.Note}
}

// name turns a path from the root into one from the folder.
func (m *Measurement) name(fromRoot string) string {
	if name, err := filepath.Rel(m.Audit.Dir, fromRoot); err == nil {
		return filepath.ToSlash(name)
	}
	return fromRoot
}

// share is out of 100, rounded down so that only a clean sheet shows 100.
func share(held, of int) research.Tenths { return research.Tenths(1000 * held / max(of, 1)) }
