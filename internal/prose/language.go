package prose

import "unicode"

func isUnspaced(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// A Language gathers the signs of what a text is written in.
type Language struct{ english, other int }

// Add counts the words of a sentence.
func (l *Language) Add(r Reading) {
	for _, w := range r.Words {
		l.AddWord(w.Text)
	}
}

// AddWord counts a word in lower case.
func (l *Language) AddWord(word string) {
	switch word {
	case "the", "and", "of", "to", "is", "for", "with", "that", "are", "from", "this", "by", "on", "it", "not", "when":
		l.english++
	case "ich", "habe", "je", "j'ai", "der", "das", "und", "nicht", "ist", "mit", "für", "wird", "werden", "unter", "le", "les", "des", "une", "est", "pour", "dans", "pas", "avec",
		"el", "los", "las", "una", "que", "para", "con", "por", "del", "de", "não", "uma", "com", "il", "che", "della", "non", "het", "een", "niet", "van",
		"och", "att", "inte", "się", "nie", "jest", "dla", "ve", "bir", "için", "yang", "untuk", "dan", "và", "của", "không":
		l.other++
	default:
		if hasOtherScript(word) {
			l.other++
		}
	}
}

// Unfamiliar reports whether the text may have cues that the table lacks.
func (l Language) Unfamiliar() bool { return 2*l.other > l.english }

func hasOtherScript(word string) bool {
	const afterLatin = 0x370
	for _, r := range word {
		if r >= afterLatin && unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek) {
			return true
		}
	}
	return false
}
