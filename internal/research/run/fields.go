package run

import (
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// fields reads typed values from a map in a document's frontmatter.
type fields struct {
	run *Run
	doc *Doc
	markdown.Frontmatter
}

func (r *Run) fieldsOf(doc *Doc) fields { return fields{r, doc, doc.Frontmatter} }

// Field gives a top-level field of the frontmatter.
func (d *Doc) Field(key string) Value { return d.valueOf(d.Frontmatter.Get(key)) }

func (d *Doc) valueOf(field *markdown.Field) Value {
	if field == nil {
		return Value{Place: d.Top()}
	}
	value := Value{Place: Place{d.Path, field.Line, field.Start, field.End}, Set: true, Text: field.Value, Comment: field.Comment}
	// A comment that opens with dashes parts the fields, and explains none.
	if value.Comment == "" && !strings.HasPrefix(field.Above, "--") {
		value.Comment = field.Above
	}
	return value
}

// text gives the first of the keys that is there.
func (f fields) text(keys ...string) Value {
	for _, key := range keys {
		if field := f.Get(key); field != nil {
			return f.doc.valueOf(field)
		}
	}
	return f.doc.valueOf(nil)
}

func (f fields) number(keys ...string) Number {
	n := f.doc.numberOf(f.text(keys...))
	if !n.Valid && !isNothing(n.Text) {
		f.run.problem(n.Place, "%s is not a number", keys[0])
	}
	return n
}

func (f fields) flag(key string) Flag {
	flag := Flag{Value: f.text(key)}
	switch firstOf(token.LowerWords(flag.Text)) {
	case "true", "yes":
		flag.Valid, flag.True = true, true
	case "false", "no":
		flag.Valid = true
	default:
		if !isNothing(flag.Text) {
			f.run.problem(flag.Place, "%s is neither true nor false", key)
		}
	}
	return flag
}

// list gives a list's items. A text in place of a list is its one item.
func (f fields) list(key string) (items []Value) {
	field := f.Get(key)
	if field == nil {
		return nil
	}
	for _, part := range [][]markdown.Field{field.Items, field.Fields} {
		for i := range part {
			if item := f.doc.valueOf(&part[i]); !isNothing(item.Text) {
				items = append(items, item)
			}
		}
	}
	if field.Items == nil && field.Fields == nil && !isNothing(field.Value) {
		items = append(items, f.doc.valueOf(field))
	}
	return items
}

func isNothing(text string) bool {
	switch plainWords(text) {
	case "", "none", "null", "n a", "na", "not applicable":
		return true
	}
	return false
}

// numberOf reads the number that a value opens with, and narrows its place to the digits.
func (d *Doc) numberOf(value Value) Number {
	hundredths, start, end, ok := leadingNumber(value.Text)
	if ok && value.Start <= value.End {
		if at := strings.Index(d.File.Text[value.Start:value.End], value.Text[start:end]); at >= 0 {
			value.Start, value.End = value.Start+at, value.Start+at+end-start
		}
	}
	return Number{Value: value, Valid: ok, Hundredths: hundredths}
}

func (d *Doc) numberIn(cell Cell) Number {
	return d.numberOf(Value{Place: cell.Place, Set: !cell.Blank(), Text: cell.Text})
}
