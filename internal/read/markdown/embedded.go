package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/util"
)

// A payload is the content of a base64 data URL, with the number of line breaks in it.
type payload struct{ at, size, breaks int }

// blankData overwrites each long payload. Its line breaks go too, so a wrapped image reads as one on a single line does.
func blankData(out []byte, text string) (blanked []payload) {
	const marker, long = ";base64,", 4 << 10
	for end := 0; ; {
		next := strings.Index(text[end:], marker)
		if next < 0 {
			return blanked
		}
		start := end + next + len(marker)
		if end = payloadEnd(text, start); end-start > long {
			fill(out[start:end])
			blanked = append(blanked, payload{start, end - start, strings.Count(text[start:end], "\n")})
		}
	}
}

// payloadEnd follows base64 over the lines that hold nothing else. A short last one might be a word, and stays.
func payloadEnd(text string, start int) int {
	const shortestLine = 32
	run := func(at int) int {
		for at < len(text) && (util.IsAlphaNumeric(text[at]) || strings.IndexByte("+/=%-_", text[at]) >= 0) {
			at++
		}
		return at
	}
	for end := run(start); ; {
		rest, wraps := strings.CutPrefix(strings.TrimLeft(text[end:], " \t"), "\n")
		from := len(text) - len(strings.TrimLeft(rest, " \t>"))
		to := run(from)
		if after := strings.TrimLeft(text[to:], " \t"); !wraps || to-from < shortestLine || after != "" && after[0] != '\n' {
			return end
		}
		end = to
	}
}
