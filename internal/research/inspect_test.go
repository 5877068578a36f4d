package research

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/research/run"
)

// A damage changes one file of a copy of the example run.
type damage func(t *testing.T, dir string)

func swapIn(name string, oldAndNew ...string) damage {
	return func(t *testing.T, dir string) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		for pair := range slices.Chunk(oldAndNew, 2) {
			if !strings.Contains(text, pair[0]) {
				t.Fatalf("%s does not hold %q", name, pair[0])
			}
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
		putFile(name, text)(t, dir)
	}
}

func putFile(name, text string) damage {
	return func(t *testing.T, dir string) {
		name := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func dropFile(name string) damage {
	return func(t *testing.T, dir string) {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
}

func together(damages ...damage) damage {
	return func(t *testing.T, dir string) {
		for _, d := range damages {
			d(t, dir)
		}
	}
}

func summaryFile(dimension string) string { return "dimensions/" + dimension + "/_summary.md" }

func damagedInput(t *testing.T, damages ...damage) *Input {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples/research-run")); err != nil {
		t.Fatal(err)
	}
	together(damages...)(t, dir)
	files, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	r, err := run.Parse(files, ".", harness.Default())
	if err != nil {
		t.Fatal(err)
	}
	return &Input{Run: r}
}

// raisedIn lists the rules with hits, each followed by "?" if all its hits are questions. The Evaluation rules have tests of their own.
func raisedIn(in *Input) (raised, messages string) {
	var rules []string
	for _, result := range Inspect(in) {
		if len(result.Hits) == 0 || result.Check.Mode == Evaluation || result.Check.Rule.ID == "run/double-mined" {
			continue
		}
		name := strings.TrimPrefix(result.Check.Rule.ID, "run/")
		if result.Outcome != Fired {
			name += "?"
		}
		rules, messages = append(rules, name), messages+"\n"+result.Hits[0].Message
	}
	return strings.Join(rules, " "), messages
}

// withoutLogin turns the example into a run of the other style: no session, ⚠ not located, inferred diagrams credited.
func withoutLogin() damage {
	return together(
		swapIn(run.PlanFile, "value: have-login", "value: none", "**session** | ✅ available", "**session** | ❌ absent"),
		swapIn(run.ReadmeFile, "| session | complete", "| session | absent"),
		swapIn(summaryFile("session"), "status: complete", "status: absent", "auth:have-login", "auth:none", "observed: true", "observed: false",
			"- `raw/request-log.md` — the requests that were seen\n", ""),
		dropFile("dimensions/session/raw"), dropFile("dimensions/session/captures"),
		putFile(run.ScreensFile, "<!-- GAP: no screen was walked -->\n\n## Index\n\n| File | Surface | Route | Depth |\n| - | - | - | - |\n| — | — | — | — |\n"),
		swapIn(run.FlowsFile, "r->>", "r-->>", "A->>", "A-->>", "✅ yes", "No — inferred"),
		putFile(run.MapFile, "# Map\n\n## Nav tree\n\n```\napp\n├── Calendar  /calendar  D0\n└── Rooms     /rooms     D0\n```\n\n## Surface cards\n\n"+
			"### Calendar — `/calendar` · D0 · promoted\n\n- **Screenshot:** gap\n\n### Rooms — `/rooms` · D0→D1\n\n- **Gate:** role · **Screenshot:** gap\n"),
		putFile(run.CoverageFile, `# Coverage

---
coverage_scorecard:
  features_claimed: 4
  features_located: 2
  features_walked: 0
  feature_location_rate: 50
  flow_coverage: 100
  ia_surfaces_mapped: 2
  ia_nav_complete: true
  ia_nav_coverage: 1.00
  screenshot_coverage: 0
---

## Coverage matrix

| # | Feature (claimed) | Source | Located? | Route · depth | Walked? | Note |
| - | - | - | - | - | - | - |
| 1 | Room calendar | website | ✅ | `+"`/calendar`"+` D0 | ❌ | |
| 2 | Room directory | docs | ✅ | `+"`/rooms`"+` D0 | ❌ | |
| 3 | Floor maps | website | ⚠ | — | ❌ | edition/plan-gated |
| 4 | Desk booking | website | ❌ | — | ❌ | same as 3 |

## Located-but-not-walked

All 2 located features are in this queue.
`))
}

type damageCase struct {
	name, want string
	damage     damage
}

func checkDamages(t *testing.T, style damage, cases []damageCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got, messages := raisedIn(damagedInput(t, style, c.damage)); got != c.want {
				t.Errorf("raised %q, want %q:%s", got, c.want, messages)
			}
		})
	}
}

