package shell

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

var (
	hereDocument = memo.Regexp(`(?:^|[^<])<<-?\s*['"]?(\w+)`)
	blank        = memo.Regexp(`<[A-Za-z][^<>|&;\n]*[^<>|&;\s]>|<[A-Za-z]>`)
	windowsPath  = memo.Regexp(`(?:^|\s)\.{0,2}[\w.-]*(?:\\[\w.-]{2,})+`)
)

// Lines cuts a listing, as a manual shows one, into its command lines. A line goes on after a
// backslash or an operator, and through a here-document. Where some lines have a prompt, the others are output.
func Lines(text string) (lines []span.Span) {
	prompted := strings.Contains("\n"+text, "\n$ ")
	at, start, until := 0, -1, ""
	for line := range strings.Lines(text) {
		from, trimmed := at, strings.TrimSpace(line)
		at += len(line)
		if start < 0 {
			command, hasPrompt := strings.CutPrefix(trimmed, "$ ")
			if command == "" || command[0] == '#' || prompted && !hasPrompt {
				continue
			}
			start = from + strings.Index(line, trimmed) + len(trimmed) - len(command)
		}
		switch {
		case until != "":
			if trimmed != until {
				continue
			}
			until = ""
		case strings.Contains(line, "<<") && hereDocument().MatchString(line):
			until = hereDocument().FindStringSubmatch(line)[1]
			continue
		case strings.HasSuffix(trimmed, `\`), strings.HasSuffix(trimmed, "&&"), strings.HasSuffix(trimmed, " |"):
			continue
		}
		lines, start = append(lines, span.Of(start, from+len(strings.TrimRight(line, " \t\n")))), -1
	}
	if start >= 0 {
		lines = append(lines, span.Of(start, len(text)))
	}
	return lines
}

// Typed makes Bash of a line from a manual. A <blank> becomes a variable with no known value, and a Windows path stays one word.
func Typed(line string) string {
	line = strings.TrimPrefix(strings.ReplaceAll(line, "\u00a0", " "), "$ ")
	if strings.Contains(line, "<") {
		line = blank().ReplaceAllLiteralString(line, "${blank}")
	}
	if strings.Contains(line, `\`) {
		line = windowsPath().ReplaceAllStringFunc(line, func(name string) string { return strings.ReplaceAll(name, `\`, `\\`) })
	}
	return line
}
