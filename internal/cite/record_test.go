package cite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestKindOfDocument(t *testing.T) {
	const text = "# Notes\n\nText.\n"
	for _, c := range []struct {
		name, text string
		want       cite.Kind
	}{
		{"CLAUDE.md", text, cite.Living},
		{"docs/architecture.md", "Last updated: 2026-01-05\n", cite.Living},
		{".planning/codebase/STACK.md", "Date: 2026-01-05\n", cite.Living},
		{".cursor/rules/plan.mdc", text, cite.Living},
		{"docs/2026-01-05-cache.md", text, cite.Record},
		{"thoughts/shared/research/cache.md", text, cite.Record},
		{"docs/adr/0004-cache.md", text, cite.Record},
		{"archive/CLAUDE.md", text, cite.Record},
		{"src/archive/CLAUDE.md", text, cite.Living},
		{".claude/skills/pr-2/SKILL.md", text, cite.Living},
		{"apps/blog/README.md", text, cite.Living},
		{"packages/core/plans/cache.md", text, cite.Record},
		{"docs/email-verification.md", text, cite.Living},
		{"docs/email-verification.md", "## Findings\n", cite.Record},
		{"PHASE_2_DONE.md", text, cite.Record},
		{"diario.md", strings.Repeat("- Fecha: 2026-01-05\n", 9), cite.Record},
		{"cache.md", "---\nassay: Record\n---\n", cite.Record},
		{".claude/workflow/task-33/NOTES.md", text, cite.Record},
		{"packets/OP-011.md", text, cite.Record},
		{"cache.md", "# Cache\n\n## Status: done\n", cite.Record},
		{"memory-bank/progress.md", text, cite.Record},
		{"memory-bank/techContext.md", text, cite.Living},
		{"CHANGELOG.md", text, cite.Record},
		{"SECURITY_REVIEW.md", text, cite.Record},
		{"cache.md", "---\nstatus: done\n---\n", cite.Record},
		{"cache.md", "## 2026-01-05\n\n## 2026-01-06\n\n## 2026-01-09\n", cite.Record},
		{"cache.md", "---\nassay: record\n---\n", cite.Record},
		{"plans/cache.md", "---\nassay: living\n---\n", cite.Living},
	} {
		if got := check(t, folder(t, files{c.name: c.text}), c.name, cite.Options{}).Standing; got.Kind != c.want {
			t.Errorf("%s with %q is %s (%s), want %s", c.name, c.text, got.Kind, got.Why, c.want)
		}
	}
}

func TestSpecificationThatIsKeptUpToDateLives(t *testing.T) {
	dir := t.TempDir()
	for n := 1; n <= 5; n++ {
		testenv.Commit(t, dir, files{"specs/cache.md": fmt.Sprintf("It has %d parts.\n", n)})
		if got, want := check(t, dir, "specs/cache.md", cite.Options{}).Standing.Kind, map[bool]cite.Kind{false: cite.Record, true: cite.Living}[n == 5]; got != want {
			t.Errorf("after %d versions it is %s, want %s", n, got, want)
		}
	}
}

const record = "research/2026-01-05-pool.md"

func TestRecordIsJudgedOnItsDay(t *testing.T) {
	const invented = "The limit is `maxAttempts` (`worker/pool.go:88`).\n"
	for name, c := range changes() {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Commit(t, dir, with(project(), files{record: capped, "research/false.md": invented}))
			testenv.Write(t, dir, c.change)
			if c.gone {
				remove(t, dir, "worker/pool.go")
			}
			for _, state := range []string{"uncommitted", "committed"} {
				expect(t, state, check(t, dir, record, cite.Options{}), c.pinned)
				expect(t, state+", work tree", check(t, dir, record, cite.Options{Worktree: true}), c.current)
				expect(t, state+", false then", check(t, dir, "research/false.md", cite.Options{}), absent)
				testenv.Commit(t, dir, nil)
			}
			testenv.Write(t, dir, files{record: "So: " + capped})
			if c.gone { // nobody wrote it of the old file
				c.current = missing
			}
			expect(t, "a new line", check(t, dir, record, cite.Options{}), c.current)
		})
	}
}

func TestRecordHasOneNoteForAllThatChanged(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, with(project(), files{record: capped + "\n\nJobs end in `cancelJob` (`worker/job.go:3`).\n\n`drainQueue()` flushes the queue of `Pool`.\n"}))
	remove(t, dir, "worker/job.go")
	testenv.Commit(t, dir, files{"worker/pool.go": "package worker\n"})
	result := check(t, dir, record, cite.Options{})
	if expect(t, record, result, "found found drift note"); result.Edits != nil {
		t.Errorf("a record is repaired: %v", result.Edits)
	}
}

func TestRecordKeepsItsDayWhenShelved(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, with(project(), files{record: capped}))
	for limit := range 7 {
		testenv.Commit(t, dir, files{"worker/pool.go": strings.Replace(pool(), "= 5", fmt.Sprint("= 2", limit), 1)})
	}
	remove(t, dir, record)
	testenv.Commit(t, dir, files{"archive/pool.md": capped})
	expect(t, "shelved", check(t, dir, "archive/pool.md", cite.Options{}), "found drift note")
}

func TestRecordMayBeCommittedBeforeItsWork(t *testing.T) {
	dir := t.TempDir()
	testenv.Commit(t, dir, files{record: capped, "worker/pool.go": strings.Replace(pool(), "= 5", "= 3", 1)})
	expect(t, "before the work", check(t, dir, record, cite.Options{}), absent)
	testenv.Commit(t, dir, files{"worker/pool.go": pool()})
	expect(t, "after it", check(t, dir, record, cite.Options{}), found)
	testenv.Commit(t, dir, files{"worker/pool.go": strings.Replace(pool(), "= 5", "= 9", 1)})
	expect(t, "after a later change", check(t, dir, record, cite.Options{}), found)
}

func TestRepairOfPinnedRecordIsFinal(t *testing.T) {
	code := func(above int) string { return strings.Repeat("// a\n", above) + "func chargeCard() {}\n" }
	dir := t.TempDir()
	doc := "---\ngit_commit: " + testenv.Commit(t, dir, files{"pay.go": code(20)}) + "\n---\n`chargeCard` is at `pay.go:%d`.\n"
	testenv.Commit(t, dir, files{"notes.md": fmt.Sprintf(doc, 5), "pay.go": code(40)})
	testenv.Write(t, dir, files{"notes.md": fmt.Sprintf(doc, 21)})
	if again := check(t, dir, "notes.md", cite.Options{}); again.Edits != nil || again.Citations[0].Verdict != cite.Found {
		t.Errorf("then it is %s, with the edits %v", again.Citations[0].Verdict, again.Edits)
	}
}
