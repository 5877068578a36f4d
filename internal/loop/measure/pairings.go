package measure

// reviewPairings keeps a fixer from saying which page a file is. A file that is known only by its number would fit any address.
func (q *inquiry) reviewPairings() {
	known := map[string]bool{}
	for _, p := range q.before.Audit.Pairings {
		known[p.Key] = true
	}
	for _, p := range q.after.Audit.Pairings {
		if !known[p.Key] {
			q.reject(FittedEvidence, q.after.name(p.Path), p.Line, "the entry was paired with a saved file that does not name its address")
		}
	}
}
