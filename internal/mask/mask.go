package mask

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/sys/span"
)

const (
	marker = "<redacted>"
	// fragment is the length from which part of a secret is hidden: the bytes of a uint64.
	fragment = 8
)

// A Mask hides the secrets that it has learnt, and fragments of them, wherever
// they turn up: a checker may print a token split from a claim, or an excerpt
// cut in the middle, where no scan would know it. A Mask never changes, and a
// nil one has learnt nothing.
type Mask struct {
	parent    *Mask
	fragments map[uint64]struct{} // every stretch of eight bytes, in lower case
	short     []string            // secrets of less than that, in lower case
	values    []string            // of a file of credentials, which are hidden only whole
}

// New returns a mask for the secrets in texts.
func New(texts ...string) *Mask { return new(Mask).With(texts...) }

// Redact returns s without the secrets that can be recognised in it.
func Redact(s string) string { return New(s).Apply(s) }

// With returns a mask that also knows the secrets in texts.
func (m *Mask) With(texts ...string) *Mask {
	wider := &Mask{}
	for _, text := range texts {
		for _, match := range Scan(text) {
			wider.learnForms(text[match.Start:match.End])
		}
		eachStray(text, wider.learn)
	}
	if wider.empty() {
		return m
	}
	if !m.empty() {
		wider.parent = m
	}
	return wider
}

func (m *Mask) empty() bool {
	return m == nil || m.fragments == nil && m.short == nil && m.values == nil
}

// learnForms learns a secret as written and as decoded.
func (m *Mask) learnForms(secret string) {
	m.learn(secret)
	if plain := unescape(secret, "").text; plain != secret && plain != "" {
		m.learn(plain)
	}
	if decoded, err := url.PathUnescape(secret); err == nil && decoded != secret {
		m.learn(decoded)
	}
	if _, pass, ok := basicCredentials(secret); ok && len(pass) >= fragment {
		m.learn(pass)
	}
}

func (m *Mask) learn(secret string) {
	if len(secret) < fragment {
		folded := []byte(secret)
		for i, c := range folded {
			folded[i] = lower(c)
		}
		m.short = append(m.short, string(folded))
		return
	}
	if m.fragments == nil {
		m.fragments = map[uint64]struct{}{}
	}
	var last uint64
	for i := range len(secret) {
		if last = last<<8 | uint64(lower(secret[i])); i >= fragment-1 {
			m.fragments[last] = struct{}{}
		}
	}
}

// eachStray visits what may be a secret whose context was cut off, when text is
// a few lines of a file: lines from the middle of a PEM block, and random
// values in the rows of a table whose header is missing.
func eachStray(text string, visit func(string)) {
	for line := range strings.Lines(text) {
		line = strings.Trim(line, " \t\r\n>")
		switch {
		case len(line) >= minKeyBody && len(line) <= 76 && all(line, isBase64) && mixed(line):
			visit(line)
		case strings.HasPrefix(line, "|") && !all(line, oneOf("|-: ")):
			eachToken(line, span.Of(0, len(line)), 20, func(token span.Span) {
				if value := line[token.Start:token.End]; mixed(value) && random(value) && !publicValue(value) {
					visit(value)
				}
			})
		default:
			return
		}
	}
}

// Apply replaces with <redacted> all that the mask has learnt, and the password of any URL.
func (m *Mask) Apply(s string) string {
	s = m.Replace(s, marker)
	s = replaced(s, placedPasswords(s), func(span.Span) string { return marker })
	for ; m != nil; m = m.parent {
		for _, value := range m.values {
			s = hideValue(s, value)
		}
	}
	return s
}

// Subject hides only the secrets that a scan reports. It is for the text that names a finding, which
// is never shown, and must stay the same for a baseline to match.
func (m *Mask) Subject(s string) string { return m.Replace(s, marker) }

// Replace puts a marker in place of each stretch of s that is a learnt secret, or
// eight bytes or more of one, in any case.
func (m *Mask) Replace(s, marker string) string {
	if m.empty() {
		return s
	}
	var out strings.Builder
	var last uint64
	done := 0 // s[:done] has been written or hidden
	for i := range len(s) {
		last = last<<8 | uint64(lower(s[i]))
		length := m.hidden(s[:i+1], last)
		if length == 0 {
			continue
		}
		start := backUpTo(s, i+2-length, utf8.UTFMax-1, isContinuation) - 1
		if start > done || done == 0 {
			out.WriteString(s[done:max(start, done)])
			out.WriteString(marker)
		}
		done = forwardUpTo(s, i+1, utf8.UTFMax-1, isContinuation)
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}

func isContinuation(c byte) bool { return !utf8.RuneStart(c) }

// hidden returns how many bytes at the end of s are secret; last holds its last eight.
func (m *Mask) hidden(s string, last uint64) (length int) {
	for ; m != nil; m = m.parent {
		if _, known := m.fragments[last]; known && len(s) >= fragment {
			return fragment
		}
		for _, secret := range m.short {
			if len(secret) <= len(s) && hasPrefixFold(s[len(s)-len(secret):], secret) {
				length = max(length, len(secret))
			}
		}
	}
	return length
}

// Hide is Apply that also hides what a scan of s finds. It is for any field of a report, so unlike
// Redact it does not take s for lines that were cut from a file, in which a long plain name looks like a key.
func (m *Mask) Hide(s string) string {
	if m.empty() && isPlain(s) {
		return s
	}
	if matches := Scan(s); len(matches) > 0 {
		m = &Mask{parent: m}
		for _, match := range matches {
			m.learnForms(s[match.Start:match.End])
		}
	}
	return m.Apply(s)
}
