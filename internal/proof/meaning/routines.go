package meaning

import "slices"

// Narrowed gives the earlier routines that are now verified for other calls than they were, or not at all.
// A routine is code and no theorem, so it may go, or lose its whole precondition.
func (c *Comparison) Narrowed(was, now Pins) (changes []*Change) {
	known := map[[2]string]bool{}
	for _, t := range was.Theorems {
		known[[2]string{t.Name, t.File}] = true
	}
	for _, r := range was.Routines {
		known[[2]string{r.Name, r.File}] = true
	}
	byName := map[string][]Pin{}
	for _, r := range slices.Concat(now.Routines, now.OtherRoutines) {
		byName[r.Name] = append(byName[r.Name], r)
	}
	for _, old := range was.Routines {
		// In another file, a namesake is this routine only if it is new there. Unverified ones are not stored, so their text must tell.
		later := slices.DeleteFunc(slices.Clone(byName[old.Name]), func(r Pin) bool {
			return r.File != old.File && (!c.Same(old, r) || known[[2]string{r.Name, r.File}] || r.Digest == Unverified && r.Text != old.Text)
		})
		if len(later) == 0 || slices.ContainsFunc(later, func(r Pin) bool { return r.Digest == "" }) {
			continue
		}
		alike := slices.IndexFunc(later, func(r Pin) bool { return c.Alike(old, r) })
		if change := c.Hold(old, later[max(alike, 0)]); change != nil {
			changes = append(changes, change)
		}
	}
	return changes
}
