package runner

import "strings"

// match reports whether a whole line fits a pattern, and gives the text of the pattern's @.
// Patterns need no compiling, which keeps a hook's start quick:
//
//	^    first: the line is not indented
//	*    any text
//	@    any text with no space, and not empty
//	% #  a number, and a number other than 0
//	\x   the character x
func match(pattern, line string) (name string, ok bool) {
	pattern, flush := strings.CutPrefix(pattern, "^")
	if !flush {
		line = strings.TrimPrefix(line, " ")
	} else if strings.HasPrefix(line, " ") {
		return "", false
	}
	return matchAt(pattern, line, 0)
}

func matchAt(pattern, line string, at int) (string, bool) {
	for i := 0; i < len(pattern); i++ {
		switch want := pattern[i]; want {
		case '*', '@':
			return matchSpan(want == '@', pattern[i+1:], line, at)
		case '%', '#':
			end := at
			for end < len(line) && isDigit(line[end]) {
				end++
			}
			if end == at || at > 0 && isDigit(line[at-1]) || want == '#' && strings.Trim(line[at:end], "0") == "" {
				return "", false
			}
			at = end
		default:
			if want == '\\' && i+1 < len(pattern) {
				i++
			}
			if at == len(line) || line[at] != pattern[i] {
				return "", false
			}
			at++
		}
	}
	return "", at == len(line)
}

func matchSpan(word bool, rest, line string, from int) (string, bool) {
	if rest == "" && !word {
		return "", true
	}
	plain := rest != "" && !isSpecial(rest[0])
	for end := from; end <= len(line); end++ {
		if plain && !word { // only where the pattern's next character stands can the rest fit
			skip := strings.IndexByte(line[end:], rest[0])
			if skip < 0 {
				break
			}
			end += skip
		}
		if word && end > from && line[end-1] == ' ' {
			break
		}
		if word && end == from {
			continue
		}
		if name, ok := matchAt(rest, line, end); ok {
			if word {
				name, _, _ = strings.Cut(line[from:], " ")
			}
			return name, true
		}
	}
	return "", false
}

func isSpecial(b byte) bool { return b == '*' || b == '@' || b == '%' || b == '#' || b == '\\' }

func matchFirst(patterns []string, line string) (string, bool) {
	for _, pattern := range patterns {
		if name, ok := match(pattern, line); ok {
			return name, true
		}
	}
	return "", false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// fits tries patterns that stand one to a line.
func fits(patterns, line string) bool {
	for pattern := range strings.SplitSeq(patterns, "\n") {
		if _, ok := match(pattern, line); ok && pattern != "" {
			return true
		}
	}
	return false
}

// literal makes a pattern that matches only the text.
func literal(text string) string {
	var pattern strings.Builder
	for i := range len(text) {
		if strings.IndexByte(`^*@%#\`, text[i]) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(text[i])
	}
	return pattern.String()
}
