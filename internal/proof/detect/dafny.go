package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/namelist"
)

func (p project) dafny() (found []Found, sources []string) {
	sources = p.withExt(".dfy")
	for _, name := range p.outermost("dfyconfig.toml") {
		settings := p.dafnyProject(name, nil)
		if settings.Includes == nil {
			settings.Includes = []string{everyFile(path.Dir(name), ".dfy")}
		}
		f := Found{Kind: "dafny", From: name, inputs: []string{literal(name)}, Sources: keep(sources, func(file string) bool {
			return config.Globs(settings.Includes).Match(file) && !config.Globs(settings.Excludes).Match(file)
		})}
		_, f.Unread = buildfile.ParseDafnyProject(p.text(name))
		if flags := settings.Flags(); flags != nil {
			f.command = append([]string{"dafny", "verify"}, flags...)
		}
		found = append(found, f)
	}
	if found == nil {
		found = []Found{{Kind: "dafny", Sources: essential(sources)}}
	}
	for i := range found {
		// Dafny believes an included file unless it is given that too.
		reached := buildfile.Reached(found[i].Sources, func(file string) (files []string) {
			for _, included := range buildfile.DafnyIncludes(p.text(file)) {
				files = append(files, path.Join(path.Dir(file), strings.ReplaceAll(included, `\`, "/")))
			}
			return files
		})
		found[i].Sources = keep(p.Files(), func(file string) bool { return reached[file] })
		found[i].files = p.cover(found[i].Sources, ".dfy")
	}
	return found, sources
}

// dafnyProject reads a project file together with its base. The patterns that it gives are from the top.
func (p project) dafnyProject(name string, extending []string) buildfile.DafnyProject {
	settings, _ := buildfile.ParseDafnyProject(p.text(name)) // one that is malformed narrows nothing
	for _, patterns := range []*[]string{&settings.Includes, &settings.Excludes} {
		var clean []string
		for _, pattern := range *patterns {
			if glob, err := config.CleanGlob(path.Join(literal(path.Dir(name)), pattern)); err == nil {
				clean = append(clean, glob)
			}
		}
		*patterns = clean
	}
	if settings.Base == "" || slices.Contains(extending, name) {
		return settings
	}
	base := p.dafnyProject(path.Join(path.Dir(name), settings.Base), append(extending, name))
	settings.Includes, settings.Excludes = append(settings.Includes, base.Includes...), append(settings.Excludes, namelist.Without(base.Excludes, settings.Includes)...)
	if base.Options != nil {
		maps.Copy(base.Options, settings.Options)
		settings.Options = base.Options
	}
	return settings
}
