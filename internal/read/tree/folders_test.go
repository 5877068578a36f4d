package tree

import (
	"strings"
	"testing"
)

func TestUnder(t *testing.T) {
	files := strings.Fields("a.go a/b.go a/c/d.go a0/e.go")
	for dir, want := range map[string]string{".": "a.go a/b.go a/c/d.go a0/e.go", "a": "a/b.go a/c/d.go", "a/c": "a/c/d.go", "a/b.go": "", "z": ""} {
		if got := strings.Join(Under(dir, files), " "); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestInFolder(t *testing.T) {
	for path, want := range map[string]bool{"old/a": true, "a/old/b": true, "a/old": false, "bold/a": false, "x/.cargo/git/a": true, ".cargo/a": false} {
		if got := InFolder(path, "old .cargo/git"); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}
