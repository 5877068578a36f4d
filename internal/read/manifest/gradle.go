package manifest

import (
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

var (
	gradleComment = memo.Regexp(`(?s)/\*.*?\*/|(?m:(?:^|\s)//[^\n]*)`)
	gradleInclude = memo.Regexp(`\binclude(Build|Flat)?\b[ \t]*(?:\(\s*)?((?:["'][^"'\n]*["'](?:\s*,\s*)?)*)`)
	gradleString  = memo.Regexp(`["']([^"'\n]*)["']`)
	gradleDynamic = memo.Regexp(`\bapply\s*\(?\s*from\b|\.name\s*=\s*[^"'\s]|\)\.name\s*=`)
)

// readGradleSettings lists the modules as tasks, without their first colon. A settings file is a program, so none is malformed.
func (m *Manifest) readGradleSettings(text string) {
	text = gradleComment().ReplaceAllString(text, "\n")
	m.Open = gradleDynamic().MatchString(text)
	for _, include := range gradleInclude().FindAllStringSubmatch(text, -1) {
		m.Open = m.Open || include[2] == "" || strings.Contains(include[2], "$")
		for _, quoted := range gradleString().FindAllStringSubmatch(include[2], -1) {
			module := strings.TrimPrefix(quoted[1], ":")
			if include[1] == "Build" {
				module = module[strings.LastIndexByte(module, '/')+1:]
				m.Patterns = append(m.Patterns, module+":*")
			}
			// Including a module includes those above it.
			for ; module != ""; module = module[:max(0, strings.LastIndexByte(module, ':'))] {
				m.Tasks[module] = ""
			}
		}
	}
}

// readGradleCatalog names each dependency as the catalogue names its version.
func (m *Manifest) readGradleCatalog(text string) error {
	var file struct{ Versions map[string]any }
	if err := decodeTOML(text, &file); err != nil {
		return err
	}
	for name, version := range textsOf(file.Versions) {
		m.depend(strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(name, "Version"), "version"), "-_."), version)
	}
	return nil
}
