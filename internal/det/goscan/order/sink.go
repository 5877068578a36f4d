package order

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
)

// isSink reports whether a call surely keeps the order of what it is given: as text, in a store or in a history.
func (c *checker) isSink(call *ast.CallExpr) bool {
	name, short := c.callee(call), c.shortName(call)
	if strutil.HasAnyPrefix(name, "fmt.", "strings.Join", "bytes.Join", "errors.Join", "encoding/", "(*encoding/", "slices.Index", "slices.Equal") ||
		isWorkflowCall(name, "Execute", "Signal", "NewContinueAsNew") {
		return true
	}
	receiver := c.receiver(call)
	return c.helperFor(call.Fun) == nil && (startsWithWord(short, "Marshal", "MustMarshal", "EmitEvent", "EmitEvents", "EmitTypedEvent", "EmitTypedEvents") ||
		receiver != nil && types.IsInterface(c.info.TypeOf(receiver)) && startsWithWord(short, "Set", "Put", "Save", "Write", "Emit", "Send", "Publish"))
}

// isWorkflowCall reports whether name is of a function of Temporal's or Cadence's workflow package that begins in one of these ways.
func isWorkflowCall(name string, beginnings ...string) bool {
	pkg, function, _ := strings.Cut(name, "/workflow.")
	return (pkg == "go.temporal.io/sdk" || pkg == "go.uber.org/cadence") && strutil.HasAnyPrefix(function, beginnings...)
}
