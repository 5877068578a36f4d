package project

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A version is its numbers, as many as were written.
type version []int

var versionShape = memo.Regexp(`([<>=!~^]*)\s*v?(\d+(?:\.\d+)*)(\.[x*])?[\w.+-]*`)

func parseVersion(text string) (v version) {
	for part := range strings.SplitSeq(text, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		v = append(v, n)
	}
	return v
}

// compare goes as far as both are written, and says at which number they part.
func (v version) compare(w version) (order, at int) {
	for i := range min(len(v), len(w)) {
		if v[i] != w[i] {
			return v[i] - w[i], i
		}
	}
	return 0, 0
}

// A bound is the oldest version that a manifest allows, and how many of its numbers a later one must keep.
type bound struct {
	oldest version
	kept   int
}

func boundsOf(versions string) (bounds []bound) {
	if strings.ContainsAny(versions, ":/") {
		return nil // a path, an address or a catalogue
	}
	for _, found := range versionShape().FindAllStringSubmatch(versions, -1) {
		b := bound{oldest: parseVersion(found[2])}
		switch operator := found[1]; {
		case len(b.oldest) == 0, strings.HasPrefix(operator, "<"), operator == "!=":
			continue
		case strings.HasPrefix(operator, ">"):
		case operator == "^":
			b.kept = 1 + max(0, slices.IndexFunc(b.oldest, func(n int) bool { return n > 0 }))
		case operator == "~":
			b.kept = min(2, len(b.oldest))
		case operator == "~=", operator == "~>":
			b.kept = max(1, len(b.oldest)-1)
		default:
			b.kept = len(b.oldest)
		}
		bounds = append(bounds, b)
	}
	return bounds
}

// A Stated is a version that a text gives to a product.
type Stated struct {
	IsServer         bool // it is the release of a server, and not of its client
	Product, Version string
	OrLater          bool
}

// Version rules on a stated version, if the product is one that the project depends on.
func (p *Project) Version(stated Stated) (r Ruling, known bool) {
	if stated.IsServer {
		return p.server(stated)
	}
	r, declared := Ruling{Kind: Version, Word: stated.Version}, p.declared(false)
	found := declared.find(stated.Product)
	if found == nil {
		return r.malformed(declared.broken, declared.err), declared.err != nil
	}
	if r = stated.against(r, found); r.Verdict == Holds || found[0].Toolchain {
		return r, true
	}
	// A manifest gives a range, and the lock file what is in use.
	if locked := p.declared(true).find(found[0].Name); locked != nil {
		if byLock := stated.against(r, locked); byLock.Verdict == Holds || r.Verdict == Unchecked {
			r = byLock
		}
	}
	if r.Verdict == Fails && declared.err != nil {
		return r.malformed(declared.broken, declared.err), true
	}
	return r, true
}

// against lets any one of the declarations bear the claim out. The nearest miss grades a failure.
func (s Stated) against(r Ruling, found []declaration) Ruling {
	claimed, failure, allowed, nearest := parseVersion(s.Version), r.unchecked(NoVersion), false, -1
	for _, d := range found {
		for _, b := range boundsOf(d.Versions) {
			order, at := claimed.compare(b.oldest)
			within := order > 0 && at >= b.kept
			switch {
			case order == 0, d.Toolchain && within, s.OrLater && order < 0 && (!d.Toolchain || b.kept > 0):
				return r.holds(d.in)
			case within:
				allowed = true
			case at > nearest:
				nearest = at
				failure = r.fails(d.in, "%s has %s %s, not %s", d.in, d.Name, d.Versions, s.Version)
				failure.Doubt, failure.instead = doubtAt(at, d, b.oldest), d.Dependency
			}
		}
	}
	if allowed {
		return r.unchecked(NoVersion)
	}
	return failure
}

// doubtAt makes a warning of a release that differs, and a note of its later numbers.
func doubtAt(at int, d declaration, actual version) int {
	if at == 0 || at == 1 && (actual[0] == 0 || d.Toolchain && wordlist.In(d.Name, "go python ruby rust") || wordlist.In(normal(d.Name), "typescript django rails kotlin")) {
		return 1
	}
	return 2
}
