package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/web/page"
)

// A site is a server on loopback behind a stand-in network. Whatever address is dialled, the connection goes to that server alone.
type site struct {
	root string
	opts Options

	mu              sync.Mutex
	dialled, served []string
}

const public = "203.0.113.7" // reserved for documentation

func newSite(t *testing.T, handle http.HandlerFunc) *site {
	t.Helper()
	s := &site{root: t.TempDir()}
	note := func(list *[]string, what string) {
		s.mu.Lock()
		defer s.mu.Unlock()
		*list = append(*list, what)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		note(&s.served, r.URL.Path)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	names := map[string][]string{"news.test": {public}, "www.news.test": {public}, "intranet.test": {"10.0.0.5"}, "mixed.test": {public, "192.168.0.9"}}
	s.opts = Options{Timeout: time.Minute, Network: Network{
		Resolve: func(_ context.Context, host string) (ips []netip.Addr, err error) {
			for _, ip := range names[host] {
				ips = append(ips, netip.MustParseAddr(ip))
			}
			if ips == nil {
				err = &net.DNSError{Err: "no such host"}
			}
			return ips, err
		},
		Dial: func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			note(&s.dialled, to.Addr().String())
			return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
		},
	}}
	return s
}

func (s *site) fetch(t *testing.T, url string) (got Outcome) {
	t.Helper()
	if err := Run(t.Context(), []Wanted{{s.root, url}}, s.opts, func(o Outcome) { got = o }); err != nil {
		t.Fatal(err)
	}
	return got
}

func serve(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/robots.txt":
		fmt.Fprint(w, "User-agent: *\nDisallow: /secret\n")
	case "/to":
		http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
	case "/loop":
		http.Redirect(w, r, "/loop", http.StatusFound)
	case "/gone":
		w.WriteHeader(http.StatusGone)
	case "/members":
		w.WriteHeader(http.StatusForbidden)
	case "/huge":
		_, _ = w.Write(make([]byte, page.MaxSize+1))
	case "/hangs":
		<-r.Context().Done()
	default:
		fmt.Fprint(w, "<html><p>Fares rose.")
	}
}

func TestOutcomes(t *testing.T) {
	for path, want := range map[string]page.Problem{"/a": "", "/to?/a": "", "/gone": page.Gone, "/members": page.Blocked, "/to?/login": page.Blocked, "/to?/": page.SentHome, "/to?http://www.news.test/": page.SentHome,
		"/loop": page.Unreachable, "/to?ftp://news.test/a": page.Unreachable, "/huge": page.TooLarge, "/secret/a": page.Disallowed, "/to?/secret": page.Disallowed} {
		s := newSite(t, serve)
		got, saved := s.fetch(t, "http://news.test"+path), page.ReadSaved(s.root, "http://news.test"+path)
		if got.Problem != want || saved.Problem != want || saved.Fetched.IsZero() || slices.Contains(s.served, "/secret") {
			t.Errorf("%s: got %+v, saved %+v", path, got, saved)
		}
		if want == "" && (saved.Text != "Fares rose." || saved.BodyDigest != digest.Hex("<html><p>Fares rose.")) {
			t.Errorf("%s: saved %+v", path, saved)
		}
	}
}

func TestGuard(t *testing.T) {
	for _, url := range []string{"http://10.1.2.3/a", "http://169.254.7.7/a", "http://[::ffff:10.1.2.3]/a", "http://[fe80::7]/a", "http://intranet.test/a", "http://mixed.test/a",
		"http://news.test/to?http://intranet.test/a", "http://news.test/to?http://169.254.7.7/a"} {
		s := newSite(t, serve)
		if got := s.fetch(t, url); got.Problem != page.Private || slices.ContainsFunc(s.dialled, func(ip string) bool { return ip != public }) {
			t.Errorf("%s: got %+v, dialled %v", url, got, s.dialled)
		}
		s.opts.AllowPrivate = true
		if got := s.fetch(t, url); got.Problem != "" {
			t.Errorf("%s, allowed: got %+v", url, got)
		}
	}
}

func TestResumesAndKeepsACopy(t *testing.T) {
	s := newSite(t, serve)
	s.fetch(t, "http://news.test/a")
	if got := s.fetch(t, "http://news.test/a#part"); !got.Kept || !slices.Equal(s.served, []string{"/robots.txt", "/a"}) {
		t.Errorf("got %+v, served %v", got, s.served)
	}
	s.opts.Refresh = true
	s.opts.Network.Dial = func(context.Context, netip.AddrPort) (net.Conn, error) { return nil, errors.New("down") }
	if got := s.fetch(t, "http://news.test/a"); got.Problem != page.Unreachable || page.ReadSaved(s.root, "http://news.test/a").Text != "Fares rose." {
		t.Errorf("got %+v, and the copy is lost", got)
	}
}

func TestTimeout(t *testing.T) {
	s := newSite(t, serve)
	s.opts.Timeout = 50 * time.Millisecond
	if got := s.fetch(t, "http://news.test/hangs"); got.Problem != page.Unreachable || got.Detail != "no answer in time" {
		t.Errorf("got %+v", got)
	}
}

func TestSecretsAreNeitherSentNorSaved(t *testing.T) {
	key := "ghp" + "_x7Kq2LmN9pR4sT6v" + "W8yZ1aB3cD5eF0gH2jK4"
	s := newSite(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "The key is ", key) })
	for _, url := range []string{"http://me:hunter2@news.test/a", "http://news.test/a?token=" + key} {
		if got := s.fetch(t, url); got.Problem != HoldsSecret || len(s.served) > 0 || strings.Contains(got.URL, "hunter2") || strings.Contains(got.URL, key) {
			t.Errorf("got %+v, served %v", got, s.served)
		}
	}
	s.fetch(t, "http://news.test/a")
	if saved := page.ReadSaved(s.root, "http://news.test/a"); saved.Problem != "" || strings.Contains(saved.Text, key) {
		t.Errorf("saved %+v", saved)
	}
}

func TestRobots(t *testing.T) {
	r := parseRobots("User-agent: *\nDisallow: /\n\nUser-agent: other\nUser-agent: Assay # us\nDisallow: /a\nAllow: /a/open\nDisallow: /*.pdf$\nCrawl-delay: 2\n")
	for path, want := range map[string]bool{"/": true, "/a/b": false, "/a/open/c": true, "/x/y.pdf": false, "/x/y.pdf?v=1": true} {
		if r.allows(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
	if r.delay != 2*time.Second {
		t.Errorf("the delay is %v", r.delay)
	}
}
