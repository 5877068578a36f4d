package token

import (
	"slices"
	"sync"

	"github.com/assay-dev/assay/internal/sys/span"
)

// A Text is evidence to search. It is indexed on first use and is safe for
// concurrent use. It must be shorter than 1 GiB.
type Text struct {
	source string
	// views are the readings of the source: as a reader sees it and, where
	// that hides something, with tags and link targets left in.
	views func() []*view
	terms func() *termIndex
}

// NewText prepares s, telling its format from its content.
func NewText(s string) *Text { return NewTextOf("", s) }

// NewTextOf prepares s, the content of a file whose extension tells the format.
func NewTextOf(name, s string) *Text {
	s = BlankColours(s)
	t := &Text{source: s}
	t.views = sync.OnceValue(func() []*view {
		format := formatOf(name, s)
		views := []*view{newView(s, format)}
		if views[0].hidMarkup {
			views = append(views, newView(s, format&^(hideTags|hideLinks)))
		}
		return views
	})
	t.terms = sync.OnceValue(func() *termIndex { return newTermIndex(t.views()[0]) })
	return t
}

// Source gives the text to which the offsets refer.
func (t *Text) Source() string { return t.source }

// Find returns every place that holds the whole token, in order. A name that
// stands nowhere in full is found by its initials or by any of its parts.
func (t *Text) Find(tok Token) []span.Span {
	switch tok.Kind {
	case Number:
		if spans := t.findAmounts(tok.reread().amounts); len(spans) > 0 || tok.labelled == "" {
			return spans
		}
		return t.inViews(func(v *view) []span.Span { return v.findRunTogether(tok.labelled) })
	case Date:
		days := tok.reread().days
		return t.inViews(func(v *view) []span.Span { return v.findDays(days) })
	case Name:
		return t.findName(tok.Text)
	case Quotation:
		if match := t.Quote(tok.Text); match.Outcome == QuoteExact {
			return match.Spans
		}
	case Literal:
		return t.findLiteral(tok.Text)
	}
	return nil
}

// findAmounts takes from the view with markup only what stands inside the
// markup. Elsewhere a tag would part a number from its unit.
func (t *Text) findAmounts(claimed []amount) []span.Span {
	shown := t.views()[0]
	return t.inViews(func(v *view) []span.Span {
		return slices.DeleteFunc(v.findAmounts(claimed), func(s span.Span) bool { return v != shown && !shown.replaced(s.Start) })
	})
}

// reread fills in the values of a token that was not made by Extract.
func (tok Token) reread() Token {
	if tok.amounts == nil && tok.days == nil {
		for _, read := range Extract(tok.Text) {
			if read.Kind == tok.Kind {
				return read
			}
		}
	}
	return tok
}

func (t *Text) inViews(find func(*view) []span.Span) []span.Span {
	var spans []span.Span
	for _, v := range t.views() {
		spans = append(spans, find(v)...)
	}
	return span.Merge(spans)
}