func madeUpSecret() (mixed, hexadecimal string) {
	sum := sha256.Sum256([]byte("made up"))
	return strings.NewReplacer("+", "x", "/", "Q").Replace(base64.StdEncoding.EncodeToString(sum[:30])), hex.EncodeToString(sum[:16])
}

func TestCollectionDefects(t *testing.T) {
	api, community, bundle := summaryFile("api"), summaryFile("community"), summaryFile(dimBundle)
	token, hexToken := madeUpSecret()
	const capture = "dimensions/api/raw/notes.md"
	verbatim := swapIn(api, "method: docs-reconstructed", "method: openapi-verbatim")
	mapsPlanned := swapIn(run.PlanFile, "`bundle-string-mine`", "`source-map-reassembly`")
	blocked := swapIn(community, "status: complete", "status: blocked")
	finds := func(text string) damage { return swapIn(community, "## Findings\n", "## Findings\n\n"+text+"\n") }
	cases := []damageCase{
		{"sound", "", together()},
		{"source graded but absent", "access-misgraded", swapIn(run.PlanFile, "source: { value: none", "source: { value: partial")},
		{"runtime denied but mined", "access-misgraded", swapIn(run.PlanFile, "value: reachable", "value: unreachable")},
		{"no spec saved", "method-from-label", verbatim},
		{"only a digest", "method-from-label?", together(verbatim, putFile("dimensions/api/raw/openapi-digest.md", "A digest.\n"))},
		{"spec in YAML", "", together(verbatim, putFile("dimensions/api/raw/spec.yaml", "openapi: 3.1.0\npaths: {}\n"))},
		{"binary never fetched", "method-from-label", swapIn(community, "method: crawl-clip", "method: binary-extract", "The changelog keeps one year only", "No binary was downloaded")},
		{"blocked once", "predicted-but-blocked blocked-not-recovered", blocked},
		{"blocked, not retried", "predicted-but-blocked blocked-not-recovered", together(blocked, swapIn(community, "keeps one year only", "answered 403, and was not retried"))},
		{"blocked and retried", "predicted-but-blocked blocked-not-recovered?", together(blocked, swapIn(community, "keeps one year only", "answered 403; retried a day later"))},
		{"partial row came back blocked", "", together(blocked, swapIn(run.PlanFile, "**community** | ✅ available", "**community** | ⚠️ partial"))},
		{"ceiling", "count-as-ceiling?", finds("The docs name 4 hosts, so there are no\nothers.")},
		{"floor", "", finds("The 4 hosts in the docs were not taken as complete.")},
		{"suite", "scope-verdict?", swapIn(run.ScopeFile, "count: 1", "count: 12")},
		{"bearer token", "redaction-miss", putFile(capture, "Authorization: Bearer "+token+"\n")},
		{"labelled token", "redaction-miss", putFile("dimensions/_shared/env.json", `{"api_key": "`+token+`"}`)},
		{"labelled hex", "redaction-miss?", putFile(capture, "secret: "+hexToken+"\n")},
		{"build hash", "", putFile(capture, "The chunk is main."+hexToken+".js, and the key is <redacted>.\n")},
		{"weaker method", "method-not-planned", mapsPlanned},
		{"weaker method with a note", "method-not-planned?", together(mapsPlanned, swapIn(bundle, "confidence:", "method_note: no maps\nconfidence:"))},
		{"planned fallback", "", swapIn(run.PlanFile, "`bundle-string-mine`", "`source-map-reassembly`, else `bundle-string-mine`")},
		{"empty artifact", "missing-artifact", putFile("dimensions/api/raw/tool-catalog.md", "\n")},
		{"usual artifact unlisted", "missing-artifact?", together(dropFile("dimensions/api/raw/tool-catalog.md"), swapIn(api, "`raw/tool-catalog.md`", "None"))},
		{"low, and its gap closed", "low-completeness", swapIn(community, "status: complete", "status: partial", "pct: 90", "pct: 40", `"The changelog`, `"RESOLVED: the changelog`)},
		{"low with a gap", "", swapIn(community, "status: complete", "status: partial", "pct: 90", "pct: 40")},
		{"forked seam", "seam-forked", putFile("dimensions/docs/raw/more/API_path_catalog-v2.md", "Paths.\n")},
		{"dropped dimension", "silent-absence", dropFile("dimensions/packages")},
		{"contradicted absence", "absence-contradicts?", together(finds("Fernbook has no waiting list."), putFile(capture, "Waiting lists are paged.\n"))},
		{"agreed absence", "", together(finds("Fernbook has no waiting list."), putFile(capture, "There is no waiting list.\n"))},
		{"qualified absence", "", together(finds("Fernbook has no export for rooms."), putFile(capture, "An export takes a minute.\n"))},
		{"wrong dimension", "frontmatter", swapIn(api, "dimension: api", "dimension: docs")},
		{"alias as dimension", "", swapIn(bundle, "dimension: deployed-client-bundle", "dimension: bundle")},
		{"unknown status", "frontmatter", swapIn(api, "status: complete", "status: finished-ish")},
		{"band above method", "frontmatter", swapIn(api, "confidence: medium", "confidence: high")},
		{"band with a note", "", together(swapIn(api, "confidence: medium", "confidence: high\nmethod_note: generated pages"), swapIn(run.ReadmeFile, "reconstructed | medium", "reconstructed | high"))},
		{"complete at a fifth", "frontmatter", swapIn(api, "pct: 90", "pct: 20")},
		{"README says partial", "frontmatter?", swapIn(run.ReadmeFile, "| api | complete", "| api | partial")},
		{"absence not in README", "absence-not-recorded", swapIn(run.ReadmeFile, "| packages | absent | inferred | high | No client library |\n", "")},
		{"binary summary", "missing-report unparsable", putFile(api, "\x00\x01\x02\x00\x00\x00\xff")},
		{"wrong change", "ledger-arithmetic", swapIn(run.ProposalFile, "+2.0", "+3.0")},
		{"wrong run_score", "ledger-arithmetic", swapIn(run.ProposalFile, "run_score: 95", "run_score: 93")},
		{"wrong vibe", "ledger-arithmetic", swapIn(run.ProposalFile, "vibe: strong", "vibe: solid")},
		{"wrong total", "ledger-arithmetic", swapIn(run.ProposalFile, "| 93.0 | **95.0** |", "| 94.0 | **95.0** |")},
		{"baseline counted", "", swapIn(run.ProposalFile, "iterations: 1", "iterations: 2")},
	}
	t.Run("login", func(t *testing.T) { checkDamages(t, together(), cases) })
	t.Run("no login", func(t *testing.T) { checkDamages(t, withoutLogin(), cases) })
}

