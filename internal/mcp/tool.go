package mcp

import (
	"maps"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-dev/assay/internal/finding"
)

// A tool is what a client is told of one. None destroys anything or reaches an open world.
type tool struct {
	name, title, description string
	writes                   bool
}

func addTool[In, Out any](s *server, t tool, handle sdk.ToolHandlerFor[In, Out]) {
	sdk.AddTool(s.sdk, &sdk.Tool{
		Name:        t.name,
		Title:       t.title,
		Description: t.description,
		InputSchema: inputSchema[In](),
		Annotations: &sdk.ToolAnnotations{
			Title:           t.title,
			ReadOnlyHint:    !t.writes,
			IdempotentHint:  !t.writes,
			DestructiveHint: new(false),
			OpenWorldHint:   new(false),
		},
	}, handle)
}

// withoutHostArguments drops what a host adds to the arguments of every tool. Any other unknown
// argument is still refused: a mistyped one, passed over, would have something else checked than was asked.
func withoutHostArguments(arguments []byte) []byte {
	var members map[string]jsontext.Value
	if json.Unmarshal(arguments, &members) != nil {
		return arguments
	}
	given := len(members)
	maps.DeleteFunc(members, func(name string, _ jsontext.Value) bool {
		return name == "wait_for_previous" || strings.HasPrefix(name, "_") // Gemini CLI's, and by custom a host's own
	})
	if kept, err := json.Marshal(members); err == nil && len(members) < given {
		return kept
	}
	return arguments
}

// Arguments of these types are held to their ranges before a tool sees them.
type (
	pageSize   int
	pageOffset int
	severity   string
)

// maxList is how many paths, tags or references a call may give.
const maxList = 200

func inputSchema[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[pageSize]():   {Type: "integer", Minimum: new(1.0), Maximum: new(float64(maxPage))},
		reflect.TypeFor[pageOffset](): {Type: "integer", Minimum: new(0.0), Maximum: new(float64(maxOffset))},
		reflect.TypeFor[severity]():   {Type: "string", Enum: []any{finding.Error.String(), finding.Warning.String(), finding.Note.String()}},
		// The inferred type, "null or array", is one that some hosts cannot pass to their models.
		reflect.TypeFor[[]string](): {Type: "array", Items: &jsonschema.Schema{Type: "string"}, MaxItems: new(maxList)},
	}})
	if err != nil {
		panic(err) // the types are fixed, so any test would show it
	}
	return schema
}
