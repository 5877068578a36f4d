package proofconf

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/finding"
)

type proofTable struct {
	Sources  *[]string       `toml:"sources"`
	Code     []string        `toml:"code"`
	Spec     []string        `toml:"spec"`
	Verifier []verifierTable `toml:"verifier"`
}

type verifierTable struct {
	Name        string    `toml:"name"`
	Kind        string    `toml:"kind"`
	Inputs      []string  `toml:"inputs"`
	Prepare     []string  `toml:"prepare"`
	Files       []string  `toml:"files"`
	Command     []string  `toml:"command"`
	Obligations []string  `toml:"obligations"`
	Timeout     *string   `toml:"timeout"`
	Axioms      *[]string `toml:"axioms"`
	Fair        []string  `toml:"fair"`
	Depth       *int      `toml:"depth"`
	Compiler    []string  `toml:"compiler"`
}

// Table is [proof].
var Table = config.NewTable("proof", parse)

type parser struct{ *config.Parser }

func parse(problems *config.Parser, table proofTable) (settings Settings) {
	p := parser{problems}
	if table.Sources != nil {
		if settings.Sources = p.Globs("proof.sources", *table.Sources); len(settings.Sources) == 0 {
			p.Reject("proof.sources", `proof.sources needs paths, such as ["src/**"]`)
		}
		for i, glob := range settings.Sources {
			p.Record(tomltext.Element("proof.sources", i), "proof.sources %q", glob)
		}
	}
	settings.Code, settings.Spec = table.Code, table.Spec
	for i, pattern := range table.Code {
		p.Record(tomltext.Element("proof.code", i), "proof.code %q", pattern)
	}
	for i, pattern := range table.Spec {
		p.Record(tomltext.Element("proof.spec", i), "proof.spec %q", pattern)
	}
	for i, table := range table.Verifier {
		key := tomltext.Element("proof.verifier", i)
		// Some file systems do not tell Kernel.json from kernel.json.
		if slices.ContainsFunc(settings.Verifiers, func(v Verifier) bool { return v.Name != "" && strings.EqualFold(v.Name, table.Name) }) {
			p.Reject(key+".name", "two verifiers are named %q", table.Name)
		}
		v := p.verifier(key, table)
		p.verifierFiles(key, v)
		p.recordVerifier(key, v)
		settings.Verifiers = append(settings.Verifiers, v)
	}
	return settings
}

func (p parser) verifier(key string, table verifierTable) Verifier {
	v := Verifier{
		Name: table.Name, Kind: table.Kind, Prepare: table.Prepare, Command: table.Command,
		Obligations: table.Obligations, Fair: table.Fair, Compiler: table.Compiler,
		Files: p.Globs(key+".files", table.Files), Timeout: DefaultVerifierTimeout, Line: p.Line(key),
	}
	for i, pattern := range table.Inputs {
		rest, skipped := strings.CutPrefix(pattern, "!")
		switch glob, err := config.CleanGlob(rest); {
		case err != nil:
			p.Reject(tomltext.Element(key+".inputs", i), "bad glob %q: %v", pattern, err)
		case strings.Contains(glob, Out):
			p.Reject(tomltext.Element(key+".inputs", i), "inputs are the project's own files, so they cannot be in %s", Out)
		case skipped:
			v.Skipped = append(v.Skipped, glob)
		default:
			v.Inputs = append(v.Inputs, glob)
		}
	}
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	if v.Name == "" || len(v.Name) > 64 || v.Name[0] == '.' || strings.Trim(v.Name, nameCharacters) != "" {
		p.Reject(key+".name", `a verifier needs a name of up to 64 letters, digits, "-", "_" and ".", such as "kernel"`)
	}
	if kinds := VerifierKinds(); !slices.Contains(kinds, v.Kind) {
		advice := "the kinds are " + strings.Join(kinds, ", ")
		if meant := finding.Nearest(v.Kind, kinds); meant != "" {
			advice = "did you mean " + meant + "?"
		}
		p.Reject(key+".kind", "unknown verifier kind %q: %s", v.Kind, advice)
	}
	if table.Timeout != nil {
		var err error
		if v.Timeout, err = time.ParseDuration(*table.Timeout); err != nil || v.Timeout <= 0 {
			p.Reject(key+".timeout", `timeout %q is not a length of time, such as "90s" or "5m"`, *table.Timeout)
		}
	}
	if table.Axioms != nil {
		v.Axioms = append([]string{}, *table.Axioms...)
	}
	if table.Depth != nil {
		if v.Depth = *table.Depth; v.Depth < 1 || v.Depth > 1e9 {
			p.Reject(key+".depth", "depth must be from 1 to 1000000000")
		}
	}
	only := func(name string, set bool, kinds ...string) {
		if set && !slices.Contains(kinds, v.Kind) {
			p.Reject(key+"."+name, "%s is only for %s", name, strings.Join(kinds, " and "))
		}
	}
	only("axioms", v.Axioms != nil, "coq", "lean")
	only("fair", v.Fair != nil, "spin")
	only("depth", table.Depth != nil, "spin")
	only("compiler", v.Compiler != nil, "spin")
	program := func(name string, args []string) {
		if args != nil && (len(args) == 0 || strings.TrimSpace(args[0]) == "") {
			p.Reject(key+"."+name, "%s needs a program, and then its arguments", name)
		}
	}
	program("prepare", v.Prepare)
	program("command", v.Command)
	program("compiler", v.Compiler)
	return v
}

func (p parser) verifierFiles(key string, v Verifier) {
	switch generated := len(v.GeneratedFiles()) > 0; {
	case len(v.Files) == 0 && (len(v.Inputs) == 0 || v.Kind != "kani" && v.Kind != "verus"): // cargo finds its own
		p.Reject(key, `a verifier needs files, such as ["proofs/*.smt2"]`)
	case generated && len(v.Prepare) == 0:
		p.Reject(key+".files", "files in %s need a prepare command that writes them", Out)
	case generated && len(v.Inputs) == 0:
		p.Reject(key+".files", "files in %s need inputs: the sources that they are generated from", Out)
	}
	for i, glob := range v.Files {
		if first, rest, _ := strings.Cut(glob, "/"); strings.Contains(rest, Out) || first != Out && strings.Contains(first, Out) {
			p.Reject(tomltext.Element(key+".files", i), "%s must be the first folder, as in %q", Out, Out+"/"+path.Base(rest))
		}
	}
}

func (p parser) recordVerifier(key string, v Verifier) {
	record := func(name string, set bool, value any) {
		if set {
			p.Record(key+"."+name, "verifier %q: %s = %s", v.Name, name, fmt.Sprintf("%q", value))
		}
	}
	record("kind", true, v.Kind)
	record("inputs", v.Inputs != nil, []string(v.Inputs))
	record("skipped", v.Skipped != nil, []string(v.Skipped))
	record("prepare", v.Prepare != nil, v.Prepare)
	record("files", v.Files != nil, []string(v.Files))
	record("command", v.Command != nil, v.Command)
	record("obligations", v.Obligations != nil, v.Obligations)
	record("timeout", v.Timeout != DefaultVerifierTimeout, v.Timeout)
	record("axioms", v.Axioms != nil, v.Axioms)
	record("fair", v.Fair != nil, v.Fair)
	record("depth", v.Depth != 0, fmt.Sprint(v.Depth))
	record("compiler", v.Compiler != nil, v.Compiler)
}
