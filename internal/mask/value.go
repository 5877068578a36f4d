package mask

import (
	"net/url"
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// minOpaque is the length from which a value with no known format can be told from a word.
const minOpaque = 16

// opaque reports whether the value at the span could be a generated secret.
func (s *scanner) opaque(at span.Span, minLength int) bool {
	value := s.at(at)
	return len(value) >= minLength && random(value) && !placeholder(value) && !s.cutShort(at) &&
		!isUUID(value) && !publicValue(value)
}

// cutShort reports whether the writer has left out the rest of the value.
func (s *scanner) cutShort(at span.Span) bool {
	return strutil.HasAnyPrefix(s.text[at.End:], "...", "…", "***", "•", "[...]", "[…]") || strings.Contains(s.at(at), "...")
}

// random reports whether value is something other than words, dates and
// numbers. Generated text has about two odd pairs in three, identifiers one in ten.
func random(value string) bool {
	odd, pairs := oddPairs(value)
	return odd >= 5 && odd*3 >= pairs || odd >= 7 && odd*4 >= pairs && all(value, isAlnum) ||
		len(value) >= 12 && all(value, isHex) && some(value, isLetter)
}

// oddPairs counts the pairs of adjacent letters and digits, and those among
// them that words and identifiers seldom have. Two digits say nothing.
func oddPairs(value string) (odd, pairs int) {
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if !isAlnum(a) || !isAlnum(b) || isDigit(a) && isDigit(b) {
			continue
		}
		pairs++
		var usual bool
		switch {
		case isDigit(a) || isDigit(b):
		case isLower(a) && isUpper(b): // camel case joins words, not single letters
			usual = isLower(byteAt(value, i-2)) && isLetter(byteAt(value, i+1)) && isLetter(byteAt(value, i+2))
		default:
			usual = strings.IndexByte(followers[lower(a)-'a'], lower(b)) >= 0
		}
		if !usual {
			odd++
		}
	}
	return odd, pairs
}

// followers lists, for each letter, those that commonly come next in English and in identifiers.
var followers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklortuy", "adegilorsuy", "abcdefgilmnpqrstvwxy", "aefilortuy",
	"aeghilnorsu", "aeiortu", "abcdefglmnoprstvxz", "aeosu", "aeins", "adefilostuy", "abeilmopsuy",
	"acdefgiklnostuvy", "abcdefgiklmnoprstuvwx", "adehiloprstu", "u", "acdegiklmnorstuvy", "acehiklopstuwy",
	"acehiloprstuy", "abcdegilmnprst", "aeio", "aehinor", "aceipt", "elmnops", "aeo",
}

// placeholder reports whether a person made the value up to stand for a secret.
func placeholder(value string) bool {
	folded := strings.ToLower(value)
	return strutil.ContainsAny(folded, "example", "redacted", "placeholder", "changeme", "sample", "your_", "your-", "xxxxxx", "deadbeef") ||
		strutil.ContainsAny(value, "dummy", "DUMMY", "_fake", "fake_", "-fake", "fake-", "FAKE_", "_FAKE", "_xxxx", "-xxxx", "_XXXX", "-XXXX") ||
		counted(folded) || documented(value)
}

// counted reports whether half of the value repeats or counts up: 0000, abc123, a1b2c3.
func counted(value string) bool {
	covered := 0
	for i := 0; i < len(value); {
		n := max(progression(value[i:], 1, 0, 3), progression(value[i:], 1, 1, 3), progression(value[i:], 2, 1, 8))
		covered += n
		i += max(n, 1)
	}
	return covered*2 >= len(value)
}

// progression returns the length of the prefix in which each byte is step more
// than the one stride before it, or zero if that is under minLength.
func progression(value string, stride int, step byte, minLength int) int {
	n := stride
	for n < len(value) && value[n] == value[n-stride]+step {
		n++
	}
	if n < minLength {
		return 0
	}
	return n
}

// documented knows the beginnings of values that standards and vendors print as examples.
func documented(value string) bool {
	return strutil.HasAnyPrefix(value,
		"mF_9.B5f-4", "2YotnFZFEjr1", "tGzv3JOkF0XG", "SplxlOBeZQQY", "7Fjfp0ZBr1Kt", "czZCaGRSa3F0", // OAuth 2
		"31d4d96e407a", "dGhlIHNhbXBs", "dBjftJeZ4CVP", // cookies, WebSocket, PKCE
	) || strutil.ContainsAny(value,
		"eyJzdWIiOiIxMjM0NTY3ODkw", "eyJpc3MiOiJqb2Ui", // JWTs for subject 1234567890 and from issuer joe
		"_4eC39HqLyjWD", "_BQokikJOvBiI", "_16C7e42F292c", // Stripe, GitHub
	)
}

// publicValue knows digests, publishable keys, object ids, paths and numbers by their form.
func publicValue(value string) bool {
	return strutil.HasAnyPrefix(value, "sha1-", "sha256-", "sha384-", "sha512-", "pk_live_", "pk_test_", "pk.eyJ", "phc_",
		"sb_publishable_", "AAAAB3Nza", "AAAAC3Nza", "AAAAE2Vj", "MIIBIjAN", "MFkwEwYH",
		"msg_", "req_", "toolu_", "call_", "cus_", "acct_", "price_", "prod_", "./", "../", "~/") ||
		!some(value, isLetter) || pathLike(value)
}

// pathLike tells a path or host name from base64, whose parts are no words.
func pathLike(value string) bool {
	plain := 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '/' || r == '.' }) {
		if odd, _ := oddPairs(part); len(part) >= 4 && odd == 0 && all(part, isLower) {
			plain++
		}
	}
	return plain >= 2
}

func isUUID(value string) bool {
	if len(value) != 36 {
		return false
	}
	for i := range len(value) {
		if dash := i == 8 || i == 13 || i == 18 || i == 23; dash != (value[i] == '-') || !dash && !isHex(value[i]) {
			return false
		}
	}
	return true
}

// madeUpPassword reports whether a password is a variable, a marker or a stock word.
func madeUpPassword(password string) bool {
	if decoded, err := url.PathUnescape(password); err == nil {
		password = decoded
	}
	if len(password) < 4 || oneOf("<[{(")(password[0]) && some(password[1:], oneOf(">]})")) ||
		strutil.ContainsAny(password, "${", "$(", "{{", "#{", "%{", "%(", "***", "...", "…", "•") || placeholder(password) {
		return true
	}
	if name := strings.Trim(password, "$%@"); len(name) < len(password) && all(name, isName) && !random(name) {
		return true
	}
	return strutil.ContainsAny(strings.ToLower(password), "passw", "p@ssw", "secret", "s3cr3t", "s3cret", "hunter2", "sesame") ||
		!random(password) && !keyLike(password) && (!some(password, isDigit) || strutil.HasAnyPrefix(strings.ToLower(password), "pass", "test", "admin"))
}
