package cite_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

type files = map[string]string

// sparse makes a file that has the given lines, and blank ones between them.
func sparse(length int, lines map[int]string) string {
	var text strings.Builder
	for n := 1; n <= length; n++ {
		text.WriteString(lines[n] + "\n")
	}
	return text.String()
}

func pool() string {
	return sparse(100, map[int]string{
		1: "package worker", 10: "type Pool struct {", 11: "\tqueue chan Job", 12: "}",
		20: "func (p *Pool) drainQueue() error {", 21: "\tif p.closed {", 22: "\t\treturn errors.New(\"the pool is already closed\")",
		23: "\t}", 24: "\treturn p.flush(p.queue)", 25: "}",
		40: "const requestTimeout = 30 * time.Second", 60: "var backend = \"redis\"", 70: "func Start() {}",
		88: "const maxRetries = 5", 100: "// end",
	})
}

// project is evidence of every kind.
func project() files {
	return files{
		"worker/pool.go": pool(),
		"worker/job.go":  "package worker\n\nfunc cancelJob() {\n\tlog(\"the job was cancelled by its owner\")\n}\n",
		"config.py":      sparse(30, map[int]string{1: "import os", 3: "MAX_WORKERS = 8", 12: "TIMEOUT_SECONDS = 45", 29: "def load_settings():", 30: "    pass"}),
		"guide.md": sparse(30, map[int]string{
			1: "# Guide", 3: "Backups are kept for 30 days.", 10: "## Getting started", 12: "The service was launched on 4 March 2021 by Norvane Systems.",
			20: "Every request must carry a signed token from the gateway.", 30: "The end.",
		}),
		"notes.txt": sparse(20, map[int]string{1: "Field notes", 3: "The survey reached 1,250 households.", 12: "Water is drawn from the northern well each morning.", 20: "End"}),
		"api.json":  sparse(20, map[int]string{1: "{", 3: `"rate_limit": 600,`, 12: `"notice": "Keys expire after one year",`, 15: `"released": "2023-06-09"`, 20: "}"}),
		"page.html": sparse(20, map[int]string{1: "<html><body>", 3: "<p>The team plan costs <b>$49</b> a month.</p>", 12: "<p>Fast &amp; safe <em>storage</em> for every team</p>", 20: "</body></html>"}),
		"sales.csv": "region,revenue,date\nNorth,4200,2024-01-15\nSouth,3100,2024-02-20\n" + strings.Repeat("Other,0,\n", 8) + "West,9750,2024-05-02\n",
	}
}

func with(base, more files) files {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

func folder(tb testing.TB, content files) string {
	tb.Helper()
	dir := tb.TempDir()
	testenv.Write(tb, dir, content)
	return dir
}

// checkAll checks the named documents of a folder.
func checkAll(tb testing.TB, dir string, opts cite.Options, names ...string) ([]*tree.File, []cite.Result) {
	tb.Helper()
	root, err := tree.Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	defer root.Close()
	docs := make([]*tree.File, len(names))
	for i, name := range names {
		if docs[i], err = root.Read(name); err != nil {
			tb.Fatal(err)
		}
	}
	opts.Passages = true // so that every case cuts them, and the tests of secrets see them
	return docs, cite.Check(root, docs, opts)
}

func check(tb testing.TB, dir, name string, opts cite.Options) cite.Result {
	tb.Helper()
	_, results := checkAll(tb, dir, opts, name)
	return results[0]
}

// brief gives a result as its verdicts, then each finding's severity and where it points.
func brief(result cite.Result) string {
	var parts []string
	for _, c := range result.Citations {
		parts = append(parts, string(c.Verdict))
	}
	for _, f := range result.Findings {
		if f.Rule == cite.RuleDrift.ID {
			parts = append(parts, "drift")
		}
		parts = append(parts, f.Severity.String())
		if data, _ := f.Data.(cite.Data); data.NewPath != "" || data.NewLine != 0 {
			parts = append(parts, fmt.Sprintf("%s:%d", data.NewPath, data.NewLine))
		}
	}
	return strings.Join(parts, " ")
}

// What a document with one citation may come to.
const (
	none      = ""
	found     = "found"
	unchecked = "unchecked"
	absent    = "token-absent error*"
	doubted   = "token-absent warning*"
	missing   = "missing-file error"
	invented  = "found error" // the citation holds, and a name beside it is nowhere
	quiet     = found + "|" + unchecked
	flagged   = absent + "|" + doubted
)

func movedTo(line int) string { return fmt.Sprintf("moved warning :%d", line) }

// expect compares a result with alternatives that bars part. A final star stands for anything.
func expect(tb testing.TB, doc string, result cite.Result, want string) {
	tb.Helper()
	got := brief(result)
	if !slices.ContainsFunc(strings.Split(want, "|"), func(one string) bool {
		start, open := strings.CutSuffix(one, "*")
		return got == one || open && strings.HasPrefix(got, start)
	}) {
		tb.Errorf("%q\n\tgot %q, want %q: %v", doc, got, want, result.Citations)
	}
}

type example struct{ doc, want string }

// run checks each example as a document beside the same evidence.
func run(t *testing.T, evidence files, name string, examples []example) {
	t.Helper()
	dir := folder(t, evidence)
	for _, e := range examples {
		testenv.Write(t, dir, files{name: e.doc + "\n"})
		expect(t, e.doc, check(t, dir, name, cite.Options{}), e.want)
	}
}
