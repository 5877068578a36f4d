package cite_test

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
)

func TestOrdersAndBansClaimNothing(t *testing.T) {
	run(t, project(), "doc.md", []example{
		{`Never append "work in progress" notes to guide.md.`, found},
		{`Put "reviewed by hand" notes into guide.md.`, found},
		{`Never skip a backup, as guide.md plainly states "backups run every hour".`, absent},
	})
}

func TestExpectedOutcomesAreNoErrors(t *testing.T) {
	const outcome = "guide.md says \"restores are tested weekly\""
	run(t, project(), "plan.md", []example{
		{"<verification>\n- " + outcome + "\n</verification>", unchecked},
		{"<verification>\n\n- " + outcome + "\n\n</verification>", unchecked},
		{"## Verification\n\n- " + outcome, unchecked},
		{"## Acceptance\n\n- The ranker sorts by age (`worker/rank.go:12`)", unchecked + "|missing-file warning"},
		{"<verification>\n- it builds\n</verification>\n\n" + outcome, flagged},
		{"## Today\n\n- " + outcome, absent},
	})
	run(t, project(), "audit.md", []example{
		{"## Verification\n\n- " + outcome, absent},
		{"<checks>\n- the tool says \"all jobs are done\"\n- the pool drains (worker/pool.go:20)\n</checks>", quiet},
	})
}

func TestLabelsToolsAndScareQuotesAreNoErrors(t *testing.T) {
	run(t, project(), "doc.md", []example{
		{"- `shared_mode`: Uses the common pool (`worker/pool.go`) with one queue", absent},
		{"- `purgeBacklog`: empties the whole queue (`worker/pool.go:20`)", absent},
		{"`ineffassign` flags a dead store (`worker/pool.go:24`).", doubted},
		{"`unused_must_use` fires at worker/pool.go:24.", quiet},
		{"`purgeBacklog` reports failures (`worker/pool.go:24`).", absent},
		{`Closing is "safe enough for now" (worker/pool.go:21).`, doubted},
		{`The error is "safe enough for now" (worker/pool.go:22).`, doubted},
	})
}

func TestCountedFormerAndTimedNumbersAreNoErrors(t *testing.T) {
	evidence := with(project(), files{"hosts.json": "[\n{\"name\": \"ash\"},\n{\"name\": \"elm\"},\n{\"name\": \"oak\"}\n]\n", "fleet.md": "We run 6 hosts.\n"})
	run(t, evidence, "doc.md", []example{
		{"The inventory (`hosts.json:1-5`) covers 3 hosts.", spared},
		{"We run 3 hosts (fleet.md).", absent},
		{"Retries are capped at 5 (`worker/pool.go:88`), up from 3.", found},
		{"`maxRetries` (`worker/pool.go:88`) is 5 (was 3).", found},
		{"Retries went up from 3 to 7 (`worker/pool.go:88`).", absent},
		{"The cap on retries was 3 (`worker/pool.go:88`).", unchecked},
		{"One request takes 340ms (`worker/pool.go:40`).", unchecked},
		{"The request timeout is 340ms (`worker/pool.go:40`).", absent},
	})
}

func TestALoneNumberMustAgreeWithALoneConstant(t *testing.T) {
	const table = "| Setting | Value | Source |\n|---|---|---|\n"
	run(t, project(), "doc.md", []example{
		{"- **Retry limit**: 10 attempts (`worker/pool.go:88`)", absent},
		{"- **Retry limit**: 5 attempts (`worker/pool.go:88`)", found},
		{table + "| retries | 8 | `worker/pool.go:88` |", absent},
		{table + "| retries | 5 | `worker/pool.go:88` |", found},
	})
}

func TestAnErrorNeedsMoreThanAbsence(t *testing.T) {
	run(t, project(), "doc.md", []example{
		{"A cold boot costs 340ms (`worker/pool.go:70`).", doubted},
		{"Retries are capped at 7 (`worker/pool.go:70`).", doubted},
		{"`cancelJob` goes first on the way out of a shutdown (`worker/pool.go:70`).", absent},
		{"At night `cancelJob` goes first on the way out of a shutdown (`worker/pool.go:70`).", doubted},
		{"At night `purgeBacklog` goes first on the way out of a shutdown (`worker/pool.go:70`).", absent},
		{`The "nice to have" notes sit beside guide.md.`, found},
		{`"Backups run every hour", says guide.md.`, absent},
	})
}

func TestALinkInAnHTMLBlockShowsItsOwnLine(t *testing.T) {
	const image, link = `<img src="art/logo.png">`, `<a href="setup.md">Set it up</a>`
	doc := "<section>\n" + strings.Repeat("<p>Words about the product</p>\n", 30) + image + "\n" + link + "\n</section>\n"
	got := check(t, folder(t, files{"doc.md": doc}), "doc.md", cite.Options{}).Findings
	if len(got) != 2 || got[0].Claim != image || got[1].Claim != link {
		t.Fatalf("got %+v", got)
	}
	if !strings.Contains(got[1].Subject, "Words about the product") {
		t.Errorf("baselines know the finding by its block, but its subject is %q", got[1].Subject)
	}
}
