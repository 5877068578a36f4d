package markdown

import (
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/util"
)

// A span is a range of offsets in the file.
type span struct{ start, end int }

// A tag is an HTML tag. Its names are in lower case, and that of a closing tag starts with "/".
type tag struct {
	span
	name       string
	attributes []attribute
}

type attribute struct {
	name, value string
	at          int // the value's offset
	quoted      bool
}

// tagsOutside yields the tags of a text that start in none of the spans.
func tagsOutside(text string, spans []span) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		ahead := slices.SortedFunc(slices.Values(spans), func(a, b span) int { return a.start - b.start })
		for at := 0; ; {
			next := strings.IndexByte(text[at:], '<')
			if next < 0 {
				return
			}
			for at += next; len(ahead) > 0 && ahead[0].end <= at; {
				ahead = ahead[1:]
			}
			if len(ahead) > 0 && ahead[0].start <= at || strings.HasSuffix(text[:at], `\`) {
				at++
				continue
			}
			t, ok := readTag(text, at)
			if ok && !yield(t) {
				return
			}
			at = t.end
		}
	}
}

// readTag reads from the "<" at start. If no tag stands there, end says how far it read.
func readTag(text string, start int) (t tag, ok bool) {
	const space = " \t\n"
	t.span = span{start, start + 1}
	until := func(stops string) string {
		from := t.end
		for t.end < len(text) && strings.IndexByte(stops, text[t.end]) < 0 && !strings.HasPrefix(text[t.end:], "\n\n") {
			t.end++
		}
		return text[from:t.end]
	}
	// next passes over space, and gives the byte after it, or 0 where the paragraph ends.
	next := func() byte {
		for ; t.end < len(text) && !strings.HasPrefix(text[t.end:], "\n\n"); t.end++ {
			if strings.IndexByte(space, text[t.end]) < 0 {
				return text[t.end]
			}
		}
		return 0
	}
	t.name = strings.ToLower(strings.TrimSuffix(until(space+"<>"), "/"))
	if bare := strings.TrimPrefix(t.name, "/"); bare == "" || !util.IsAlphaNumeric(bare[0]) {
		return t, false
	}
	for {
		switch next() {
		case 0, '<':
			return t, false
		case '>':
			t.end++
			return t, true
		}
		a := attribute{name: strings.ToLower(until(space + "<>="))}
		if next() != '=' {
			continue
		}
		t.end++
		if quote := next(); quote == '"' || quote == '\'' {
			t.end++
			a.at, a.quoted = t.end, true
			if a.value = until(string(quote)); next() == quote {
				t.end++
			}
		} else {
			a.at = t.end
			a.value = strings.TrimSuffix(until(space+"<>"), "/")
		}
		t.attributes = append(t.attributes, a)
	}
}
