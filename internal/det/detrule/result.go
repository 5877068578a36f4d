package detrule

import (
	"cmp"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
)

// Data is the Data of every determinism finding, held by value.
type Data struct {
	Roots     []string `json:"roots"`     // those that reach the operation, sorted, as import/path.Func
	Operation string   `json:"operation"` // such as "time.Now"
	Path      []Step   `json:"path"`      // the shortest way there, the root first
	// Also lists the other places that have the same cause.
	Also []Step `json:"also,omitempty"`
}

// A Step is a function on a call path, and the line at which it calls the
// next one or, in the last step, does the operation.
type Step struct {
	Func string `json:"func"`
	Path string `json:"path" path:"root"`
	Line int    `json:"line"`
	// Operation is set in Data.Also, where it is not the finding's own.
	Operation string `json:"operation,omitempty"`
}

// An Unresolved is a call that a root reaches and whose target is not known or, with Order, a walk over a map whose order was lost from sight.
type Unresolved struct {
	Path   string `json:"path" path:"root"`
	Line   int    `json:"line"`
	Call   string `json:"call"`
	Reason string `json:"reason"`
	Order  bool   `json:"order,omitzero"`
}

// A Result is what a scanner found. Its paths are either absolute or from the
// root with forward slashes.
type Result struct {
	Findings   []finding.Finding // without those that a comment suppresses
	Skips      []finding.Skip
	Roots      []string // every root that was checked, by the name used in Data.Roots
	Unresolved []Unresolved
	Undecided  []string // the roots that reach map order which was lost from sight
	Trusted    []string // the names among those that the user trusts which the scan met

	Ignores    []finding.Suppression // the assay:ignore comments of the files scanned, invalid and unused ones too
	Suppressed int                   // how many findings comments have hidden
}

// SortUnresolved orders calls by their place, and keeps one reason for each.
func SortUnresolved(calls []Unresolved) []Unresolved {
	slices.SortFunc(calls, func(a, b Unresolved) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Call, b.Call), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.CompactFunc(calls, func(a, b Unresolved) bool { return a.Path == b.Path && a.Line == b.Line && a.Call == b.Call })
}
