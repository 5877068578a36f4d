package verifier

import (
	"fmt"
	"strings"
)

// A ScriptError says why a verifier's input is refused.
type ScriptError struct {
	Line  int
	Cause string
}

func (e *ScriptError) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Cause) }

func smtErrorf(line int, format string, args ...any) error {
	return &ScriptError{line, fmt.Sprintf(format, args...)}
}

// An smtTerm is the tokens of one atom or one balanced list.
type smtTerm []string

// items gives the members of a list, and nothing for an atom.
func (t smtTerm) items() []smtTerm {
	var items []smtTerm
	for i, start, depth := 1, 1, 0; i < len(t)-1; i++ {
		switch t[i] {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			items, start = append(items, t[start:i+1]), i+1
		}
	}
	return items
}

// head gives the first word of a list.
func (t smtTerm) head() string {
	if len(t) < 3 {
		return ""
	}
	return t[1]
}

// String writes the tokens anew, so that a solver sees what was parsed and no comment.
func (t smtTerm) String() string {
	var out strings.Builder
	for i, token := range t {
		if i > 0 && token != ")" && t[i-1] != "(" {
			out.WriteByte(' ')
		}
		out.WriteString(token)
	}
	return out.String()
}

// An smtCommand is a list at the top of a script.
type smtCommand struct {
	smtTerm
	line   int
	isCode bool   // it defines the code under proof, which is no part of a statement
	goalOf string // the obligation whose negated goal it asserts, once that is known
}

func smtCommands(text string) ([]*smtCommand, error) {
	var commands []*smtCommand
	line, depth := 1, 0
	for text != "" {
		n, err := smtTokenLength(text, line)
		if err != nil {
			return nil, err
		}
		token, start := text[:n], line
		text, line = text[n:], line+strings.Count(token, "\n")
		switch {
		case strings.ContainsAny(token[:1], " \t\r\n;"):
			continue
		case depth == 0 && token != "(":
			return nil, smtErrorf(start, "%q stands outside any command", Excerpt(token))
		case depth == 0:
			commands = append(commands, &smtCommand{line: start})
		}
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		}
		last := commands[len(commands)-1]
		last.smtTerm = append(last.smtTerm, token)
	}
	if depth > 0 {
		return nil, smtErrorf(commands[len(commands)-1].line, "the command is not closed")
	}
	return commands, nil
}

// smtTokenLength measures the token, comment or blank that text starts with. It refuses
// what solvers read in different ways.
func smtTokenLength(text string, line int) (int, error) {
	upTo := func(stops string) int {
		if n := strings.IndexAny(text, stops); n >= 0 {
			return n
		}
		return len(text)
	}
	switch text[0] {
	case '(', ')', ' ', '\t', '\r', '\n':
		return 1, nil
	case ';':
		return upTo("\r\n"), nil
	case '|':
		n := strings.IndexAny(text[1:], `|\`) + 1
		if n == 0 || text[n] != '|' {
			return 0, smtErrorf(line, "a quoted symbol is not closed, or holds a backslash")
		}
		return n + 1, nil
	case '"':
		for n := 1; ; n++ { // past the second quote of a pair
			next := strings.IndexByte(text[n:], '"')
			if next < 0 {
				return 0, smtErrorf(line, "a string is not closed")
			}
			if n += next + 1; text[n-2] == '\\' {
				return 0, smtErrorf(line, `solvers differ on \" in a string: write "" for a quote, or \u{5c} for a backslash`)
			}
			if n == len(text) || text[n] != '"' {
				return n, nil
			}
		}
	}
	if strings.HasPrefix(text, "#|") {
		return 0, smtErrorf(line, "only Z3 reads #| as a comment: use ;")
	}
	return upTo("() \t\r\n;|\""), nil
}
