package buildfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// RustRules say which arguments switch a Rust verifier's checks off, and where cargo takes arguments from.
type RustRules struct {
	Weakens func(arg string) bool
	passed  func(Manifest) []string
}

// KaniRules are those of Kani.
func KaniRules() RustRules {
	return RustRules{WeakensKani, func(m Manifest) (args []string) {
		for _, setting := range m.KaniSettings() {
			args = append(args, setting.Args...)
		}
		return args
	}}
}

// VerusRules are those of Verus.
func VerusRules() RustRules {
	return RustRules{weakensVerus, func(m Manifest) []string {
		return slices.Concat(m.Words("package", "metadata", "verus"), m.Words("workspace", "metadata", "verus"))
	}}
}

// Refuse fails if a Cargo.toml, or a file of cargo's own settings, switches a check off.
func (r RustRules) Refuse(name, text string) error {
	manifest, err := ParseManifest(text)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	args := slices.Concat(r.passed(manifest), manifest.Words("profile"))
	if path.Base(name) != "Cargo.toml" {
		args = manifest.Words()
	}
	if at := slices.IndexFunc(args, r.Weakens); at >= 0 {
		return fmt.Errorf("%s in %s is refused, because it switches checks off", args[at], name)
	}
	return nil
}

// weakensVerus looks inside an argument, since -V takes its value with or without a space,
// and cargo's settings pass several arguments in one.
func weakensVerus(arg string) bool {
	return arg == "focus" || strings.HasPrefix(arg, "@") || strutil.ContainsAny(arg,
		"--no-verify", "--verify-root", "--verify-module", "--verify-only-module", "--verify-function", "--no-lifetime", "--no-erasure-check",
		"--smt-option", "allow-inline-air", "ignore-unexpected-smt",
	)
}
