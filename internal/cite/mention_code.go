package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// The shapes of what stands in backticks.
var (
	// Type.method(args), <Component>, @Annotation, #method, $VARIABLE, predicate?, arity/2
	nameShape    = memo.Regexp(`^(?:[@#.$&*:]|::|</?|\$\{|new )?((?:[\pL_\x{FFFD}][\pL\pN_\x{FFFD}]*(?:\(\))?(?:\.|::|#|->|\\))*[\pL_\x{FFFD}][\pL\pN_\x{FFFD}]*)[?!]?(?:/\d)?(?:<[^()]*>)?(?:\((.*)\))?(?: ?/?>|\}|\[\]|:)?$`)
	keyShape     = memo.Regexp(`^[a-z][a-z0-9]*(?:-[a-z][a-z0-9]*)+:?$`)
	settingShape = memo.Regexp(`^([\w.-]+) ?(?:=|: ) ?(\d[\d.]* ?[a-zA-Z]{1,7})$`) // a number with a unit, as no code has it
	flagShape    = memo.Regexp(`^--([a-z][a-z0-9-]+)(?:[ =]\S+)?$`)
	innerFlag    = memo.Regexp(`[ '"]--([a-z][a-z0-9-]+)`)
	innerKey     = memo.Regexp(`\(['"]([a-z]+(?:-[a-z]+)+)['"]`) // an event or a setting, as a first argument
	routeShape   = memo.Regexp(`^(?:(?:GET|POST|PUT|PATCH|DELETE) )?(/[a-z{:][\w{}:<>/-]*)(?:\?\S*)?$`)
)

// readCode gives the keys in a code span.
func readCode(code string) []mention {
	const longest = 400
	if code = strings.TrimSpace(strings.ReplaceAll(code, "\n", " ")); code == "" || len(code) > longest || strings.Contains(code, "://") {
		return nil
	}
	if found, ok := readLone(code); ok {
		return found
	}
	if found := readSetting(code); found != nil {
		return found
	}
	var found []mention
	rest := code
	if shape := nameShape().FindStringSubmatch(code); shape != nil && balanced(shape[2]) {
		if found, rest = readChain(code, shape[1]), shape[2]; strings.Trim(rest, ".… ") == "" {
			return found
		}
	}
	if len(token.Identifiers(code)) > 0 && (strings.ContainsAny(code, `=(<>!&|"'[:{+;`) || strings.Contains(code, " * ") || skipDigits(code, 0) > 0 && strings.Contains(code, "*")) {
		found = append(found, mention{Key: match.Key{Kind: match.Code, Text: code}})
	}
	if !isPattern(code) {
		found = append(found, innerNames(rest)...)
	}
	return found
}

// readLone reads a span that is one value, flag, route or hyphenated key, and reports whether it is.
func readLone(code string) ([]mention, bool) {
	key := match.Key{Text: code}
	switch {
	case wordlist.In(code, "true false True False"):
		key.Kind = match.Truth
	case skipDigits(code, 0) > 0:
		if tokens := token.Extract(code); len(tokens) == 1 && tokens[0].Text == code && tokens[0].Kind <= token.Date {
			return []mention{{Key: valueKey(tokens[0]), stated: true}}, true
		}
		return nil, false
	case code[0] == '-' && flagShape().MatchString(code):
		key.Kind, key.Name = match.Flag, flagShape().FindStringSubmatch(code)[1]
	case strings.Contains(code, "/") && routeShape().MatchString(code):
		key.Kind, key.Name = match.Route, routeShape().FindStringSubmatch(code)[1]
		if first := strings.Split(key.Name, "/")[1]; len(key.Segments()) == 0 || isSystemFolder(first) || wordlist.In(first, "var tmp home opt mnt run lib root") {
			return nil, true
		}
	case strings.Contains(code, "-") && keyShape().MatchString(code):
		key.Kind, key.Name = match.Name, strings.TrimSuffix(code, ":")
	default:
		return nil, false
	}
	return []mention{{Key: key}}, true
}

