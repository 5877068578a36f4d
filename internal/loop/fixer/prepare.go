package fixer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// Marker is the variable that is set in a fixer's environment.
const Marker = "ASSAY_FIXER"

// ErrNested refuses a loop that a fixer, or a hook in one, has started.
var ErrNested = errors.New("a fixer cannot start another loop (" + Marker + " is set)")

// Nested reports whether this process runs under a fixer.
func Nested() bool { return os.Getenv(Marker) != "" }

// Options are what the user said about the fixer.
type Options struct {
	Dir        string   // the audited folder
	Root       string   // where its citations resolve; found from Dir if empty
	Args       []string // a command
	Preset     *Preset  // if set, Args are added to its own
	Browse     bool     // give the preset its browsing tools
	AllowWrite []string // more files and folders that it may write to
	Unconfined bool
	Timeout    time.Duration // zero means DefaultTimeout
}

// Prepare finds the fixer and checks the options, before anything is started.
// Relative paths are from the working directory.
func Prepare(opts Options) (Spec, error) {
	if Nested() {
		return Spec{}, ErrNested
	}
	if opts.Timeout < 0 {
		return Spec{}, errors.New("the fixer's deadline cannot be negative")
	}
	spec := Spec{Timeout: opts.Timeout, preset: opts.Preset, browse: opts.Browse, unconfined: opts.Unconfined}
	args := opts.Args
	if opts.Preset != nil {
		args = append([]string{opts.Preset.Program}, args...)
	}
	if len(args) == 0 || args[0] == "" {
		return Spec{}, errors.New("the fixer's command is empty")
	}
	spec.Name, spec.args = args[0], args[1:]
	var err error
	if spec.typedIn, err = fspath.Real("."); err != nil {
		return Spec{}, err
	}
	if spec.dir, err = fspath.Real(opts.Dir); err != nil {
		return Spec{}, err
	}
	if spec.root, err = fspath.Real(cmp.Or(opts.Root, tree.FindRoot(opts.Dir))); err != nil {
		return Spec{}, err
	}
	if spec.program, err = findProgram(spec.Name, spec.typedIn); err != nil {
		return Spec{}, err
	}
	if err := spec.checkScript(); err != nil {
		return Spec{}, err
	}
	for _, typed := range opts.AllowWrite {
		path, err := fspath.Real(typed)
		if err != nil {
			return Spec{}, fmt.Errorf("the fixer cannot be allowed to write to %s: %w", typed, errors.Unwrap(err))
		}
		spec.Writable = append(spec.Writable, path)
	}
	return spec, nil
}

func findProgram(name, typedIn string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		if !filepath.IsAbs(path) {
			path = filepath.Join(typedIn, path)
		}
		return path, nil
	}
	info, statErr := os.Stat(name)
	switch bare := filepath.Base(name) == name; {
	case statErr == nil && info.IsDir() && !bare:
		return "", fmt.Errorf("the fixer %s is a folder, not a program", name)
	case statErr == nil && !info.IsDir() && bare:
		return "", fmt.Errorf("the fixer %s was not found on the PATH; for the file here, write ./%s", name, name)
	case strings.Contains(name, " ") && statErr != nil:
		return "", fmt.Errorf("the fixer %q was not found; no shell reads it, so give the program and each argument apart", name)
	case bare:
		return "", fmt.Errorf("the fixer %s was not found on the PATH", name)
	case errors.Is(statErr, fs.ErrNotExist):
		return "", fmt.Errorf("the fixer %s does not exist", name)
	case statErr == nil:
		return "", fmt.Errorf("the fixer %s is not executable", name)
	}
	return "", fmt.Errorf("the fixer %s cannot be run: %w", name, errors.Unwrap(err))
}
