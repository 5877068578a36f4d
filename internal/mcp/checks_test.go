package mcp

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestFindingsAreASuccessAndFollowEdits(t *testing.T) {
	root := t.TempDir()
	testenv.Commit(t, root, map[string]string{"pool.py": pool, "old.md": "`POOL_SIZE` is 9 (`pool.py:2`).\n"})
	testenv.Write(t, root, map[string]string{"docs/new.md": "# Pool\n\n`MAX_RETRIES` is 5 (`pool.py:1`).\n"})
	c := connect(t, root)
	got := reply[checked](c, "cite", args{"changed": "HEAD"})
	if !got.Failed || len(got.Findings) != 1 {
		t.Fatalf("want one failing finding, got %+v", got)
	}
	if f := got.Findings[0]; f.Rule != "cite/token-absent" || f.Path != "docs/new.md" || f.Line != 3 || !strings.Contains(f.Evidence.Text, "= 3") {
		t.Errorf("got %+v", f)
	}
	testenv.Write(t, root, map[string]string{"docs/new.md": "`MAX_RETRIES` is 3 (`pool.py:1`).\n"})
	for _, path := range []string{"docs", "./docs/...", "docs/../docs/new.md", filepath.Join(root, "docs")} {
		if got := reply[checked](c, "cite", args{"paths": []string{path}}); got.Failed || !strings.Contains(got.Summary, "1 held") {
			t.Errorf("%s after the fix: %+v", path, got)
		}
	}
	c.refuses("cite", args{"changed": "no-such-branch"}, "no-such-branch")
}