func TestDefectsWithALogin(t *testing.T) {
	session, coverage := summaryFile("session"), run.CoverageFile
	readOnly := swapIn(session, "observed: true", "observed: false")
	denies := swapIn(session, "## Findings\n", "## Findings\n\nThe calendar has no\nrealtime layer.\n")
	state := func(text string) damage { return putFile("dimensions/session/raw/state.md", text+"\n") }
	noReports := together(swapIn(run.MapFile, "#### Reports   [`/reports` · D0 · promoted]", "#### Usage   [`/usage` · D1]"), swapIn(coverage, "surface_card: 3", "surface_card: 2"))
	undrawn := func(cell string) damage {
		return together(swapIn(run.FlowsFile, "❌ inferred |\n", "❌ inferred |\n| F4 | Cancel | `/calendar` | "+cell+" |\n"),
			swapIn(coverage, "flow_coverage: 67", "flow_coverage: 50", "identified: 3", "identified: 4"))
	}
	checkDamages(t, together(), []damageCase{
		{"login denied but used", "access-misgraded", swapIn(run.PlanFile, "value: have-login", "value: none")},
		{"login claimed and then confirmed", "", swapIn(run.PlanFile, "value: have-login", "value: claimed")},
		{"untapped", "realtime-untapped", together(denies, state("Storage: `ably-transport-preference`"))},
		{"tap not installed", "realtime-untapped", together(denies, state("Storage: pusherTransportTLS. The bind_global tap was\nnot installed."))},
		{"tapped", "", together(denies, state("Storage: pusherTransportTLS. The bind_global tap saw no event."))},
		{"only a security header", "", together(denies, state("Strict-Transport-Security: max-age=1. No Pusher global."))},
		{"no disposition", "feature-undispositioned", swapIn(coverage, "`vendor-operated`", "—", "undispositioned: 0", "undispositioned: 1")},
		{"misfiled", "unreachable-misfiled?", swapIn(coverage, "`vendor-operated` | The vendor's staff print them", "`deeper-than-looked` | Shown once a printer is connected")},
		{"not queued", "walk-not-queued", swapIn(coverage, "- A3, Door check-in: pair a tablet first.\n", "")},
		{"the rest queued", "", swapIn(coverage, "- A3, Door check-in: pair a tablet first.\n", "The rest are queued.\n")},
		{"the rest not queued", "walk-not-queued", swapIn(coverage, "- A3, Door check-in: pair a tablet first.\n", "The rest are not queued.\n")},
		{"destination left out of the total", "nav-unmapped? scorecard-mismatch", together(noReports, swapIn(coverage, "total: 3", "total: 2"))},
		{"lost image, counted", "screenshot-gap", together(dropFile("dimensions/session/captures/screens/03-reports.png"), swapIn(coverage, "screenshot_coverage: 75", "screenshot_coverage: 50"))},
		{"unmapped", "nav-unmapped", together(noReports, swapIn(coverage, "complete: true", "complete: false"))},
		{"unmapped with a reason", "", together(noReports, swapIn(coverage, "complete: true", "complete: false # Reports needs an owner's role"))},
		{"unmapped and called complete", "nav-unmapped? scorecard-mismatch", noReports},
		{"undrawn", "flow-not-diagrammed", undrawn("✅ yes")},
		{"undrawn with a reason", "", undrawn("Not diagrammed: it would change a real booking")},
		{"buried", "buried-flagship?", swapIn(run.MapFile, "## Buried flagships", "## Remarks")},
		{"no depth", "depth-missing", swapIn(run.MapFile, ", D1 (inferred).", ".")},
		{"gap only in the scorecard", "", swapIn(run.MapFile, "- **Screenshot:** gap, since it needs a paired tablet\n", "")},
		{"lost image", "screenshot-gap scorecard-mismatch", dropFile("dimensions/session/captures/screens/03-reports.png")},
		{"write on a read-only visit", "write-flow-observed", together(readOnly, swapIn(run.FlowsFile, "POST /app/login", "GET /app/me"))},
		{"sign-in on a read-only visit", "write-flow-observed?", together(readOnly, swapIn(run.FlowsFile, "POST /app/bookings", "GET /app/bookings"))},
		{"reads on a read-only visit", "", together(readOnly, swapIn(run.FlowsFile, "POST /", "GET /"))},
		{"inferred diagrams credited", "", swapIn(coverage, "flow_coverage: 67", "flow_coverage: 100")},
		{"rate cut off", "", swapIn(coverage, "flow_coverage: 67", "flow_coverage: 66")},
		{"wrong flow rate", "scorecard-mismatch", swapIn(coverage, "flow_coverage: 67", "flow_coverage: 68")},
		{"wrong count", "scorecard-mismatch", swapIn(coverage, "walked: 4", "walked: 6")},
	})
}

