package run

import (
	"testing"
)

func TestSpellings(t *testing.T) {
	expectLines(t, []string{"med", "med-high", "medium(-high)", "high/medium-high", "high (existence)", "n/a", "—"},
		func(s string) []any { return []any{BandOf(s)} }, "medium", "medium-high", "medium-high", "high", "high", "none", "none")
	expectLines(t, []string{"D0?", "D0→D1", "D0? + D2", "D1 (inf)", "D0-expected", "D3+", "settings-family", "D9b 3D2"},
		func(s string) []any { return []any{depthOf(s)} }, "{true 0 0 true}", "{true 0 1 false}", "{true 0 2 true}",
		"{true 1 1 true}", "{true 0 0 true}", "{true 3 3 false}", "{false 0 0 false}", "{false 0 0 false}")
	expectLines(t, []string{"58.0 (restated from 60.0)", "−2.4", "+6", "~85%", ".205", "was 3"},
		func(s string) []any { n, _, _, ok := leadingNumber(s); return []any{n, ok} }, "5800 true", "-240 true", "600 true", "8500 true", "21 true", "0 false")
}

func TestPlanRows(t *testing.T) {
	r := parseFiles(t, memorySource{PlanFile: `| # | Dimension | Status | Planned method |
|--|--|--|--|
| 1 | **packages** | ⚠️ partial/likely-absent | ´registry-metadata´ if one turns up |
| 2 | bundle (the SPA) | ✅ | ´grep´, then ´bundle-string-mine´; not source-map-reassembly |
| 3 | **wire-capture** | folded → session | ´status: folded´ |
| 4 | Distribution artifacts | ❌ absent (tentative) | — |`})
	expectLines(t, r.Plan.Rows, func(p *PlanRow) []any { return []any{p.Dimension, p.Status, p.Methods} },
		"packages partial [registry-metadata]", "deployed-client-bundle available [bundle-string-mine]",
		"wire-capture folded []", "distribution-artifacts absent []")
}

func TestSummaryAndItsFiles(t *testing.T) {
	r := parseFiles(t, memorySource{"dimensions/infra/raw/a.md": "# A\n<!-- source: https://a.test ·\n method: http-probe -->\n<!-- aside -->\n<!-- source: b -->",
		"dimensions/infra/raw/b.md": "", "dimensions/_shared/x.md": "## source: bundle (again)\n", "dimensions/infra/_summary.md": `---
access_grade_used: runtime:reachable/source:none (no key)
gaps:
  - RESOLVED: it loaded
  - Not resolved
---
## Artifacts (3)
- ´raw/{a,c}.md´ and ´b.md´ — unlike ´raw/z.md´
- **´raw/*.md´**
- ´../_shared/x.md´
- ~~´raw/old.md´~~`})
	s := r.Summary("infra-backend-fingerprint")
	expectLines(t, s.Artifacts, func(a Artifact) []any { return []any{a.Written, len(a.Files)} }, "raw/a.md 1", "raw/c.md 0", "b.md 1", "raw/*.md 2", "../_shared/x.md 1")
	expectLines(t, s.Gaps, func(g Gap) []any { return []any{g.Line, g.Closed, g.Text} }, "4 true RESOLVED: it loaded", "5 false Not resolved")
	expectLines(t, s.Access, func(a Access) []any { return []any{a.Axis, a.Text} }, "source none", "runtime reachable")
	expectLines(t, r.Dimension("infra").Raw[0].Headers, func(h Header) []any { return []any{h.Line, h.Source} }, "2 https://a.test", "5 b")
	expectLines(t, r.Shared[0].Sources, func(v Value) []any { return []any{v.Text} }, "deployed-client-bundle")
}

func TestDispositionsAndQueue(t *testing.T) {
	r := parseFiles(t, memorySource{CoverageFile: `## Coverage matrix
| # | Feature (claimed) | Located? | Where located · depth | Edition-gated? | Note |
|--|--|--|--|--|--|
| 1 | Alpha | ✅ | ´/a´ D2 | | |
| 2 | Beta | ✅ | ´/b´ | | |
| 3 | Gamma | ❌ | | plan-gated | not a marketing over-claim |
| 4 | Delta | ❌ | | | same as 5 |
| 5 | Epsilon | ❌ | | | |
| 6 | Zeta | ⚠ | | | |

| 7 | Eta | ⚠ | | | |
| 8 | Theta | ⚠ | | | |
| D2 | Iota | ❌ | | | ~~roadmap-not-shipped~~ |
| D3 | Kappa | ❌ | | | |
| D9b | Lambda | ❌ | | | |
| E1 | Mu | ❌ | | | |
## Located-but-not-walked — the queue
**All 2 located features are in this queue** (1 at first).

| # | Action |
|--|--|
| 1 | Fetch ´/b´ |
## Claimed-but-not-located
| # | Feature | Disposition |
|--|--|--|
| 5 | Epsilon | **marketing-over-claim (naming)** |
### The 3 others
**Disposition: deeper-than-looked.** Rows
40, 6–7, 41 and 8 sit at D2 or so in 3 other clients.

´partner-side-implementation´: D9b; ´unreachable-this-run´: E1.
### vendor-operated
- D3: done by staff`})
	expectLines(t, r.Coverage.Features, func(f *Feature) []any {
		facts := []any{f.ID, f.Queued}
		for _, d := range f.Dispositions {
			facts = append(facts, d.Kind)
		}
		return facts
	}, "1 false", "2 true", "3 false", "4 false over-claim", "5 false over-claim", "6 false deeper-than-looked", "7 false deeper-than-looked",
		"8 false deeper-than-looked", "D2 false", "D3 false vendor-operated", "D9b false partner-side-implementation", "E1 false unreachable-this-run")
	if q := r.Coverage.Queue; !q.All || q.Count.Int() != 2 {
		t.Errorf("queue: %v, %v", q.All, q.Count)
	}
}

