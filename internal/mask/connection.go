package mask

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// connectionPassword gives the value after a key, if that is the password among the pairs of a connection string:
// "Server=db;Password=x" of ADO.NET and ODBC, "host=db password=x" of libpq, or "db:6379,password=x" of Redis.
func connectionPassword(text string, key span.Span) span.Span {
	name := text[key.Start:key.End]
	isPwd := strings.EqualFold(name, "pwd")
	if !isPwd && !strings.EqualFold(name, "passwd") && !hasPrefixFold(name[max(0, len(name)-len("password")):], "password") ||
		strutil.HasAnyPrefix(name, "this.", "self.") {
		return span.Span{}
	}
	var first span.Span // the pair before a key tells the separator more surely than what seems to follow its value
	for _, separator := range []byte(";, ") {
		at := pairValue(text, key.End+1, separator)
		switch value := text[at.Start:at.End]; {
		case !isLiteral(value), isPwd && (isPath(value) || name == "PWD" && separator != ';'):
		case followsPair(text, key.Start, separator):
			return at
		case first.End == 0 && precedesPair(text, at.End, separator):
			first = at
		}
	}
	return first
}

const maxPair = 256 // bytes

// pairValue gives the value that starts at an offset. That of a call, such as getenv("A"), is empty.
func pairValue(text string, start int, separator byte) span.Span {
	if isQuote(byteAt(text, forwardUpTo(text, start, 3, isBackslash))) {
		return shellWord(text, start)
	}
	// ODBC quotes with braces, and a template puts a name or a number in them.
	if end := forwardUpTo(text, start, maxPair, func(c byte) bool { return c >= ' ' && c != '}' }); separator == ';' && byteAt(text, start) == '{' && byteAt(text, end) == '}' {
		if inner := text[start+1 : end]; some(inner, isLetter) && !all(inner, func(c byte) bool { return isLetter(c) || oneOf("_.{ ")(c) }) {
			return span.Of(start+1, end)
		}
	}
	end := forwardUpTo(text, start, maxPair, func(c byte) bool { return c >= ' ' && !isQuote(c) && c != separator })
	// A backslash is the password's own, unless it escapes a line's end or the closing quote.
	line, _, _ := strings.Cut(text[start:end], `\n`)
	end = start + len(strings.TrimRight(line, `\`))
	// Only a semicolon is a sure end, so only before one may a value hold spaces.
	if byteAt(text, end) != ';' || byteAt(text, start) == ' ' || strings.Contains(text[start:end], "=") {
		end = forward(text[:end], start, func(c byte) bool { return c != ' ' })
		end = start + len(strings.TrimRight(text[start:end], ",.;"))
	}
	value := text[start:end]
	if oneOf("([")(byteAt(value, len(value)-1)) || strings.HasSuffix(value, ")") && strings.Contains(value, "(") {
		return span.Span{}
	}
	return span.Of(start, start+len(strings.TrimRight(value, ")")))
}

// followsPair reports whether another pair, or Redis's address, comes before a key. The arguments of a call are neither.
func followsPair(text string, key int, separator byte) bool {
	if separator == ';' {
		key = backUpTo(text, key, 1, isBlank)
	}
	if byteAt(text, key-1) != separator {
		return false
	}
	pair := text[backUpTo(text, key-1, maxPair, func(c byte) bool { return c > ' ' || c == ' ' && separator == ';' }) : key-1]
	if separator == ',' {
		return pair != "" && !strings.Contains(pair[strings.LastIndexAny(pair, "\"'`")+1:], "(") && !isQuote(pair[len(pair)-1])
	}
	return (strings.Contains(pair, "=") || oneOf(`"'`)(byteAt(pair, len(pair)-1))) && !strings.HasSuffix(pair, ",")
}

// precedesPair reports whether another pair comes after a value. Redis's password is never first.
func precedesPair(text string, value int, separator byte) bool {
	next := forwardUpTo(text, value, 4, oneOf(`"'\}`))
	end := forwardUpTo(text, next+1, maxNameLength, func(c byte) bool { return isName(c) || c == ' ' && separator == ';' })
	return separator != ',' && byteAt(text, next) == separator && end > next+1 && byteAt(text, end) == '=' && text[end-1] != ' '
}
