package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/read/tree"
)

// dependencies is what all the manifests, or all the lock files, say.
type dependencies struct {
	byName map[string][]declaration // by each name that people call it, as normal gives it
	names  []string
	first  string // the topmost manifest that has any
	broken string
	err    error
}

type declaration struct {
	manifest.Dependency
	in string
}

// normal is a package's name without what spellings differ in.
func normal(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func (p *Project) declared(locked bool) *dependencies {
	return p.dependencies.Of(locked, func() *dependencies {
		d := &dependencies{byName: map[string][]declaration{}}
		formats := []manifest.Format{manifest.Package, manifest.Pyproject, manifest.Requirements, manifest.Cargo, manifest.GoMod, manifest.GradleCatalog, manifest.Gemfile, manifest.Pins}
		if locked {
			formats = []manifest.Format{manifest.Lock}
		}
		for _, format := range formats {
			for _, file := range p.all(format) {
				if !tree.InFolder(file, tree.TestDataFolders+" vendor third_party") {
					d.add(p, format, file)
				}
			}
		}
		d.names = slices.Sorted(maps.Keys(d.byName))
		return d
	})
}

func (d *dependencies) add(p *Project, format manifest.Format, file string) {
	m, err := p.manifest(format, file)
	if err != nil {
		if d.err == nil {
			d.broken, d.err = file, err
		}
		return
	}
	for _, dependency := range m.Dependencies {
		if d.first == "" && !dependency.Toolchain {
			d.first = file
		}
		names := []string{normal(dependency.Name)}
		if format == manifest.GoMod && !dependency.Indirect {
			short := dependency.Name
			if last := path.Base(short); last[0] == 'v' && strings.Trim(last[1:], "0123456789") == "" {
				short = path.Dir(short)
			}
			names = appendNew(names, normal(short), normal(path.Base(short)), normal(path.Base(path.Dir(short))+"/"+path.Base(short)))
		}
		for _, name := range names {
			d.byName[name] = append(d.byName[name], declaration{dependency, file})
		}
	}
}

// find takes a product's name, such as Next.js or Tailwind, to its package's.
func (d *dependencies) find(product string) []declaration {
	name := normal(product)
	alias := map[string]string{
		"tailwind": "tailwindcss", "golang": "go", "angular": "@angular/core", "nestjs": "@nestjs/core", "sveltekit": "@sveltejs/kit",
		"rubyonrails": "rails", "reactquery": "@tanstack/reactquery", "tanstackquery": "@tanstack/reactquery", "tanstackrouter": "@tanstack/reactrouter", "mui": "@mui/material",
	}[name]
	for _, name := range []string{alias, name, strings.TrimSuffix(name, "js"), name + "dom"} {
		if found := d.byName[name]; found != nil {
			return found
		}
	}
	return nil
}

// Dependency rules on a name that is listed as one. Such lists hold tools and services too, so the caller must judge what it is Absent from.
func (p *Project) Dependency(name string) Ruling {
	r, declared := Ruling{Kind: Dependency, Word: name, Doubt: 1}, p.declared(false)
	if found := declared.find(name); found != nil {
		return r.holds(found[0].in)
	}
	if declared.err != nil {
		return r.malformed(declared.broken, declared.err)
	}
	if len(declared.names) == 0 {
		return r.unchecked(NoManifest)
	}
	// A product may come as several packages that are named after it.
	if slices.ContainsFunc(declared.names, func(other string) bool { return strings.Contains(other, strings.TrimSuffix(normal(name), "js")) }) {
		return r.unchecked(NotOurs)
	}
	if found := p.declared(true).find(name); found != nil {
		return r.fails(found[0].in, "no manifest depends on `%s`, though %s has it", name, found[0].in).excused(NotOurs)
	}
	if other := nearest(normal(name), declared.names); other != "" {
		r.Nearest = declared.byName[other][0].Name
	}
	return r.fails("", "no manifest depends on `%s`", name).excused(NotOurs)
}
