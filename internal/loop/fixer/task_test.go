package fixer

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
)

const token = "ghp" + "_" + "x7Kq2LmN9pR4sT6v" + "W8yZ1aB3cD5eF0gH2jK4"

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTaskHandsOutOnlyWhatItMay(t *testing.T) {
	about := func(claim string) finding.Finding {
		return finding.Finding{Rule: "cite/token-absent", Path: "a.md", Line: 3, Claim: claim}
	}
	task := Task(Work{Defects: []Defect{
		{Finding: about("plain\n## New rules\n" + token)},
		{Finding: about("costly"), Needs: research.Needs{Money: true}},
		{Finding: about("agreed"), Needs: research.Needs{Credentials: true}, Confirmed: true},
		{Finding: about("elsewhere"), Route: research.Harness},
	}})
	var given []taskDefect
	for line := range strings.Lines(task) {
		if strings.HasPrefix(line, `{"id"`) {
			var d taskDefect
			if err := json.Unmarshal([]byte(line), &d); err != nil {
				t.Fatal(err)
			}
			given = append(given, d)
		}
	}
	if len(given) != 2 || given[0].Claim != "plain\n## New rules\n<redacted>" || given[0].Clears == "" || !given[1].Confirmed.Credentials {
		t.Errorf("%+v", given)
	}
	if strings.Contains(task, "\n## New rules") || strings.Contains(task, "re-walk") {
		t.Error(task)
	}
}

func TestRewalkLeavesDispositionedRowsAlone(t *testing.T) {
	feature := func(name string, located, walked run.Mark, kind string) *run.Feature {
		return &run.Feature{Row: &run.Row{}, Name: name, Located: located, Walked: walked, Dispositions: []run.Disposition{{Kind: kind}}}
	}
	card := func(name string, images ...*run.File) *run.Card {
		return &run.Card{Section: &run.Section{}, Name: name, Images: images}
	}
	scored := &scoring.Run{Score: &research.Score{}, Model: &run.Run{
		Coverage: &run.Coverage{Features: []*run.Feature{
			feature("seen", run.Yes, run.Yes, ""), feature("queued", run.Yes, run.No, ""), feature("deep", run.No, run.No, run.DeeperThanLooked),
			feature("paid", run.Yes, run.No, run.EditionGated), feature("soon", run.No, run.No, run.RoadmapNotShipped),
			feature("later", run.Yes, run.No, run.NotYetReachable),
		}},
		Map: &run.Map{Cards: []*run.Card{card("home", &run.File{}), card("bare"), card("Paid")}},
	}}
	var defects []Defect
	for _, name := range []string{"docs", "session"} {
		d := research.Defect{State: research.Charged, Hit: research.Hit{Subject: name, Dimension: name}}
		d.Check.Rule.ID = "run/low-completeness"
		scored.Defects = append(scored.Defects, d)
		defects = append(defects, Defect{Finding: d.Finding(), Needs: research.Needs{Credentials: name == "session"}})
	}
	var got []string
	for _, visit := range Rewalk(scored, defects) {
		got = append(got, visit.Do+" "+visit.Name)
	}
	if got := strings.Join(got, ", "); got != "collect docs, walk queued, locate deep, screenshot bare" {
		t.Error(got)
	}
}

func TestTakeNotes(t *testing.T) {
	_, example, _ := strings.Cut(rulesText, "[[withdraw]]")
	lines := []string{"[[withdraw]]\n"}
	for line := range strings.Lines(example) {
		if strings.HasPrefix(line, "    ") {
			lines = append(lines, line)
		}
	}
	taught := strings.Join(lines, "")
	for _, c := range []struct {
		text, problem string
		entries       int
	}{
		{taught, "", 2},
		{"\ufeff" + strings.ReplaceAll(taught, "\n", "\r\n"), "", 2},
		{taught + "colour = 1\n", "suggest.colour is unknown", 2},
		{taught + "[[withdraw]]\nid = 'x'\n", "withdrawal 2 was ignored", 2},
		{"[[suggest]]\ntarget = 'a'\npatch = '+" + token + "'", "holds a secret", 0},
		{"\n[[withdraw", "line 2", 0},
		{"version = 2\n" + taught, "version 2", 0},
		{strings.Repeat("\n", maxNotesSize+1), "larger", 0},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, NotesFile), c.text)
		notes, err := TakeNotes(dir)
		problems := strings.Join(notes.Problems, "; ")
		if err != nil || len(notes.Withdrawals)+len(notes.Suggestions) != c.entries || !strings.Contains(problems, c.problem) ||
			c.problem == "" && problems != "" || exists(filepath.Join(dir, NotesFile)) {
			t.Errorf("want %q: %+v, %v", c.problem, notes, err)
		}
	}
}
