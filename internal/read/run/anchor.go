package run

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
	Kind       AnchorKind
	Text       string // as written, on one line and without markup
	Line       int
	Start, End int // offsets of Artifact in the file's text; of Text where there is none

	Dimensions []string // full names; several for "api/docs", none for a bare path
	Artifact   string   // as written, without a suffix; it may hold braces and stars
	Lane       string   // the letter of a LaneAnchor
	Method     string
	Level      Level // the stated confidence
	// Remark is what follows the artifact: a section, an inserted token, a word on how it was read.
	Remark string

	// Inherited marks an anchor that stands elsewhere: "same anchor", or one for a whole table or section.
	Inherited bool
}
