package cite

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// words reads the citations that stand unmarked in part of a block.
func (e *extractor) words(block *markdown.Block, in span.Span, accept func(*reference) bool) {
	text := block.Text[:in.End]
	for at := in.Start; at < in.End; {
		end := in.End
		if length := strings.IndexFunc(text[at:], breaksWord); length >= 0 {
			end = at + length
		}
		end = e.wordEnd(text, span.Of(at, end))
		if word := text[at:end]; len(word) <= longestCitation && mayBePath(word, block.Kind == markdown.Code) {
			if r := e.word(block, text, span.Of(at, end)); r != nil && !e.covered(block, r.at) && accept(r) {
				e.keep(r)
				at = max(end, r.at.End)
				continue
			}
		}
		_, width := utf8.DecodeRuneInString(text[end:])
		at = end + max(1, width)
	}
}

// mayBePath is a quick first test. Code is full of dots, so there it takes a slash or a line number.
func mayBePath(word string, inCode bool) bool {
	if inCode {
		return strings.ContainsAny(word, `/\:#`) || match.TypeOf(word) > match.Doubtful
	}
	return strings.ContainsAny(word, `./\:`)
}

func breaksWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '"' || r == '\'' || r == '`' || r == '|' || r == ';' || r == '='
	}
	return !unicode.IsLetter(r) && r != '–' && r != '‑' && r != utf8.RuneError
}

// word reads a citation that starts in one word of a text.
func (e *extractor) word(block *markdown.Block, text string, word span.Span) *reference {
	word = trimPunctuation(text, word)
	written := text[word.Start:word.End]
	if strutil.HasAnyPrefix(written, "http://", "https://") {
		t, spelt, ok := parseLink(written)
		if !ok {
			return nil
		}
		r := &reference{target: t, form: linkForm, block: block, at: word, text: written}
		r.spell(spelt, word.Start)
		return r
	}
	t, spelt, length := parseTarget(written)
	if t.path == "" || t.lines == nil && length < len(written) {
		return nil
	}
	if start := e.spacedStart(text, word.Start, t.path); start < word.Start || t.lines != nil {
		// Read again from the text: a name may have spaces, and so may a list of lines.
		stop := word.End
		if word.Start = start; t.lines != nil {
			stop = min(len(text), word.End+longestCitation)
		}
		t, spelt, length = parseTarget(text[word.Start:stop])
	}
	// The stars of two globs are read as emphasis, and leave a gap in each.
	if !e.isPath(t, plainForm) || inFile(block, span.Of(word.Start, word.Start+length)).Empty() && strings.Contains(t.path, "/_") && !e.exists(t.path) {
		return nil
	}
	r := &reference{target: t, block: block, at: span.Of(word.Start, word.Start+length), text: text[word.Start : word.Start+length]}
	r.spell(spelt, word.Start)
	return r
}

// spacedStart returns where a path begins if the words before it belong to the name of a real file.
func (e *extractor) spacedStart(text string, start int, name string) int {
	const mostWords = 5
	if match.TypeOf(name) == match.Unknown || !e.hasSpacedNames() {
		return start
	}
	floor := max(0, start-longestCitation)
	for from, n := start, 0; n < mostWords && from > floor && text[from-1] == ' '; n++ {
		from = floor + strings.LastIndexAny(text[floor:from-1], " \n([\"") + 1
		if e.exists(strings.ReplaceAll(text[from:start], `\`, "/") + name) {
			return from
		}
	}
	return start
}

// trimPunctuation drops what the sentence put around a word, and keeps brackets that belong to a path.
func trimPunctuation(text string, word span.Span) span.Span {
	for !word.Empty() {
		s := text[word.Start:word.End]
		unopened := strings.Count(s, ")") + strings.Count(s, "]") - strings.Count(s, "(") - strings.Count(s, "[")
		first, last := s[0], s[len(s)-1]
		switch {
		case strings.IndexByte(".,:!?*", last) >= 0, (last == ')' || last == ']') && unopened > 0:
			word.End--
		case (first == '(' || first == '[') && (unopened < 0 || last == ')' || last == ']'), first == '*', first == '@':
			word.Start++
		case (last == ')' || unopened < 0) && strings.Contains(s, "(") && !strings.HasSuffix(s, "()"):
			word.Start += strings.LastIndexByte(s, '(') // at frame(File.java:12)
		default:
			return word
		}
	}
	return word
}

// isPath reports whether a target names a file, rather than an address, a pattern or a piece of code.
func (e *extractor) isPath(t target, written form) bool {
	name := path.Base(t.path)
	if strings.Trim(t.path, "./~") == "" || strings.ContainsAny(t.path, "*?|\"'=,;\n\t") || strings.Contains(t.path, "//") || strings.HasSuffix(t.path, ")") {
		return false
	}
	nested, kind := strings.Contains(strings.TrimSuffix(t.path, "/"), "/"), match.TypeOf(t.path)
	switch {
	case strings.Contains(t.path, " "):
		// A command has spaces too, so a name that is not there must look like one path throughout.
		folder, _, _ := strings.Cut(t.path, "/")
		return e.exists(t.path) || kind > match.Doubtful && strings.Count(t.path, ".") == 1 && !strings.Contains(t.path, " -") &&
			nested && e.exists(folder+"/") && !strings.Contains(folder, " ") && !e.exists(strings.Fields(t.path)[0])
	case strings.HasSuffix(t.path, "/"):
		return written == backtickForm && !strings.HasPrefix(t.path, "/") || nested && e.exists(t.path)
	case kind == match.Unknown:
		if nested {
			hasEnding := startsWithLetter(strings.TrimPrefix(path.Ext(name), "."))
			return (written == backtickForm || hasEnding || t.lines != nil) && e.exists(t.path) || hasEnding && t.lines != nil ||
				written == backtickForm && !hasEnding && t.symbol+t.fragment == "" && e.isPackagePath(t.path)
		}
		return (t.lines != nil || written == backtickForm && strings.Contains(name, ".")) && e.exists(t.path)
	case nested:
		isEndings := !slices.ContainsFunc(strings.Split(t.path, "/"), func(part string) bool {
			return path.Ext(part) != part || len(part) > len(".swift") || strings.Trim(part, ".") == ""
		})
		return !isProductName(name) && !isEndings || e.exists(t.path)
	case kind == match.Doubtful || isProductName(name) || path.Ext(name) != strings.ToLower(path.Ext(name)) || name[0] == '.' || len(name) <= len("a.h") || strings.ContainsAny(name, "()"):
		return e.exists(t.path) || t.lines != nil && !strings.ContainsAny(name, "()")
	}
	return strings.Contains(name, ".") || written == backtickForm || t.lines != nil
}
