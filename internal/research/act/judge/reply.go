package judge

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A reply is what a judge writes. Its items stay raw, so that a bad one does not spoil the rest.
type reply struct {
	Answers []jsontext.Value `json:"answers"`
	Novel   []jsontext.Value `json:"novel"`

	// Agent programs wrap the model's text in an object of their own.
	Result   string `json:"result"`
	Response string `json:"response"`
}

type replyAnswer struct {
	ID      string `json:"id"`
	Verdict string `json:"verdict"`
	Quote   string `json:"quote"`
	Reason  string `json:"reason"`
	Route   string `json:"route"`
}

type replyNovel struct {
	Path     string `json:"path"`
	Quote    string `json:"quote"`
	Message  string `json:"message"`
	Mode     string `json:"mode"`
	Severity string `json:"severity"`
	Route    string `json:"route"`
}

// maxAttempts bounds the work on output that is full of braces.
const maxAttempts = 100

// parseReply takes the last reply in the output, since models add prose and code fences, and correct themselves.
func parseReply(output []byte) (reply, error) {
	var last reply
	err := errors.New(`wrote no JSON object with "answers"`)
	for range maxAttempts {
		start := bytes.IndexByte(output, '{')
		if start < 0 {
			break
		}
		var r reply
		decoder := jsontext.NewDecoder(bytes.NewBuffer(output[start:]), jsonopt.Classic)
		if json.UnmarshalDecode(decoder, &r) != nil {
			output = output[start+1:]
			continue
		}
		output = output[start+int(decoder.InputOffset()):]
		if r.Answers != nil || r.Novel != nil {
			last, err = r, nil
		} else if inner, innerErr := parseReply([]byte(cmp.Or(r.Result, r.Response))); innerErr == nil {
			last, err = inner, nil
		}
	}
	return last, err
}
