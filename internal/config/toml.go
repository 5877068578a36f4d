package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/finding"
)

// decode fills doc and words the decoder's errors for users. It reports
// whether doc is whole, which it still is after an unknown key.
func (p *problems) decode(text string, doc reflect.Value) bool {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(doc.Interface())
	if err == nil {
		return true
	}
	unknown := tomltext.UnknownKeys(err)
	for _, u := range unknown {
		p.add(u.Line, "unknown key %q: %s", u.Name(), keyAdvice(doc.Type().Elem(), u.Key))
	}
	if unknown != nil {
		return true
	}
	fault := tomltext.Explain(text, err)
	if want, depth := typeAt(doc.Type().Elem(), fault.Mistyped); depth > 0 {
		fault.Cause = strings.Join(fault.Mistyped[:depth], ".") + " must be " + describeType(want)
	}
	p.add(fault.Line, "%s", fault.Cause)
	return false
}

// typeAt follows key into a file's type as far as it is known, and returns the
// type there and how many parts of the key led to it.
func typeAt(at reflect.Type, key toml.Key) (reflect.Type, int) {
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
	for _, field := range reflect.VisibleFields(t) {
		if !field.Anonymous {
			names, types = append(names, field.Tag.Get("toml")), append(types, field.Type)
		}
	}
	return names, types
}

func keyAdvice(file reflect.Type, key toml.Key) string {
	table, depth := typeAt(file, key)
	names, _ := keysOf(table)
	last := key[min(depth, len(key)-1)]
	if meant := finding.Nearest(last, names); meant != "" {
		return "did you mean " + meant + "?"
	}
	if _, known := typeAt(file, toml.Key{last}); known > 0 {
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
