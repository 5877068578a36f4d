package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

const cargoFile = "Cargo.toml"

// rustFiles parses each file once, and only when it is asked for.
type rustFiles struct {
	project
	parsed map[string]*proofsrc.Source
}

func (r rustFiles) source(name string) *proofsrc.Source {
	if _, done := r.parsed[name]; !done {
		r.parsed[name] = nil
		if file, err := r.Read(name); err == nil {
			r.parsed[name] = proofsrc.Parse(file)
		}
	}
	return r.parsed[name]
}

// proves reports whether a file holds a Kani harness or, for "verus", any other proof.
func (r rustFiles) proves(kind, name string) bool {
	text := r.text(name)
	if !strings.Contains(text, kind) && (kind != "verus" || !strings.Contains(text, "vstd")) {
		return false
	}
	return slices.ContainsFunc(r.source(name).Items, func(item proofsrc.Item) bool {
		statement := item.Statement()
		return item.Proof && strings.Contains(statement, "kani::proof") == (kind == "kani") && (kind == "kani" || !strings.Contains(statement, "kani::"))
	})
}

func (p project) rust() (found []Found, sources []string) {
	r := rustFiles{p, map[string]*proofsrc.Source{}}
	for _, kind := range []string{"verus", "kani"} {
		proofs := keep(p.withExt(".rs"), func(file string) bool { return r.proves(kind, file) })
		sources = append(sources, proofs...)
		byPackage := map[string][]string{}
		for _, file := range proofs {
			manifest := r.manifestAbove(path.Dir(file), "package")
			byPackage[manifest] = append(byPackage[manifest], file)
		}
		var bare []string
		for _, manifest := range essential(slices.Sorted(maps.Keys(byPackage))) {
			// cargo verus passes over a package that does not ask to be verified.
			if manifest == "" || kind == "verus" && r.manifest(manifest).Value("package", "metadata", "verus", "verify") != true {
				bare = append(bare, byPackage[manifest]...)
			} else {
				found = append(found, r.cargoPackage(kind, manifest, byPackage[manifest]))
			}
		}
		found = append(found, r.bareCrates(kind, essential(bare))...)
	}
	return found, sources
}

func (r rustFiles) manifest(name string) buildfile.Manifest {
	manifest, _ := buildfile.ParseManifest(r.text(name)) // cargo cannot build from one that is malformed
	return manifest
}

// manifestAbove gives the nearest manifest that has a table, or "".
func (r rustFiles) manifestAbove(dir, table string) string {
	for ; ; dir = path.Dir(dir) {
		if name := path.Join(dir, cargoFile); r.manifest(name).Value(table) != nil {
			return name
		} else if dir == "." {
			return ""
		}
	}
}

func (r rustFiles) cargoPackage(kind, manifest string, proofs []string) Found {
	dir := path.Dir(manifest)
	f := Found{Kind: kind, From: manifest, Sources: proofs}
	manifests := buildfile.Reached([]string{manifest}, func(name string) (others []string) {
		for _, folder := range r.manifest(name).LocalDependencies() {
			if folder = path.Join(path.Dir(name), folder); !tree.LeavesRoot(folder) && !path.IsAbs(folder) {
				others = append(others, path.Join(folder, cargoFile))
			}
		}
		return append(others, keep([]string{r.manifestAbove(path.Dir(name), "workspace")}, func(name string) bool { return name != "" })...)
	})
	for _, name := range slices.Sorted(maps.Keys(manifests)) {
		own := keep(under(path.Dir(name), r.withExt(".rs")), func(file string) bool {
			return !tree.Within(path.Join(path.Dir(name), "target"), file) && r.manifestAbove(path.Dir(file), "package") == name
		})
		f.inputs = slices.Concat(f.inputs, r.cover(own, ".rs"),
			r.present(path.Dir(name), cargoFile, "Cargo.lock", "rust-toolchain", "rust-toolchain.toml", ".cargo/config.toml"))
	}
	usual := []string{"cargo", "verus", "verify"}
	var flags []string
	if kind == "kani" {
		usual, flags = []string{"cargo", "kani"}, r.kaniFeatures(keep(under(dir, r.withExt(".rs")), func(file string) bool { return strings.Contains(r.text(file), kind) }))
		if len(under(path.Join(dir, "tests"), proofs)) > 0 || slices.ContainsFunc(proofs, r.hasTestHarness) {
			flags = append(flags, "--tests")
		}
	}
	if dir != "." {
		flags = append(flags, "--manifest-path", manifest)
	}
	if flags != nil {
		f.command = slices.Concat(usual, flags)
	}
	return f
}

// hasTestHarness reports whether a harness is a test too, and so is compiled only with the tests.
func (r rustFiles) hasTestHarness(file string) bool {
	return slices.ContainsFunc(r.source(file).Items, func(item proofsrc.Item) bool { return item.Proof && strings.Contains(item.Statement(), "#[test]") })
}

// kaniFeatures gives the flags without which Kani rejects the attributes that the files use.
func (r rustFiles) kaniFeatures(files []string) (flags []string) {
	for _, feature := range [][]string{
		{"function-contracts", "kani::proof_for_contract", "kani::requires", "kani::ensures", "kani::modifies"},
		{"loop-contracts", "kani::loop_invariant"},
		{"stubbing", "kani::stub"},
	} {
		if slices.ContainsFunc(files, func(file string) bool {
			return slices.ContainsFunc(feature[1:], func(attribute string) bool { return strings.Contains(r.text(file), attribute) })
		}) {
			flags = append(flags, "-Z", feature[0])
		}
	}
	return flags
}

// bareCrates gives a verifier for each root whose modules hold some of the proofs.
func (r rustFiles) bareCrates(kind string, proofs []string) (found []Found) {
	// A file is its own root only if no lib.rs, main.rs or other file near it takes it in.
	usual := r.named("lib.rs", "main.rs")
	near := keep(r.withExt(".rs"), func(root string) bool { return len(under(path.Dir(root), proofs)) > 0 })
	crates, inner := map[string][]string{}, map[string]bool{}
	roots := namelist.Without(slices.Concat(keep(usual, func(root string) bool { return slices.Contains(near, root) }), near), nil)
	for _, root := range roots {
		if inner[root] {
			continue
		}
		for _, member := range proofsrc.Crate(root, true, r.source) {
			crates[root], inner[member.File] = append(crates[root], member.File), inner[member.File] || member.File != root
		}
	}
	for _, root := range roots {
		rest := namelist.Without(proofs, crates[root])
		if inner[root] || len(rest) == len(proofs) {
			continue
		}
		f := Found{Kind: kind, Sources: namelist.Without(proofs, rest), files: []string{literal(root)}}
		if proofs = rest; len(crates[root]) > 1 || slices.Contains(usual, root) {
			f.inputs = r.cover(crates[root], ".rs")
		}
		if flags := r.kaniFeatures(crates[root]); kind == "kani" && flags != nil {
			f.command = append([]string{kind}, flags...)
		} else if kind == "verus" && !slices.ContainsFunc(r.source(root).Items, func(item proofsrc.Item) bool { return item.Name == "main" }) {
			f.command = []string{kind, "--crate-type=lib"}
		}
		found = append(found, f)
	}
	return found
}
