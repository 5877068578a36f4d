package prove

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/proof/meaning"
)

// inspect.lean writes lines of tab-separated fields. A term is a tag, an atom and its parts, which are
// earlier terms by their numbers; "o NAME MODULE" is a declaration of the project. "T", "D" and "F" declare
// a theorem, a definition and a function: name, module, line, type, and the value if it has one. "R" starts the numbers again.

type leanTerm struct {
	tag   byte
	parts []int
	sum   [sha256.Size]byte
	of    leanName // with the tag "o"
}

type leanName struct{ name, module string }

type leanDeclaration struct {
	leanName
	tag        byte
	line       int
	head, body int // terms; body is -1 if there is none
}

// leanTerms is what the inspector wrote.
type leanTerms struct {
	terms        []leanTerm
	declarations []leanDeclaration
	indexes      map[leanName]int // in the graph
	functions    map[int]bool
}

func readLeanTerms(text string) (*leanTerms, error) {
	t, first, seen := &leanTerms{}, 0, map[leanDeclaration]bool{}
	for line := range strings.Lines(text) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		var bad bool
		number := func(field string) int {
			n, err := strconv.Atoi(field)
			bad = bad || err != nil || n < 0 || first+n >= len(t.terms)
			return first + n
		}
		switch tag := fields[0]; {
		case tag == "R":
			first = len(t.terms)
		case len(fields) == 6 && (tag == "T" || tag == "D" || tag == "F"):
			d := leanDeclaration{leanName: leanName{fields[1], fields[2]}, tag: tag[0]}
			if seen[d] {
				continue
			}
			seen[d] = true
			d.line, _ = strconv.Atoi(fields[3]) // only for showing
			if d.head, d.body = number(fields[4]), -1; fields[5] != "" {
				d.body = number(fields[5])
			}
			t.declarations = append(t.declarations, d)
		case len(fields) == 3 && tag == "o":
			t.terms = append(t.terms, leanTerm{tag: 'o', sum: sha256.Sum256([]byte("o\t" + fields[1])), of: leanName{fields[1], fields[2]}})
		case len(fields) >= 2 && len(tag) == 1:
			term, hashed := leanTerm{tag: tag[0]}, []byte(tag+"\t"+fields[1]+"\t")
			for _, field := range fields[2:] {
				if part := number(field); !bad {
					term.parts, hashed = append(term.parts, part), append(hashed, t.terms[part].sum[:]...)
				}
			}
			term.sum = sha256.Sum256(hashed)
			t.terms = append(t.terms, term)
		default:
			bad = true
		}
		if bad {
			return nil, fmt.Errorf("the terms that Lean wrote are not recognised: %q", line)
		}
	}
	return t, nil
}

// graph gives the declarations at their places. isInstance rules out what is a function only to Lean.
func (t *leanTerms) graph(fileOf func(module string) string, isInstance func(meaning.Place) bool) *meaning.Graph {
	var graph meaning.Graph
	place := func(d leanDeclaration) meaning.Place {
		return meaning.Place{Name: d.name, File: fileOf(d.module), Line: d.line}
	}
	slices.SortStableFunc(t.declarations, func(a, b leanDeclaration) int { return strings.Compare(a.name, b.name) })
	t.indexes, t.functions = map[leanName]int{}, map[int]bool{}
	for _, d := range t.declarations {
		if d.tag != 'T' {
			t.indexes[d.leanName], t.functions[len(t.indexes)] = len(t.indexes), d.tag == 'F' && !isInstance(place(d))
		}
	}
	for _, d := range t.declarations {
		if d.tag == 'T' {
			s := meaning.Statement{Place: place(d), Part: t.part(d.head)}
			s.Subjects = t.subject(d.head)
			graph.Statements = append(graph.Statements, s)
		} else {
			graph.Definitions = append(graph.Definitions, meaning.Definition{Place: place(d), Head: t.part(d.head), Body: t.part(d.body)})
		}
	}
	return &graph
}

func (t *leanTerms) part(root int) (part meaning.Part) {
	if root < 0 {
		return part
	}
	visited := map[int]bool{}
	var visit func(int)
	visit = func(i int) {
		if visited[i] {
			return
		}
		visited[i] = true
		if index, found := t.indexes[t.terms[i].of]; found {
			part.Use(index)
		}
		for _, inner := range t.terms[i].parts {
			visit(inner)
		}
	}
	visit(root)
	part.Digest = meaning.Digest(string(t.terms[root].sum[:]))
	return part
}

// subject counts as depth the calls of the project's functions that stand around a mention.
func (t *leanTerms) subject(root int) []int {
	var mentions []meaning.Mention
	visited := map[[2]int]bool{}
	var visit func(i, depth int, concluded bool)
	visit = func(i, depth int, concluded bool) {
		if visited[[2]int{i, depth}] {
			return
		}
		visited[[2]int{i, depth}] = true
		var arguments []int
		for t.terms[i].tag == 'a' || t.terms[i].tag == 'u' {
			arguments, i = append(arguments, t.terms[i].parts[1:]...), t.terms[i].parts[0]
		}
		slices.Reverse(arguments)
		if index, found := t.indexes[t.terms[i].of]; found && t.functions[index] {
			mentions = append(mentions, meaning.Mention{Definition: index, Name: t.terms[i].of.name, Depth: depth, Concluded: concluded})
			depth++
		}
		for _, inner := range slices.Concat(t.terms[i].parts, arguments) {
			visit(inner, depth, concluded)
		}
	}
	var premises []int
	for t.terms[root].tag == 'p' {
		premises, root = append(premises, t.terms[root].parts[0]), t.terms[root].parts[1]
	}
	visit(root, 0, true)
	for _, premise := range premises {
		visit(premise, 0, false)
	}
	return meaning.Subject(mentions)
}
