package pairs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

func checkText(t *testing.T, rows ...string) Result {
	t.Helper()
	file, err := tree.Decode("rows.jsonl", []byte(strings.Join(rows, "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	return checkRows(t.Context(), file, nil)
}

func TestRows(t *testing.T) {
	const bad = "error cite/bad-row: the row was not checked: "
	for _, c := range []struct {
		row     string
		verdict cite.Verdict
		finding string
	}{
		{`{"id":"a","claim":"It waits 5 s.","evidence":"It waits 5000 ms.","score":[1]}`, cite.Found, ""},
		{`{"claim":"It waits 5 s for 3 jobs.","evidence":["It waits 5 s.","There are 3 jobs. \ud83d"]}`, cite.Found, ""},
		{`{"claim":"It is so.","evidence":"x"}`, cite.Unchecked, ""},
		{`{"id":7,"claim":"It has 57 tests since 2020-01-02.","evidence":"It has 157 tests."}`, cite.TokenAbsent,
			`error cite/token-absent: 7: the evidence lacks the number "57" and the date "2020-01-02"`},
		{`{"claim":"It opened in 1987.","evidence":"It opened in 1978."}`, cite.TokenAbsent, `error cite/token-absent: the evidence lacks the number "1987"`},
		{`{"claim":"It has 57 tests.","evidence":[]}`, cite.TokenAbsent, `error cite/token-absent: the evidence lacks the number "57"`},
		{`{"claim":"It was built by Acme.","evidence":"We built it."}`, cite.TokenAbsent, `warning cite/token-absent: the evidence lacks the name "Acme"`},
		{`{"claim":"The pool drops stale jobs.","evidence":"The pool is safe."}`, cite.TokenAbsent,
			`warning cite/token-absent: the evidence lacks 3 of the claim's 4 content words: "drops", "stale" and "jobs"`},
		{`{"claim":"It is “a total disaster”","evidence":"It is fine"}`, cite.TokenAbsent, `error cite/token-absent: the evidence lacks the quotation "a total disaster"`},
		{`{"claim":"“we retry each job”","evidence":"we retry every job"}`, cite.TokenAbsent,
			`warning cite/token-absent: the evidence words the quotation "we retry each job" differently`},
		{`{"claim":"“it is … safe”","evidence":"it is not safe"}`, cite.TokenAbsent, `warning cite/token-absent: the quotation "it is … safe" leaves out a negation`},
		{`{"claim":x}`, cite.Unchecked, bad + "it is not valid JSON at byte 10"},
		{`[1]`, cite.Unchecked, bad + "it is not a JSON object"},
		{`{"claim":"a","claim":"b"}`, cite.Unchecked, bad + "it repeats a key at byte 14"},
		{`{"evidence":"a"}`, cite.Unchecked, bad + `it has no "claim"`},
		{`{"claim":5,"evidence":"a"}`, cite.Unchecked, bad + `its "claim" is not a string`},
		{`{"claim":"a","evidence":null}`, cite.Unchecked, bad + `it has no "evidence"`},
		{`{"claim":"a","evidence":[{}]}`, cite.Unchecked, bad + `its "evidence" is not a string or a list of strings`},
		{`{"claim":"` + strings.Repeat("a ", maxClaimSize) + `","evidence":"a"}`, cite.Unchecked, bad + `its "claim" is longer than the limit of 16 KiB`},
	} {
		result, got := checkText(t, c.row), ""
		for _, f := range result.Findings {
			got += fmt.Sprintf("%v %s: %s", f.Severity, f.Rule, f.Message)
		}
		if verdict := result.Citations[0].Verdict; verdict != c.verdict || got != c.finding {
			t.Errorf("%.80s\n got %s, %s\nwant %s, %s", c.row, verdict, got, c.verdict, c.finding)
		}
	}
}

func TestABadRowHidesNoOther(t *testing.T) {
	result := checkText(t, `{`, " ", `{"id":"q1","claim":"Retries stop at 5.","evidence":"Hello. Retries stop at 3. Bye."}`, "")
	if len(result.Citations) != 2 || len(result.Findings) != 2 {
		t.Fatalf("got %+v", result)
	}
	got := result.Findings[1]
	if diff := cmp.Diff(Data{ID: "q1", Missing: []Missing{{Kind: "number", Text: "5"}}}, got.Data); diff != "" || got.Line != 3 {
		t.Errorf("line %d, data: %s", got.Line, diff)
	}
	if diff := cmp.Diff(&finding.Excerpt{Path: "rows.jsonl", Line: 3, Text: "Retries stop at 3."}, got.Evidence); diff != "" {
		t.Error(diff)
	}
}

func TestOtherLayouts(t *testing.T) {
	const good, wrong = `{"claim":"It has 57 tests.","evidence":"It has 57 tests."}`, `{"claim":"It has 57 tests.","evidence":"It has 157 tests."}`
	indented := strings.NewReplacer("{", "{\n", ",", ",\n", "}", "\n}\n").Replace
	for text, want := range map[string]string{
		"[]":                                     "",
		"[" + good + "," + wrong + "]":           "1 found;1 token-absent;",
		"\n[\n" + good + ",\n7,\n" + wrong + "]": "3 found;4 unchecked;5 token-absent;",
		indented(good + wrong):                   "1 found;5 token-absent;",
		indented(good) + "{\n\"claim\": x,\n}":   "1 found;6 unchecked;",
		"[\n" + good + ",\n{x},\n" + wrong + "]": "2 found;3 unchecked;",
		"[\n" + good + "\n":                      "2 found;2 unchecked;",
		"[INFO] started\n" + wrong:               "1 unchecked;2 token-absent;",
		"{\n" + wrong:                            "1 unchecked;2 token-absent;",
	} {
		var verdicts strings.Builder
		for _, c := range checkText(t, text).Citations {
			fmt.Fprintf(&verdicts, "%d %s;", c.Line, c.Verdict)
		}
		if got := verdicts.String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestNoSecretIsShown(t *testing.T) {
	parts := []string{"Zq8vK2mXw9", "483920", "Lr7TbN4yHc6Jd"}
	key := strings.Join(parts, "-")
	header := "Authorization: Bearer " + key
	result := checkText(t,
		fmt.Sprintf(`{"claim":"It sends %s 57 times.","evidence":"It sends nothing."}`, header),
		fmt.Sprintf(`{"claim":"It sends the authorization 57 times.","evidence":"It sends %s twice."}`, header),
		fmt.Sprintf(`{"id":%q,"claim":"It sends 57.","evidence":"It sends."}`, header),
		fmt.Sprintf(`{"claim":%q,`, header),
	)
	if len(result.Findings) != 4 {
		t.Fatalf("got %+v", result)
	}
	shown := fmt.Sprintf("%+v %+v", result, result.Findings[1].Evidence)
	for _, part := range parts {
		if strings.Contains(shown, part) {
			t.Errorf("%s is shown in %s", part, shown)
		}
	}
}
