// Package proofconf holds the settings under [proof]: where trust sites count, and how to run each verifier.
package proofconf

import (
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/config"
)

// Out stands, in a verifier's prepare, files and command, for the run's scratch folder.
const Out = "{out}"

// DefaultVerifierTimeout bounds each command of a verifier that sets no timeout.
const DefaultVerifierTimeout = 10 * time.Minute

// Settings are those of the verification gate. The zero value is the defaults.
type Settings struct {
	Sources config.Globs // where trust sites are counted; nil for the whole project
	// Code and Spec are patterns of definitions whose bodies are never pinned, and always.
	Code, Spec []string
	Verifiers  []Verifier
}

// A Verifier is one [[proof.verifier]]. A receipt stores it, so the JSON names are fixed.
type Verifier struct {
	Name        string        `json:"name"`
	Kind        string        `json:"kind"`                  // one of VerifierKinds
	Inputs      config.Globs  `json:"inputs,omitempty"`      // as written; see Digested
	Skipped     config.Globs  `json:"skipped,omitempty"`     // the inputs that were written with "!"
	Prepare     []string      `json:"prepare,omitempty"`     // runs first, in the project
	Files       config.Globs  `json:"files,omitempty"`       // from the project, or from Out
	Command     []string      `json:"command,omitempty"`     // nil for the kind's usual program
	Obligations []string      `json:"obligations,omitempty"` // patterns; see Claims
	Axioms      []string      `json:"axioms,omitzero"`       // Coq and Lean; nil for the kind's default
	Fair        []string      `json:"fair,omitempty"`        // SPIN: patterns of the claims checked under weak fairness
	Depth       int           `json:"depth,omitzero"`        // SPIN: the longest path; 0 for the default
	Compiler    []string      `json:"compiler,omitempty"`    // SPIN: the C compiler with its flags
	Timeout     time.Duration `json:"-"`                     // of each command; it cannot change what a pass means
	Line        int           `json:"-"`
}

// VerifierKinds lists the verifiers that can be run and read.
func VerifierKinds() []string {
	return []string{"verus", "kani", "z3", "cvc5", "spin", "coq", "lean", "dafny"}
}

// Digested covers the project's files that a receipt depends on: the inputs, and the files
// that are not generated. It does not leave out those that are skipped; see Skips.
func (v Verifier) Digested() config.Globs {
	return append(slices.Clone(v.Inputs), v.ProjectFiles()...)
}

// Skips reports whether a file is left out of the inputs. One that the verifier is given never is.
func (v Verifier) Skips(file string) bool {
	return v.Skipped.Match(file) && !v.ProjectFiles().Match(file)
}

// ProjectFiles gives those of Files that are in the project.
func (v Verifier) ProjectFiles() config.Globs {
	return slices.DeleteFunc(slices.Clone(v.Files), func(glob string) bool { return strings.HasPrefix(glob, Out) })
}

// GeneratedFiles gives those of Files that are in the scratch folder, as paths from it.
func (v Verifier) GeneratedFiles() config.Globs {
	var globs config.Globs
	for _, glob := range v.Files {
		if glob == Out {
			globs = append(globs, "**")
		} else if rest, ok := strings.CutPrefix(glob, Out+"/"); ok {
			globs = append(globs, rest)
		}
	}
	return globs
}

// Claims reports whether the settings make this verifier answer for an obligation,
// whether or not it has it. With no patterns it claims none, and answers for those that it has.
func (v Verifier) Claims(obligation string) bool { return MatchName(v.Obligations, obligation) }

// MayAnswer reports whether this verifier's result for an obligation counts.
func (v Verifier) MayAnswer(obligation string) bool {
	return len(v.Obligations) == 0 || v.Claims(obligation)
}

// MatchName reports whether a name fits one of the patterns, in which * stands for any text.
func MatchName(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		parts := strings.Split(pattern, "*")
		rest, ok := strings.CutPrefix(name, parts[0])
		if len(parts) == 1 || !ok {
			return ok && rest == ""
		}
		for _, part := range parts[1 : len(parts)-1] {
			if _, rest, ok = strings.Cut(rest, part); !ok {
				return false
			}
		}
		return strings.HasSuffix(rest, parts[len(parts)-1])
	})
}
