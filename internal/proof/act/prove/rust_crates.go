package prove

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A rustFunction is a declaration, with the crate that holds it.
type rustFunction struct {
	declaration
	crate, root string
}

// rustIndex gives functions by their paths in their crates.
type rustIndex struct {
	exact map[string][]rustFunction
	// loose has those in files that no known root takes in, by each path that they might have,
	// and the methods of types from elsewhere, by type and name.
	loose map[string][]rustFunction
}

// rustCrates follows the modules from each root. It fails if one is no input, and so could change unnoticed.
func (j *job) rustCrates(sources []source) (rustIndex, error) {
	index := rustIndex{map[string][]rustFunction{}, map[string][]rustFunction{}}
	parsed, reached := map[string]*proofsrc.Source{}, map[string]bool{}
	for _, file := range sources {
		parsed[file.name] = proofsrc.Parse(&tree.File{Path: file.name, Text: file.text})
	}
	parse := func(name string) *proofsrc.Source {
		if parsed[name] == nil && j.project.Stat(name) == tree.Regular {
			return &proofsrc.Source{}
		}
		return parsed[name]
	}
	for _, known := range []bool{true, false} {
		for _, root := range sources {
			base, folder := path.Base(root.name), path.Base(path.Dir(root.name))
			isRoot := base == "lib.rs" || base == "main.rs" || slices.ContainsFunc(j.files, named(root.name))
			if known != isRoot || !known && reached[root.name] {
				continue
			}
			members := proofsrc.Crate(root.name, isRoot || slices.Contains([]string{"bin", "tests", "examples", "benches"}, folder), parse)
			for _, member := range members {
				if reached[member.File] = reached[member.File] || known; parsed[member.File] == nil {
					return index, fmt.Errorf("%s is a module of %s: add it to the verifier's inputs", member.File, member.Parent)
				}
			}
			index.add(j.crateName(root), members, parsed, known)
		}
	}
	return index, nil
}

// crateName gives the name that cargo, or else rustc, would give the crate of a root.
func (j *job) crateName(root source) string {
	name := root.stem()
	if file, err := j.project.Read(path.Join(path.Dir(path.Dir(root.name)), "Cargo.toml")); err == nil && j.runsCargo() {
		manifest, _ := buildfile.ParseManifest(file.Text) // cargo says what is wrong with it
		name = cmp.Or(manifest.Text("lib", "name"), manifest.Text("package", "name"), name)
	}
	return strings.ReplaceAll(name, "-", "_")
}

func rustPath(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "::")
}

// splitLast parts a path before its last name.
func splitLast(name string) (outer, last string) {
	if at := strings.LastIndex(name, "::"); at >= 0 {
		return name[:at], name[at+2:]
	}
	return "", name
}

// add files a crate's functions. Verus names a method by the module of its type, wherever the impl is.
func (x rustIndex) add(crate string, members []proofsrc.Member, parsed map[string]*proofsrc.Source, known bool) {
	types := map[string][]string{} // their paths, by their names
	for _, member := range members {
		for _, item := range parsed[member.File].Items {
			if _, name := splitLast(item.Name); slices.Contains([]string{"struct", "enum", "union", "type"}, item.Keyword) {
				types[name] = append(types[name], rustPath(member.Module, item.Name))
			}
		}
	}
	for _, member := range members {
		impls := map[string]bool{}
		for _, item := range parsed[member.File].Items {
			impls[item.Name] = impls[item.Name] || item.Keyword == "impl"
			if item.Keyword != "fn" {
				continue
			}
			f := rustFunction{declaration{Item: item, file: member.File}, crate, members[0].File}
			holder, name := splitLast(item.Name)
			owners := []string{rustPath(member.Module, proofsrc.WithoutTrait(holder))}
			if _, own := splitLast(owners[0]); impls[holder] && types[own] == nil {
				x.loose[rustPath("*", own, name)] = append(x.loose[rustPath("*", own, name)], f)
			} else if impls[holder] && !slices.Contains(types[own], owners[0]) {
				owners = slices.Compact(slices.Clone(types[own]))
			}
			for _, owner := range owners {
				if known {
					x.exact[rustPath(owner, name)] = append(x.exact[rustPath(owner, name)], f)
					continue
				}
				folders := strings.Split(strings.TrimSuffix(strings.TrimSuffix(members[0].File, ".rs"), "/mod"), "/")
				for from := range len(folders) + 1 {
					key := rustPath(slices.Concat(folders[from:], []string{owner, name})...)
					x.loose[key] = append(x.loose[key], f)
				}
			}
		}
	}
}

// find gives the declarations that a path may mean. The crate, if it is known, decides between several.
func (x rustIndex) find(crate, inCrate string) (found []declaration, ownCrate bool) {
	outer, name := splitLast(inCrate)
	_, owner := splitLast(outer)
	all := x.exact[inCrate]
	for _, key := range []string{inCrate, rustPath("*", owner, name)} {
		if len(all) == 0 {
			all = x.loose[key]
		}
	}
	ownCrate = slices.ContainsFunc(all, func(f rustFunction) bool { return f.crate == crate })
	roots := map[string]string{} // a file that two crates share declares its functions once
	for _, f := range all {
		if ownCrate && f.crate != crate {
			continue
		}
		if roots[f.file] = cmp.Or(roots[f.file], f.root); roots[f.file] == f.root {
			found = append(found, f.declaration)
		}
	}
	return found, ownCrate
}
