package config

import (
	"reflect"
	"strconv"
)

// A Table is a feature's part of assay.toml, which gives settings of type T.
type Table[T any] struct {
	key     string
	written reflect.Type
	convert func(*Parser, reflect.Value) T
}

// NewTable declares the table under a key. It is decoded into W, whose toml tags name its keys,
// and parse then checks it. Without the table, parse is given W's zero value.
func NewTable[W, T any](key string, parse func(*Parser, W) T) *Table[T] {
	return &Table[T]{key, reflect.TypeFor[W](), func(p *Parser, decoded reflect.Value) T {
		written, _ := reflect.TypeAssert[W](decoded)
		return parse(p, written)
	}}
}

// Of gives the table's settings. Without a file they are the zero value, which must mean the defaults.
func (t *Table[T]) Of(c Config) T {
	settings, _ := c.tables[t].(T)
	return settings
}

// A Section is a Table of any type.
type Section interface {
	field() (key string, written reflect.Type)
	parse(*Parser, reflect.Value) any
}

func (t *Table[T]) field() (string, reflect.Type)        { return t.key, t.written }
func (t *Table[T]) parse(p *Parser, v reflect.Value) any { return t.convert(p, v) }

// fileType makes one struct of the whole file, so that the decoder finds each unknown key and its line.
func fileType(tables []Section) reflect.Type {
	fields := []reflect.StructField{{Name: "Common", Type: reflect.TypeFor[common](), Anonymous: true}}
	for i, table := range tables {
		key, written := table.field()
		fields = append(fields, reflect.StructField{Name: "Table" + strconv.Itoa(i), Type: written, Tag: reflect.StructTag(`toml:"` + key + `"`)})
	}
	return reflect.StructOf(fields)
}
