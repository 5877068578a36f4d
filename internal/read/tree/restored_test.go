package tree

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestRestored(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	for _, name := range []string{filepath.Join(dir, "kept.go"), filepath.Join(dir, "edited.go"), filepath.Join(outside, "private.go")} {
		if err := os.WriteFile(name, []byte("now"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(outside, filepath.Join(dir, "linked")); err != nil {
		t.Skip(err)
	}
	now, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer now.Close()
	then := now.Restored(map[string][]byte{"edited.go": []byte("then"), "gone/deep/a.go": []byte("then"), "linked/b.go": nil})
	want := map[string]string{"edited.go": "then", "gone/deep/a.go": "then", "kept.go": "now", "linked/b.go": ""}
	if files := then.Files(); !slices.Equal(files, []string{"edited.go", "gone/deep/a.go", "kept.go", "linked/b.go"}) {
		t.Errorf("files: %q", files)
	}
	scanner := then.Scanner(100)
	defer scanner.Close()
	for name, text := range want {
		if file, err := then.Read(name); err != nil || file.Text != text || string(scanner.Read(name)) != text {
			t.Errorf("%s: %v, %v", name, file, err)
		}
	}
	if then.Stat("gone/deep") != Directory || then.Stat("linked/private.go") != Missing {
		t.Error("a folder that was put back must hold only what was put in it")
	}
	_ = then.Close()
	if file, err := now.Read("edited.go"); err != nil || file.Text != "now" || now.Stat("gone") != Missing {
		t.Errorf("the work tree has changed: %v, %v", file, err)
	}
}