// readSetting reads `timeout = 30s` as a name and its value.
func readSetting(code string) (found []mention) {
	if !strings.ContainsAny(code, "=:") {
		return nil
	}
	shape := settingShape().FindStringSubmatch(code)
	if shape == nil {
		return nil
	}
	if found = readCode(shape[1]); len(found) > 0 {
		for _, value := range readCode(shape[2]) {
			value.Name = found[len(found)-1].Name
			found = append(found, value)
		}
	}
	return found
}

// readChain gives the names of Type.field.method. The last stands for the whole span.
func readChain(code, chain string) (found []mention) {
	names := strings.FieldsFunc(chain, func(r rune) bool { return !prose.IsWordRune(r) })
	for i, name := range names {
		m := mention{Key: match.Key{Kind: match.Name, Text: name, Name: name}, inner: i < len(names)-1}
		if i > 0 {
			m.Owner = names[i-1]
		}
		if !m.inner {
			m.Text = code
		}
		if token.Identifiers(name) != nil && (!m.inner || token.CodeShaped(name)) {
			found = append(found, m)
		}
	}
	return found
}

// balanced reports whether a call's arguments stay within its brackets, as those of a().b() do not.
func balanced(arguments string) bool {
	depth := 0
	for _, c := range arguments {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return true
}

// isPattern reports whether code has a blank to fill in or stands for many names, or is a path that could not be followed.
func isPattern(code string) bool {
	return !strings.Contains(code, " ") && (strings.ContainsAny(code, "*/{<[") || match.TypeOf(code) != match.Unknown)
}

// innerNames gives the distinctive names in an expression or a command.
func innerNames(code string) (found []mention) {
	for _, flag := range innerFlag().FindAllStringSubmatch(code, 8) {
		found = append(found, mention{Key: match.Key{Kind: match.Flag, Text: "--" + flag[1], Name: flag[1]}, inner: true})
	}
	for _, key := range innerKey().FindAllStringSubmatch(code, 8) {
		found = append(found, mention{Key: match.Key{Kind: match.Name, Text: key[1], Name: key[1]}, inner: true})
	}
	for _, name := range token.Identifiers(code) {
		at := strings.Index(code, name)
		if !token.CodeShaped(name) || strings.HasSuffix(name, "_") || isProductName(name) || slices.ContainsFunc(found, func(m mention) bool { return m.Name == name }) ||
			strings.HasSuffix(code[:at], "<") || strings.HasSuffix(code[:at], "/") || strings.HasPrefix(code[at+len(name):], "*") {
			continue
		}
		// What is called, quoted or in capitals is meant as it is written. A variable may be the writer's own.
		after := code[at+len(name):]
		isLiteral := strings.HasPrefix(after, "(") || name == strings.ToUpper(name) || strings.HasSuffix(code[:at], " :") || at > 0 && strings.ContainsAny(code[at-1:at], `"'`) && strings.HasPrefix(after, code[at-1:at])
		if !isLiteral && (name[0] >= 'a' && !strings.HasSuffix(code[:at], ".") || !strings.ContainsAny(code, "(=<:.")) {
			continue
		}
		m := mention{Key: match.Key{Kind: match.Name, Text: name, Name: name}, inner: true}
		if before := strings.TrimRight(code[:at], ".:"); len(before) < at {
			if owners := token.Identifiers(before); len(owners) > 0 && strings.HasSuffix(before, owners[len(owners)-1]) {
				m.Owner = owners[len(owners)-1]
			}
		}
		found = append(found, m)
	}
	return found
}

func isStringLiteral(code string) bool {
	return len(code) > 2 && (code[0] == '"' || code[0] == '\'') && strings.IndexByte(code[1:], code[0]) == len(code)-2
}

// isSignature reports whether a call gives its parameters with their types, and so as they are declared.
func isSignature(code string) bool {
	_, parameters, _ := strings.Cut(code, "(")
	first, _, _ := strings.Cut(parameters, ",")
	return strings.ContainsAny(strings.TrimSpace(first), " :")
}
