package transcript

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// A file is given up on after this many records of no dialect, or this many bytes.
const (
	detectRecords = 100
	detectBytes   = 32 << 20
)

// A Format is what the first records of a file say that it is.
type Format struct {
	Agent Agent  // empty unless it is a transcript that this package reads
	Other string // whose transcript it is, if it is one that this package only recognises
	JSON  bool   // it opens with a JSON object, and holds more of them than other lines
}

// Identify says what r holds. The reader that it returns gives all of r again.
func Identify(r io.Reader) (Format, io.Reader, error) {
	var head bytes.Buffer
	records := NewReader(io.TeeReader(io.LimitReader(r, detectBytes), &head))
	var format Format
	objects, seen := 0, 0
	for ; format.Agent == "" && format.Other == "" && seen < detectRecords; seen++ {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Format{}, nil, err
		}
		if format.Agent = record.Agent; records.object == nil {
			continue
		}
		if seen == 0 || objects > 0 {
			objects++
		}
		if format.Agent == "" {
			format.Other = otherAgent(records.object)
		}
	}
	format.JSON = 2*objects > seen
	if start := head.Bytes(); bytes.HasPrefix(start, []byte("user:")) && bytes.HasPrefix(bytes.TrimSpace(start[len("user:"):]), []byte("<user_query>")) {
		format.Other = "a transcript of Cursor in its older form, as plain text"
	}
	return format, io.MultiReader(&head, r), nil
}

// otherAgent names the format of a record that no dialect reads, or gives "".
func otherAgent(object []byte) string {
	var members map[string]any
	if json.Unmarshal(object, &members, jsonopt.Tolerant) != nil {
		return ""
	}
	text := func(name string) string {
		s, _ := members[name].(string)
		return s
	}
	has := func(name string) bool { return members[name] != nil }
	info, _ := members["info"].(map[string]any)
	id, _ := info["id"].(string)
	subject, _, dotted := strings.Cut(text("type"), ".")
	switch {
	case dotted && has("data") && has("id") && (subject == "session" || subject == "user" || subject == "assistant" || subject == "tool"):
		return "a transcript of Copilot CLI"
	case strings.HasPrefix(id, "ses_") && has("messages"), strings.HasPrefix(id, "msg_") && has("parts"):
		return "a transcript of opencode"
	}
	return ""
}
