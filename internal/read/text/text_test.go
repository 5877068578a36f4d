package text

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func wide(s string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	raw, _ := unicode.UTF16(order, mark).NewEncoder().String(s)
	return raw
}

func TestLinesAreThoseOfTheText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		limit, all := 2+random.IntN(12), ""
		for range random.IntN(40) {
			all += []string{"a", "bcd", "é", "😀", "\r", "\n", "\n"}[random.IntN(7)]
		}
		raw := []string{all, wide(all, unicode.LittleEndian, unicode.UseBOM), wide(all, unicode.BigEndian, unicode.UseBOM)}[random.IntN(3)]
		deliver := []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader}[random.IntN(3)]
		lines := NewLines(deliver(strings.NewReader(raw)), limit)
		offset, number := random.IntN(len(all)+1)*random.IntN(2), 0
		if !lines.Skip(int64(offset)) || lines.Recoded != (raw != all) {
			t.Fatalf("%q: cannot skip %d, or Recoded is %v", raw, offset, lines.Recoded)
		}
		for whole := range strings.Lines(all[offset:]) {
			if n := random.IntN(limit); string(lines.Peek(n)) != all[offset:min(len(all), offset+n)] {
				t.Fatalf("%q: %d bytes at %d are %q", raw, n, offset, lines.Peek(n))
			}
			bare, ended := strings.CutSuffix(whole, "\n")
			size, long := len(whole), len(bare) > limit
			if number++; long {
				bare, whole = "", ""
			}
			got, ok := lines.Next()
			if !ok || string(got.Bytes) != bare || string(got.Whole()) != whole || got.Number != number || got.Offset != int64(offset) || got.Ended != ended || got.TooLong != long {
				t.Fatalf("%q with limit %d: line %d is %+v, %v", raw, limit, number, got, ok)
			}
			offset += size
		}
		if got, ok := lines.Next(); ok || lines.Err() != nil || lines.Offset() != int64(len(all)) || lines.Skip(1) {
			t.Fatalf("%q ends with %+v, %v", raw, got, lines.Err())
		}
	}
}

func TestAFailedReadIsNoEndOfInput(t *testing.T) {
	broken := errors.New("broken")
	for _, raw := range []string{"one\ntw", wide("one\ntw", unicode.LittleEndian, unicode.UseBOM)} {
		lines := NewLines(iotest.DataErrReader(io.MultiReader(strings.NewReader(raw), iotest.ErrReader(broken))), 99)
		first, _ := lines.Next()
		if string(first.Bytes) != "one" {
			t.Errorf("%q starts with %q", raw, first.Bytes)
		}
		if _, ok := lines.Next(); ok || !errors.Is(lines.Err(), broken) {
			t.Errorf("%q: a second line is %v, and the error %v", raw, ok, lines.Err())
		}
	}
}

func TestCheck(t *testing.T) {
	for raw, want := range map[string]error{
		"": nil, "caf\xe9": nil, "A stray zero\n\x00": nil, wide("a café\n", unicode.BigEndian, unicode.UseBOM): nil,
		wide("“A café”\n", unicode.LittleEndian, unicode.IgnoreBOM): ErrNoMark, wide("a\n\n\nb", unicode.BigEndian, unicode.IgnoreBOM): ErrNoMark,
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": ErrBinary, "\x01\x00\x02\x00": ErrBinary, "\x00": ErrBinary,
		"some\x00text here\n": ErrBinary, "%PDF-1.7\n": ErrBinary, "\xff\xfe\x00\x00a\x00\x00\x00": ErrBinary,
		"A zero byte before the line end\x00\n": ErrBinary, "one\ntwo\nthree\n\x00\x01": ErrBinary,
	} {
		if err := Check([]byte(raw)); !errors.Is(err, want) {
			t.Errorf("%q: %v, want %v", raw, err, want)
		}
	}
}
