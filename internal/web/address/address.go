// Package address finds the addresses of web pages in a text, and says when two mean the same page.
package address

import (
	"iter"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

// IsWeb reports whether a text starts as the URL of a page does.
func IsWeb(text string) bool {
	start := strings.ToLower(text[:min(len(text), len("https://"))])
	return start == "https://" || strings.HasPrefix(start, "http://")
}

// In gives the URLs of a text, without the punctuation around them.
func In(text string) iter.Seq[span.Span] {
	return func(yield func(span.Span) bool) {
		for from := 0; ; {
			at := strings.Index(text[from:], "http")
			if at < 0 {
				return
			}
			start := from + at
			if from = start + len("http"); !IsWeb(text[start:]) {
				continue
			}
			end := start + length(text[start:])
			if from = max(from, end); end-start > len("https://") && !yield(span.Of(start, end)) {
				return
			}
		}
	}
}

// length lets a URL hold the round brackets that it opens, as Wikipedia's do.
func length(text string) int {
	const longest = 4096
	end, depth := 0, 0
	for end < min(len(text), longest) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if r == '\\' && end+1 < len(text) && strings.IndexByte("_&#~=-.", text[end+1]) >= 0 { // escaped for Markdown
			end += 2
			continue
		}
		if r <= ' ' || strings.ContainsRune("\"<>`|\\[]", r) || r >= utf8.RuneSelf && !unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Pd) || r == '—' || r == ')' && depth == 0 {
			break
		}
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		end += size
	}
	return len(strings.TrimRight(text[:end], ".,;:!?*'("))
}

// Unescape undoes what Markdown does to a URL.
func Unescape(written string) string {
	return strings.ReplaceAll(strings.ReplaceAll(written, `\`, ""), "&amp;", "&")
}

var identifier = memo.Regexp(`(?i)\b(?:doi:? ?(10\.\d{4,9}/[^\s"<>\[\]]+)|arxiv:? ?(\d{4}\.\d{4,5}(?:v\d+)?))`)

// MayHoldIdentifier spares most texts the search for a DOI or an arXiv id.
func MayHoldIdentifier(text string) bool {
	return slices.ContainsFunc([]string{"doi", "DOI", "arXiv", "arxiv", "ArXiv"}, func(word string) bool { return strings.Contains(text, word) })
}

// Identifiers gives each DOI and arXiv id of a text, with the URL that it stands for.
func Identifiers(text string) iter.Seq2[span.Span, string] {
	return func(yield func(span.Span, string) bool) {
		if !MayHoldIdentifier(text) {
			return
		}
		for _, m := range identifier().FindAllStringSubmatchIndex(text, -1) {
			prefix, id := "https://arxiv.org/abs/", span.Of(m[4], m[5])
			if m[2] >= 0 {
				prefix, id = "https://doi.org/", span.Of(m[2], m[2]+length(text[m[2]:m[3]]))
			}
			if !yield(span.Of(m[0], id.End), prefix+text[id.Start:id.End]) {
				return
			}
		}
	}
}

var arxivPath = memo.Regexp(`^/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?$`)

// Key is the same for the spellings of one page: with any scheme, fragment or tracking, and a paper's abstract with its PDF.
func Key(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" {
		before, _, _ := strings.Cut(address, "#")
		return before
	}
	host, path := strings.TrimPrefix(strings.ToLower(u.Host), "www."), strings.TrimRight(strings.TrimSuffix(u.Path, "/index.html"), "/")
	host = strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80")
	switch host {
	case "doi.org", "dx.doi.org":
		return "doi.org" + strings.ToLower(path)
	case "arxiv.org", "export.arxiv.org":
		if m := arxivPath().FindStringSubmatch(path); m != nil {
			return "arxiv.org/abs/" + m[1]
		}
	case "raw.githubusercontent.com":
		if parts := strings.SplitN(strings.Replace(path, "/refs/heads/", "/", 1), "/", 4); len(parts) == 4 {
			host, path = "github.com", strings.Join(slices.Insert(parts, 3, "blob"), "/")
		}
	}
	query := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), isTracking)
	if slices.Sort(query); len(query) > 0 {
		path += "?" + strings.Join(query, "&")
	}
	// In some applications the fragment is the route.
	if strings.HasPrefix(u.Fragment, "/") || strings.HasPrefix(u.Fragment, "!/") {
		path += "#" + u.Fragment
	}
	return host + path
}

func isTracking(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	return strings.HasPrefix(name, "utm_") || slices.Contains([]string{"", "gclid", "fbclid", "msclkid", "srsltid", "mc_cid", "mc_eid", "ref_src"}, name)
}

// Host gives the host of a key.
func Host(key string) string { return key[:strings.IndexAny(key+"/", "/?#")] }

// IsHome reports whether a URL names a site, and no page of it.
func IsHome(address string) bool { return !strings.ContainsAny(Key(address), "/?") }

// IsLocal reports whether a URL is of the reader's own machine or network.
func IsLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := strings.ToLower(u.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return !IsPublic(ip)
	}
	return !strings.Contains(host, ".") || slices.Contains([]string{"localhost", "local", "internal", "lan"}, host[strings.LastIndexByte(host, '.')+1:])
}

// IsPlaceholder reports whether a URL is a pattern or the customary example.
func IsPlaceholder(address string) bool {
	host := "." + Host(Key(address))
	return strings.ContainsAny(address, "{$…*") || strings.HasSuffix(address, "...") || strings.HasPrefix(host, ".your") ||
		strings.HasSuffix(host, ".example.com") || strings.HasSuffix(host, ".example.org") || strings.HasSuffix(host, ".example.net")
}

// IsPublic reports whether an address is one of the open internet, as IANA's registries of special purposes have it.
func IsPublic(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	in := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip) })
	}
	switch {
	case in("64:ff9b::/96"): // a gateway translates it
		return IsPublic(netip.AddrFrom4([4]byte(ip.AsSlice()[12:])))
	case ip.Is6():
		return in("2000::/3") && !in("2001::/23", "2002::/16") // those two tunnel to any IPv4 address
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !in("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "168.63.129.16/32")
}
