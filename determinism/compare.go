package determinism

import (
	"fmt"
	"slices"
	"strings"
)

// A difference is the first place at which two snapshots part.
type difference struct {
	steps []string // innermost first
	a, b  *node    // nil where one side has nothing
}

func (d *difference) under(step string) *difference {
	d.steps = append(d.steps, step)
	return d
}

func (d *difference) path() string {
	steps := slices.Clone(d.steps)
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

func (d *difference) detail() string {
	a, b := d.a.String(), d.b.String()
	if a == b {
		return fmt.Sprintf(": %v %s, then %v %s", d.a.typ, a, d.b.typ, b)
	}
	return ": " + a + ", then " + b
}

type pair struct{ a, b *node }

// A comparer takes a pair that it meets again as equal, which ends a cycle.
type comparer struct {
	assumed map[pair]bool
	trail   []pair // assumed, in order
}

func compare(a, b *node) *difference {
	c := comparer{assumed: map[pair]bool{}}
	return c.compare(a, b)
}

func (c *comparer) compare(a, b *node) *difference {
	switch {
	case a.typ != b.typ, a.shape != b.shape, a.shape == scalar && a.text != b.text:
		return &difference{a: a, b: b}
	case a.text != b.text:
		return compareTexts(a, b)
	case a.shape == scalar, a.shape == text, c.assumed[pair{a, b}]:
		return nil
	}
	c.assumed[pair{a, b}], c.trail = true, append(c.trail, pair{a, b})
	if a.shape == table {
		return c.compareEntries(a.entries, b.entries)
	}
	for i := range max(len(a.children), len(b.children)) {
		if i == len(a.children) {
			return (&difference{b: b.children[i]}).under(a.step(i))
		}
		if i == len(b.children) {
			return (&difference{a: a.children[i]}).under(a.step(i))
		}
		if d := c.compare(a.children[i], b.children[i]); d != nil {
			return d.under(a.step(i))
		}
	}
	return nil
}

func (n *node) step(child int) string {
	switch n.shape {
	case structure:
		return "." + n.typ.Field(child).Name
	case list:
		return fmt.Sprintf("[%d]", child)
	default:
		return ""
	}
}

// compareTexts points into texts whose difference the cut could hide.
func compareTexts(a, b *node) *difference {
	same := 0
	for same < min(len(a.text), len(b.text)) && a.text[same] == b.text[same] {
		same++
	}
	if same < maxShown/4 {
		return &difference{a: a, b: b}
	}
	rest := func(n *node) *node { return &node{typ: n.typ, shape: text, text: n.text[same:]} }
	return (&difference{a: rest(a), b: rest(b)}).under(fmt.Sprintf("[%d:]", same))
}

// compareEntries pairs off two sorted lists.
func (c *comparer) compareEntries(a, b []entry) *difference {
	b = slices.Clone(b)
	for _, e := range a {
		c.bringMatchForward(e, b)
		if len(b) > 0 && b[0].keyText < e.keyText {
			break
		}
		if len(b) == 0 || b[0].keyText != e.keyText || !c.equal(e.key, b[0].key) {
			return (&difference{a: e.value}).under(e.step())
		}
		if d := c.compare(e.value, b[0].value); d != nil {
			return d.under(e.step())
		}
		b = b[1:]
	}
	if len(b) > 0 {
		return (&difference{b: b[0].value}).under(b[0].step())
	}
	return nil
}

// bringMatchForward puts an entry equal to e first, if several have its outline and so are in no set order.
func (c *comparer) bringMatchForward(e entry, among []entry) {
	if len(among) < 2 || compareOutlines(e, among[1]) != 0 {
		return
	}
	for i := 0; i < len(among) && compareOutlines(e, among[i]) == 0; i++ {
		if c.equal(e.asList(), among[i].asList()) {
			among[0], among[i] = among[i], among[0]
			return
		}
	}
}

func (e entry) asList() *node { return &node{shape: list, children: []*node{e.key, e.value}} }

// equal is a trial: if it fails, what it assumed is forgotten.
func (c *comparer) equal(a, b *node) bool {
	mark := len(c.trail)
	if c.compare(a, b) == nil {
		return true
	}
	for _, p := range c.trail[mark:] {
		delete(c.assumed, p)
	}
	c.trail = c.trail[:mark]
	return false
}

func (e entry) step() string { return "[" + e.key.String() + "]" }
