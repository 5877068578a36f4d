package cite

import (
	"context"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
)

// Against checks the citations of a message as Message does, but against some files alone, as an agent had read them.
// dir is any folder that can be opened. Each citation has its Claim, and the line of the message that its findings have.
func Against(dir, message string, files map[string][]byte) ([]Citation, []*finding.Finding, error) {
	t, err := tree.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	defer t.Close()
	root, err := check.NewRoot(t.Only(files), check.Place{Dir: t.Dir(), Root: t.Dir()}, check.Set{Checker})
	if err != nil {
		return nil, nil, err
	}
	p := check.NewPass(root, nil, check.Detail{Options: []any{Options{Claims: true}}})
	result, err := Message(".", message, "").Run(context.Background(), p)
	if audit, ok := result.(*Audit); ok && err == nil {
		return audit.Citations, p.Findings, nil
	}
	return nil, nil, err
}
