package rerun

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCaptureIgnoresHowWritesAreSplit(t *testing.T) {
	data := bytes.Repeat([]byte("a line\n"), blockSize)
	whole := &capture{from: blockSize, to: blockSize + windowSize}
	split := *whole
	_, _ = whole.Write(data)
	random := rand.New(rand.NewPCG(1, 2))
	for rest := data; len(rest) > 0; {
		n, _ := split.Write(rest[:min(len(rest), random.IntN(blockSize))])
		rest = rest[n:]
	}
	if !sameBytes(whole, &split) || len(split.blocks) != 7 || split.linesBefore != blockSize/7 {
		t.Errorf("%d blocks, and %d lines before the window", len(split.blocks), split.linesBefore)
	}
	if !slices.Equal(split.window, data[blockSize:blockSize+windowSize]) {
		t.Error("the window holds other bytes")
	}
}

func TestExcerptShowsTheDifferenceInWholeCharacters(t *testing.T) {
	for lead := range 100 {
		before := strings.Repeat("€", lead)
		got := excerpt(before+"X"+strings.Repeat("€", 100), len(before))
		if !strings.Contains(got, "X") || !utf8.ValidString(got) || len(got) > excerptSize+len("......") {
			t.Errorf("after %d characters: %q", lead, got)
		}
	}
}
