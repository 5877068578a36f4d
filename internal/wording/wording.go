// Package wording fits counts and quoted text into a message. Mask a text before
// it is cut here, since half a secret is not recognised.
//
// Where a cut falls is part of a finding's identity, and so of every baseline: it must not move.
package wording

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const ellipsis = "…"

// Plural writes a count with its noun, which must have a regular plural.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// List words some items as "a, b and c". If there are more than most in all, it counts the rest.
func List(items []string, total, most int) string {
	if total > most {
		items = append(items[:most:most], strconv.Itoa(total-most)+" more")
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// OneLine leaves one space between words, and none around them.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Clip keeps at most so many characters, and adds an ellipsis if there were more.
// Bytes that are not UTF-8 become U+FFFD.
func Clip(text string, most int) string {
	runes := []rune(text[:min(len(text), utf8.UTFMax*(most+1))])
	if len(runes) > most {
		return string(runes[:most]) + ellipsis
	}
	return string(runes)
}

// ClipBytes is Clip for a limit on storage. It never cuts a character in two.
func ClipBytes(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + ellipsis
}

// ClipLine puts a text on one line and keeps about so many bytes. It reads no further, so the text may be a whole file.
func ClipLine(text string, most int) string {
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		if room := max(most-line.Len(), 0); len(word) > room {
			return line.String() + ClipBytes(word, room)
		}
		line.WriteString(word)
	}
	return line.String()
}

// Fit is Clip for a width that the ellipsis must fit in too. A text that fits comes back as it is.
func Fit(text string, width int) string {
	if len(text) <= width || utf8.RuneCountInString(text) <= width {
		return text
	}
	return Clip(text, width-1)
}

// Head keeps the first so many bytes, less those that are not UTF-8, and does not mark the cut.
func Head(text string, most int) string { return strings.ToValidUTF8(text[:min(len(text), most)], "") }

// Tail is Head for the last bytes.
func Tail(text string, most int) string {
	return strings.ToValidUTF8(text[max(len(text)-most, 0):], "")
}
