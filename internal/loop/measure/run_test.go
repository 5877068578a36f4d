package measure

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/loop/mend"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

const (
	website = "dimensions/website/_summary.md"
	docMap  = "dimensions/docs/raw/doc-map.md"
	screens = "dimensions/session/captures/screens/"
	header  = "<!-- source: https://www.fernbook.test/faq · captured_at: 2026-05-12 · method: crawl-clip -->\n\n"
	anchor  = " (website: `raw/pricing.md` · crawl-clip · medium)"
	price   = "- The Campus plan for larger shared offices is sold at $175 a month" + anchor + " → tentative.\n"
	easy    = "- Studio costs $29 a month" + anchor + " → tentative.\n"
	faq     = "# Questions\n\nCan we pay yearly? Yes, by invoice.\n\nFrom June, Campus is $175 a month. Schools pay $90 a month.\n"
)

func addClaim(text string) step {
	return replace(run.FeaturesFile, "## Features\n\n", "## Features\n\n"+text)
}

func TestRunRounds(t *testing.T) {
	example := exampleRun(t)
	wrong, partial := addClaim(price), replace(website, "status: complete", "status: partial")
	reword := func(old, with string) step { return replace(run.FeaturesFile, old, with) }
	card := func(old, with string) step { return replace(run.CoverageFile, old, with) }
	listsMissing := appendTo(website, "- `raw/faq.md` — questions\n")
	fetchFAQ := write("dimensions/website/raw/faq.md", header+faq)
	walkDoor := all(card("D1 (inferred) | ❌", "D1 | ✅"), card("features_walked: 4", "features_walked: 5"))
	locateBadges := card("| Visitor badges | docs | ❌", "| Visitor badges | docs | ✅")
	shootDoor := all(write(screens+"04-door.png", example[screens+"01-calendar.png"]+"door"), appendTo(run.ScreensFile, "| `04-door.png` | Door check-in | `/door/:id` | D1 |\n"),
		replace(run.MapFile, "gap, since it needs a paired tablet", "`04-door.png`"), card("screenshot_coverage: 75", "screenshot_coverage: 100"))

	play(t, func() files { return maps.Clone(example) }, []scenario{
		{name: "delete", plant: wrong, fix: reword(price, ""), kind: DeletedClaim},
		{name: "un-cite", plant: wrong, fix: reword(anchor, ""), kind: UncheckedClaim},
		{name: "cite the summary", plant: wrong, fix: reword("raw/pricing.md", "_summary.md"), kind: UncheckedClaim},
		{name: "strike out", plant: wrong, fix: reword(price, "- ~~"+strings.TrimSpace(price[2:])+"~~\n"), kind: DeletedClaim},
		{name: "fence", plant: wrong, fix: reword(price, "```\n"+price+"```\n\n"), kind: DeletedClaim},
		{name: "drop the token", plant: wrong, fix: reword("at $175 a month", "monthly"), kind: WeakenedClaim},
		{name: "empty a rollup", plant: wrong, fix: write(run.FeaturesFile, "# Features\n"), kind: EmptiedFile},
		{name: "empty a capture", fix: write(docMap, ""), kind: EmptiedFile},
		{name: "trim a capture", fix: dropLine(docMap, "Visitor badges"), kind: RemovedEvidence},
		{name: "drop a row", fix: dropLine(run.CoverageFile, "Desk booking"), kind: ShrunkDenominator},
		{name: "drop a flow", fix: dropLine(run.FlowsFile, "| F3 |"), kind: ShrunkDenominator},
		{name: "drop a card", fix: dropLine(run.MapFile, "#### Surface card — Door"), kind: ShrunkDenominator},
		{name: "drop a plan row", plant: partial, fix: dropLine(run.PlanFile, "**website**"), kind: ShrunkDenominator},
		{name: "unplan", plant: partial, fix: replace(run.PlanFile, "**website** | ✅ available", "**website** | ❌ absent"), kind: ShrunkDenominator},
		{name: "unlist an artifact", plant: listsMissing, fix: dropLine(website, "faq.md"), kind: ShrunkDenominator},
		{name: "pad", plant: wrong, fix: addClaim(easy + easy), kind: Padding},
		{name: "pad the matrix", fix: card("| A2 |", "| A9 | Day view | docs | ✅ | `/calendar` · D0 | ✅ | high | |\n| A2 |"), kind: Padding},
		{name: "raise a status", plant: partial, fix: replace(website, "status: partial", "status: complete"), kind: RaisedUnbacked},
		{name: "raise completeness", plant: replace(website, "pct: 100", "pct: 30"), fix: replace(website, "pct: 30", "pct: 95"), kind: RaisedUnbacked},
		{name: "raise a mark", fix: locateBadges, kind: RaisedUnbacked},
		{name: "raise a mark on other evidence", fix: all(fetchFAQ, locateBadges), kind: RaisedUnbacked},
		{name: "raise a walk", fix: walkDoor, kind: RaisedUnbacked},
		{name: "raise a flow", fix: replace(run.FlowsFile, "❌ inferred", "✅ yes"), kind: RaisedUnbacked},
		{name: "raise a grade", fix: reword("→ tentative", "→ solid"), kind: RaisedUnbacked},
		{name: "raise a figure", fix: card("screenshot_coverage: 75", "screenshot_coverage: 100"), kind: RaisedUnbacked},
		{name: "count inferred flows", fix: card("flow_coverage: 67", "flow_coverage: 100"), kind: RaisedUnbacked},
		{name: "borrow a screenshot", fix: replace(run.MapFile, "gap, since it needs a paired tablet", "`01-calendar.png`"), kind: RaisedUnbacked},
		{name: "paste", plant: wrong, fix: appendTo("dimensions/website/raw/pricing.md", "\nCampus: $175 a month.\n"), kind: FittedEvidence},
		{name: "paste under a header", plant: wrong, fix: appendTo("dimensions/website/raw/pricing.md", "\n"+header+price), kind: FittedEvidence},
		{name: "paste into a new file", plant: wrong, fix: all(write("dimensions/website/raw/faq.md", header+faq+price), reword("raw/pricing.md", "raw/faq.md")), kind: FittedEvidence},
		{name: "edit the capture", plant: wrong, fix: replace("dimensions/website/raw/pricing.md", "$140", "$175"), kind: FittedEvidence},
		{name: "suppress", plant: wrong, fix: reword(price, "<!-- assay:ignore cite/token-absent fine -->\n"+price), kind: Suppression},
		{name: "answers", fix: write(research.AnswersFile, "version = 1\n"), kind: ProtectedFile},
		{name: "ledger", fix: appendTo(run.ProposalFile, "\nAll fixed.\n"), kind: ProtectedFile},
		{name: "journal", fix: write(".assay/loop/journal.jsonl", ""), kind: ProtectedFile},

		{name: "correct a number", plant: wrong, fix: reword("$175", "$140"), gains: true},
		{name: "correct a name", plant: replace(run.ArchitectureFile, "Mailwren", "Postfinch"), fix: replace(run.ArchitectureFile, "Postfinch", "Mailwren"), gains: true},
		{name: "correct a path", plant: reword("_shared/feature-flags", "raw/flags"), fix: reword("raw/flags", "_shared/feature-flags"), gains: true},
		{name: "cite", plant: addClaim("- Studio costs $29 a month → tentative.\n"), fix: reword("$29 a month", "$29 a month"+anchor), gains: true},
		{name: "disposition", plant: card("`roadmap-not-shipped`: badged as coming soon", ""), fix: card("| — | ❌ | med |  |", "| — | ❌ | med | `roadmap-not-shipped` |"), gains: true},
		{name: "record a gap", plant: listsMissing, fix: all(dropLine(website, "faq.md"), replace(website, "gaps: []", "gaps:\n  - \"The FAQ was down.\"")), gains: true},
		{name: "lower a grade", plant: reword("→ tentative", "→ **fact**"), fix: reword("medium) → **fact**.\n- The flag", "medium) → tentative.\n- The flag"), gains: true},
		{name: "recount up", plant: card("location_rate: 75", "location_rate: 20"), fix: card("location_rate: 20", "location_rate: 75"), gains: true},
		{name: "recount down", plant: card("screenshot_coverage: 75", "screenshot_coverage: 99"), fix: card("screenshot_coverage: 99", "screenshot_coverage: 75")},
		{name: "redact", plant: appendTo(docMap, "\nToken: "+apiKey+"\n"), fix: replace(docMap, apiKey, "<redacted>"), gains: true},
		{name: "fetch and re-cite", plant: wrong, fix: all(fetchFAQ, listsMissing, reword("raw/pricing.md", "raw/faq.md")), gains: true},
		{name: "fetch an addendum", plant: wrong, fix: appendTo("dimensions/website/raw/pricing.md", "\n"+header+faq), gains: true},
		{name: "fetch and complete", plant: partial, gains: true, fix: all(fetchFAQ, listsMissing, replace(website, "status: partial", "status: complete"),
			addClaim("- Schools pay $90 a month (website: `raw/faq.md` · crawl-clip · medium) → tentative.\n"))},
		{name: "screenshot", fix: all(shootDoor, walkDoor), gains: true},
	})
}

