package jsscan

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// is reports whether the token at i has one of the kinds.
func (p *program) is(i int, kinds string) bool { return strings.IndexByte(kinds, p.kind(i)) >= 0 }

func (p *program) parent(i int) int {
	if p.kind(i) == 0 {
		return -1
	}
	return int(p.tokens[i].parent)
}

// doubled reports whether an operator such as ++ or ** begins at i.
func (p *program) doubled(i int, kinds string) bool {
	return p.is(i, kinds) && p.kind(i+1) == p.kind(i) && p.tokens[i].end == p.tokens[i+1].start
}

// itemEnd gives the last token of the argument, property, declarator or simple statement that begins at i.
func (p *program) itemEnd(i int) int {
	parent, end := p.parent(i), i
	for p.kind(end) != 0 && p.parent(end) >= parent && (p.parent(end) > parent || !p.is(end, ",;")) {
		end = max(end, p.pair(end)) + 1
	}
	return max(i, end-1)
}

// before searches backwards from i, within its item, for a token of one of the kinds. It gives -1 if there is none.
func (p *program) before(i int, kinds string) int {
	parent := p.parent(i)
	for i--; i > parent && !p.is(i, ",;"); i = min(i, p.pair(i)) - 1 {
		if p.is(i, kinds) && p.parent(i) == parent {
			return i
		}
	}
	return -1
}

// statements gives the first token of each statement or class member in a block, or with -1 in the file.
func (p *program) statements(open int) []int {
	end := len(p.tokens)
	if open >= 0 {
		end = p.pair(open)
	}
	var starts []int
	for i := open + 1; i < end; i = max(i, p.pair(i)) + 1 {
		if i == open+1 || p.parent(i) == open && p.is(i-1, ";}") && strings.Contains(p.code[p.tokens[i-1].end:p.tokens[i].start], "\n") {
			starts = append(starts, i)
		}
	}
	return starts
}

// isFunction reports whether a function literal begins at i.
func (p *program) isFunction(i int) bool {
	if p.text(i) == "async" {
		i++
	}
	return p.text(i) == "function" || p.kind(i) == '(' && p.kind(p.pair(i)+1) == kindArrow
}

// isBody reports whether the bracket at open holds a function's statements.
func (p *program) isBody(open int) bool {
	return p.kind(open) == '{' && (p.kind(open-1) == kindArrow ||
		p.kind(open-1) == ')' && !wordlist.In(p.text(p.pair(open-1)-1), "if for while switch catch await"))
}

// parameters gives the parenthesis that opens the parameters of the function between two tokens.
func (p *program) parameters(from, to int) int {
	for from < to && p.kind(from) != '(' {
		from++
	}
	return from
}

func (p *program) inFunction(i int) bool { return p.inFunctionAfter(i, -1) }

// inFunctionAfter reports whether i is in a function that begins after a token.
func (p *program) inFunctionAfter(i, start int) bool {
	for ; i > start; i = p.parent(i) {
		if p.isBody(i) || p.before(i, "a") > start {
			return true
		}
	}
	return false
}

func (p *program) isKey(i int) bool { return p.kind(i+1) == ':' && p.is(i-1, "{,") }

// field gives the first token of a property's value in the object literal at open, or -1.
func (p *program) field(open int, name string) int {
	if p.kind(open) != '{' {
		return -1
	}
	for _, key := range p.items(open) {
		switch {
		case p.isKey(key) && p.name(key) == name:
			return key + 2
		case p.text(p.memberName(key)) == name:
			return key
		}
	}
	return -1
}

// memberName skips the modifiers of the property or class member that begins at i.
func (p *program) memberName(i int) int {
	for p.kind(i) == '*' || wordlist.In(p.text(i), "static async get set") && p.is(i+1, "ws*[") {
		i++
	}
	return i
}

// callee gives the last name of what the expression at i calls or constructs, as in a.b.name(...), or "".
func (p *program) callee(i int) string {
	if p.text(i) == "new" {
		i++
	}
	for p.kind(i+1) == '.' {
		i += 2
	}
	if p.kind(i) != kindWord || p.kind(i+1) != '(' {
		return ""
	}
	return p.text(i)
}

// spelling gives a name as its author wrote it, less any digits at its end, which esbuild adds to tell names apart.
func (p *program) spelling(i int) string {
	return strings.TrimRight(strings.TrimPrefix(p.text(i), globalPrefix), digits)
}

const digits = "0123456789"

// chainStart gives the first token of an expression such as a.b[c].d, whose last name is at i.
func (p *program) chainStart(i int) int {
	for {
		switch {
		case p.kind(i-1) == '.' && p.is(i, "w(["):
			i = min(i-2, p.pair(i-2))
		case p.is(i, "([") && p.is(i-1, "w)]") && p.tokens[i-1].end == p.tokens[i].start:
			i = min(i-1, p.pair(i-1))
		default:
			return i
		}
	}
}

// callsName reports whether the arguments at open go to a function and not a method, whose class is costly to find.
func (p *program) callsName(open int) bool {
	return p.kind(open) == '(' && p.kind(open-1) == kindWord && p.kind(open-2) != '.'
}
