package runner

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/wordlist"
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
	all  *sieve // of every line of its output
}

func splitOutput(output string) []line {
	raw := strings.Split(strings.TrimRight(output, "\r\n"), "\n")
	if len(raw) > maxLines {
		raw = slices.Delete(raw, maxLines/2, len(raw)-maxLines/2)
	}
	lines := make([]line, len(raw))
	all := new(sieve)
	for i, text := range raw {
		text = strings.TrimRight(text, "\r")
		text = withoutColour(text[strings.LastIndexByte(text, '\r')+1:])
		text = wording.Head(text, maxLineLength)
		bare := withoutPrefix(text)
		if strings.HasPrefix(bare, "=") {
			bare = strings.Trim(bare, "= ")
		}
		lines[i].text, lines[i].all = squeeze(text), all
		if lines[i].bare = lines[i].text; bare != text {
			lines[i].bare = squeeze(bare)
		}
		all.add(lines[i].text)
	}
	return lines
}

func squeeze(text string) string {
	// Most lines have only their indent to lose.
	indent := len(text) - len(strings.TrimLeft(text, " "))
	tidy := indent < len(text) && text[len(text)-1] != ' '
	for i := indent; tidy && i < len(text); i++ {
		tidy = text[i] > ' ' && text[i] < utf8.RuneSelf || text[i] == ' ' && text[i-1] != ' '
	}
	if tidy {
		return text[max(indent-1, 0):]
	}
	words := wording.OneLine(text)
	if words != "" && (text[0] == ' ' || text[0] == '\t') {
		return " " + words
	}
	return words
}

func withoutColour(text string) string {
	if strings.IndexByte(text, '\x1b') < 0 {
		return text
	}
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
	case fits("[@]", label) && label == strings.ToLower(label) && !wordlist.In(label, "[warn] [info] [error] [success] [*]"):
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
	summaries            []signs  // of the dialects that told of success
	languages            []string // of the dialects that summed up
}

func (r *reading) scan(s *signs, lines []line) {
	if len(lines) == 0 {
		return
	}
	all := lines[0].all
	fail, hint, empty, pass := all.possible(s.fail), all.possible(s.hint), all.possible(s.empty), all.possible(s.pass)
	if len(fail)+len(hint)+len(empty)+len(pass) == 0 {
		return
	}
	for i, l := range lines {
		either := func(patterns []string) (string, bool) {
			name, ok := matchFirst(patterns, l.bare)
			if !ok && l.bare != l.text {
				return matchFirst(patterns, l.text)
			}
			return name, ok
		}
		if name, ok := either(fail); ok {
			r.fails, r.kinds, r.failing = append(r.fails, i), r.kinds|s.kinds, r.failing|s.kinds
			r.name(name)
			r.speak(s.language)
		} else if name, ok := either(hint); ok {
			r.hints, r.failing = append(r.hints, i), r.failing|s.kinds
			r.name(name)
		} else if _, ok := either(empty); ok {
			r.empty = true
		} else if _, ok := either(pass); ok {
			r.passes, r.kinds = append(r.passes, i), r.kinds|s.kinds
			if !slices.Contains(r.summaries, *s) {
				r.summaries = append(r.summaries, *s)
			}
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
	if len(lines) == 0 {
		return -1
	}
	kept := lines[0].all.possible(patterns)
	return slices.IndexFunc(lines, func(l line) bool {
		_, ok := matchFirst(kept, l.text)
		return ok
	})
}

// anyTaskPrints reports whether a line fits a pattern, be it behind a task runner's label.
func anyTaskPrints(lines []line, pattern string) bool {
	if len(lines) == 0 || len(lines[0].all.possible(pattern)) == 0 {
		return false
	}
	return slices.ContainsFunc(lines, func(l line) bool { return fits(pattern, l.bare) })
}

// blank reports whether the tools printed nothing of their own.
func blank(lines []line) bool {
	return !slices.ContainsFunc(lines, func(l line) bool {
		return l.bare != "" && !fits("> *\n$ *\n(No content)\n(* no output)\nShell cwd was reset*\ngo: downloading *", l.bare)
	})
}
