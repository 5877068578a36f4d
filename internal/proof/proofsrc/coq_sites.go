package proofsrc

import "github.com/assay-dev/assay/internal/sys/span"

// trust marks a command that assumes something or switches a check off.
// It reports whether the rest of the sentence is terms, not tactics.
func (c *coqParser) trust(first, i, end int) bool {
	switch command := c.at(i); command {
	case "Admitted":
		c.mark(i, command)
	case "Axiom", "Parameter", "Conjecture":
		c.assume(i, end, command)
	case "Axioms", "Parameters", "Conjectures":
		c.assume(i, end, command[:len(command)-1])
	case "Variable", "Variables":
		c.suppose(first, i, end, "Variable")
	case "Hypothesis", "Hypotheses":
		c.suppose(first, i, end, "Hypothesis")
	case "Context":
		c.suppose(first, i, end, command)
	case "Declare":
		switch {
		case c.reads(i+1, "ML", "Module"):
			c.mark(i, "Declare ML Module")
		case c.at(i+1) == "Instance":
			c.assumeName(i+2, end, "Declare Instance")
		case c.at(i+1) == "Module":
			c.assumeName(c.moduleName(i+2), end, "Declare Module")
		}
	case "Unset":
		if check := c.at(i + 1); oneOf(check, "Guard", "Positivity", "Universe") && c.at(i+2) == "Checking" {
			c.mark(i, "Unset "+check+" Checking")
		}
	case "Extract":
		if c.at(i+1) == "Constant" {
			c.assumeName(i+2, end, "Extract Constant")
		} else if c.reads(i+1, "Inlined", "Constant") {
			c.assumeName(i+3, end, "Extract Constant")
		}
	case "Notation", "Infix", "Check", "Print", "About", "Search", "Locate", "Require", "From", "Import", "Export", "Arguments":
	default:
		return false
	}
	return true
}

// suppose handles what is a premise in a section, and an axiom outside one.
func (c *coqParser) suppose(first, i, end int, kind string) {
	if c.inSection {
		c.premises = &premise{span.Of(first, end+1), c.premises}
	} else {
		c.assume(i, end, kind)
	}
}

// assume makes a site of each name in `a b : T` or `(a : T) {b : U}`, so that none can be slipped in.
func (c *coqParser) assume(command, end int, kind string) {
	i := command + 1
	if c.at(i) == "Inline" {
		if i++; c.at(i) == "(" && c.pair(i) == i+2 {
			i += 3
		}
	}
	if c.class(i) == word {
		c.assumeNames(i, end, kind)
		return
	}
	for ; i < end; i = c.after(i) {
		if c.class(i) == opener {
			c.assumeNames(i+1, min(c.pair(i), end), kind)
		}
	}
}

func (c *coqParser) assumeNames(first, end int, kind string) {
	last := first
	for last < end && c.class(last+1) == word {
		last++
	}
	if c.at(last+1) != ":" {
		last = first // a class with its arguments
	}
	for i := first; i < last; i++ {
		c.assumeName(i, i, kind)
	}
	c.assumeName(last, end, kind)
}

func (c *coqParser) assumeName(i, end int, kind string) {
	if c.inModuleType || i > end {
		return
	}
	c.mark(i, kind)
	c.decls = append(c.decls, decl{name: c.qualify(c.prefix, c.at(i)), keyword: kind, first: i, nameAt: i, last: end, statementEnd: end + 1})
}

// tactics marks the sites that may stand anywhere in a sentence.
func (c *coqParser) tactics(first, end int, isTerm bool) {
	for i := first; i <= end; i++ {
		switch text := c.at(i); text {
		case "ltac":
			isTerm = false
		case "admit", "give_up":
			// After any other word it is an argument, and so somebody's name.
			if !isTerm && (c.class(i-1) != word || isCoqTactical(c.at(i-1)) || oneOf(c.at(i-2), "do", "timeout")) {
				c.mark(i, text)
			}
		case "native_compute", "native_cast_no_check":
			c.mark(i, "native_compute")
		case "<":
			if c.reads(i+1, "<", ":") {
				c.mark(i, "native_compute")
			}
		case "bypass_check":
			if c.at(i+1) == "(" {
				c.mark(i, text)
			}
		}
	}
}

func isCoqTactical(text string) bool {
	return oneOf(text, "try", "by", "now", "repeat", "progress", "abstract", "once", "exactly_once", "first", "last",
		"solve", "then", "else", "tryif", "in", "with", "time", "unshelve", "intuition", "firstorder", "do")
}
