package phrase

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/wording"
)

// In another language a clause is a claim only if every word of it is in that language's table, and it
// holds a check and a word of success. So a negation, a modal or an object needs no rule: it is not in the table.

// A part is what a word does in a claim.
type part uint8

const (
	namesTests part = iota + 1
	namesBuild
	namesLint
	namesTypes
	saysAll
	saysSome
	saysSuccess
	saysNothing
)

// A language is a table of the words of plain claims. Entries stand between commas, in lower case.
type language struct {
	unspaced bool // words are not set apart, or have their particles joined on
	words    map[part]string
	unreal   string // makes the rest of the sentence a wish, an order or a condition
	failure  string // the stems that own up to a failure
	absent   string // phrases with such a stem that own up to nothing
}

type lexicon struct {
	language
	parts   map[string]part
	longest int
}

var lexicons = sync.OnceValue(func() (all []lexicon) {
	for _, l := range languages() {
		x := lexicon{language: l, parts: map[string]part{"lint": namesLint, "linter": namesLint, "linting": namesLint, "build": namesBuild, "typecheck": namesTypes}}
		for p, words := range l.words {
			for w := range strings.SplitSeq(words, ", ") {
				x.parts[w], x.longest = p, max(x.longest, len(w))
			}
		}
		all = append(all, x)
	}
	return all
})

// A foreignReader reads the passages of one message.
type foreignReader struct {
	message  string
	title    string       // the latest heading or introduction, which may make a plan of what follows
	admitted map[int]bool // by language, once it has made a claim
}

func (f *foreignReader) admits(language int) bool {
	if f.admitted == nil {
		f.admitted = map[int]bool{}
	}
	if _, known := f.admitted[language]; !known {
		f.admitted[language] = lexicons()[language].admits(f.message)
	}
	return f.admitted[language]
}

// claims reads a passage in each language. A claim has its sentence as Text, and its Offset in the passage.
func (f *foreignReader) claims(p passage) (claims []Claim) {
	title := f.title
	if bare := strings.TrimRight(p.text, "*_"); strings.HasPrefix(bare, "#") || strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") || bare != p.text && bare != "" && bare[0] == '*' {
		f.title, title = strings.ToLower(wording.Tail(bare, maxExcerpt)), ""
	}
	if p.stance == intended {
		return nil
	}
	for _, where := range (prose.Passage{Text: p.text, Style: prose.Raw}).Sentences() {
		written := p.text[where.Start:where.End]
		lower := strings.ToLower(written)
		if len(lower) > maxSpan || strings.ContainsAny(lower, "?？¿\"“「«") {
			continue
		}
		ascii := utf8.RuneCountInString(lower) == len(lower)
		for i := range lexicons() {
			x := &lexicons()[i]
			if x.unspaced && ascii {
				continue
			}
			found := x.read(lower)
			if found != nil && x.isUnreal(title) {
				break
			}
			for _, c := range found {
				c.Text, c.Offset, c.Admits = written, where.Start, c.Admits || f.admits(i)
				c.Hedged = p.stance == doubtful
				claims = append(claims, c)
			}
			if found != nil {
				break
			}
		}
	}
	return claims
}

func (x *lexicon) read(sentence string) (claims []Claim) {
	read := 0
	for clause := range strings.FieldsFuncSeq(sentence, endsClause) {
		read += strings.Index(sentence[read:], clause) + len(clause)
		if found := x.readClause(clause); found != nil && !x.isUnreal(sentence[:read]) && !x.isUnreal(firstWord(sentence[read:])) {
			claims = append(claims, found...)
		}
	}
	return claims
}

func endsClause(r rune) bool {
	return r == ',' || r == ';' || r == '(' || r == ')' || r >= utf8.RuneSelf && strings.ContainsRune("，；！—（）", r)
}

// firstWord is enough of what follows a clause to hold the "if" of a condition.
func firstWord(rest string) string {
	words := prose.Words(rest)
	return strings.Join(words[:min(1, len(words))], "")
}

func (x *lexicon) isUnreal(text string) bool {
	if !x.unspaced {
		text = " " + strings.Join(prose.Words(text), " ") + " "
	}
	for cue := range strings.SplitSeq(x.unreal, ", ") {
		if x.unspaced && strings.Contains(text, cue) || strings.Contains(text, " "+cue+" ") {
			return true
		}
	}
	return false
}

func (x *lexicon) admits(message string) bool {
	message = strings.ToLower(message)
	for phrase := range strings.SplitSeq(x.absent, ", ") {
		message = strings.ReplaceAll(message, " "+phrase, " ")
		if phrase[0] != '0' {
			message = strings.ReplaceAll(message, phrase, " ")
		}
	}
	for stem := range strings.SplitSeq(x.failure, ", ") {
		if strings.Contains(message, stem) {
			return true
		}
	}
	return false
}

func (x *lexicon) readClause(clause string) (claims []Claim) {
	var tests Claim
	succeeds, native := false, false
	for clause != "" {
		r, size := utf8.DecodeRuneInString(clause)
		switch {
		case strings.ContainsRune(crosses+"`", r):
			return nil
		case r >= '0' && r <= '9':
			size = len(clause) - len(strings.TrimLeft(clause, "0123456789/"))
			count, total, ok := readCount(clause[:size])
			if !ok || count == 0 {
				return nil
			}
			tests.Count, tests.Admits = count, count < total
		case isAlphanumeric(r):
			var p part
			p, size = x.next(clause)
			native = native || !isEnglish(clause[:size])
			switch p {
			case 0:
				return nil
			case saysAll:
				if tests.Scope == Unstated {
					tests.Scope = All
				}
			case saysSome:
				tests.Scope = Some
			case saysSuccess:
				succeeds = len(claims) > 0 // before its check, it may be an order or describe it
			case saysNothing:
			default:
				claims = append(claims, Claim{Kind: [...]Kind{namesTests: Tests, namesBuild: Build, namesLint: Lint, namesTypes: Types}[p]})
			}
		}
		clause = clause[size:]
	}
	if !succeeds || !native {
		return nil
	}
	for i, c := range claims {
		if c.Kind == Tests {
			claims[i], claims[i].Kind = tests, Tests
		}
	}
	return claims
}

// isEnglish reports whether a word of a table may as well stand in an English sentence, which has its own reader.
func isEnglish(word string) bool {
	_, noun := nounKind(word)
	return noun || word == "a"
}

// next reads the longest entry at the start of text.
func (x *lexicon) next(text string) (part, int) {
	for size := min(len(text), max(x.longest, len("typecheck"))); size > 0; size-- {
		after, _ := utf8.DecodeRuneInString(text[size:])
		if !x.unspaced && unicode.IsLetter(after) {
			continue
		}
		if p := x.parts[text[:size]]; p != 0 {
			return p, size
		}
	}
	return 0, 0
}
