package report

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
)

// markup is HTML that this package wrote. Every other value is text, and is escaped on its way into a page.
// This much is all that a page needs of html/template, which would be linked into every start.
type markup string

// tagf fills each %s of a pattern with markup as it is, or with any other value as text.
func tagf(pattern markup, values ...any) markup {
	var out strings.Builder
	rest := string(pattern)
	for _, value := range values {
		before, after, ok := strings.Cut(rest, "%s")
		if !ok {
			panic("too many values for " + pattern)
		}
		out.WriteString(before)
		switch value := value.(type) {
		case markup:
			out.WriteString(string(value))
		case string:
			out.WriteString(html.EscapeString(Safe(value)))
		default:
			out.WriteString(html.EscapeString(Safe(fmt.Sprint(value))))
		}
		rest = after
	}
	out.WriteString(rest)
	return markup(out.String())
}

// each joins the markup of every item.
func each[T any](items []T, render func(T) markup) markup {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(string(render(item)))
	}
	return markup(out.String())
}

// unlessEmpty is tagf for one value that may be absent.
func unlessEmpty[T ~string](pattern markup, value T) markup {
	if value == "" {
		return ""
	}
	return tagf(pattern, value)
}

func listItems(lines []string) markup {
	return each(lines, func(line string) markup { return tagf("<li>%s</li>", prose(line)) })
}

// prose is one of assay's own sentences, in which backticks mark code.
func prose(text string) markup {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return tagf("%s", text)
	}
	var out strings.Builder
	for i, part := range parts {
		out.WriteString(string(tagf([]markup{"%s", "<code>%s</code>"}[i%2], part)))
	}
	return markup(out.String())
}

// verbatim keeps a text's line ends and tabs, in markup that is itself one line.
func verbatim(text string) markup {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = string(tagf("%s", strings.ReplaceAll(line, "\t", "    ")))
	}
	return markup(strings.Join(lines, "&#10;"))
}

// placeTag names a line of a file, or the file alone if line is 0. A page is passed around,
// so a secret in the name is masked.
func placeTag(path string, line int) markup {
	path = mask.Redact(path)
	if path != "" && line > 0 {
		path += ":" + strconv.Itoa(line)
	}
	return unlessEmpty(`<span class="place">%s</span>`, path)
}

// A tone is the class that colours an outcome.
type tone string

const (
	toneGood tone = "good"
	toneBad  tone = "bad"
	toneWarn tone = "warn"
	toneNote tone = "note"
	toneIdle tone = "idle"
)

func badge(t tone, label any) markup { return tagf(`<span class="badge %s">%s</span>`, t, label) }
