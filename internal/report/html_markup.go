package report

import (
	"fmt"
	"html"
	"strconv"
	"strings"
)

// Markup is HTML that assay wrote. Every other value is text, and is escaped on its way into a page.
// This much is all that a page needs of html/template, which would be linked into every start.
type Markup string

// Tagf fills each %s of a pattern with markup as it is, or with any other value as text.
func Tagf(pattern Markup, values ...any) Markup {
	var out strings.Builder
	rest := string(pattern)
	for _, value := range values {
		before, after, ok := strings.Cut(rest, "%s")
		if !ok {
			panic("too many values for " + pattern)
		}
		out.WriteString(before)
		switch value := value.(type) {
		case Markup:
			out.WriteString(string(value))
		case string:
			out.WriteString(html.EscapeString(Safe(value)))
		default:
			out.WriteString(html.EscapeString(Safe(fmt.Sprint(value))))
		}
		rest = after
	}
	out.WriteString(rest)
	return Markup(out.String())
}

// Each joins the markup of every item.
func Each[T any](items []T, render func(T) Markup) Markup {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(string(render(item)))
	}
	return Markup(out.String())
}

// UnlessEmpty is tagf for one value that may be absent.
func UnlessEmpty[T ~string](pattern Markup, value T) Markup {
	if value == "" {
		return ""
	}
	return Tagf(pattern, value)
}

func listItems(lines []string) Markup {
	return Each(lines, func(line string) Markup { return Tagf("<li>%s</li>", Prose(line)) })
}

// Prose is one of assay's own sentences, in which backticks mark code.
func Prose(text string) Markup {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return Tagf("%s", text)
	}
	var out strings.Builder
	for i, part := range parts {
		out.WriteString(string(Tagf([]Markup{"%s", "<code>%s</code>"}[i%2], part)))
	}
	return Markup(out.String())
}

// Verbatim keeps a text's line ends and tabs, in markup that is itself one line.
func Verbatim(text string) Markup {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = string(Tagf("%s", strings.ReplaceAll(line, "\t", "    ")))
	}
	return Markup(strings.Join(lines, "&#10;"))
}

// PlaceTag names a line of a file, or the file alone if line is 0.
func PlaceTag(path string, line int) Markup {
	if path != "" && line > 0 {
		path += ":" + strconv.Itoa(line)
	}
	return UnlessEmpty(`<span class="place">%s</span>`, path)
}

// A Tone is the class that colours an outcome.
type Tone string

// The tones.
const (
	ToneGood Tone = "good"
	ToneBad  Tone = "bad"
	ToneWarn Tone = "warn"
	ToneNote Tone = "note"
	ToneIdle Tone = "idle"
)

// Badge is a short label in a tone.
func Badge(t Tone, label any) Markup { return Tagf(`<span class="badge %s">%s</span>`, t, label) }

// Row is a label, what it is about, and a remark that may be empty.
func Row(label, subject Markup, remark string) Markup {
	return Tagf("<li><div>%s</div><div>%s%s</div></li>\n", label, subject, UnlessEmpty("<small>%s</small>", Prose(remark)))
}

// LineRows makes a row of each line.
func LineRows(lines []string) Markup {
	return Each(lines, func(line string) Markup { return Tagf(`<li class="line">%s</li>`, Prose(line)) })
}

// OutcomeBadge takes any outcome but held and unchecked for a failure.
func OutcomeBadge[T ~string](outcome, held, unchecked T) Markup {
	look := ToneBad
	switch outcome {
	case held:
		look = ToneGood
	case unchecked:
		look = ToneIdle
	}
	return Badge(look, strings.ReplaceAll(string(outcome), "-", " "))
}
