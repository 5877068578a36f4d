package manifest

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

// Lock files run to megabytes and are written by programs in one layout, so those that are not JSON are scanned for their entries.
var (
	tomlEntry = memo.Regexp(`(?m)^name = "([^"\n]+)"\nversion = "([^"\n]+)"`)
	pnpmEntry = memo.Regexp(`(?m)^  ['"]?/?(@?[^@\s'"]+)[@/](\d[^:('"_\s]*)[^\n]*:(?: \{\})?$`)
	yarnEntry = memo.Regexp(`(?m)^"?(@?[^@\s"]+)@[^\n]*:\n  version:? "?([^"\n]+)`)
	bunEntry  = memo.Regexp(`(?m)^    "[^"\n]+": \["(@?[^@"\n]+)@(\d[^"\n]*)"`)
	gemEntry  = memo.Regexp(`(?m)^    ([\w.-]+) \((\d[^)\n]*)\)$`)
)

func (m *Manifest) readLock(name, text string) error {
	if at := strings.Index("\n"+text, "\n<<<<<<< "); at >= 0 {
		return invalidAt(1+strings.Count(text[:at], "\n"), "in a lock file")
	}
	entry := tomlEntry
	switch name {
	case "package-lock.json":
		return m.readPackageLock(text)
	case "pnpm-lock.yaml":
		entry = pnpmEntry
	case "yarn.lock":
		entry = yarnEntry
	case "bun.lock":
		entry = bunEntry
	case "Gemfile.lock":
		entry = gemEntry
	}
	for _, found := range entry().FindAllStringSubmatch(text, -1) {
		m.lock(found[1], found[2])
	}
	return nil
}

func (m *Manifest) readPackageLock(text string) error {
	var file struct {
		Packages, Dependencies map[string]struct{ Version string }
	}
	if err := decodeJSON(text, &file); err != nil {
		return err
	}
	for place, locked := range file.Packages {
		if _, name, ok := strings.Cut(place, "node_modules/"); ok && !strings.Contains(name, "node_modules/") {
			m.lock(name, locked.Version)
		}
	}
	for name, locked := range file.Dependencies {
		m.lock(name, locked.Version)
	}
	return nil
}

func (m *Manifest) lock(name, version string) {
	m.Dependencies = append(m.Dependencies, Dependency{Name: name, Versions: version, Indirect: true})
}
