package txn

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/testenv"
)

func TestUndoRestoresEachCommitInTurn(t *testing.T) {
	dir := oldFolder(t)
	first := newRound(t, dir, Options{}, fix)
	must(t, first.Commit(first.base, first.next), first.Close())
	wantPicture(t, dir, first.after)
	kept, err := os.ReadFile(filepath.Join(dir, UndoPath(first.base, "edited.md")))
	if string(kept) != "old\r\n" {
		t.Errorf("undo storage holds %q: %v", kept, err)
	}
	if _, err := os.Stat(filepath.Join(dir, UndoPath(first.base, "same.md"))); err == nil {
		t.Error("a file that did not change is still stored")
	}

	second := newRound(t, dir, Options{}, writes(map[string]string{"same.md": "again\n"}))
	must(t, second.Commit(second.base, second.next), second.Commit(second.next, second.next), second.Close())
	for _, want := range []map[string]string{first.after, first.before} {
		_, err := Undo(dir)
		must(t, err)
		wantPicture(t, dir, want)
	}
	if _, err := Undo(dir); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("a third undo: %v", err)
	}
	if left, _ := os.ReadDir(filepath.Join(dir, objectsDir)); len(left) != 0 {
		t.Errorf("%d objects outlive their use", len(left))
	}
}

func TestEditsAreNeverOverwritten(t *testing.T) {
	for name, edit := range map[string]func(testing.TB, string){
		"edited.md":    writes(map[string]string{"edited.md": "OLD\r\n"}),
		"gone/file.md": writes(map[string]string{"gone/file.md": "mine\n"}),
		"new-empty":    writes(map[string]string{"new-empty": "mine\n"}),
		"to-file":      writes(map[string]string{"to-file/mine.md": "mine\n"}),
		"run.sh":       func(tb testing.TB, dir string) { tb.Helper(); must(tb, os.Remove(dir+"/run.sh")) },
	} {
		t.Run(name, func(t *testing.T) {
			if name == "run.sh" {
				needUnix(t)
			}
			dir := oldFolder(t)
			r := newRound(t, dir, Options{}, fix)
			edit(t, dir)
			want := picture(t, dir)
			conflict, ok := errors.AsType[*ConflictError](r.Commit(r.base, r.next))
			if !ok || !slices.Equal(conflict.Paths, []string{name}) {
				t.Fatalf("got %v", conflict)
			}
			must(t, r.Close())
			wantPicture(t, dir, want)
			if saved, err := os.ReadFile(conflict.Saved + "/edited.md"); string(saved) != "new\r\n" {
				t.Errorf("saved %q: %v", saved, err)
			}
		})
	}
}

