package jsscan

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// An access is the way in which a part comes to run.
type access uint8

const (
	inline   access = iota // with the part around it
	declared               // when its name is used
	method                 // when the part around it is reached, and a property of its name is used anywhere
	recorded               // never in a replay: an engine keeps its result
)

// A part is a stretch of a file that a root reaches as a whole or not at all, less the parts inside it.
type part struct {
	name     string
	from, to int // tokens
	access   access
	engine   engine // if set, it runs this part and what that reaches
	workflow bool   // a root that needs no mark
	handles  int    // for a Temporal handler, the token that names its signal, query or update
	value    int    // for a variable of the module, the first token of its initial value; -1 if it has none
	passedTo int    // for a function that is an argument, the token that names what is called
	class    bool
	local    bool // a function that another declares
	onLoad   bool // a statement that runs as the module loads

	yields  bool     // it can be entered closed, when its value or result is only inspected
	dormant bool     // a property that is a function, so that nothing of it runs while it is closed
	keys    []string // for a member of an object, the properties that lead to it

	module     *module
	parent     *part
	children   []*part
	sites      []*site
	unresolved []detrule.Unresolved
	refs       []int // tokens that name a symbol
	mentions   []int // tokens that name a property
	loads      []dependency

	linked bool
	client bool // a variable that holds the client of a server
	edges  []edge
	reads  []state

	typedLinked bool
	typed       []edge // known from annotations alone
}

// A symbol is what a name stands for: a part of this file, or an export of another.
type symbol struct {
	part     *part
	global   string     // the name under which its members are judged, for a known package
	link     dependency // if it has a specifier
	from, to int        // the tokens between which the name holds
}

// An outline divides a file into parts.
type outline struct {
	parts                   []*part // the first is the file itself
	owners                  []*part // for each token, the innermost
	symbols                 map[string][]symbol
	exports                 map[string][]symbol
	stars                   []dependency     // export * from
	places                  map[string][]int // the uses of each variable's name
	declares                map[int]bool     // tokens that give a name, and do not use it
	yields                  map[int]bool     // the first tokens of what gives a part its value or result
	fates                   map[int]fate     // of mentions, when first needed
	renamed                 [][2]string      // export { local as name }
	bundles                 []dependency     // modules that a Temporal worker is given as its workflows
	stepNames, contextNames []string         // its own names for Inngest's step tools and for Restate's context
	runner                  engine           // the engine that the file is written for
}

func (s *scanner) newPart(name string, from, to int, a access) *part {
	p := &part{name: name, from: from, to: to, access: a, module: s.module}
	s.parts = append(s.parts, p)
	return p
}

// owner gives the part that holds a token, or the file's own for what is in no token.
func (s *scanner) owner(i int) *part {
	if i < 0 || i >= len(s.owners) {
		return s.parts[0]
	}
	return s.owners[i]
}

func (s *scanner) declare(at int, p *part, exported bool) {
	name, sym := s.text(at), symbol{part: p, to: len(s.tokens)}
	s.declares[at] = true
	s.symbols[name] = append(s.symbols[name], sym)
	if exported {
		s.renamed = append(s.renamed, [2]string{name, name})
	}
}

