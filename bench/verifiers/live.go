package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

// runLive makes a project of a sample's inputs and reads the receipt of assay proof run.
// A script, if given, stands in for the verifier.
func (b *benchmark) runLive(s sample, script string) (verifier.Reading, error) {
	dir, err := os.MkdirTemp("", "assay-bench-")
	if err != nil {
		return verifier.Reading{}, err
	}
	defer os.RemoveAll(dir)
	files := map[string]string{
		"assay.toml":          fmt.Sprintf("[[proof.verifier]]\nname = \"sample\"\nkind = %q\nfiles = %s\n", s.kind, list(s.inputs)),
		"docs/assumptions.md": "",
		"docs/verification-ratio.toml": "[[invariant]]\nid = \"I1\"\nstatement = \"The sample holds.\"\nassumes = []\ndischarged = " +
			list(slices.Compact(slices.Concat(s.pass, s.refuse))) + "\n",
	}
	if script != "" {
		files["assay.toml"], files["replay"] = files["assay.toml"]+"command = [\"./replay\"]\n", script
	}
	for _, name := range s.inputs {
		text, err := os.ReadFile(filepath.Join(s.dir, name))
		if err != nil {
			return verifier.Reading{}, err
		}
		files[name] = string(text)
	}
	if err := os.Mkdir(filepath.Join(dir, "docs"), 0o700); err != nil {
		return verifier.Reading{}, err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			return verifier.Reading{}, err
		}
	}
	said, ended := exec.Command(b.assay, "proof", "run", dir).CombinedOutput() // the gate may well fail
	text, err := os.ReadFile(filepath.Join(dir, receipt.Path("sample")))
	if err != nil {
		return verifier.Reading{}, fmt.Errorf("%s/%s got no receipt (%w): %s", s.kind, s.name, cmp.Or(ended, err), said)
	}
	r, err := receipt.Decode(string(text))
	if strings.Contains(r.Problem, "is not installed") { // its refusals would be right for the wrong reason
		return verifier.Reading{}, fmt.Errorf("%s: use -only or -recorded", r.Problem)
	}
	return verifier.Reading{Results: r.Results, Problem: r.Problem}, err
}

func list(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` }
