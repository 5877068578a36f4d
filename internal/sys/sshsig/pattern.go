package sshsig

import (
	"slices"
	"strings"
)

// Matches applies one of OpenSSH's pattern lists: * and ? are wildcards, and ! excludes.
func Matches(patterns []string, name string) (matched bool) {
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if match(pattern, name) {
			if excludes {
				return false
			}
			matched = true
		}
	}
	return matched
}

// match goes by bytes, and knows no escapes or classes, unlike path.Match.
func match(pattern, name string) bool {
	p, n, star, resume := 0, 0, -1, 0
	for n < len(name) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, n
			p++
		case p < len(pattern) && (pattern[p] == '?' || pattern[p] == name[n]):
			p, n = p+1, n+1
		case star < 0:
			return false
		default:
			resume++
			p, n = star+1, resume
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// namesIn gives the names of a list that its exclusions leave. A pattern stays a list, with the exclusions after it.
func namesIn(patterns []string) (names []string) {
	exclusions := slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return !strings.HasPrefix(p, "!") })
	for _, pattern := range patterns {
		list := append([]string{pattern}, exclusions...)
		switch {
		case pattern == "" || pattern[0] == '!' || !admitsAny(list):
		case strings.ContainsAny(pattern, "*?"):
			names = append(names, strings.Join(list, ","))
		default:
			names = append(names, pattern)
		}
	}
	return names
}

// admitsAny reports whether the exclusions leave anything of a list's first pattern. It fills the wildcards
// with a byte that no line holds, so that only an exclusion's own wildcards can match them.
func admitsAny(list []string) bool {
	for length := range strings.Count(strings.Join(list[1:], ""), "?") + 2 {
		name := strings.NewReplacer("?", "\n", "*", strings.Repeat("\n", length)).Replace(list[0])
		if name != "" && Matches(list, name) {
			return true
		}
	}
	return false
}

// Covers reports whether one of the names that Allowed.Principals gives stands for a principal.
func Covers(name, principal string) bool { return Matches(strings.Split(name, ","), principal) }
