package runner

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/wording"
)

const (
	maxLineLength = 300
	maxLines      = 4000 // half from each end
	maxFailures   = 20
	maxEvidence   = 5
)

// A line of output has no colour, and single spaces between its words and before them.
type line struct {
	text string
	bare string // without a task runner's prefix or a frame of = signs
}

func splitOutput(output string) []line {
	raw := strings.Split(strings.TrimRight(output, "\r\n"), "\n")
	if len(raw) > maxLines {
		raw = slices.Delete(raw, maxLines/2, len(raw)-maxLines/2)
	}
	lines := make([]line, len(raw))
	for i, text := range raw {
		text = strings.TrimRight(text, "\r")
		text = withoutColour(text[strings.LastIndexByte(text, '\r')+1:])
		text = wording.Head(text, maxLineLength)
		bare := withoutPrefix(text)
		if strings.HasPrefix(bare, "=") {
			bare = strings.Trim(bare, "= ")
		}
		lines[i] = line{squeeze(text), squeeze(bare)}
	}
	return lines
}

func squeeze(text string) string {
	words := wording.OneLine(text)
	if words != "" && (text[0] == ' ' || text[0] == '\t') {
		return " " + words
	}
	return words
}

func withoutColour(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "\x1b[")
		plain.WriteString(before)
		end := strings.IndexFunc(after, func(r rune) bool { return r >= '@' })
		if !found || end < 0 {
			return plain.String()
		}
		text = after[end+1:]
	}
}

// withoutPrefix removes the label that mise, turbo and pnpm put before a task's lines.
func withoutPrefix(text string) string {
	label, rest, _ := strings.Cut(text, " ")
	switch {
	case fits("[@]", label) && label == strings.ToLower(label) && !among("[warn] [info] [error] [success] [*]", label):
		return rest
	case fits("@:@:", label) && !strings.ContainsAny(label, ".("):
		return rest
	case strings.Contains(label, "/") && !strings.Contains(label, ":"):
		if task, rest, ok := strings.Cut(rest, ": "); ok && !strings.Contains(task, " ") {
			return rest
		}
	}
	return text
}

// A reading is what the output says of one run, as indexes of lines.
type reading struct {
	fails, hints, passes []int
	empty                bool
	closed               bool // a pass summed up a whole run
	kinds                Kind // of the dialects that spoke
	failing              Kind // of those that told of failure
	names                []string
	languages            []string // of the dialects that summed up
}

func (r *reading) scan(s *signs, lines []line) {
	for i, l := range lines {
		either := func(patterns string) (string, bool) {
			name, ok := matchAny(patterns, l.bare)
			if !ok && l.bare != l.text {
				return matchAny(patterns, l.text)
			}
			return name, ok
		}
		if name, ok := either(s.fail); ok {
			r.fails, r.kinds, r.failing = append(r.fails, i), r.kinds|s.kinds, r.failing|s.kinds
			r.name(name)
			r.speak(s.language)
		} else if name, ok := either(s.hint); ok {
			r.hints, r.failing = append(r.hints, i), r.failing|s.kinds
			r.name(name)
		} else if _, ok := either(s.empty); ok {
			r.empty = true
		} else if _, ok := either(s.pass); ok {
			r.passes, r.kinds = append(r.passes, i), r.kinds|s.kinds
			r.closed = r.closed || !s.pieces
			r.speak(s.language)
		}
	}
}

func (r *reading) speak(language string) {
	if language != "" && !slices.Contains(r.languages, language) {
		r.languages = append(r.languages, language)
	}
}

func (r *reading) name(name string) {
	if name != "" && len(r.names) < maxFailures && !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
}

// lastOf gives the greatest index, or -1.
func lastOf(indexes []int) int { return slices.Max(append([]int{-1}, indexes...)) }

// quote gives the last few of the lines, in order.
func quote(lines []line, indexes ...[]int) string {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(indexes...))))
	var texts []string
	for _, i := range all[max(0, len(all)-maxEvidence):] {
		texts = append(texts, strings.TrimSpace(lines[i].text))
	}
	return strings.Join(texts, "\n")
}

// find gives the first line that fits a pattern, or -1.
func find(lines []line, patterns string) int {
	return slices.IndexFunc(lines, func(l line) bool { return fits(patterns, l.text) })
}

// blank reports whether the tools printed nothing of their own.
func blank(lines []line) bool {
	return !slices.ContainsFunc(lines, func(l line) bool {
		return l.bare != "" && !fits("> *\n$ *\n(No content)\n(* no output)\nShell cwd was reset*\ngo: downloading *", l.bare)
	})
}
