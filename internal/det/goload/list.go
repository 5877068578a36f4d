package goload

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/mod/modfile"

	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/proc"
	"github.com/assay-dev/assay/internal/sys/temp"
	"github.com/assay-dev/assay/internal/wording"
)

var errNoGo = errors.New("there is no `go` on the PATH, and Go source cannot be loaded without it")

const (
	listTimeout   = 2 * time.Minute
	maxListOutput = 256 << 20
)

// A listing is what `go list` says of a package.
type listing struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Imports               []string
	ImportMap             map[string]string
	Standard, DepOnly     bool
	Module                *struct {
		Main      bool
		GoVersion string
		Replace   *struct{ Version string }
	}
	Error *struct{ Err string }
}

// published reports whether a package is Go's own or a module's release, and not just some folder.
func (l listing) published() bool {
	m := l.Module
	return l.Standard || m != nil && !m.Main && (m.Replace == nil || m.Replace.Version != "")
}

// The fields are named because others, such as Stale, make go run the C compiler.
const listFields = "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,Imports,ImportMap,Standard,DepOnly,Module,Error"

// list runs `go list`, which reads files and compiles nothing.
func list(dir string, tags []string, args ...string) ([]listing, error) {
	program, err := exec.LookPath("go")
	if err != nil {
		return nil, errNoGo
	}
	workspace, cleanUp, err := privateWorkspace(dir)
	if err != nil {
		return nil, err
	}
	defer cleanUp()
	result := proc.Run(context.Background(), proc.Command{
		Args: append([]string{program, "list", "-e", "-pgo=off", "-tags=" + strings.Join(tags, ","), listFields}, args...),
		Dir:  dir,
		// An empty value would let the user's go env file speak. GONOPROXY is set
		// because private modules are otherwise fetched whatever GOPROXY says.
		Env: []string{
			"GOTOOLCHAIN=local", "GOPROXY=off", "GONOPROXY=none", "GOVCS=*:off", "GOSUMDB=off", "GOFLAGS=-buildvcs=false",
			"GO111MODULE=on", "CGO_ENABLED=1", "GOWORK=" + workspace, "PWD=" + dir,
		},
		Timeout: listTimeout, MaxOutput: maxListOutput,
	})
	if !result.OK() {
		if message := wording.OneLine(string(result.Stderr.Bytes)); message != "" {
			return nil, errors.New(message)
		}
		return nil, fmt.Errorf("go list %s", result)
	}
	var listings []listing
	for decoder := jsontext.NewDecoder(bytes.NewBuffer(result.Stdout.Bytes)); ; {
		var l listing
		if err := json.UnmarshalDecode(decoder, &l); errors.Is(err, io.EOF) {
			return listings, nil
		} else if err != nil {
			return nil, fmt.Errorf("the output of go list: %w", err)
		}
		listings = append(listings, l)
	}
}

// Dirs returns the folders of the packages that an import path or pattern names, seen from dir.
func Dirs(dir, pattern string, tags []string) ([]string, error) {
	listings, err := list(dir, tags, "-find", "--", pattern)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, l := range listings {
		if l.Dir != "" {
			dirs = append(dirs, l.Dir)
		}
	}
	if len(dirs) == 0 {
		return nil, errors.New("no Go package has that import path")
	}
	return dirs, nil
}

// ModuleOf returns the nearest folder at or above dir that holds a go.mod, or "".
func ModuleOf(dir string) string { return fspath.Nearest(dir, "go.mod", fspath.IsFile) }

// privateWorkspace returns the GOWORK for dir. It is a copy of the workspace
// file, since go adds to the go.work.sum beside it even when it only lists.
func privateWorkspace(dir string) (gowork string, cleanUp func(), err error) {
	nothing := func() {}
	path := os.Getenv("GOWORK")
	if top := fspath.Nearest(dir, "go.work", fspath.IsFile); top != "" && (path == "" || path == "auto") {
		path = filepath.Join(top, "go.work")
	}
	if !filepath.IsAbs(path) {
		return "off", nothing, nil
	}
	top := filepath.Dir(path)
	text, member, err := relocate(path, ModuleOf(dir))
	switch {
	case err != nil:
		return "", nil, err
	case !member:
		return "off", nothing, nil
	case fspath.IsFile(filepath.Join(top, "vendor", "modules.txt")):
		return path, nothing, nil // vendored code needs no sums
	}
	private, cleanUp, err := temp.Folder()
	if err != nil {
		return "", nil, err
	}
	gowork = filepath.Join(private, "go.work")
	err = os.WriteFile(gowork, text, 0o600)
	if err == nil && fspath.IsFile(path+".sum") {
		var sums []byte
		if sums, err = os.ReadFile(path + ".sum"); err == nil {
			err = os.WriteFile(gowork+".sum", sums, 0o600)
		}
	}
	if err != nil {
		cleanUp()
		return "", nil, err
	}
	return gowork, cleanUp, nil
}

// relocate returns a workspace file with absolute paths, and whether the module takes part in it.
func relocate(path, module string) (text []byte, member bool, err error) {
	if text, err = os.ReadFile(path); err != nil {
		return nil, false, err
	}
	work, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return nil, false, errors.New(wording.OneLine(err.Error()))
	}
	makeAbsolute := func(line *modfile.Line, dir string) string {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(path), dir)
		}
		line.Token[len(line.Token)-1] = modfile.AutoQuote(dir)
		return filepath.Clean(dir)
	}
	member = module == ""
	for _, use := range work.Use {
		member = makeAbsolute(use.Syntax, use.Path) == module || member
	}
	for _, replace := range work.Replace {
		if replace.New.Version == "" {
			makeAbsolute(replace.Syntax, replace.New.Path)
		}
	}
	return modfile.Format(work.Syntax), member, nil
}
