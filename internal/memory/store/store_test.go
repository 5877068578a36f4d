package store

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestAddKeepsEveryField(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		if _, err := s.Why(t.Context(), "abcd"); !errors.Is(err, ErrNoProject) {
			t.Errorf("before the first write: %v", err)
		}
		evidence := Evidence{Source{"dir/é.txt", 3, 9, "c0ffee", "call_1"}, "a \"line\" \\ {x} ?\n\tand $1 '\x1b"}
		m := Memory{Run: "r'1", Text: "日本語 -- text", Evidence: []Evidence{evidence}}
		shas := must(s.Add(t.Context(), m, m))
		node := must(s.Why(t.Context(), strings.ToUpper(shas[0][:10])))
		if got := node.RestsOn[0]; node.Text != m.Text || node.Run != m.Run || node.Level != 1 || (Evidence{got.Source, got.Text}) != evidence {
			t.Errorf("got %+v on %+v", node, got)
		}
		if len(wantSound(t, place, Current)) != 2 {
			t.Error("the same memory twice is not two records")
		}
		if names := must(Projects(t.Context(), place)); !slices.Equal(names, []string{"p"}) {
			t.Errorf("projects: %q", names)
		}
	})
}

func TestSummariesAndRetraction(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s, ctx := open(t, place), t.Context()
		a, b := add(t, s, "fact a"), add(t, s, "fact b")
		alone := must(summarize(t, s, "fact alone", []string{a, a[:8]}))
		must(summarize(t, s, "fact both", []string{a, b}))
		top := must(summarize(t, s, "fact top", []string{alone}))
		if node := must(s.Why(ctx, top)); node.Level != 3 || len(node.RestsOn[0].Parents) != 1 {
			t.Errorf("top: %+v", node)
		}
		evidence := must(s.Why(ctx, a)).Parents[0]
		done := must(s.Retract(ctx, evidence, "wrong"))
		if !slices.Equal(texts(done.Hidden), []string{"fact a", "fact alone", "fact top"}) || !slices.Equal(texts(done.Weakened), []string{"fact both"}) {
			t.Errorf("hid %q, weakened %q", texts(done.Hidden), texts(done.Weakened))
		}
		wantRecall(t, s, "fact", "fact both", "fact b")
		for want, parents := range map[string][]string{
			"was retracted": {a}, "is evidence": {evidence}, "no record": {strings.Repeat("0", 64)}, "hexadecimal": {"abc"},
			"share a level": {b, must(summarize(t, s, "other", []string{b}))}, "is a gate": {must(s.Decline(ctx, "r", ""))},
		} {
			if _, err := summarize(t, s, "x", parents); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		}
		if !must(s.Retract(ctx, evidence, "")).Repeated {
			t.Error("a second retraction was recorded")
		}
		if done := must(s.Retract(ctx, b, "")); !slices.Equal(texts(done.Hidden), []string{"fact both", "other"}) {
			t.Errorf("hid %q", texts(done.Hidden))
		}
		wantRecall(t, s, "fact")
		wantSound(t, place, Current)
	})
}

func TestAmbiguousSHA(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s, seen := open(t, place), map[string]bool{}
		for {
			for _, sha := range must(s.Add(t.Context(), numbered(200, "m%d")...)) {
				if seen[sha[:4]] {
					if _, err := s.Why(t.Context(), sha[:4]); !errors.Is(err, ErrAmbiguousSHA) {
						t.Error(err)
					}
					return
				}
				seen[sha[:4]] = true
			}
		}
	})
}

func TestLaggingAndMissingProjections(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		old, gone := add(t, s, "note old"), add(t, s, "note gone")
		lagging(t, place, func(s *Store) {
			must(summarize(t, s, "note summary", []string{old, add(t, s, "note new")}))
			must(s.Retract(t.Context(), old, ""))
			must(s.log.Erase(t.Context(), 1, "", gone))
		})
		for _, standing := range []Standing{Behind, Absent} {
			wantSound(t, place, standing)
			wantRecall(t, s, "note", "note summary", "note new")
			add(t, s, "another")
			wantSound(t, place, Current)
			wantRecall(t, s, "note", "note summary", "note new")
			tamper(t, place, dropSchema)
		}
	})
}

