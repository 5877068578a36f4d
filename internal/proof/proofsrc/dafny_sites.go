package proofsrc

func (p *parser) parseDafny() {
	p.dafnyItems()
	p.dafnyExpects()
	headerEnd := 0
	for i := 0; i < len(p.tokens); i++ {
		switch text := p.at(i); text {
		case "assume":
			// Its {:axiom} only silences a warning, and is no second site.
			if p.mark(i, text); p.dafnyAttributeKind(i+1) == "axiom" {
				i++
			}
		case "{", "@":
			if kind := p.dafnyAttributeKind(i); kind != "" {
				p.mark(i, kind)
			}
		case "decreases":
			if p.at(i+1) == "*" {
				p.mark(i, "decreases *")
			}
		case "free":
			if oneOf(p.at(i+1), "requires", "ensures", "invariant") {
				p.mark(i, text)
			}
		case "while", "for":
			if p.dafnyHeader(i+1, true).body == 0 {
				p.mark(i, "bodiless loop")
			}
		case "forall":
			if (i < headerEnd || !p.startsLine(i)) && !oneOf(p.at(i-1), ";", "{", "}", "=>") {
				continue
			}
			h := p.dafnyHeader(i+1, true)
			if headerEnd = h.end; h.body == 0 && h.ensures {
				p.mark(i, "bodiless forall")
			}
		}
	}
}

// dafnyExpects marks the conditions that the verifier assumes, and only the running program tests.
func (p *parser) dafnyExpects() {
	var open []decl
	next := 0
	for i := range p.tokens {
		// Before Dafny 3 the word is a name like any other.
		if p.at(i) != "expect" || oneOf(p.at(i-1), ".", "var", ",", "(") || oneOf(p.at(i+1), ":=", ":", ",", ")", ";", ".") {
			continue
		}
		for ; next < len(p.decls) && p.decls[next].first <= i; next++ {
			open = append(open, p.decls[next])
		}
		if d := enclosing(&open, i); i != d.nameAt && !p.onlyRuns(d) {
			p.mark(i, "expect")
		}
	}
}

// onlyRuns reports whether a method is a test or the program's start, and promises nothing to a caller.
func (p *parser) onlyRuns(d decl) bool {
	runs := p.at(d.nameAt) == "Main"
	for i := d.first; i < d.nameAt; i++ {
		runs = runs || p.isDafnyAttribute(i) && oneOf(p.at(i+2), "test", "main") || p.reads(i, "@", "Test")
	}
	return runs && d.keyword == "method" && !d.proof
}

// dafnyAttributeKind gives the kind of site that the attribute at i is, in either spelling, or "".
func (p *parser) dafnyAttributeKind(i int) string {
	name, argument := p.at(i+2), i+3
	switch {
	case p.at(i) == "@":
		name, argument = p.at(i+1), i+2
	case !p.isDafnyAttribute(i):
		return ""
	}
	for p.at(argument) == "(" {
		argument++
	}
	isFalse := p.at(argument) == "false"
	switch {
	case oneOf(name, "verify", "Verify") && isFalse:
		return "verify false"
	case oneOf(name, "termination", "Termination") && isFalse, name == "AssumeCrossModuleTermination":
		return "termination false"
	case oneOf(name, "axiom", "Axiom"):
		return "axiom"
	case oneOf(name, "extern", "Extern"):
		return "extern"
	case oneOf(name, "only", "VerifyOnly"):
		return "only"
	case oneOf(name, "assume_concurrent", "AssumeConcurrent"):
		return "assume_concurrent"
	case oneOf(name, "verify", "Verify") && p.at(argument) != "}" && (p.at(argument) != "true" || p.class(argument+1) != closer):
		return "verify unknown"
	case p.at(i) == "@":
	case oneOf(name, "selective_checking", "start_checking_here", "ignore", "inline", "verified_under", "builtin", "bvbuiltin", "_trustWellformed"):
		return name
	}
	return ""
}
