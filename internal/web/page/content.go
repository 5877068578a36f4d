package page

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/text"
)

// Extract gives the text of a page's bytes. The media type may be "", and may name a character set.
func Extract(body []byte, mediaType string) Content {
	if len(body) > MaxSize {
		return Content{Problem: TooLarge}
	}
	const headerWithin = 1024 // as PDF readers allow
	start := body[:min(len(body), headerWithin)]
	switch mediaType = strings.ToLower(mediaType); {
	case bytes.HasPrefix(start, []byte("%PDF-")), strings.Contains(mediaType, "pdf") && bytes.Contains(start, []byte("%PDF-")):
		return pdfText(body)
	case isHTML(body, mediaType):
		shown := htmlText(body, mediaType)
		if isShell(body, shown) {
			return Content{Problem: Blocked}
		}
		return unlessWall(shown)
	case strings.Contains(mediaType, "pdf"):
		return Content{Problem: Damaged}
	case text.Check(body[:min(len(body), text.HeadSize)]) != nil:
		return Content{Problem: NoText}
	}
	return unlessWall(text.Decode(body))
}

func isHTML(start []byte, mediaType string) bool {
	return strings.Contains(mediaType, "html") || !strings.HasPrefix(mediaType, "text/") && strings.HasPrefix(http.DetectContentType(start), "text/html")
}

// isShell reports whether a page leaves all but its title, and a word such as "Loading", to its scripts.
func isShell(body []byte, shown string) bool {
	_, rest, _ := strings.Cut(shown, "\n")
	return len(rest) <= len("Loading...") && bytes.Contains(body, []byte("<title")) && bytes.Contains(body, []byte("<script"))
}

// unlessWall tells a page from what a site shows in its place with a status of success. Held against
// such a text, every claim would fail. An article about logins is longer than any wall.
func unlessWall(shown string) Content {
	const longestWall = 1200
	if len(shown) > longestWall {
		return Content{Text: shown}
	}
	lower := strings.ToLower(strings.ReplaceAll(shown, "’", "'"))
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	title, _, _ := strings.Cut(lower, "\n")
	switch {
	case has("enable javascript", "javascript is required", "javascript is disabled", "requires javascript", "just a moment...", "checking your browser",
		"you are human", "you are a human", "not a robot", "are you a robot", "complete the captcha", "access denied", "403 forbidden", "unusual traffic",
		"before you continue to", "forgot password", "forgot your password", "please log in", "please sign in", "log in to continue", "sign in to continue",
		"log in to read", "sign in to read", "log in to view", "sign in to view", "subscribe to continue", "subscribe to read", "subscribers only", "login required"),
		slices.Contains([]string{"log in", "login", "sign in"}, strings.TrimSpace(title[:strings.IndexAny(title+"|", "|-–·")])):
		return Content{Problem: Blocked}
	case strings.Contains(title, "page not found"), strings.Contains(title, "404 not found"):
		return Content{Problem: Gone, Detail: `it says "not found"`}
	}
	return Content{Text: shown}
}
