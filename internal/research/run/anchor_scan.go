package run

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A foundAnchor is an anchor, or what looks like one, with its place in a text.
type foundAnchor struct {
	Anchor
	whole, artifact span.Span
	tailed          bool // it has a method or band of its own
	same            bool // "same anchor"
	apparatus       bool // a quoted field or a template: neither an anchor nor part of the claim
}

// An anchorScanner reads anchors from text without markup, so that it is all one where the backticks and stars stood.
type anchorScanner struct {
	text  string
	terms *anchorTerms
	found []foundAnchor
	depth int // of the brackets open at the place being read
}

// scanAnchors finds the anchors of a text that is on one line.
func scanAnchors(text string, terms *anchorTerms) []foundAnchor {
	s := anchorScanner{text: text, terms: terms}
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c == '(':
			s.depth++
		case c == ')' || c == '|':
			s.depth = 0
		case isPathByte(c):
			i = max(s.word(i), s.pathEnd(i, false))
			continue
		}
		i++
	}
	return s.found
}

func isNameByte(c byte) bool { return isASCIILetter(c) || isDigit(c) || c == '-' || c == '_' }

func isPathByte(c byte) bool { return isNameByte(c) || c == '/' || c == '.' }

func (s *anchorScanner) nameEnd(i int) int { return nameEnd(s.text, i) }

func nameEnd(text string, i int) int {
	for i < len(text) && isNameByte(text[i]) {
		i++
	}
	return i
}

func (s *anchorScanner) skipBlanks(i int) int {
	for i < len(s.text) && (s.text[i] == ' ' || s.text[i] == '\t') {
		i++
	}
	return i
}

// pathEnd finds the end of a path, which as a pattern may hold stars and braces.
func (s *anchorScanner) pathEnd(start int, pattern bool) int {
	const longestBraces = 200
	i := start
	for i < len(s.text) {
		c := s.text[i]
		if pattern && c == '{' {
			if size := strings.IndexByte(s.text[i:min(len(s.text), i+longestBraces)], '}'); size > 0 {
				i += size + 1
				continue
			}
		}
		accented := c >= 0xc3 && c != 0xe2 && !strings.HasPrefix(s.text[i:], "×") || c >= 0x80 && c < 0xc0
		if !isPathByte(c) && (!pattern || !accented && strings.IndexByte("*@%", c) < 0) {
			break
		}
		i++
	}
	if !pattern {
		return i
	}
	return start + len(strings.TrimRight(s.text[start:i], "."))
}

// word reads what begins at a word, and returns where that ends; 0 if it is nothing.
func (s *anchorScanner) word(start int) int {
	end := s.nameEnd(start)
	word := s.text[start:end]
	switch word {
	case "lane", "Lane", "lanes", "Lanes":
		return s.lanes(start, end)
	case "same", "Same", "ibid", "Ibid":
		return s.same(start, end)
	case "dimension":
		if colon := s.skipBlanks(end + 1); strings.HasPrefix(s.text[end:], ":") && strings.HasPrefix(s.text[colon:], "artifact") {
			return s.skip(start, s.tailEnd(&foundAnchor{}, s.nameEnd(colon)))
		}
	}
	if end == len(s.text) || strings.IndexByte(" :/+,.", s.text[end]) < 0 {
		return 0
	}
	if s.text[end] == '/' || s.text[end] == '.' {
		if stop := s.artifact(start, start, nil); stop > 0 {
			return stop
		}
	}
	dimensions, end := s.dimensions(start)
	if dimensions == nil {
		return 0
	}
	next := s.skipBlanks(end)
	if strings.HasPrefix(s.text[next:], ":") {
		next = s.skipBlanks(next + 1)
		if strings.HasPrefix(s.text[next:], "status:") {
			return s.skip(start, s.nameEnd(s.skipBlanks(next+len("status:"))))
		}
		if stop := s.artifact(start, next, dimensions); stop > 0 {
			return stop
		}
	} else if strings.HasPrefix(s.text[next:], "raw/") && s.depth > 0 {
		return s.artifact(start, next, dimensions)
	}
	return s.bareDimension(start, end, dimensions)
}

func (s *anchorScanner) skip(start, end int) int {
	where := span.Of(start, end)
	s.found = append(s.found, foundAnchor{whole: where, artifact: where, apparatus: true})
	return end
}

// dimensions reads "api", "api/docs" and "docs + api".
func (s *anchorScanner) dimensions(start int) (names []string, end int) {
	const most = 12
	for i := start; len(names) < most; {
		stop := s.nameEnd(i)
		name := s.terms.dimension(s.text[i:stop])
		if name == "" {
			break
		}
		names, end = append(names, name), stop
		if i = s.skipBlanks(stop); i == len(s.text) || s.text[i] != '/' && s.text[i] != '+' {
			break
		}
		i = s.skipBlanks(i + 1)
	}
	return names, end
}