func TestOtherEditsSurviveCommitAndUndo(t *testing.T) {
	dir := oldFolder(t)
	r := newRound(t, dir, Options{}, fix)
	testenv.Write(t, dir, map[string]string{"same.md": "mine\n", "gone/mine.md": "mine\n"})
	want := picture(t, dir)
	must(t, r.Commit(r.base, r.next))

	testenv.Write(t, dir, map[string]string{"edited.md": "later\n"})
	if _, err := r.Undo(); err == nil || !strings.Contains(err.Error(), `"edited.md" changed meanwhile`) {
		t.Fatalf("undo over an edit: %v", err)
	}
	testenv.Write(t, dir, map[string]string{"edited.md": "new\r\n"})
	_, err := r.Undo()
	must(t, err)
	wantPicture(t, dir, want)
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	outside := t.TempDir()
	testenv.Write(t, outside, map[string]string{"file.md": "gone\n"})
	want := picture(t, outside)

	dir := oldFolder(t)
	r := newRound(t, dir, Options{}, writes(map[string]string{"gone/added.md": "new\n", "gone/file.md": "new\n"}))
	must(t, os.RemoveAll(dir+"/gone"))
	testenv.Symlink(t, dir, "gone", outside)
	if conflict, ok := errors.AsType[*ConflictError](r.Commit(r.base, r.next)); !ok || len(conflict.Paths) != 2 {
		t.Errorf("got %v", conflict)
	}
	for _, name := range []string{".assay", StateDir, objectsDir, lockFile, txnlog.JournalFile} {
		dir := t.TempDir()
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		testenv.Symlink(t, dir, name, outside)
		if _, err := Open(dir, Options{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s as a link: %v", name, err)
		}
	}
	wantPicture(t, outside, want)
}

func TestAPlanHoldsOnlyTheFoldersOwnPaths(t *testing.T) {
	w := open(t, t.TempDir(), Options{})
	for _, name := range []string{"../x", "/x", ".git/config", "a/.GIT/x", ".assay/x", "a//b", "."} {
		digest, err := w.objects.putPlan([]Change{{Path: name, New: Entry{Kind: Folder}}})
		must(t, err)
		if _, err := w.objects.plan(digest); err == nil {
			t.Errorf("a plan may write %s", name)
		}
		if _, err := w.With(&Version{}, name, nil); err == nil {
			t.Errorf("a version may hold %s", name)
		}
	}
	odd := []Change{{"a\xff%41?#", Entry{Path: "a\xff%41?#"}, Entry{Path: "a\xff%41?#", Kind: Folder}}}
	digest, err := w.objects.putPlan(odd)
	must(t, err)
	if read, err := w.objects.plan(digest); !slices.Equal(read, odd) {
		t.Errorf("read %v: %v", read, err)
	}
}

func TestReadOnlyFolders(t *testing.T) {
	needUnix(t)
	dir := oldFolder(t)
	must(t, os.Chmod(dir+"/gone", 0o555), os.Chmod(dir, 0o555))
	t.Cleanup(func() { must(t, os.Chmod(dir+"/gone", 0o755)) })
	if _, err := Open(dir, Options{}); !errors.Is(err, ErrReadOnly) {
		t.Errorf("open: %v", err)
	}
	must(t, os.Chmod(dir, 0o755))
	r := newRound(t, dir, Options{}, fix)
	if err := r.Commit(r.base, r.next); !errors.Is(err, ErrReadOnly) {
		t.Errorf("commit: %v", err)
	}
	wantPicture(t, dir, r.before)
}

func TestASecondLoopIsRefused(t *testing.T) {
	top := t.TempDir()
	testenv.Write(t, top, map[string]string{"run/inner/a.md": "a\n", "beside/a.md": "a\n"})
	first := open(t, top+"/run", Options{})
	for _, dir := range []string{top, top + "/run", top + "/run/inner"} {
		if _, err := Open(dir, Options{}); !errors.Is(err, ErrBusy) {
			t.Errorf("%s: %v", dir, err)
		}
	}
	must(t, open(t, top+"/beside", Options{}).Close(), first.Close(), open(t, top, Options{}).Close())
}

func TestAStaleWorkerChangesNothing(t *testing.T) {
	dir := oldFolder(t)
	var faults breaker
	r := newRound(t, dir, faults.options(), fix)
	other := journal.OpenFile(JournalPath(dir), journal.Options{})
	// The takeover comes after the kernel has chosen to apply, just before the effect.
	fenced := false
	faults.set(func(_ int, step string) error {
		if !fenced && step == "create folder" && Unfinished(dir) {
			_, err := other.Fence(t.Context(), "takeover")
			must(t, err)
			fenced = true
		}
		return nil
	})
	if err := r.Commit(r.base, r.next); !errors.Is(err, journal.ErrStaleEpoch) {
		t.Fatalf("got %v", err)
	}
	wantPicture(t, dir, r.before)
	must(t, r.Close())
	if recovery, err := Recover(dir); !recovery.Finished {
		t.Fatalf("%v: %v", recovery, err)
	}
	wantPicture(t, dir, r.after)
}

func TestANewerFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	w := open(t, dir, Options{})
	must(t, w.append(journal.Entry{Kind: "txn/begun", Fields: txnlog.Fields{Format: txnlog.Format + 1}}), w.release())
	if _, err := Open(dir, Options{}); !errors.Is(err, txnlog.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestACommitKeepsACLs(t *testing.T) {
	testenv.Need(t, "setfacl")
	dir := oldFolder(t)
	edited := filepath.Join(dir, "edited.md")
	if out, err := exec.CommandContext(t.Context(), "setfacl", "-m", "u:65534:rw", edited).CombinedOutput(); err != nil {
		t.Skipf("this file system has no ACLs: %s", out)
	}
	r := newRound(t, dir, Options{}, writes(map[string]string{"edited.md": "new\n"}))
	must(t, r.Commit(r.base, r.next), r.Close())
	wantPicture(t, dir, r.after)
	if acl, err := exec.CommandContext(t.Context(), "getfacl", "-n", edited).Output(); !strings.Contains(string(acl), "user:65534:rw-") {
		t.Errorf("the ACL is now %s: %v", acl, err)
	}
}
