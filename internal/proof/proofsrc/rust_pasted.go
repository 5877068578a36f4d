package proofsrc

import "strings"

// pastedSites marks where a macro puts together what would be a site if it were written out:
// the attribute that takes its name from an argument, and the argument that is an attribute or a call's name.
func (f *rustFile) pastedSites() {
	attributeEnd, argumentsEnd, callsArgument := 0, 0, false
	var calls []int
	for i := range f.tokens {
		switch text := f.at(i); {
		case text == "[" && (f.at(i-1) == "#" || f.reads(i-2, "#", "!")):
			attributeEnd = max(attributeEnd, f.pair(i))
		case i < attributeEnd:
			if f.pastesAttribute(i) {
				f.markAs(i, "pasted attribute", verus)
			}
		case text == "!" && f.class(i-1) == word && f.class(i+1) == opener && !isVerusMacro(f.at(i-1)):
			argumentsEnd = max(argumentsEnd, f.pair(i+1))
		case text == "$":
			callsArgument = callsArgument || f.class(i+1) == word && f.at(i+2) == "("
		case i >= argumentsEnd:
		case text == "verifier" && oneOf(f.at(i+1), "::", "(") && isVerusAttribute(f.at(i+2)):
			f.markAs(i, "pasted attribute", verus)
		case isVerusCall(text) && (f.class(i-1) == opener || oneOf(f.at(i-1), ",", "::")) && (f.class(i+1) == closer || f.at(i+1) == ","):
			calls = append(calls, i)
		}
	}
	for _, at := range calls {
		if f.isVerus && callsArgument {
			f.markAs(at, "pasted call", verus)
		}
	}
}

// pastesAttribute looks at a token in an attribute. One that is passed on whole, as #[$meta], counts where it is written.
func (f *rustFile) pastesAttribute(i int) bool {
	switch text := f.at(i); {
	case text == "verifier" && f.at(i+1) == "::":
		return f.at(i+2) == "$"
	case oneOf(text, "verifier", "verus_verify") && f.at(i+1) == "(":
		for at := i + 2; at < f.pair(i+1); at = f.after(at) {
			if f.at(at) == "$" {
				return true
			}
		}
	case text == "$" && f.isVerus && oneOf(f.at(i-1), "[", ",") && f.class(i+1) == word && f.at(i+1) != "crate":
		return oneOf(f.at(i+2), "::", "(") && isVerusAttribute(f.at(i+3)) || f.reads(i+2, "::", "$")
	}
	return false
}

// mayHoldRareVerusSites looks for inline AIR, a condition on Verus, or a macro near its attributes.
func mayHoldRareVerusSites(text string) bool {
	has := func(piece string) bool { return strings.Contains(text, piece) }
	if has("_air_stmt") {
		return true
	}
	if has(verus) {
		return has("$") || has("verus_keep_ghost") || has("verus_only")
	}
	return has("verifier") && has("$")
}
