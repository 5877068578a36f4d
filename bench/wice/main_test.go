package main

import (
	"strings"
	"testing"
)

func TestFigures(t *testing.T) {
	data := `{"supported":true}

{"supported":false}
{"supported":false}
`
	report := `{"findings":[{"rule":"cite/token-absent","severity":"warning","line":3}]}`
	rows, err := outcomes([]byte(data), []byte(report))
	if err != nil {
		t.Fatal(err)
	}
	got := describe(rows, func(o outcome) bool { return o.flagged })
	if want := "balanced accuracy 75.0 [50.0, 100.0], false alarms 0.0% [0.0, 0.0], recall 50.0% [0.0, 100.0]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := describe(rows, func(o outcome) bool { return o.erred }); !strings.HasPrefix(got, "balanced accuracy 50.0") {
		t.Errorf("a warning counted as an error: %s", got)
	}
}
