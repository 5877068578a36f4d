// Package fetch saves cited web pages. It is the only part of assay that reaches the web.
package fetch

import (
	"context"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/web/address"
	"github.com/assay-dev/assay/internal/web/page"
)

// The defaults of Options.
const (
	DefaultTimeout = 30 * time.Second
	DefaultDelay   = time.Second
)

const hostsAtOnce = 6

// Options say how to fetch.
type Options struct {
	Network      Network
	Version      string        // of assay, which a site is told
	Timeout      time.Duration // for each request
	Delay        time.Duration // between two requests to one host
	AllowPrivate bool
	Refresh      bool // ask again for what is saved
}

// A Wanted is a page that a document in some root cites.
type Wanted struct{ Root, URL string }

// An Outcome is what became of one page.
type Outcome struct {
	URL     string // with any secret masked
	Kept    bool   // it was saved before, and stays as it was
	Problem page.Problem
	Detail  string
}

// HoldsSecret is the problem of a URL that is not sent anywhere.
const HoldsSecret page.Problem = "the URL holds a password or a key, so it was not requested"

// Distinct leaves one of each page, in the order in which they are cited.
func Distinct(wanted []Wanted) []Wanted {
	seen := map[Wanted]bool{}
	return slices.DeleteFunc(slices.Clone(wanted), func(w Wanted) bool {
		key := Wanted{w.Root, address.Key(w.URL)}
		repeated := seen[key]
		seen[key] = true
		return repeated || address.IsPlaceholder(w.URL)
	})
}

// Run saves each page as it arrives, so a run that is ended loses only those in hand. It calls done for one page at a time.
// An error means that a page could not be stored, or that the context ended.
func Run(ctx context.Context, wanted []Wanted, opts Options, done func(Outcome)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := newClient(opts)
	defer c.transport.CloseIdleConnections()
	var workers sync.WaitGroup
	var telling sync.Mutex
	turns := make(chan struct{}, hostsAtOnce)
	for _, pages := range byHost(wanted) {
		turns <- struct{}{}
		workers.Go(func() {
			defer func() { <-turns }()
			for _, w := range pages {
				outcome, err := c.save(ctx, w)
				if err != nil {
					stop(err)
					return
				}
				telling.Lock()
				done(outcome)
				telling.Unlock()
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func byHost(wanted []Wanted) (groups [][]Wanted) {
	index := map[string]int{}
	for _, w := range wanted {
		name := address.Host(address.Key(w.URL))
		if _, known := index[name]; !known {
			index[name], groups = len(groups), append(groups, nil)
		}
		groups[index[name]] = append(groups[index[name]], w)
	}
	return groups
}

func (c *client) save(ctx context.Context, w Wanted) (Outcome, error) {
	if u, err := url.Parse(w.URL); err == nil && u.User != nil || mask.Redact(w.URL) != w.URL {
		if err == nil {
			w.URL = u.Redacted()
		}
		return Outcome{URL: mask.Redact(w.URL), Problem: HoldsSecret}, nil
	}
	old := page.ReadSaved(w.Root, w.URL)
	if old != nil && !c.Refresh && !mayPass(old) {
		return Outcome{w.URL, true, old.Problem, old.Detail}, nil
	}
	s := c.get(ctx, w.URL)
	switch {
	case ctx.Err() != nil:
		return Outcome{}, context.Cause(ctx)
	case old != nil && old.Problem == "" && s.Problem != "" && s.Problem != page.Gone:
		return Outcome{w.URL, true, s.Problem, s.Detail}, nil // a bad day must not cost the copy
	}
	s.Fetched, s.TextDigest = time.Now().UTC().Truncate(time.Second), digest.Hex(s.Text)
	data, err := json.Marshal(s, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = atomicfile.In(w.Root, filepath.FromSlash(page.SavedName(w.URL))).Store(append(data, '\n'))
	}
	return Outcome{URL: w.URL, Problem: s.Problem, Detail: s.Detail}, err
}

// mayPass reports whether another try could end otherwise.
func mayPass(s *page.Saved) bool {
	return s.Fetched.IsZero() || s.Problem == page.Unreachable || s.Problem == page.Private || s.Problem == page.TooSlow || s.Status == http.StatusTooManyRequests
}