func TestDrift(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		s := open(t, place)
		add(t, s, "alpha")
		add(t, s, "beta")
		for statement, want := range map[string]Difference{
			`UPDATE {records} SET text = 'x' WHERE seq = 3`:            {Seq: 3, Message: "in text"},
			`UPDATE {records} SET last_line = 7 WHERE seq = 2`:         {Seq: 2, Message: "in last_line"},
			`UPDATE {records} SET updates = FALSE WHERE seq = 4`:       {Seq: 4, Message: "in updates"},
			`DELETE FROM {records} WHERE seq = 5`:                      {Seq: 5, Message: "lacks this evidence"},
			`INSERT INTO {records} (seq, kind) VALUES (9, 'memory')`:   {Seq: 9, Message: "a row that did not come"},
			`DELETE FROM {edges} WHERE child = 6`:                      {Seq: 6, Message: "other parents"},
			`INSERT INTO {edges} VALUES (50, 0, 'x')`:                  {Seq: 50, Message: "an edge that did not come"},
			`DELETE FROM {words} WHERE word = 'beta'`:                  {Seq: 6, Message: "other words"},
			`UPDATE {words} SET word = 'x' WHERE word = 'alpha'`:       {Seq: 3, Message: "other words"},
			`UPDATE {words} SET count = count + 1 WHERE word = 'beta'`: {Seq: 1, Message: "index is damaged"},
		} {
			tamper(t, place, statement)
			if _, drift := inspectPlace(t, place); len(drift) != 1 || drift[0].Seq != want.Seq || !strings.Contains(drift[0].Message, want.Message) {
				t.Errorf("%s: %+v", statement, drift)
			}
			must(s.Rebuild(t.Context(), false))
			wantSound(t, place, Current)
		}
	})
}

func TestEraseLeavesNoBytes(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		const word = "zq7private9marker"
		holding := func() (files []string) {
			for path, data := range storedBytes(t, place) {
				if strings.Contains(data, word) {
					files = append(files, path)
				}
			}
			return files
		}
		s := open(t, place)
		must(s.Add(t.Context(), numbered(150, "before %d")...))
		shas := []string{add(t, s, "shared "+word), add(t, s, word+strings.Repeat(" long "+word, 900))}
		must(s.Add(t.Context(), numbered(300, "zq7 after zq7p%d")...))
		add(t, s, "shared too")
		must(s.Rebuild(t.Context(), false))
		if place.URL != "" {
			tamper(t, place, "ANALYZE")
		}
		for _, sha := range slices.Clone(shas) {
			shas = append(shas, must(s.Why(t.Context(), sha)).Parents[0])
		}
		if len(holding()) < 2 {
			t.Fatal("the search does not see the text where it is stored")
		}
		must(s.Erase(t.Context(), "personal data", shas...))
		if files := holding(); len(files) > 0 {
			t.Errorf("the text is still in %q", files)
		}
		wantRecall(t, s, "shared "+word, "shared too")
		if rows := must(s.Erase(t.Context(), "", shas[0])); !rows[0].Erased {
			t.Error("the second erasure found a text")
		}
		wantSound(t, place, Current)
	})
}