// artifact reads a path with its suffix and tail. The anchor begins at start.
func (s *anchorScanner) artifact(start, at int, dimensions []string) int {
	end := s.pathEnd(at, true)
	name, owner := s.splitPath(s.text[at:end])
	f := foundAnchor{Anchor: Anchor{Kind: FileAnchor, Dimensions: dimensions, Artifact: name}}
	if owner != "" {
		f.Dimensions = []string{owner}
	}
	folder, _, _ := strings.Cut(name, "/")
	captured := (folder == "raw" || folder == "_shared" || folder == "captures") && folder != name
	dot := s.afterSeparator(s.skipBlanks(end))
	switch {
	case name == SummaryName:
		f.Kind = SummaryAnchor
		if dot > 0 && strings.HasPrefix(s.text[dot:], "status:") {
			return s.skip(start, s.nameEnd(s.skipBlanks(dot+len("status:"))))
		}
	case captured && (strings.HasSuffix(name, "/") || strings.HasPrefix(s.text[end:], "<") || strings.HasPrefix(s.text[end:], "…")):
		if dimensions == nil {
			return s.skip(start, end)
		}
		f.Kind, f.Artifact = DimensionAnchor, ""
	case captured && (f.Dimensions != nil || strings.ContainsAny(name, ".*")):
	case dimensions == nil || name == "" || path.Ext(name) == "" || strings.HasPrefix(name, ".") || dot == 0 && (path.Ext(name) != ".md" || s.depth == 0):
		return 0
	}
	f.artifact = span.Of(at, end)
	end = s.tailEnd(&f, s.suffixEnd(&f, end))
	if f.Kind == SummaryAnchor && f.Dimensions == nil && !f.tailed && !s.continues(start) {
		return s.skip(start, end)
	}
	return s.add(f, start, end)
}

// splitPath takes the dimension out of a path that is written from the run's folder or above it.
func (s *anchorScanner) splitPath(written string) (name, dimension string) {
	name = strings.TrimPrefix(strings.TrimPrefix(written, "./"), "../")
	if rest, ok := strings.CutPrefix(name, "research/"); ok {
		_, name, _ = strings.Cut(rest, "/")
	}
	name, rooted := strings.CutPrefix(name, DimensionsDir+"/")
	folder, rest, _ := strings.Cut(name, "/")
	inside := rest == SummaryName || strings.HasPrefix(rest, "raw/") || strings.HasPrefix(rest, "captures/")
	switch dimension = s.terms.dimension(folder); {
	case inside && dimension != "":
		return rest, dimension
	case inside && rooted:
		return rest, folder
	case rooted && folder == "_shared":
		return name, ""
	}
	return strings.TrimPrefix(written, "./"), ""
}

// bareDimension reads "(bundle · high)", "(api · openapi-verbatim · high)", "(infra, medium)" and "(docs + api, both medium)".
func (s *anchorScanner) bareDimension(start, end int, dimensions []string) int {
	f := foundAnchor{Anchor: Anchor{Kind: DimensionAnchor, Dimensions: dimensions}, artifact: span.Of(start, end)}
	stop := s.tailEnd(&f, end)
	if !f.tailed && s.depth > 0 && end < len(s.text) && (s.text[end] == ',' || s.text[end] == ':') {
		stop = s.segmentsEnd(&f, s.skipQuantifier(s.skipBlanks(end+1)), end, true)
	}
	if f.Band == NoBand && !s.terms.methods[f.Method] {
		return 0
	}
	return s.add(f, start, stop)
}

// lanes reads "lane B, high", "lane A (medium)" and "lanes B and C".
func (s *anchorScanner) lanes(start, end int) int {
	stop := 0
	for i := s.skipBlanks(end); i < len(s.text); {
		if s.text[i] == '(' && stop == 0 {
			i++
		}
		if s.nameEnd(i) != i+1 || s.text[i]-'A' >= 26 {
			break
		}
		f := foundAnchor{Anchor: Anchor{Kind: LaneAnchor, Lane: s.text[i : i+1]}, artifact: span.Of(i, i+1)}
		stop = s.laneBandEnd(&f, i+1)
		s.add(f, start, stop)
		i = s.skipBlanks(stop)
		joint := slices.IndexFunc(laneJoints[:], func(joint string) bool { return strings.HasPrefix(s.text[i:], joint) })
		if joint < 0 || s.text[end-1] != 's' {
			break
		}
		start, i = stop, s.skipBlanks(i+len(laneJoints[joint]))
	}
	return stop
}

var laneJoints = [...]string{"and ", ",", "+", "×", "/", "&"}

func (s *anchorScanner) laneBandEnd(f *foundAnchor, end int) int {
	i := s.skipBlanks(end)
	bracket := strings.HasPrefix(s.text[i:], "(")
	if bracket || strings.HasPrefix(s.text[i:], ",") {
		i = s.skipBlanks(i + 1)
	} else if dot := s.afterSeparator(i); dot > 0 {
		i = dot
	}
	band, size := leadingBand(s.text[i:])
	if band == NoBand {
		return end
	}
	f.Band, f.tailed = band, true
	if bracket && strings.HasPrefix(s.text[i+size:], ")") {
		size++
	}
	return i + size
}
