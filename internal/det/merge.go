package det

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
)

// mergeResults joins scans, which overlap where modules import each other.
func mergeResults(results []detrule.Result) detrule.Result {
	type place struct {
		path, rule, message string
		line, column        int
	}
	var all detrule.Result
	findings, ignores := map[place]int{}, map[place]int{}
	for _, r := range results {
		for _, f := range r.Findings {
			key := place{f.Path, f.Rule, f.Subject, f.Line, f.Column}
			if at, seen := findings[key]; seen {
				all.Findings[at].Data = joinRoots(all.Findings[at].Data, f.Data)
				continue
			}
			findings[key], all.Findings = len(all.Findings), append(all.Findings, f)
		}
		for _, ignore := range r.Ignores {
			key := place{path: ignore.Path, line: ignore.Line, rule: strings.Join(ignore.Rules, ","), message: ignore.Reason}
			if at, seen := ignores[key]; seen {
				all.Ignores[at].Used = all.Ignores[at].Used || ignore.Used
				continue
			}
			ignores[key], all.Ignores = len(all.Ignores), append(all.Ignores, ignore)
		}
		all.Roots, all.Skips = append(all.Roots, r.Roots...), append(all.Skips, r.Skips...)
		all.Unresolved = append(all.Unresolved, r.Unresolved...)
		all.Undecided, all.Trusted = append(all.Undecided, r.Undecided...), append(all.Trusted, r.Trusted...)
		all.Suppressed += r.Suppressed
	}
	all.Roots = slices.Compact(slices.Sorted(slices.Values(all.Roots)))
	all.Unresolved = detrule.SortUnresolved(all.Unresolved)
	slices.SortFunc(all.Skips, func(a, b finding.Skip) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	all.Skips = slices.Compact(all.Skips)
	return all
}

func joinRoots(first, second any) detrule.Data {
	data, _ := first.(detrule.Data)
	more, _ := second.(detrule.Data)
	data.Roots = slices.Compact(slices.Sorted(slices.Values(slices.Concat(data.Roots, more.Roots))))
	return data
}