func TestDefectsWithoutALogin(t *testing.T) {
	coverage := run.CoverageFile
	checkDamages(t, withoutLogin(), []damageCase{
		{"login never tried", "access-misgraded", swapIn(run.PlanFile, "auth: { value: none", "auth: { value: have-login", "Signed in during Discovery and reached the calendar", "One was promised")},
		{"login worked in Discovery", "access-misgraded?", swapIn(run.PlanFile, "auth: { value: none", "auth: { value: have-login")},
		{"writes claimed", "frontmatter", swapIn(summaryFile("session"), "observed: false", "observed: true")},
		{"queued by count alone", "", swapIn(coverage, "All 2 located features are in this queue", "All 2 are queued")},
		{"queued as the remainder", "", swapIn(coverage, "All 2 located features are in this queue", "Of the 4 rows, 2 have no route; the other 2 are queued")},
		{"short remainder", "walk-not-queued", swapIn(coverage, "All 2 located features are in this queue", "The remaining 1 is queued")},
		{"row id like a depth", "", swapIn(coverage, "| 4 | Desk", "| D2 | Desk", "same as 3 |\n", "|\n\n## Claimed-but-not-located\n\nvendor-operated (1): D2.\n")},
		{"depth like a row id", "feature-undispositioned", swapIn(coverage, "| 4 | Desk", "| D2 | Desk", "same as 3 |\n", "|\n\n## Claimed-but-not-located\n\nSome are deeper-than-looked, at D2.\n")},
		{"short queue", "walk-not-queued", swapIn(coverage, "All 2 located", "All 1 located")},
		{"no depth", "depth-missing", swapIn(run.MapFile, " · D0→D1", "")},
		{"any solid arrow", "write-flow-observed", swapIn(run.FlowsFile, "User-->>SPA: taps", "User->>SPA: taps")},
		{"screenshots claimed", "scorecard-mismatch", swapIn(coverage, "screenshot_coverage: 0", "screenshot_coverage: 50")},
		{"gap in the index alone", "", together(swapIn(run.MapFile, "**Screenshot:** gap", "none"), swapIn(coverage, "  screenshot_coverage: 0\n", ""))},
	})
}

