package main

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestFigures(t *testing.T) {
	rows, err := parseRows("commit\tdoc\tdoc_line\tcitation\tlabel\r\n" +
		"c\td.md\t1\ta.go#L1\tresolves\nc\td.md\t1\tb.go\tresolves\nc\td.md\t2\tb.go\tline moved\nc\td.md\t3\tb.go\tmissing file\n")
	if err != nil {
		t.Fatal(err)
	}
	var rep report
	if err := json.Unmarshal([]byte(`{"findings":[{"path":"d.md","line":1,"severity":"error"}],"citations":[
		{"path":"d.md","line":1,"text":"https://example.com/blob/c/a.go#L1","verdict":"moved"},
		{"path":"d.md","line":1,"text":"lib.go","verdict":"missing-file"},
		{"path":"d.md","line":1,"text":"b.go","verdict":"unchecked"},
		{"path":"d.md","line":2,"text":"b.go","verdict":"found"}]}`), &rep); err != nil {
		t.Fatal(err)
	}
	var outcomes []outcome
	for _, r := range rows {
		outcomes = append(outcomes, rep.outcomeOf(r))
	}
	var out strings.Builder
	describe(&out, outcomes)
	want := `broken and not found, 1 of 2: 50% (target: at least 85%) MISSED
  of those, not listed at all: 1
good and found or moved, 1 of 2: 50% (target: at least 80%) MISSED
errors on good or planned: 1 (target: at most 1) met
`
	if !strings.HasSuffix(out.String(), want) {
		t.Error(out.String())
	}
}
