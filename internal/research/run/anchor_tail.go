package run

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// afterSeparator returns where the text goes on after a "·" at an offset, or 0 if there is none.
func (s *anchorScanner) afterSeparator(i int) int {
	for _, dot := range [...]string{"·", "•", "∙", "⋅"} {
		if strings.HasPrefix(s.text[i:], dot) {
			return s.skipBlanks(i + len(dot))
		}
	}
	return 0
}

// skipQuantifier passes the word that gives one tail to several dimensions.
func (s *anchorScanner) skipQuantifier(i int) int {
	switch end := s.nameEnd(i); s.text[i:end] {
	case "both", "all", "each":
		return s.skipBlanks(end)
	}
	return i
}

// nextSeparator finds a "·" that is near enough to belong to the same anchor, or gives -1.
func (s *anchorScanner) nextSeparator(from int) int {
	const reach = 80 // in bytes that are not blanks, so that wrapping cannot matter
	depth, quoted := 0, false
	for i, seen := from, 0; i < len(s.text) && seen < reach; i++ {
		c := s.text[i]
		switch {
		case c == ' ':
			continue
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')' || c == '|' || depth == 0 && (c == ';' || strings.HasPrefix(s.text[i:], ". ")), s.beginsAnchor(i):
			return -1
		case c >= 0xc2 && depth == 0 && s.afterSeparator(i) > 0:
			return i
		}
		seen++
	}
	return -1
}

// beginsAnchor is a quick look for the next anchor, which ends the present one.
func (s *anchorScanner) beginsAnchor(i int) bool {
	if i > 0 && isPathByte(s.text[i-1]) {
		return false
	}
	rest := s.text[i:]
	if strings.HasPrefix(rest, "raw/") || strings.HasPrefix(rest, "_shared/") || strings.HasPrefix(rest, SummaryName) || strings.HasPrefix(rest, DimensionsDir+"/") {
		return true
	}
	names, end := s.dimensions(i)
	return names != nil && (strings.HasPrefix(s.text[end:], ":") || s.afterSeparator(s.skipBlanks(end)) > 0)
}

// suffixEnd passes what follows an artifact: a section, lines, a field of a summary or an inserted token.
func (s *anchorScanner) suffixEnd(f *foundAnchor, end int) int {
	const mostSuffixes = 4
	for range mostSuffixes {
		size := s.suffixSize(f, s.skipBlanks(end))
		if size == 0 {
			break
		}
		end = s.skipBlanks(end) + size
	}
	// Other words belong to it only if a tail follows them.
	if dot := s.nextSeparator(end); dot > s.skipBlanks(end) {
		var probe foundAnchor
		if s.tailEnd(&probe, dot); probe.Band != NoBand || s.terms.methods[probe.Method] {
			return dot
		}
	}
	return end
}

func (s *anchorScanner) suffixSize(f *foundAnchor, i int) int {
	rest := s.text[i:]
	word := rest[:s.nameEnd(i)-i]
	switch {
	case strings.HasPrefix(rest, `§"`), strings.HasPrefix(rest, "§“"), f.Kind == SummaryAnchor && strings.HasPrefix(rest, `"`):
		title := strings.TrimLeft(rest, `§"“`)
		if size := strings.IndexAny(title[:min(len(title), 120)], `"”`); size >= 0 {
			return len(rest) - len(strings.TrimLeft(title[size:], `"”`))
		}
	case strings.HasPrefix(rest, "§"), strings.HasPrefix(rest, "#"), len(rest) > 1 && (rest[0] == 'L' || rest[0] == ':') && isDigit(rest[1]):
		size := strings.IndexAny(rest, " ),;|")
		if size < 0 {
			size = len(rest)
		}
		return len(strings.TrimRight(rest[:size], "."))
	case strings.HasPrefix(rest, "(source:"):
		name := s.skipBlanks(i + len("(source:"))
		if names, end := s.dimensions(name); names != nil && strings.HasPrefix(s.text[end:], ")") {
			f.Dimensions = names
			return end + 1 - i
		}
	case f.Kind == SummaryAnchor && (word == "gaps" || word == "Inferences" || word == "Method" || word == "Findings"):
		return len(word)
	}
	return 0
}

