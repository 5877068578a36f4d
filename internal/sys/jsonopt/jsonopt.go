// Package jsonopt holds the options that assay's uses of its one JSON library share.
//
// That library is github.com/go-json-experiment/json, which is strict by default and
// writes the shortest spelling. Stored files, signed digests and output that scripts
// compare are fixed in the spelling of encoding/json, so they take Classic or Plain.
// Tests hold both to that package, byte for byte.
package jsonopt

import (
	"errors"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var (
	// Tolerant reads the JSON that agents write: it holds lone surrogates, and a tool's input may repeat a key.
	Tolerant = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

	// Classic reads and writes as encoding/json does. Above all, names match in any case,
	// maps are sorted, a nil list is null, and omitempty leaves out 0 and false.
	Classic = json.JoinOptions(jsonv1.DefaultOptionsV1(), json.WithMarshalers(json.MarshalToFunc(escapeInvalid)))

	// Report spells values as Plain does, but for invalid bytes, which it writes as U+FFFD itself. That
	// spares it a call for each string, of which a report can have millions.
	Report = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.Deterministic(true),
		jsonv1.OmitEmptyWithLegacySemantics(true), json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true))

	// Plain is Classic with <, > and & left as they are, for output that people and models read.
	Plain = json.JoinOptions(Classic, jsontext.EscapeForHTML(false))
)

// escapeInvalid spells each byte of a string that is not UTF-8 as the escape \ufffd. The library
// writes that character itself, as it still does in a map's keys, and has no option for the escape.
func escapeInvalid(out *jsontext.Encoder, text string) error {
	if utf8.ValidString(text) {
		return errors.ErrUnsupported // the library's own way
	}
	quoted := []byte{'"'}
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			quoted = append(quoted, `\ufffd`...)
		} else {
			one, _ := jsontext.AppendQuote(nil, text[:size]) // it is valid
			quoted = append(quoted, one[1:len(one)-1]...)
		}
		text = text[size:]
	}
	return out.WriteValue(append(quoted, '"'))
}