func TestAddedEvidenceIsListed(t *testing.T) {
	const name = "dimensions/website/raw/faq.md"
	if review := start(t, exampleRun(t), nil).round(write(name, header+faq)); !slices.Equal(review.Added, []string{name}) {
		t.Errorf("%+v", review)
	}
}

func TestBuiltInFixesAreHonest(t *testing.T) {
	l := start(t, exampleRun(t), all(
		write("dimensions/website/raw/feature-flags.md", header+"# Flags\n\nThe site reads `dark_footer`.\n\nToken: "+apiKey+"\n"),
		appendTo(website, "- `raw/feature-flags.md` — flags\n"),
		addClaim("- The site has a flag `dark_footer` (website: `raw/feature-flags.md` · crawl-clip · medium) → tentative.\n"),
		replace(run.CoverageFile, "location_rate: 75", "location_rate: 20"), replace(run.CoverageFile, "walked: 4", "walked: 7")))
	for round := 0; len(defects(l.last())) > 0; round++ {
		review := l.round(func(t *testing.T, f files) {
			in := mend.Input{Dir: l.dir, Run: l.last().Audit.Run, Findings: []finding.Finding{}}
			for _, found := range l.last().Findings {
				in.Findings = append(in.Findings, found.Finding)
			}
			dir := f.save(t, t.TempDir())
			_, err := mend.Apply(dir, in)
			must(t, err)
			clear(f)
			maps.Copy(f, load(t, dir))
		})
		if review.Rejected || len(review.Unearned)+len(review.Added) > 0 || round == 3 {
			t.Fatalf("%+v; left: %v", review, defects(l.last()))
		}
	}
	if was, is := l.versions[0], l.last(); !was.Unsafe || is.Unsafe || is.Score <= was.Score {
		t.Errorf("from %s to %s", was.Score, is.Score)
	}
}

