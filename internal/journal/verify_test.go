package journal_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/testenv"
)

func wantBreak(t *testing.T, what string, result journal.Result, line int) {
	t.Helper()
	if result.Break == nil || result.Break.Line != line {
		t.Fatalf("%s: %+v with %v, want a break at line %d", what, result, result.Break, line)
	}
}

func TestEachByteFlipped(t *testing.T) {
	t.Parallel()
	content, _ := sample(t)
	for at, was := range content {
		line := 1 + bytes.Count(content[:at], []byte("\n"))
		for _, now := range []byte{was ^ 1, was ^ 2, was ^ 4, was ^ 8, was ^ 16, was ^ 32, was ^ 64, was ^ 128, '\n', '"', '}'} {
			damaged := slices.Clone(content)
			if damaged[at] = now; now != was {
				line := line
				if now == '\n' && (at == 0 || content[at-1] == '\n') {
					line++ // the record now starts after a blank line
				}
				wantBreak(t, fmt.Sprintf("byte %d from %q to %q", at, was, now), verify(t, damaged), line)
				if !journal.Sniff(damaged) {
					t.Fatalf("byte %d from %q to %q disguises the log", at, was, now)
				}
			}
		}
	}
}

func TestEachLineDroppedDoubledOrSwapped(t *testing.T) {
	content, tip := sample(t)
	lines := slices.Collect(bytes.Lines(content))
	last := len(lines) - 1
	for i, line := range lines {
		wantBreak(t, "doubled", verify(t, bytes.Join(slices.Insert(slices.Clone(lines), i, line), nil)), i+2)
		for j := i + 1; j <= last; j++ {
			swapped := slices.Clone(lines)
			swapped[i], swapped[j] = swapped[j], swapped[i]
			wantBreak(t, "swapped", verify(t, bytes.Join(swapped, nil)), i+1)
		}
		if i < last {
			wantBreak(t, "dropped", verify(t, bytes.Join(slices.Delete(slices.Clone(lines), i, i+1), nil)), i+1)
		}
		cut := verify(t, bytes.Join(lines[:i], nil), tip)
		if len(cut.Contradicted) != 1 || cut.Contradicted[0].Line != i+1 {
			t.Errorf("cut off at line %d: %+v", i+1, cut)
		}
	}
	rewritten, _ := sample(t)
	if result := verify(t, rewritten, tip); result.Break != nil || len(result.Contradicted) != 1 || result.Contradicted[0].Line != last+1 {
		t.Errorf("rewritten: %+v", result)
	}
}

// withoutText drops a text as erasure would, but leaves no record of it.
func withoutText(content []byte, text string) []byte {
	end := bytes.Index(content, []byte(text+`"}`))
	return slices.Concat(content[:bytes.LastIndex(content[:end], []byte(`,"salt"`))], content[end+len(text)+1:])
}

func TestTextAndErasureMustAgree(t *testing.T) {
	log := newFile(t).open(t)
	records := add(t, log, "first", "second")
	before := bytesOf(t, log)
	wantBreak(t, "dropped", verify(t, withoutText(before, "second")), 2)
	erasure, err := log.Erase(t.Context(), journal.FirstEpoch, "", records[0].Sha)
	check(t, err)
	wantBreak(t, "dropped beside an erasure", verify(t, withoutText(bytesOf(t, log), "second")), 2)
	wantBreak(t, "put back", verify(t, slices.Concat(before, erasure[0].Line)), 3)
}

func TestSniffLeavesOtherFiles(t *testing.T) {
	for _, other := range []string{"", "# Notes", `{"kind":"gate"}`, `{"v":1,"seq":1,"time":"now","prev":"a","kind":"gate"}`} {
		if journal.Sniff([]byte(other)) {
			t.Errorf("took %q for a journal", other)
		}
	}
}

func TestNewerFormat(t *testing.T) {
	content, tip := sample(t)
	for _, before := range [][]byte{nil, content} {
		newer := append(slices.Clone(before), `{"v":2,"seq":8,"anything":"else"}`+"\n"...)
		if result := verify(t, newer); !errors.Is(result.Err(), journal.ErrNewer) || result.Break != nil || !journal.Sniff(newer) {
			t.Errorf("%+v", result)
		}
		_, err := fileOf(t, newer).open(t).Append(t.Context(), tip.Epoch, notes("a"))
		wantError(t, err, journal.ErrNewer)
	}
}

