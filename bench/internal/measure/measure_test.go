package measure

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/testenv"
)

func TestCommandsTakeTurns(t *testing.T) {
	testenv.Need(t, "sh")
	dir := t.TempDir()
	shell := func(script string) Command { return Command{Dir: dir, Args: []string{"sh", "-c", script}, MaxExit: 1} }
	costs, err := Interleaved(2, shell("printf a >>log"), shell("printf b >>log; exit 1"))
	if err != nil || len(costs) != 2 || costs[1].Wall <= 0 {
		t.Fatal(costs, err)
	}
	if log, _ := os.ReadFile(filepath.Join(dir, "log")); string(log) != "ababab" {
		t.Errorf("ran %q", log)
	}
	if _, err := Interleaved(1, shell("echo $((40+2)) >&2; exit 2")); err == nil || !strings.Contains(err.Error(), "42") {
		t.Errorf("a failed run gave %v", err)
	}
}

func TestMedian(t *testing.T) {
	if got := median([]Cost{{Memory: 90}, {Memory: 1}, {Memory: 5}}, func(c Cost) int64 { return c.Memory }); got != 5 {
		t.Error(got)
	}
}

func TestTargets(t *testing.T) {
	for got, want := range map[string]string{
		AtMost("a", Ratio(12, 2), 6, "x"): "a: 6x (target: at most 6x) met",
		AtMost("b", Ratio(19, 3), 6, "x"): "b: 6.33x (target: at most 6x) MISSED",
		AtLeast("c", 79, 80, "%"):         "c: 79% (target: at least 80%) MISSED",
		AtMost("d", Ratio(0, 0), 6, "x"):  "d: not measured",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
