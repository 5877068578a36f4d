package own_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/own"
)

func TestOtherPeoplesFilesAreNotOurs(t *testing.T) {
	for _, text := range []string{
		"", "\n", "3 things\n", "# assay\n\nNotes.\n", "## assay\n\nIt checks claims.\n", "## assay: 3 reasons to use it\n\n- one\n",
		`{"version": 1, "findings": [], "tool": "other"}`,
		`{"version": 1, "findings": [{"rule": "x", "file": "a"}]}`,
		`{"$schema": "sarif", "runs": [{"tool": {"driver": {"name": "assayer", "rules": []}}}]}`,
		"<!doctype html>\n<title>assay</title>\n",
		"It printed:\n\n```\n4 citations checked in 1 document, 0 not checked\n```\n",
		"2 secrets in 3 files were rotated.\n",
	} {
		if own.Is(text) {
			t.Errorf("%q is taken for assay's", text)
		}
	}
}

const (
	finding = "a.md:1:9: error: `5` is not in a.py:5 [cite/token-absent]\n     claim: It is 5.\n      help: Correct it.\n"
	summary = "1 citation checked in 1 document: 0 held (tokens found), 1 failed, 1 not checked; 0 secrets in 1 file; 1 error\n"
	text    = finding + "\nnot checked:\n  1 citation: no key token\n\n" + summary
	github  = "::error file=a.md,line=1,endLine=1,title=cite/token-absent::It is 5.\nnot checked: 1 citation: no key token\n" + summary
	summed  = "## assay: 1 error\n\n```text\n1 error\n```\n\n| Findings | Severity | Rule | Meaning |\n|--:|---|---|---|\n| 1 | error | `cite/moved` | a \\| b |\n"
	listed  = "\n### Findings\n\n**error** at `a.md:1` (`cite/moved`)\n\n````text\nclaim: ```\n```\n````\n"
	json    = "{\"version\": 1, \"findings\": [],\n \"summary\": {\"baselined\": 0}}\n"
	html    = "<!doctype html>\n<span class=\"brand\">assay</span>\n</html>\n"
)

func TestOnlyAReportsOwnLinesAreOurs(t *testing.T) {
	// Each § is a line of someone else's.
	for _, layout := range []string{
		text, github, summed + listed, json, html, text + text,
		"§" + text, text + "§", "§" + text + "§" + github + "§", finding + "§" + "\n" + summary, "§" + summary,
		"§" + summed + listed, summed + "§" + listed + "§", json + "§", html + "§",
	} {
		for _, theirs := range []string{"test_foo FAILED with 17 errors\n", "main.c:3: error: no such type [-Wall]\n", "## My triage\n", "```text\nmine\n```\n"} {
			for _, ending := range []string{"\n", "\r\n"} {
				whole := strings.ReplaceAll(strings.ReplaceAll(layout, "§", theirs), "\n", ending)
				rest, n := own.WithoutReports(whole), strings.Count(layout, "§")
				if !slices.Equal(strings.Fields(rest), strings.Fields(strings.Repeat(theirs, n))) || strings.Count(rest, "\n") != strings.Count(whole, "\n") {
					t.Errorf("%q leaves %q", whole, rest)
				}
				if own.IsReport(whole) != (n == 0) || own.Is(whole) != (n == 0) {
					t.Errorf("%q: IsReport %t, Is %t", whole, own.IsReport(whole), own.Is(whole))
				}
			}
		}
	}
}

func TestAnEditedReportIsNotReplaced(t *testing.T) {
	for _, edited := range []string{
		strings.Replace(text, "     claim", "      mine: ask Ann\n     claim", 1),
		strings.Replace(text, "absent]", "absent] <- ask Ann", 1),
		strings.Replace(text, "1 error\n", "1 error, ask Ann\n", 1),
		strings.Replace(summed, "b |", "b | ask Ann |", 1),
		strings.Replace(json, "\n", " // ask Ann\n", 1),
	} {
		if own.IsReport(edited) {
			t.Errorf("%q is taken for a report", edited)
		}
	}
}

func TestABaselineIsOursButNoReport(t *testing.T) {
	if text := "{\"assay_baseline\":1}\n"; !own.Is(text) || own.IsReport(text) {
		t.Errorf("Is %t, IsReport %t", own.Is(text), own.IsReport(text))
	}
}

func TestIsState(t *testing.T) {
	for path, want := range map[string]bool{
		".assay/baseline.jsonl": true, "docs/.assay/loop/ledger.md": true, ".assay": true, "assay/a": false, "a.assay/b": false,
	} {
		if own.IsState(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
