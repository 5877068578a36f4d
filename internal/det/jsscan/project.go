package jsscan

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A project finds the files that imports name, from the tree's tsconfig.json and package.json files.
type project struct {
	*tree.Tree
	resolved   map[[2]string]resolution // by folder and specifier
	aliases    map[string]aliases       // by the path of a tsconfig.json
	manifests  map[string]*manifest     // by folder
	workspaces map[string]*workspace    // by folder
}

type resolution struct {
	path string
	err  error
}

func newProject(t *tree.Tree) *project {
	return &project{t, map[[2]string]resolution{}, map[string]aliases{}, map[string]*manifest{}, map[string]*workspace{}}
}

var errPackage = errors.New("the package's source is not in this repository's workspace")

// resolve finds the source file that an import names. It gives "" and no error
// for what holds no code, such as JSON, a style sheet or a declaration file.
func (p *project) resolve(importer, specifier string) (string, error) {
	key := [2]string{path.Dir(importer) + "/" + path.Ext(importer), specifier}
	r, ok := p.resolved[key]
	if !ok {
		r.path, r.err = p.find(importer, specifier)
		p.resolved[key] = r
	}
	return r.path, r.err
}

func (p *project) find(importer, specifier string) (string, error) {
	specifier, _, _ = strings.Cut(specifier, "?")
	dir, typed := path.Dir(importer), isTypeScript(importer)
	if first, _, _ := strings.Cut(specifier, "/"); first == "." || first == ".." {
		return sourceAt(p.Tree, path.Join(dir, specifier), specifier == first || strings.HasSuffix(specifier, "/"), typed)
	}
	a := p.aliasesFor(dir)
	mapped, failure := a.expand(specifier), errPackage
	if a.baseURL != "" {
		if file, err := sourceAt(p.Tree, path.Join(a.baseURL, specifier), false, typed); err == nil && len(mapped) == 0 {
			return file, nil
		}
	}
	for _, base := range append(mapped, p.inWorkspace(dir, specifier)...) {
		if strings.Contains("/"+base, "/node_modules/") {
			continue
		}
		// A declaration file says that there is code, not where.
		file, err := sourceAt(p.Tree, base, false, true)
		if file != "" || err == nil && isData(base) {
			return file, nil
		}
		failure = errNoFile
	}
	if a.err != nil {
		return "", a.err
	}
	return "", failure
}

// readJSON reads a file that may have comments and trailing commas.
func (p *project) readJSON(name string, into any) error {
	file, err := p.Read(name)
	if err != nil {
		return fmt.Errorf("%s cannot be read", name)
	}
	text, err := hujson.Standardize([]byte(file.Text + "\n"))
	if err != nil || json.Unmarshal(text, into, jsontext.AllowDuplicateNames(true)) != nil {
		return fmt.Errorf("%s is not valid", name)
	}
	return nil
}

// aliases are what a tsconfig.json says about imports that are not relative.
type aliases struct {
	baseURL  string
	paths    map[string]any
	pathsDir string // of the file that gives the paths
	err      error
}

func (p *project) aliasesFor(dir string) aliases {
	for _, dir := range tree.Ancestors(dir) {
		for _, name := range [...]string{"tsconfig.json", "jsconfig.json"} {
			if name = path.Join(dir, name); p.Stat(name) == tree.Regular {
				return p.readAliases(name)
			}
		}
	}
	return aliases{}
}

func (p *project) readAliases(name string) aliases {
	a, ok := p.aliases[name]
	if ok {
		return a
	}
	p.aliases[name] = a // ends a cycle
	var config struct {
		Extends    any `json:"extends"`
		References []struct {
			Path string `json:"path"`
		} `json:"references"`
		Options struct {
			BaseURL *string        `json:"baseUrl"`
			Paths   map[string]any `json:"paths"`
		} `json:"compilerOptions"`
	}
	dir := path.Dir(name)
	a.err = p.readJSON(name, &config)
	for _, base := range leaves(config.Extends) {
		a.inherit(p.extended(dir, base))
	}
	if config.Options.BaseURL != nil {
		a.baseURL = path.Join(dir, *config.Options.BaseURL)
	}
	a.inherit(aliases{paths: config.Options.Paths, pathsDir: dir})
	// A file of references alone leaves its settings to those beside it.
	for _, reference := range config.References {
		if other := path.Join(dir, reference.Path); a.paths == nil && path.Dir(other) == dir && path.Ext(other) == ".json" {
			a.inherit(p.readAliases(other))
		}
	}
	p.aliases[name] = a
	return a
}

// extended reads the file that a tsconfig.json extends. One from a package outside the workspace names no folder of ours.
func (p *project) extended(dir, base string) aliases {
	names := []string{path.Join(dir, base)}
	if !strings.HasPrefix(base, ".") {
		names = p.inWorkspace(dir, base)
	}
	for _, name := range names {
		for _, name := range [...]string{name, name + ".json", path.Join(name, "tsconfig.json")} {
			if path.Ext(name) == ".json" && p.Stat(name) == tree.Regular {
				return p.readAliases(name)
			}
		}
	}
	return aliases{}
}

func (a *aliases) inherit(from aliases) {
	if from.baseURL != "" {
		a.baseURL = from.baseURL
	}
	if from.paths != nil {
		a.paths, a.pathsDir = from.paths, from.pathsDir
	}
	if from.err != nil {
		a.err = from.err
	}
}

func (a aliases) expand(specifier string) []string {
	dir := a.baseURL
	if dir == "" {
		dir = a.pathsDir
	}
	return under(dir, matchPattern(a.paths, specifier))
}

func under(dir string, names []string) []string {
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names
}

// matchPattern looks a name up in a table whose keys may hold one star. The longest prefix wins.
func matchPattern(table map[string]any, name string) []string {
	if value, ok := table[name]; ok {
		return leaves(value)
	}
	var found []string
	longest := -1
	for _, key := range slices.Sorted(maps.Keys(table)) {
		prefix, suffix, starred := strings.Cut(key, "*")
		rest, begins := strings.CutPrefix(name, prefix)
		if rest, ends := strings.CutSuffix(rest, suffix); starred && begins && ends && len(prefix) > longest {
			found, longest = leaves(table[key]), len(prefix)
			for i := range found {
				found[i] = strings.ReplaceAll(found[i], "*", rest)
			}
		}
	}
	return found
}

// leaves lists the strings in a JSON value.
func leaves(value any) (all []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			all = append(all, leaves(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, leaves(value[key])...)
		}
	}
	return all
}
