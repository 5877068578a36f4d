package accounting

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Ratio is what the ratio file holds.
type Ratio struct {
	Recorded   *Numbers // the [baseline] table; nil if there is none
	Invariants []Invariant

	lines tomltext.Lines
}

// Numbers are the counts that the gate reports.
type Numbers struct {
	Trust, Unproven     int
	Discharged, Assumed int // as listed
	PerInvariant        map[string]Pair
}

// An Invariant is one claim, with what it rests on.
type Invariant struct {
	ID, Statement, Phase        string
	Line                        int // of its id
	StatementLine               int
	FirstLine, LastLine         int // of its [[invariant]] table; 0 if it is written inline
	Tested, Discharged, Assumes []Entry
}

// An Entry is one string of a list.
type Entry struct {
	Name string
	Line int
}

// Names gives the strings of a list.
func Names(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

// Obligations lists every obligation that an invariant names, once, sorted.
func (r Ratio) Obligations() []string {
	var names []string
	for _, invariant := range r.Invariants {
		names = append(names, Names(invariant.Discharged)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// RecordedLine gives the line of a key under [baseline], or of the nearest table that would hold it.
func (r Ratio) RecordedLine(key ...string) int {
	return r.lines.Of(append([]string{"baseline"}, key...)...)
}

type ratioDocument struct {
	Baseline *struct {
		Trust        *int             `toml:"trust_count"`
		Unproven     *int             `toml:"internal_unproven"`
		Discharged   *int             `toml:"discharged"`
		Assumed      *int             `toml:"assumed"`
		PerInvariant map[string][]int `toml:"per_invariant"`
	} `toml:"baseline"`
	Invariants []struct {
		ID         string   `toml:"id"`
		Statement  string   `toml:"statement"`
		Phase      any      `toml:"phase"` // free text, which some write as a number
		Tested     []string `toml:"tested"`
		Discharged []string `toml:"discharged"`
		Assumes    []string `toml:"assumes"`
	} `toml:"invariant"`
}

// ParseRatio reads the ratio file. Repeats are kept, for the gate to report.
func ParseRatio(file *tree.File) (Ratio, error) {
	var doc ratioDocument
	r, err := decode(file, &doc, unversioned)
	if err != nil {
		return Ratio{}, err
	}
	ratio := Ratio{lines: r.lines}
	if table := doc.Baseline; table != nil {
		ratio.Recorded = &Numbers{
			Trust: r.count(table.Trust, "trust_count"), Unproven: r.count(table.Unproven, "internal_unproven"),
			Discharged: r.count(table.Discharged, "discharged"), Assumed: r.count(table.Assumed, "assumed"),
			PerInvariant: r.pairs(table.PerInvariant),
		}
	}
	spans := invariantSpans(file)
	for i, raw := range doc.Invariants {
		at := strconv.Itoa(i)
		invariant := Invariant{
			ID: strings.TrimSpace(raw.ID), Statement: strings.TrimSpace(raw.Statement), Phase: scalar(raw.Phase),
			Line: r.lines.Of("invariant", at, "id"), StatementLine: r.lines.Of("invariant", at, "statement"),
			Tested:     r.entries(raw.Tested, at, "tested"),
			Discharged: r.entries(raw.Discharged, at, "discharged"),
			Assumes:    r.entries(raw.Assumes, at, "assumes"),
		}
		if i < len(spans) {
			invariant.FirstLine, invariant.LastLine = spans[i][0], spans[i][1]
		}
		if invariant.ID == "" {
			r.refuse(invariant.Line, `an invariant needs an id, such as id = "I1"`)
		}
		ratio.Invariants = append(ratio.Invariants, invariant)
	}
	return ratio, r.err()
}

// invariantSpans gives the first and last line of each [[invariant]], with the tables under it.
func invariantSpans(file *tree.File) (spans [][2]int) {
	inside := false
	var parser unstable.Parser
	for parser.Reset([]byte(file.Text)); parser.NextExpression(); {
		node := parser.Expression()
		key, end := keyOf(node)
		if node.Kind == unstable.KeyValue {
			end = int(node.Raw.Offset+node.Raw.Length) - 1
		} else if inside = key[0] == "invariant"; inside && len(key) == 1 {
			spans = append(spans, [2]int{file.LineAt(end)})
		}
		if inside && spans != nil {
			spans[len(spans)-1][1] = file.LineAt(end)
		}
	}
	return spans
}

func (r *reader) count(value *int, key string) int {
	if value == nil || *value < 0 {
		r.refuse(r.lines.Of("baseline", key), "[baseline] needs %s, a whole number of 0 or more", key)
		return 0
	}
	return *value
}

func (r *reader) pairs(lists map[string][]int) map[string]Pair {
	pairs := make(map[string]Pair, len(lists))
	for _, id := range slices.Sorted(maps.Keys(lists)) {
		if list := lists[id]; len(list) == 2 && slices.Min(list) >= 0 {
			pairs[id] = Pair(list)
		} else {
			r.refuse(r.lines.Of("baseline", "per_invariant", id), "%q must be [discharged, assumed], such as [2, 3]", id)
		}
	}
	return pairs
}

func (r *reader) entries(names []string, invariant, key string) []Entry {
	var entries []Entry
	for i, name := range names {
		entry := Entry{strings.TrimSpace(name), r.lines.Of("invariant", invariant, key, strconv.Itoa(i))}
		if entry.Name != "" {
			entries = append(entries, entry)
		} else if key != "tested" {
			r.refuse(entry.Line, "%s holds an empty name", key)
		}
	}
	return entries
}
