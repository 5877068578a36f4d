package proofsrc

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/span"
)

// messages finds what assertions print when they fail. It gives the token after each, by its first.
func (p *parser) messages(piece span.Span) map[int]int {
	found := map[int]int{}
	for at := piece.Start; at < piece.End; at++ {
		checked, list := 0, at+2
		switch strings.TrimPrefix(p.at(at), "debug_") {
		case "assert":
			checked = 1
		case "assert_eq", "assert_ne":
			checked = 2
		}
		if checked == 0 || !p.callsMacro(at) {
			continue
		}
		if operands := p.operands(span.Of(list+1, p.pair(list))); len(operands) > checked && strings.HasPrefix(p.at(operands[checked].Start), `"`) {
			found[operands[checked].Start-1] = p.pair(list)
		}
	}
	return found
}
