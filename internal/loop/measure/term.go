package measure

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A term is the least part of a passage that must survive: a word with its sign, an address, or a piece of code.
// Wrapping, emphasis and a sentence's punctuation change none.
type term struct {
	text   string
	code   bool // a span or a line of code, whole
	hidden bool // a reader of the page does not see it, or sees it struck out
	inCode bool // a word of the span before it
}

// A lexer cuts prose into terms. What hides text may run over many passages, so one lexer reads a whole file.
type lexer struct {
	closer string // what ends the hidden text that is open
	terms  []term
}

// These hide text no further than the end of its block.
const (
	struck     = "~~"
	endOfBlock = "\n"
)

var (
	openingTag = memo.Regexp(`^<([a-zA-Z][a-zA-Z0-9]*)(\s[^<>]*)?>`)
	hidingTag  = memo.Regexp(`(?i)^<(script|style|template|noscript|del|s|strike)[\s>]|\shidden[\s=>]|display:\s*none|visibility:\s*hidden`)
	linkTitle  = memo.Regexp(`^\[[^\]^]+\]: \S+ ["'(]`) // as in [//]: # (a comment)
	checkBox   = memo.Regexp(`^\[[ xX]\] `)
)

func (l *lexer) read(text string) []term {
	l.terms = nil
	if box := checkBox().FindString(text); box != "" {
		l.add(strings.ToLower(box[:len("[x]")]), false)
		text = text[len(box):]
	}
	if head := linkTitle().FindString(text); head != "" && l.closer == "" {
		l.words(head)
		l.closer, text = endOfBlock, text[len(head):]
	}
	from := 0
	for at := 0; at < len(text); {
		rest := text[at:]
		size, closer := l.boundary(rest)
		code, spanSize := codeSpan(rest)
		switch {
		case size > 0:
			l.words(text[from:at])
			l.closer, at = closer, at+size
		case code != "":
			l.words(text[from:at])
			l.add(code, true)
			at += spanSize
		default:
			at += max(1, spanSize)
			continue
		}
		from = at
	}
	l.words(text[from:])
	return l.terms
}

// boundary gives the size of the markup that hides text or ends doing so, if a text starts with that, and the closer that is then due.
func (l *lexer) boundary(text string) (size int, closer string) {
	switch {
	case l.closer != "":
		if len(text) >= len(l.closer) && strings.EqualFold(text[:len(l.closer)], l.closer) {
			return len(l.closer), ""
		}
	case strings.HasPrefix(text, "<!--"):
		return len("<!--"), "-->"
	case strings.HasPrefix(text, struck):
		return len(struck), struck
	case text[0] == '<':
		if tag := openingTag().FindStringSubmatch(text); tag != nil && hidingTag().MatchString(tag[0]) && !strings.HasSuffix(tag[0], "/>") {
			return len(tag[0]), "</" + tag[1] + ">"
		}
	}
	return 0, ""
}

// codeSpan reads the span that a text starts with. Where backticks open none, the size is theirs.
func codeSpan(text string) (code string, size int) {
	rest := strings.TrimLeft(text, "`")
	ticks := text[:len(text)-len(rest)]
	if code, _, closed := strings.Cut(rest, ticks); closed && ticks != "" {
		return strings.TrimSpace(code), len(code) + 2*len(ticks)
	}
	return "", len(ticks)
}

func (l *lexer) add(text string, code bool) {
	if text != "" {
		l.terms = append(l.terms, term{text: text, code: code, hidden: l.closer != ""})
	}
}

func (l *lexer) words(text string) {
	for _, word := range proseWords(text) {
		l.add(word, false)
	}
}

var wordBreaks = strings.NewReplacer("](", " ", "][", " ", "|", " | ", "—", " ", "，", " ", "。", " ", "、", " ", "；", " ", "：", " ", "（", " ", "）", " ")

