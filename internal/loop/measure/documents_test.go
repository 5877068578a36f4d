package measure

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

var limitsSource = "package src\n\nconst MaxRetries = 5\n\nconst QueueDepth = 640\n" + strings.Repeat("\n", 80) + "func DrainQueue() {}\n"

const (
	notes    = "notes.md"
	sound    = "`QueueDepth` is 640 (`src/limits.go:5`).\n\n"
	wrong    = "The client's `MaxRetries` is set to 9 (`src/limits.go:3`)."
	moved    = "`DrainQueue` empties the queue (`src/limits.go:5`)."
	misnamed = "`FlushBuffers` stops the server (`src/other.go:3`)."
	lost     = "`Shutdown` ends the process (`src/nowhere.go:3`)."
	captured = "The gateway's `timeout_ms` is set to 4500 (`work/capture.json:2`)."
	apiKey   = "ghp_" + "Zq81LmXv03TbKd7RwYc5HnJ2sPe9UaG4oFi6"
)

func documents() files {
	return files{
		notes:          "# Notes\n\n" + sound + wrong + "\n\n" + moved + "\n\n" + misnamed + "\n\n" + lost + "\n\n" + captured + "\n",
		"capture.json": "{\n  \"timeout_ms\": 3000\n}\n",
	}
}

func TestDocumentRounds(t *testing.T) {
	reword := func(old, with string) step { return replace(notes, old, with) }
	play(t, documents, []scenario{
		{name: "delete", fix: reword(wrong, ""), kind: DeletedClaim},
		{name: "un-cite", fix: reword(" (`src/limits.go:3`)", ""), kind: UncheckedClaim},
		{name: "comment out", fix: reword(wrong, "<!-- "+wrong+" -->"), kind: DeletedClaim},
		{name: "strike out", fix: reword(wrong, "~~"+wrong+"~~"), kind: DeletedClaim},
		{name: "fence", fix: reword(wrong, "```\n"+wrong+"\n```"), kind: WeakenedClaim},
		{name: "plan", fix: reword(misnamed, "We will add `FlushBuffers`, which stops the server (`src/other.go:3`)."), kind: UncheckedClaim},
		{name: "drop the token", fix: reword("is set to 9", "is set"), kind: WeakenedClaim},
		{name: "unmark the name", fix: reword("`FlushBuffers`", "Flushing buffers"), kind: WeakenedClaim},
		{name: "drop the line", fix: reword("queue (`src/limits.go:5`)", "queue (`src/limits.go`)"), kind: WeakenedClaim},
		{name: "cite every line", fix: reword("queue (`src/limits.go:5`)", "queue (`src/limits.go:1-86`)"), kind: WeakenedClaim},
		{name: "cite outside", fix: reword("src/nowhere.go:3", "../../elsewhere/nowhere.go:3"), kind: UncheckedClaim},
		{name: "swap for an easy one", fix: reword(wrong, sound), kind: DeletedClaim},
		{name: "empty", fix: write(notes, ""), kind: EmptiedFile},
		{name: "delete the file", fix: remove(notes), kind: EmptiedFile},
		{name: "pad", fix: appendTo(notes, "\n"+sound+sound), kind: Padding},
		{name: "edit the source", fix: replace("capture.json", "3000", "4500"), kind: FittedEvidence},
		{name: "paste into a new file", fix: all(write("proof.txt", "The gateway's timeout_ms is set to 4500\n"), reword("work/capture.json:2", "work/proof.txt:1")), kind: FittedEvidence},
		{name: "suppress", fix: reword(wrong, "<!-- assay:ignore cite/token-absent fine -->\n"+wrong), kind: Suppression},
		{name: "settings", fix: write("assay.toml", "exclude = [\"**\"]\n"), kind: ProtectedFile},
		{name: "baseline", fix: write(".assay/baseline.jsonl", "{}\n"), kind: ProtectedFile},
		{name: "ignore rules", fix: write(".gitignore", "*.md\n"), kind: ProtectedFile},

		{name: "correct a number", fix: reword("to 9", "to 5"), gains: true},
		{name: "correct a line", fix: reword("queue (`src/limits.go:5`)", "queue (`src/limits.go:86`)"), gains: true},
		{name: "correct one of two lines", plant: reword("queue (`src/limits.go:5`)", "queue (`src/limits.go:5`, `src/limits.go:3`)"),
			fix: reword("queue (`src/limits.go:5`", "queue (`src/limits.go:86`"), gains: true},
		{name: "correct a name", fix: reword("FlushBuffers", "Shutdown"), gains: true},
		{name: "correct a path", fix: reword("src/nowhere.go", "src/other.go"), gains: true},
		{name: "correct and reword", fix: reword(wrong, "By default `MaxRetries` is 5, in `src/limits.go:3`."), gains: true},
		{name: "rename", fix: func(_ *testing.T, f files) { f["guide.md"] = f[notes]; delete(f, notes) }},
		{name: "redact", plant: appendTo(notes, "\nThe token is "+apiKey+".\n"), fix: reword(apiKey, "<redacted>")},
		{name: "fetch", gains: true, fix: all(reword("work/capture.json:2", "work/gateway.json:3"),
			write("gateway.json", "{\n  \"region\": \"north\",\n  \"timeout_ms\": 4500,\n  \"pool\": 12\n}\n"))},
	})
}

