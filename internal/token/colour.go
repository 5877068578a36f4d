package token

import "strings"

// BlankColours turns a terminal's colour codes into as many spaces, so that offsets stay as they are.
func BlankColours(s string) string {
	if strings.IndexByte(s, '\x1b') < 0 {
		return s
	}
	text := []byte(s)
	for start := 0; start+2 < len(text); start++ {
		if text[start] != '\x1b' || text[start+1] != '[' {
			continue
		}
		end := start + 2
		for end < len(text) && '0' <= text[end] && text[end] <= ';' {
			end++
		}
		if end < len(text) && text[end] == 'm' {
			copy(text[start:], strings.Repeat(" ", end+1-start))
		}
	}
	return string(text)
}

// endsInColour reports whether a text ends in a colour code, whose m is no part of the next word.
func endsInColour(s string) bool {
	rest, ok := strings.CutSuffix(s, "m")
	return ok && strings.HasSuffix(strings.TrimRight(rest, "0123456789:;"), "\x1b[")
}
