package memory

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
)

// drawn checks a log with and without its provenance, which must change nothing else.
func drawn(t *testing.T, log string, content, piped bool) *Provenance {
	t.Helper()
	var results [2]Result
	for i := range results {
		var input io.Reader = strings.NewReader(log)
		if piped {
			input = io.MultiReader(input)
		}
		var err error
		if results[i], err = CheckLog(input, Options{Path: "log", Content: content, Provenance: i == 1}); err != nil {
			t.Fatal(err)
		}
	}
	p := results[1].Summary.Sources[0].Provenance
	if results[1].Summary.Sources[0].Provenance = nil; !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("drawing changed the result:\n%+v\n%+v", results[0], results[1])
	}
	return p
}

func drawnLine(sha string, level int, text string, parents ...string) string {
	if level == 0 {
		return fmt.Sprintf(`{"kind":"evidence","sha":%q,"text":%q}`+"\n", sha, text)
	}
	listed := strings.ReplaceAll(fmt.Sprintf("%q", parents), `" "`, `","`)
	return fmt.Sprintf(`{"kind":"memory","sha":%q,"level":"L%d","text":%q,"parents":%s}`+"\n", sha, level, text, listed)
}

// sketch writes each lineage as its root, the root's faults and its links, a faulty one with "!".
func sketch(lineages []Lineage) (lines []string) {
	for _, l := range lineages {
		words := []string{fmt.Sprint(l.Records[0].SHA, l.Records[0].Faults)}
		for _, link := range l.Links {
			words = append(words, l.Records[link.From].SHA+map[bool]string{false: ">", true: "!"}[link.Faulty]+l.Records[link.To].SHA)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

func TestProvenanceShowsEachFault(t *testing.T) {
	log := drawnLine("e1", 0, "Jobs are queued. MAX_RETRIES = 3") + drawnLine("e2", 0, "unread") +
		drawnLine("sound", 1, "MAX_RETRIES is 3", "e1") + drawnLine("top", 2, "retries", "sound") +
		drawnLine("wrong", 1, "MAX_RETRIES is 5", "e1") + drawnLine("above", 2, "retries", "wrong") +
		drawnLine("lost", 1, "x", "e1", "gone") + drawnLine("alone", 1, "x") +
		drawnLine("a", 2, "x", "b") + drawnLine("b", 1, "x", "a", "e1")
	for _, piped := range []bool{false, true} {
		p := drawn(t, log, true, piped)
		want := []string{
			"a[mem/cycle] a!b b!a b>e1", "lost[mem/dangling-parent] lost!gone lost>e1", "alone[mem/orphan]",
			"wrong[mem/unsupported] wrong>e1", "e2[mem/uncited-evidence]", "top[] top>sound sound>e1",
		}
		if got := append(sketch(p.Faulty), sketch(p.Sound)...); !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got)
		}
		if got := [4]int{p.Records, p.RecordsDrawn, p.Faults, p.FaultsDrawn}; got != [4]int{10, 9, 6, 6} {
			t.Errorf("counts: %v", got)
		}
		if text := drawn(t, log, false, piped).Faulty[0].Records[0].Text; text != "x" {
			t.Errorf("without the check of content, the text is %q", text)
		}
	}
}

func TestFindingsQuoteTheirRecords(t *testing.T) {
	const password = "q7Zr" + "Xk29LmWp84Tn"
	log := drawnLine("e", 0, "Jobs are queued. MAX_RETRIES = 3") + drawnLine("url", 0, "postgres://app:"+password+"@db/app") +
		drawnLine("wrong", 1, "MAX_RETRIES is 5", "e") + drawnLine("high", 2, "It logs in with "+password, "url") + drawnLine("idle", 0, "unread")
	for _, input := range []io.Reader{strings.NewReader(log), io.MultiReader(strings.NewReader(log))} {
		result, err := CheckLog(input, Options{Path: "log", Content: true, Passages: true})
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for _, f := range result.Findings {
			for _, p := range f.Passages {
				got[fmt.Sprint(f.Line, " ", f.Rule)] += fmt.Sprintf("%s %d: %s. ", p.Role, p.Record, p.Words)
			}
		}
		delete(got, "4 mem/unsupported")
		want := map[string]string{
			"3 mem/unsupported":      "evidence 1: MAX_RETRIES = 3. ",
			"4 mem/level-mismatch":   "memory 0: It logs in with <redacted>. parent 2: postgres://app:<redacted>@db/app. ",
			"5 mem/uncited-evidence": "evidence 0: unread. ",
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got)
		}
	}
}

func TestProvenanceIsBounded(t *testing.T) {
	const n = 3000
	var log strings.Builder
	var all []string
	for i := range n {
		all = append(all, fmt.Sprint("e", i))
		log.WriteString(drawnLine(all[i], 0, "x") + drawnLine(fmt.Sprint("ring", i), 1, "x", fmt.Sprint("ring", (i+1)%n)) + drawnLine(fmt.Sprint("m", i), 1, "x", all[i]))
	}
	log.WriteString(drawnLine("wide", 1, "x", append(all, "gone")...))
	p := drawn(t, log.String(), false, false)
	if p.Records != 3*n+1 || p.Faults != n+1 || p.RecordsDrawn > 100 || len(p.Sound) != mostSound {
		t.Errorf("%d of %d drawn, %d faults, %d sound", p.RecordsDrawn, p.Records, p.Faults, len(p.Sound))
	}
	wide := p.Faulty[1]
	if got := sketch([]Lineage{wide})[0]; !strings.HasPrefix(got, "wide[mem/dangling-parent] wide!gone ") || wide.Records[0].LeftOut != n-3 {
		t.Errorf("a rare fault must not drown among common ones: %s, %d left out", got, wide.Records[0].LeftOut)
	}
}

func TestProvenanceHoldsNoSecret(t *testing.T) {
	const password = "q7Zr" + "Xk29LmWp84Tn"
	log := drawnLine("e", 0, strings.Repeat("word ", 55)+"postgres://app:"+password+"@db.internal/app") +
		drawnLine("m", 1, "The 4 workers log in with "+password, "e") + drawnLine(password, 1, "x", "e")
	if got := fmt.Sprintf("%+v %+v", drawn(t, log, true, false).Faulty, drawn(t, log, false, false)); strings.Contains(got, password[:8]) || !strings.Contains(got, "<redacted>") {
		t.Error(got)
	}
}
