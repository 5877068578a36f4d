package fixer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// argsIn gives the command as it must be written in the copy to mean what it meant where it was typed.
func (s Spec) argsIn(copyDir string) []string {
	args := []string{s.inCopy(s.program, copyDir)}
	for i, arg := range s.args {
		flag := ""
		if name, value, found := strings.Cut(arg, "="); found && strings.HasPrefix(name, "-") {
			flag, arg = name+"=", value
		}
		if s.namesTypedPath(arg, copyDir, i == 0 && s.hasScript()) {
			arg = s.inCopy(filepath.Join(s.typedIn, arg), copyDir)
		}
		args = append(args, flag+arg)
	}
	return args
}

// namesTypedPath tells a relative path from a word that happens to match one.
// A bare word is never a folder ("npm run"), and a name that the copy has too is the copy's.
func (s Spec) namesTypedPath(arg, copyDir string, script bool) bool {
	if arg == "" || arg == "." || filepath.IsAbs(arg) || os.IsPathSeparator(arg[0]) || arg[0] == '-' {
		return false
	}
	info, err := os.Stat(filepath.Join(s.typedIn, arg))
	bare := filepath.Base(arg) == arg
	switch {
	case err != nil, bare && info.IsDir():
		return false
	case script, strings.HasPrefix(filepath.ToSlash(arg), "./"), !filepath.IsLocal(arg):
		return true
	case s.preset != nil && filepath.Ext(arg) == "" && bare:
		return false
	}
	return !exists(filepath.Join(copyDir, arg))
}

// inCopy moves a path in the audited folder to its twin in the copy.
func (s Spec) inCopy(path, copyDir string) string {
	if name, inside := fspath.Under(s.dir, path); inside && exists(filepath.Join(copyDir, name)) {
		return filepath.Join(copyDir, name)
	}
	return path
}

// hasScript reports whether the program is an interpreter and its first argument a script.
func (s Spec) hasScript() bool {
	interpreter := strings.TrimRight(strings.TrimSuffix(filepath.Base(s.Name), ".exe"), "0123456789.")
	return len(s.args) > 0 && !strings.HasPrefix(s.args[0], "-") &&
		slices.Contains([]string{"sh", "bash", "dash", "zsh", "python", "node", "ruby", "perl", "php"}, interpreter)
}

// checkScript refuses "sh missing.sh" as early as a missing program.
func (s Spec) checkScript() error {
	if !s.hasScript() || filepath.Ext(s.args[0]) == "" || exists(s.args[0]) || exists(filepath.Join(s.dir, s.args[0])) {
		return nil
	}
	return fmt.Errorf("the fixer's script %s does not exist", s.args[0])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
