package jsonopt

import (
	"bytes"
	standard "encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type record struct {
	Text  string         `json:"text"`
	Note  string         `json:"note,omitempty"`
	Count int            `json:"count,omitempty"`
	Done  bool           `json:"done,omitempty"`
	List  []string       `json:"list"`
	Table map[string]int `json:"table"`
	Inner *record        `json:"inner,omitempty"`
	Part  struct{}       `json:"part,omitempty"` //nolint:modernize // the libraries differ on this tag
	Any   any
	Share float64
	Took  time.Duration
	Sum   [2]byte
}

func TestWritesAsTheStandardLibrary(t *testing.T) {
	pieces := []string{"a", "<", ">", "&", `"`, `\`, "/", "\x00", "\b", "\f", "\n", "\x7f", "é", "\u2028", "\ufffd", "😀", "\xff", "\xe2\x80"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(list []string) string { return strings.Join(list, "") })
	rapid.Check(t, func(t *rapid.T) {
		value := record{
			Text: text.Draw(t, "text"), Note: text.Draw(t, "note"), Count: rapid.IntRange(0, 1).Draw(t, "count"), Any: text.Draw(t, "any"),
			Share: rapid.Float64Range(-1e30, 1e30).Draw(t, "share"), Took: time.Second,
			Inner: &record{List: rapid.SliceOf(text).Draw(t, "list"), Table: rapid.MapOf(text.Filter(utf8.ValidString), rapid.Int()).Draw(t, "table")},
		}
		for _, c := range []struct {
			options json.Options
			html    bool
			indent  string
		}{{Classic, true, ""}, {Plain, false, ""}, {json.JoinOptions(Plain, jsontext.WithIndent("  ")), false, "  "}} {
			var got, want bytes.Buffer
			encoder := standard.NewEncoder(&want)
			encoder.SetEscapeHTML(c.html)
			encoder.SetIndent("", c.indent)
			if err := encoder.Encode(value); err != nil {
				t.Fatal(err)
			}
			if err := json.MarshalEncode(jsontext.NewEncoder(&got, c.options), value); err != nil || got.String() != want.String() {
				t.Fatalf("%v\ngot  %s\nwant %s", err, &got, &want)
			}
		}
	})
}

func TestReadsAsTheStandardLibrary(t *testing.T) {
	for _, text := range []string{
		`{"TEXT":"a","Count":1,"unknown":2}`, `{"text":"a","text":"b"}`, `{"t_ext":"a"}`, "{\"text\":\"\xff\\ud800\"}", `null`,
		`{"list":null,"table":{}}`, `{"count":"one","text":"still read"}`, `{"text":"a"} x`, `{"text":"a",`, `{"Sum":[1],"Took":5}`,
	} {
		var got, want record
		err, wantErr := json.Unmarshal([]byte(text), &got, Classic), standard.Unmarshal([]byte(text), &want)
		if diff := cmp.Diff(want, got); diff != "" || (err == nil) != (wantErr == nil) {
			t.Errorf("%s: error %v, want %v\n%s", text, err, wantErr, diff)
		}
	}
}
