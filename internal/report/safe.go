package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/wording"
)

// Safe returns text as one line that cannot steer a terminal or a CI log.
// What could is spelled out, as in `\x1b`.
func Safe(text string) string {
	// CI runners obey "##[command]" anywhere in a line.
	return strings.ReplaceAll(spellOut(strings.ReplaceAll(text, "\t", " ")), "##[", `##\[`)
}

// spellOut escapes invalid bytes and every unsafe character but the tab.
func spellOut(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == utf8.RuneError || isUnsafe(r) }) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\t' || !isUnsafe(r) && (r != utf8.RuneError || size > 1):
			out.WriteString(text[:size])
		case size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
		text = text[size:]
	}
	return out.String()
}

// isUnsafe holds for characters that move the cursor, end a line or reorder text.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r >= 0x61c && (unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029')
}

// SafePath is Safe for a path that starts a line, where "::" would start a workflow command.
func SafePath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Safe(path)
}

// Quote makes one short, safe line of audited text.
func Quote(text string) string {
	const maxQuote = 240 // code points
	return Safe(wording.Clip(wording.OneLine(text), maxQuote))
}
