package detrule

import "github.com/assay-dev/assay/internal/finding"

// Data is the Data of every determinism finding, held by value.
type Data struct {
	Roots     []string `json:"roots"`     // those that reach the operation, sorted, as import/path.Func
	Operation string   `json:"operation"` // such as "time.Now"
	Path      []Step   `json:"path"`      // the shortest way there, the root first
	// Also lists the other calls that lead to the same operation in another module.
	Also []Step `json:"also,omitempty"`
}

// A Step is a function on a call path, and the line at which it calls the
// next one or, in the last step, does the operation.
type Step struct {
	Func string `json:"func"`
	Path string `json:"path" path:"root"`
	Line int    `json:"line"`
}

// An Unresolved is a call that a root reaches and whose target is not known.
type Unresolved struct {
	Path   string `json:"path" path:"root"`
	Line   int    `json:"line"`
	Call   string `json:"call"`
	Reason string `json:"reason"`
}

// A Result is what a scanner found. Its paths are either absolute or from the
// root with forward slashes.
type Result struct {
	Findings   []finding.Finding // without those that a comment suppresses
	Skips      []finding.Skip
	Roots      []string // every root that was checked, by the name used in Data.Roots
	Unresolved []Unresolved

	Ignores    []finding.Suppression // the assay:ignore comments of the files scanned, invalid and unused ones too
	Suppressed int                   // how many findings comments have hidden
}
