package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

func (b *bench) printf(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

// table prints rows in columns, and an empty line.
func (b *bench) table(rows [][]string) {
	table := tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	check(table.Flush())
	b.printf("")
}

// atMost holds a figure to its upper limit. The unit follows each number directly.
func (b *bench) atMost(name string, figure, limit float64, unit string) {
	b.target(name, figure, "at most", limit, unit, figure <= limit)
}

func (b *bench) atLeast(name string, figure, limit float64, unit string) {
	b.target(name, figure, "at least", limit, unit, figure >= limit)
}

func (b *bench) target(name string, figure float64, bound string, limit float64, unit string, met bool) {
	if math.IsNaN(figure) {
		b.printf("%s: not measured", name)
		return
	}
	outcome := "met"
	if !met {
		outcome, b.missed = "MISSED", true
	}
	b.printf("%s: %g%s (target: %s %g%s) %s", name, math.Round(figure*100)/100, unit, bound, limit, unit, outcome)
}

// ratio is a over b, or NaN if b is zero, which a target shows as not measured.
func ratio[T ~int | ~int64 | ~float64](a, b T) float64 {
	if b == 0 {
		return math.NaN()
	}
	return float64(a) / float64(b)
}

// A share counts the cases of which something is true, among all that were tried.
type share struct{ part, all int }

func (s *share) add(yes bool) { s.part, s.all = s.part+count(yes), s.all+1 }

func (s share) percent() float64 { return 100 * ratio(s.part, s.all) }

func (s share) String() string { return fmt.Sprintf("%d of %d", s.part, s.all) }

func (b *bench) shareAtLeast(name string, s share, percent float64) {
	b.atLeast(name+", "+s.String(), s.percent(), percent, "%")
}

func (b *bench) shareAtMost(name string, s share, percent float64) {
	b.atMost(name+", "+s.String(), s.percent(), percent, "%")
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// where gives the items that pass, and leaves the list as it is.
func where[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