func TestRecount(t *testing.T) {
	coverage := run.CoverageFile
	for _, c := range []damageCase{
		{"login", "75 recount, 67 recount, 75 recount, 100 recount", together()},
		{"no login", "50 recount, 100 recount, 0 recount, 100 recount", withoutLogin()},
		{"strict when no reading fits", "63 recount, 67 recount, 75 recount, 100 recount", swapIn(coverage, "rate: 75", "rate: 90")},
		{"gated", "75 recount, 0 gated, 0 gated, 100 recount", swapIn(coverage, "  run_mode", "  experiential_gated: true\n  run_mode")},
		{"destinations beyond the tree", "75 recount, 67 recount, 75 recount, 15 scorecard", swapIn(coverage, "total: 3", "total: 20")},
		{"no tables", "75 recount, 0 none, 0 none, 0 none", together(dropFile(run.FlowsFile), dropFile(run.MapFile))},
		{"nothing", "0 none, 0 none, 0 none, 0 none", dropFile("evaluation")},
	} {
		count := damagedInput(t, c.damage).Recount()
		var got []string
		for _, term := range []Term{count.Location, count.Flows, count.Screenshots, count.Nav} {
			got = append(got, fmt.Sprint(term.Used.Percent(), " ", term.Basis))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEditsClearTheirHitsAndNoSecretIsShown(t *testing.T) {
	token, _ := madeUpSecret()
	broken := together(swapIn(run.CoverageFile, "rate: 75", "rate: 90"), putFile("dimensions/api/raw/notes.md", "Authorization: Bearer "+token+"\n"),
		swapIn(run.ScopeFile, "count: 1", "count: 12 # "+token[:20]))
	in, fixes := damagedInput(t, broken), []damage{broken}
	for _, result := range Inspect(in) {
		for _, hit := range result.Hits {
			if shown := fmt.Sprint(hit, hit.Question); strings.Contains(shown, token[:12]) {
				t.Errorf("%s shows the secret", result.Check.Rule.ID)
			}
			if edit := hit.Edit; edit != nil {
				text := lookupFile(in.Run, hit.Path).Text.Text
				fixes = append(fixes, putFile(hit.Path, text[:edit.Start]+edit.Text+text[edit.End:]))
			}
		}
	}
	if got, messages := raisedIn(damagedInput(t, fixes...)); got != "scope-verdict?" {
		t.Errorf("after the edits: %s%s", got, messages)
	}
}

func TestEveryCheckAccountsForItself(t *testing.T) {
	for _, lost := range []string{"nothing", "evaluation", "dimensions", run.PlanFile, run.ScopeFile, run.ReadmeFile, run.ProposalFile, run.MapFile, run.CoverageFile} {
		for _, result := range Inspect(damagedInput(t, dropFile(lost))) {
			if id := result.Check.Rule.ID; result.Outcome == "" || result.Outcome != Fired && result.Reason == "" {
				t.Errorf("without %s, %s is %q with no reason", lost, id, result.Outcome)
			} else if !slices.Contains(strings.Fields(checklistOrder), strings.TrimPrefix(id, "run/")) {
				t.Errorf("%s has no place in the checklist", id)
			}
		}
	}
}
