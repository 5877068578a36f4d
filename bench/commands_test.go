package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/agent/host"
	"github.com/assay-dev/assay/internal/agent/watch"
)

// offered asks the program itself for its commands and MCP tools.
func offered(s *site) (names []string) {
	var descend func(words ...string)
	descend = func(words ...string) {
		for line := range strings.Lines(s.run(slices.Concat([]string{"__complete", "help"}, words, []string{""})...).output()) {
			if name, _, ok := strings.Cut(line, "\t"); ok {
				path := append(slices.Clone(words), name)
				names = append(names, strings.Join(path, " "))
				descend(path...)
			}
		}
	}
	descend()
	for line := range strings.Lines(s.request("tools/list", "{}").output()) {
		for _, tool := range decode[struct {
			Result struct{ Tools []struct{ Name string } }
		}](line).Result.Tools {
			names = append(names, "mcp "+tool.Name)
		}
	}
	return append(names, "help") // which does not offer itself
}

// untimed has the commands without a row, and why.
var untimed = map[string]string{
	"mem":                "it only prints its help",
	"journal":            "it only prints its help",
	"proposal":           "it only prints its help",
	"proposal approvers": "it only prints its help",
	"proof":              "it only prints its help",
	"completion":         "it only prints its help",
	"proposal review":    "it waits for a person at a terminal, and does the work of show, approve, reject and apply",
}

func TestEveryCommandHasARow(t *testing.T) {
	b := new(bench)
	t.Cleanup(func() { _ = os.RemoveAll(b.scratch) })
	covered := maps.Clone(untimed)
	for _, r := range rows() {
		name, _, _ := strings.Cut(r.name, ",")
		name, _, _ = strings.Cut(name, " --")
		covered[name] = "timed"
	}
	for _, name := range offered(&site{bench: b, dir: t.TempDir()}) {
		if covered[name] == "" {
			t.Errorf("%s has neither a row nor a reason in untimed", name)
		}
		delete(covered, name)
	}
	for name := range covered {
		t.Errorf("%s is no command or tool", name)
	}
}

func TestEveryHookEventHasARow(t *testing.T) {
	names := map[watch.Moment]string{watch.Start: "hook, a prompt", watch.Edit: "hook, an edit", watch.Say: "hook, a reply", watch.Stop: "hook, a stop"}
	for _, h := range host.All() {
		for _, wiring := range h.Events {
			if !slices.ContainsFunc(rows(), func(r row) bool { return r.name == names[wiring.Moment] }) {
				t.Errorf("%s of %s has no row", wiring.Event, h.Name)
			}
		}
	}
}

func TestGrowthIsGraded(t *testing.T) {
	three := []row{{name: "a"}, {name: "b"}, {name: "c"}}
	wantPrinted(t, "b: CPU for ten times the input: 11x (target: at most 11x) met\n", func(b *bench) { b.gradeGrowth(three, []float64{2, 11, 9}) })
	wantPrinted(t, "a: CPU for ten times the input: 11.5x (target: at most 11x) MISSED\nc: CPU for ten times the input: 18x (target: at most 11x) MISSED\n",
		func(b *bench) { b.gradeGrowth(three, []float64{11.5, 3, 18}) })
}
