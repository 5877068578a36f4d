package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/token"
)

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' }

// Fold makes the styles of a name alike: maxRetries, MAX_RETRIES and max-retries.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// Parts cuts a name into its words, in lower case.
func Parts(name string) (parts []string) {
	start := 0
	for i := 0; i <= len(name); i++ {
		parted := i == len(name) || name[i] < 0x80 && (!isNameByte(name[i]) || name[i] == '_')
		hump := !parted && i > start && isUpper(name[i]) && (!isUpper(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
		if (parted || hump) && i > start {
			parts = append(parts, strings.ToLower(name[start:i]))
		}
		if parted {
			start = i + 1
		} else if hump {
			start = i
		}
	}
	return parts
}

// Distinctive reports whether a key could not be an ordinary word.
func (k *Key) Distinctive() bool {
	return k.Kind != Name || token.CodeShaped(k.Name) || strings.Contains(k.Name, "-") || strings.Contains(k.Text, k.Name+"(")
}

func (p Place) sightName(s *Sighting) {
	lines := p.LinesOfName(s.Name)
	switch {
	case p.IsOwnName(s.Name) && p.Cited != nil:
		s.Where, s.Change = InFile, Respelt
		if slices.ContainsFunc(lines, p.Covers) && p.Size() == 1 {
			s.Where, s.Change = AtLines, Unchanged
		}
		return
	case lines == nil:
		if lines = p.linesOfOtherSpelling(s.Name); lines != nil {
			s.Change = Respelt
		} else if strings.Contains(Fold(p.Path), Fold(s.Name)) {
			s.Where, s.Change = InFile, Respelt
		}
	}
	if s.Text != s.Name && s.Text != s.Name+"()" && lines != nil && p.LinesOfCode(s.Text) == nil {
		s.Seen = s.Name
	}
	if p.locate(s, lines, p.surroundings); s.Where != InFile {
		return
	}
	switch declared := p.declarations(s.Name); {
	case len(Parts(s.Name)) > 1 && p.HoldsAny(p.linesOfOtherSpelling(s.Name), nil):
		s.Where, s.Change = AtLines, Respelt
	case len(declared) == 0:
		s.Common = s.Common || !s.Distinctive() && !s.Only
	case slices.ContainsFunc(declared, func(n int) bool { return p.overlapsAny([]Range{p.ScopeAt(n)}, nil) }):
		s.Where = InScope
	default:
		// A use close by is likelier to be what was meant than a declaration far away.
		const nearer = 4
		if line := p.Nearest(declared); p.Size() > 1 || nearer*p.Cited[0].Distance(s.At.From) >= p.Cited[0].Distance(line) {
			s.At, s.Only, s.Declared, s.Common = Range{line, line}, len(declared) == 1, true, false
		}
	}
}

// LinesOfAnySpelling returns the lines that hold a name, however they spell it.
func (f *File) LinesOfAnySpelling(name string) []int {
	return slices.Concat(f.LinesOfName(name), f.linesOfOtherSpelling(name))
}

// linesOfOtherSpelling finds a name in another case or style, as a port or a serialiser has it.
// A name of several words may also be part of a longer one, as a constant is without its type's prefix, and a field may be read through its accessor.
func (f *File) linesOfOtherSpelling(name string) []int {
	return f.spellings.Of(name, func() []int { return f.findSpellings(name) })
}

func (f *File) findSpellings(name string) (lines []int) {
	parts, lower := Parts(name), f.lower()
	if len(parts) == 0 {
		return nil
	}
	spellings := []string{strings.Join(parts, ""), strings.Join(parts, "_"), strings.Join(parts, "-")}
	if strings.Contains(name, "-") {
		spellings = append(spellings, strings.Join(parts, ".")) // as a build script spells a dependency
	}
	if len(parts) > 2 && (parts[0] == "get" || parts[0] == "set") && strings.HasSuffix(f.Path, ".java") {
		spellings = append(spellings, strings.Join(parts[1:], ""))
	}
	if plural, ok := strings.CutSuffix(spellings[0], "s"); ok && len(parts) > 1 {
		spellings = append(spellings, plural)
	}
	spellings = slices.Compact(spellings)
	for _, in := range f.stretchesFor(name) {
		for _, spelling := range spellings {
			for from := in.Start; ; {
				i := text.Index(lower[from:in.End], spelling)
				if i < 0 {
					break
				}
				start, end := from+i, from+i+len(spelling)
				if from = end; f.isEdge(start, len(parts) > 1) && f.isEdge(end, len(parts) > 1) {
					lines = append(lines, f.LineAt(start))
				}
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// isEdge reports whether an offset lies between two names or, if inner, between two words of one.
func (f *File) isEdge(at int, inner bool) bool {
	if at == 0 || at == len(f.Text) || !isNameByte(f.Text[at-1]) || !isNameByte(f.Text[at]) {
		return true
	}
	before, after := f.Text[at-1], f.Text[at]
	if !inner {
		return before == '_' && (at == 1 || !isNameByte(f.Text[at-2])) // a private member
	}
	return before == '_' || after == '_' || isUpper(after) && (!isUpper(before) || at+1 < len(f.Text) && isLower(f.Text[at+1]))
}

// Segments returns the words that code must hold if it knows a flag or a route. A router puts an address together from its parts.
func (k *Key) Segments() (segments []string) {
	if k.Kind != Route {
		return []string{k.Name}
	}
	for segment := range strings.SplitSeq(k.Name, "/") {
		if len(segment) > 2 && isLower(segment[0]) && !strings.ContainsAny(segment, "{}<>:*[].$=?") {
			segments = append(segments, segment)
		}
	}
	return segments
}

// sightAddress needs a flag's name, or every fixed segment of a route. The last marks its place.
func (p Place) sightAddress(s *Sighting) {
	var lines []int
	for _, segment := range s.Segments() {
		s.Seen = segment
		if lines = p.LinesOfName(segment); lines == nil {
			lines = p.linesOfOtherSpelling(segment)
		}
		// A router is often mounted under a prefix that another file gives.
		if lines == nil && segment != "api" && !strings.Contains(Fold(p.Path), Fold(segment)) && !p.hasTail(s.Name, segment) {
			break
		}
	}
	if !strings.Contains(p.Text, s.Text) && lines != nil && p.LinesOfName(s.Seen) == nil {
		s.Change = Respelt
	}
	p.locate(s, lines, p.surroundings)
	s.Common = s.Where == InFile && (s.Common || !strings.Contains(p.Text, strings.Fields(s.Text)[0]))
}

// hasTail reports whether a string of the file starts with what follows a segment of a route, as far as its first parameter.
func (f *File) hasTail(route, segment string) bool {
	_, tail, _ := strings.Cut(route, "/"+segment+"/")
	starts := []string{"{", ":", "<"}
	if next, _, _ := strings.Cut(tail, "/"); next == "" {
		return false
	} else if isLower(next[0]) {
		starts = []string{next}
	}
	return slices.ContainsFunc(starts, func(start string) bool {
		return strings.Contains(f.Text, `"/`+start) || strings.Contains(f.Text, `'/`+start)
	})
}
