package mask

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

//go:generate go run -C shapegen .

// A shape is a betterleaks rule for one provider's keys.
//
// The rules are generated into a table because the library is too dear to
// link: its lightest package, config, adds a millisecond to every start of
// assay and takes 12 ms to load the rules. The table is static data, and a
// pattern is compiled only once its keyword stands near something random.
// Package shapegen tests the table against the real library.
type shape struct {
	id, kind   string
	keywords   []string // none if the shape is only searched for as a companion
	pattern    string
	group      int      // the secret's group; zero means the first that matched
	reach      int      // how far past a keyword a match can end
	open       bool     // a match can be longer than that
	distant    bool     // the keyword belongs to a companion
	sure       bool     // the library's confidence is high
	public     bool     // an id or address, not a secret
	companions []string // the other parts of the credential
	except     string   // a pattern for values to let pass
	examples   []string // digests of keys that the provider has published
}

const (
	keywordLead    = 80   // how far before its keyword a match can start
	companionReach = 1000 // how far apart the parts of a credential can stand
	maxTokenLength = 1 << 14
)

var compiled [len(shapes)]struct {
	once            sync.Once
	pattern, except *regexp.Regexp
}

func patterns(i int) (pattern, except *regexp.Regexp) {
	c := &compiled[i]
	c.once.Do(func() {
		c.pattern = regexp.MustCompile(shapes[i].pattern)
		if shapes[i].except != "" {
			c.except = regexp.MustCompile(shapes[i].except)
		}
	})
	return c.pattern, c.except
}

// queueShape joins the windows around nearby keywords, so that a pattern reads each byte once.
func (s *scanner) queueShape(i, at int) {
	// Short keywords turn up by chance in encoded data; no key has its own that far in.
	const deep = 120
	if at-backUpTo(s.text, at, deep, isBase64) == deep {
		return
	}
	if s.windows == nil {
		s.windows = map[int]span.Span{}
	}
	lead := keywordLead
	if shapes[i].distant {
		lead = companionReach
	}
	window, open := s.windows[i]
	if open && at-lead > window.End {
		s.searchShape(i, window)
		open = false
	}
	if !open {
		start := max(0, at-lead)
		window.Start = backUpTo(s.text, start, min(start-window.End, shapes[i].reach), isToken)
	}
	if end := min(len(s.text), at+shapes[i].reach+1+lead-keywordLead); end > window.End {
		window.End = end
		// Read a long key to its end, but not whatever else the window ends in.
		if shapes[i].open && backUpTo(s.text, end, end-at, isToken) <= at+keywordLead {
			window.End = forwardUpTo(s.text, end, maxTokenLength, isToken)
		}
	}
	s.windows[i] = window
}

func (s *scanner) searchQueuedShapes() {
	for _, i := range slices.Sorted(maps.Keys(s.windows)) {
		s.searchShape(i, s.windows[i])
	}
}

func (s *scanner) searchShape(i int, window span.Span) {
	if !holdsNoise(s.at(window)) {
		return
	}
	var keys []span.Span
	sure := shapes[i].sure
	s.eachShapeMatch(i, window, func(whole, key span.Span) {
		if s.plausibleKey(i, whole, key) {
			keys = append(keys, key)
		}
	})
	if len(keys) == 0 {
		return
	}
	// Half a credential opens nothing by itself.
	around := span.Of(max(0, keys[0].Start-companionReach), min(len(s.text), keys[len(keys)-1].End+companionReach))
	for _, id := range shapes[i].companions {
		sure = s.searchCompanion(id, around) && sure
	}
	for _, key := range keys {
		s.addShape(i, key, sure)
	}
}

func (s *scanner) searchCompanion(id string, around span.Span) (found bool) {
	i, known := slices.BinarySearchFunc(shapes[:], id, func(s shape, id string) int { return strings.Compare(s.id, id) })
	if !known {
		return false
	}
	s.eachShapeMatch(i, around, func(whole, key span.Span) {
		if shapes[i].public {
			found = true
		} else if s.plausibleKey(i, whole, key) {
			found = true
			s.addShape(i, key, true)
		}
	})
	return found
}

func (s *scanner) addShape(i int, key span.Span, sure bool) {
	s.add(Key, shapes[i].kind, key, sure).Shape = shapes[i].id
}

