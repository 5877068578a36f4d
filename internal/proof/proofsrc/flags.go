package proofsrc

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/read/tree"
)

const cargoFile = "Cargo.toml"

// flagSites finds the flags in a build file that switch a check off or bound it.
func flagSites(file *tree.File) []Site {
	if path.Base(file.Path) == cargoFile {
		return manifestSites(file)
	}
	var sites []Site
	for n := 1; n <= file.LineCount(); n++ {
		if line, _, _ := strings.Cut(file.Line(n), "#"); strings.Contains(line, "-type-in-type") {
			sites = append(sites, Site{Path: file.Path, Line: n, Kind: "-type-in-type", Verifier: string(Coq)})
		}
	}
	return sites
}

// manifestSites gives a flag that is written as Kani takes it a kind of its own. Any other
// way to pass one is a "kani flag", whose item is the flag.
func manifestSites(file *tree.File) (sites []Site) {
	if !strings.Contains(file.Text, kani) && !strings.Contains(file.Text, `\`) { // a key may be written with escapes
		return nil
	}
	manifest, err := buildfile.ParseManifest(file.Text)
	if err != nil && strings.Contains(file.Text, "metadata."+kani) {
		return []Site{{Path: file.Path, Line: 1, Item: "unreadable", Kind: "kani flag", Verifier: kani}}
	}
	var lines tomltext.Lines
	for _, setting := range manifest.KaniSettings() {
		for i, arg := range setting.Args {
			flag, _, _ := strings.Cut(arg, "=")
			bounds := oneOf(flag, "--unwind", "--default-unwind")
			if !bounds && !buildfile.WeakensKani(flag) {
				continue
			}
			if lines == nil {
				lines = tomltext.Index(file.Text)
			}
			site := Site{Path: file.Path, Line: max(1, lines.Of(setting.Keys...)), Item: flag, Kind: "kani flag", Verifier: kani}
			plain := i == 0 && setting.Keys[0] != kani && flag == "--"+setting.Keys[len(setting.Keys)-1]
			if plain && (bounds || strings.HasSuffix(flag, "-checks") || flag == "--ignore-global-asm") {
				site.Item, site.Kind = "", flag
			}
			sites = append(sites, site)
		}
	}
	slices.SortStableFunc(sites, func(a, b Site) int { return a.Line - b.Line })
	return sites
}