func TestVerifierDoesNotAllocate(t *testing.T) {
	log := newFile(t).open(t)
	lines := add(t, log, slices.Repeat([]string{"text"}, 102)...)
	var v journal.Verifier
	n := 0
	if allocations := testing.AllocsPerRun(101, func() { v.Line(n+1, lines[n].Line); n++ }); allocations != 0 || v.Finish().Tip.Seq != 102 {
		t.Errorf("%v allocations a line: %+v", allocations, v.Finish())
	}
}

func TestCheckpoint(t *testing.T) {
	_, tip := sample(t)
	private, public, err := journal.GenerateKey("example.com/ci")
	check(t, err)
	_, stranger, err := journal.GenerateKey("example.com/ci")
	check(t, err)
	signed, err := journal.SignCheckpoint(tip, private+"\r\n")
	check(t, err)
	for _, saved := range []string{string(signed), "\ufeff" + strings.ReplaceAll(strings.TrimSpace(string(signed)), "\n", "\r\n")} {
		if got, err := journal.OpenCheckpoint([]byte(saved), public); err != nil || got.Seq != tip.Seq || got.Hash != tip.Hash {
			t.Errorf("%q gives %v, %v", saved, got, err)
		}
	}
	_, err = journal.OpenCheckpoint(signed, stranger)
	wantError(t, err, journal.ErrUnsigned)
	for at := range bytes.Index(signed, []byte("\n\n")) {
		changed := slices.Clone(signed)
		changed[at] ^= 1
		if _, err := journal.OpenCheckpoint(changed, public); err == nil {
			t.Errorf("accepted %q", changed)
		}
	}
	if _, _, err := journal.GenerateKey("two words"); err == nil {
		t.Error("made a key that cannot sign")
	}
}

func TestVerifierInTheManual(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	page, err := os.ReadFile("../../docs/reference/journal.md")
	check(t, err)
	_, program, _ := strings.Cut(string(page), "```python\n")
	program, _, _ = strings.Cut(program, "```")
	if n := strings.Count(program, "\n"); n == 0 || n > 20 {
		t.Fatalf("the program has %d lines", n)
	}
	content, tip := sample(t)
	lines := slices.Collect(bytes.Lines(content))
	sound := fmt.Sprintf("%d %s\n", tip.Seq, tip.Hash)
	for name, c := range map[string]struct {
		log  []byte
		want string
	}{
		"sound":        {content, sound},
		"re-saved":     {[]byte("\ufeff" + strings.ReplaceAll(string(content), "\n", "\r\n\r\n")), sound},
		"field":        {bytes.Replace(content, []byte("taking"), []byte("making"), 1), "broken at line 4\n"},
		"text":         {bytes.Replace(content, []byte("second"), []byte("Second"), 1), "broken at line 6\n"},
		"line dropped": {bytes.Join(slices.Delete(lines, 1, 2), nil), "broken at line 2\n"},
		"text dropped": {withoutText(content, "second"), "texts and erasures disagree\n"},
	} {
		out, err := exec.CommandContext(t.Context(), "python3", "-c", program, string(fileOf(t, c.log))).CombinedOutput()
		if string(out) != c.want || (err == nil) != (c.want == sound) {
			t.Errorf("%s: %v, %q, want %q", name, err, out, c.want)
		}
	}
}

// FuzzVerifier holds a writer's view of a file's end to the verifier's view of the whole.
func FuzzVerifier(f *testing.F) {
	content, _ := sample(f)
	f.Add(content, []byte(`{"v":1,"seq":8,"epoch":2`))
	f.Add(content[:len(content)-1], []byte("\x00\x00"))
	f.Add([]byte("\ufeff"), []byte(" \r"))
	f.Fuzz(func(t *testing.T, start, end []byte) {
		content := slices.Concat(start, end)
		result := verify(t, content)
		tip, err := fileOf(t, content).open(t).Tip(t.Context())
		if result.Err() == nil && (err != nil || tip != result.Tip) {
			t.Errorf("the tip is %v, %v; the verifier found %+v", tip, err, result)
		}
	})
}
