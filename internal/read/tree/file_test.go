package tree

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/read/text"
)

func decode(t *testing.T, raw string) *File {
	t.Helper()
	file, err := Decode("f", []byte(raw))
	must(t, err)
	return file
}

// savings gives the ways in which editors save text, made by another implementation.
func savings() map[string]func(string) (string, error) {
	return map[string]func(string) (string, error){
		"UTF-8":        unicode.UTF8.NewEncoder().String,
		"UTF-8 BOM":    unicode.UTF8BOM.NewEncoder().String,
		"UTF-16LE BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"UTF-16BE BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	}
}

func TestAnySavingDecodesAlikeAndIsRewrittenInKind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, encode := range savings() {
		alphabet, forms := []string{"a", "word ", "12", "\n", "é", "ü", "“", "€", "한", "😀", "ệ"}, []norm.Form{norm.NFC, norm.NFD}
		pick := func(most int) (text string) {
			for range random.IntN(most) {
				text += alphabet[random.IntN(len(alphabet))]
			}
			return text
		}
		for range 300 {
			lineEnd, form := []string{"\n", "\r\n", "\r"}[random.IntN(3)], forms[random.IntN(len(forms))]
			save := func(text string) string {
				raw, err := encode(strings.ReplaceAll(text, "\n", lineEnd))
				must(t, err)
				return raw
			}
			text := "The café is open\n"
			want := form.String(text)
			var edits []Edit
			for range random.IntN(4) {
				old, replacement, kept := pick(4), pick(4), "."+pick(6)
				edits = append([]Edit{{len(text), len(text) + len(old), replacement}}, edits...)
				text, want = text+old+kept, want+replacement+form.String(kept)
			}
			raw := save(form.String(text))
			file := decode(t, raw)
			equal(t, file.Text, text)
			equal(t, string(file.Raw()), raw)
			got, err := file.Rewrite(edits)
			if err != nil || string(got) != save(want) {
				t.Fatalf("%s: %q with %v\n got %q, %v\nwant %q", name, raw, edits, got, err, save(want))
			}
		}
	}
}

func TestDecodeOddText(t *testing.T) {
	for raw, want := range map[string]string{
		"": "", "\xef\xbb\xbf": "", "\xff\xfe": "",
		"café \x97 bar":            "café \ufffd bar",
		"\x93gr\xf6\xdfe\x94 \x80": "\ufffdgr\ufffd\ufffde\ufffd \ufffd",
		"A stray zero\n\x00":       "A stray zero\n\x00",
		"a\r\r\nb\n\rc":            "a\n\nb\n\nc",
		"\xff\xfea\x00b":           "a\ufffd",
	} {
		equal(t, decode(t, raw).Text, want)
	}
}

func TestDecodeRefuses(t *testing.T) {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("a", 64) + "\nsize 9\n"
	for raw, want := range map[string]error{
		"\x00": ErrBinary, "a\x00b\x00": text.ErrNoMark,
		pointer: ErrNotFetched, strings.ReplaceAll(pointer, "\n", "\r\n"): ErrNotFetched,
	} {
		if _, err := Decode("f", []byte(raw)); !errors.Is(err, want) {
			t.Errorf("%q: %v, want %v", raw, err, want)
		}
	}
}

func TestRewriteKeepsStrayBytesAndMixedLineEnds(t *testing.T) {
	file := decode(t, "é\x97\r\nx:1\ny\r")
	at := strings.Index(file.Text, "1")
	got, err := file.Rewrite([]Edit{{at, at + 1, "22"}})
	must(t, err)
	equal(t, string(got), "é\x97\r\nx:22\ny\r")
}

func TestRewriteKeepsEveryInvalidByte(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(of ...string) (raw string) {
		for range random.IntN(5) {
			raw += of[random.IntN(len(of))]
		}
		return raw
	}
	for range 1000 {
		before, after := pick("a", "\xe9 ", "\x93", "\r\n"), pick("b", "\xfc", "\x94 ", "\r\n")
		old, replacement := pick("1", "\xe0"), pick("2", "3")
		file := decode(t, "."+before+"<"+old+">"+after)
		start, end := strings.Index(file.Text, "<")+1, strings.Index(file.Text, ">")
		// The edit is of the place alone, or repeats all the text around it.
		for _, edit := range []Edit{{start, end, replacement}, {0, len(file.Text), file.Text[:start] + replacement + file.Text[end:]}} {
			got, err := file.Rewrite([]Edit{edit})
			must(t, err)
			equal(t, string(got), "."+before+"<"+replacement+">"+after)
		}
	}
}

func TestRewriteRefuses(t *testing.T) {
	for raw, edits := range map[string][]Edit{
		"overlap": {{0, 3, ""}, {2, 4, ""}}, "negative": {{-1, 0, ""}}, "past": {{0, 9, ""}}, "backward": {{2, 1, ""}},
		"é": {{1, 2, ""}}, "caf\xe9": {{0, 1, "한"}}, "a\rb\n": {{2, 3, ""}}, "é a\xe9b": {{3, 8, "b\ufffda"}},
	} {
		if got, err := decode(t, raw).Rewrite(edits); err == nil {
			t.Errorf("%q became %q", raw, got)
		}
	}
}

func TestLines(t *testing.T) {
	f := decode(t, "one\n\nsé x\n")
	equal(t, []string{f.Line(0), f.Line(1), f.Line(2), f.Line(3), f.Line(4)}, []string{"", "one", "", "sé x", ""})
	equal(t, []string{f.Lines(-1, 2), f.Lines(2, 99), f.Lines(3, 2)}, []string{"one\n", "\nsé x", ""})
	equal(t, []int{f.LineStart(0), f.LineStart(3), f.LineStart(4)}, []int{0, 5, 11})
	equal(t, []int{f.LineAt(-1), f.LineAt(3), f.LineAt(4), f.LineAt(5), f.LineAt(99)}, []int{1, 1, 2, 3, 3})
	equal(t, []int{f.Column(0), f.Column(5), f.Column(9)}, []int{1, 1, 4})
	empty := decode(t, "")
	equal(t, []int{f.LineCount(), decode(t, "a\nb").LineCount(), empty.LineCount(), empty.LineAt(0), empty.Column(0)}, []int{3, 2, 0, 1, 1})
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "e\u0301\x97", "\xff\xfea\x00\r\x00", "\x00a\xd8\x00", "\u1112\u1161\u11ab", "a" + strings.Repeat("\u0301", 40)} {
		f.Add([]byte(seed), 1)
	}
	f.Fuzz(func(t *testing.T, raw []byte, at int) {
		file, err := Decode("f", raw)
		if err != nil {
			return
		}
		if !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\r") {
			t.Fatalf("text %q", file.Text)
		}
		if same, err := file.Rewrite(nil); err != nil || !bytes.Equal(same, raw) {
			t.Fatalf("no edits gave %q, %v", same, err)
		}
		if edited, err := file.Rewrite([]Edit{{at, at, "x"}}); err == nil && len(edited) <= len(raw) {
			t.Fatalf("an insertion gave %q", edited)
		}
	})
}
