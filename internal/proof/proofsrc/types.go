package proofsrc

import "unicode"

func isCapitalised(text string) bool { return text != "" && unicode.IsUpper(rune(text[0])) }

// afterType steps over a type of Rust or Dafny.
func (p *parser) afterType(i int) int {
	for {
		for oneOf(p.at(i), "&", "mut", "dyn", "impl") || p.language == Rust && p.class(i) == literal && p.at(i)[0] == '\'' {
			i++
		}
		if p.class(i) != word && !oneOf(p.at(i), "(", "[") {
			return i
		}
		if i = p.after(i); p.language == Rust && p.at(i) == "(" { // as in Fn(u8)
			i = p.after(i)
		}
		switch i = p.afterTypeArguments(i); {
		case p.at(i) == p.language.separator() || p.at(i) == "->":
			i++
		case p.reads(i, "~", ">") || p.reads(i, "-", "->"):
			i += 2
		default:
			return i
		}
	}
}

// afterTypeArguments steps over <A, B>, and stays where it is at anything else.
func (p *parser) afterTypeArguments(i int) int {
	for at, depth := i, 0; p.at(i) == "<"; at = p.after(at) {
		switch text := p.at(at); {
		case text == "<":
			depth++
		case text == ">" && p.at(at-1) != "~":
			if depth--; depth == 0 {
				return at + 1
			}
		case p.class(at) != word && p.class(at) != literal && !oneOf(text, "(", "[", ",", "->", "-", "~", ">", "&", "=", "+", p.language.separator()):
			return i
		}
	}
	return i
}

// typeParameters yields the T and U of <T, +U(==)> in Dafny, and the T and N of <T: Ord, const N: usize> in Rust.
func (p *parser) typeParameters(i int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for at, depth, starts := i+1, 1, true; p.at(i) == "<" && depth > 0 && at < len(p.tokens) && p.class(at) != closer && p.at(at) != "{"; at = p.after(at) {
			switch text := p.at(at); {
			case text == "<":
				depth++
			case text == ">":
				depth--
			case text == ",":
				starts = depth == 1
			case starts && p.class(at) == word && text != "const":
				if starts = false; !yield(at) {
					return
				}
			}
		}
	}
}

// hasTypeParameter reports whether an item, or one around it, declares a type parameter of that name.
func (i Item) hasTypeParameter(name string) bool {
	for at := range i.parser.typeParameters(i.decl.nameAt + 1) {
		if i.parser.at(at) == name {
			return true
		}
	}
	return i.outer != nil && i.outer.hasTypeParameter(name)
}
