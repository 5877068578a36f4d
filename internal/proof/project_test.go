package proof

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// A project is the text of a project's files, with what its receipts say.
type project struct {
	t                             failer
	recorded, claims, assumptions string
	manifest, named, source       string
	outcomes                      map[string]Outcome
	sources, excluded             []string
}

const vaultSource = `verus! {
#[verifier::external_body]
fn clock() -> u64 { 0 }
fn audit() {}
proof fn conserved(a: nat, b: nat) ensures a + b >= a {}
}
`

// vault passes the gate with I1 at 3:2 and I2 at 1:1, once it is recorded.
func vault(t failer) project {
	p := project{
		t: t, source: vaultSource, outcomes: map[string]Outcome{}, sources: []string{"src/**"},
		claims:      claim("I1", "a b c", "P1 V1") + claim("I2", "d", "U1"),
		assumptions: "**P1** fsync, **P2** rename.\n\n**G1** a worker runs.\n\n**V1** Z3.\n\n**U1** the parser.\n",
	}
	p.prove("a", "b", "c", "d")
	return p
}

func claim(id, discharged, assumes string) string {
	return fmt.Sprintf("[[invariant]]\nid = %q\nstatement = \"%s holds.\"\ntested = [\"t\"]\ndischarged = %s\nassumes = %s\n", id, id, list(discharged), list(assumes))
}

func list(words string) string {
	names := strings.Fields(words)
	for i, name := range names {
		names[i] = strconv.Quote(name)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func (p *project) answer(name string, outcome Outcome) {
	p.outcomes = maps.Clone(p.outcomes)
	p.outcomes[name] = outcome
}

func (p *project) prove(names ...string) {
	for _, name := range names {
		p.answer(name, Outcome{Verifier: "z3", Strength: accounting.Proved, Statement: "says " + name, Setup: "plain"})
	}
}

// review has the manifest answer for d, with today's statement of the proof function.
func (p *project) review() {
	p.outcomes = maps.Clone(p.outcomes)
	delete(p.outcomes, "d")
	item, err := proofsrc.Parse(p.file("src/vault.rs", p.source)).Find("conserved")
	p.must(err)
	p.manifest = fmt.Sprintf("version = 1\n[[review]]\nobligation = 'd'\nfile = 'src/vault.rs'\nfunction = 'conserved'\nstatement = %q\nreviewer = 'r'\n", item.Digest())
}

func (p *project) edit(text *string, old, with string) {
	p.t.Helper()
	if !strings.Contains(*text, old) {
		p.t.Fatalf("no %q in %q", old, *text)
	}
	*text = strings.Replace(*text, old, with, 1)
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%v", err)
	}
}

func (p *project) file(name, text string) *tree.File {
	file, err := tree.Decode(name, []byte(text))
	p.must(err)
	return file
}

func (p *project) state() State {
	var files accounting.Files
	var err error
	files.Ratio, err = accounting.ParseRatio(p.file(accounting.RatioPath, p.claims+p.recorded))
	p.must(err)
	files.Assumptions, err = accounting.ParseAssumptions(p.file(accounting.AssumptionsPath, p.assumptions))
	p.must(err)
	if p.manifest != "" {
		files.Reviews, err = accounting.ParseManifest(p.file(accounting.ManifestPath, p.manifest))
		p.must(err)
	}
	if p.named != "" {
		files.Baseline, err = accounting.ParseBaseline(p.file(accounting.BaselinePath, p.named))
		p.must(err)
	}
	source := proofsrc.Parse(p.file("src/vault.rs", p.source))
	s := State{Files: &files, Sources: p.sources, Excluded: p.excluded, Outcomes: p.outcomes, Items: map[string]Parsed{"src/vault.rs": {Source: source}}}
	for _, site := range source.Sites {
		s.Sites = append(s.Sites, accounting.Site{File: site.Path, Item: site.Item, Kind: site.Kind, Identity: site.Identity(), Line: site.Line})
	}
	return s
}

// record writes the baseline from nothing, as someone could who edits it by hand.
func (p *project) record(named bool) {
	p.recorded, p.named = "", ""
	snapshot := p.state().Snapshot()
	raw, err := accounting.Record(p.file(accounting.RatioPath, ""), snapshot.Numbers())
	p.must(err)
	p.recorded = string(raw)
	if named {
		raw, err = accounting.NewBaseline("a test", "", snapshot).Encode()
		p.must(err)
		p.named = string(raw)
	}
}

func (p *project) base() *Base { return &Base{Rev: "main", Reference: p.state().Reference()} }

func (p *project) check(base *Base) []finding.Finding {
	findings, _ := Check(Input{State: p.state(), Base: base})
	return findings
}

func rulesOf(findings []finding.Finding) string {
	var ids []string
	for _, f := range findings {
		ids = append(ids, strings.TrimPrefix(f.Rule, "proof/"))
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}