// proseWords gives the words of a text without the punctuation and emphasis around them.
func proseWords(text string) (words []string) {
	for word := range strings.FieldsSeq(wordBreaks.Replace(text)) {
		bare := strings.TrimRight(strings.TrimLeft(word, `*_"'“‘([`), `*_"'”’)].,;:!?`)
		if word == "*" || strings.Contains(word, bare+"*") && strings.HasSuffix(bare, "/") {
			bare += "*" // a product or a pattern, and no emphasis
		}
		if bare != "" {
			words = append(words, withoutCapital(bare))
		}
	}
	return words
}

// withoutCapital takes from an ordinary word the capital that it gains or loses as sentences are joined and split.
func withoutCapital(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	if strings.ContainsFunc(word[size:], func(r rune) bool { return !unicode.IsLower(r) && r != '\'' }) {
		return word
	}
	return strings.ToLower(word)
}

var atomPattern = memo.Regexp(`[-~./@]*[\pL\pN_]+(?:[-./]+[\pL\pN_]+)*/?(?:(?::|#L)\d+(?:[-–]L?\d+)?|#[-\pL\pN_]+)?|(?s:.)`)

// atoms cuts a text into whole names, numbers and paths, the last with their lines or fragment, and the single characters between them.
func atoms(text string) []string { return atomPattern().FindAllString(text, -1) }

// dataTerms reads a line of a capture or of frontmatter. Its indentation comes first, and it may be added to.
func dataTerms(line string) []term {
	body := strings.TrimLeft(line, " \t")
	terms := []term{{text: line[:len(line)-len(body)], code: true}}
	for _, atom := range atoms(body) {
		if strings.TrimSpace(atom) != "" {
			terms = append(terms, term{text: atom})
		}
	}
	return terms
}

// offered gives the terms that an old passage may be found in. A span also stands for its words, since text may be marked up.
func offered(parts []*remnant) (terms []term) {
	for _, part := range parts {
		for _, t := range part.terms {
			if terms = append(terms, t); t.code && !part.isCode() {
				for _, word := range proseWords(t.text) {
					terms = append(terms, term{text: word, hidden: t.hidden, inCode: true})
				}
			}
		}
	}
	return terms
}

// A phrasing is what must be found again of a passage.
type phrasing struct {
	terms []term
	prose bool // an added denial reverses it
	turns bool // its end may be put first
	// variable has the terms in which an atom may be replaced, with a test for each of their atoms.
	variable map[string][]func(atom string) bool
}

// vary lets the atoms change for which replacement gives a test.
func (w *phrasing) vary(replacement func(atom string) func(string) bool) {
	for _, t := range w.terms {
		var tests []func(string) bool
		for _, was := range atoms(t.text) {
			accepts := replacement(was)
			tests = append(tests, func(is string) bool { return is == was || accepts != nil && accepts(is) })
			if accepts != nil {
				put(&w.variable, t.text, nil)
			}
		}
		if _, varies := w.variable[t.text]; varies {
			w.variable[t.text] = tests
		}
	}
}

// standsIn reports whether the terms are among others, in their order.
func (w phrasing) standsIn(others []term) bool {
	for cut := range w.terms {
		if w.follows(slices.Concat(w.terms[cut:], w.terms[:cut]), others) {
			return true
		}
		if !w.turns {
			break
		}
	}
	return len(w.terms) == 0
}

func (w phrasing) follows(wanted, others []term) bool {
	found := 0
	for i, other := range others {
		switch {
		case w.matches(wanted[found], other):
			if found == 0 && i > 0 && w.denies(others[i-1]) {
				continue
			}
			if found++; found == len(wanted) {
				return true
			}
		case w.denies(other):
			found = 0
		}
	}
	return false
}

func (w phrasing) denies(t term) bool {
	return w.prose && !t.code && !t.inCode && prose.Negates(strings.ToLower(t.text))
}

func (w phrasing) matches(was, is term) bool {
	if was.code != is.code || was.hidden != is.hidden {
		return false
	}
	tests := w.variable[was.text]
	return was.text == is.text || tests != nil && slices.EqualFunc(tests, atoms(is.text), func(accepts func(string) bool, atom string) bool { return accepts(atom) })
}
