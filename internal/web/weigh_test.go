package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/web/page"
)

// outcomeOf gives a document's findings or, if it has none, the verdict and reason of its last citation.
func outcomeOf(t *testing.T, words string, pages shelf) string {
	t.Helper()
	file, err := tree.Decode("r.md", []byte(words+"\n\n[1] https://s.test/a\n"))
	if err != nil {
		t.Fatal(err)
	}
	d := newDocument(file, text{file: file}.read(), pages)
	weighAll([]*document{d})
	d.conclude(false)
	var lines []string
	for _, f := range d.findings {
		lines = append(lines, fmt.Sprint(f.Severity, ": ", f.Message))
	}
	if last := d.citations[len(d.citations)-1]; lines == nil {
		return strings.TrimSpace(fmt.Sprint(last.Verdict, " ", last.Reason))
	}
	return strings.Join(lines, "\n")
}

func TestDoubt(t *testing.T) {
	const (
		said    = `"The city council raised taxi fares by 12% in the spring."}`
		whole   = `{"url": "https://s.test/a", "text": ` + said
		snippet = `{"url": "https://s.test/a", "snippet": ` + said
		other   = `{"url": "https://s.test/b", "snippet": "Drivers protested loudly against wages."}`
		german  = `{"url": "https://s.test/a", "text": "Der Rat hat die Preise für das Taxi um 12% erhöht, und das ist nicht wenig."}`
	)
	for _, c := range []struct{ words, page, want string }{
		{"Taxi fares were raised by 12% [1].", snippet, "found"},
		{"Taxi fares were raised by 15% [1].", whole, `error: [1] lacks the number "15%"`},
		{"Taxi fares were raised by 15% [1].", snippet, `warning: the snippet of [1] lacks the number "15%"`},
		{"Drivers protested loudly against wages [1].", whole, `warning: [1] lacks 4 of the claim's 4 content words: "Drivers", "protested", "loudly" and "wages"`},
		{"Drivers protested loudly against wages [1].", snippet, "unchecked " + reasonPartial},
		{"The city council under Ada Lund raised taxi fares by 12% in the spring [1].", snippet, `warning: the snippet of [1] lacks the name "Ada Lund"`},
		{"Taxi fares were raised in the spring of COVID-19 [1].", whole, `warning: [1] lacks the name "COVID" and the number "19"`},
		{"Taxi fares were raised in the spring of COVID-19 [1].", snippet, "unchecked " + reasonPartial},
		{"The council raised fares in week-19 [1].", `{"url": "https://s.test/a", "text": "The council raised fares in week-18."}`, `error: [1] lacks the number "19"`},
		{"Drivers protested loudly against wages [1].\n\n[2] https://s.test/b", snippet + other, `warning: the snippet of [1] lacks 4 of the claim's 4 content words: "Drivers", "protested", "loudly" and "wages"; [2] holds the claim`},
		{"Drivers protested loudly against tolls [1].\n\n[2] https://s.test/b", snippet + other, "unchecked " + reasonPartial},
		{"Fares rose 15% [1].", `{"url": "https://s.test/a", "text": "Enable JavaScript and cookies to continue"}`, "unchecked " + string(page.Blocked)},
		{"The council raised the fares by 12% [1].", german, "unchecked " + reasonLanguage},
		{"The council raised the fares by 15% [1].", german, `warning: [1] lacks the number "15%"`},
		{"The council has 40 members this year. Taxi fares were raised by 12% [1].", whole, `warning: [1] lacks the number "40"`},
		{"According to https://s.test/a, taxi fares were raised by 15%.", whole, `error: https://s.test/a lacks the number "15%"`},
		{"Fares rose [1].", `{"url": "https://s.test/a", "status": 404}`, "error: https://s.test/a is gone (HTTP 404)"},
		{"Fares rose [1].", `{"url": "https://s.test/a", "status": 403}`, "unchecked " + string(page.Blocked)},
	} {
		l := page.NewLibrary()
		if err := l.AddJSON(strings.NewReader(c.page)); err != nil {
			t.Fatal(err)
		}
		if got := outcomeOf(t, c.words, shelf{}.with(l)); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.words, got, c.want)
		}
	}
}

func TestJudgeCannotSupplyAMissingFigure(t *testing.T) {
	l := page.NewLibrary()
	if err := l.AddJSON(strings.NewReader(`{"url": "https://s.test/a", "text": "Taxi fares rose by 12%."}`)); err != nil {
		t.Fatal(err)
	}
	file, err := tree.Decode("r.md", []byte("Taxi fares rose by 15% [1][2].\n\nCabs got dearer [1][2].\n\n[1] https://s.test/a\n[2] https://s.test/b\n"))
	if err != nil {
		t.Fatal(err)
	}
	d := newDocument(file, text{file: file}.read(), shelf{}.with(l))
	weighAll([]*document{d})
	if figure, words := d.weighed[0].isOpen(), d.weighed[1].isOpen(); figure || !words {
		t.Errorf("the judge is asked of the figure: %v, and of the words: %v", figure, words)
	}
}

func TestEditedPageIsNotUsed(t *testing.T) {
	root := t.TempDir()
	name := filepath.Join(root, page.SavedName("https://s.test/a"))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	for saved, want := range map[string]string{"Fares rose 15%.": "found", "Fares rose 12%.": "unchecked " + string(page.Altered)} {
		if err := os.WriteFile(name, fmt.Appendf(nil, `{"text": "Fares rose 15%%.", "text_sha256": %q}`, digest.Hex(saved)), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := outcomeOf(t, "Fares rose 15% [1].", shelf{store: page.OpenStore(root, nil)}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