func TestMoveThereAndBack(t *testing.T) {
	t.Parallel()
	here, there := filePlace(t), postgresPlace(t)
	local, remote, ctx := openWith(t, here, Options{}), openWith(t, there, Options{}), t.Context()
	first := add(t, local, "moved first")
	must(local.Erase(ctx, "", add(t, local, "moved erased")))

	failing := openWith(t, there, Options{Fault: func(string) error { return errInjected }})
	if _, err := local.MoveTo(ctx, failing); !errors.Is(err, errInjected) {
		t.Fatal(err)
	}
	must(local.MoveTo(ctx, local))
	add(t, local, "after giving up")

	must(local.MoveTo(ctx, remote))
	if _, err := local.Add(ctx, memoryOf("fork")); err == nil || !strings.Contains(err.Error(), "was moved") {
		t.Errorf("the old copy took a write: %v", err)
	}
	second := add(t, remote, "moved second")
	must(remote.MoveTo(ctx, local))
	add(t, local, "home again")
	wantSound(t, there, Current)
	if memories := wantSound(t, here, Current); memories[first] == nil || memories[second] == nil {
		t.Error("a sha changed on the way")
	}
	wantRecall(t, local, "moved", "moved second", "moved first")

	stranger := open(t, filePlace(t))
	add(t, stranger, "another chain")
	if _, err := stranger.MoveTo(ctx, remote); err == nil {
		t.Error("a project was moved over another")
	}
	add(t, stranger, "still open")
}

func TestNamesStayInTheFolder(t *testing.T) {
	for _, name := range []string{"", ".", "..", "../x", "a/b", `a\b`, "/a", "c:a", ".git", "a.", "-a", "a b", "é", strings.Repeat("a", 65)} {
		if _, err := Open(Place{Root: t.TempDir(), Project: name}, Options{}); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	for _, link := range []string{".assay", Folder + "/p", Folder + "/p/" + LogName, Folder + "/p/" + LogName + ".sync"} {
		place := filePlace(t)
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(place.Root, link)), 0o777))
		testenv.Symlink(t, place.Root, link, t.TempDir())
		if _, err := Open(place, Options{}); err == nil {
			t.Errorf("the link %s was accepted", link)
		}
	}
}

func TestReadingLeavesNoTrace(t *testing.T) {
	place := Place{Root: filepath.Join(t.TempDir(), "odd ?name#%20"), Project: "p"}
	s := open(t, place)
	add(t, s, "kept")
	check(t, os.Chmod(place.Dir(), 0o555))
	t.Cleanup(func() { check(t, os.Chmod(place.Dir(), 0o755)) })
	before := storedBytes(t, place)
	view := must(OpenView(t.Context(), place))
	defer view.Close()
	rows := 0
	check(t, view.Rows(t.Context(), func(*Row) error { rows++; return nil }))
	wantRecall(t, s, "kept", "kept")
	if rows != 3 || !maps.Equal(before, storedBytes(t, place)) {
		t.Errorf("read %d rows, or changed the folder", rows)
	}
}

// The project in testdata was written by the first release. Never write it again.
func TestFormat1StillOpens(t *testing.T) {
	place := filePlace(t)
	check(t, os.CopyFS(place.Dir(), os.DirFS("testdata/format1")))
	s := open(t, place)
	for range 2 {
		if memories := wantSound(t, place, Current); len(memories) != 6 {
			t.Errorf("%d memories", len(memories))
		}
		wantRecall(t, s, "retrying", "The pool retries 3 times.", "The pool has 8 workers and retries 3 times.")
		wantRecall(t, s, "cafe server 東京", "The café's HTTPServer runs in 東京.")
		wantRecall(t, s, "backoff owner")
		summary := must(s.Recall(t.Context(), Query{Text: "workers retries", Limit: 1}))[0]
		if evidence := EvidenceBelow(summary); summary.Level != 2 || len(evidence) != 2 || evidence[0].Text != "MAX_RETRIES = 3" ||
			evidence[0].Source.String() != "pool.py:1" || len(evidence[0].Source.Commit) != 40 {
			t.Errorf("the summary: %+v", summary)
		}
		must(s.Rebuild(t.Context(), false))
	}
	add(t, s, "later")
	wantSound(t, place, Current)
}
