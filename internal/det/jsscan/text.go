package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/memo"
)

const nativeCode = "[native code]"

// textPatterns has one group for each way of judging a match: a name, a module, a keyword, a float.
var textPatterns = memo.Regexp(`^(?:` +
	`((?:Math|Date|crypto)\.[A-Za-z_]\w*|(?:new\s+Date|set(?:Timeout|Interval|Immediate)|fetch|XMLHttpRequest|process\.(?:hrtime|nextTick))\b)` +
	`|(?:require\s*\(\s*|from\s+)(['"](?:node:)?fs['"])` +
	`|(await\b|async\s+(?:function|\())` +
	`|(\d+\.\d+\b))`)

// matchText finds what needs no syntax: the trace of a native function and, with Options.Text, every strict pattern.
func (s *scanner) matchText() {
	text := s.file.Text
	for at := 0; s.opts.Strict; at += len(nativeCode) {
		n := strings.Index(text[at:], nativeCode)
		if n < 0 {
			break
		}
		at += n
		s.add(s.parts[0], at, nativeCode, effect{rule: &detrule.NativeCode, does: "stands for a function with no source"})
	}
	if !s.opts.Text {
		return
	}
	// What syntax has found is not reported again, though it may have been judged more finely.
	covered := map[int]bool{}
	for _, p := range s.parts {
		for _, found := range p.sites {
			for at := found.start; at < found.end; at++ {
				covered[at] = true
			}
		}
	}
	for start := 0; start < len(text); start++ {
		if start > 0 && isPatternWordByte(text[start-1]) || !mayMatch(text[start:]) {
			continue
		}
		m := textPatterns().FindStringSubmatchIndex(text[start:min(len(text), start+longestMatch)])
		if m == nil {
			continue
		}
		at, end := start+max(0, m[4]), start+m[1]
		operation, e := judgeMatch(text[at:end], m)
		if !covered[at] && !covered[end-1] {
			s.add(s.parts[0], at, operation, e)
		}
		start = end - 1
	}
}

// longestMatch bounds the text given to the regular expression, whose cost grows with it.
const longestMatch = 256

func isPatternWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_'
}

// mayMatch spares the regular expression nearly every word.
func mayMatch(text string) bool {
	switch text[:min(3, len(text))] {
	case "Mat", "Dat", "cry", "new", "set", "fet", "XML", "pro", "req", "fro", "awa", "asy":
		return true
	}
	return isDigit(text[0])
}

func judgeMatch(match string, groups []int) (string, effect) {
	switch {
	case groups[4] >= 0:
		return "module fs", files()
	case groups[6] >= 0:
		return wordAt(match), asynchronous()
	case groups[8] >= 0:
		return match, floatLiteral()
	case wordAt(match) == "new":
		return "new Date", banned(&detrule.Clock)
	}
	return classify(match, usage{})
}
