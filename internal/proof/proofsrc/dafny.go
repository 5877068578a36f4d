package proofsrc

func isDafnyContainer(text string) bool {
	return oneOf(text, "module", "class", "trait", "datatype", "codatatype", "newtype", "type")
}

func isDafnyRoutine(text string) bool {
	return oneOf(text, "lemma", "method", "function", "predicate", "constructor", "iterator", "colemma", "copredicate")
}

func isDafnyModifier(text string) bool {
	return oneOf(text, "ghost", "static", "abstract", "opaque", "twostate", "least", "greatest", "inductive", "protected", "replaceable")
}

func isDafnyClause(text string) bool {
	return oneOf(text, "requires", "ensures", "reads", "modifies", "decreases", "invariant", "free", "yield")
}

// isDafnyInfix reports whether a word may follow an operand in a specification.
func isDafnyInfix(text string) bool {
	return isDafnyClause(text) || oneOf(text, "in", "as", "is", "then", "else", "case", "to", "downto", "by", "witness")
}

// isDafnyAttribute tells {:name} from a block that starts with :-.
func (p *parser) isDafnyAttribute(i int) bool { return p.reads(i, "{", ":") && p.class(i+2) == word }

func (p *parser) startsDafnyDeclaration(i int) bool {
	text := p.at(i)
	return isDafnyContainer(text) || isDafnyRoutine(text) || oneOf(text, "const", "import", "export")
}

func (p *parser) dafnyItems() {
	var open []decl
	for i := 0; i < len(p.tokens); i++ {
		if p.class(i) != word || !p.startsDafnyDeclaration(i) || p.at(i-1) == "by" || oneOf(p.at(i), "import", "export") {
			continue
		}
		outer := enclosing(&open, i)
		d := p.dafnyItem(i, outer.keyword == "trait")
		d.name = p.qualify(outer.name, d.name)
		p.decls, open = append(p.decls, d), append(open, d)
		i = max(i, d.nameAt)
	}
}

func (p *parser) dafnyItem(i int, inTrait bool) decl {
	d := decl{keyword: p.at(i), first: p.dafnyItemStart(i), nameAt: i + 1}
	for p.at(d.nameAt) == "method" || p.isDafnyAttribute(d.nameAt) {
		d.nameAt = p.after(d.nameAt)
	}
	next := d.nameAt
	if p.class(d.nameAt) != word {
		d.nameAt = i
	}
	for d.name = p.at(d.nameAt); p.at(d.nameAt+1) == "." && p.class(d.nameAt+2) == word; d.nameAt += 2 {
		d.name = p.qualify(d.name, p.at(d.nameAt+2))
	}
	header := p.dafnyHeader(next, false)
	if d.body, d.last = header.body, p.dafnyItemStart(header.end)-1; d.body > 0 {
		d.last = p.pair(d.body)
		if p.reads(d.last+1, "by", "method", "{") {
			d.last = p.pair(d.last + 3)
		}
	}
	d.last = max(d.last, d.nameAt)
	if d.statementEnd = d.last + 1; d.body > 0 && !oneOf(d.keyword, "function", "predicate", "copredicate") {
		d.statementEnd = d.body
	}
	d.proof = isDafnyRoutine(d.keyword) && d.body > 0 && header.ensures
	if isDafnyRoutine(d.keyword) && d.body == 0 && header.ensures && !p.needsNoBody(d.first, next, inTrait) {
		p.mark(i, "bodiless")
	}
	return d
}

// needsNoBody excuses a trait's members, which its classes prove, and an axiom, which is a site already.
func (p *parser) needsNoBody(first, name int, inTrait bool) bool {
	for i := first; i < name; i++ {
		if p.dafnyAttributeKind(i) == "axiom" {
			return true
		}
		inTrait = inTrait && p.at(i) != "static"
	}
	return inTrait
}

