package memory

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// A modelRecord is a gate if its level is -1.
type modelRecord struct {
	line, level int
	sha, run    string
	parents     []string
	update      bool
}

func (r modelRecord) String() string {
	line := memoryLine(r.sha, r.level, "", r.parents...)
	switch r.level {
	case -1:
		line = fmt.Sprintf(`{"kind":"gate","run":"r","update":%v}`, r.update)
	case 0:
		line = evidenceLine(r.sha, "")
	}
	return strings.Replace(line, `"run":"r"`, `"run":"`+r.run+`"`, 1)
}

// A model applies each rule as it is worded, with no thought for speed.
type model struct {
	nodes    map[string]modelRecord
	findings []string
}

func (m *model) report(line int, rule, subject string) {
	m.findings = append(m.findings, fmt.Sprint(line, " mem/", rule, " ", subject))
}

// below lists what can be reached over one edge or more.
func (m *model) below(sha string, seen []string) []string {
	for _, parent := range m.nodes[sha].parents {
		if _, exists := m.nodes[parent]; exists && !slices.Contains(seen, parent) {
			seen = m.below(parent, append(seen, parent))
		}
	}
	return seen
}

func (m *model) isEvidence(sha string) bool {
	n, exists := m.nodes[sha]
	return exists && n.level == 0
}

func (m *model) read(records []modelRecord) {
	balance, firstLine, anyGate := map[string]int{}, map[string]int{}, false
	for _, r := range records {
		r.parents = slices.Compact(slices.Sorted(slices.Values(r.parents)))
		if first, exists := m.nodes[r.sha]; !exists && r.level >= 0 {
			m.nodes[r.sha] = r
		} else if r.level >= 0 && (first.level != r.level || !slices.Equal(first.parents, r.parents)) {
			m.report(r.line, "bad-record", r.sha)
			continue
		}
		if r.level <= 0 && firstLine[r.run] == 0 {
			firstLine[r.run] = r.line
		}
		if anyGate = anyGate || r.level < 0; r.level == 0 {
			balance[r.run]++
		} else if r.level < 0 && r.update {
			balance[r.run]--
		}
	}
	for run, difference := range balance {
		if difference != 0 && anyGate {
			m.report(firstLine[run], "gate-mismatch", run)
		}
	}
}

func (m *model) check(n modelRecord) {
	for _, parent := range n.parents {
		if p, exists := m.nodes[parent]; !exists {
			m.report(n.line, "dangling-parent", n.sha+" "+parent)
		} else if p.level != n.level-1 {
			m.report(n.line, "level-mismatch", n.sha+" "+parent)
		}
		if parent == n.sha {
			m.report(n.line, "cycle", n.sha+" "+parent)
		}
	}
	below, cited, cycleLines := m.below(n.sha, nil), false, []int{}
	for _, other := range m.nodes {
		cited = cited || slices.Contains(other.parents, n.sha)
		if slices.Contains(below, other.sha) && slices.Contains(m.below(other.sha, nil), n.sha) {
			cycleLines = append(cycleLines, other.line)
		}
	}
	for rule, broken := range map[string]bool{
		"orphan":           n.level == 1 && !slices.ContainsFunc(n.parents, m.isEvidence),
		"ungrounded":       n.level > 1 && !slices.ContainsFunc(below, m.isEvidence),
		"uncited-evidence": n.level == 0 && !cited,
		"cycle":            len(cycleLines) > 1 && slices.Min(cycleLines) == n.line,
	} {
		if broken {
			m.report(n.line, rule, n.sha)
		}
	}
}

func TestAgreesWithObviousImplementation(t *testing.T) {
	sha := rapid.SampledFrom([]string{"a", "b", "c", "d", "e", "f", "g", "é", "abcdef01", "ABCDEF01", strings.Repeat("09af", 16), strings.Repeat("09af", 15) + "09ag"})
	rapid.Check(t, func(t *rapid.T) {
		records := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) modelRecord {
			r := modelRecord{level: rapid.IntRange(-1, 3).Draw(t, "level"), run: rapid.SampledFrom([]string{"r1", "r2"}).Draw(t, "run")}
			if r.sha, r.update = sha.Draw(t, "sha"), rapid.Bool().Draw(t, "update"); r.level > 0 {
				r.parents = rapid.SliceOfN(sha, 0, 4).Draw(t, "parents")
			}
			return r
		}), rapid.IntRange(1, 20).Draw(t, "least"), 30).Draw(t, "records")
		var log strings.Builder
		for i := range records {
			records[i].line = i + 1
			fmt.Fprintln(&log, records[i])
		}
		m := model{nodes: map[string]modelRecord{}}
		m.read(records)
		for _, n := range m.nodes {
			m.check(n)
		}
		result, err := CheckLog(strings.NewReader(log.String()), Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range result.Findings {
			got = append(got, fmt.Sprint(f.Line, " ", f.Rule, " ", f.Subject))
		}
		slices.Sort(got)
		slices.Sort(m.findings)
		if diff := cmp.Diff(m.findings, got); diff != "" {
			t.Fatalf("%s(-want +got):\n%s", &log, diff)
		}
	})
}

func TestNamesComeBackAsTheyWent(t *testing.T) {
	n, ids := newNames(), map[string]uint32{}
	for i := range 2 * 8 * 256 { // every byte at every place of a packed word, twice
		name := []byte("0123cdef89ab4567")
		name[i/256%8] = byte(i)
		id, isNew := n.intern(name)
		earlier, seen := ids[string(name)]
		if n.name(id) != string(name) || isNew == seen || seen && id != earlier {
			t.Fatalf("%q came back as %q, number %d", name, n.name(id), id)
		}
		_, notHex := hex.DecodeString(string(name))
		if packed := n.keyOf(id)[0] == keyHex; packed != (notHex == nil && strings.ToLower(string(name)) == string(name)) {
			t.Fatalf("%q: packed is %v", name, packed)
		}
		ids[string(name)] = id
	}
}
