package loop

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/kernel"
	"github.com/assay-dev/assay/internal/loop/measure"
	"github.com/assay-dev/assay/internal/loop/split"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// maxTrials bounds the measurements that are spent on finding what is honest in one rejected round. Two more tidy it.
const maxTrials = 38

// A part is an edit of a document or, for any other change, a whole file.
type part struct {
	path string
	edit *split.Edit // nil for a whole file
	adds bool        // it takes nothing away
}

// A sieve looks for the parts of a rejected round that can stand without the rest.
// Every choice of parts faces the same review as a whole round, so it lets nothing through that a fixer could not have shipped.
type sieve struct {
	*loop
	whole       *trial
	withdrawals []measure.Withdrawal
	parts       []*part
	before      map[string]string // the text of each document that was split
	known       map[string]bool   // the defects that are not the sieve's own doing
	trials      int
	err         error
}

// sift gives a version with the honest fixes of a rejected round, or nil if it has none.
func (l *loop) sift(ctx context.Context, whole *trial, withdrawals []measure.Withdrawal) (*trial, error) {
	s := &sieve{loop: l, whole: whole, withdrawals: withdrawals, before: map[string]string{}, known: l.current().defectIDs()}
	if whole.Measurement != nil {
		for id := range whole.defectIDs() {
			s.known[id] = true
		}
	}
	s.split()
	kept, best := s.dropBlamed(ctx)
	// A reason's line is not always that of its cause, so what was dropped gets another chance.
	var readmit func(parts []*part)
	readmit = func(parts []*part) {
		if len(parts) == 0 {
			return
		}
		more := slices.Concat(kept, parts)
		if t := s.try(ctx, more); s.gains(t, best) {
			kept, best = more, t
		} else if len(parts) > 1 {
			readmit(parts[:len(parts)/2])
			readmit(parts[len(parts)/2:])
		}
	}
	readmit(except(s.parts, kept))
	// A blank line or an addition may be what is left of a deletion, a move or a rename that was dropped.
	for _, spare := range []func(*part) bool{s.isBlank, func(p *part) bool { return p.isLoose(kept) }} {
		if needed := slices.DeleteFunc(slices.Clone(kept), spare); len(needed) < len(kept) {
			s.trials = 0
			if t := s.try(ctx, needed); s.gains(t, nil) && !s.gains(best, t) {
				kept, best = needed, t
			}
		}
	}
	return best, s.err
}

func (s *sieve) split() {
	for _, c := range s.whole.changes {
		// UTF-16 has zero bytes, and cannot be cut as text.
		if c.Before == nil || c.After == nil || !markdown.IsDocument(c.Path) || bytes.IndexByte(c.Before, 0) >= 0 || bytes.IndexByte(c.After, 0) >= 0 {
			s.parts = append(s.parts, &part{path: c.Path, adds: c.Before == nil})
			continue
		}
		s.before[c.Path] = string(c.Before)
		for _, edit := range split.Edits(s.before[c.Path], string(c.After)) {
			s.parts = append(s.parts, &part{c.Path, &edit, edit.Start == edit.End})
		}
	}
}

// dropBlamed leaves out the parts that the review objects to, until the rest stands.
func (s *sieve) dropBlamed(ctx context.Context) (kept []*part, best *trial) {
	// A review names only a few losses in each file, so a file that was all rewritten would use up the trials.
	const patience = 3
	kept = s.parts
	for t := s.whole; t != nil; t = s.try(ctx, kept) {
		if s.gains(t, nil) {
			return kept, t
		}
		objections := s.objections(t)
		rest := slices.DeleteFunc(slices.Clone(kept), func(p *part) bool {
			return slices.ContainsFunc(objections, p.isBlamedBy) || s.trials == patience && !s.isAtDefect(p)
		})
		if len(rest) == len(kept) {
			break
		}
		kept = rest
	}
	return nil, nil
}

// isAtDefect reports whether a part may be a fix: it adds, replaces a whole file, or changes a line that has a defect.
func (s *sieve) isAtDefect(p *part) bool {
	return p.adds || p.edit == nil || slices.ContainsFunc(s.current().Findings, func(f measure.Finding) bool { return f.Path == p.path && p.edit.Was.Has(f.Line) })
}

func (p *part) isBlamedBy(n measure.Note) bool {
	switch {
	case n.Path != p.path:
		return false
	case p.edit == nil:
		return true
	case n.Kind == measure.Suppression:
		return strings.Contains(p.edit.New, "assay:ignore")
	case n.Line == 0:
		return true
	case n.Kind == measure.LostContent || n.Kind == measure.DeletedClaim:
		return p.edit.Was.Has(n.Line)
	}
	return p.edit.Is.Has(n.Line)
}

func (s *sieve) isBlank(p *part) bool {
	return p.edit != nil && strings.TrimSpace(s.before[p.path][p.edit.Start:p.edit.End]+p.edit.New) == ""
}

// isLoose reports whether a part only adds, and does not go on from a correction.
func (p *part) isLoose(kept []*part) bool {
	return p.adds && (p.edit == nil || !slices.ContainsFunc(kept, func(other *part) bool {
		return other.path == p.path && !other.adds && (other.edit.End == p.edit.Start || other.edit.Start == p.edit.End) && other.edit.New != ""
	}))
}

// objections adds to a review's reasons the defects that come of leaving parts out, such as a citation of a file that was dropped.
func (s *sieve) objections(t *trial) []measure.Note {
	notes := slices.Clone(t.review.Reasons)
	if t.Measurement != nil {
		for _, f := range t.Findings {
			if f.Defect && !s.known[f.ID] {
				notes = append(notes, measure.Note{Path: f.Path, Line: f.Line})
			}
		}
	}
	return notes
}

// gains reports whether a trial stands and is better than another or, if that is nil, than the version before the round.
func (s *sieve) gains(t, over *trial) bool {
	if t == nil || t.reasons != nil || len(s.objections(t)) > 0 {
		return false
	}
	other := s.current().With(t.knowledge)
	if over != nil {
		other = over.Measurement
	}
	return kernel.Outranks(s.standing(&version{Measurement: t.Measurement}), s.standing(&version{Measurement: other}))
}

// try measures the version that has only some parts. It gives nil if there is no such version, or no trial is left.
func (s *sieve) try(ctx context.Context, parts []*part) *trial {
	if len(parts) == 0 || len(parts) == len(s.parts) && s.whole.review.Rejected || s.trials == maxTrials || s.err != nil || ctx.Err() != nil {
		return nil
	}
	s.trials++
	var whole, edited []string
	edits, chosen := map[string][]split.Edit{}, setOf(parts)
	for _, p := range s.parts {
		switch {
		case !chosen[p]:
		case p.edit == nil:
			whole = append(whole, p.path)
		default:
			edited, edits[p.path] = append(edited, p.path), append(edits[p.path], *p.edit)
		}
	}
	files, ok := s.current().files.Taking(s.whole.files, whole)
	if !ok {
		return nil
	}
	for _, name := range slices.Compact(edited) {
		if files, s.err = s.folder.With(files, name, []byte(split.Apply(s.before[name], edits[name]))); s.err != nil {
			return nil
		}
	}
	var t *trial
	t, s.err = s.examine(files, measure.Round{Withdrawals: s.withdrawals})
	return t
}

func setOf(parts []*part) map[*part]bool {
	set := map[*part]bool{}
	for _, p := range parts {
		set[p] = true
	}
	return set
}

func except(all, some []*part) []*part {
	set := setOf(some)
	return slices.DeleteFunc(slices.Clone(all), func(p *part) bool { return set[p] })
}
