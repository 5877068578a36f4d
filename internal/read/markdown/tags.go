package markdown

import (
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A tag is an HTML tag. Its names are in lower case, and that of a closing tag starts with "/".
type tag struct {
	span.Span
	name       string
	attributes []attribute
}

type attribute struct {
	name, value string
	at          int // the value's offset
	quoted      bool
}

// tagsOutside yields the tags of a text that start in none of the spans.
func tagsOutside(text string, spans []span.Span) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		ahead := slices.SortedFunc(slices.Values(spans), func(a, b span.Span) int { return a.Start - b.Start })
		for at := 0; ; {
			next := strings.IndexByte(text[at:], '<')
			if next < 0 {
				return
			}
			for at += next; len(ahead) > 0 && ahead[0].End <= at; {
				ahead = ahead[1:]
			}
			if len(ahead) > 0 && ahead[0].Start <= at || strings.HasSuffix(text[:at], `\`) {
				at++
				continue
			}
			t, ok := readTag(text, at)
			if ok && !yield(t) {
				return
			}
			at = t.End
		}
	}
}

// readTag reads from the "<" at start. If no tag stands there, end says how far it read.
func readTag(text string, start int) (t tag, ok bool) {
	const space = " \t\n"
	t.Span = span.Of(start, start+1)
	until := func(stops string) string {
		from := t.End
		for t.End < len(text) && strings.IndexByte(stops, text[t.End]) < 0 && !strings.HasPrefix(text[t.End:], "\n\n") {
			t.End++
		}
		return text[from:t.End]
	}
	// next passes over space, and gives the byte after it, or 0 where the paragraph ends.
	next := func() byte {
		for ; t.End < len(text) && !strings.HasPrefix(text[t.End:], "\n\n"); t.End++ {
			if strings.IndexByte(space, text[t.End]) < 0 {
				return text[t.End]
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
			t.End++
			return t, true
		}
		a := attribute{name: strings.ToLower(until(space + "<>="))}
		if next() != '=' {
			continue
		}
		t.End++
		if quote := next(); quote == '"' || quote == '\'' {
			t.End++
			a.at, a.quoted = t.End, true
			if a.value = until(string(quote)); next() == quote {
				t.End++
			}
		} else {
			a.at = t.End
			a.value = strings.TrimSuffix(until(space+"<>"), "/")
		}
		t.attributes = append(t.attributes, a)
	}
}