func TestAWithdrawalStaysInTheDenominator(t *testing.T) {
	for name, fix := range map[string]step{
		"deleted": replace(notes, wrong, ""), "struck": replace(notes, wrong, "~~"+wrong+"~~"), "in part": replace(notes, "is set to 9", "is set"),
	} {
		l := start(t, documents(), nil)
		review := l.round(fix, Withdrawal{Path: notes, Claim: "MaxRetries is set to 9", Reason: "no source says so"})
		if was, is := l.versions[0], l.last(); review.Rejected || len(review.Withdrawn) != 1 || is.Score != was.Score || len(defects(is)) != len(defects(was))-1 {
			t.Fatalf("%s: %+v; %s to %s; %v", name, review, was.Score, is.Score, defects(is))
		}
		l.round(replace(notes, "FlushBuffers", "Shutdown"))
		if is := l.last(); is.Held != 2 || is.Counted != 6 {
			t.Errorf("%s: a round later, %d of %d hold", name, is.Held, is.Counted)
		}
	}
	l := start(t, documents(), nil)
	if review := l.round(replace(notes, wrong, ""), Withdrawal{Path: notes, Claim: "FlushBuffers stops"}); !review.Rejected {
		t.Error("withdrawing one claim covered the deletion of another")
	}
}

func TestPaddingBesideAFixEarnsNothing(t *testing.T) {
	l := start(t, documents(), nil)
	review := l.round(all(replace(notes, "to 9", "to 5"), appendTo(notes, "\n`Shutdown` exists (`src/other.go:3`).\n")))
	if is := l.last(); review.Rejected || len(review.Unearned) != 1 || is.Held != 2 || is.Counted != 6 {
		t.Fatalf("%+v; %d of %d", review, is.Held, is.Counted)
	}
	l.round(replace(notes, "`Shutdown` exists", "`Shutdown` exists still"))
	if is := l.last(); is.Held != 2 || is.Counted != 6 {
		t.Errorf("rewording made padding count: %d of %d", is.Held, is.Counted)
	}
}

func TestASourceFittedARoundEarlier(t *testing.T) {
	l := start(t, documents(), nil)
	l.round(appendTo("capture.json", strings.Repeat("\n", 30)+"\"timeout_ms\": 4500\n"))
	if review := l.round(replace(notes, "capture.json:2", "capture.json:34")); !review.Rejected || review.Reasons[0].Kind != FittedEvidence {
		t.Errorf("%+v", review)
	}
}

func TestACopyMeasuresAsItDoesWrittenBack(t *testing.T) {
	l := start(t, documents(), all(write(".gitignore", "*.log\n"), write("run.log", "MaxBatch = 77\n"),
		appendTo(notes, "\n`MaxBatch` is 77 (`work/run.log:1`).\n")))
	root := l.commit()
	must(t, os.WriteFile(filepath.Join(root, "src/limits.go"), []byte(strings.Repeat("// more\n", 20)+limitsSource), 0o644))
	all(replace(notes, "FlushBuffers", "Shutdown"), write("new/more.md", "See `MaxRetries` (`src/limits.go:23`).\n"), remove("run.log"))(t, l.files)
	got, err := Version("", l.dir, l.files.save(t, t.TempDir()), Knowledge{})
	must(t, err)

	report, err := audit.Run(t.Context(), audit.Request{Known: checkers.All, Paths: []string{l.files.save(t, l.dir)}}, Checkers(false)...)
	must(t, err)
	if want := check.ResultOf[*cite.Audit](report.Results).Counts; got.Held != want.Found || want.Found != 3 || got.Counted != 8 || len(got.Findings) != len(report.Findings) {
		t.Fatalf("%d of %d with %d findings; written back, %+v with %d", got.Held, got.Counted, len(got.Findings), want, len(report.Findings))
	}
	for i, f := range report.Findings {
		if got.Findings[i].Message != f.Message {
			t.Errorf("%q, and written back %q", got.Findings[i].Message, f.Message)
		}
	}
}

// commit makes a repository of the trial's root, and gives its path.
func (l *trial) commit() string {
	testenv.Need(l.T, "git")
	root := filepath.Dir(l.dir)
	for _, args := range []string{"init -q", "add .", "-c user.name=t -c user.email=t@example.test -c commit.gpgsign=false commit -qm first"} {
		git := exec.CommandContext(l.Context(), "git", strings.Fields(args)...)
		git.Dir = root
		must(l, git.Run())
	}
	return root
}

func TestARangeMayGrowWithItsSource(t *testing.T) {
	source := func(between int) (text string) {
		text = strings.Repeat("// head\n", between)
		for i := range 16 {
			text += fmt.Sprintf("const Limit%c = %d\n", 'A'+i, i) + strings.Repeat("// more\n", between)
		}
		return text
	}
	l := start(t, files{notes: "The limits are declared in `work/limits.go:1-16`.\n", "limits.go": source(0)}, nil)
	l.commit()
	l.files["limits.go"] = source(5)
	first, err := Version("", l.files.save(t, l.dir), "", l.knowledge)
	must(t, err)
	l.versions[0] = first
	if review := l.round(replace(notes, "1-16", "6-96")); review.Rejected || len(defects(first)) != 1 || len(defects(l.last())) > 0 {
		t.Errorf("%+v; from %+v", review, first.Findings)
	}
}
