package proofsrc

import "strings"

// leanSites marks the sites of one command.
func (p *parser) leanSites(first, end int) {
	attributeEnd, inTactics := 0, false
	bound := map[string]bool{}
	for i := first; i < end; i++ {
		if p.at(i-1) == "." && p.gap(i) == "" {
			continue // a field or constructor
		}
		switch text := strings.TrimPrefix(p.at(i), "_root_."); text {
		case "by", "tactic", "decreasing_by":
			inTactics = true
		case "[":
			if oneOf(p.at(i-1), "@", "attribute") {
				attributeEnd = p.pair(i)
			}
		case "implemented_by", "extern":
			if i < attributeEnd {
				p.mark(i, text)
			}
		case "admit", "stop":
			// These are not reserved, and stop is a common name.
			if p.at(i-1) == "by" || inTactics && !bound[text] && p.isTacticPlace(i) {
				p.mark(i, text)
			} else if text == "stop" {
				bound[text] = true
			}
		default:
			if kind := p.leanKind(text, i, end); kind != "" {
				p.mark(i, kind)
			}
		}
	}
}

// leanKind gives the kind of site that a word is wherever it stands in a command, or "".
func (p *parser) leanKind(text string, i, end int) string {
	switch {
	case text == "sorry",
		oneOf(text, "axiom", "unsafe", "partial") && !p.isLeanMember(i),
		oneOf(text, "sorryAx", "native_decide") && !isLeanDeclaration(p.at(i-1)),
		text == "debug.skipKernelTC" && p.at(i-1) == "set_option" && p.at(i+1) != "false":
		return text
	case oneOf(text, "Lean.ofReduceBool", "Lean.ofReduceNat"), text == "decide" && p.isNative(i+1, end):
		return "native_decide"
	case oneOf(text, "bv_decide", "bv_decide?", "bv_check"):
		return "bv_decide"
	}
	return ""
}

func (p *parser) isTacticPlace(i int) bool {
	if oneOf(p.at(i+1), ":=", ":") {
		return false
	}
	switch before := p.at(i - 1); before {
	case ";", "·", ".", "=>", "|", "try", "repeat", "all_goals", "any_goals", "focus", "decreasing_by", "then", "else":
		return true
	case ">":
		return p.at(i-2) == ";"
	case "(", "{":
		return p.startsLine(i-1) || oneOf(p.at(i-2), "by", ";", ">", "·", "=>", "|", "try", "repeat", "all_goals", "any_goals")
	}
	return p.startsLine(i)
}

// isNative reads the options of decide: +native, (native := true) or (config := {native := true}).
func (p *parser) isNative(i, end int) bool {
	const reach = 32 // tokens
	for limit := min(end, i+reach); i < limit; {
		switch {
		case p.reads(i, "+", "native"):
			return true
		case p.at(i) == "+" || p.at(i) == "-":
			i += 2
		case p.at(i) == "(":
			for last := min(p.after(i), limit); i < last; i++ {
				if p.reads(i, "native", ":=", "true") {
					return true
				}
			}
		default:
			return false
		}
	}
	return false
}