func (s *scanner) eachShapeMatch(i int, window span.Span, visit func(whole, key span.Span)) {
	pattern, _ := patterns(i)
	for _, groups := range pattern.FindAllStringSubmatchIndex(blankEscapes(s.at(window)), -1) {
		g := shapes[i].group
		for n := 1; g == 0 && 2*n < len(groups); n++ {
			if groups[2*n+1]-groups[2*n] >= minGroupLength {
				g = n
			}
		}
		key := span.Of(window.Start+groups[2*g], window.Start+groups[2*g+1])
		if groups[2*g] >= 0 {
			visit(span.Of(window.Start+groups[0], window.Start+groups[1]), s.withoutAddress(key))
		}
	}
}

// minGroupLength passes over the groups that some patterns use only for alternatives.
const minGroupLength = 12

// withoutAddress drops the public start of a webhook URL, which a mask would hide everywhere.
func (s *scanner) withoutAddress(key span.Span) span.Span {
	if host := strings.Index(s.at(key), ".com/"); host >= 0 {
		path := key.Start + host + len(".com/")
		key.Start = path + strings.IndexByte(s.text[path:key.End], '/') + 1
	}
	return key
}

// blankEscapes makes a word boundary of the \n or %20 that precedes a key in JSON or a URL.
func blankEscapes(text string) string {
	return escapeBlanker().Replace(text)
}

var escapeBlanker = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\n`, "  ", `\r`, "  ", `\t`, "  ", "%20", "   ", "%22", `  "`, "%3D", "  =")
})

// holdsNoise spares plain prose the compiling of a pattern.
func holdsNoise(text string) (found bool) {
	eachToken(text, span.Of(0, len(text)), 8, func(token span.Span) {
		found = found || keyLike(text[token.Start:token.End])
	})
	return found
}

// keyLike asks less than random does, since a key's format speaks for it and its prefix may be words.
func keyLike(value string) bool {
	odd, pairs := oddPairs(value)
	capitals := len(value) >= 20 && all(value, func(c byte) bool { return isUpper(c) || isDigit(c) })
	return odd >= 4 && odd*5 >= pairs || odd >= 16 || odd >= 2 && capitals
}

// plausibleKey stands in for the library's entropy and tokenizer filters. The
// first drop some real keys by chance, and the second takes long to load.
func (s *scanner) plausibleKey(i int, whole, key span.Span) bool {
	value := s.at(key)
	if !keyLike(value) || placeholder(value) || s.insideBlob(whole) {
		return false
	}
	// A whole key may stand before an ellipsis, but the end of a JWT or a short key cannot be told.
	if s.cutShort(key) && (len(value) < 36 || strings.HasPrefix(value, "eyJ")) {
		return false
	}
	// A provider's name alone does not make a key of a commit hash or an id.
	if all(value, isHex) || isUUID(value) {
		label := s.text[backUpTo(s.text, key.Start, 60, func(c byte) bool { return c != '\n' }):key.Start]
		if !strutil.ContainsAny(strings.ToLower(label), "key", "token", "secret", "pass", "auth", "private", "access") || namesPublicValue(label) {
			return false
		}
	}
	_, except := patterns(i)
	return (except == nil || !except.MatchString(value)) && !slices.Contains(shapes[i].examples, shortDigest(value))
}

// insideBlob reports whether a match is a chance stretch of encoded data.
func (s *scanner) insideBlob(match span.Span) bool {
	const enough = 40
	encoded := func(c byte) bool { return isBase64(c) || c == '-' || c == '_' }
	before := s.text[backUpTo(s.text, match.Start, enough, encoded):match.Start]
	after := s.text[match.End:forwardUpTo(s.text, match.End, enough, encoded)]
	if !encoded(s.text[match.End-1]) {
		after = ""
	}
	blob := before + after
	return len(blob) >= enough && random(blob) && some(blob, isUpper) && !strings.Contains(s.at(match), "_") &&
		all(s.text[match.Start:match.End-1], encoded)
}

// readPrefixed reads a key that has a well-known prefix but no shape's length,
// since providers change their formats and others imitate them.
func (s *scanner) readPrefixed(at int) {
	if at < s.prefixedEnd || isToken(byteAt(s.text, at-1)) && byteAt(s.text, at-2) != '\\' {
		return
	}
	key := span.Of(at, forward(s.text, at, func(c byte) bool { return isName(c) && c != '.' }))
	s.prefixedEnd = key.End
	if s.opaque(key, 32) && (mixed(s.at(key)) || all(s.at(key)[len("sk-"):], isHex)) {
		s.add(Generic, "API key", key, false)
	}
}

// shortDigest stands in baselines and in the table of shapes, so it never changes.
func shortDigest(text string) string { return digest.Short(text, 24) }
