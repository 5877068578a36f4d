package config

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A GlobIndex tells which of many lists of globs match a file, without trying them all.
// It files each glob under the rarest of the names that a matching path must hold.
type GlobIndex struct {
	byName map[string][]indexedGlob // under "" those that spell out no name
}

type indexedGlob struct {
	glob string
	list int
}

// IndexGlobs indexes lists of clean globs.
func IndexGlobs(lists []Globs) *GlobIndex {
	uses := map[string]int{}
	for _, glob := range slices.Concat(lists...) {
		for _, name := range literalNames(glob) {
			uses[name]++
		}
	}
	x := &GlobIndex{map[string][]indexedGlob{}}
	for i, list := range lists {
		for _, glob := range list {
			rarest := ""
			if names := literalNames(glob); len(names) > 0 {
				rarest = slices.MinFunc(names, func(a, b string) int { return uses[a] - uses[b] })
			}
			x.byName[rarest] = append(x.byName[rarest], indexedGlob{glob, i})
		}
	}
	return x
}

// literalNames gives the parts of a glob that have no wildcard. A choice may hold slashes, so from the first to the last is one wildcard.
func literalNames(glob string) []string {
	if open := strings.IndexAny(glob, "[{"); open >= 0 {
		glob = glob[:open] + "*" + glob[max(strings.LastIndexAny(glob, "]}"), open)+1:]
	}
	return slices.DeleteFunc(strings.Split(glob, "/"), func(name string) bool { return strings.ContainsAny(name, "*?") })
}

// Matches gives the numbers of the lists that match file, in order.
func (x *GlobIndex) Matches(file string) (lists []int) {
	for _, name := range append(strings.Split(norm.NFC.String(file), "/"), "") {
		for _, candidate := range x.byName[name] {
			if (Globs{candidate.glob}).Match(file) {
				lists = append(lists, candidate.list)
			}
		}
	}
	slices.Sort(lists)
	return slices.Compact(lists)
}
