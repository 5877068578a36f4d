package meaning

import "slices"

// A Comparison holds later pins to earlier ones. It follows each statement into its definitions, and notes
// each definition that differs once, however many statements reach it.
type Comparison struct {
	Redefined []*Redefinition

	was, now map[string]*PinnedDefinition
	declares func(file, name string) bool
	visited  map[*PinnedDefinition]bool
	users    map[*PinnedDefinition][]*PinnedDefinition // of the earlier definitions, once Reaching has asked
}

// A Change is a pin that says something else than it did.
type Change struct {
	Was, Now     Pin
	Gained, Lost []string // the definitions that it mentions now, and no longer
}

// A Redefinition is a change of a definition.
type Redefinition struct {
	Change
	Freed bool // it is only that its body now counts as code under proof

	was *PinnedDefinition
}

// Compare starts a comparison. declares says whether a file holds a name today, which tells a
// definition that moved from one that a twin has replaced; it may be nil.
func Compare(was, now Pins, declares func(file, name string) bool) *Comparison {
	return &Comparison{was: was.byKey(), now: now.byKey(), declares: declares, visited: map[*PinnedDefinition]bool{}}
}

// Same reports whether two pins are of one declaration.
func (c *Comparison) Same(was, now Pin) bool {
	return was.Name == now.Name && (was.File == now.File || c.declares == nil || !c.declares(was.File, was.Name))
}

// Alike reports whether two pins say the same, if their definitions do.
func (c *Comparison) Alike(was, now Pin) bool {
	return was.Digest == now.Digest && slices.EqualFunc(was.Uses, now.Uses, c.sameKey)
}

func (c *Comparison) sameKey(was, now string) bool {
	return c.was[was] != nil && c.now[now] != nil && c.Same(c.was[was].Pin, c.now[now].Pin)
}

// Hold compares two pins of one statement, and gives the change in its own words, or nil if the later one says no less.
func (c *Comparison) Hold(was, now Pin) *Change {
	c.follow(was.Uses, now.Uses)
	if c.keeps(was, now) {
		return nil
	}
	change := c.change(was, now)
	return &change
}

func (c *Comparison) change(was, now Pin) Change {
	change := Change{Was: was, Now: now}
	for _, key := range now.Uses {
		if !slices.ContainsFunc(was.Uses, func(old string) bool { return c.sameKey(old, key) }) {
			change.Gained = append(change.Gained, c.shown(c.now[key], key, was.Uses))
		}
	}
	for _, key := range was.Uses {
		if !slices.ContainsFunc(now.Uses, func(other string) bool { return c.sameKey(key, other) }) {
			change.Lost = append(change.Lost, c.shown(c.was[key], key, now.Uses))
		}
	}
	return change
}

// shown tells a definition from its twin on the other side.
func (*Comparison) shown(d *PinnedDefinition, key string, others []string) string {
	if d != nil && slices.Contains(others, key) {
		return d.Name + "@" + d.File
	}
	return key
}

func (c *Comparison) follow(was, now []string) {
	for _, key := range was {
		if old := c.was[key]; old != nil && !c.visited[old] {
			if later := c.successor(old, now); later != nil {
				c.visited[old] = true
				c.definition(old, later)
			}
		}
	}
}

// successor finds a definition among later ones. Of namesakes it takes the one in its file, or else one that says the same.
func (c *Comparison) successor(was *PinnedDefinition, keys []string) (found *PinnedDefinition) {
	for _, key := range keys {
		switch now := c.now[key]; {
		case now == nil || !c.Same(was.Pin, now.Pin):
		case now.File == was.File:
			return now
		case found == nil || now.Digest == was.Digest && now.Body == was.Body:
			found = now
		}
	}
	return found
}

func (c *Comparison) definition(was, now *PinnedDefinition) {
	before, after := was.Pin, now.Pin
	freed := was.Body != "" && now.Body == ""
	if was.Body != "" && !freed {
		before, after = was.whole(), now.whole()
	}
	if alike := c.Alike(before, after); !alike || freed {
		c.Redefined = append(c.Redefined, &Redefinition{c.change(before, after), alike, was})
	}
	c.follow(before.Uses, after.Uses)
}

func (d *PinnedDefinition) whole() Pin {
	whole := d.Pin
	whole.Digest, whole.Uses = d.Digest+d.Body, slices.Concat(d.Uses, d.BodyUses)
	return whole
}

// Reaching names those of the earlier statements that reach a changed definition.
func (c *Comparison) Reaching(r *Redefinition, statements []Pin) (names []string) {
	if c.users == nil {
		c.users = map[*PinnedDefinition][]*PinnedDefinition{}
		for _, d := range c.was {
			for _, key := range d.whole().Uses {
				c.users[c.was[key]] = append(c.users[c.was[key]], d)
			}
		}
	}
	affected := map[*PinnedDefinition]bool{r.was: true}
	for queue := []*PinnedDefinition{r.was}; len(queue) > 0; queue = queue[1:] {
		for _, user := range c.users[queue[0]] {
			if !affected[user] {
				affected[user], queue = true, append(queue, user)
			}
		}
	}
	for _, s := range statements {
		if slices.ContainsFunc(s.Uses, func(key string) bool { return affected[c.was[key]] }) {
			names = append(names, s.Name)
		}
	}
	return names
}

// Match pairs each earlier theorem with a later one, or with -1. One that is gone pairs with a new one
// that says the same, so renaming a theorem loses nothing.
func (c *Comparison) Match(was, now []Theorem) []int {
	byName, byDigest := map[string][]int{}, map[string][]int{}
	for i, t := range now {
		byName[t.Name], byDigest[t.Digest] = append(byName[t.Name], i), append(byDigest[t.Digest], i)
	}
	pairs, taken := slices.Repeat([]int{-1}, len(was)), make([]bool, len(now))
	pair := func(candidates func(Theorem) []int, fits func(was, now Pin) bool) {
		for i, t := range was {
			for _, at := range candidates(t) {
				if pairs[i] < 0 && !taken[at] && fits(t.Pin, now[at].Pin) {
					pairs[i], taken[at] = at, true
				}
			}
		}
	}
	named := func(t Theorem) []int { return byName[t.Name] }
	pair(named, func(was, now Pin) bool { return was.File == now.File && c.Alike(was, now) })
	pair(named, func(was, now Pin) bool { return was.File == now.File })
	pair(named, func(was, now Pin) bool { return c.Same(was, now) && c.Alike(was, now) })
	pair(func(t Theorem) []int { return byDigest[t.Digest] }, c.Alike)
	pair(named, c.Same)
	return pairs
}
