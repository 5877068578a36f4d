package page

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/web/address"
)

// tokens reads HTML in the encoding that it declares. Valid UTF-8 stays, since a browser that saves a page may recode it and keep the declaration.
func tokens(body []byte, mediaType string) *html.Tokenizer {
	if encoding, _, certain := charset.DetermineEncoding(body, mediaType); certain || !utf8.Valid(body) {
		return html.NewTokenizer(encoding.NewDecoder().Reader(bytes.NewReader(body)))
	}
	return html.NewTokenizer(bytes.NewReader(body))
}

// htmlText gives all that a reader could see, a line for each block. To keep only the article
// would lose dates, captions and tables, and every such loss is a false alarm.
func htmlText(body []byte, mediaType string) string {
	var out shown
	for z := tokens(body, mediaType); ; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return text.Valid(strings.TrimPrefix(out.text.String(), text.Mark))
		case html.TextToken:
			if !out.hidden {
				out.write(z.Text())
			}
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			out.tag(z, kind != html.EndTagToken)
		case html.CommentToken, html.DoctypeToken:
		}
	}
}

// A shown is the text of a page so far.
type shown struct {
	text   strings.Builder
	gap    byte // what is due before the next word
	hidden bool // the next text is a script's
}

func (s *shown) write(words []byte) {
	start := 0
	for i := 0; i <= len(words); i++ {
		if i < len(words) && words[i] > ' ' {
			continue
		}
		if start < i {
			if s.gap != 0 && s.text.Len() > 0 {
				s.text.WriteByte(s.gap)
			}
			s.text.Write(words[start:i])
			s.gap = 0
		}
		if start = i + 1; i < len(words) {
			s.gap = cmp.Or(s.gap, ' ')
		}
	}
}

func (s *shown) tag(z *html.Tokenizer, opens bool) {
	name, _ := z.TagName()
	switch s.hidden = false; atom.Lookup(name) {
	case atom.Script, atom.Style, atom.Iframe, atom.Noembed, atom.Noframes:
		s.hidden = opens
	case atom.Noscript:
		z.NextIsNotRawText()
	case atom.A, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Span, atom.Code, atom.Abbr, atom.Mark, atom.Small, atom.Sub, atom.Font, atom.Cite, atom.Q, atom.Wbr, atom.Time:
	case atom.Td, atom.Th, atom.Sup, atom.Img:
		s.gap = cmp.Or(s.gap, ' ')
	case atom.Meta:
		// A byline often gives a date as "yesterday", or leaves it to a script.
		if a := attributes(z); strings.HasSuffix(a["property"], "published_time") || a["name"] == "author" {
			s.gap = '\n'
			s.write([]byte(a["content"] + " "))
		}
	default:
		s.gap = '\n'
	}
}

func attributes(z *html.Tokenizer) map[string]string {
	all := map[string]string{}
	for more := true; more; {
		var name, value []byte
		name, value, more = z.TagAttr()
		all[string(name)] = string(value)
	}
	return all
}

// htmlNames gives the URLs that the start of a saved page calls its own, and its title.
func htmlNames(start []byte) (urls []string, title string) {
	for z := tokens(start, ""); ; {
		switch z.Next() {
		case html.ErrorToken:
			return urls, title
		case html.CommentToken:
			// Browsers, SingleFile and HTTrack each note where the page came from.
			comment := string(z.Text())
			if lower := strings.ToLower(comment); strings.Contains(lower, "url") || strings.Contains(lower, "source") || strings.Contains(lower, "from") {
				urls = append(urls, firstURL(comment)...)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			switch name, _ := z.TagName(); atom.Lookup(name) {
			case atom.Body:
				return urls, title
			case atom.Title:
				if z.Next() == html.TextToken && title == "" {
					title = string(z.Text())
				}
			case atom.Link, atom.Meta:
				if a := attributes(z); a["rel"] == "canonical" || a["property"] == "og:url" {
					urls = append(urls, firstURL(a["href"]+a["content"])...)
				} else if a["name"] == "citation_doi" {
					urls = append(urls, "https://doi.org/"+a["content"])
				}
			default:
			}
		default:
		}
	}
}

func firstURL(text string) []string {
	for at := range address.In(text) {
		return []string{text[at.Start:at.End]}
	}
	return nil
}
