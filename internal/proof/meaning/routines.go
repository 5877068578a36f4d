package meaning

import "slices"

// Narrowed gives the earlier routines that are now verified for other calls than they were, or not at all.
// A routine is code and no theorem, so it may go, or require less.
func (c *Comparison) Narrowed(was, now Pins) (changes []*Change) {
	known := map[[2]string]bool{}
	for _, t := range was.Theorems {
		known[[2]string{t.Name, t.File}] = true
	}
	for _, r := range was.Routines {
		known[[2]string{r.Name, r.File}] = true
	}
	all, byName := slices.Concat(now.Routines, now.OtherRoutines), map[string][]int{}
	for i, r := range all {
		byName[r.Name] = append(byName[r.Name], i)
	}
	// Twins, as in two impls of one type, each stand in for one.
	taken := make([]bool, len(all))
	hold := func(old Pin, fits func(Pin) bool) (found bool) {
		at := slices.IndexFunc(byName[old.Name], func(i int) bool {
			// In another file, a namesake is this routine only if it is new there. Unverified ones are not stored, so their text must tell.
			r := all[i]
			isOther := r.File != old.File && (!c.Same(old, r) || known[[2]string{r.Name, r.File}] || r.Digest == Unverified && r.Text != old.Text)
			return !taken[i] && !isOther && fits(r)
		})
		if at < 0 {
			return false
		}
		i := byName[old.Name][at]
		if taken[i] = true; all[i].Digest != "" {
			if change := c.Hold(old, all[i]); change != nil {
				changes = append(changes, change)
			}
		}
		return true
	}
	left := slices.DeleteFunc(slices.Clone(was.Routines), func(old Pin) bool { return hold(old, func(r Pin) bool { return c.Alike(old, r) }) })
	left = slices.DeleteFunc(left, func(old Pin) bool { return hold(old, func(r Pin) bool { return r.Digest == "" || c.keeps(old, r) }) })
	for _, old := range left {
		hold(old, func(Pin) bool { return true })
	}
	return changes
}
