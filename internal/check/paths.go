package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// Paths that stand for something that is no file, and so are the same from any folder.
const (
	Stdin        = "-"
	ServerPrefix = "postgres:" // of a project in a database
	ModulePrefix = "module:"   // of a file in Go's module cache
)

// IsFile reports whether a finding's path is that of a file under a folder, in the root or not.
func IsFile(path string) bool {
	return path != "" && path != Stdin && !filepath.IsAbs(path) && !strings.HasPrefix(path, ServerPrefix) && !strings.HasPrefix(path, ModulePrefix)
}

// A Target is a file or folder that the user named.
type Target struct {
	Path   string // from the root
	OSPath string // absolute, and free of links
	IsDir  bool
}

// Resolve finds what an argument names. It leaves Path empty, since the root is found from the target.
func Resolve(arg string) (Target, error) {
	path := arg
	if slashed := filepath.ToSlash(arg); slashed == "..." || strings.HasSuffix(slashed, "/...") {
		path = strings.TrimSuffix(arg, "...") + "."
	}
	info, err := os.Stat(path)
	if err == nil {
		path, err = fspath.Real(path)
	}
	if err != nil {
		return Target{}, &FileError{arg, err}
	}
	return Target{OSPath: path, IsDir: info.IsDir()}, nil
}

// ResolveFolder is Resolve for what must be a folder.
func ResolveFolder(arg string) (string, error) {
	t, err := Resolve(arg)
	if err == nil && !t.IsDir {
		err = fmt.Errorf("%s: not a folder", arg)
	}
	return t.OSPath, err
}

// A FileError says why a file, by the name that the user knows, could not be checked.
type FileError struct {
	Name string
	Err  error
}

func (e *FileError) Error() string { return e.Name + ": " + Cause(e.Err) }
func (e *FileError) Unwrap() error { return e.Err }

// Cause words an error for a message that already names the file.
func Cause(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "no such file or folder"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}

// Unreadable gives an error with the file's name as the user knows it.
func (r *Root) Unreadable(path string, err error) error {
	if path == Stdin {
		return &FileError{"the piped input", err}
	}
	return &FileError{r.Shown(path), err}
}

// Relative returns the way from dir to path with forward slashes, or path itself if it is on another drive.
func Relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// A Place is where the user stands, which decides how paths are shown.
type Place struct {
	Dir, Root    string
	SeveralRoots bool // are checked in one run
}

// Here is the working directory.
func Here() (Place, error) {
	dir, err := fspath.Real(".")
	if err != nil {
		return Place{}, &FileError{"working directory", err}
	}
	return Place{Dir: dir, Root: tree.FindRoot(dir)}, nil
}

// OSPath turns a path from the root into the operating system's.
func (r *Root) OSPath(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.Tree.Dir(), filepath.FromSlash(path))
}

// PathOf turns an absolute path of the operating system into one from the root.
func (r *Root) PathOf(osPath string) string { return Relative(r.Tree.Dir(), osPath) }

// Shown turns a path from the root into one from the working directory. It is
// for the text of errors: the driver does the same to findings and results.
func (r *Root) Shown(path string) string {
	if r.Here.Dir == r.Tree.Dir() || !IsFile(path) {
		return path
	}
	return Relative(r.Here.Dir, r.OSPath(path))
}
