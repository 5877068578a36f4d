package address_test

import (
	"net/netip"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/web/address"
)

func TestIn(t *testing.T) {
	for text, want := range map[string][]string{
		"See https://a.test/x.":                       {"https://a.test/x"},
		"(https://a.test/wiki/Go_(game)), and":        {"https://a.test/wiki/Go_(game)"},
		`{"url":"https://a.test/1"},"http://b.test"`:  {"https://a.test/1", "http://b.test"},
		"来源：https://a.test/中文。其他":                     {"https://a.test/中文"},
		`[https://a.test/a\_b](https://a.test/a_b)**`: {`https://a.test/a\_b`, "https://a.test/a_b"},
		"httpd and https:// alone":                    nil,
	} {
		var got []string
		for at := range address.In(text) {
			got = append(got, text[at.Start:at.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestKey(t *testing.T) {
	for url, want := range map[string]string{
		"HTTP://WWW.A.test:80/Path/?utm_source=chatgpt.com#:~:text=x": "a.test/Path",
		"https://a.test/p?b=2&a=1&gclid=x":                            "a.test/p?a=1&b=2",
		"https://a.test/caf%C3%A9/index.html":                         "a.test/café",
		"https://a.test/#/route":                                      "a.test#/route",
		"https://arxiv.org/pdf/2401.12345v2.pdf":                      "arxiv.org/abs/2401.12345",
		"http://dx.doi.org/10.1000/ABC":                               "doi.org/10.1000/abc",
		"https://raw.githubusercontent.com/o/r/main/a.md":             "github.com/o/r/blob/main/a.md",
	} {
		if got := address.Key(url); got != want {
			t.Errorf("%s: got %s", url, got)
		}
	}
}

func TestIsPublic(t *testing.T) {
	for want, all := range map[bool][]string{
		true: {"203.0.113.7", "2001:db8::1", "::ffff:203.0.113.7", "64:ff9b::cb00:7107"},
		false: {"127.0.0.1", "0.0.0.0", "0.1.2.3", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "255.255.255.255",
			"::", "::1", "fe80::1%eth0", "fd00::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"},
	} {
		for _, ip := range all {
			if address.IsPublic(netip.MustParseAddr(ip)) != want {
				t.Errorf("%s: want %v", ip, want)
			}
		}
	}
}