func TestCardsAndNav(t *testing.T) {
	r := parseFiles(t, memorySource{"dimensions/session/captures/screens/a.png": "\x89PNG\x00\x00", "dimensions/session/captures/screens/b.png": "", MapFile: `## Nav
´´´
app
├── Home   /
│   └── Feed / News
└── Team (owners)
´´´
## 3. Surface cards
### Group
#### Home   [´/´ · D0–D1 (inferred) · buried]
**Gate:** none · **Screenshot:** ´a.png´
#### Taxes — ´/taxes´ · settings-family
- **Screenshot**: ´b.png´
### How to read them
Text.
## More
#### Surface card — Door
**Depth:** D2. **Screenshot: surrogate only**`})
	expectLines(t, r.Map.Cards, func(c *Card) []any {
		return []any{c.Name, c.Routes, c.Depth.Max, c.ScreenshotGap, c.ImageNames, len(c.Images)}
	},
		"Home [/] 1 false [a.png] 1", "Taxes [/taxes] 0 false [b.png] 0", "Door [] 2 true [] 0")
	expectLines(t, destinations(r), func(e *NavEntry) []any { return []any{e.Name, len(e.Cards)} }, "Home 1", "Team 0")
}

func TestFlowsAndArrows(t *testing.T) {
	r := parseFiles(t, memorySource{FlowsFile: `## 1. Flow index
| # | Flow | Observed? |
|--|--|--|
| F1 | Pay | partly |
| F2 | Undrawn | no |
### Flow 1 — Paying a bill
´´´mermaid
sequenceDiagram
  Note over A,B: DECLARED ONLY a->>b
  %% A->>B: no
  my-app->>+3rdParty: GET then PUT /x -> y
  3rdParty-->>-my-app: 200
  A-)B: event
´´´
### Extra
´´´mermaid
sequenceDiagram
  A--xB: POSTED
´´´`})
	expectLines(t, r.Flows.Flows, func(f *Flow) []any { return []any{f.Name, f.Observed, len(f.Diagrams)} }, "Pay 2 1", "Undrawn 3 0", "Extra 0 1")
	expectLines(t, append(r.Flows.Diagrams[0].Arrows, r.Flows.Diagrams[1].Arrows...), func(a Arrow) []any {
		return []any{a.From, r.Flows.File.Text[a.Start:a.End], a.Solid, a.Verb}
	}, "my-app ->> true PUT", "3rdParty -->> false", "A -) true", "A --x false")
}

func TestProposalTables(t *testing.T) {
	r := parseFiles(t, memorySource{ProposalFile: `<details>

| iter | score |
|--|--|
| 0 | 1 |

</details>

| iter | score | Δ | **ia** | defects |
|--|--|--|--|--|
| **1** | **58.0** *(restated from 60.0)* | **−2.4** | **9.1** ⟵ *restated* | 0 |

> | Defect | Sev | Status after round 3 |
> |--|--|--|
> | **E1** stale count | med | ✅ **RETIRED** |
> | **D1 / E2** | low | ⬜ not fixable |

### Evaluation
| # | Defect | Sev | Evidence anchor | Route |
|--|--|--|--|--|
| E1 | a | **med** | x | within-run |
| E2 | b | low | x | **both** (within-run: DONE) |
| — | c | **note, not a defect** | x | — |

| # | Sev | Kind | Finding + anchor | Proposed fix | Target file |
|--|--|--|--|--|--|
| H1 | med | additive | a | b | c |

| H2 | low | structural | a | b | c |`})
	p := r.Proposal
	expectLines(t, p.Ledger, func(l *LedgerRow) []any {
		return []any{l.Score.Hundredths, l.Delta.Hundredths, p.File.Text[l.Axes[1].Start:l.Axes[1].End]}
	}, "5800 -240 9.1")
	expectLines(t, p.Changes, func(c *HarnessChange) []any { return []any{c.ID, c.Kind} }, "H1 additive", "H2 structural")
}
