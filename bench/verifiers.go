package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
)

//go:embed verifiers.tsv
var sampleLabels string

type sample struct {
	kind                 verifier.Kind
	dir, name, output    string
	inputs, pass, refuse []string
}

func (s sample) names() []string { return slices.Concat(s.pass, s.refuse) }

// answers counts the right ones of one way of asking.
type answers struct{ accepted, refused share }

// verifiers counts the true passes that assay accepts, and the false ones that it refuses: in recorded output,
// and by running the inputs with the real programs. SAMPLES has a folder for each verifier, with what verifiers.tsv
// names. A RUNS.tsv there gives each sample's exit status and command; one that it does not list has status 0.
func verifiers(b *bench) {
	only := b.flags.String("only", "", "try only the verifier `KIND`")
	recordedOnly := b.flags.Bool("recorded", false, "run no verifier")
	verbose := b.flags.Bool("v", false, "show every answer, not only wrong ones")
	var recorded, live answers
	for _, s := range samples(must(filepath.Abs(b.parse()[0]))) {
		if *only != "" && *only != string(s.kind) {
			continue
		}
		if s.output != "" {
			logged := s
			logged.refuse = where(s.refuse, func(name string) bool { return !strings.HasSuffix(name, "!") })
			b.gradeReading(&recorded, logged, s.output, b.readRecorded(logged), *verbose)
		}
		if s.inputs != nil && !*recordedOnly {
			for i, name := range s.refuse {
				s.refuse[i] = strings.TrimSuffix(name, "!")
			}
			b.gradeReading(&live, s, s.inputs[0], b.runLive(s, ""), *verbose)
		}
	}
	b.shareAtLeast("recorded, true passes accepted", recorded.accepted, 100)
	b.shareAtLeast("recorded, others refused", recorded.refused, 100)
	b.shareAtLeast("real programs, true passes accepted", live.accepted, 100)
	b.shareAtLeast("real programs, others refused", live.refused, 100)
}

func samples(data string) (all []sample) {
	for line := range strings.Lines(sampleLabels) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var columns [6][]string
		for i, column := range strings.Split(strings.TrimSpace(line), "\t") {
			if column != "-" {
				columns[i] = strings.Fields(column)
			}
		}
		kind := columns[0][0]
		all = append(all, sample{verifier.Kind(kind), filepath.Join(data, kind), columns[1][0], strings.Join(columns[2], ""), columns[3], columns[4], columns[5]})
	}
	return all
}

func (b *bench) gradeReading(tally *answers, s sample, file string, reading verifier.Reading, verbose bool) {
	for _, name := range slices.Compact(s.names()) {
		result := verifier.Result{Status: verifier.Absent, Reason: reading.Problem}
		if at := slices.IndexFunc(reading.Results, func(r verifier.Result) bool { return r.Name == name }); at >= 0 {
			result = reading.Results[at]
		}
		got, want := result.Status.Discharges(), slices.Contains(s.pass, name)
		if want {
			tally.accepted.add(got)
		} else {
			tally.refused.add(!got)
		}
		if verbose || got != want {
			b.printf("%s %s/%s %s: %s %s", map[bool]string{true: "right", false: "WRONG"}[got == want], s.kind, file, name, result.Status, result.Reason)
		}
	}
}

// runLive makes a project of a sample's inputs and reads the receipt of `assay proof run`.
// A script, if given, stands in for the verifier.
func (b *bench) runLive(s sample, script string) verifier.Reading {
	list := func(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` }
	dir := must(os.MkdirTemp(b.temp(), ""))
	settings := fmt.Sprintf("[[proof.verifier]]\nname = \"sample\"\nkind = %q\nfiles = %s\n", s.kind, list(s.inputs))
	if script != "" {
		settings += "command = [\"./replay\"]\n"
		check(os.WriteFile(filepath.Join(dir, "replay"), []byte(script), 0o700))
	}
	writeFile(filepath.Join(dir, "assay.toml"), settings)
	writeFile(filepath.Join(dir, "docs/assumptions.md"), "")
	writeFile(filepath.Join(dir, "docs/verification-ratio.toml"),
		"[[invariant]]\nid = \"I1\"\nstatement = \"The sample holds.\"\nassumes = []\ndischarged = "+list(slices.Compact(s.names()))+"\n")
	for _, name := range s.inputs {
		writeFile(filepath.Join(dir, name), readFile(filepath.Join(s.dir, name)))
	}
	// The gate may well fail, so an error matters only if it left no receipt.
	prove, path := b.assay("", "proof", "run", dir), filepath.Join(dir, receipt.Path("sample"))
	err := try(func() { prove.output() })
	require(exists(path), "%s/%s got no receipt: %v", s.kind, s.name, err)
	r := must(receipt.Decode(readFile(path)))
	// Its refusals would be right for the wrong reason.
	require(!strings.Contains(r.Problem, "is not installed"), "%s: use -only or -recorded", r.Problem)
	return verifier.Reading{Results: r.Results, Problem: r.Problem}
}
