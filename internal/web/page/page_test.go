package page_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/web/page"
)

// pdf makes a file of one page. PDFium rebuilds the table of offsets that it lacks.
func pdf(words, trailer string) string {
	stream := "BT /F1 12 Tf 72 700 Td (" + words + ") Tj ET"
	return "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n" +
		fmt.Sprintf("4 0 obj<</Length %d>>stream\n%s\nendstream endobj\n", len(stream), stream) + "trailer<</Root 1 0 R" + trailer + ">>\n%%EOF\n"
}

func TestExtract(t *testing.T) {
	key := "<" + strings.Repeat("ab", 32) + ">"
	for _, c := range []struct {
		name, body, mediaType string
		want                  page.Content
	}{
		{"HTML", "<title>T</title><script>var n = 99</script><p>Fares <b>ro</b>se\n 12&nbsp;%<table><tr><td>1<td>2</table>", "text/html", page.Content{Text: "T\nFares rose 12\u00a0%\n1 2"}},
		{"a declared encoding", "<meta charset=windows-1252><p>caf\xe9", "text/html", page.Content{Text: "café"}},
		{"a challenge", "<title>Just a moment...</title>", "text/html", page.Content{Problem: page.Blocked}},
		{"a login", "<title>Sign in | Journal</title><form>Name</form>", "text/html", page.Content{Problem: page.Blocked}},
		{"only scripts", "<div id=app></div><script>run()</script>", "text/html", page.Content{Problem: page.NoText}},
		{"a shell for scripts", "<title>Fares</title><script src=a.js></script><div>Loading...</div>", "text/html", page.Content{Problem: page.Blocked}},
		{"a challenge as text", "Just a moment...", "text/plain", page.Content{Problem: page.Blocked}},
		{"an image", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "image/png", page.Content{Problem: page.NoText}},
		{"huge", strings.Repeat("a", page.MaxSize+1), "text/plain", page.Content{Problem: page.TooLarge}},
		{"PDF", pdf("Fares rose 12%.", ""), "", page.Content{Text: "Fares rose 12%.\n\n"}},
		{"a damaged PDF", "%PDF-1.7\nnothing", "application/pdf", page.Content{Problem: page.Damaged}},
		{"an encrypted PDF", pdf("x", "/ID[<ab><ab>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+key+"/U"+key+">>"), "application/pdf", page.Content{Problem: page.Encrypted}},
	} {
		if got := page.Extract([]byte(c.body), c.mediaType).Checked(); got != c.want {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

// describe gives the first copy's extent, and its text or its problem.
func describe(pages []*page.Page) string {
	if len(pages) == 0 {
		return "none"
	}
	r := pages[0].Read()
	return pages[0].Extent.Of(strings.TrimSpace(r.Text + string(r.Problem) + " " + r.Detail))
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"x.html": `<link rel="canonical" href="https://s.test/a"><p>A`, "y.htm": "<!-- saved from url=(0016)https://s.test/b --><p>B",
		"z.md": "---\nurl: https://s.test/c\n---\nC", "https___s.test_d.txt": "D", "s.test/e/index.html": "<p>E", "07-notes.txt": "F", "whitepaper.txt": "G",
		"8.html": `<link rel="canonical" href="https://s.test/other"><p>H`, "config.json": `{"depth": 3}`,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	l := page.NewLibrary()
	if err := l.Add(dir, func(path string, err error) { t.Errorf("%s: %v", path, err) }); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{{"a", "", "A"}, {"b", "", "B"}, {"c", "", "---\nurl: https://s.test/c\n---\nC"}, {"d", "", "D"}, {"e/", "", "E"}, {"f", "7", "F"},
		{"docs/whitepaper.pdf", "", "G"}, {"h", "8", "none"}, {"news/7", "9", "none"}} {
		url := "https://s.test/" + c[0]
		if got := describe(append(l.Pages(url), l.Named(url, c[1], "")...)); got != c[2] {
			t.Errorf("%s: got %q", url, got)
		}
	}
}

func TestJSON(t *testing.T) {
	const u = `"https://s.test/a"`
	har := func(entries ...string) string { return `{"log": {"entries": [` + strings.Join(entries, ",") + `]}}` }
	for text, want := range map[string]string{
		`{"url": "https://s.test/b", "text": "B"}` + "\n" + `{"url": ` + u + `, "text": "A"}`: "A",
		`{"results": [{"url": ` + u + `, "content": "A", "score": 0.9}]}`:                     "the snippet of A",
		`[{"url": ` + u + `, "content": "part", "raw_content": "A"}]`:                         "A",
		`{"url_to_info": {` + u + `: {"title": "T", "snippets": ["A", "B"]}}}`:                "the snippet of T\nA\nB",
		`{"data": {"markdown": "A", "metadata": {"sourceURL": ` + u + `}}}`:                   "A",
		har(`{"request": {"url": ` + u + `}, "response": {"status": 404}}`):                   "the page is gone HTTP 404",
		har(`{"request": {"url": `+u+`}, "response": {"status": 301, "redirectURL": "/b"}}`, `{"request": {"url": "https://s.test/b"}, "response": {"status": 200, "content": {"mimeType": "text/html", "encoding": "base64", "text": "`+base64.StdEncoding.EncodeToString([]byte("<p>B"))+`"}}}`): "B",
	} {
		l := page.NewLibrary()
		if err := l.AddJSON(strings.NewReader(text)); err != nil || describe(l.Pages("https://s.test/a")) != want {
			t.Errorf("%s: got %q, %v", text, describe(l.Pages("https://s.test/a")), err)
		}
	}
}

type step struct {
	tool   string
	input  map[string]string
	output string
	failed bool
}

func session(t *testing.T, steps ...step) *page.Library {
	t.Helper()
	var lines strings.Builder
	say := func(role string, block map[string]any) {
		if err := json.NewEncoder(&lines).Encode(map[string]any{"type": role, "uuid": fmt.Sprint(lines.Len()), "sessionId": "s", "message": map[string]any{"role": role, "content": []any{block}}}); err != nil {
			t.Fatal(err)
		}
	}
	say("user", map[string]any{"type": "text", "text": "Start at https://s.test/given."})
	for i, s := range steps {
		say("assistant", map[string]any{"type": "tool_use", "id": fmt.Sprint(i), "name": s.tool, "input": s.input})
		say("user", map[string]any{"type": "tool_result", "tool_use_id": fmt.Sprint(i), "content": s.output, "is_error": s.failed})
	}
	l := page.NewLibrary()
	if err := l.AddTranscript("", strings.NewReader(lines.String())); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTranscript(t *testing.T) {
	const url = "https://s.test/a"
	type in = map[string]string
	for name, c := range map[string]struct {
		steps []step
		want  string
		never bool
	}{
		"nothing":         {nil, "none", true},
		"a digest":        {[]step{{"WebFetch", in{"url": url}, "A", false}}, "the digest of A", false},
		"a server's page": {[]step{{"mcp__fetch__fetch", in{"url": url}, "A", false}}, "A", false},
		"a failure":       {[]step{{"WebFetch", in{"url": url}, "Request failed with status code 403", true}}, string(page.Failed) + " HTTP 403", false},
		"a search":        {[]step{{"WebSearch", in{"query": "q"}, "1. " + url, false}}, "the snippet of 1. " + url, false},
		"curl":            {[]step{{"Bash", in{"command": "curl -sL " + url}, "<html><p>A", false}}, "A", false},
		"curl, filtered":  {[]step{{"Bash", in{"command": "curl -s " + url + " | head"}, "A", false}}, "the digest of A", false},
		"curl to a file":  {[]step{{"Bash", in{"command": "curl -so a.html " + url}, "", false}}, "none", false},
		"in a file":       {[]step{{"Read", in{"file_path": "a.md"}, "See " + url, false}}, "none", false},
		"its own words":   {[]step{{"Write", in{"file_path": "a.md", "content": url}, "ok", false}, {"Read", in{"file_path": "a.md"}, url, false}}, "none", true},
		"an echo":         {[]step{{"Bash", in{"command": "echo " + url}, url, false}}, "none", true},
	} {
		l := session(t, c.steps...)
		if got := describe(l.Pages(url)); got != c.want || l.NeverRetrieved(url) != c.never || l.NeverRetrieved("https://s.test/given") {
			t.Errorf("%s: got %q, never retrieved: %v", name, got, l.NeverRetrieved(url))
		}
	}
}

func TestHostedSearchLeavesDoubt(t *testing.T) {
	l := page.NewLibrary()
	err := l.AddTranscript("", strings.NewReader(`{"type":"response_item","timestamp":"2026-01-01T00:00:00Z","payload":{"type":"web_search_call","action":{"type":"search","query":"fares"}}}`))
	if err != nil || !l.Heard() || l.NeverRetrieved("https://s.test/a") {
		t.Errorf("heard: %v, never retrieved: %v, %v", l.Heard(), l.NeverRetrieved("https://s.test/a"), err)
	}
}
