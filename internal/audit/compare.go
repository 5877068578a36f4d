package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A Mark says how a piece of a claim stands to its evidence, or the reverse.
type Mark string

// The marks. A key token that stands in the evidence, but not in the excerpt, has none.
const (
	MarkFound   Mark = "found"
	MarkMissing Mark = "missing"
	MarkInstead Mark = "instead" // what the evidence has in place of a missing token
)

// A Piece is a stretch of text with one mark, or none.
type Piece struct {
	Text string
	Mark Mark
}

// A Comparison is a finding's claim beside its evidence. The pieces of each, joined, give its text.
type Comparison struct {
	Claim, Evidence []Piece
	At              *finding.Excerpt // nil if there is no evidence to show
}

// Compare marks the key tokens in a finding's claim and evidence. It reads only
// what the finding shows, so it can reveal no secret. It is safe for concurrent use.
func (r *Report) Compare(f Finding) Comparison {
	c := Comparison{At: f.Evidence}
	if data, ok := f.Data.(memory.UnsupportedData); ok {
		c.At = r.nearestEvidence(f.Path, data.SHA)
	}
	var passage string
	if c.At != nil {
		passage = c.At.Text
	}
	var a token.Alignment
	switch data := f.Data.(type) {
	case cite.Data:
		a = alignCitation(f.Claim, passage, data)
	case research.AnchorData:
		if citation, ok := data.Citation.(cite.Data); ok {
			a = alignCitation(f.Claim, passage, citation)
		}
	case pairs.Data:
		var missing []string
		for _, m := range data.Missing {
			missing = append(missing, m.Text)
		}
		if missing == nil { // as in the message
			missing = data.MissingWords
		}
		a = token.Align(f.Claim, passage, missing)
	case memory.UnsupportedData:
		var missing []string
		for _, m := range data.Missing {
			missing = append(missing, m.Text)
		}
		a = token.Align(f.Claim, passage, missing)
	}
	c.Claim = cut(f.Claim, marked{MarkFound, a.Found}, marked{MarkMissing, a.Missing})
	c.Evidence = cut(passage, marked{MarkInstead, a.Instead}, marked{MarkFound, a.Held})
	return c
}

// nearestEvidence needs Options.Figures.
func (r *Report) nearestEvidence(log, sha string) *finding.Excerpt {
	if r.Summary.Mem == nil {
		return nil
	}
	for _, source := range r.Summary.Mem.Sources {
		if source.Path == log && source.Provenance != nil {
			if passage, ok := source.Provenance.Nearest[sha]; ok {
				return &finding.Excerpt{Path: log, Line: passage.Line, Text: passage.Text}
			}
		}
	}
	return nil
}

func alignCitation(claim, passage string, data cite.Data) token.Alignment {
	if data.Verdict == cite.MissingFile {
		for _, name := range []string{data.Citation, data.File, path.Base(data.File)} { // a link shows only its text
			if at := strings.Index(claim, name); at >= 0 && len(name) > 1 {
				return token.Alignment{Missing: []span.Span{{Start: at, End: at + len(name)}}}
			}
		}
		return token.Alignment{}
	}
	// A citation's path and lines are not what is claimed, though a symbol that it names may be.
	rest := strings.ReplaceAll(claim, data.Citation, strings.Repeat(" ", len(data.Citation)))
	if !slices.ContainsFunc(data.Tokens, func(sought string) bool { return !strings.Contains(rest, sought) && strings.Contains(claim, sought) }) {
		claim = rest
	}
	a := token.Align(claim, passage, data.Tokens)
	if data.Verdict == cite.Moved { // the passage is the place that the tokens moved to
		a.Found, a.Missing, a.Instead = append(a.Found, a.Missing...), nil, nil
	}
	return a
}

type marked struct {
	mark  Mark
	spans []span.Span
}

// cut splits a text where its mark changes. Of two marks on one byte the later wins.
func cut(text string, layers ...marked) (pieces []Piece) {
	layerAt := make([]uint8, len(text)) // from 1
	for i, layer := range layers {
		for _, span := range layer.spans {
			for at := span.Start; at < span.End; at++ {
				layerAt[at] = uint8(i + 1)
			}
		}
	}
	start := 0
	for at, layer := range layerAt {
		if at+1 < len(text) && layerAt[at+1] == layer {
			continue
		}
		piece := Piece{Text: text[start : at+1]}
		if layer > 0 {
			piece.Mark = layers[layer-1].mark
		}
		pieces, start = append(pieces, piece), at+1
	}
	return pieces
}
