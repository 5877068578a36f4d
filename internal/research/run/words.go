package run

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/token"
)

func oneLine(text string) string {
	if !strings.ContainsAny(text, "\n\t\u00a0") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

func plainWords(text string) string { return strings.Join(token.LowerWords(text), " ") }

// slugsOf is token.LowerWords with hyphens and underscores kept inside words.
func slugsOf(text string) []string {
	slugs := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !token.LetterOrDigit(r) && r != '-' && r != '_' })
	for i, slug := range slugs {
		slugs[i] = strings.Trim(slug, "-_")
	}
	return slices.DeleteFunc(slugs, func(slug string) bool { return slug == "" })
}

func firstOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// says reports whether a text holds one of the phrases, which are plain words.
func says(text string, phrases ...string) bool {
	padded := " " + plainWords(text) + " "
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(padded, " "+phrase+" ") })
}

// bareName drops what follows a name: a remark in brackets, or after a dash or a dot.
func bareName(text string) string {
	for _, stop := range []string{" (", " [", "[/", " — ", " – ", " - ", " · ", " → ", "  "} {
		if before, _, found := strings.Cut(text, stop); found && strings.TrimSpace(before) != "" {
			text = before
		}
	}
	return strings.Trim(text, " :\"“”")
}

// BandOf reads the first band in a text, in any of its spellings.
func BandOf(text string) Band {
	text = strings.ToLower(text)
	words := token.LowerWords(text)
	for i, word := range words {
		switch word {
		case "low":
			return Low
		case "high":
			return High
		case "med", "medium":
			rest := words[i+1:]
			if firstOf(rest) == "to" {
				rest = rest[1:]
			}
			if firstOf(rest) == "high" && !strings.Contains(strings.ReplaceAll(text, " ", ""), word+"/high") {
				return MediumHigh
			}
			return Medium
		}
	}
	return NoBand
}

// statusOf reads the first status word in a text, or else its mark.
func statusOf(text string) Status {
	words := token.LowerWords(text)
	for i, word := range words {
		negated := i > 0 && words[i-1] == "not"
		switch status := Status(word); {
		case status == Available && negated, word == "unavailable":
			return Absent
		case negated:
		case slices.Contains([]Status{Available, Complete, Partial, Absent, Folded, Blocked}, status):
			return status
		case word == "folds" || word == "fold":
			return Folded
		case word == "partially":
			return Partial
		}
	}
	return ""
}

// markOf reads the first mark in a text, or else its opening word.
func markOf(text string) Mark {
	for _, r := range text {
		switch r {
		case '✅', '✓', '✔', '☑':
			return Yes
		case '⚠', '🟡', '◐':
			return Partly
		case '❌', '✗', '✘', '✖', '⛔', '🚫':
			return No
		}
	}
	switch firstOf(token.LowerWords(text)) {
	case "yes", "y", "true", "located", "walked", "observed":
		return Yes
	case "partial", "partly", "partially", "mixed":
		return Partly
	case "no", "n", "not", "false", "inferred", "declared":
		return No
	}
	return Unmarked
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digitsAt(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

// leadingNumber finds the number that a text opens with, after any signs such as "~" or "≥".
func leadingNumber(text string) (hundredths, start, end int, ok bool) {
	start = strings.IndexFunc(text, token.LetterOrDigit)
	if start < 0 || !isDigit(text[start]) {
		return 0, 0, 0, false
	}
	whole, fraction := start, ""
	if start > 0 && text[start-1] == '.' {
		start--
		end = start
	} else {
		end = digitsAt(text, start)
	}
	units, err := strconv.Atoi("0" + text[min(whole, end):end])
	if err != nil || units > 1_000_000 {
		return 0, 0, 0, false
	}
	if end+1 < len(text) && text[end] == '.' && isDigit(text[end+1]) {
		fraction = text[end+1 : digitsAt(text, end+1)]
		end += 1 + len(fraction)
	}
	thousandths, _ := strconv.Atoi((fraction + "000")[:3])
	hundredths = units*100 + divideRounding(thousandths, 10)
	if sign, size := utf8.DecodeLastRuneInString(text[:start]); strings.ContainsRune("-−–+", sign) {
		if start -= size; sign != '+' {
			hundredths = -hundredths
		}
	}
	return hundredths, start, end, true
}

// depthOf reads the depths in a text, such as "D2", "D0?", "D0→D1" and "D0–1".
func depthOf(text string) (depth Depth) {
	for i := 0; i+1 < len(text); i++ {
		before, _ := utf8.DecodeLastRuneInString(text[:i])
		if text[i] != 'D' || !isDigit(text[i+1]) || token.LetterOrDigit(before) || before == '_' {
			continue
		}
		rest := text[i+2:]
		if after, _ := utf8.DecodeRuneInString(rest); token.LetterOrDigit(after) {
			continue
		}
		levels := []int{int(text[i+1] - '0')}
		if to := strings.TrimLeft(rest, "-–→"); to != rest && digitsAt(to, 0) == 1 {
			levels = append(levels, int(to[0]-'0'))
		}
		for _, level := range levels {
			if !depth.Set {
				depth.Set, depth.Min, depth.Max = true, level, level
			}
			depth.Min, depth.Max = min(depth.Min, level), max(depth.Max, level)
		}
		remark := strings.TrimLeft(rest, " (-")
		depth.Uncertain = depth.Uncertain || strings.HasPrefix(rest, "?") || strings.HasPrefix(remark, "inf") || strings.HasPrefix(remark, "expected")
	}
	return depth
}

// routesIn finds the words of a text that are paths in an application.
func routesIn(text string) (routes []string) {
	if !strings.Contains(text, "/") {
		return nil
	}
	fields := strings.Fields(text)
	for i, word := range fields {
		word = strings.TrimRight(strings.TrimLeft(word, "([`\"'"), ")`\"',;.:")
		if strings.Count(word, "]") > strings.Count(word, "[") {
			word = strings.TrimSuffix(word, "]")
		}
		// A slash alone is the home route, unless it stands between two words.
		if word == "/" && i > 0 && i+1 < len(fields) && strings.IndexFunc(fields[i-1], token.LetterOrDigit) >= 0 &&
			strings.IndexFunc(fields[i+1], token.LetterOrDigit) >= 0 && !depthOf(fields[i+1]).Set {
			continue
		}
		if (strings.HasPrefix(word, "/") && !strings.HasPrefix(word, "/>") || strings.HasPrefix(word, "#/")) && !slices.Contains(routes, word) {
			routes = append(routes, word)
		}
	}
	return routes
}

// dimensionIn gives the full name of the first dimension in a text, else its first word.
func (r *Run) dimensionIn(text string) string {
	if d, known := r.Settings.Dimension(strings.Join(token.LowerWords(bareName(text)), "-")); known {
		return d.Name
	}
	slugs := slugsOf(text)
	for len(slugs) > 1 && digitsAt(slugs[0], 0) == len(slugs[0]) {
		slugs = slugs[1:]
	}
	return r.fullName(firstOf(slugs))
}

// methodsIn gives the known methods in a text, in order.
func (r *Run) methodsIn(text string) (methods []string) {
	for _, slug := range slugsOf(text) {
		if m, known := r.Settings.Method(slug); known && !slices.Contains(methods, m.Name) {
			methods = append(methods, m.Name)
		}
	}
	return methods
}

// methodOf gives the first known method in a text, else its first word.
func (r *Run) methodOf(text string) string {
	return firstOf(append(r.methodsIn(bareName(text)), slugsOf(text)...))
}
