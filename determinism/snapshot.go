package determinism

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"
)

type shape int

const (
	scalar shape = iota
	text         // a string or a byte slice
	pointer
	list
	structure
	table
)

// A node is a copy of a value that shares no memory with it.
type node struct {
	typ      reflect.Type // nil for a nil interface
	shape    shape
	text     string
	children []*node
	entries  []entry
}

type entry struct {
	key, value *node
	// Outlines, which are the same for equal nodes.
	keyText, valueText string
}

// A reference is what a pointer, slice or map refers to.
type reference struct {
	typ     reflect.Type
	address any
	length  int
}

type copier struct {
	seen   map[reference]*node
	tables []*node
}

func snapshot(value any) *node {
	c := copier{seen: map[reference]*node{}}
	root := c.copy(reflect.ValueOf(value))
	// Only now are the nodes on a cycle complete.
	for _, n := range c.tables {
		for i := range n.entries {
			e := &n.entries[i]
			e.keyText, e.valueText = e.key.outline(), e.value.outline()
		}
		slices.SortFunc(n.entries, compareOutlines)
	}
	return root
}

func compareOutlines(a, b entry) int {
	return cmp.Or(cmp.Compare(a.keyText, b.keyText), cmp.Compare(a.valueText, b.valueText))
}

func (c *copier) copy(v reflect.Value) *node {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return &node{text: "nil"}
	}
	n := &node{typ: v.Type()}
	switch v.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if v.IsNil() {
			n.text = "nil"
			return n
		}
		ref := reference{typ: n.typ, address: v.UnsafePointer()}
		if v.Kind() == reflect.Slice {
			ref.length = v.Len()
		}
		if earlier, ok := c.seen[ref]; ok {
			return earlier
		}
		c.seen[ref] = n
	default:
	}
	var known bool
	if n.text, known = meaning(v); !known {
		c.fill(n, v)
	}
	return n
}

func (c *copier) fill(n *node, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		n.shape, n.children = pointer, []*node{c.copy(v.Elem())}
	case kind == reflect.String:
		n.shape, n.text = text, v.String()
	case kind == reflect.Slice && n.typ.Elem().Kind() == reflect.Uint8:
		n.shape, n.text = text, string(v.Bytes())
	case kind == reflect.Slice, kind == reflect.Array:
		n.shape = list
		for i := range v.Len() {
			n.children = append(n.children, c.copy(v.Index(i)))
		}
	case kind == reflect.Map:
		n.shape, c.tables = table, append(c.tables, n)
		//assay:ignore det/map-order snapshot sorts the entries later, and compare pairs off ties in any order
		for entries := v.MapRange(); entries.Next(); {
			n.entries = append(n.entries, entry{key: c.copy(entries.Key()), value: c.copy(entries.Value())})
		}
	case kind == reflect.Struct:
		c.fillStruct(n, addressable(v))
	default:
		n.text = scalarText(v)
	}
}

func (c *copier) fillStruct(n *node, v reflect.Value) {
	// Its layout depends on a random seed.
	if shared, ok := v.Addr().Interface().(*sync.Map); ok {
		c.fill(n, reflect.ValueOf(maps.Collect(shared.Range)))
		return
	}
	n.shape = structure
	for i := range v.NumField() {
		if n.typ.Field(i).Name == "_" {
			n.children = append(n.children, &node{text: "_"})
			continue
		}
		// Reached by its address, an unexported field can have its methods called.
		field := v.Field(i)
		n.children = append(n.children, c.copy(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()))
	}
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	return held
}

// meaning spells out a value of a type whose equal values can have different fields.
func meaning(v reflect.Value) (string, bool) {
	if v.Kind() == reflect.Struct {
		switch value := addressable(v).Addr().Interface().(type) {
		case *big.Int:
			return value.String(), true
		case *big.Rat:
			return value.String(), true
		case *big.Float:
			return value.Text('x', -1), true
		case *time.Time:
			return value.Format(time.RFC3339Nano + " MST"), true
		}
	}
	if v.Type().NumMethod() == 0 {
		return "", false
	}
	switch value := v.Interface().(type) {
	case *time.Location:
		// It is loaded on first use, and a fixed zone's name need not tell its offset.
		return value.String() + time.Unix(0, 0).In(value).Format(" -07:00:00"), true
	case error:
		return errorText(value)
	}
	return "", false
}

// errorText fails if the Error method panics, as that of a struct does which embeds a nil error.
func errorText(err error) (text string, ok bool) {
	defer func() { _ = recover() }()
	return fmt.Sprintf("%T(%q)", err, err.Error()), true
}

// scalarText tells -0 from 0, and no NaN from another.
func scalarText(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	case v.IsNil():
		return "nil"
	}
	return v.Kind().String()
}