// divide finds the parts, and the owner of each token.
func (s *scanner) divide() {
	starts := append(s.statements(-1), len(s.tokens))
	for n, start := range starts[:len(starts)-1] {
		s.statement(start, starts[n+1]-1)
	}
	for _, p := range s.parts[1:] {
		if p.access == declared {
			s.findYields(p)
		}
	}
	for i := range s.tokens {
		if s.kind(i) == kindWord && s.kind(i-1) != '.' {
			s.nested(i)
		}
	}
	s.findEngines()
	slices.SortStableFunc(s.parts[1:], func(a, b *part) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	s.owners = make([]*part, len(s.tokens))
	open, rest := s.parts[0], s.parts[1:]
	for i := range s.owners {
		for open.parent != nil && open.to < i {
			open = open.parent
		}
		for ; len(rest) > 0 && rest[0].from <= i; rest = rest[1:] {
			rest[0].parent, rest[0].name = open, cmp.Or(rest[0].name, open.name)
			open.children = append(open.children, rest[0])
			open = rest[0]
		}
		s.owners[i] = open
	}
}

// statement makes parts of a statement at the top of the file.
func (s *scanner) statement(from, to int) {
	if end, ok := s.declarationEnd(from); ok {
		if end > from+1 {
			s.newPart("", from, to, declared)
		}
		return
	}
	i, exported := from, s.text(from) == "export"
	if exported {
		i++
	}
	switch {
	case exported && s.kind(i) == '{':
		for _, item := range s.items(i) {
			s.declares[item], s.declares[s.itemEnd(item)] = true, true
			s.renamed = append(s.renamed, [2]string{s.text(item), s.name(s.itemEnd(item))})
		}
	case exported && s.text(i) == "default":
		s.exportValue("default", i+1, to)
	case wordlist.In(s.text(i), "const let var"):
		for ; i < to && (s.kind(i) == ',' || i <= from+1); i = s.itemEnd(i+1) + 1 {
			s.declarator(i+1, exported)
		}
	case s.declaredName(i) >= 0:
		p := s.newPart(s.text(s.declaredName(i)), i, to, declared)
		p.class = s.text(i) == "class"
		s.declare(s.declaredName(i), p, exported)
	default:
		s.expression(from, to)
	}
}

// declaredName gives the name of the function or class that begins at i, or -1.
func (p *program) declaredName(i int) int {
	if p.text(i) == "async" {
		i++
	}
	if p.text(i) != "function" && p.text(i) != "class" {
		return -1
	}
	if i++; p.kind(i) == '*' {
		i++
	}
	if p.kind(i) != kindWord || p.text(i) == "extends" {
		return -1
	}
	return i
}

// expression makes a part of a statement that declares nothing, unless it is an export of CommonJS.
func (s *scanner) expression(from, to int) {
	i := from
	if s.text(i) == "module" && s.kind(i+1) == '.' {
		i += 2
	}
	switch {
	case s.text(i) == "exports" && s.kind(i+1) == '=':
		s.exportValue("default", i+2, to)
	case s.text(i) == "exports" && s.kind(i+1) == '.' && s.kind(i+3) == '=':
		s.exportValue(s.text(i+2), i+4, to)
	default:
		equals := s.before(to, "=")
		s.newPart("", from, to, inline).onLoad = equals < from || !s.isFunction(equals+1)
	}
}

func (s *scanner) exportValue(name string, from, to int) {
	if s.kind(from) == kindWord && s.kind(from+1) == ';' {
		s.declares[from] = true
		s.renamed = append(s.renamed, [2]string{s.text(from), name})
		return
	}
	p := s.newPart(name, from, to, declared)
	s.exports[name] = append(s.exports[name], symbol{part: p})
	if at := s.declaredName(from); at >= 0 {
		p.name, p.class = s.text(at), s.text(from) == "class"
		s.declare(at, p, false)
	} else {
		s.initialise(p, from)
	}
}

func (s *scanner) declarator(at int, exported bool) {
	p := s.newPart("", at, s.itemEnd(at), declared)
	if s.kind(at) == kindWord {
		p.name, p.value = s.text(at), -1
		s.declare(at, p, exported)
		if s.kind(at+1) == '=' {
			s.initialise(p, at+2)
		}
		return
	}
	for i := at; i < s.pair(at); i++ {
		if s.kind(i) == kindWord && s.is(i+1, ",}]=") && !s.is(i-1, "=.") {
			s.declare(i, p, exported)
		}
	}
}

// initialise records a variable's value. Each property of an object literal is a part of its own.
func (s *scanner) initialise(p *part, value int) {
	p.value, p.class = value, s.text(value) == "class"
	if s.kind(value) != '{' {
		return
	}
	for _, item := range s.items(value) {
		if name := s.memberName(item); s.is(name, "ws") {
			property := s.newPart(s.name(name), item, s.itemEnd(item), method)
			property.dormant, _ = s.readProperty(item, nil)
			property.yields = !wordlist.In(property.name, calledByTheLanguage)
		}
	}
}

// nested makes parts of a class's methods, and of a function that another declares.
func (s *scanner) nested(i int) {
	block := s.parent(i)
	switch word := s.text(i); {
	case word == "class" && s.is(i+1, "w{"):
		for s.kind(i) != '{' && s.kind(i) != 0 {
			i = max(i, s.pair(i)) + 1
		}
		s.classMembers(i)
	case s.kind(block) != '{' || !s.is(i-1, ";{}"):
	case (word == "const" || word == "let") && s.kind(i+2) == '=' && s.isFunction(i+3):
		s.localFunction(i+1, s.itemEnd(i+1), block)
	case (word == "async" || word == "function") && s.kind(s.declaredName(i)+1) == '(' && s.declaredName(i) >= 0:
		s.localFunction(s.declaredName(i), s.pair(s.pair(s.declaredName(i)+1)+1), block)
	}
}

func (s *scanner) localFunction(name, to, block int) {
	p := s.newPart(s.text(name), name, to, declared)
	p.local, s.declares[name] = true, true
	s.symbols[p.name] = append(s.symbols[p.name], symbol{part: p, from: block, to: s.pair(block)})
}

// calledByTheLanguage are the methods that run without being named.
const calledByTheLanguage = "constructor toString toJSON valueOf then next return"

func (s *scanner) classMembers(open int) {
	starts := append(s.statements(open), s.pair(open))
	for n, start := range starts[:len(starts)-1] {
		name := s.memberName(start)
		s.declares[name] = true
		callable := s.kind(name+1) == '(' || s.kind(name+1) == '=' && s.isFunction(name+2)
		if s.is(name, "ws") && callable && !wordlist.In(s.name(name), calledByTheLanguage) {
			s.newPart(s.name(name), start, starts[n+1]-1, method)
		}
	}
}

// index records where each name and property is used, and what the file exports.
func (s *scanner) index() {
	for i := 0; i < len(s.tokens); i++ {
		p := s.owners[i]
		switch {
		case s.kind(i) == '[' && s.is(i-1, "w)].") && (s.kind(i+1) == kindString || s.kind(s.pair(i)+1) == '(' && len(s.lookup(i-1)) == 0):
			p.mentions = append(p.mentions, i)
		case s.kind(i) != kindWord:
		case s.kind(i-1) == '.':
			p.mentions = append(p.mentions, i)
		case s.is(i-1, "{,") && s.kind(s.parent(i)) == '{' && s.isPattern(s.parent(i)):
			p.mentions = append(p.mentions, i)
		default:
			if end, ok := s.declarationEnd(i); ok {
				i = end
			} else if !s.declares[i] && !s.isKey(i) && !s.isMethodName(i) {
				s.places[s.text(i)] = append(s.places[s.text(i)], i)
				if len(s.lookup(i)) > 0 {
					p.refs = append(p.refs, i)
				}
			}
		}
	}
	for _, names := range s.renamed {
		s.exports[names[1]] = append(s.exports[names[1]], s.visible(names[0], -1)...)
	}
}

// isPattern reports whether the braces at open take properties from a value, in an assignment or as a parameter.
func (p *program) isPattern(open int) bool {
	list := p.parent(open)
	return p.kind(p.pair(open)+1) == '=' || p.kind(list) == '(' && p.is(open-1, "(,") && (p.kind(p.pair(list)+1) == kindArrow || p.isBody(p.pair(list)+1))
}

// anyProperty is what a call such as this[name]() mentions.
const anyProperty = "*"

// mention gives the property that a token of part.mentions names.
func (p *program) mention(i int) string {
	switch {
	case p.kind(i) != '[':
		return p.text(i)
	case p.kind(i+1) == kindString:
		return p.name(i + 1)
	}
	return anyProperty
}

// lookup gives what the word at i stands for.
func (s *scanner) lookup(i int) []symbol { return s.visible(s.text(i), i) }

// visible gives the symbols of a name at a token, or with -1 at the top of the file.
func (s *scanner) visible(name string, at int) []symbol {
	var found []symbol
	for _, sym := range s.symbols[name] {
		if sym.to == len(s.tokens) || sym.from <= at && at <= sym.to {
			found = append(found, sym)
		}
	}
	return found
}

// property gives the name in x.name, where x is at i, or "".
func (p *program) property(i int) string {
	if p.kind(i+1) == '.' && p.kind(i+2) == kindWord {
		return p.text(i + 2)
	}
	return ""
}
