// Package namelist treats lists of names as sets that keep their order.
package namelist

// Without gives the names that are not among others, once each.
func Without(names, others []string) (rest []string) {
	seen := make(map[string]bool, len(others))
	for _, name := range others {
		seen[name] = true
	}
	for _, name := range names {
		if !seen[name] {
			seen[name], rest = true, append(rest, name)
		}
	}
	return rest
}
