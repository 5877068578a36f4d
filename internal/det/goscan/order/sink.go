package order

import (
	"go/ast"
	"go/types"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// isSink reports whether a call surely keeps the order of what it is given: as text, in a store or in a history.
func (c *checker) isSink(call *ast.CallExpr) bool {
	name, short := c.callee(call), c.shortName(call)
	switch {
	case strutil.HasAnyPrefix(name, "fmt.", "strings.Join", "bytes.Join", "errors.Join", "encoding/", "(*encoding/", "slices.Index", "slices.Equal"):
		return true
	case strutil.HasAnyPrefix(name, "go.temporal.io/sdk/workflow.", "go.uber.org/cadence/workflow."):
		return strutil.HasAnyPrefix(short, "Execute", "Signal", "NewContinueAsNew")
	}
	receiver := c.receiver(call)
	return c.helperFor(call.Fun) == nil && (startsWithWord(short, "Marshal", "MustMarshal") ||
		receiver != nil && types.IsInterface(c.info.TypeOf(receiver)) && startsWithWord(short, "Set", "Put", "Save", "Write", "Emit", "Send", "Publish"))
}
