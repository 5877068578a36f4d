package verifier

import (
	"errors"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/wording"
)

// A SpinClaim is an ltl claim, with its macros expanded.
type SpinClaim struct{ Name, Formula string }

// SpinClaims reads the claims that "spin -a" lists. It fails on a diagnostic that spin
// prints without failing, such as a value cut to fit its variable.
func SpinClaims(output string) ([]SpinClaim, error) {
	var claims []SpinClaim
	for line := range strings.Lines(output) {
		if rest, ok := strings.CutPrefix(line, "ltl "); ok {
			name, formula, _ := strings.Cut(rest, ":")
			claims = append(claims, SpinClaim{name, strings.TrimSpace(formula)})
		} else if strings.HasPrefix(line, "spin:") && strings.Contains(line, "Error") {
			return nil, errors.New(Excerpt(line))
		}
	}
	return claims, nil
}

// Promela is what a model's text shows before it is preprocessed.
type Promela struct {
	Includes   []string // as written; one that is not a quoted name keeps its text
	EmbedsC    bool
	ClaimLines map[string]int
	Digest     string // of the text without comments and layout
}

// ScanPromela reads a model's text.
func ScanPromela(text string) Promela {
	model := Promela{ClaimLines: map[string]int{}}
	code, number, previous := spinCode(text), 0, ""
	for line := range strings.Lines(code) {
		number++
		if directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
			for _, word := range []string{"include", "import"} {
				if name, ok := strings.CutPrefix(strings.TrimSpace(directive), word); ok {
					model.Includes = append(model.Includes, strings.Trim(name, " \t\""))
				}
			}
		}
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			switch word {
			case "c_code", "c_expr", "c_decl", "c_state", "c_track":
				model.EmbedsC = true
			}
			if previous == "ltl" {
				model.ClaimLines[word] = number
			}
			previous = word
		}
	}
	model.Digest = digest.Tagged(wording.OneLine(code))
	return model
}

// spinCode drops comments and joins continued lines, as the preprocessor does. The line
// ends that it drops are put back after the next one.
func spinCode(text string) string {
	var code strings.Builder
	var closer string
	owed := 0
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case strings.HasPrefix(rest, "\\\n"):
			i, owed = i+1, owed+1
		case closer == "*/" && strings.HasPrefix(rest, closer):
			i, closer = i+1, ""
			code.WriteByte(' ')
		case closer == "*/":
			owed += strings.Count(rest[:1], "\n")
		case rest[0] == '\n':
			code.WriteString(strings.Repeat("\n", owed+1))
			closer, owed = "", 0
		case closer == "\n":
		case closer == "" && strings.HasPrefix(rest, "/*"):
			i, closer = i+1, "*/"
		case closer == "" && strings.HasPrefix(rest, "//"):
			closer = "\n"
		case closer != "" && rest[0] == '\\' && len(rest) > 1:
			code.WriteString(rest[:2])
			i++
		default:
			if closer == rest[:1] {
				closer = ""
			} else if closer == "" && (rest[0] == '"' || rest[0] == '\'') {
				closer = rest[:1]
			}
			code.WriteByte(rest[0])
		}
	}
	return code.String()
}
