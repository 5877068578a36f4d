package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/manifest"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

func (p *Project) goTool(s site, args []string) (rulings []Ruling) {
	const valued = "-C -o -run -bench -fuzz -fuzztime -benchtime -skip -tags -ldflags -gcflags -count -timeout -coverprofile -coverpkg -covermode -cpuprofile -memprofile " +
		"-trace -parallel -p -mod -modfile -exec -cpu -outputdir -overlay"
	outer := split(args, valued, 1)
	if !wordlist.In(outer.first(), "run build test install vet generate") {
		return nil
	}
	most := 0
	if outer.first() == "run" {
		most = 1
	}
	a := split(outer.rest, valued, most)
	s = p.enterAll(s, append(outer.values("-C"), a.values("-C")...))
	for _, word := range a.operands {
		name := strings.TrimSuffix(strings.TrimSuffix(word, "..."), "/")
		if strings.Trim(name, "./") == "" || path.Ext(name) != ".go" && (path.Ext(name) != "" || !strings.HasPrefix(name, "./")) || strings.Contains(name, "@") {
			continue
		}
		r := p.file(s, name)
		if len(p.all(manifest.GoMod)) == 0 || !strings.Contains(name, "/") {
			r = r.excused(NotOurs)
		}
		if rulings = append(rulings, r); r.Verdict == Holds && most == 1 {
			rulings = append(rulings, flags(r.In, r.In, a.rest)...)
		}
	}
	return s.settle(rulings)
}

// programs gives those that a manifest declares, with those that Cargo finds by their place.
func (p *Project) programs(format manifest.Format, file string, role manifest.Role) map[string]string {
	m, err := p.manifest(format, file)
	if err != nil {
		return nil
	}
	if format != manifest.Cargo {
		return m.Programs[role]
	}
	programs, dir := maps.Clone(m.Programs[role]), path.Dir(file)
	folder := map[manifest.Role]string{manifest.Bin: "src/bin", manifest.Example: "examples", manifest.Test: "tests", manifest.Bench: "benches"}[role]
	for source := range p.matches(escape(path.Join(dir, folder)) + "/{*.rs,*/main.rs}") {
		programs[path.Base(strings.TrimSuffix(strings.TrimSuffix(source, "/main.rs"), ".rs"))] = source
	}
	if main := path.Join(dir, "src/main.rs"); role == manifest.Bin && p.isFile(main) {
		programs[m.Name] = main
	}
	return programs
}

func (p *Project) cargo(s site, args []string) (rulings []Ruling) {
	a := split(args, "-p --package --bin --example --test --bench --manifest-path --features -F --target --profile", 0)
	verb := slices.IndexFunc(a.operands, func(word string) bool { return !strings.HasPrefix(word, "+") })
	if verb < 0 || !wordlist.In(a.operands[verb], "run r build b test t check c bench clippy doc nextest publish fmt") {
		return nil
	}
	crates := p.all(manifest.Cargo)
	for _, name := range a.values("--manifest-path") {
		rulings = append(rulings, p.file(s, name))
	}
	for _, name := range a.values("-p --package") {
		r := p.amongCrates(Ruling{Kind: Workspace, Word: name}, "package", crates, func(file string) []string {
			m, _ := p.manifest(manifest.Cargo, file)
			return []string{m.Name}
		})
		if r.Verdict == Fails && p.declared(false).byName[normal(name)] != nil {
			r = r.unchecked(OthersProgram)
		}
		if rulings = append(rulings, r); r.Verdict != Holds {
			return rulings
		}
		if len(a.values("-p --package")) == 1 {
			crates = []string{r.In}
		}
	}
	for _, role := range []manifest.Role{manifest.Bin, manifest.Example, manifest.Test, manifest.Bench} {
		for _, name := range slices.DeleteFunc(a.values("--"+string(role)), func(name string) bool { return name == "" }) {
			rulings = append(rulings, p.cargoTarget(name, role, crates))
		}
	}
	if wordlist.In(a.operands[verb], "run r") && len(crates) > 0 && !slices.ContainsFunc(rulings, func(r Ruling) bool { return r.Verdict != Holds }) {
		rulings = append(rulings, flags("the program of "+crates[0], crates[0], a.rest)...)
	}
	return rulings
}

func (p *Project) cargoTarget(name string, role manifest.Role, crates []string) Ruling {
	return p.amongCrates(Ruling{Kind: Program, Word: name}, string(role)+" target", crates, func(file string) []string {
		return slices.Sorted(maps.Keys(p.programs(manifest.Cargo, file, role)))
	})
}

// amongCrates rules on a name that one of some manifests should give.
func (p *Project) amongCrates(r Ruling, noun string, crates []string, namesOf func(file string) []string) Ruling {
	var names []string
	held := r
	for _, file := range crates {
		if _, err := p.manifest(manifest.Cargo, file); err != nil {
			r = r.malformed(file, err)
		} else if names = append(names, namesOf(file)...); slices.Contains(names, r.Word) {
			return held.holds(file)
		}
	}
	switch {
	case r.Err != nil:
		return r
	case isOpen(r.Word):
		return r.unchecked(Placeholder)
	case len(crates) == 0:
		return r.fails("", "the repository has no Cargo.toml to take `%s` from", r.Word).excused(NoManifest)
	case len(crates) == 1:
		r = r.fails(crates[0], "%s has no %s `%s`", crates[0], noun, r.Word)
	default:
		r = r.fails(crates[0], "no Cargo.toml has the %s `%s`", noun, r.Word)
	}
	r.Nearest = nearest(r.Word, names)
	return r
}
