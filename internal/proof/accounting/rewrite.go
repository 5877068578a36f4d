package accounting

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay-dev/assay/internal/read/tree"
)

// Record gives the ratio file's bytes with numbers in its [baseline] table, which is added if it is
// missing. Only values that differ are touched, so comments, layout and encoding survive. Nothing
// is ever removed: an invariant that is recorded and absent from numbers is an error.
func Record(file *tree.File, numbers Numbers) ([]byte, error) {
	before, err := ParseRatio(file)
	if err != nil {
		return nil, err
	}
	edits := scanLayout(file).edits(before.Recorded, numbers)
	raw, err := file.Rewrite(edits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	rewritten, err := tree.Decode(file.Path, raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	after, err := ParseRatio(rewritten)
	if err != nil || after.Recorded == nil {
		return nil, fmt.Errorf("%s:%d: the baseline cannot be rewritten in this form: put it under the headers [baseline] and [baseline.per_invariant]",
			file.Path, before.RecordedLine())
	}
	for _, id := range sorted(slices.Collect(maps.Keys(after.Recorded.PerInvariant))) {
		if _, kept := numbers.PerInvariant[id]; !kept {
			return nil, fmt.Errorf("%s:%d: invariant %q is in the baseline, and cannot be dropped from it", file.Path, before.RecordedLine("per_invariant", id), id)
		}
	}
	if !after.Recorded.equal(numbers) {
		return nil, fmt.Errorf("%s:%d: the baseline cannot be rewritten in this form: write its keys in lower case", file.Path, before.RecordedLine())
	}
	return raw, nil
}

func (n Numbers) equal(other Numbers) bool {
	samePairs := maps.Equal(n.PerInvariant, other.PerInvariant)
	n.PerInvariant, other.PerInvariant = nil, nil
	return samePairs && reflect.DeepEqual(n, other)
}

// A layout says where the parts of the baseline stand in the text.
type layout struct {
	file      *tree.File
	values    map[string]tree.Edit // by key; a pair's numbers apart, as "0" and "1"
	tableEnd  int                  // past the last line of [baseline]; 0 if it has none
	pairsEnd  int                  // where another pair can go; 0 if there is no such table
	pairsForm string               // how a pair is written there, given its key and value
}

func scanLayout(file *tree.File) *layout {
	l := &layout{file: file, values: map[string]tree.Edit{}}
	var table []string
	var parser unstable.Parser
	for parser.Reset([]byte(file.Text)); parser.NextExpression(); {
		node := parser.Expression()
		key, end := keyOf(node)
		if node.Kind == unstable.KeyValue {
			key, end = slices.Concat(table, key), int(node.Raw.Offset+node.Raw.Length)-1
		} else {
			table = key
		}
		if key[0] != "baseline" {
			continue
		}
		lineEnd := file.LineStart(file.LineAt(end) + 1)
		if len(table) == 1 {
			l.tableEnd = lineEnd
		}
		if len(key) > 1 && key[1] == "per_invariant" && len(table) <= 2 {
			l.pairsEnd, l.pairsForm = lineEnd, strings.Join(append(slices.Clone(key[len(table):2]), "%s = %s\n"), ".")
		}
		if node.Kind == unstable.KeyValue {
			l.visit(key, node.Value())
		}
	}
	return l
}

func (l *layout) visit(key []string, value *unstable.Node) {
	start := int(value.Raw.Offset)
	if value.Kind == unstable.Integer {
		l.values[joinKey(key)] = tree.Edit{Start: start, End: start + int(value.Raw.Length)}
	}
	if value.Kind == unstable.InlineTable && slices.Equal(key, []string{"baseline", "per_invariant"}) {
		l.pairsEnd, l.pairsForm = start+1, " %s = %s,"
	}
	for i, children := 0, value.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			parts, _ := keyOf(child)
			l.visit(slices.Concat(key, parts), child.Value())
		} else {
			l.visit(slices.Concat(key, []string{fmt.Sprint(i)}), child)
		}
	}
}

func (l *layout) edits(old *Numbers, numbers Numbers) (edits []tree.Edit) {
	var added strings.Builder
	if old == nil {
		old = &Numbers{}
		fmt.Fprintf(&added, "\n[baseline]\ntrust_count = %d\ninternal_unproven = %d\ndischarged = %d\nassumed = %d\n",
			numbers.Trust, numbers.Unproven, numbers.Discharged, numbers.Assumed)
	}
	set := func(was, now int, key ...string) {
		if edit, found := l.values[joinKey(append([]string{"baseline"}, key...))]; found && was != now {
			edit.New = fmt.Sprint(now)
			edits = append(edits, edit)
		}
	}
	set(old.Trust, numbers.Trust, "trust_count")
	set(old.Unproven, numbers.Unproven, "internal_unproven")
	set(old.Discharged, numbers.Discharged, "discharged")
	set(old.Assumed, numbers.Assumed, "assumed")
	for _, id := range sorted(slices.Collect(maps.Keys(numbers.PerInvariant))) {
		pair := numbers.PerInvariant[id]
		if was, found := old.PerInvariant[id]; found {
			set(was[0], pair[0], "per_invariant", id, "0")
			set(was[1], pair[1], "per_invariant", id, "1")
			continue
		}
		if l.pairsForm == "" {
			added.WriteString("\n[baseline.per_invariant]\n")
			l.pairsEnd, l.pairsForm = l.tableEnd, "%s = %s\n"
		}
		fmt.Fprintf(&added, l.pairsForm, quoteKey(id), fmt.Sprintf("[%d, %d]", pair[0], pair[1]))
	}
	if added.Len() > 0 {
		edits = append(edits, l.insertion(added.String()))
	}
	return edits
}

// insertion puts text after the last pair or, for want of a place, at the end of the file.
func (l *layout) insertion(text string) tree.Edit {
	at := l.pairsEnd
	if at == 0 {
		at = len(l.file.Text)
	}
	switch before := l.file.Text[:at]; {
	case before == "":
		text = strings.TrimPrefix(text, "\n")
	case strings.HasSuffix(text, ","):
		if strings.HasPrefix(strings.TrimSpace(l.file.Text[at:]), "}") {
			text = strings.TrimSuffix(text, ",") + " "
		}
	case !strings.HasSuffix(before, "\n"):
		text = "\n" + text
	}
	return tree.Edit{Start: at, End: at, New: text}
}

func quoteKey(id string) string {
	line, _ := toml.Marshal(map[string]int{id: 0}) // such a map always encodes
	return strings.TrimSuffix(string(line), " = 0\n")
}

func joinKey(key []string) string { return strings.Join(key, "\x00") }

// keyOf gives the key of a header or an assignment, and where it starts.
func keyOf(node *unstable.Node) (key []string, offset int) {
	for parts := node.Key(); parts.Next(); {
		if key == nil {
			offset = int(parts.Node().Raw.Offset)
		}
		key = append(key, string(parts.Node().Data))
	}
	return key, offset
}
