package testenv

import "testing"

type outcome struct {
	testing.TB
	first string
}

func (o *outcome) Fatalf(string, ...any) { o.first += "fail " }
func (o *outcome) Skipf(string, ...any)  { o.first += "skip " }

func TestNeedSkipsExceptInCI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for ci, want := range map[string]string{"": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		got := &outcome{TB: t}
		Need(got, "git")
		if len(got.first) < len(want) || got.first[:len(want)] != want {
			t.Errorf("CI=%q: %q, want %s", ci, got.first, want)
		}
	}
}

func TestCommitIsRepeatable(t *testing.T) {
	files := map[string]string{"a/b.txt": "b\n"}
	first := Commit(t, t.TempDir(), files)
	t.Setenv("GIT_AUTHOR_NAME", "other")
	t.Setenv("GIT_DIR", t.TempDir())
	if second := Commit(t, t.TempDir(), files); first != second || len(first) != 40 {
		t.Errorf("commits %q and %q", first, second)
	}
}
