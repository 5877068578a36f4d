package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// readMarker looks for a long token that a redaction left behind on its line.
func (s *scanner) readMarker(at int) {
	const reach, minLength = 80, 20
	text := s.text
	word := span.Of(at, at+len("redacted"))
	if s.at(word) != "REDACTED" && !oneOf("<[{*_(")(byteAt(text, at-1)) && !strings.HasSuffix(text[:at], "«") {
		return // a word in a sentence
	}
	onLine := func(c byte) bool { return c != '\n' && c != '\\' }
	start := backUpTo(text, backUpTo(text, at, reach, onLine), reach, isToken)
	end := forwardUpTo(text, word.End, reach, onLine)
	judge := func(token span.Span, gap string) {
		s.markerEnd = max(s.markerEnd, token.End)
		before := text[backUpTo(text, token.Start, 24, onLine):token.Start]
		touching := len(gap) <= 4 && !some(gap, isAlnum) && !some(gap, oneOf(`,|"`))
		// A token with a field name of its own is judged by that name.
		named := strings.HasSuffix(strings.TrimRight(before, ` "'`), ":") || strings.HasSuffix(strings.TrimRight(before, `"'`), "=")
		length := token.End - token.Start
		hash := (length == 40 || length == 64) && all(s.at(token), isHex)
		if s.opaque(token, minLength) && !namesPublicValue(before) && (touching || !named && !hash && !strings.Contains(s.at(token), ".")) {
			s.add(RedactionMiss, "token beside a redaction marker", token, false)
		}
	}
	eachToken(text[:at], span.Of(max(start, s.markerEnd), at), minLength, func(token span.Span) { judge(token, text[token.End:at]) })
	eachToken(text, span.Of(max(word.End, s.markerEnd), end), minLength, func(token span.Span) { judge(token, text[word.End:token.Start]) })
}
