package manifest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/assay-dev/assay/internal/sys/memo"
)

func (m *Manifest) depend(name, versions string) {
	m.Dependencies = append(m.Dependencies, Dependency{Name: name, Versions: strings.TrimSpace(versions)})
}

func (m *Manifest) needToolchain(name, versions string) {
	if versions != "" {
		m.Dependencies = append(m.Dependencies, Dependency{Name: name, Versions: versions, Toolchain: true})
	}
}

func (m *Manifest) sortDependencies() {
	slices.SortStableFunc(m.Dependencies, func(a, b Dependency) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Versions, b.Versions))
	})
	m.Dependencies = slices.Compact(m.Dependencies)
}

func (m *Manifest) readGoMod(text string) error {
	file, err := modfile.ParseLax("go.mod", []byte(text), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return invalidAt(list[0].Pos.Line, "in a go.mod")
	}
	if err != nil {
		return err
	}
	if file.Module != nil {
		m.Name = file.Module.Mod.Path
	}
	if file.Go != nil {
		m.needToolchain("go", ">="+file.Go.Version)
	}
	for _, required := range file.Require {
		m.Dependencies = append(m.Dependencies, Dependency{Name: required.Mod.Path, Versions: required.Mod.Version, Indirect: required.Indirect})
	}
	return nil
}

var gemLine = memo.Regexp(`(?m)^[ \t]*(?:gem[ (]+["']([\w.-]+)["']|ruby\b)((?:[ ,]*["'][~<>= ]*\d[^"'\n]*["'])*)`)

func (m *Manifest) readGemfile(text string) {
	for _, found := range gemLine().FindAllStringSubmatch(text, -1) {
		versions := strings.Trim(strings.NewReplacer(`"`, "", "'", "").Replace(found[2]), ", ")
		if found[1] == "" {
			m.needToolchain("ruby", versions)
		} else {
			m.depend(found[1], versions)
		}
	}
}

func (m *Manifest) readPins(name, text string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		tool := strings.TrimSuffix(name[1:], "-version")
		if name == ".tool-versions" && len(words) > 0 {
			tool, words = words[0], words[1:]
		}
		tool = cmp.Or(map[string]string{"nvmrc": "node", "nodejs": "node", "golang": "go"}[tool], tool)
		for _, version := range words {
			m.needToolchain(tool, strings.TrimPrefix(version, tool+"-"))
		}
	}
}
