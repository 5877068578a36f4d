package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/assay-dev/assay/internal/read/tree"
)

const whiteSpace = " \t\n"

// put adds a value at the end of the object at keys, or of the array there if key is "".
// It makes what is missing on the way.
func (d *draft) put(keys []string, key string, value any) error {
	container, err := d.find(keys...)
	switch {
	case err != nil:
		return err
	case container == nil:
		return d.putInNew(keys, key, value)
	case key == "" && container.Value.Kind() != '[':
		return fmt.Errorf("%q is not an array", strings.Join(keys, "."))
	case key != "" && container.Value.Kind() != '{':
		return fmt.Errorf("%q is not an object", strings.Join(keys, "."))
	}
	root, _ := d.find() // parsed above
	text := d.text()
	style := styleIn(text, root, container)
	item, err := style.render(key, value)
	if err != nil {
		return err
	}
	if !isBare(text, container) {
		return d.edit(appendEdits(text, container, style.lead+item)...)
	}
	start, end := container.StartOffset+1, container.EndOffset-1
	if d.was.Empty == nil {
		d.was.Empty = map[string]string{}
	}
	d.was.Empty[pointer(keys)] = text[start:end]
	if style.multiline() {
		item = style.lead + item + "\n" + indentAt(text, container.StartOffset)
	}
	return d.edit(tree.Edit{Start: start, End: end, New: item})
}

func (d *draft) putInNew(keys []string, key string, value any) error {
	var container any = map[string]any{key: value}
	if key == "" {
		container = []any{value}
	}
	if last := len(keys) - 1; last >= 0 {
		return d.put(keys[:last], keys[last], container)
	}
	root, err := style{lead: "\n", step: defaultStep}.render("", container)
	if err != nil {
		return err
	}
	return d.edit(tree.Edit{Start: len(d.text()), End: len(d.text()), New: root + "\n"})
}

// appendEdits puts an item after the container's last child and the comments that follow that.
func appendEdits(text string, container *hujson.Value, item string) []tree.Edit {
	closing := container.EndOffset - 1
	at := len(strings.TrimRight(text[:closing], whiteSpace))
	at += max(0, strings.IndexByte(text[at:closing], '\n'))
	var edits []tree.Edit
	if all := children(container); len(all) > 0 {
		if last := all[len(all)-1]; last.comma(text) >= 0 {
			item += ","
		} else {
			edits = append(edits, tree.Edit{Start: last.value.EndOffset, End: last.value.EndOffset, New: ","})
		}
	}
	return append(edits, tree.Edit{Start: at, End: at, New: item})
}

// cut takes a child out of a container, with one comma and the space that led to it.
func (d *draft) cut(container, value *hujson.Value) error {
	text, all := d.text(), children(container)
	i := slices.IndexFunc(all, func(c child) bool { return c.value.StartOffset == value.StartOffset })
	start, end := all[i].start, value.EndOffset
	var edits []tree.Edit
	switch comma := all[i].comma(text); {
	case comma == end:
		end++
	case comma >= 0:
		edits = append(edits, tree.Edit{Start: comma, End: comma + 1})
	case i > 0:
		comma = all[i-1].comma(text)
		edits = append(edits, tree.Edit{Start: comma, End: comma + 1})
	}
	space := len(strings.TrimRight(text[:start], whiteSpace))
	lineEnd := strings.LastIndexByte(text[space:start], '\n')
	lead := strings.TrimRight(string(all[i].lead), whiteSpace)
	// What follows on the same line must not join a comment on the line before.
	afterComment := !hujson.Extra(lead).IsValid()
	if !afterComment || text[end] == '\n' {
		start = space + max(0, lineEnd)
	}
	return d.edit(append(edits, tree.Edit{Start: start, End: end})...)
}

// prune follows a cut in the container at keys. It takes out the containers that are now empty,
// up to the first that was there before, which gets its white space back.
func (d *draft) prune(keys ...string) error {
	container, err := d.find(keys...)
	if err != nil || container == nil || len(children(container)) > 0 {
		return err
	}
	inside, wasThere := d.was.Empty[pointer(keys)]
	delete(d.was.Empty, pointer(keys))
	switch text := d.text(); {
	case !isBare(text, container):
		return nil
	case wasThere && strings.Trim(inside, whiteSpace) == "":
		return d.edit(tree.Edit{Start: container.StartOffset + 1, End: container.EndOffset - 1, New: inside})
	case len(keys) == 0:
		rest := strings.TrimPrefix(text[container.EndOffset:], "\n")
		return d.edit(tree.Edit{Start: container.StartOffset, End: len(text) - len(rest)})
	}
	keys = keys[:len(keys)-1]
	parent, _ := d.find(keys...) // on the way to container
	if err := d.cut(parent, container); err != nil {
		return err
	}
	return d.prune(keys...)
}

// isBare reports whether a container holds neither children nor comments.
func isBare(text string, container *hujson.Value) bool {
	return strings.Trim(text[container.StartOffset+1:container.EndOffset-1], whiteSpace) == ""
}

func pointer(keys []string) string { return strings.Join(append([]string{""}, keys...), "/") }

// A style is how a container lays out its children.
type style struct {
	lead string // before each: a line end and the indent, a space, or nothing
	step string // one level of indent
}

const defaultStep = "  "

func (s style) multiline() bool { return strings.HasPrefix(s.lead, "\n") }

func styleIn(text string, root, container *hujson.Value) style {
	s, top := style{step: defaultStep}, children(root)
	if len(top) > 0 {
		s.step = cmp.Or(indentAt(text, top[len(top)-1].start), defaultStep)
	}
	all, body := children(container), text[container.StartOffset:container.EndOffset]
	switch {
	case len(all) > 0 && strings.Contains(string(all[len(all)-1].lead), "\n"):
		s.lead = "\n" + indentAt(text, all[len(all)-1].start)
	case len(all) == 0 && (len(top) == 0 || strings.Contains(text[root.StartOffset:root.EndOffset], "\n")),
		strings.HasSuffix(strings.TrimRight(body[:len(body)-1], " \t"), "\n"):
		s.lead = "\n" + indentAt(text, container.StartOffset) + s.step
	case strings.Contains(text, `": `):
		s.lead = " "
	}
	return s
}

func (s style) render(key string, value any) (string, error) {
	options := []json.Options{jsontext.SpaceAfterColon(s.lead != ""), jsontext.SpaceAfterComma(s.lead == " ")}
	if s.multiline() {
		options = append(options, jsontext.WithIndent(s.step), jsontext.WithIndentPrefix(s.lead[1:]))
	}
	data, err := json.Marshal(value, options...)
	switch {
	case key == "":
		return string(data), err
	case s.lead == "":
		return strconv.Quote(key) + ":" + string(data), err
	}
	return strconv.Quote(key) + ": " + string(data), err
}

// indentAt gives the indent of the line that holds an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
