package measure

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

type standing int

const (
	unchecked standing = iota
	failed
	held
)

// A claim is a claim of a run, or a citation of a document with what it is given for.
type claim struct {
	path      string
	line, end int    // its first and last line
	statement string // without citations and grades; it may hold a secret
	citation  string
	standing  standing
	reported  bool // it fails with a finding
	repeat    bool // it holds and says nothing new, so it is not counted
	counted   bool // it is in a denominator

	keys      []string
	files     []string // those that it cites and that exist
	lines     int      // how many it cites; 0 for whole files
	pages     int      // how many web pages it cites
	section   bool
	commit    string
	hedged    bool
	vague     bool // it cites a file that exists, and has nothing to look for there
	copied    bool // what it cites holds a copy of it
	misplaced bool // it fails for where it points, not for what it says
	grade     run.Grade
}

// id names a claim as it is written.
func (c *claim) id() string { return c.path + "\x00" + c.statement + "\x00" + c.citation }

func (c *claim) covers(path string, line int) bool {
	return c.path == path && c.line <= line && line <= c.end
}

func countHeld(claims []*claim) (n int) {
	for _, c := range claims {
		if c.standing == held {
			n++
		}
	}
	return n
}

func (m *Measurement) documentClaims() []*claim {
	claims := make([]*claim, len(m.Audit.Citations))
	for i, cited := range m.Audit.Citations {
		s := cited.Claim
		c := &claim{
			path: m.name(cited.Path), line: cited.Line, end: cited.Line, statement: s.Sentence, citation: cited.Text, standing: failed,
			keys: s.Keys, lines: s.Lines, pages: s.Pages, section: s.Section, commit: s.Commit, hedged: s.Hedged, vague: s.Vague,
			misplaced: cited.Verdict == cite.MissingFile || cited.Verdict == cite.Moved,
		}
		switch cited.Verdict {
		case cite.Found:
			c.standing = held
		case cite.Unchecked:
			c.standing = unchecked
		default:
		}
		// What holds without a citation earns nothing, or naming real functions would raise the score.
		if c.counted = cited.Text != "" || s.Faulted; s.Faulted {
			c.standing = failed
		}
		c.reported = c.standing == failed
		if s.File != "" && cited.Verdict != cite.MissingFile {
			c.files = []string{m.name(s.File)}
		}
		claims[i] = c
	}
	return claims
}

func (m *Measurement) runClaims() (claims []*claim) {
	p := m.Audit.Run.Provenance()
	for i, result := range slices.Concat(p.Claims, p.Cartography) {
		written := result.Claim
		c := &claim{
			path: m.name(written.Path), line: written.Line, statement: written.Statement, counted: i < len(p.Claims) && !result.Repeat,
			grade: written.Grade, vague: result.Backing == research.NoToken && result.Files != nil,
			misplaced: result.Backing == research.Unbacked && result.Why != research.UnbackedTokenAbsent,
		}
		c.copied, c.repeat = result.Why == research.UnbackedCopied, result.Repeat
		c.end = max(c.line, m.Audit.Run.Model.File(c.path).Text.LineAt(written.End-1))
		c.reported = result.Why == research.UnbackedTokenAbsent || result.Why == research.UnbackedMissingFile
		switch {
		case result.Backing == research.Backed:
			c.standing = held
		case result.Backing == research.NoToken:
		case c.counted, c.reported:
			c.standing = failed
		}
		c.keys = written.Needed()
		var anchors []string
		for _, anchor := range written.Anchors {
			anchors = append(anchors, anchor.Text)
		}
		c.citation = strings.Join(anchors, "; ")
		for _, file := range result.Files {
			c.files = append(c.files, m.name(file))
		}
		claims = append(claims, c)
	}
	return claims
}
