package markdown

import (
	"fmt"
	"strings"
)

// Limits on a document, far above real use. The parser's time grows faster than
// its input on deep nesting and on long runs of unclosed markup.
const (
	MaxSize       = 16 << 20 // bytes
	MaxLineLength = 1 << 20  // bytes
	MaxNesting    = 200      // lists and quotations inside each other
	MaxMarkup     = 10_000   // of the characters [ < * _ ` ~ in one paragraph
)

func checkLimits(text string) error {
	if len(text) > MaxSize {
		return fmt.Errorf("the document is larger than the limit of %d MiB", MaxSize>>20)
	}
	number, markup, fence, table := 0, 0, "", false
	for line := range strings.Lines(text) {
		number++
		if len(line) > MaxLineLength {
			return fmt.Errorf("line %d is longer than the limit of %d MiB", number, MaxLineLength>>20)
		}
		depth, opens, rest := containers(line)
		if fence != "" {
			if strings.HasPrefix(rest, fence) {
				fence = ""
			}
			continue
		}
		if depth > MaxNesting {
			return fmt.Errorf("line %d is nested deeper than the limit of %d", number, MaxNesting)
		}
		if (strings.HasPrefix(rest, "```") && !strings.Contains(strings.TrimLeft(rest, "`"), "`")) || strings.HasPrefix(rest, "~~~") {
			fence = rest[:3]
		}
		blank := strings.TrimSpace(rest) == ""
		table = !blank && (table || strings.Contains(rest, "|") && strings.Contains(rest, "-") && strings.Trim(rest, "|-: \t\n") == "")
		if opens || blank || table || strings.HasPrefix(rest, "# ") || strings.HasPrefix(rest, "[^") {
			markup = 0
		}
		if markup += countMarkup(rest); markup > MaxMarkup {
			return fmt.Errorf("the paragraph at line %d has more markup than the limit of %d characters", number, MaxMarkup)
		}
	}
	return nil
}

// containers estimates how deep a line is nested, says whether it opens a list item, and returns its content.
func containers(line string) (depth int, opens bool, rest string) {
	indent := 0
	for rest = line; ; depth++ {
		trimmed := strings.TrimLeft(rest, " \t")
		indent += len(rest) - len(trimmed) + 3*strings.Count(rest[:len(rest)-len(trimmed)], "\t")
		marker := strings.TrimLeft(trimmed, "0123456789")
		switch {
		case strings.HasPrefix(trimmed, ">"):
			rest = trimmed[1:]
		case len(marker) > 1 && marker[1] == ' ' && strings.IndexByte("-+*.)", marker[0]) >= 0:
			rest, opens = marker[2:], true
		case opens:
			return depth + indent/2, true, trimmed
		default:
			return depth, false, trimmed
		}
	}
}

func countMarkup(s string) (n int) {
	for i := range len(s) {
		switch s[i] {
		case '[', '<', '*', '_', '`', '~':
			n++
		}
	}
	return n
}
