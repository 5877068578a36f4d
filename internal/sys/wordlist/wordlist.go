// Package wordlist looks words up in lists that are written as one string, which needs no building at start-up.
package wordlist

import "strings"

// In reports whether a word is one of a list that has white space between its words.
func In(word, list string) bool {
	for at := 0; word != ""; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			break
		}
		at += found
		if end := at + len(word); (at == 0 || list[at-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return !strings.ContainsAny(word, " \t\n")
		}
	}
	return false
}
