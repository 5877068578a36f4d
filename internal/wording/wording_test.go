package wording

import (
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	for i, c := range []struct{ got, want string }{
		{Plural(0, "file"), "0 files"},
		{Plural(1, "file"), "1 file"},
		{Plural(21, "open question"), "21 open questions"},
		{List([]string{"a"}, 1, 2), "a"},
		{List([]string{"a", "b"}, 2, 2), "a and b"},
		{List([]string{"a", "b", "c"}, 9, 2), "a, b and 7 more"},
		{OneLine(" a\r\n\tb\u00a0c "), "a b c"},
		{Clip("été", 3), "été"},
		{Clip("étés", 3), "été…"},
		{Clip(strings.Repeat("𝄞", 3), 3), "𝄞𝄞𝄞"},
		{Clip(strings.Repeat("𝄞", 9), 3), "𝄞𝄞𝄞…"},
		{Clip("a\xffb", 3), "a\ufffdb"},
		{ClipBytes("été", 5), "été"},
		{ClipBytes("été", 4), "ét…"},
		{ClipBytes("été", 1), "…"},
		{ClipLine(" a\n été ", 7), "a été"},
		{ClipLine("a\n été", 6), "a ét…"},
		{ClipLine("ab cd", 2), "ab …"},
		{Fit("été", 3), "été"},
		{Fit("étés", 3), "ét…"},
		{Head("été", 4), "ét"},
		{Head("été", 9), "été"},
		{Tail("été", 4), "té"},
		{Tail("été", 9), "été"},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %q, want %q", i, c.got, c.want)
		}
	}
}
