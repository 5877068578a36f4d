package cite

import (
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A target is what a citation points at.
type target struct {
	path     string // with forward slashes
	lines    []match.Range
	symbol   string // path::symbol
	fragment string // path#fragment
	repo     string // owner/name, in a link to a code host
	revision string // the commit or branch of such a link
}

// A spelling says where the parts of a target stand, so that they can be rewritten.
type spelling struct {
	path    span.Span
	numbers [][2]span.Span // each range's first and last line; the last is empty for a single line
	escaped bool           // it is a URL
}

func (s spelling) mapped(convert func(span.Span) span.Span) spelling {
	out := spelling{path: convert(s.path), escaped: s.escaped}
	for _, pair := range s.numbers {
		out.numbers = append(out.numbers, [2]span.Span{convert(pair[0]), convert(pair[1])})
	}
	return out
}

// parseTarget reads a path and what follows it from the start of s, and returns how many bytes that took.
func parseTarget(s string) (t target, at spelling, length int) {
	start := len(s) - len(strings.TrimPrefix(s, "file://"))
	from := start
	if rest := strings.TrimPrefix(s[start:], "/"); hasDrive(rest) {
		from = len(s) - len(rest) + len("C:")
	}
	end := len(s)
	if i := strings.IndexAny(s[from:], ":#"); i >= 0 {
		end = from + i
	}
	t.path, at.path, length = strings.ReplaceAll(s[start:end], `\`, "/"), span.Of(start, end), end

	suffix := s[end:]
	if suffix == "" {
		return t, at, length
	}
	// Only "#L12" is a line: "#12-setup" is a heading.
	if suffix[0] == ':' || strings.HasPrefix(suffix, "#L") {
		if lines, numbers, stop := parseLines(s, end+1); lines != nil && !startsWithLetter(s[stop:]) {
			t.lines, at.numbers = lines, numbers
			return t, at, stop
		}
	}
	if suffix[0] == '#' {
		t.fragment, _, _ = strings.Cut(suffix[1:], " ")
		return t, at, end + 1 + len(t.fragment)
	}
	name := strings.TrimLeft(suffix, ":")
	if stop := strings.IndexFunc(name, func(r rune) bool { return !prose.IsWordRune(r) && r != '.' && r != ':' }); startsWithLetter(name) {
		length = len(s) - len(name)
		if stop >= 0 {
			name = name[:stop]
		}
		t.symbol = strings.TrimRight(name, ".:")
		length += len(t.symbol)
		if strings.HasPrefix(s[length:], "()") {
			length += len("()")
		}
	}
	return t, at, length
}

func hasDrive(s string) bool {
	return len(s) > 2 && s[1] == ':' && (s[2] == '/' || s[2] == '\\') && startsWithLetter(s)
}

// parseLines reads a list such as "12-15, 20" or "L12-L15" at s[at:], and returns where it ends.
func parseLines(s string, at int) (lines []match.Range, numbers [][2]span.Span, end int) {
	for {
		from, first, next := parseLineNumber(s, at)
		if first.Empty() {
			return lines, numbers, end
		}
		to, last := from, span.Span{}
		if dash := skipAny(s, next, "-", "–", "—", "‑", "−", unknown, "..", " - ", " – ", " to ", " through "); dash > next {
			// "a.go:12 - 3 retries" is a line and a remark.
			if n, digits, after := parseLineNumber(s, dash); !digits.Empty() && (s[next] != ' ' || n > from && !startsWord(s[after:], s[next:dash])) {
				to, last, next = n, digits, after
			}
		}
		// So is "a.go:12, 3 retries".
		if len(lines) > 0 && s[at-1] == ' ' && last.Empty() && from < lines[len(lines)-1].To && startsWord(s[next:], "") {
			return lines, numbers, end
		}
		lines, numbers = append(lines, match.Range{From: min(from, to), To: max(from, to)}), append(numbers, [2]span.Span{first, last})
		end = skipAny(s, next, "+")
		if at = skipAny(s, end, ", and ", ", ", ",", " and ", " & "); at == end {
			return lines, numbers, end
		}
	}
}

// startsWord reports whether a word follows a number, unless the dash before it could only join a range.
func startsWord(rest, dash string) bool {
	return !strings.ContainsAny(dash, "t") && startsWithLetter(strings.TrimLeft(rest, " -"))
}

// parseLineNumber reads one line number and skips its column.
func parseLineNumber(s string, at int) (line int, digits span.Span, end int) {
	const longest = 7
	at = skipAny(s, at, "L", "~")
	end = skipDigits(s, at)
	if end == at || end-at > longest || (skipAny(s, end, ".") > end && skipDigits(s, end+1) > end+1) {
		return 0, span.Span{}, at
	}
	digits = span.Of(at, end)
	line, _ = strconv.Atoi(s[at:end])
	if column := skipAny(s, end, ":", "C"); column > end && skipDigits(s, column) > column {
		end = skipDigits(s, column)
	}
	return max(1, line), digits, end
}

// parseLink reads a link's destination. Links to the web are no citations, unless they show a file on a code host.
func parseLink(destination string) (t target, at spelling, ok bool) {
	start := 0
	if scheme, rest, web := strings.Cut(destination, "//"); web && (scheme == "" || strings.HasSuffix(scheme, ":")) && scheme != "file:" {
		var file string
		if t.repo, t.revision, file = splitPermalink(rest); file == "" {
			return t, at, false
		}
		start = len(destination) - len(file)
	}
	address := destination[start:]
	if query := strings.IndexByte(address, '?'); query >= 0 {
		// Padding the query away keeps the offsets of the line numbers after it.
		stop := query + strings.IndexByte(address[query:]+"#", '#')
		address = address[:query] + strings.Repeat(" ", stop-query) + address[stop:]
	}
	parsed, at, length := parseTarget(address)
	if length < len(address) || (parsed.symbol != "" && match.TypeOf(parsed.path) == match.Unknown) {
		return t, at, false // mailto:, data: and the like
	}
	parsed.path = strings.TrimRight(parsed.path, " ")
	at.path.End = at.path.Start + len(parsed.path)
	parsed.path, parsed.fragment = unescape(parsed.path), unescape(parsed.fragment)
	parsed.repo, parsed.revision, at.escaped = t.repo, t.revision, true
	if parsed.lines != nil && parsed.repo == "" && match.TypeOf(parsed.path) == match.Unknown && !strings.ContainsAny(address, "/#") {
		return t, at, false // localhost:3000, tel:123
	}
	return parsed, at.mapped(func(s span.Span) span.Span { return s.Shift(start) }), parsed.path != "" || parsed.fragment != ""
}

// splitPermalink reads host/owner/name/blob/revision/file, as GitHub, GitLab and Gitea write it.
func splitPermalink(address string) (repo, revision, file string) {
	host, rest, _ := strings.Cut(address, "/")
	if host == "raw.githubusercontent.com" {
		if parts := strings.SplitN(strings.Replace(rest, "/refs/heads/", "/", 1), "/", 4); len(parts) == 4 {
			return parts[0] + "/" + parts[1], parts[2], parts[3]
		}
	}
	for _, marker := range []string{"/-/blob/", "/blob/", "/src/commit/", "/src/branch/", "/-/tree/", "/tree/"} {
		if repo, rest, ok := strings.Cut(rest, marker); ok && strings.Contains(repo, "/") {
			revision, file, _ = strings.Cut(rest, "/")
			return repo, revision, file
		}
	}
	return "", "", ""
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil && utf8.ValidString(plain) {
		return norm.NFC.String(plain)
	}
	return s
}
