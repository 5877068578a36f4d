package memlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

var parseCases = []struct{ line, want string }{
	{`{"kind":"gate","run":"r","update":true}`, `gate "" "r" L0 [] true ""`},
	{` { "text" : "a\n\u00e9\ud83d\ude00\ud83d" , "sh\u0061":"e\/1", "kind":"Evidence" } `, "evidence \"e/1\" \"\" L0 [] false \"a\\né😀\ufffd\""},
	{`{"kind":"memory","sha":"m","level":"l12","parents":["a", "\u0062"],"x":{"parents":[1,-0.5e+3,null,{}]}}`, `memory "m" "" L12 ["a" "b"] false ""`},
	{`{"kind":"memory","sha":"m","level":"L1","parents":null,"run":null,"text":null}`, `memory "m" "" L1 [] false ""`},
	{"{\"kind\":\"evidence\",\"sha\":\"caf\xe9\",\"path\":7}", `evidence "caf�" "" L0 [] false ""`},
	{`{"kind":"gate","update":true,"upd\u0061te":false}`, `the key "update" occurs twice`},
	{`{"kind":"gate","update":true,"x":[{"":1,"":2}]}`, `the key "" occurs twice`},
	{`{"kind":"gate","update":"true"}`, `"update" must be true or false, not a string`},
	{`{"kind":"gate","run":1,"update":true}`, `"run" must be a string, not a number`},
	{`{"sha":"e"}`, `"kind" is missing`},
	{`{"kind":"evidence","sha":""}`, `"sha" is empty`},
	{`{"kind":"evidence","sha":"e","text":["a"]}`, `"text" must be a string, not a list`},
	{`{"kind":"memory","sha":"m","level":1}`, `"level" must be a string such as "L1", not a number`},
	{`{"kind":"memory","sha":"m","level":"L0"}`, errLevel.Error()},
	{`{"kind":"memory","sha":"m","level":"L99999999999999999999"}`, errLevel.Error()},
	{`{"kind":"memory","sha":"m","level":"L1","parents":"e"}`, `"parents" must be a list of strings, not a string`},
	{`{"kind":"memory","sha":"m","level":"L1","parents":[null]}`, `"parents" must hold only strings`},
	{`{"kind":"memory","sha":"m`, "the line ends where JSON needs a closing quote"},
	{`{"kind":"gate",}`, "expected a name in double quotes at byte 16"},
	{`{"a":01}`, "expected a comma or } at byte 7"},
	{"{\"a\":\"0123456789\tabcdefgh\"}", "expected an escape in place of the control character at byte 17"},
	{`[1]`, "expected a JSON object at byte 1"},
	{`{"a":` + strings.Repeat("[", 2*maxDepth), "expected less nesting at byte 1006"},
}

func TestParse(t *testing.T) {
	var r Record // shared, since nothing may survive from the line before
	for _, c := range parseCases {
		_, err := r.Parse([]byte(c.line))
		got := fmt.Sprintf("%v %q %q %s %q %v %q", r.Kind, r.SHA, r.Run, LevelName(r.Level), r.Parents, r.Update, r.Text)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%.90s\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestParseAllocatesNothing(t *testing.T) {
	var r Record
	line := []byte(parseCases[2].line)
	if n := testing.AllocsPerRun(10, func() { _, _ = r.Parse(line) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// FuzzParse holds the scanner against a general decoder, on syntax, duplicate keys and values.
func FuzzParse(f *testing.F) {
	wide := []byte(`{"kind":"gate","update":true`)
	for i := range 2 * fewMembers {
		wide = fmt.Appendf(wide, `,"k%d":%d`, i, i)
	}
	f.Add(fmt.Appendf(nil, `%s}{}`, wide))
	f.Add(fmt.Appendf(nil, `%s,"k7":0}`, wide))
	for _, c := range parseCases {
		f.Add([]byte(c.line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		var r Record
		rest, err := r.Parse(line)
		syntax, isSyntax := errors.AsType[*SyntaxError](err)
		if isSyntax && syntax.Expected == "less nesting" {
			return
		}
		lenient := jsontext.AllowInvalidUTF8(true)
		decoder := jsontext.NewDecoder(bytes.NewBuffer(bytes.Clone(TrimSpace(line))), lenient, jsontext.AllowDuplicateNames(true))
		object, refErr := decoder.ReadValue()
		if isSyntax != (refErr != nil || object.Kind() != '{') {
			t.Fatalf("got %v, the decoder %v", err, refErr)
		}
		if isSyntax {
			return
		}
		if want := TrimSpace(TrimSpace(line)[len(object):]); !bytes.Equal(rest, want) {
			t.Fatalf("rest is %q, want %q", rest, want)
		}
		if !utf8.Valid(object) {
			return // the decoder takes two names that differ in invalid bytes for one
		}
		if duplicate := !object.IsValid(lenient); duplicate != (r.scanner.duplicate != nil) || duplicate && err == nil {
			t.Fatalf("duplicate is %v, got %v", duplicate, err)
		}
		if err == nil {
			compareMembers(t, &r, object)
		}
	})
}

func compareMembers(t *testing.T, r *Record, object jsontext.Value) {
	lenient := jsontext.AllowInvalidUTF8(true)
	var members map[string]jsontext.Value
	if err := json.Unmarshal(object, &members, lenient); err != nil {
		t.Fatal(err)
	}
	for name, value := range members {
		var want string
		if value.Kind() == '"' {
			_ = json.Unmarshal(value, &want, lenient)
		}
		if got := r.Member(name); got.String() != want || got.Present() != (value.Kind() != 'n') {
			t.Fatalf("%q is %q, want %s", name, got, value)
		}
	}
	var parents []string
	_ = json.Unmarshal(members["parents"], &parents, lenient)
	if r.Kind == Memory && fmt.Sprintf("%q", r.Parents) != fmt.Sprintf("%q", parents) {
		t.Fatalf("parents are %q, want %q", r.Parents, parents)
	}
}

func readLines(t *testing.T, input io.Reader) (texts []string) {
	lines, err := NewLines(input)
	if err != nil {
		t.Fatal(err)
	}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if line.Number != len(texts)+1 {
			t.Fatalf("line %d has number %d", len(texts)+1, line.Number)
		}
		if texts = append(texts, string(bytes.TrimSpace(TrimSpace(line.Bytes)))); line.TooLong {
			texts[len(texts)-1] = "too long"
		}
	}
	return texts
}

func TestLines(t *testing.T) {
	want := []string{`{"a":"é😀"}`, `{}`, "", `{"b":"` + strings.Repeat("x", 3*firstBlock) + `"}`, "{}"}
	clean := strings.Join(want, "\n")
	saved := map[string]string{
		"no final newline": clean, "final newline": clean + "\n", "mark": "\ufeff" + clean,
		"CRLF": strings.Join(want, "\r\n"), "CR": strings.Join(want, "\r"),
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		saved[fmt.Sprint("UTF-16 ", order)], _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
	}
	for name, text := range saved {
		if got := readLines(t, iotest.HalfReader(strings.NewReader(text))); !cmp.Equal(got, want) {
			t.Errorf("%s: got %.20q", name, got)
		}
	}
}

func TestLineTooLong(t *testing.T) {
	got := readLines(t, strings.NewReader("{}\n"+strings.Repeat("x", MaxLineSize+1)+"\n{}"))
	if !cmp.Equal(got, []string{"{}", "too long", "{}"}) {
		t.Errorf("got %.20q", got)
	}
}
