package memory

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/memlog"
)

const gateLine = `{"kind":"gate","run":"r","update":true}`

func evidenceLine(sha, text string) string {
	return fmt.Sprintf(`{"kind":"evidence","sha":%q,"run":"r","text":%q}`, sha, text)
}

func memoryLine(sha string, level int, text string, parents ...string) string {
	list := strings.ReplaceAll(fmt.Sprintf("%q", parents), `" "`, `","`)
	return fmt.Sprintf(`{"kind":"memory","sha":%q,"level":"L%d","parents":%s,"run":"r","text":%q}`, sha, level, list, text)
}

func cleanLines(more ...string) []string {
	return append([]string{gateLine, evidenceLine("e", "text"), memoryLine("m", 1, "text", "e"), memoryLine("s", 2, "text", "m")}, more...)
}

func verifyLines(t *testing.T, options Options, lines ...string) Result {
	result, err := CheckLog(strings.NewReader(strings.Join(lines, "\n")), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// outline gives each finding as line, rule, invariant, level, sha, run and source.
func outline(result Result) (lines []string) {
	for _, f := range result.Findings {
		d := DataOf(f)
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(f.Line, f.Rule, d.Invariant, d.Level, d.SHA, d.Run, d.Source)), " "))
	}
	return lines
}

func wantFindings(t *testing.T, result Result, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, outline(result)); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func outcomeOf(result Result, rule string) Outcome {
	return result.Summary.Checks[slices.IndexFunc(result.Summary.Checks, func(o Outcome) bool { return o.Rule == rule })]
}

func TestSpecification(t *testing.T) {
	t.Run("a1_clean_passes", func(t *testing.T) {
		result := verifyLines(t, Options{}, cleanLines()...)
		wantFindings(t, result)
		for _, o := range result.Summary.Checks[:6] {
			if o.Status != Held {
				t.Errorf("%+v", o)
			}
		}
		if want := (Records{Gate: 1, Evidence: 1, Memory: 2}); result.Summary.Records != want {
			t.Errorf("records: %+v", result.Summary.Records)
		}
	})
	for _, c := range []struct {
		name       string
		more, want []string
	}{
		{"a2_orphan_memory", []string{memoryLine("x", 1, "")}, []string{"5 mem/orphan 1 L1 x r log"}},
		{"a3_dangling_parent", []string{memoryLine("x", 1, "", "e", "lost")}, []string{"5 mem/dangling-parent 2 L1 x r log"}},
		{"a4_uncited_evidence", []string{gateLine, evidenceLine("x", "")}, []string{"6 mem/uncited-evidence 3 L0 x r log"}},
		{"a5_evidence_gate_mismatch", []string{gateLine, gateLine, evidenceLine("x", ""), memoryLine("y", 1, "", "x")}, []string{"1 mem/gate-mismatch 4 L0 r log"}},
		{"a6_cycle", []string{memoryLine("a", 1, "", "e", "b"), memoryLine("b", 2, "", "a")}, []string{"5 mem/cycle 5 L1 a r log", "5 mem/level-mismatch 6 L1 a r log"}},
		{"a7_level_mismatch", []string{memoryLine("x", 2, "", "e")}, []string{"5 mem/level-mismatch 6 L2 x r log"}},
		{
			"a8_reports_all", []string{memoryLine("x", 1, ""), memoryLine("y", 1, "", "e", "lost"), memoryLine("z", 2, "", "e")},
			[]string{"5 mem/orphan 1 L1 x r log", "6 mem/dangling-parent 2 L1 y r log", "7 mem/level-mismatch 6 L2 z r log"},
		},
	} {
		t.Run(c.name, func(t *testing.T) { wantFindings(t, verifyLines(t, Options{}, cleanLines(c.more...)...), c.want...) })
	}
	t.Run("a9_db_and_log_agree", func(t *testing.T) { onBothBackEnds(t, testViolationInDatabaseOnly) })
}

