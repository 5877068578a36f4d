package setup

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

// parseJSON reads an object, with comments and trailing commas. It gives nil for a text that holds no value.
func parseJSON(text string) (*hujson.Value, error) {
	// The parser recurses, and settings nest a few levels only.
	if strings.Count(text, "[")+strings.Count(text, "{") > 100_000 {
		return nil, errors.New("it has more than 100,000 objects and arrays")
	}
	root, err := hujson.Parse([]byte(text + "\n")) // a comment on the last line needs its end
	if err != nil {
		if filled, err := hujson.Parse([]byte(text + "{}")); err == nil && filled.StartOffset == len(text) {
			return nil, nil
		}
		return nil, fmt.Errorf("it is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	return &root, nil
}

// decode fills out from a value that may hold comments. As in the agents, the last of two equal keys counts.
func decode(v *hujson.Value, out any) error {
	plain := v.Clone()
	plain.Standardize()
	return json.Unmarshal(plain.Pack(), out, jsontext.AllowDuplicateNames(true))
}

// A child is a member of an object, from its key on, or an element of an array.
type child struct {
	key   string
	start int
	lead  hujson.Extra // the space and comments before it
	value *hujson.Value
}

func children(v *hujson.Value) (all []child) {
	if v == nil {
		return nil
	}
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			m := &container.Members[i]
			name, _ := m.Name.Value.(hujson.Literal)
			all = append(all, child{name.String(), m.Name.StartOffset, m.Name.BeforeExtra, &m.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			e := &container.Elements[i]
			all = append(all, child{"", e.StartOffset, e.BeforeExtra, e})
		}
	}
	return all
}

// comma gives the offset of the comma after the child, or -1.
func (c child) comma(text string) int {
	if at := c.value.EndOffset + len(c.value.AfterExtra); text[at] == ',' {
		return at
	}
	return -1
}

// lookup follows keys from v, and gives nil where one is missing.
func lookup(v *hujson.Value, keys ...string) (*hujson.Value, error) {
	for depth, key := range keys {
		if v == nil {
			break
		}
		if v.Value.Kind() != '{' {
			return nil, fmt.Errorf("%q is not an object", strings.Join(keys[:depth], "."))
		}
		members := children(v)
		v = nil
		for _, c := range members {
			if c.key == key && v != nil {
				return nil, fmt.Errorf("it has the key %q twice", strings.Join(keys[:depth+1], "."))
			} else if c.key == key {
				v = c.value
			}
		}
	}
	return v, nil
}

// find parses the draft as it now is, and follows keys from its root.
func (d *draft) find(keys ...string) (*hujson.Value, error) {
	root, err := parseJSON(d.text())
	if err != nil {
		return nil, err
	}
	return lookup(root, keys...)
}
