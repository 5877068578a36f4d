// Package strutil has the few operations on strings that package strings lacks.
package strutil

import (
	"slices"
	"strings"
	"unsafe"
)

// LowerASCII lowers only the letters of ASCII, and so keeps every offset, as strings.ToLower would not.
func LowerASCII(text string) string {
	var lower []byte
	for i := range len(text) {
		if c := text[i]; 'A' <= c && c <= 'Z' {
			if lower == nil {
				lower = []byte(text)
			}
			lower[i] = c + 'a' - 'A'
		}
	}
	if lower == nil {
		return text
	}
	return unsafe.String(unsafe.SliceData(lower), len(lower)) // nothing else holds the bytes
}

// ContainsAny reports whether a text holds one of some parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAnyPrefix reports whether a text starts with one of some prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
