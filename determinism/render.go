package determinism

import (
	"strconv"
	"unicode/utf8"
)

const (
	maxShown   = 120 // characters of a value in an error
	maxOutline = 512 // bytes by which map entries are sorted
)

// A printer stops soon after its limit, which also ends a cycle.
type printer struct {
	out      []byte
	limit    int
	skipMaps bool
}

func (n *node) String() string {
	if n == nil {
		return "nothing"
	}
	p := printer{limit: maxShown * utf8.UTFMax}
	p.print(n)
	if shown := []rune(string(p.out)); len(shown) > maxShown {
		return string(shown[:maxShown-len("...")]) + "..."
	}
	return string(p.out)
}

// outline leaves out the entries of maps, which may not be sorted yet.
func (n *node) outline() string {
	p := printer{limit: maxOutline, skipMaps: true}
	p.print(n)
	return string(p.out)
}

func (p *printer) full() bool { return len(p.out) > p.limit }

func (p *printer) write(s string) { p.out = append(p.out, s...) }

func (p *printer) print(n *node) {
	if p.full() {
		return
	}
	switch n.shape {
	case scalar:
		p.write(n.text)
	case text:
		p.out = strconv.AppendQuote(p.out, n.text[:min(len(n.text), p.limit)])
	case pointer:
		p.write("&")
		p.print(n.children[0])
	case list:
		p.printAll("[", "]", len(n.children), func(i int) { p.print(n.children[i]) })
	case structure:
		p.printAll("{", "}", len(n.children), func(i int) {
			p.write(n.typ.Field(i).Name + ": ")
			p.print(n.children[i])
		})
	case table:
		if p.skipMaps {
			p.write("map")
			return
		}
		p.printAll("{", "}", len(n.entries), func(i int) {
			p.print(n.entries[i].key)
			p.write(": ")
			p.print(n.entries[i].value)
		})
	}
}

func (p *printer) printAll(open, end string, count int, item func(int)) {
	p.write(open)
	for i := 0; i < count && !p.full(); i++ {
		if i > 0 {
			p.write(", ")
		}
		item(i)
	}
	p.write(end)
}
