package ratchet

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/detect"
	"github.com/assay-dev/assay/internal/proof/gate"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

const firstRatio = `# What this project claims to have proved. "assay proof check" holds it to that, and
# "assay proof baseline" keeps the numbers. List each invariant like this:
#
#   [[invariant]]
#   id = "I1"
#   statement = "A balance never goes below zero."
#   discharged = ["vault::no_overdraft"]          # obligations, as the verifier names them
#   assumes = ["V1"]                              # ids from assumptions.md
#   tested = ["withdraw more than the balance"]   # tests written from the statement
`

const firstAssumptions = `# Assumptions

What the proofs rely on and do not show. An id is declared where it stands in bold, and its first letter says what it is.

| Letter | What is assumed | Counts as |
|---|---|---|
| P | the platform behaves as documented | trust |
| G | something makes progress | trust |
| V | a proof means what it says | trust |
| U | some of this project's own code is right | internal unproven |
`

// A Start is what Init found and wrote.
type Start struct {
	Written, Kept []string // from the project
	Sites         int
	Theorems      int
	Verifiers     []detect.Found      // those that were added to the settings
	Numbers       *accounting.Numbers // nil if the ratio file was there already
}

// Init writes those of the accounting files that are missing. With a new ratio file, what is there today is the baseline.
func Init(p *gate.Project, recorder string) (Start, error) {
	var start Start
	missing := func(name string) bool {
		_, err := p.Tree.Root().Lstat(name)
		if err == nil {
			start.Kept = append(start.Kept, name)
		}
		return err != nil
	}
	files := tree.Overlay{}
	settings, err := nameVerifiers(p, &start)
	if err != nil {
		return start, err
	}
	sources := p.Load() // faults reports the files that cannot be read
	start.Sites = len(sources.Source.Sites)
	if missing(accounting.AssumptionsPath) {
		files[accounting.AssumptionsPath] = []byte(assumptionsFor(sources.Source.Sites))
	}
	if missing(accounting.RatioPath) {
		if !missing(accounting.BaselinePath) {
			return start, fmt.Errorf("%s is missing, but %s shows that there was one: restore it",
				p.Shown(accounting.RatioPath), p.Shown(accounting.BaselinePath))
		}
		if err = firstBaseline(p, sources, files, recorder, &start); err != nil {
			return start, err
		}
	}
	if len(files) == 0 && settings.now == nil {
		return start, fmt.Errorf("%s and %s are there already", p.Shown(accounting.RatioPath), p.Shown(accounting.AssumptionsPath))
	}
	defer interrupt.Hold()()
	if err := settings.write(p, &start); err != nil {
		return start, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.In(p.Tree.Dir(), name).Create(files[name]); err != nil {
			return start, err
		}
		start.Written = append(start.Written, name)
	}
	return start, nil
}

// firstBaseline adds the ratio file and the baseline file to files.
func firstBaseline(p *gate.Project, sources gate.Loaded, files tree.Overlay, recorder string, start *Start) error {
	files[accounting.RatioPath] = []byte(firstRatio)
	state, err := p.StateWith(files, sources)
	if err != nil {
		return err
	}
	ratio, err := tree.Decode(accounting.RatioPath, files[accounting.RatioPath])
	if err := errors.Join(err, faults(p, state)); err != nil {
		return err
	}
	baseline := accounting.NewBaseline("The theorems and trust sites that were there when accounting began.", recorder, state.Snapshot())
	numbers := baseline.Numbers()
	if files[accounting.RatioPath], err = accounting.Record(ratio, numbers); err != nil {
		return err
	}
	files[accounting.BaselinePath], err = baseline.Encode()
	start.Numbers, start.Theorems = &numbers, len(baseline.Written.Theorems)+len(baseline.Verified.Theorems)
	return err
}

// assumptionsFor declares trust in each verifier that has sites. The sites themselves count without an id.
func assumptionsFor(sites []proofsrc.TrustedSite) string {
	kinds := map[string][]string{}
	for _, site := range sites {
		if kind := "`" + site.Kind + "`"; !slices.Contains(kinds[site.Verifier], kind) {
			kinds[site.Verifier] = append(kinds[site.Verifier], kind)
		}
	}
	if len(kinds) == 0 {
		return firstAssumptions
	}
	var declared, found strings.Builder
	for i, verifier := range slices.Sorted(maps.Keys(kinds)) {
		name := strings.ToUpper(verifier[:1]) + verifier[1:]
		fmt.Fprintf(&declared, "| **V%d** | %s accepts only true statements. |\n", i+1, name)
		fmt.Fprintf(&found, "- %s: %s\n", name, strings.Join(slices.Sorted(slices.Values(kinds[verifier])), ", "))
	}
	return firstAssumptions + "\n## Proof validity\n\n| Id | Assumption |\n|---|---|\n" + declared.String() +
		"\n## Trust sites\n\nEach site in the source adds one to the trust count, and needs no id. `assay proof sites .` lists them.\n" +
		"Say here why each kind is sound in this project.\n\n" + found.String()
}
