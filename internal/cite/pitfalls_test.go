package cite_test

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
)

func essay() files {
	return files{
		"essay.md": sparse(30, map[int]string{
			1: "# Essay", 4: "The cache is **never** shared\nbetween two tenants.",
			9:  "It’s a read\u2011only mirror held at \u22125 degrees.",
			14: "The scheduler assigns each task, after a short random delay, to the least busy worker.",
			19: "The auditors did not in the end approve the yearly accounts.",
		}),
		"other.md":  "Nothing is written to disk before the commit.\n",
		"count.txt": "There were 157 errors.\nThe mean was 2.57 errors.\n157 tests passed.\n",
	}
}

func TestBacktickedWordsAreNotCitations(t *testing.T) {
	run(t, essay(), "report.md", []example{{"Use `10.0.0.1`, `try/catch`, `*.md` and `true`.", none}})
}

func TestDocumentWithNoCitation(t *testing.T) {
	run(t, essay(), "report.md", []example{{"# Title\n\nJust 3 words.", none}, {"", none}})
}

func TestQuotationSixLinesAwayIsMoved(t *testing.T) {
	run(t, essay(), "report.md", []example{
		{`"The scheduler assigns each task" (essay.md:9)`, movedTo(15)},
		{`"The scheduler assigns each task" (essay.md:21)`, movedTo(15)},
	})
}

func TestLineWithOtherContentIsNotFound(t *testing.T) {
	run(t, project(), "report.md", []example{
		{"Passwords are hashed with a salt (`worker/pool.go:88`).", unchecked + "|" + flagged},
		{"Passwords are hashed by `hashPassword` (`worker/pool.go:88`).", absent},
		{"The limit is `maxRetries` (`worker/pool.go:40`).", movedTo(88)},
		{"Retries are capped at 5 (`worker/pool.go:40`).", movedTo(88)},
		{"Retries are capped at 5 (`worker/pool.go:88`). Passwords are hashed with a salt (`worker/pool.go:88`).", "found unchecked"},
		{"`maxRetries` is the cap. Passwords are hashed with a salt (`worker/pool.go:88`).", unchecked},
	})
}

func TestQuotationInAnotherFileNamesThatFile(t *testing.T) {
	run(t, essay(), "report.md", []example{
		{`"Nothing is written to disk before the commit" (essay.md:4)`, "token-absent error other.md:1"},
		{"`essay.md` says \"nothing is written to disk\".", "token-absent error other.md:1"},
	})
}

func TestDesignRecordIsUnchecked(t *testing.T) {
	examples := []example{
		{"# Design\n\nWe will add `worker/limiter.go` with a `TokenBucket` type.", unchecked},
		{"# Design\n\n`worker/pool.go` will gain `resizePool`.", unchecked},
		{"# ADR 7\n\nStatus: proposed\n\nThe limiter lives in `worker/limiter.go::TokenBucket`.", unchecked},
		{"## Files to create\n\n- `worker/limiter.go`: holds `TokenBucket`", unchecked},
		{"- [ ] `resizePool` in `worker/pool.go`", unchecked},
	}
	run(t, project(), "report.md", examples)
	run(t, project(), "docs/adr/0007-limits.md", examples)
}

func TestTypographyOnOneSideIsFound(t *testing.T) {
	run(t, essay(), "report.md", []example{
		{`"The cache is never shared between two tenants" (essay.md:4)`, found},
		{"“The *scheduler* assigns\neach **task**” (essay.md:15)", found},
		{`"It's a read-only mirror held at -5 degrees" (essay.md:10)`, found},
	})
}

func TestQuotationWithAnEllipsis(t *testing.T) {
	run(t, essay(), "report.md", []example{
		{`"The scheduler assigns each task ... to the least busy worker" (essay.md:15)`, found},
		{`"The scheduler assigns each task […] to the least busy worker" (essay.md)`, found},
		{`"to the least busy worker … The scheduler assigns each task" (essay.md)`, flagged},
		{`"The auditors did … approve the yearly accounts" (essay.md:20)`, doubted},
	})
}

func TestLightlyEditedQuotationWarnsWithTheNearestText(t *testing.T) {
	doc := `"The scheduler gives each task, after a short random delay, to the least busy worker" (essay.md:15)`
	result := check(t, folder(t, with(essay(), files{"report.md": doc})), "report.md", cite.Options{})
	expect(t, doc, result, doubted)
	if !strings.Contains(shown(t, result), "scheduler assigns each task") {
		t.Errorf("the nearest text is not shown: %s", shown(t, result))
	}
}

func TestPartOfANumberIsAbsent(t *testing.T) {
	run(t, essay(), "report.md", []example{
		{"There were 57 errors (`count.txt`).", absent},
		{"There were 57 errors (`count.txt:1`).", absent},
		{"The mean was `57` (`count.txt:2`).", absent},
		{"All 57 tests passed (`count.txt`).", absent},
		{"There were 157 errors (`count.txt`).", found},
	})
}

func TestALimitIsNoEstimate(t *testing.T) {
	runExactly(t, project(), "a.md", []example{
		{"A job is retried no more than 7 times (`worker/pool.go:88`).", "1 warning: the number 7 is not in worker/pool.go"},
		{"Backups are kept no more than 28 days (`guide.md:3`).", "1 warning: the number 28 days is not in guide.md"},
		{"Backups are kept no more than 30 days (`guide.md:3`).", "0 held"},
		{"Backups are kept more than 28 days (`guide.md:3`).", "0 held"},
	})
}

func TestNoDocumentBearsItselfOut(t *testing.T) {
	for _, name := range []string{"a.md", "a.mdown", "team.cursorrules"} {
		runExactly(t, project(), name, []example{
			{"`Pool.refillQueue()` runs at the start.", "1 warning: `Pool.refillQueue()` is nowhere in the repository, documents aside"},
		})
	}
}

func TestScopeThatStartsWithTwoSlashes(t *testing.T) {
	runExactly(t, workshop(), ".cursor/rules/a.mdc", []example{
		{"---\nglobs: //src/*.ts\n---", "1 held"},
		{"---\nglobs: //lib/*.ts\n---", "2 warning: `//lib/*.ts` matches no file, and there is no folder lib, so the rule is never applied"},
	})
}

func TestAFileThatTheInstructionsMake(t *testing.T) {
	const planned = "0 held; planned: the file or symbol is still to be written"
	runExactly(t, workshop(), "CLAUDE.md", []example{
		{fenced("mv ~/key.py tools/key.py\npython tools/key.py"), planned},
		{fenced("ln -s ~/key.py tools/key.py\npython tools/key.py"), planned},
		{fenced("python tools/key.py"), "2 warning: tools/key.py does not exist"},
	})
}

func TestInstructionsInTestDataAreAnothers(t *testing.T) {
	for _, folder := range []string{"testdata", "__fixtures__"} {
		runExactly(t, workshop(), folder+"/CLAUDE.md", []example{{"Run `make glaze`.", "0 held; it may be meant for the reader's own project"}})
	}
}

func TestALibraryCallMustBeAtItsLines(t *testing.T) {
	runExactly(t, project(), "a.md", []example{
		{"`worker/pool.go:24` calls `Ledger.OpenTrip()`.", "1 warning: `Ledger.OpenTrip()` is not in worker/pool.go, nor anywhere else in the repository"},
		{"`worker/pool.go` calls `Ledger.OpenTrip()`.", "0 held; a member of something that this project does not declare"},
	})
}
