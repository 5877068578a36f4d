package page

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/web/address"
)

// maxRecords bounds a file of JSON, which is held in memory.
const maxRecords = 512 << 20

var errNoPages = errors.New(`it holds no page: give a folder, a transcript, a HAR file, or JSON objects with "url" and "text"`)

// AddJSON takes the pages from JSON or JSON Lines, however deep they lie: each tool wraps them in its own way.
func (l *Library) AddJSON(input io.Reader) error {
	found := 0
	decoder := jsontext.NewDecoder(text.NewReader(io.LimitReader(input, maxRecords)), jsonopt.Tolerant)
	for record := 1; ; record++ {
		var value any
		switch err := json.UnmarshalDecode(decoder, &value); {
		case err == nil:
			found += l.addValue(value, "")
		case errors.Is(err, io.EOF) && found == 0:
			return errNoPages
		case errors.Is(err, io.EOF):
			return nil
		case decoder.InputOffset() > maxRecords/2 && errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("it is larger than %d MiB", maxRecords>>20)
		default:
			return fmt.Errorf("its record %d is not JSON", record)
		}
	}
}

// addValue counts the pages that it finds in a value, which is the member of some name.
func (l *Library) addValue(value any, name string) (found int) {
	switch value := value.(type) {
	case string:
		if address.IsWeb(name) {
			l.add(name, textPage(Whole, value))
			return 1
		}
	case []any:
		for _, element := range value {
			found += l.addValue(element, "")
		}
	case map[string]any:
		if l.addExchange(value) || l.addObject(value, name) {
			return 1
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			found += l.addValue(value[name], name)
		}
	}
	return found
}

type object map[string]any

func (o object) child(name string) object {
	child, _ := o[name].(map[string]any)
	return child
}

// texts gives the strings of some members, each of which may be a list of them.
func (o object) texts(names ...string) (all []string) {
	for _, name := range names {
		list, isList := o[name].([]any)
		if !isList {
			list = []any{o[name]}
		}
		for _, element := range list {
			if s, _ := element.(string); s != "" && !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

func (o object) text(names ...string) string { return cmp.Or(o.texts(names...)...) }

func (o object) status(names ...string) int {
	for _, name := range names {
		if n, ok := o[name].(float64); ok && n >= 100 && n < 600 {
			return int(n)
		}
	}
	return 0
}

// addObject reads a page or a search result, as STORM, gpt-researcher, Tavily, Exa, Firecrawl, Perplexity and LangChain write them.
func (l *Library) addObject(o object, name string) bool {
	urls := slices.Concat(o.texts("url", "URL", "link", "href", "uri", "source"), o.child("metadata").texts("sourceURL", "url", "source"), []string{name})
	at := slices.IndexFunc(urls, address.IsWeb)
	if at < 0 {
		return false
	}
	// Beside a rank, "content" is the part that matched a query.
	whole, parts := []string{"text", "raw_content", "markdown", "page_content", "html", "content"}, []string{"description", "snippet", "snippets", "highlights", "summary", "body"}
	if _, hasRaw := o["raw_content"]; hasRaw || o["score"] != nil {
		whole, parts = whole[:len(whole)-1], append(parts, "content")
	}
	status := cmp.Or(o.status("status", "status_code"), o.child("metadata").status("statusCode"))
	full, shown := slices.IndexFunc(whole, func(name string) bool { return o.text(name) != "" }), o.texts(parts...)
	switch {
	case status != 0 && ProblemOf(status) != "":
		l.add(urls[at], known(Whole, failure(status)))
	case full >= 0 && (whole[full] == "html" || startsAsHTML(o.text(whole[full]))):
		l.add(urls[at], htmlPage(Whole, o.text(whole[full])))
	case full >= 0:
		l.add(urls[at], textPage(Whole, strings.Join(o.texts("title", whole[full]), "\n")))
	case len(shown) > 0:
		l.add(urls[at], textPage(Snippet, strings.Join(append(o.texts("title", "date"), shown...), "\n")))
	case o["text"] == "":
		l.add(urls[at], textPage(Whole, ""))
	default:
		return false
	}
	return true
}

// textPage is for a text that a tool has kept, which may still be HTML.
func textPage(extent Extent, content string) *Page {
	if startsAsHTML(content) {
		return htmlPage(extent, content)
	}
	return newPage(extent, func() Content {
		if extent == Whole {
			return unlessWall(text.Valid(content))
		}
		return Content{Text: text.Valid(content)}
	})
}

func htmlPage(extent Extent, content string) *Page {
	return newPage(extent, func() Content { return Extract([]byte(content), "text/html; charset=utf-8") })
}

func startsAsHTML(content string) bool {
	start := strings.ToLower(strings.TrimSpace(content[:min(len(content), 256)]))
	return strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html")
}

// addExchange reads an entry of a HAR file.
func (l *Library) addExchange(entry object) bool {
	request, response := entry.child("request"), entry.child("response")
	url, status, content := request.text("url"), response.status("status"), response.child("content")
	if !address.IsWeb(url) || response == nil {
		return false
	}
	body, mediaType := content.text("text"), content.text("mimeType")
	switch target := response.text("redirectURL"); {
	case status == 0, request.text("method") != "GET" && request.text("method") != "":
	case target != "":
		l.redirect(url, target)
	case body == "" && status < 400: // the browser had it in its cache, or did not keep it
	case ProblemOf(status) != "":
		l.add(url, known(Whole, failure(status)))
	case content.text("encoding") == "base64":
		l.add(url, newPage(Whole, func() Content {
			raw, err := base64.StdEncoding.DecodeString(body)
			if err != nil {
				return Content{Problem: Damaged}
			}
			return Extract(raw, mediaType)
		}))
	default:
		// The browser has decoded it, whatever its header says.
		kind, _, _ := strings.Cut(mediaType, ";")
		l.add(url, newPage(Whole, func() Content { return Extract([]byte(body), kind+"; charset=utf-8") }))
	}
	return true
}
