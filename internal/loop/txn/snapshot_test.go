package txn

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestWhatVersionsLeaveOut(t *testing.T) {
	testenv.Need(t, "git")
	dir := t.TempDir()
	testenv.Commit(t, dir, map[string]string{"a.md": "a\n", "build/tracked.md": "t\n"})
	testenv.Commit(t, dir, map[string]string{".gitignore": "build/\n*.log\n"})
	testenv.Write(t, dir, map[string]string{
		"build/out.md": "o\n", "build/inner/x.log": "x\n", "x.log": "x\n", "web/node_modules/m/i.js": "m\n", "lib/.git/HEAD": "h\n",
		"run/00-recon-plan.md": "p\n", "run/capture.log": "c\n",
	})
	status := testenv.Git(t, dir, "status", "--porcelain")
	r := newRound(t, dir, Options{}, writes(map[string]string{"x.log": "fixer\n", ".assay/planted": "p\n", ".git/config": "c\n"}))
	if want := []string{".gitignore", "a.md", "build/tracked.md", "run/00-recon-plan.md", "run/capture.log"}; !slices.Equal(r.base.files(), want) {
		t.Errorf("the version holds %q", r.base.files())
	}
	if r.next.ID != r.base.ID {
		t.Errorf("changes %v", Diff(r.base, r.next))
	}
	if now := testenv.Git(t, dir, "status", "--porcelain"); now != status {
		t.Errorf("git sees the state:\n%s", now)
	}
	must(t, r.Close())
	ignored := dir + "/build/inner"
	if files := snapshot(t, open(t, ignored, Options{}), ignored).files(); len(files) != 1 {
		t.Errorf("an ignored folder that was named holds %q", files)
	}
}

func TestLinks(t *testing.T) {
	dir := oldFolder(t)
	testenv.Symlink(t, dir, "mine", "../elsewhere")
	r := newRound(t, dir, Options{}, fix)
	must(t, r.Commit(r.base, r.next))
	wantPicture(t, dir, r.after)
	for name, leave := range map[string]func(){
		"left": func() { testenv.Symlink(t, r.copyDir, "left", "same.md") },
		"mine": func() { must(t, os.Remove(r.copyDir+"/mine")) },
	} {
		leave()
		_, err := r.Snapshot(r.copyDir)
		if leftover, ok := errors.AsType[*LeftoverError](err); !ok || leftover.Path != name {
			t.Errorf("%s: %v", name, err)
		}
		must(t, r.Checkout(r.next, r.copyDir))
		wantPicture(t, r.copyDir, r.after)
	}
}

func TestCopies(t *testing.T) {
	dir := oldFolder(t)
	var faults breaker
	r := newRound(t, dir, faults.options(), fix)
	wantPicture(t, dir, r.before)
	must(t, r.Checkout(r.base, r.copyDir))
	wantPicture(t, r.copyDir, r.before)

	faults.set(func(int, string) error { return errors.New("wrote something") })
	must(t, r.Checkout(r.base, r.copyDir))
	if snapshot(t, r.Workspace, r.copyDir).ID != r.base.ID {
		t.Error("an unchanged copy is another version")
	}
	faults.set(nil)

	testenv.Write(t, r.copyDir, map[string]string{"same.md": "SAME\n"})
	changed := snapshot(t, r.Workspace, r.copyDir)
	for v, want := range map[*Version]string{r.base: "same\n", changed: "SAME\n"} {
		if content, err := r.Read(v, "same.md"); string(content) != want {
			t.Errorf("read %q, want %q: %v", content, want, err)
		}
	}
	for _, taken := range []string{dir, oldFolder(t)} {
		if r.Checkout(r.next, taken) == nil {
			t.Errorf("%s was overwritten", taken)
		}
	}
}

func TestWithAddsAFileAndItsFolders(t *testing.T) {
	dir := oldFolder(t)
	w := open(t, dir, Options{})
	base := snapshot(t, w, dir)
	next, err := w.With(base, "a/b/c.md", []byte("c\n"))
	must(t, err)
	must(t, w.Commit(base, next))
	if changes := Diff(next, snapshot(t, w, dir)); len(changes) != 0 || len(Diff(base, next)) != 3 {
		t.Errorf("the folder differs by %v", changes)
	}
}

// files lists the paths of the regular files, sorted.
func (v *Version) files() (names []string) {
	for _, e := range v.Entries {
		if e.Kind == File {
			names = append(names, e.Path)
		}
	}
	return names
}
