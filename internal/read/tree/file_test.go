package tree

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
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
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String,
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String,
		"UTF-16LE BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"UTF-16BE BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
		"Windows-1252": charmap.Windows1252.NewEncoder().String,
	}
}

func TestAnySavingDecodesAlikeAndIsRewrittenInKind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, encode := range savings() {
		alphabet, forms := []string{"a", "word ", "12", "\n", "é", "ü", "“", "€", "한", "😀", "ệ"}, []norm.Form{norm.NFC, norm.NFD}
		if name == "Windows-1252" {
			alphabet, forms = alphabet[:6], forms[:1]
		}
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
	chinese := "这是一个没有字节顺序标记的文件。\n"
	utf16, err := savings()["UTF-16LE"](chinese)
	must(t, err)
	for raw, want := range map[string]string{
		"": "", "\xef\xbb\xbf": "", "\xff\xfe": "", utf16: chinese,
		"café \x97 bar":        "café — bar",
		"\x93CAF\xc9\x94 \x80": "“CAFÉ” €",
		"A stray zero\n\x00":   "A stray zero\n\x00",
		"a\r\r\nb\n\rc":        "a\n\nb\n\nc",
		"\xff\xfea\x00b":       "a\ufffd",
	} {
		equal(t, decode(t, raw).Text, want)
	}
}

func TestDecodeRefuses(t *testing.T) {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("a", 64) + "\nsize 9\n"
	for raw, want := range map[string]error{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": ErrBinary, "\x01\x00\x02\x00": ErrBinary, "\x00": ErrBinary,
		"some\x00text here\n": ErrBinary, "%PDF-1.7\n": ErrBinary, "\xff\xfe\x00\x00a\x00\x00\x00": ErrBinary,
		"A zero byte before the line end\x00\n": ErrBinary, "one\ntwo\nthree\n\x00\x01": ErrBinary, "An even count of bytes\x00\n": ErrBinary,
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

func TestRewriteRefuses(t *testing.T) {
	for raw, edits := range map[string][]Edit{
		"overlap": {{0, 3, ""}, {2, 4, ""}}, "negative": {{-1, 0, ""}}, "past": {{0, 9, ""}}, "backward": {{2, 1, ""}},
		"é": {{1, 2, ""}}, "caf\xe9": {{0, 1, "한"}}, "a\rb\n": {{2, 3, ""}},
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
