package tree

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestMount(t *testing.T) {
	for _, at := range []string{"docs", "."} {
		dir, other := t.TempDir(), t.TempDir()
		testenv.Write(t, dir, files{"assay.toml": "real"})
		testenv.Write(t, filepath.Join(dir, at), files{"a.md": "real", "gone.md": "real", "kept.log": "real", ".assay/state": "real"})
		testenv.Write(t, other, files{"a.md": "copy", "new/b.md": "copy", ".assay/state": "copy", "assay.toml": "copy"})
		mounted, err := Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer mounted.Close()
		if mounted.Mount("nowhere", other) == nil {
			t.Error("a folder that does not exist was mounted over")
		}
		if err := mounted.Mount(at, other, "kept.log"); err != nil {
			t.Fatal(err)
		}
		for name, want := range (files{
			"assay.toml": "real", join(at, "a.md"): "copy", join(at, "new/b.md"): "copy", join(at, "kept.log"): "real", join(at, ".assay/state"): "real",
		}) {
			if file, err := mounted.Read(name); err != nil || file.Text != want || !slices.Contains(mounted.Files(), name) {
				t.Errorf("%s at %s: %v, %v; listed: %v", name, at, file, err, mounted.Files())
			}
		}
		equal(t, mounted.Stat(join(at, "gone.md")), Missing)
	}
}
