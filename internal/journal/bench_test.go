package journal_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
)

// grown gives a log of n records of about 700 bytes.
func grown(b *testing.B, n int) place {
	p := newFile(b)
	log := p.open(b)
	entry := journal.Entry{Kind: "note", Fields: struct{ Run, Path string }{"r1", "internal/journal/log.go"}, Text: strings.Repeat("some words ", 20)}
	for range n / 1000 {
		_, err := log.Append(b.Context(), journal.FirstEpoch, func(tx *journal.Tx) (err error) {
			for i := 0; i < 1000 && err == nil; i++ {
				_, err = tx.Add(entry)
			}
			return err
		})
		check(b, err)
	}
	return p
}

func BenchmarkLog(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		p := grown(b, n)
		b.Run(fmt.Sprint("verify/", n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				file, err := os.Open(string(p))
				check(b, err)
				result, err := new(journal.Verifier).Verify(file)
				if err != nil || result.Tip.Seq != uint64(n) {
					b.Fatal(result, err)
				}
				size, _ := file.Seek(0, io.SeekCurrent)
				b.SetBytes(size)
				check(b, file.Close())
			}
		})
		b.Run(fmt.Sprint("append/", n), func(b *testing.B) {
			for log := p.open(b); b.Loop(); {
				add(b, log, "text")
			}
		})
	}
}
