package report

import "strings"

// Diff returns a unified diff that is safe to print. Tabs and line ends stay, so that it still applies.
func Diff(diff string, colour bool) string {
	t := Writer{Options: Options{Colour: colour}}
	var out strings.Builder
	for line := range strings.Lines(diff) {
		body := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		text := spellOut(body)
		switch {
		case strings.HasPrefix(body, "--- "), strings.HasPrefix(body, "+++ "):
			text = t.Paint(Bold, text)
		case strings.HasPrefix(body, "@@"):
			text = t.Paint(Cyan, text)
		case strings.HasPrefix(body, "-"):
			text = t.Paint(removed, text)
		case strings.HasPrefix(body, "+"):
			text = t.Paint(inserted, text)
		}
		out.WriteString(text)
		out.WriteString(line[len(body):])
	}
	return out.String()
}

const (
	removed  Style = "31"
	inserted Style = "32"
)