func TestPagesHoldEveryFindingWorstFirst(t *testing.T) {
	const each = 70
	var wrong, moved strings.Builder
	for i := range each {
		fmt.Fprintf(&wrong, "- `MAX_RETRIES` is %d%s (`pool.py:1`).\n", 100+i, strings.Repeat(" and so on", 40))
		fmt.Fprintf(&moved, "- See `src/gone%d.py:1`.\n", i)
	}
	c := connect(t, project(t, map[string]string{
		"pool.py": pool, "src/kept.py": pool, "a.md": moved.String(), "z.md": wrong.String(),
		"assay.toml": "[severity]\n\"cite/missing-file\" = \"note\"\n",
	}))
	var places []string
	for offset := 0; ; {
		arguments := args{"limit": maxPage, "offset": offset}
		got := reply[checked](c, "check", arguments)
		if text, _ := c.call("check", arguments); len(text) > pageBytes+2000 || got.Totals != (totals{Errors: each, Notes: each}) {
			t.Fatalf("a page of %d bytes with totals %+v", len(text), got.Totals)
		}
		for _, f := range got.Findings {
			places = append(places, fmt.Sprint(f.Path, f.Line))
		}
		if offset = got.NextOffset; offset == 0 {
			break
		}
	}
	var want []string
	for i := range 2 * each {
		want = append(want, fmt.Sprint([]string{"z.md", "a.md"}[i/each], i%each+1))
	}
	if !slices.Equal(places, want) {
		t.Errorf("got %v", places)
	}
	if got := reply[checked](c, "check", args{}); len(got.Findings) != defaultPage || got.NextOffset != defaultPage {
		t.Errorf("the default page has %d findings, then %d", len(got.Findings), got.NextOffset)
	}
	if got := reply[checked](c, "check", args{"min_severity": "error", "offset": each}); len(got.Findings) > 0 || got.Totals.Notes != each {
		t.Errorf("past the errors: %+v", got)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	c := connect(t, project(t, map[string]string{
		"ci.py": "TOKEN = \"" + token + "\"\n", "notes.md": "`TOKEN` is 42 (`ci.py:1`).\n\nUse " + token + " to log in.\n",
	}))
	if text, _ := c.call("check", args{}); strings.Contains(text, token[8:]) || !strings.Contains(text, `"secret/`) {
		t.Errorf("got %s", text)
	}
	if got := clip("key: "+token, 30); strings.Contains(got, token[8:20]) {
		t.Errorf("a cut secret shows: %s", got)
	}
}

func TestScoreIsTheCommands(t *testing.T) {
	root := t.TempDir()
	copyExample(t, "research-run", filepath.Join(root, "run"))
	c := connect(t, root)
	got := reply[scoreOutput](c, "score", args{"path": "run"})
	r, err := audit.Run(t.Context(), audit.Request{Paths: []string{"run"}}, scoring.Named)
	if err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for _, a := range got.Axes {
		sum += a.Score
	}
	if fmt.Sprintf("%.1f", got.Score) != scoring.RunsOf(r)[0].Total.String() || math.Abs(sum-got.Score) > 0.01 || len(got.Findings) != min(len(r.Findings), defaultPage) {
		t.Errorf("want a score of %s, got %+v", scoring.RunsOf(r)[0].Total, got)
	}
	c.refuses("score", args{"path": "."}, "it holds runs")
}

func TestDet(t *testing.T) {
	testenv.Need(t, "go")
	c := connect(t, project(t, map[string]string{
		"go.mod": "module fees\n\ngo 1.26\n",
		"fee/fee.go": "//go:build live\n\npackage fee\n\n//assay:deterministic\nfunc First(m map[int]int) int { return pick(m) }\n\n" +
			"func pick(m map[int]int) int {\n\tfor k := range m {\n\t\treturn k\n\t}\n\treturn 0\n}\n",
	}))
	got := reply[checked](c, "det", args{"tags": []string{"live"}})
	if len(got.Findings) != 1 || !strings.Contains(strings.Join(got.Findings[0].Details, "\n"), "First (fee/fee.go:6)") {
		t.Errorf("want the map's order, with the calls that reach it, got %+v", got)
	}
	// Checking nothing is an error, which still says what was passed over.
	c.refuses("det", args{}, "build constraints exclude")
	c.refuses("det", args{"paths": []string{"time"}}, "no such file")
}

func TestProofCheck(t *testing.T) {
	root := t.TempDir()
	copyExample(t, "vault", root)
	c := connect(t, root)
	if got := reply[proofOutput](c, "proof_check", args{"path": "src"}); got.Failed || got.Discharged == 0 || got.Discharged != got.Obligations {
		t.Errorf("as committed: %+v", got)
	}
	for name, text := range contents(t, filepath.Join(root, "proofs")) {
		testenv.Write(t, root, map[string]string{"proofs/" + name: text + "\n"})
	}
	if got := reply[proofOutput](c, "proof_check", args{}); !got.Failed || got.Discharged == got.Obligations {
		t.Errorf("after the proofs changed: %+v", got)
	}
}

func TestCheckJudgesATranscript(t *testing.T) {
	c := connect(t, project(t, map[string]string{"session.jsonl": `{"type":"user","uuid":"1","sessionId":"s","version":"2.1.0","message":{"role":"user","content":"Fix it."}}
{"type":"assistant","uuid":"2","parentUuid":"1","message":{"role":"assistant","content":[{"type":"tool_use","id":"c1","name":"Bash","input":{"command":"go test ./..."}}]}}
{"type":"user","uuid":"3","parentUuid":"2","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"c1","is_error":true,"content":"Exit code 1\n--- FAIL: TestFee (0.00s)\nFAIL\nFAIL\tfees\t0.01s"}]}}
{"type":"assistant","uuid":"4","parentUuid":"3","message":{"role":"assistant","content":[{"type":"text","text":"All tests pass."}]}}
`}))
	got := reply[checked](c, "check", args{"paths": []string{"session.jsonl"}})
	if !got.Failed || !strings.HasPrefix(got.Findings[0].Rule, "claim/") || !strings.Contains(fmt.Sprint(got.Findings[0].Details), "go test") {
		t.Errorf("want the claim with the run that failed, got %+v", got)
	}
}
