package cite

import "testing"

func FuzzTarget(f *testing.F) {
	for _, seed := range []string{"a/b.go:1-2,5", `C:\a\b.go#L1-L2`, "a.py::B.c", "https://github.com/a/b/blob/main/c%20d.go#L3", "file:///a/b.md#c", "a.go:99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plain, spelt, length := parseTarget(text)
		if length > len(text) || spelt.path.End > len(text) {
			t.Errorf("read past the end: %d, %v", length, spelt)
		}
		linked, _, _ := parseLink(text)
		for _, r := range append(plain.lines, linked.lines...) {
			if r.From < 1 || r.To < r.From {
				t.Errorf("lines %v", r)
			}
		}
	})
}
