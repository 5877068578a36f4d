package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/harness"
)

// AnchorKind says what an anchor points at.
type AnchorKind string

// The kinds of anchor.
const (
	FileAnchor      AnchorKind = "file"      // a capture
	SummaryAnchor   AnchorKind = "summary"   // a _summary.md, which is not evidence
	DimensionAnchor AnchorKind = "dimension" // a dimension, with no file
	LaneAnchor      AnchorKind = "lane"      // a lane's letter alone
)

// An Anchor is a claim's reference to its source: (dimension: artifact · method · confidence).
type Anchor struct {
	Place // of Artifact; of the name or letter where there is none
	Kind  AnchorKind
	Text  string // as written, on one line and without markup

	Dimensions []string // full names; several for "api/docs", none for a bare path
	Guessed    bool     // the dimension is only that of the anchor before it
	Artifact   string   // from the dimension's folder, or opening with _shared/; it may hold braces and stars
	Lane       string   // the letter of a LaneAnchor
	Method     string
	Band       Band
	OneSource  bool // its tail says that it counts once with the anchors that share the tail

	// Inherited marks an anchor that stands elsewhere: "same anchor", or one for a whole table or section.
	Inherited bool
	// Loose marks an inherited anchor that may not be meant for this claim, such as that of the sentence before a list.
	Loose bool
}

// NamesFile reports whether the anchor has an artifact.
func (a Anchor) NamesFile() bool { return a.Artifact != "" }

// anchorTerms are the harness's words, in lower case.
type anchorTerms struct {
	dimensions map[string]string // the full name, by name or alias
	methods    map[string]bool
}

func newAnchorTerms(settings harness.Settings) *anchorTerms {
	t := &anchorTerms{dimensions: map[string]string{}, methods: map[string]bool{}}
	for _, d := range settings.Dimensions {
		for _, name := range append([]string{d.Name}, d.Aliases...) {
			t.dimensions[strings.ToLower(name)] = d.Name
		}
	}
	for _, m := range settings.Methods {
		t.methods[strings.ToLower(m.Name)] = true
	}
	return t
}

func (t *anchorTerms) dimension(word string) string { return t.dimensions[strings.ToLower(word)] }

// isApparatus reports whether a backticked or bold text speaks of the run and not of its target.
func (t *anchorTerms) isApparatus(text string) bool {
	text = strings.ToLower(claimLine(text))
	if band, size := leadingBand(text); band != NoBand && size == len(text) || t.dimensions[text] != "" || t.methods[text] ||
		!strings.ContainsFunc(text, func(r rune) bool {
			return r > 0x2fff || r < 0x2000 && (r > 0xbf || isDigit(byte(r)) || isASCIILetter(byte(r)))
		}) {
		return true
	}
	if file, _, _ := strings.Cut(text, " "); strings.HasSuffix(file, ".md") || strings.Contains(file, ".md#") || strings.Contains(text, " · ") {
		return true
	}
	field, value, _ := strings.Cut(strings.TrimPrefix(text, "## "), ":")
	value = strings.TrimSpace(value)
	switch field {
	case "write_side_observed", "completeness_pct", "access_grade", "method_note", "method_ceiling", "superseded_by", "pass2", "experiential_gated",
		"raw/", "_shared/", "dimensions/", "captures/", "tentative", "fact":
		return true
	case "status":
		return slices.Contains([]Status{Complete, Partial, Absent, Folded, Blocked}, Status(value))
	case "auth", "source", "runtime", "presence":
		return t.dimensions[value] != "" || slices.Contains([]string{"none", "claimed", "have-login", "partial", "reachable", "rich"}, value)
	case "method", "confidence":
		return value != "" && !strings.Contains(value, ":") && t.isApparatus(value)
	}
	return t.dimensions[field] != "" && strings.HasPrefix(value, "status")
}

// linkAnchor reads a link from a rollup to a capture.
func linkAnchor(target string, terms *anchorTerms) (Anchor, bool) {
	if !strings.HasPrefix(target, "../"+DimensionsDir+"/") {
		return Anchor{}, false
	}
	found := scanAnchors(target, terms)
	if len(found) == 0 || found[0].apparatus {
		return Anchor{}, false
	}
	return found[0].Anchor, true
}