// tailEnd reads "· method · band, remark", also when it stands in brackets.
func (s *anchorScanner) tailEnd(f *foundAnchor, end int) int {
	i := s.skipBlanks(end)
	if dot := s.afterSeparator(i); dot > 0 {
		return s.segmentsEnd(f, dot, end, false)
	}
	if !strings.HasPrefix(s.text[i:], "(") || f.Kind == DimensionAnchor && s.depth == 0 && !s.inCellStart(f.artifact.Start) {
		return end
	}
	probe := *f
	if stop := s.segmentsEnd(&probe, i+1, end, true); probe.tailed && strings.HasPrefix(s.text[stop:], ")") {
		*f = probe
		return stop + 1
	}
	return end
}

func (s *anchorScanner) inCellStart(at int) bool {
	before := strings.TrimRight(s.text[:at], " ")
	return strings.HasSuffix(before, "|") || s.continues(at)
}

// segmentsEnd reads the segments of a tail from i on, and returns end if there is none. Strict asks for a known first word.
func (s *anchorScanner) segmentsEnd(f *foundAnchor, i, end int, strict bool) int {
	const mostSegments = 4
	for range mostSegments {
		if band, size := leadingBand(s.text[i:]); band != NoBand {
			f.Band, f.tailed = band, true
			return s.remarkEnd(i + size)
		}
		word := strings.ToLower(s.text[i:s.nameEnd(i)])
		dot := s.nextSeparator(i)
		if dot < 0 || strict && !s.terms.methods[word] {
			if s.terms.methods[word] || !strict && strings.Contains(word, "-") && f.Method == "" {
				f.Method, f.tailed = word, true
				return i + len(word)
			}
			if !strict && (word == "confidence" || strings.HasPrefix(s.text[i:], "n/a")) {
				return s.pathEnd(i, true)
			}
			break
		}
		if segment := claimLine(s.text[i:dot]); strutil.ContainsAny(segment, "one source", "one lane", "same source") {
			f.OneSource = true
		} else if f.Method == "" {
			f.Method = segment
		}
		f.tailed, strict, end, i = true, false, dot, s.afterSeparator(dot)
	}
	return end
}

// remarkEnd passes a short remark after the band, as in "medium, 4 pages read".
func (s *anchorScanner) remarkEnd(end int) int {
	const longest = 12 // words
	if !strings.HasPrefix(s.text[end:], ",") {
		return end
	}
	for i, words := end+1, 0; i <= len(s.text) && words <= longest; i++ {
		switch {
		case i == len(s.text) || s.text[i] == '(' || s.beginsAnchor(i):
			return end
		case s.text[i] == '|', s.depth > 0 && (s.text[i] == ')' || s.text[i] == ';'):
			return i
		case s.text[i] == ' ' && s.text[i-1] != ' ':
			words++
		}
	}
	return end
}

// leadingBand reads the band that opens a text, and its length. Of "high/medium" it gives the lower.
func leadingBand(text string) (band Band, size int) {
	band, size = oneBand(text)
	for band != NoBand {
		rest, more := strings.CutPrefix(strings.TrimLeft(text[size:], " "), "/")
		rest = strings.TrimLeft(rest, " ")
		other, length := oneBand(rest)
		if !more || other == NoBand {
			break
		}
		band, size = min(band, other), len(text)-len(rest)+length
	}
	return band, size
}

func oneBand(text string) (Band, int) {
	for _, spelling := range [...]struct {
		text string
		band Band
	}{
		{"medium-high", MediumHigh}, {"medium(-high)", MediumHigh}, {"med-high", MediumHigh}, {"medium–high", MediumHigh}, {"medium-to-high", MediumHigh},
		{"low-medium", Low}, {"medium-low", Low}, {"low-med", Low}, {"medium", Medium}, {"med", Medium}, {"high", High}, {"low", Low},
	} {
		size := len(spelling.text)
		if len(text) >= size && text[0]|0x20 == spelling.text[0] && strings.EqualFold(text[:size], spelling.text) && (len(text) == size || !isNameByte(text[size])) {
			return spelling.band, size
		}
	}
	return NoBand, 0
}

// tailBands lists the bands of a tail such as "medium-high / medium".
func tailBands(anchor string) (bands []Band) {
	tail := anchor
	if dot := strings.LastIndex(anchor, "·"); dot >= 0 {
		tail = anchor[dot+len("·"):]
	}
	for part := range strings.SplitSeq(tail, "/") {
		if band, _ := oneBand(strings.TrimSpace(part)); band != NoBand {
			bands = append(bands, band)
		}
	}
	return bands
}
