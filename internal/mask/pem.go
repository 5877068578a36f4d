package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// minKeyBody is the length in base64 of the smallest private key, an Ed25519 one.
const minKeyBody = 64

// readPEM reads the body after a BEGIN ... PRIVATE KEY line. The key may be
// indented, quoted, inside a JSON string, or lack its END line.
func (s *scanner) readPEM(at int) {
	text := s.text
	dashes := forwardUpTo(text, at, len("private key block"), func(c byte) bool { return isLetter(c) || c == ' ' })
	if at < s.pemEnd || !strings.HasPrefix(text[dashes:], "----") || !strings.Contains(text[max(0, at-40):at], "BEGIN") {
		return
	}
	var body span.Span
	length := 0
	for i := forward(text, dashes, oneOf("-")); ; {
		i = skipLineBreak(text, i)
		if strutil.HasAnyPrefix(text[i:], "Proc-Type:", "DEK-Info:", "Version:", "Comment:") {
			i = forwardUpTo(text, i, 200, func(c byte) bool { return c != '\n' && c != '\\' })
			continue
		}
		end := forward(text, i, func(c byte) bool { return isBase64(c) || c == '=' })
		for strings.HasPrefix(text[end:], `\/`) {
			end = forward(text, end+1, isBase64)
		}
		// Only the last line is short, and END or a checksum follows it.
		if end == i || end-i < 32 && (length == 0 || !strutil.HasAnyPrefix(text[skipLineBreak(text, end):], "---", "=")) {
			break
		}
		if length == 0 {
			body.Start = i
		}
		length += end - i
		body.End, i = end, end
	}
	s.pemEnd = body.End
	if key := s.at(body); length >= minKeyBody && random(key) && !counted(key) && (length > 2*minKeyBody || !s.cutShort(body) && !opensLongKey(key)) {
		s.add(PrivateKey, "private key", body, true).Shape = "private-key"
	}
}

// opensLongKey reports whether base64 starts an RSA, PKCS #8 or OpenSSH key of many lines.
// The first two of those hold only a header and public numbers.
func opensLongKey(body string) bool {
	// "MII" is a DER sequence of 256 bytes or more, and the letters after its length are version 0.
	return strings.HasPrefix(body, "MII") && strutil.HasAnyPrefix(body[len("MIIEvQ"):], "IBAA", "IBAD") || strings.HasPrefix(body, "b3BlbnNzaC1rZXktdjE")
}

// skipLineBreak skips white space, escaped line breaks, and the marks of quoting and comments.
func skipLineBreak(text string, i int) int {
	for i < len(text) {
		switch c := text[i]; {
		case c == '\\' && oneOf("nr")(byteAt(text, i+1)):
			i += 2
		case c == '+' && isSpace(byteAt(text, i+1)) && isSpace(byteAt(text, i-1)):
			i++
		case isSpace(c) || c == '"' || c == '\'' || c == '>' || c == '#' || c == ',' || c == '\\':
			i++
		default:
			return i
		}
	}
	return i
}
