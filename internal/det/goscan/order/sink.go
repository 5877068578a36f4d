package order

import (
	"go/ast"
	"go/types"
)

// isSink reports whether a call surely keeps the order of what it is given: as text, in a store or in a history.
func (c *checker) isSink(call *ast.CallExpr) bool {
	name, short := c.callee(call), c.shortName(call)
	switch {
	case hasAnyPrefix(name, "fmt.", "strings.Join", "bytes.Join", "errors.Join", "encoding/", "(*encoding/", "slices.Index", "slices.Equal"):
		return true
	case hasAnyPrefix(name, "go.temporal.io/sdk/workflow.", "go.uber.org/cadence/workflow."):
		return hasAnyPrefix(short, "Execute", "Signal", "NewContinueAsNew")
	}
	receiver := c.receiver(call)
	return c.helperFor(call.Fun) == nil && (startsWithWord(short, "Marshal", "MustMarshal") ||
		receiver != nil && types.IsInterface(c.info.TypeOf(receiver)) && startsWithWord(short, "Set", "Put", "Save", "Write", "Emit", "Send", "Publish"))
}
