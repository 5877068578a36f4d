package proofsrc

import (
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

const cargoFile = "Cargo.toml"

// flagSites finds the flags in a build file that switch a check off or bound it.
func flagSites(file *tree.File) []Site {
	var sites []Site
	table := ""
	for n := 1; n <= file.LineCount(); n++ {
		line, _, _ := strings.Cut(file.Line(n), "#")
		if path.Base(file.Path) != cargoFile {
			if strings.Contains(line, "-type-in-type") {
				sites = append(sites, Site{Path: file.Path, Line: n, Kind: "-type-in-type", Verifier: string(Coq)})
			}
			continue
		}
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t.,={}[]\"'", r) })
		if strings.HasPrefix(strings.TrimSpace(line), "[") {
			table = strings.Join(words, ".")
			continue
		}
		if !strings.Contains(table+"."+strings.Join(words, ".")+".", "metadata.kani.") {
			continue
		}
		for i := 0; i+1 < len(words); i++ {
			flag := words[i]
			switchesOff := strings.HasPrefix(flag, "no-") && strings.HasSuffix(flag, "-checks") || flag == "ignore-global-asm"
			if switchesOff && words[i+1] == "true" || flag == "default-unwind" || flag == "unwind" {
				sites = append(sites, Site{Path: file.Path, Line: n, Kind: "--" + flag, Verifier: kani})
			}
		}
	}
	return sites
}
