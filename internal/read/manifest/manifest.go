// Package manifest reads the files in which a project declares its scripts, targets, programs and dependencies.
// It is given their text, and neither opens nor runs anything.
package manifest

import (
	"errors"
	"path"
	"strings"
	"sync"
)

// A Manifest is what one file declares. A format fills in the fields that it has.
type Manifest struct {
	Name string // of the package or module

	Tasks    map[string]string // scripts, targets, recipes or Gradle modules, each with what it does
	Patterns []string          // names of further tasks, in which * stands for any text
	Includes []Include
	Open     bool // it may have tasks that only running it would show

	Programs     map[Role]map[string]string // each with its source or entry point, if that is given
	Dependencies []Dependency               // in order of name
}

// An Include is a file that gives more tasks.
type Include struct {
	Path      string // from the manifest's folder; it may be a glob or a folder
	Namespace string // what precedes the names of its tasks
	Optional  bool
}

// A Role is what a program is for.
type Role string

// The roles, as Cargo names them. Other formats have only Bin.
const (
	Bin     Role = "bin"
	Example Role = "example"
	Test    Role = "test"
	Bench   Role = "bench"
)

// A Dependency is a package or a toolchain, with the versions that the file asks for.
type Dependency struct {
	Name      string
	Versions  string // as written, but a version that stands for a range is given its operator
	Toolchain bool   // a language or package manager, of which the file names the oldest that will do, or pins one
	Indirect  bool   // a lock file has it, or it is there only for another dependency
}

// A Format is a kind of manifest.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	Package
	Make
	Just
	Taskfile
	Pyproject
	Requirements
	Cargo
	GoMod
	GradleSettings
	GradleCatalog
	Gemfile
	Pins // .nvmrc, .tool-versions and their like
	Lock
)

// FormatOf goes by a file's name.
func FormatOf(name string) Format { return formatsByName()[path.Base(name)] }

var formatsByName = sync.OnceValue(func() map[string]Format {
	formats := map[string]Format{}
	for f := Package; f <= Lock; f++ {
		for _, name := range f.Names() {
			formats[name] = f
		}
	}
	return formats
})

// Names lists the names that a format's files have, in the order in which its tool looks for them.
func (f Format) Names() []string {
	return strings.Fields([...]string{
		Unknown:        "",
		Package:        "package.json",
		Make:           "GNUmakefile makefile Makefile",
		Just:           "justfile Justfile .justfile JUSTFILE",
		Taskfile:       "Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml Taskfile.dist.yaml",
		Pyproject:      "pyproject.toml",
		Requirements:   "requirements.txt requirements-dev.txt requirements_dev.txt dev-requirements.txt requirements-test.txt requirements.in",
		Cargo:          "Cargo.toml",
		GoMod:          "go.mod",
		GradleSettings: "settings.gradle.kts settings.gradle",
		GradleCatalog:  "libs.versions.toml",
		Gemfile:        "Gemfile",
		Pins:           ".nvmrc .node-version .python-version .ruby-version .tool-versions",
		Lock:           "package-lock.json pnpm-lock.yaml yarn.lock bun.lock uv.lock poetry.lock Cargo.lock Gemfile.lock",
	}[f])
}

// Parse reads a file of a format. The text has "\n" line ends and no byte order mark.
func Parse(format Format, name, text string) (*Manifest, error) {
	m := &Manifest{Tasks: map[string]string{}, Programs: map[Role]map[string]string{Bin: {}, Example: {}, Test: {}, Bench: {}}}
	var err error
	switch format {
	case Package:
		err = m.readPackage(text)
	case Make:
		err = m.readMakefile(text)
	case Just:
		err = m.readJustfile(text)
	case Taskfile:
		err = m.readTaskfile(text)
	case Pyproject:
		err = m.readPyproject(text)
	case Requirements:
		m.readRequirements(text)
	case Cargo:
		err = m.readCargo(text)
	case GoMod:
		err = m.readGoMod(text)
	case GradleSettings:
		m.readGradleSettings(text)
	case GradleCatalog:
		err = m.readGradleCatalog(text)
	case Gemfile:
		m.readGemfile(text)
	case Pins:
		m.readPins(path.Base(name), text)
	case Lock:
		err = m.readLock(path.Base(name), text)
	case Unknown:
		err = errors.New("it is no manifest")
	}
	if err != nil {
		return nil, err
	}
	m.sortDependencies()
	return m, nil
}
