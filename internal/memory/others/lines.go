package others

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A line is a record of the reference server (src/memory/index.ts) or of beads (internal/types/types.go).
type line struct {
	Type         string   `json:"type"`
	Name         string   `json:"name"`
	EntityType   *string  `json:"entityType"`
	Observations []string `json:"observations"`
	From         string   `json:"from"`
	To           string   `json:"to"`
	RelationType string   `json:"relationType"`

	Export       string `json:"_type"`
	ID           string `json:"id"`
	Title        string `json:"title"`
	Status       string `json:"status"`
	IssueType    string `json:"issue_type"`
	Description  string `json:"description"`
	Design       string `json:"design"`
	Notes        string `json:"notes"`
	Key          string `json:"key"`
	Value        string `json:"value"`
	Dependencies []struct {
		On   string `json:"depends_on_id"`
		Type string `json:"type"`
	} `json:"dependencies"`
}

func (l *line) system() string {
	switch {
	case l.Type == "entity" && l.Name != "" && (l.EntityType != nil || l.Observations != nil), l.Type == "relation" && l.RelationType != "":
		return Reference
	case l.ID != "" && (l.Export == "issue" || l.Title != "" && (l.IssueType != "" || len(l.Dependencies) > 0 && l.Dependencies[0].On != "")), l.Export == "memory" && l.Key != "":
		return Beads
	}
	return ""
}

// SystemOf tells a file of JSON lines by its start, or gives "".
func SystemOf(start []byte) string {
	for text := range bytes.Lines(start) {
		if !bytes.Contains(text, []byte(`ype"`)) {
			continue
		}
		var l line
		if json.UnmarshalDecode(newDecoder(memlog.TrimSpace(text)), &l) == nil && l.system() != "" {
			return l.system()
		}
	}
	return ""
}

func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// ReadLines reads a file of one of the two systems. A line that cannot be read costs no other.
func ReadLines(input io.Reader, system string) (*Store, error) {
	lines, err := memlog.NewLines(input)
	if err != nil {
		return nil, err
	}
	r := lineReader{Store: &Store{System: system, anchors: map[string]bool{}}, lineOf: map[string]int{}}
	for text, ok := lines.Next(); ok; text, ok = lines.Next() {
		if text.TooLong {
			r.faults = append(r.faults, fault{text.Number, "the line is too long"})
		}
		for decoder := newDecoder(memlog.TrimSpace(text.Bytes)); ; {
			var l line
			if err = json.UnmarshalDecode(decoder, &l); err == nil {
				err = r.add(&l, text.Number)
			} else if semantic, ok := errors.AsType[*json.SemanticError](err); ok && semantic.JSONPointer != "" {
				err = fmt.Errorf("%q has the wrong type", memory.Quoted(strings.TrimPrefix(string(semantic.JSONPointer), "/")))
			} else if errors.Is(err, io.EOF) {
				break
			} else {
				err = errors.New("it is not a JSON object")
			}
			if err != nil {
				r.faults = append(r.faults, fault{text.Number, err.Error()})
				break
			}
		}
	}
	r.finish()
	return r.Store, lines.Err()
}

type lineReader struct {
	*Store
	lineOf map[string]int
	closed int
}

func (r *lineReader) add(l *line, number int) error {
	switch {
	case r.System == Reference && l.Type == "entity" && l.Name != "":
		return r.define(Entry{ID: l.Name, Line: number, Says: l.Observations, facts: l.Observations, scope: l.Name})
	case r.System == Reference && l.Type == "relation" && l.From != "" && l.To != "":
		r.edges = append(r.edges, edge{l.From, l.To, l.RelationType, number, orderOf(l.RelationType)})
	case r.System == Reference:
		return errors.New("it is neither an entity with a name, nor a relation with two ends")
	case l.Export == "memory":
		return r.define(Entry{ID: "memory " + l.Key, Line: number, Says: []string{l.Value}, facts: []string{l.Value}})
	case l.ID != "":
		return r.addIssue(l, number)
	case l.Export == "" || l.Export == "issue":
		return errors.New("it has no id")
	}
	return nil
}

func (r *lineReader) define(e Entry) error {
	if earlier, exists := r.lineOf[e.ID]; exists {
		return fmt.Errorf("%q is on line %d already", memory.Quoted(e.ID), earlier)
	}
	r.lineOf[e.ID], r.Entries = e.Line, append(r.Entries, e)
	return nil
}

// orderingWords make a relation one that cannot lead back to its start. "Knows" and "works with" can.
const orderingWords = "depend require block parent child part contain belong inside within extend inherit derive base subclass subtype supersede replace " +
	"precede before after report manage own prerequisite"

func orderOf(relation string) string {
	words, ordering := match.Parts(relation), token.ContentWords(orderingWords)
	if words = slices.DeleteFunc(words, func(word string) bool { return word == "is" }); !slices.Contains(words, "with") && slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(ordering, token.Stem(word)) || token.StopWord(word) && slices.Contains(strings.Fields(orderingWords), word)
	}) {
		return strings.Join(words, " ")
	}
	return ""
}

func (r *lineReader) addIssue(l *line, number int) error {
	e := Entry{ID: l.ID, Line: number, Plans: true}
	switch l.Status {
	case "tombstone":
		r.anchors[l.ID] = true
		return nil
	case "closed":
		r.closed++
	default:
		e.Says = []string{strings.Join([]string{l.Title, l.Description, l.Design, l.Notes}, "\n\n")}
		if l.Description != "" {
			e.facts = []string{l.Title + ": " + l.Description}
		}
	}
	if err := r.define(e); err != nil {
		return err
	}
	for _, d := range l.Dependencies {
		order := cmp.Or(d.Type, "blocks")
		switch order {
		case "blocks", "conditional-blocks":
			order = "blocks"
		case "parent-child", "supersedes", "duplicates":
		default:
			order = ""
		}
		r.edges = append(r.edges, edge{l.ID, d.On, "depends on", number, order})
	}
	return nil
}

// finish drops the edges of beads that lead out of the export: to another project, or to an issue that is never exported.
func (r *lineReader) finish() {
	if r.System != Beads {
		return
	}
	prefixes, all := map[string]bool{}, len(r.edges)
	for id := range r.lineOf {
		first, _, _ := strings.Cut(id, "-")
		prefixes[first] = true
	}
	r.edges = slices.DeleteFunc(r.edges, func(e edge) bool {
		first, _, _ := strings.Cut(e.to, "-")
		return r.lineOf[e.to] == 0 && (strings.HasPrefix(e.to, "external:") || strings.Contains(e.to, "-wisp-") || first != e.to && !prefixes[first])
	})
	if n := all - len(r.edges); n > 0 {
		r.Notes = append(r.Notes, wording.Plural(n, "edge")+" to issues that are kept elsewhere")
	}
	if r.closed > 0 {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(r.closed, "closed issue")+", which speaks of its own day")
	}
}