func TestWhatWasNotCheckedSaysWhy(t *testing.T) {
	result := verifyLines(t, Options{}, cleanLines()[1:]...)
	for rule, want := range map[string]Status{RuleGateMismatch.ID: NotApplicable, RuleUnsupported.ID: NotChecked, "journal/broken-chain": NotApplicable} {
		if o := outcomeOf(result, rule); o.Status != want || o.Reason == "" {
			t.Errorf("%+v", o)
		}
	}
}

func TestBadRecordsHideNothing(t *testing.T) {
	wantFindings(t, verifyLines(t, Options{}, cleanLines(
		"not json",
		`{"kind":"evidence","sha":"a","sha":"b"}`+memoryLine("x", 1, ""),
		`{"kind":"memroy","sha":"y"}`,
		evidenceLine("e", "other text"),
		`{"parents":["e","e"],"text":"\u0074ext","kind":"memory","sha":"m","level":"l1","v":2,"seq":1,"prev":"","hash":""}`,
		memoryLine("m", 1, "text", "s"),
		"\x00\x00",
	)...),
		"5 mem/bad-record 0 log", "6 mem/bad-record 0 L0 b log", "6 mem/orphan 1 L1 x r log", "7 mem/bad-record 0 y log",
		"8 mem/bad-record 0 L0 e r log", "10 mem/bad-record 0 L1 m r log", "11 mem/bad-record 0 log")
}

func TestOtherInputIsNeverAPass(t *testing.T) {
	for input, want := range map[string]error{
		"": ErrEmpty, "\ufeff\n \r\n": ErrEmpty, "# Notes\n": ErrNotLog, `{"role":"user"}`: ErrNotLog,
		"SQLite format 3\x00": ErrNotLog, strings.Repeat("a,b\n", 2*hopelessLines): ErrNotLog,
	} {
		if _, err := CheckLog(strings.NewReader(input), Options{}); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", input, err, want)
		}
	}
	failing := io.MultiReader(strings.NewReader(strings.Repeat(gateLine+"\n", 1000)), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := CheckLog(failing, Options{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestChainAMillionDeep(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	const depth = 1_000_000
	name := func(level int) []byte { return fmt.Append(nil, level) }
	for _, closed := range []bool{false, true} {
		g := NewGraph(Options{})
		for level := depth; level > 0; level-- { // top first, so that one search takes the whole chain
			record := memlog.Record{Kind: memlog.Memory, SHA: name(level), Level: level, Parents: [][]byte{name(level - 1)}}
			if closed && level == 1 {
				record.Parents = append(record.Parents, name(depth))
			}
			g.Add(depth+1-level, &record)
		}
		g.Add(depth+1, &memlog.Record{Kind: memlog.Evidence, SHA: name(0)})
		if closed {
			wantFindings(t, g.Finish(), "1 mem/cycle 5 L1000000 1000000 log", "1000000 mem/level-mismatch 6 L1 1 log")
		} else {
			wantFindings(t, g.Finish())
		}
	}
}

func TestNoSecretIsPrinted(t *testing.T) {
	key := "ghp_" + "x7Qm2LpZ9vRt4KcW8nHs3JdB6yFg1TaE5uXo"
	result := verifyLines(t, Options{Content: true}, cleanLines(
		memoryLine(key, 1, "", key+" "),
		memoryLine("x", 1, "the token is "+key+" for 9 days", "e"),
		fmt.Sprintf(`{"kind":"gate","run":%q,"update":true}`, key),
		fmt.Sprintf(`{"kind":%q}{%[1]q:1,%[1]q:2}`, key),
	)...)
	if printed := fmt.Sprintf("%+v", result); len(result.Findings) != 6 || strings.Contains(printed, key[8:16]) {
		t.Error(printed)
	}
	if !slices.IsSortedFunc(result.Findings, finding.Compare) {
		t.Error("the findings are not sorted")
	}
}

func (d Data) common() Data { return d }

// DataOf gives what the data of all of this package's findings share.
func DataOf(f finding.Finding) Data {
	if data, ok := f.Data.(interface{ common() Data }); ok {
		return data.common()
	}
	return Data{}
}
