package token

import "strings"

// mostExpansions bounds what one pattern may stand for.
const mostExpansions = 64

// ExpandBraces gives the strings that a pattern such as "a.{b,c}" stands for. Braces with no comma stay.
func ExpandBraces(pattern string) []string {
	done, rest := []string{""}, pattern
	for {
		end := strings.IndexByte(rest, '}')
		if end < 0 {
			break
		}
		start := strings.LastIndexByte(rest[:end], '{')
		head, choices := rest[:end+1], []string{""}
		if list := strings.Split(rest[start+1:end], ","); start >= 0 && len(list) > 1 && len(done)*len(list) <= mostExpansions {
			head, choices = rest[:start], list
		}
		next := make([]string, 0, len(done)*len(choices))
		for _, prefix := range done {
			for _, choice := range choices {
				next = append(next, prefix+head+strings.TrimSpace(choice))
			}
		}
		done, rest = next, rest[end+1:]
	}
	for i := range done {
		done[i] += rest
	}
	return done
}
