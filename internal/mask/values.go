package mask

import (
	"iter"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// minValue is the length from which a value is known outside its file. Shorter ones cannot be told from line numbers.
const minValue = 4

// withoutValues keeps the lines of a file of credentials, and on them only what is surely a key.
// Comments go too, since old passwords stay in them. It also returns the values, longest first.
func withoutValues(text string, kind tree.Credentials) (shown string, values []string) {
	var out strings.Builder
	keys := map[string]bool{}
	for line := range settingLines(text, kind) {
		keys[line.key] = true
		out.WriteString(line.body[:line.value])
		if rest := line.body[line.value:]; all(rest, oneOf("{}[](), \t")) {
			out.WriteString(rest)
		} else {
			out.WriteString(marker)
			values = append(values, valuesIn(rest, line.key != "")...)
		}
		out.WriteString(line.ending)
	}
	values = slices.DeleteFunc(values, func(value string) bool { return len(value) < minValue || keys[value] })
	slices.Sort(values)
	values = slices.Compact(values)
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	return out.String(), values
}

// A settingLine is a line of a file of credentials.
type settingLine struct {
	body, ending string
	key          string // if the line surely starts with one
	value        int    // the offset in body of all that is not the key
}

func settingLines(text string, kind tree.Credentials) iter.Seq[settingLine] {
	return func(yield func(settingLine) bool) {
		var open openValue
		for whole := range strings.Lines(text) {
			line := settingLine{body: strings.TrimRight(whole, " \t\n"), ending: whole[len(strings.TrimSuffix(whole, "\n")):]}
			if !open.continues(line.body) && kind == tree.KeyedCredentials {
				line.key, line.value = keyOf(line.body)
				open = openedBy(line.body, line.value)
			}
			if !yield(line) {
				return
			}
		}
	}
}

// keyOf returns the key that a line starts with, and the offset of its value; or nothing.
func keyOf(line string) (name string, value int) {
	start := forward(line, 0, isBlank)
	if strings.HasPrefix(line[start:], "export ") {
		start += len("export ")
	}
	quoted := isQuote(byteAt(line, start))
	if quoted {
		start++
	}
	end := forwardUpTo(line, start, maxNameLength, isName)
	sign := end
	if quoted {
		if byteAt(line, end) != line[start-1] {
			return "", 0
		}
		sign++
	}
	sign = forward(line, sign, isBlank)
	name, value = line[start:end], forward(line, min(sign+1, len(line)), isBlank)
	assigned := byteAt(line, sign) == '=' && !all(line[sign:], oneOf("=\"'`,")) // not the padding of base64
	member := byteAt(line, sign) == ':' && (quoted || isSpace(byteAt(line, sign+1)))
	if name == "" || !assigned && !member || len(name) >= minOpaque && random(name) {
		return "", 0
	}
	return name, value
}

// An openValue is a value that may go on in the next line, where it can look like a key.
type openValue struct {
	closer   string // the quote or word that ends it
	indented int    // lines that are indented this far belong to it; 0 if none do
	joined   bool   // the last line ended in a backslash
}

func openedBy(line string, value int) openValue {
	rest := strings.TrimLeft(line[value:], " \t-")
	open := openValue{joined: strings.HasSuffix(line, `\`)}
	isBlock := strings.HasSuffix(strings.TrimRight(line, "+-0123456789"), " |")
	if value > 0 && !all(rest, oneOf("{[(")) || isBlock || value > 0 && strings.HasSuffix(strings.TrimSpace(line[:value]), "=") {
		open.indented = forward(line, 0, isBlank) + 1
	}
	if word, ok := strings.CutPrefix(rest, "<<"); ok {
		open.closer = strings.Trim(word, `-~'" `)
	}
	for _, quote := range []string{`"""`, `'''`, `"`, `'`, "`"} {
		if after, ok := strings.CutPrefix(rest, quote); ok {
			if !closes(after, quote) {
				open.closer = quote
			}
			break
		}
	}
	if open.closer == "" && strings.Contains(line, "-----BEGIN") && !strings.Contains(line, "-----END") {
		open.closer = "-----END"
	}
	return open
}

func closes(line, closer string) bool {
	return strings.Contains(strings.ReplaceAll(strings.ReplaceAll(line, `\\`, ""), `\`+closer, ""), closer)
}

// continues takes the next line, and reports whether it belongs to the value.
func (o *openValue) continues(line string) bool {
	inside := o.closer != "" || o.joined || line == "" || o.indented > 0 && forward(line, 0, isBlank) >= o.indented
	if o.joined = strings.HasSuffix(line, `\`); o.closer != "" && closes(line, o.closer) {
		o.closer = ""
	}
	return inside
}

// valuesIn lists the forms in which a claim may repeat the rest of a line.
func valuesIn(rest string, keyed bool) []string {
	bare := func(text string) string { return strings.Trim(text, " \t\"'`,;\\") }
	uncommented, _, _ := strings.Cut(rest, " #")
	values := []string{bare(rest), bare(uncommented)}
	if _, assigned, ok := strings.Cut(rest, "="); ok {
		values = append(values, bare(assigned))
	}
	if comment := strutil.HasAnyPrefix(bare(rest), "#", "// "); !keyed && !comment { // the password is last in .netrc and .pgpass
		values = append(values, bare(rest[strings.LastIndexAny(rest, " \t:")+1:]))
	}
	for _, at := range urlPasswords(rest) {
		values = append(values, rest[at.Start:at.End])
	}
	pieces := strings.FieldsFunc(" "+rest+" ", func(r rune) bool { return r == '"' || r == '\'' })
	for i := 1; i+1 < len(pieces); i += 2 {
		if !strutil.HasAnyPrefix(strings.TrimSpace(pieces[i+1]), ":", "=") {
			values = append(values, pieces[i])
		}
	}
	return values
}

// hideValue replaces a value where it is not part of a longer word.
func hideValue(text, value string) string {
	var places []span.Span
	for from := 0; ; {
		at := strings.Index(text[from:], value)
		if at < 0 {
			return replaced(text, places, func(span.Span) string { return marker })
		}
		start := from + at
		from = start + len(value)
		if !inWord(byteAt(text, start-1)) && !inWord(byteAt(text, from)) {
			places = append(places, span.Of(start, from))
		}
	}
}
