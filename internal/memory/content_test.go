package memory

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/token"
)

func TestContent(t *testing.T) {
	log := strings.Join([]string{
		memoryLine("s1", 2, "There are 8 workers and a 30 second limit.", "m1", "m2"),
		evidenceLine("e1", "workers = 8"),
		evidenceLine("e2", strings.Repeat("padding\n", windowSize/4)+"The limit is 30 seconds.") + memoryLine("m1", 1, "It has 8 workers.", "e1"),
		memoryLine("m2", 1, "The limit is 45 seconds.", "e2"),
		memoryLine("s2", 2, "The limit is 45 seconds.", "m2"),
		memoryLine("m3", 1, "It has 9 workers.", "e1") + `{"kind":"retract","target":"m3"}`,
		`{"kind":"evidence","sha":"e3"}` + memoryLine("m4", 1, "It has 9 workers.", "e1", "e3"),
		`{"kind":"evidence","sha":"e4","path":"worker_pool.py","text":"size = 8"}` + memoryLine("m5", 1, "`worker_pool.py` has 8.", "e4"),
	}, "\n")
	for name, input := range map[string]io.Reader{"file": strings.NewReader(log), "pipe": io.MultiReader(strings.NewReader(log))} {
		t.Run(name, func(t *testing.T) {
			result, err := CheckLog(input, Options{Content: true})
			if err != nil {
				t.Fatal(err)
			}
			wantFindings(t, result, "4 mem/unsupported 0 L1 m2 r log", "5 mem/unsupported 0 L2 s2 r log")
			if o := outcomeOf(result, RuleUnsupported.ID); o.Unchecked != 1 || !strings.Contains(o.Reason, "erased") {
				t.Errorf("%+v", o)
			}
		})
	}
}

func TestContentOfADeepChainIsAllChecked(t *testing.T) {
	const depth = 20_000 // its square is far beyond baseSteps
	lines := []string{evidenceLine("0", "It has 8 workers.")}
	for level := 1; level <= depth; level++ {
		lines = append(lines, memoryLine(fmt.Sprint(level), level, fmt.Sprintf("It has %d workers.", 8+level/depth), fmt.Sprint(level-1)))
	}
	wantFindings(t, verifyLines(t, Options{Content: true}, lines...), "20001 mem/unsupported 0 L20000 20000 r log")
}

// TestShortcutAcceptsNoMissingToken makes memories by cutting and changing their evidence.
func TestShortcutAcceptsNoMissingToken(t *testing.T) {
	words := strings.Fields(`the pool waits for of and to a a it runs with then stops The A about per cent seconds hours minus
		5 30 2024 1.5 8, 12. -4 $9 40% five twenty hundred million half first march May Ada Lovelace York. UN maxRetry max_size
		"red fox" 'tis Sam's “so so” ` + "`go vet`")
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return words[random.IntN([]int{15, 22, len(words)}[random.IntN(3)])] }
	accepted, wrong := 0, 0
	var s supportCheck
	for range 20_000 {
		evidence := make([]string, 1+random.IntN(20))
		for i := range evidence {
			evidence[i] = word()
		}
		text, from := strings.Join(evidence, " "), random.IntN(len(evidence))
		memory := evidence[from : from+1+random.IntN(len(evidence)-from)]
		for range random.IntN(3) {
			memory[random.IntN(len(memory))] = word()
		}
		claim := strings.Join(memory, " ")
		if s.prepare(claim); !s.copied([]Evidence{{Text: text}}) {
			continue
		}
		accepted++
		// The reader itself misses a token in a few passages that are copied whole.
		missing := slices.DeleteFunc(match.NewText(text).FindTokens(token.ReadClaim(claim)), match.Sighting.Holds)
		if len(missing) > 0 && !strings.Contains(text, missing[0].Text) {
			if wrong++; wrong < 10 {
				t.Errorf("%q lacks %q of %q", text, missing[0].Text, claim)
			}
		}
	}
	if accepted < 5000 {
		t.Errorf("only %d were accepted", accepted)
	}
}

func TestALargeLogIsWeighedWhereItsWriterDoubted(t *testing.T) {
	lines := []string{evidenceLine("e", "it retries"), memoryLine("old", 1, "it never retries", "e"),
		`{"kind":"memory","sha":"marked","level":"L1","run":"r","parents":["e"],"thin":true,"text":"it never retries"}`}
	wantFindings(t, verifyLines(t, Options{Content: true}, lines...), "2 mem/unsupported 0 L1 old r log", "3 mem/unsupported 0 L1 marked r log")
	for i := range mostWeighed {
		lines = append(lines, memoryLine(fmt.Sprint(i), 1, "it retries", "e"))
	}
	result := verifyLines(t, Options{Content: true}, lines...)
	if wantFindings(t, result, "3 mem/unsupported 0 L1 marked r log"); len(result.Summary.Sources[0].Notes) != 1 {
		t.Errorf("the report does not say what was passed over: %+v", result.Summary.Sources[0])
	}
}
