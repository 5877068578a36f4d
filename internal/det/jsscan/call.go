package jsscan

import (
	"strings"
)

// A call is the argument list, if there is one, at a token.
type call struct {
	*program
	open int
}

func (c call) made() bool { return c.program != nil && c.kind(c.open) == '(' }

func (c call) arguments() []int {
	if !c.made() {
		return nil
	}
	return c.items(c.open)
}

// omits reports whether argument n is missing or asks for the default.
func (c call) omits(n int) bool {
	arguments := c.arguments()
	if n >= len(arguments) {
		return true
	}
	at := arguments[n]
	return c.text(at) == "void" || c.text(at) == "undefined" || c.text(at) == `"default"` || c.kind(at) == '[' && c.kind(at+1) == ']'
}

// omitsZone reports whether the options, in second place, surely name no time zone.
func (c call) omitsZone() bool {
	if c.omits(1) {
		return true
	}
	options := c.arguments()[1]
	text := c.code[c.tokens[options].start:c.tokens[c.pair(options)].end]
	return c.kind(options) == '{' && !strings.Contains(strings.ReplaceAll(text, "timeZoneName", ""), "timeZone") && !strings.Contains(text, "...")
}

// parsesLocalTime reports whether the first argument is a literal date or time with no offset.
// A date alone is in UTC only when it is written as ISO 8601 has it.
func (c call) parsesLocalTime() bool {
	if !c.made() || c.kind(c.open+1) != kindString || c.kind(c.open+2) != ')' {
		return false
	}
	text := strings.ToUpper(c.name(c.open + 1))
	if strings.Contains(text, "GMT") || strings.Contains(text, "UTC") {
		return false
	}
	if _, afterHour, ok := strings.Cut(text, ":"); ok {
		rest := strings.Trim(afterHour, "0123456789:. ")
		return rest == "" || rest == "AM" || rest == "PM"
	}
	return strings.ContainsAny(text, " /") && strings.TrimRight(text, "0123456789") != text
}

// A usage is what is done with a global.
type usage struct {
	call
	constructs bool
}

// interleaves reports whether the arguments hold a function that awaits one step of DBOS after another.
func (c call) interleaves() bool {
	steps := map[int]bool{}
	for i := c.open; c.made() && i < c.pair(c.open); i++ {
		if c.text(i) != "await" || c.spelling(i+1) != "DBOS" || c.callee(i+1) == "" {
			continue
		}
		if steps[c.parent(i)] {
			return true
		}
		steps[c.parent(i)] = true
	}
	return false
}
