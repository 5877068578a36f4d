package text

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSearch(t *testing.T) {
	folded := Wildcard{ASCII: "e", Spelt: []string{"ss"}, Optional: true}
	for _, c := range []struct {
		w               Wildcard
		s, needle, want string // "?" is Unknown
	}{
		{Wildcard{}, "aaa", "aa", "[aa aa]"},
		{Wildcard{}, "café caf? cafe caf", "café", "[café caf?]"},
		{Wildcard{}, "café caf? cafe caf", "caf?", "[café caf?]"},
		{Wildcard{}, "élan ?lan plan", "?lan", "[élan ?lan]"},
		{Wildcard{}, "4?0", "400", "[]"},
		{Wildcard{}, "ﬁn ?n", "ﬁn", "[ﬁn ?n]"},
		{Wildcard{}, "?????? x", "привет", "[]"},
		{Wildcard{}, "привет x", "?????? x", "[]"},
		{folded, "strasse strae strxe", "stra?e", "[strasse strae]"},
		{folded, "?the?end", "theend", "[the?end]"},
		{Wildcard{Padded: true}, "café au", "caf?au", "[café au]"},
		{folded, "ab" + strings.Repeat("?", 200) + "x", "ab" + strings.Repeat("?", 100) + "y", "[]"},
	} {
		s, got := strings.ReplaceAll(c.s, "?", Unknown), []string{}
		for start, end := range c.w.Search(s, strings.ReplaceAll(c.needle, "?", Unknown), func(int) bool { return true }) {
			got = append(got, strings.ReplaceAll(s[start:end], Unknown, "?"))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%q in %q: %v, want %s", c.needle, c.s, got, c.want)
		}
	}
}

func TestDecodeAgreesWithTheReader(t *testing.T) {
	for raw, want := range map[string]string{
		"": "", "a": "a", Mark + "gr\xf6\xdfe": "gr" + Unknown + Unknown + "e", "\xff\xfea\x00": "a", "\xfe\xff\x00a\xd8\x00\x00b": "a" + Unknown + "b",
	} {
		streamed, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(raw))))
		if got := Decode([]byte(raw)); got != want || err != nil || Valid(string(streamed)) != want {
			t.Errorf("%q is %q, and streamed %q, %v", raw, got, streamed, err)
		}
	}
}
