package memory

import (
	"fmt"
	"strings"
	"testing"
)

// TestFindingsOfALargeLogKeepTheirNames spans many read buffers, and many of the chunks that are freed early.
func TestFindingsOfALargeLogKeepTheirNames(t *testing.T) {
	const count = 3 * columnChunk
	sha := func(i int) string { return fmt.Sprintf("%064x", i) }
	var lines []string
	for i := range count {
		lines = append(lines, evidenceLine(sha(i), strings.Repeat("x", i%100)))
	}
	findings := verifyLines(t, Options{}, lines...).Findings
	if len(findings) != count {
		t.Fatalf("got %d findings, want %d", len(findings), count)
	}
	for i, f := range findings {
		if data := DataOf(f); f.Line != i+1 || data.SHA != sha(i) || data.Run != "r" {
			t.Fatalf("finding %d is on line %d with %+v", i, f.Line, data)
		}
	}
}

func TestOnlyItsOwnEvidenceSettlesAMemoryEarly(t *testing.T) {
	const claim = "It has 8 workers."
	wantFindings(t, verifyLines(t, Options{Content: true},
		evidenceLine("e1", "It has 9 workers."), evidenceLine("e2", claim),
		memoryLine("m1", 1, claim, "e1"), memoryLine("m2", 1, claim, "e2"), memoryLine("m3", 1, "It has 9 workers.", "e2"),
	), "3 mem/unsupported 0 L1 m1 r log", "5 mem/unsupported 0 L1 m3 r log")
}
