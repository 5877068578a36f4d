package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first used, since hooks start every package on each turn.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
