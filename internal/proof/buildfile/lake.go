// Package buildfile reads the files that say how a project's proofs are built, and runs none of them.
package buildfile

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/config/tomltext"
)

// A Lakefile is a Lake package, in the words of lakefile.toml.
type Lakefile struct {
	LakeTarget
	DefaultTargets []string     `toml:"defaultTargets"`
	TestDriver     string       `toml:"testDriver"`
	Libraries      []LakeTarget `toml:"lean_lib"`
	Programs       []LakeTarget `toml:"lean_exe"`
	Requires       []struct{}   `toml:"require"`
}

// A LakeTarget is a library, a program, or what the package sets for all of them.
type LakeTarget struct {
	Name     string   `toml:"name"`
	SrcDir   string   `toml:"srcDir"`
	Root     string   `toml:"root"`
	Roots    []string `toml:"roots"`
	Globs    any      `toml:"globs"`       // one, or a list
	Options  any      `toml:"leanOptions"` // a table, or a list of names with values
	MoreArgs []string `toml:"moreLeanArgs"`
	WeakArgs []string `toml:"weakLeanArgs"`
}

// ParseLakefile reads a lakefile.toml.
func ParseLakefile(text string) (Lakefile, error) { return decode[Lakefile](text) }

func decode[T any](text string) (value T, err error) {
	if err = toml.Unmarshal([]byte(text), &value); err != nil {
		fault := tomltext.Explain(text, err)
		err = fmt.Errorf("line %d: %s", fault.Line, fault.Cause)
	}
	return value, err
}

// A LakeGlob is a module, the modules under it, or both. Module is a path with no ending.
type LakeGlob struct {
	Module      string
	Self, Under bool
}

// Built gives the modules that Lake starts from. It builds what they import too.
func (t LakeTarget) Built() []LakeGlob {
	patterns := texts(t.Globs)
	if t.Globs == nil {
		patterns = t.roots()
	}
	var globs []LakeGlob
	for _, pattern := range patterns {
		name, onlyUnder := strings.CutSuffix(pattern, ".+")
		name, both := strings.CutSuffix(name, ".*")
		globs = append(globs, LakeGlob{ModulePath(name), !onlyUnder, onlyUnder || both})
	}
	return globs
}

func (t LakeTarget) roots() []string {
	switch {
	case t.Root != "":
		return []string{t.Root}
	case t.Roots != nil:
		return t.Roots
	}
	return []string{t.Name}
}

// Owned gives the modules that belong to the target, whether or not a build reaches them.
func (t LakeTarget) Owned() []LakeGlob {
	globs := t.Built()
	for _, root := range t.roots() {
		if root := (LakeGlob{ModulePath(root), true, true}); slices.ContainsFunc(globs, func(g LakeGlob) bool { return g.Has(root.Module) }) {
			globs = append(globs, root)
		}
	}
	return globs
}

// Has reports whether a module, given as a path, is among the glob's.
func (g LakeGlob) Has(module string) bool {
	return g.Self && module == g.Module || g.Under && strings.HasPrefix(module, g.Module+"/")
}

// Folder gives where a target's module names start, from the lakefile's folder.
func (f Lakefile) Folder(t LakeTarget) string { return path.Join(".", f.SrcDir, t.SrcDir) }

// LeanArgs gives the flags with which Lake compiles a module. Of two that set one option, the later counts.
func (f Lakefile) LeanArgs(module string) []string {
	for _, t := range slices.Backward(slices.Concat(f.Programs, f.Libraries)) {
		if slices.ContainsFunc(t.Owned(), func(g LakeGlob) bool { return g.Has(module) }) {
			return append(f.args(), t.args()...)
		}
	}
	return f.args()
}

func (t LakeTarget) args() []string {
	return slices.Concat(optionFlags("", t.Options), t.WeakArgs, t.MoreArgs)
}

func optionFlags(name string, value any) (flags []string) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			flags = append(flags, optionFlags(strings.TrimPrefix(name+"."+key, "."), value[key])...)
		}
	case []any:
		for _, entry := range value {
			if entry, ok := entry.(map[string]any); ok {
				flags = append(flags, optionFlags(fmt.Sprint(entry["name"]), entry["value"])...)
			}
		}
	default:
		flags = []string{fmt.Sprintf("-D%s=%v", name, value)}
	}
	return flags
}

// texts gives a TOML value that is one scalar, or a list of them, as text.
func texts(value any) (all []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, element := range value {
			all = append(all, fmt.Sprint(element))
		}
	default:
		all = []string{fmt.Sprint(value)}
	}
	return all
}

// ModulePath turns a Lean module's name into its path, with no ending.
func ModulePath(name string) string {
	quoted := false
	return strings.Map(func(c rune) rune {
		switch {
		case c == '«' || c == '»':
			quoted = c == '«'
			return -1
		case c == '.' && !quoted:
			return '/'
		}
		return c
	}, name)
}
