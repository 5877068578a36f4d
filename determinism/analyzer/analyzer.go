// Package analyzer checks that Go code is deterministic: as a go/analysis
// [Analyzer] for vet and other drivers, and from a test with [Inspect] and
// [AssertDeterministic].
package analyzer

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goscan"
	"github.com/assay-dev/assay/internal/finding"
)

// A Config says what counts as an operation. The zero value is the default.
type Config struct {
	// Strict also bans floats, math, crypto and concurrency.
	Strict bool `json:"strict"`
	// Unresolved also reports the calls whose target is not known.
	Unresolved bool `json:"unresolved"`
}

// Analyzer has the default configuration, and the flags strict and unresolved.
var Analyzer = New(Config{})

// New returns an analyzer whose flags start out as config says.
func New(config Config) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name: "determinism",
		Doc: "report nondeterminism that deterministic code reaches\n\n" +
			"Calls are followed from functions and packages marked //" + detrule.Mark + ", and from workflows, raft FSMs and Cosmos handlers.",
		FactTypes: []analysis.Fact{new(summaries)},
		Run:       func(pass *analysis.Pass) (any, error) { return nil, config.run(pass) },
	}
	a.Flags.BoolVar(&config.Strict, "strict", config.Strict, "also ban floats, math, crypto and concurrency")
	a.Flags.BoolVar(&config.Unresolved, "unresolved", config.Unresolved, "also report calls whose target is not known")
	return a
}

func (c Config) run(pass *analysis.Pass) error {
	if goscan.Trusted(pass.Pkg.Path()) {
		return nil
	}
	pkg := &goscan.Package{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
	own := goscan.Summarize(pkg, c.Strict)
	own.Foreign = pass.Module != nil && pass.Module.Version != ""
	known, err := share(pass, own)
	if err != nil {
		return err
	}
	roots := make([]goscan.Ref, len(own.Roots))
	for i, name := range own.Roots {
		roots[i] = goscan.Ref{Pkg: own.Path, Name: name}
	}
	report := goscan.Follow(roots, func(path string) (summary *goscan.Summary) {
		if path == own.Path {
			return own
		}
		if err == nil {
			summary, err = known.decode(path)
		}
		return summary
	})
	if err != nil {
		return err
	}
	for _, reached := range report.Findings {
		if reached.Severity > finding.Note {
			pass.Report(diagnostic(pass, reached))
		}
	}
	if c.Unresolved {
		for _, call := range report.Unresolved {
			reportUnresolved(pass, call)
		}
	}
	for _, ignore := range goscan.Suppressions(pkg) {
		if ignore.Err != nil {
			pass.Reportf(locate(pass, ignore.Path, ignore.Line, 1), "this %s comment has no effect: %v", finding.DirectivePrefix, ignore.Err)
		}
	}
	return nil
}

func reportUnresolved(pass *analysis.Pass, call detrule.Unresolved) {
	pos, where := locate(pass, call.Path, call.Line, 1), ""
	if !pos.IsValid() {
		pos, where = pass.Files[0].Package, fmt.Sprintf(" at %s:%d", call.Path, call.Line)
	}
	pass.Reportf(pos, "%s%s was not followed: %s", subject(call), where, call.Reason)
}

func subject(call detrule.Unresolved) string {
	if call.Order {
		return "the map order in " + call.Call
	}
	return "the call of " + call.Call
}

// diagnostic points at the operation or, as a driver shows only this package's
// files, at the last call on the way that is in one of them.
func diagnostic(pass *analysis.Pass, reached goscan.Reached) analysis.Diagnostic {
	pos, where := locate(pass, reached.At.File, reached.At.Line, reached.At.Column), ""
	for _, step := range slices.Backward(reached.Path) {
		if !pos.IsValid() {
			pos, where = locate(pass, step.Path, step.Line, 1), fmt.Sprintf(" at %s:%d", reached.At.File, reached.At.Line)
		}
	}
	if !pos.IsValid() {
		pos = pass.Files[0].Package
	}
	return analysis.Diagnostic{
		Pos: pos, Category: reached.Rule,
		Message: fmt.Sprintf("%s%s (%s), by way of %s. %s", reached.Message, where, reached.Rule, callPath(reached), reached.Remedy()),
	}
}

func callPath(reached goscan.Reached) string {
	names := make([]string, len(reached.Path))
	for i, step := range reached.Path {
		names[i] = step.Func[strings.LastIndexByte(step.Func, '/')+1:]
	}
	return strings.Join(names, " > ")
}

// locate returns a position in the package's own files, or token.NoPos.
func locate(pass *analysis.Pass, name string, line, column int) token.Pos {
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.Package)
		if pass.Fset.Position(syntax.Package).Filename != name {
			continue
		}
		// Line directives, such as cgo's, make the numbers differ from the file's own.
		for i := range file.LineCount() {
			start := file.LineStart(i + 1)
			if at := file.Position(start); at.Line == line && at.Filename == name {
				return min(start+token.Pos(max(column, 1)-1), syntax.FileEnd)
			}
		}
	}
	return token.NoPos
}
