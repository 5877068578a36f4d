package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/address"
	"github.com/assay-dev/assay/internal/web/page"
)

const (
	product        = "assay"
	maxRedirects   = 5
	maxRobots      = 512 << 10
	connectTimeout = 10 * time.Second
	longestWait    = 30 * time.Second // that a site may ask for between requests
)

// A client asks each host for one thing at a time, with a pause between.
type client struct {
	Options
	transport *http.Transport
	hosts     memo.Map[string, *host]
	robots    memo.Map[string, robots] // by scheme and host
}

type host struct {
	sync.Mutex
	next time.Time
}

// newClient uses no proxy, which would resolve names where the guard cannot see.
func newClient(opts Options) *client {
	return &client{Options: opts, transport: &http.Transport{
		DialContext: func(ctx context.Context, _, hostPort string) (net.Conn, error) {
			return opts.Network.connect(ctx, hostPort, opts.AllowPrivate)
		},
		ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10, TLSHandshakeTimeout: connectTimeout,
	}}
}

// A response is one that has been read.
type response struct {
	status   int
	header   http.Header
	body     []byte
	tooLarge bool
}

// ask makes one request, when the host's turn has come.
func (c *client) ask(ctx context.Context, u *url.URL, most int64, pause time.Duration) (r response, err error) {
	h := c.hosts.Of(u.Host, func() *host { return &host{} })
	h.Lock()
	defer h.Unlock()
	select {
	case <-time.After(time.Until(h.next)):
	case <-ctx.Done():
		return r, ctx.Err()
	}
	defer func() { h.next = time.Now().Add(max(pause, c.Delay, min(r.retryAfter(), longestWait))) }()
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), http.NoBody)
	if err != nil {
		return r, err
	}
	request.Header.Set("User-Agent", product+"/"+c.Version+" (checks citations; +https://github.com/assay-dev/assay)")
	request.Header.Set("Accept", "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.5")
	answer, err := c.transport.RoundTrip(request)
	if err != nil {
		return r, err
	}
	defer answer.Body.Close()
	r = response{status: answer.StatusCode, header: answer.Header, tooLarge: answer.ContentLength > most}
	if page.ProblemOf(r.status) == "" && !r.tooLarge {
		r.body, err = io.ReadAll(io.LimitReader(answer.Body, most+1))
		r.tooLarge = int64(len(r.body)) > most
	}
	return r, err
}

func (r response) retryAfter() time.Duration {
	if r.status != http.StatusTooManyRequests && r.status != http.StatusServiceUnavailable {
		return 0
	}
	seconds, _ := strconv.ParseInt(r.header.Get("Retry-After"), 10, 32) // a date is too far off
	return time.Duration(seconds) * time.Second
}

var (
	errDisallowed = errors.New("disallowed")
	errRedirects  = fmt.Errorf("more than %d redirects", maxRedirects)
	errScheme     = errors.New("it leads to an address that is no web page's")
)

// follow goes after redirects. Each step is held to its site's robots.txt, unless that is what is asked for.
func (c *client) follow(ctx context.Context, u *url.URL, most int64, obey bool) (*url.URL, response, error) {
	for range maxRedirects + 1 {
		if !address.IsWeb(u.String()) || u.User != nil {
			return u, response{}, errScheme
		}
		var site robots
		if obey {
			if site = c.robotsOf(ctx, u); !site.allows(u.RequestURI()) {
				return u, response{}, errDisallowed
			}
		}
		r, err := c.ask(ctx, u, most, site.delay)
		if wait := r.retryAfter(); wait > 0 && wait <= longestWait {
			r, err = c.ask(ctx, u, most, site.delay)
		}
		target := r.header.Get("Location")
		if err != nil || r.status/100 != 3 || target == "" {
			return u, r, err
		}
		next, err := u.Parse(target)
		if err != nil {
			return u, r, errScheme
		}
		u = next
	}
	return u, response{}, errRedirects
}

// robotsOf allows all where there is no file. If the site is down, the request for the page will say so.
func (c *client) robotsOf(ctx context.Context, u *url.URL) robots {
	file := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}
	return c.robots.Of(file.String(), func() robots {
		_, r, _ := c.follow(ctx, file, maxRobots, false)
		return parseRobots(string(r.body))
	})
}

// get gives a page as it is to be saved.
func (c *client) get(ctx context.Context, cited string) page.Saved {
	s := page.Saved{URL: cited}
	// The abstract seldom holds what a paper is cited for.
	first, err := url.Parse(strings.Replace(cited, "arxiv.org/abs/", "arxiv.org/pdf/", 1))
	if err != nil {
		s.Problem, s.Detail = page.Unreachable, "it is not a valid URL"
		return s
	}
	last, r, err := c.follow(ctx, first, page.MaxSize, true)
	if s.Status, s.Type = r.status, mask.Redact(text.Valid(r.header.Get("Content-Type"))); last != first {
		s.Final = mask.Redact(last.String())
	}
	switch {
	case errors.Is(err, errPrivate):
		s.Problem = page.Private
	case errors.Is(err, errDisallowed):
		s.Problem = page.Disallowed
	case err != nil:
		s.Problem, s.Detail = page.Unreachable, mask.Redact(text.Valid(causeOf(err)))
	case last != first && isLogin(last) && !isLogin(first):
		s.Problem = page.Blocked
	case page.ProblemOf(r.status) != "":
		s.Problem, s.Detail = page.ProblemOf(r.status), fmt.Sprint("HTTP ", r.status)
	case address.IsHome(last.String()) && !address.IsHome(cited) && address.Host(address.Key(last.String())) == address.Host(address.Key(cited)):
		s.Problem = page.SentHome
	case r.tooLarge:
		s.Problem = page.TooLarge
	default:
		content := page.Extract(r.body, s.Type).Checked()
		s.BodyDigest, s.Text, s.Problem, s.Detail = digest.Hex(r.body), mask.Redact(text.Valid(content.Text)), content.Problem, content.Detail
	}
	return s
}

func isLogin(u *url.URL) bool {
	return slices.ContainsFunc(token.LowerWords(u.Host+u.Path), func(word string) bool {
		return slices.Contains([]string{"login", "signin", "sso", "authwall", "consent"}, word)
	})
}

func causeOf(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return "its name does not resolve: " + lookup.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "no answer in time"
	}
	return err.Error()
}
