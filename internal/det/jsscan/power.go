package jsscan

import (
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func approximated(sure bool) effect {
	return effect{rule: &detrule.Float, does: "is approximated differently by each engine", sure: sure}
}

// power judges a base and an exponent, each given by its first and last token.
// Engines agree on squares, on whole powers of whole numbers, and on bigints.
func (p *program) power(base, exponent [2]int) effect {
	literal := func(operand [2]int) bool { return operand[0] == operand[1] && p.kind(operand[0]) == kindNumber }
	fraction := false
	for i := base[0]; i <= exponent[1]; i++ {
		if p.text(i) == "BigInt" || p.kind(i) == kindNumber && p.text(i+1) == "n" {
			return effect{}
		}
		fraction = fraction || p.kind(i) == '/' || p.kind(i) == kindNumber && isFloat(p.text(i))
	}
	switch {
	case literal(exponent) && wordlist.In(p.text(exponent[0]), "0 1 2"), !fraction && (literal(base) || literal(exponent)):
		return effect{}
	}
	return approximated(fraction)
}

// powerCall judges Math.pow.
func (c call) powerCall() effect {
	arguments := c.arguments()
	if len(arguments) != 2 {
		return approximated(false)
	}
	return c.power([2]int{arguments[0], arguments[1] - 2}, [2]int{arguments[1], c.pair(c.open) - 1})
}

// powerOperator judges the ** or **= at i.
func (p *program) powerOperator(i int) effect {
	first := min(i-1, p.pair(i-1))
	for p.kind(first-1) == '.' || p.is(first, "([.") && p.is(first-1, "w)]") && p.tokens[first-1].end == p.tokens[first].start || p.kind(first) == '.' || p.text(first) == "n" && p.kind(first-1) == kindNumber {
		first = min(first-1, p.pair(first-1))
	}
	start := i + 2
	if p.kind(start) == '=' {
		return p.power([2]int{first, i - 1}, [2]int{start + 1, p.itemEnd(start)})
	}
	for p.kind(start) == '-' {
		start++
	}
	last := max(start, p.pair(start))
	for p.is(last+1, ".([") || p.kind(last) == '.' {
		last = max(last+1, p.pair(last+1))
	}
	return p.power([2]int{first, i - 1}, [2]int{start, last})
}
