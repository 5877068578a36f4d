package transcript

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

func TestLayoutDoesNotChangeTheRecords(t *testing.T) {
	indented := func(text, indent string) string {
		value := jsontext.Value(text)
		if err := value.Indent(jsontext.WithIndent(indent), jsonopt.Tolerant); err != nil {
			t.Fatal(err)
		}
		return string(value)
	}
	for _, session := range []string{claudeSession, codexSession} {
		lines := strings.Split(strings.TrimSpace(session), "\n")
		array := "[" + strings.Join(lines, ",") + "]"
		var records []string
		for _, line := range lines {
			records = append(records, indented(line, "\t"))
		}
		each := strings.Join(records, "\n")
		for name, text := range map[string]string{
			"array": array, "array of lines": "[\n" + strings.Join(lines, ",\n") + "\n]\n", "each indented": each,
			"indented array": indented(array, "  "), "no indent": indented(array, ""), "CRLF": strings.ReplaceAll(each, "\n", "\r\n"),
		} {
			places, inputs := cmpopts.IgnoreFields(Record{}, "Position", "End", "EndLine"), cmpopts.IgnoreFields(Part{}, "Input")
			if diff := cmp.Diff(readAll(t, session), readAll(t, text), places, inputs); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}

func TestACutRecordSwallowsNoOther(t *testing.T) {
	for text, want := range map[string]string{
		"{\"a\":[\n{\"type\":\"b\"}\n{\"type\":\"c\"}\n":        "1-1 it is cut short, 2-2 b, 3-3 c",
		"{\n \"a\": 1\n{\n \"type\": \"b\"\n}\n":                "1-2 it is cut short, 3-5 b",
		"{\n \"a\": \"cut\n{\n \"type\": \"b\"\n}\n":            "1-2 it is cut short, 3-5 b",
		"{\n \"type\": \"b\", \"a\": \"}\\\"\"\n}\n{\n \"a\"\n": "1-3 b, 4-5 it is cut short unfinished",
	} {
		var got []string
		for _, r := range readAll(t, text) {
			if got = append(got, fmt.Sprintf("%d-%d %s%s", r.Line, r.EndLine, r.Type, r.Problem)); r.Unfinished {
				got[len(got)-1] += " unfinished"
			}
		}
		if all := strings.Join(got, ", "); all != want {
			t.Errorf("%q: got %q, want %q", text, all, want)
		}
	}
}

func TestGaps(t *testing.T) {
	const prompt = `{"type":"user","uuid":"u","parentUuid":null,"message":{"content":"go"}}` + "\n"
	for text, want := range map[string]string{
		claudeSession: "", codexSession: "", prompt: "",
		prompt + `{"type":"attachment","uuid":"a"}{"type":"last-prompt"}`:                           "",
		prompt + `{"type":"user","message":{"content":[{"type":"image"}]}}`:                         "",
		codexSession + `{"type":"response_item","payload":{"type":"ghost_snapshot"}}`:               "",
		prompt + `{"type":"assistant","uuid":"a","message":{"parts":[{"text":"Done"}]}}`:            "line 2: " + unknownMessage,
		prompt + `{"type":"assistant","message":{"content":[{"type":"speech","text":"Done"}]}}`:     "line 2: " + unknownBlock,
		prompt + `{"type":"assistant","message":{"content":[{"type":"text","value":"Done"}]}}`:      "line 2: " + unknownMessage,
		claudeSession + `{"type":"model","message":{"content":"Done"}}`:                             "line 15: " + unknownType,
		codexSession + `{"type":"response_item","payload":{"type":"reply","role":"assistant"}}`:     "line 11: " + unknownType,
		codexSession + `{"type":"response_item","payload":{"type":"message","role":"assistant"}}`:   "line 11: " + unknownMessage,
		prompt + `{"type":"turn","uuid":"a","parentUuid":"u","body":"Done"}`:                        "line 2, and finds",
		`{"type":"session_meta","payload":{}}` + "\n" + `{"type":"item","payload":{"said":"Done"}}`: "line 2, and finds",
	} {
		var gaps Gaps
		for _, record := range readAll(t, text) {
			gaps.Add(&record)
		}
		if err := gaps.Err(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text[max(0, len(text)-90):], err, want)
		}
	}
}
