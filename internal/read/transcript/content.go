package transcript

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/jsonopt"
)

// content is a list of blocks, for which an agent may write a plain string.
type content []block

type block struct {
	Type     string  `json:"type"`
	Text     *string `json:"text"`
	Thinking string  `json:"thinking"`

	ID    string         `json:"id"`
	Name  string         `json:"name"`
	Input jsontext.Value `json:"input"`

	ToolUseID string         `json:"tool_use_id"`
	Content   jsontext.Value `json:"content"` // its shape depends on Type
	IsError   bool           `json:"is_error"`
}

// UnmarshalJSONFrom reads either form.
func (c *content) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	if in.PeekKind() != '"' {
		return json.UnmarshalDecode(in, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.UnmarshalDecode(in, &(*c)[0].Text)
}

// text joins the blocks that hold words.
func (c content) text() string {
	var texts []string
	for _, b := range c {
		if b.Text != nil && *b.Text != "" {
			texts = append(texts, *b.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// outputText returns the words of a tool's output, or its JSON if it is neither a string nor blocks.
func outputText(output jsontext.Value) string {
	if output.Kind() == '"' {
		text, _ := jsontext.AppendUnquote(make([]byte, 0, len(output)), output) // it has been read once, and what is not UTF-8 is replaced
		return string(text)
	}
	var blocks content
	if json.Unmarshal(output, &blocks, jsonopt.Tolerant) != nil {
		return strings.ToValidUTF8(string(output), "\ufffd")
	}
	return blocks.text()
}

// spoken makes a part of a message's text.
func spoken(role Role, text string) Part {
	if role == Assistant {
		return Part{Kind: Text, Text: text, ModelWords: wordsMessage}
	}
	return Part{Kind: Text, Text: text}
}