// dafnyItemStart goes back from a keyword over modifiers and @ attributes.
func (p *parser) dafnyItemStart(i int) int {
	for p.class(i) != closer {
		switch name := min(i-1, p.pair(i-1)-1); {
		case isDafnyModifier(p.at(i - 1)):
			i--
		case p.at(i-2) == "@":
			i -= 2
		case p.at(i-1) == ")" && p.at(name-1) == "@":
			i = name - 1
		default:
			return i
		}
	}
	return i
}

// A dafnyHeader is the signature and specification of a declaration, loop or forall statement.
type dafnyHeader struct {
	body, end int // the body's brace, or 0; the first token after the header
	ensures   bool
}

// dafnyHeader tells a body from a set display or the cases of a match: a body follows a whole operand.
func (p *parser) dafnyHeader(i int, isStatement bool) (h dafnyHeader) {
	var e dafnyExpression
	isForall, inExpression := p.at(i-1) == "forall", isStatement
	for ; i < len(p.tokens) && p.class(i) != closer; i = p.after(i) {
		text := p.at(i)
		switch {
		case p.isDafnyAttribute(i):
			continue
		case text == "{" && p.at(i+1) == "case" && e.matches > 0:
			e.matches--
		case text == "{" && (e.afterOperand || !inExpression || p.at(i+1) == "case"):
			h.body, h.end = i, i
			return h
		case text == "::" && isForall && !h.ensures && e.quantifiers == 0:
			h.end = i // it was a quantifier, not a statement
			return h
		case p.startsDafnyDeclaration(i), text == "while",
			isStatement && e.afterOperand && p.class(i) == word && !isDafnyInfix(text),
			!isStatement && text == "var" && (e.afterOperand || !inExpression):
			h.end = i
			return h
		case isDafnyClause(text) && p.at(i-1) != "." || text == ":=":
			inExpression, h.ensures = true, h.ensures || text == "ensures"
		}
		e.read(p, i)
	}
	h.end = i
	return h
}

// A dafnyExpression follows just enough of an expression to know where an operand ends.
type dafnyExpression struct {
	afterOperand                     bool
	inType                           bool // among the arguments of `as T<...>`
	bars, lets, matches, quantifiers int  // how many are open
}

func (e *dafnyExpression) read(p *parser, i int) {
	was := e.afterOperand
	e.afterOperand = false
	e.inType = oneOf(p.at(i-1), "as", "is") && p.at(i+1) == "<" || e.inType && (p.at(i-1) != ">" || p.at(i) == ">")
	switch text := p.at(i); {
	case p.at(i-1) == "." && p.class(i) == word:
		e.afterOperand = true
	case text == ">" && e.inType:
		e.afterOperand = true
	case text == "|" && !was:
		e.bars++
	case text == "|" && e.bars > 0:
		e.bars, e.afterOperand = e.bars-1, true
	case oneOf(text, "*", "to", "downto"):
		e.afterOperand = !was // an operator after an operand, and otherwise a wildcard or a name
	case text == ";" && e.lets > 0:
		e.lets--
	case text == ";":
		e.afterOperand = !p.endsLemmaCall(i)
	case oneOf(text, "var", "assert", "assume", "expect", "reveal"):
		e.lets++
	case text == "match":
		e.matches++
	case text == "forall" || text == "exists":
		e.quantifiers++
	case text == "::":
		e.quantifiers = max(0, e.quantifiers-1)
	case p.class(i) == word:
		e.afterOperand = !isDafnyInfix(text) && !oneOf(text, "if", "set", "iset", "multiset", "map", "imap", "calc", "ghost")
	default:
		e.afterOperand = p.class(i) != symbol
	}
}

// endsLemmaCall tells the semicolon in `Lemma(x); P(x)` from the one that may end a clause.
func (p *parser) endsLemmaCall(i int) bool {
	return p.at(i-1) == ")" && !p.startsLine(i+1) && p.at(i+1) != "{"
}
