package page

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/address"
)

// A Library has pages by their addresses. Once it is filled, it is safe for concurrent use.
type Library struct {
	pages map[string][]*Page // by key
	leads map[string]string  // redirects
	// named has the files that may not say where they came from, by the letters and digits of a name or title.
	named map[string][]*Page

	heard    bool            // it has a transcript
	seen     map[string]bool // the keys and hosts that a user or a tool showed to the agent
	unlisted bool            // the agent has read pages of which its transcript has no record
}

// NewLibrary gives an empty one.
func NewLibrary() *Library {
	return &Library{pages: map[string][]*Page{}, leads: map[string]string{}, named: map[string][]*Page{}, seen: map[string]bool{}}
}

func (l *Library) add(url string, p *Page) {
	key := address.Key(url)
	if p.Extent == Whole && isLanding(url) {
		p = &Page{Abstract, p.Read}
	}
	if !slices.Contains(l.pages[key], p) {
		l.pages[key] = append(l.pages[key], p)
	}
}

// isLanding reports whether a URL gives a paper's abstract, and not its text.
func isLanding(url string) bool {
	return strings.Contains(url, "arxiv.org/abs/") || slices.Contains([]string{"doi.org", "pubmed.ncbi.nlm.nih.gov"}, address.Host(address.Key(url)))
}

func bare(name string) string { return strings.Join(token.LowerWords(name), "") }

// redirect notes that one URL leads to another, which may be relative to it.
func (l *Library) redirect(from, to string) {
	if base, err := url.Parse(from); err == nil {
		if target, err := base.Parse(to); err == nil && !address.IsHome(target.String()) {
			l.leads[address.Key(from)] = address.Key(target.String())
		}
	}
}

// Pages gives the copies of the page at a URL, or at the one that it leads to.
func (l *Library) Pages(url string) []*Page {
	const mostRedirects = 10
	key := address.Key(url)
	for hops := 0; len(l.pages[key]) == 0 && l.leads[key] != "" && hops < mostRedirects; hops++ {
		key = l.leads[key]
	}
	return l.pages[key]
}

// Named gives the file that is named after a source: after its URL, the end of that, its label in the list, or its title.
// A name that several files have says nothing.
func (l *Library) Named(url, label, title string) []*Page {
	if len(l.named) == 0 {
		return nil
	}
	key := withoutEnding(address.Key(url))
	last := path.Base(key)
	if numberedName().MatchString(last) && len(bare(last)) <= len("page999") {
		last = "" // a file of that name is that number's in the list
	}
	for _, name := range []string{key, last, label, title} {
		if files := l.named[bare(name)]; len(files) == 1 {
			return files
		}
	}
	return nil
}

// NeverRetrieved reports whether a transcript shows that the agent met a URL neither in a prompt nor in any tool's result.
func (l *Library) NeverRetrieved(url string) bool {
	key := address.Key(url)
	withoutQuery, _, _ := strings.Cut(key, "?")
	return l.heard && !l.unlisted && len(l.pages[key]) == 0 && !l.seen[key] && !l.seen[withoutQuery] && !l.seen[anyPageOf(address.Host(key))]
}

// Heard reports whether the library has a transcript.
func (l *Library) Heard() bool { return l.heard }

func anyPageOf(host string) string { return host + "/*" }
