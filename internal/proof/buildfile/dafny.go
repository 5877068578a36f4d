package buildfile

import (
	"maps"
	"slices"
	"strings"
)

// A DafnyProject is a dfyconfig.toml. Its patterns are from its own folder.
type DafnyProject struct {
	Includes []string       `toml:"includes"`
	Excludes []string       `toml:"excludes"`
	Options  map[string]any `toml:"options"`
	Base     string         `toml:"base"` // another project file, which this one extends
}

// ParseDafnyProject reads a dfyconfig.toml.
func ParseDafnyProject(text string) (DafnyProject, error) { return decode[DafnyProject](text) }

// Flags gives the options that bear on a verdict, as "dafny verify" takes them. A project
// also holds the options of other commands, which that one would reject.
func (p DafnyProject) Flags() (flags []string) {
	known := strings.Fields(`allow-axioms allow-deprecation allow-external-contracts allow-warnings boogie cores default-function-opacity
		disable-nonlinear-arithmetic enforce-determinism function-syntax general-newtypes general-traits ignore-indentation isolate-assertions
		library manual-lemma-induction manual-triggers quantifier-syntax reads-clauses-on-methods referrers relax-definite-assignment
		resource-limit solver-option standard-libraries track-print-effects type-system-refresh unicode-char verification-time-limit
		warn-contradictory-assumptions warn-missing-constructor-parentheses warn-redundant-assumptions warn-shadowing`)
	for _, name := range slices.Sorted(maps.Keys(p.Options)) {
		for _, value := range texts(p.Options[name]) {
			if slices.Contains(known, name) && (name != "relax-definite-assignment" || value != "false") {
				flags = append(flags, "--"+name+"="+value)
			}
		}
	}
	return flags
}

// DafnyIncludes gives the paths that a file includes, which it must do before all else.
func DafnyIncludes(text string) []string {
	var paths []string
	for {
		text = skipBlanks(text, "//", "/*", "*/")
		if strings.HasPrefix(text, "#") { // a directive of Dafny 2
			_, text, _ = strings.Cut(text, "\n")
			continue
		}
		rest, ok := strings.CutPrefix(text, "include")
		if !ok {
			return paths
		}
		_, rest, _ = strings.Cut(skipBlanks(rest, "//", "/*", "*/"), `"`)
		included, rest, _ := strings.Cut(rest, `"`)
		paths, text = append(paths, included), rest
	}
}
