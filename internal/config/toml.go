package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay-dev/assay/internal/finding"
)

// decode fills doc and words the decoder's errors for users. It reports
// whether doc is whole, which it still is after an unknown key.
func (p *problems) decode(text string, doc *document) bool {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(doc)
	if err == nil {
		return true
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			p.add(line, "unknown key %q: %s", strings.Join(e.Key(), "."), keyAdvice(e.Key()))
		}
		return true
	}
	line, cause := 1, strings.TrimPrefix(err.Error(), "toml: ")
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		var column int
		line, column = e.Position()
		if r := runeAt(text, line, column); r > unicode.MaxASCII && !strings.HasPrefix(cause, "cannot ") {
			// The decoder names only the first byte, which hides a no-break space or a curly quote.
			cause = fmt.Sprintf("unexpected character %#U: use plain spaces and quotes", r)
		}
		if want, depth := typeAt(e.Key()); depth > 0 && strings.HasPrefix(cause, "cannot ") {
			cause = strings.Join(e.Key()[:depth], ".") + " must be " + describeType(want)
		}
	}
	p.add(line, "%s", cause)
	return false
}

// runeAt returns the character at a line and byte column, both from 1.
func runeAt(text string, line, column int) rune {
	lines := strings.Split(text, "\n")
	if line > len(lines) || column > len(lines[line-1]) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(lines[line-1][column-1:])
	return r
}

// typeAt follows key into document as far as it is known, and returns the
// type there and how many parts of the key led to it.
func typeAt(key toml.Key) (reflect.Type, int) {
	at := reflect.TypeFor[document]()
	for depth, part := range key {
		if at.Kind() == reflect.Map {
			at = at.Elem()
			continue
		}
		names, types := keysOf(at)
		field := slices.Index(names, part)
		if field < 0 {
			return at, depth
		}
		at = types[field]
	}
	return at, len(key)
}

// keysOf lists the keys of a table, or of each table in a list.
func keysOf(t reflect.Type) (names []string, types []reflect.Type) {
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil, nil
	}
	for field := range t.Fields() {
		names, types = append(names, field.Tag.Get("toml")), append(types, field.Type)
	}
	return names, types
}

func keyAdvice(key toml.Key) string {
	table, depth := typeAt(key)
	names, _ := keysOf(table)
	last := key[min(depth, len(key)-1)]
	if meant := finding.Nearest(last, names); meant != "" {
		return "did you mean " + meant + "?"
	}
	if _, known := typeAt(toml.Key{last}); known > 0 {
		return "move " + last + " above the first table"
	}
	return "the keys here are " + strings.Join(names, ", ")
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem())
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.String:
		return "a string"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return `a list of strings, such as ["a", "b"]`
		}
		if t.Elem().Kind() == reflect.Slice {
			return `a list of lists, such as [["a", "b"], ["c"]]`
		}
		return "a list of tables, each under a header in double brackets"
	default:
		return "a table"
	}
}

// A lineIndex gives the line of each key, written as "ignore.0.paths.2".
type lineIndex map[string]int

func element(key string, i int) string { return key + "." + strconv.Itoa(i) }

// of returns the line of key, or of the nearest thing that holds it.
func (index lineIndex) of(key string) int {
	for key = strings.ToLower(key); index[key] == 0; {
		dot := strings.LastIndexByte(key, '.')
		if dot < 0 {
			return 1
		}
		key = key[:dot]
	}
	return index[key]
}

// indexLines reads valid TOML again, because the decoder keeps no positions.
func indexLines(text string) lineIndex {
	ix := indexer{lines: lineIndex{}, text: text, line: 1}
	var p unstable.Parser
	p.Reset([]byte(text))
	table, seen := "", map[string]int{}
	for p.NextExpression() {
		node := p.Expression()
		switch node.Kind {
		case unstable.Table:
			table = ix.key("", node)
		case unstable.ArrayTable:
			list := ix.key("", node)
			table = element(list, seen[list])
			seen[list]++
			ix.lines[table] = ix.line
		default:
			ix.value(ix.key(table, node), node.Value())
		}
	}
	return ix.lines
}

type indexer struct {
	lines        lineIndex
	text         string
	offset, line int // how far lines have been counted
}

func (ix *indexer) reach(node *unstable.Node) {
	if offset := int(node.Raw.Offset); offset > ix.offset {
		ix.line += strings.Count(ix.text[ix.offset:offset], "\n")
		ix.offset = offset
	}
}

func (ix *indexer) key(table string, node *unstable.Node) string {
	key := table
	for parts := node.Key(); parts.Next(); {
		ix.reach(parts.Node())
		key = strings.TrimPrefix(key+"."+strings.ToLower(string(parts.Node().Data)), ".")
	}
	ix.lines[key] = ix.line
	return key
}

func (ix *indexer) value(key string, node *unstable.Node) {
	ix.reach(node)
	ix.lines[key] = ix.line
	for i, children := 0, node.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			ix.value(ix.key(key, child), child.Value())
		} else {
			ix.value(element(key, i), child)
		}
	}
}
