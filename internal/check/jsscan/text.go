package jsscan

import (
	"regexp"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/check/detrule"
)

const nativeCode = "[native code]"

// textPatterns has one group for each way of judging a match: a name, a module, a keyword, a float.
var textPatterns = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:` +
		`((?:Math|Date|crypto)\.[A-Za-z_]\w*|(?:new\s+Date|set(?:Timeout|Interval|Immediate)|fetch|XMLHttpRequest|process\.(?:hrtime|nextTick))\b)` +
		`|(?:require\s*\(\s*|from\s+)(['"](?:node:)?fs['"])` +
		`|(await\b|async\s+(?:function|\())` +
		`|(\d+\.\d+\b))`)
})

// matchText finds what needs no syntax: the trace of a native function and, with Options.Text, every strict pattern.
func (s *scanner) matchText() {
	text := s.file.Text
	for at := 0; s.opts.Strict; at += len(nativeCode) {
		n := strings.Index(text[at:], nativeCode)
		if n < 0 {
			break
		}
		at += n
		s.add(at, nativeCode, effect{rule: &detrule.NativeCode, does: "stands for a function with no source"})
	}
	if !s.opts.Text {
		return
	}
	// What syntax has found is not reported again, though it may have been judged more finely.
	type place struct{ line, column int }
	covered := map[place]bool{}
	for _, found := range s.sites {
		for column := found.column; column < found.endColumn; column++ {
			covered[place{found.line, column}] = true
		}
	}
	for _, m := range textPatterns().FindAllStringSubmatchIndex(text, -1) {
		at := max(m[0], m[4])
		operation, e := judgeMatch(text[at:m[1]], m)
		line, column := s.file.LineAt(at), s.file.Column(at)
		if !covered[place{line, column}] && !covered[place{line, s.file.Column(m[1] - 1)}] {
			s.add(at, operation, e)
		}
	}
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
