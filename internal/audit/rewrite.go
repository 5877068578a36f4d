package audit

import (
	"reflect"
	"sync"
)

// The driver does not know the types of results, nor of findings' data. To rebase their paths and
// mask their secrets it walks them by reflection, through every field that JSON could show.

// A pathTag says whether a field holds a path. See check.Result.
type pathTag string

const (
	noPath    pathTag = ""
	fromRoot  pathTag = "root"
	otherPath pathTag = "name"
)

// A reach is which texts a rewrite visits.
type reach bool

const (
	pathsOnly reach = true
	everyText reach = false
)

// rewrite returns value with its texts changed. It copies what it changes and shares the rest, because
// findings share their lists, and a path that was rebased in place would be rebased again.
func rewrite[T any](value T, visit reach, change func(string, pathTag) string) T {
	if changed, ok := (rewriter{visit, change}).walk(reflect.ValueOf(value), noPath); ok {
		value, _ = reflect.TypeAssert[T](changed)
	}
	return value
}

type rewriter struct {
	visit  reach
	change func(string, pathTag) string
}

// walk gives a new value, or false if nothing in it changes.
func (w rewriter) walk(v reflect.Value, tag pathTag) (out reflect.Value, changed bool) {
	switch v.Kind() { //nolint:exhaustive // the other kinds hold no text
	case reflect.String:
		if tag == noPath && w.visit == pathsOnly {
			break
		}
		if text := w.change(v.String(), tag); text != v.String() {
			return reflect.ValueOf(text).Convert(v.Type()), true
		}
	case reflect.Interface:
		return w.walk(v.Elem(), tag)
	case reflect.Pointer:
		if inner, ok := w.walk(v.Elem(), tag); ok {
			out = reflect.New(inner.Type())
			out.Elem().Set(inner)
		}
	case reflect.Struct:
		for _, field := range shownFields(v.Type()) {
			if inner, ok := w.walk(v.Field(field.index), field.tag); ok {
				out = copyOnce(out, v)
				out.Field(field.index).Set(inner)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if inner, ok := w.walk(v.Index(i), tag); ok {
				out = copyOnce(out, v)
				out.Index(i).Set(inner)
			}
		}
	case reflect.Map:
		out = w.walkMap(v, tag)
	}
	return out, out.IsValid()
}

func (w rewriter) walkMap(v reflect.Value, tag pathTag) (out reflect.Value) {
	for key, value := range v.Seq2() {
		newKey, keyChanged := w.walk(key, tag)
		newValue, valueChanged := w.walk(value, tag)
		if !keyChanged && !valueChanged {
			continue
		}
		out = copyOnce(out, v)
		if out.SetMapIndex(key, reflect.Value{}); keyChanged {
			key = newKey
		}
		if valueChanged {
			value = newValue
		}
		out.SetMapIndex(key, value)
	}
	return out
}

// copyOnce gives a shallow copy of v that can be changed, unless made is one already.
func copyOnce(made, v reflect.Value) reflect.Value {
	switch {
	case made.IsValid():
	case v.Kind() == reflect.Slice:
		made = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	case v.Kind() == reflect.Map:
		made = reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			made.SetMapIndex(key, value)
		}
	default:
		made = reflect.New(v.Type()).Elem()
		made.Set(v)
	}
	return made
}

type shownField struct {
	index int
	tag   pathTag
}

var fieldsByType sync.Map

func shownFields(t reflect.Type) []shownField {
	known, _ := fieldsByType.Load(t)
	fields, ok := known.([]shownField)
	if !ok {
		for i := range t.NumField() {
			if field := t.Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
				fields = append(fields, shownField{i, pathTag(field.Tag.Get("path"))})
			}
		}
		fieldsByType.Store(t, fields)
	}
	return fields
}
