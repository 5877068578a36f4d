package jsscan

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/goccy/go-yaml"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A manifest is a package.json.
type manifest struct {
	Name         string         `json:"name"`
	Source       any            `json:"source"`
	Module       any            `json:"module"`
	Main         any            `json:"main"`
	Exports      any            `json:"exports"`
	Imports      map[string]any `json:"imports"`
	Workspaces   any            `json:"workspaces"`
	Dependencies map[string]any `json:"dependencies"`
}

// A workspace is the packages that npm, Yarn, pnpm or Bun link to each other.
type workspace struct {
	folders map[string]string // by name
	members map[string]bool   // by folder
}

// manifest gives nil if the folder has none. Of one that is not valid, whatever could be read counts.
func (p *project) manifest(dir string) *manifest {
	m, ok := p.manifests[dir]
	if name := path.Join(dir, "package.json"); !ok && p.Stat(name) == tree.Regular {
		m = &manifest{}
		_ = p.readJSON(name, m) // what it would have led to is then listed as not followed
	}
	p.manifests[dir] = m
	return m
}

func (p *project) workspace(dir string) *workspace {
	if w := p.workspaces[dir]; w != nil {
		return w
	}
	w := &workspace{map[string]string{}, map[string]bool{dir: true}}
	p.workspaces[dir] = w
	var pnpm struct {
		Packages []string `yaml:"packages"`
	}
	if file, err := p.Read(path.Join(dir, "pnpm-workspace.yaml")); err == nil {
		_ = yaml.Unmarshal([]byte(file.Text), &pnpm) // as for a manifest
	}
	patterns := pnpm.Packages
	if m := p.manifest(dir); m != nil {
		patterns = append(patterns, leaves(m.Workspaces)...)
	}
	if len(patterns) == 0 {
		return w
	}
	for _, name := range p.Files() {
		folder := path.Dir(name)
		if path.Base(name) == "package.json" && tree.Within(dir, name) && isMember(patterns, strings.TrimPrefix(folder, dir+"/")) && p.manifest(folder) != nil {
			w.folders[p.manifest(folder).Name], w.members[folder] = folder, true
		}
	}
	return w
}

func isMember(patterns []string, folder string) (member bool) {
	for _, pattern := range patterns {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if ok, _ := doublestar.Match(path.Clean(pattern), folder); ok {
			if excludes {
				return false
			}
			member = true
		}
	}
	return member
}

// inWorkspace lists the paths that an import of a package may mean, if its source is in the tree.
// A package outside the workspace gets the published one, whatever the tree holds under that name.
func (p *project) inWorkspace(dir, specifier string) []string {
	name, subpath := splitPackage(specifier)
	home := ""
	for _, dir := range tree.Ancestors(dir) {
		if m := p.manifest(dir); m != nil && home == "" {
			home = dir
			version, _ := m.Dependencies[name].(string)
			switch protocol, folder, _ := strings.Cut(version, ":"); {
			case strings.HasPrefix(specifier, "#"):
				return under(dir, withSources(matchPattern(m.Imports, specifier)))
			case m.Name == name && m.Exports != nil:
				return p.entries(dir, subpath)
			case wordlist.In(protocol, "file link portal") && !path.IsAbs(folder):
				return p.entries(path.Join(dir, folder), subpath)
			}
		}
		if w := p.workspace(dir); w.folders[name] != "" && (home == "" || w.members[home]) {
			return p.entries(w.folders[name], subpath)
		}
	}
	return nil
}

// entries lists the paths that a package, or a path below it, may mean.
func (p *project) entries(dir, subpath string) []string {
	m := p.manifest(dir)
	if m == nil {
		return nil
	}
	table, _ := m.Exports.(map[string]any)
	if subpath != "" {
		return under(dir, withSources(append(matchPattern(table, "./"+subpath), subpath, "src/"+subpath)))
	}
	main := m.Exports
	if value, ok := table["."]; ok {
		main = value
	}
	return under(dir, withSources(leaves([]any{m.Source, main, m.Module, m.Main, "index", "src/index"})))
}

// withSources puts, before the built files that a manifest names, the sources from which they are usually built.
func withSources(names []string) []string {
	var sources []string
	for _, name := range names {
		folder, rest, _ := strings.Cut(path.Clean(name), "/")
		if !wordlist.In(folder, "dist build lib out") || isDeclaration(rest) {
			continue
		}
		if format, inner, ok := strings.Cut(rest, "/"); ok && wordlist.In(format, "esm cjs es src") {
			rest = inner
		}
		sources = append(sources, "src/"+strings.TrimSuffix(rest, path.Ext(rest)))
	}
	return append(sources, names...)
}
