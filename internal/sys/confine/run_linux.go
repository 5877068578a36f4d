package confine

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/sys/proc"
)

// self names this program even after its file has been replaced.
const self = "/proc/self/exe"

// A status is a line that the child sends back. The last one stands.
type status struct {
	Confinement
	Failure string `json:"failure,omitempty"` // why the command was not started
}

// Run runs c so that it can write only to devices such as /dev/null and under
// the writable paths, of which missing ones are ignored. c.Args[0] must be a
// path, and c.Files empty.
func Run(ctx context.Context, c proc.Command, writable []string) (proc.Result, Confinement) {
	if _, err := os.Stat(self); err != nil {
		return proc.Run(ctx, c), Unconfined("/proc is not mounted")
	}
	notStarted := Unconfined("the command did not start")
	statuses, childEnd, err := os.Pipe()
	if err != nil {
		return proc.Result{Ending: proc.NotStarted, Code: -1, Err: err}, notStarted
	}
	defer statuses.Close()
	c.Args = slices.Concat([]string{self, childArgument, strconv.Itoa(len(writable))}, writable, c.Args)
	c.Files = []*os.File{childEnd}
	result := proc.Run(ctx, c)
	_ = childEnd.Close() // nothing was written through this copy

	last := status{Confinement: notStarted}
	for lines := jsontext.NewDecoder(statuses); ; {
		var next status
		if json.UnmarshalDecode(lines, &next) != nil {
			break
		}
		last = next
	}
	if last.Failure != "" {
		result.Ending, result.Code, result.Err = proc.NotStarted, -1, errors.New(last.Failure)
	}
	return result, last.Confinement
}
