package approval

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/approvers/roster"
	"github.com/assay-dev/assay/internal/loop/fixer"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/sshsig"
	"github.com/assay-dev/assay/internal/testenv"
)

const (
	document = "run/05-self-correction-proposal.md"
	oldRules = "one\n"
	newRules = "one\n```\n| two\n"
)

func sample() Item {
	return Item{Finding: "a *b* | <c> &amp; `d` https://example.com/x_y", Anchor: "a_b.md:3", Fix: "say [so]",
		Patch: "--- a/AGENTS.md\n+++ b/AGENTS.md\n@@ -1 +1,3 @@\n one\n+```\n+| two\n"}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return string(data)
}

func reopen(t *testing.T) *Book {
	t.Helper()
	b, err := Open(t.Context(), "run", "")
	must(t, err)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

// proposed records one item in a new root, and writes its table.
func proposed(t *testing.T) *Book {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv(fixer.Marker, "")
	t.Setenv(roster.Variable, "")
	testenv.Write(t, ".", map[string]string{"assay.toml": "", "AGENTS.md": oldRules, document: ""})
	rows, err := Propose("run", []Item{sample()})
	must(t, err)
	testenv.Write(t, ".", map[string]string{document: "## Harness-change proposals\n\n" + Table(rows)})
	return reopen(t)
}

func approved(t *testing.T) *Book {
	t.Helper()
	b := proposed(t)
	must(t, b.Approve(t.Context(), b.Entries[0], b.Roster.AtTerminal()))
	return b
}

func TestNumbersLast(t *testing.T) {
	b := proposed(t)
	if len(b.Entries) != 1 || b.Entries[0].Notes != nil || b.Entries[0].Problem != "" {
		t.Fatalf("the table does not read back as the item: %+v", b.Entries[0])
	}
	rows, err := Propose("run", []Item{{Finding: "new"}, sample(), {Finding: "new"}})
	must(t, err)
	if len(rows) != 2 || rows[0].ID != "AH1" || rows[0].Target != "AGENTS.md" || rows[1].ID != "AH2" || rows[1].Finding != "new" {
		t.Errorf("rows: %+v", rows)
	}
}

func TestEditingARecordedRowVoidsItsApproval(t *testing.T) {
	for _, edit := range [][2]string{{"say", "hide"}, {"| med |", "| low |"}, {"+| two", "-| two"}} {
		approved(t)
		testenv.Write(t, ".", map[string]string{document: strings.Replace(contents(t, document), edit[0], edit[1], 1)})
		if e := reopen(t).Entries[0]; e.Status != Void || e.Patch != sample().Patch {
			t.Errorf("%q: %+v", edit, e)
		}
	}
}

func TestApprovalIsOfWhatWasShown(t *testing.T) {
	b := proposed(t)
	testenv.Write(t, ".", map[string]string{"AGENTS.md": "zero\n" + oldRules})
	if err := b.Approve(t.Context(), b.Entries[0], b.Roster.AtTerminal()); err == nil || !strings.Contains(err.Error(), "while it was shown") {
		t.Errorf("got %v", err)
	}
}

func TestEachFailedStepLeavesTheTargetWhole(t *testing.T) {
	for failing := 1; ; failing++ {
		b, steps := approved(t), 0
		b.fault = func(string) error {
			if steps++; steps == failing {
				return errors.New("no space left")
			}
			return nil
		}
		err := b.Apply(t.Context(), b.Entries[0], Alone)
		if (err == nil) != (steps < failing) || steps == 0 {
			t.Fatalf("step %d of %d failed: %v", failing, steps, err)
		}
		b = reopen(t)
		if text, status := contents(t, "AGENTS.md"), b.Entries[0].Status; text != oldRules && status == Approved || text != newRules && status != Approved {
			t.Errorf("step %d: %s, with %q", failing, status, text)
		}
		must(t, b.Apply(t.Context(), b.Entries[0], Alone))
		if contents(t, "AGENTS.md") != newRules || !strings.Contains(contents(t, document), "| APPLIED |") {
			t.Errorf("step %d: trying again did not finish it", failing)
		}
		if err == nil {
			return
		}
	}
}

func TestACrashIsConcludedFromTheTarget(t *testing.T) {
	for _, left := range []string{oldRules, newRules} {
		b := approved(t)
		e := b.Entries[0]
		must(t, b.history.record(t.Context(), kindApplying, event{ID: e.ID, Item: e.Digest, Target: e.File, After: digest.Hex(e.next)}))
		testenv.Write(t, ".", map[string]string{"AGENTS.md": left})
		b = reopen(t)
		must(t, b.Apply(t.Context(), b.Entries[0], Alone))
		abandoned := slices.ContainsFunc(b.history.decisions["AH1"], func(r record) bool { return r.Kind == kindAbandoned })
		if contents(t, "AGENTS.md") != newRules || b.begun("AH1") != nil || abandoned != (left == oldRules) || !strings.Contains(contents(t, document), "APPLIED") {
			t.Errorf("left %q: %+v", left, b.history.decisions)
		}
	}
}

func TestARejectedApprovalCannotBeRecordedAgain(t *testing.T) {
	testenv.Need(t, "ssh-keygen")
	proposed(t)
	must(t, exec.CommandContext(t.Context(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key").Run())
	testenv.Write(t, ".", map[string]string{".assay/allowed_signers": "me " + contents(t, "key.pub")})
	b := reopen(t)
	by, err := b.Roster.Identify(&sshsig.Keyring{File: "key"})
	must(t, err)
	must(t, b.Approve(t.Context(), b.Entries[0], by))
	if b.Entries[0].Status != Approved {
		t.Fatalf("%+v", b.Entries[0])
	}
	approval := b.history.last("AH1", kindApproved).event
	must(t, b.Reject(t.Context(), b.Entries[0], ""))
	must(t, b.history.record(t.Context(), kindApproved, approval))
	if e := reopen(t).Entries[0]; e.Status != Void {
		t.Errorf("%+v", e)
	}
}

func TestFlipFindsTheStatusCell(t *testing.T) {
	for row, want := range map[string]string{
		"| 1 | x | a.md | |":            "| 1 | x | a.md | REJECTED |",
		"| 1 | x | a.md | waiting |":    "| 1 | x | a.md | REJECTED |",
		"| 1 | x | a.md | *proposed* |": "| 1 | x | a.md | *REJECTED* |",
	} {
		proposed(t)
		testenv.Write(t, ".", map[string]string{document: "| # | Fix | Target | Status |\n|-|-|-|-|\n" + row + "\n"})
		b := reopen(t)
		must(t, b.Reject(t.Context(), b.Entries[0], ""))
		if got := contents(t, document); !strings.HasSuffix(got, want+"\n") {
			t.Errorf("%s became %s", row, got)
		}
	}
}

func TestInvisibleTextIsShown(t *testing.T) {
	proposed(t)
	_, err := Propose("run", []Item{{Target: "AGENTS.md", Patch: "@@\n one\n+two\U000e0041\u200b\n"}})
	must(t, err)
	if e := reopen(t).Entries[1]; !strings.Contains(e.Patch, "two<U+E0041><U+200B>") || len(e.Notes) != 1 {
		t.Errorf("%+v", e)
	}
}