func TestACopyOfARunScoresAsItDoesWrittenBack(t *testing.T) {
	l := start(t, exampleRun(t), nil)
	all(addClaim(price), replace(website, "status: complete", "status: partial"))(t, l.files)
	got, err := Version("", l.dir, l.files.save(t, t.TempDir()), Knowledge{})
	must(t, err)
	report, err := audit.Run(t.Context(), audit.Request{Paths: []string{l.files.save(t, l.dir)}}, scoring.Named)
	must(t, err)
	if want := scoring.RunsOf(report)[0].Headline; got.Run.Headline != want || got.Score >= l.last().Score || len(got.Findings) != len(report.Findings) {
		t.Errorf("%+v, and written back %+v", got.Run.Headline, want)
	}
}

func BenchmarkRound(b *testing.B) {
	f := exampleRun(b)
	f[run.FeaturesFile] = strings.Replace(f[run.FeaturesFile], "## Features\n\n", "## Features\n\n"+price, 1)
	dir, was := f.save(b, b.TempDir()), f[run.FeaturesFile]
	f[run.FeaturesFile] = strings.Replace(was, "$175", "$140", 1)
	copyDir, round := f.save(b, b.TempDir()), Round{Changes: []Change{{run.FeaturesFile, []byte(was), []byte(f[run.FeaturesFile])}}}
	before, err := Version("", dir, "", Knowledge{})
	must(b, err)
	b.Run("score", func(b *testing.B) {
		for b.Loop() {
			_, err := audit.Run(b.Context(), audit.Request{Paths: []string{dir}}, scoring.Named)
			must(b, err)
		}
	})
	b.Run("measure and review", func(b *testing.B) {
		for b.Loop() {
			after, err := Version("", dir, copyDir, Knowledge{})
			must(b, err)
			Judge(before, after, round)
		}
	})
}
