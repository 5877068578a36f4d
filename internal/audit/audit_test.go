package audit_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestRulesAreComplete(t *testing.T) {
	id := regexp.MustCompile(`^[a-z]+/[a-z]+(-[a-z]+)*$`)
	rules := audit.Rules(checkers.All)
	for i, rule := range rules {
		if i > 0 && rules[i-1].ID == rule.ID {
			t.Errorf("%s is declared twice", rule.ID)
		}
		if !id.MatchString(rule.ID) || rule.Severity == 0 || rule.Title == "" || rule.Why == "" || rule.Fix == "" {
			t.Errorf("incomplete rule: %+v", rule)
		}
	}
}

func TestReportDoesNotDependOnThreadsOrArgumentOrder(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"src/pool.go": "package pool\n\nconst maxRetries = 5\n"}
	for i := range 40 {
		files[fmt.Sprintf("%c/%d.md", 'a'+i%2, i)] = fmt.Sprintf("`maxRetries` is %d (`src/pool.go:3`).\n\n`drain` is in `src/gone%d.go:1`.\n", i, i)
	}
	testenv.Write(t, dir, files)
	t.Chdir(dir)
	run := func(threads int, paths ...string) *check.Report {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		r, err := audit.Run(t.Context(), audit.Request{Paths: paths, Known: checkers.All, Detail: check.Detail{All: true}})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	one, many := run(1, "a", "b"), run(8, "b", "a", "b/1.md")
	if diff := cmp.Diff(one, many, cmpopts.IgnoreFields(check.Report{}, "Repairs"), cmpopts.IgnoreUnexported(cite.Audit{})); diff != "" || len(one.Findings) < 40 {
		t.Errorf("%d findings\n%s", len(one.Findings), diff)
	}
}

func TestLinksCannotBringInOutsideText(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"private.md": "See `src/private.go:1`.\n", "root/a.md": "Text.\n", "notes/b.md": "Text.\n"})
	testenv.Symlink(t, dir, "root/link.md", "../private.md")
	testenv.Symlink(t, dir, "root/loop.md", "loop.md")
	testenv.Symlink(t, dir, "notes/link.md", "../private.md")
	t.Chdir(dir)

	r, err := audit.Run(t.Context(), audit.Request{Root: "root", Paths: []string{"root", "notes"}, Known: checkers.All, Detail: check.Detail{All: true}})
	if err != nil {
		t.Fatal(err)
	}
	var skipped []string
	for _, skip := range r.NotChecked {
		skipped = append(skipped, skip.Path)
	}
	if got := strings.Join(skipped, " "); got != "notes/link.md root/link.md root/loop.md" || r.Documents != 2 || len(check.ResultOf[*cite.Audit](r.Results).Citations) > 0 {
		t.Errorf("checked %d documents, citing %v, and skipped %s", r.Documents, check.ResultOf[*cite.Audit](r.Results).Citations, got)
	}
}
