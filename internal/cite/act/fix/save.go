package fix

import (
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
)

// Save edits a file atomically, or creates it, unless it has changed since it
// was read. It returns the file as it now is.
func Save(file check.Editable, edits []tree.Edit) (*tree.File, error) {
	if file.Err != nil {
		return nil, file.Err
	}
	old := file.File
	if old == nil {
		var err error
		if old, err = tree.Decode(file.Name, nil); err != nil {
			return nil, err
		}
	}
	rewritten, err := old.Rewrite(edits)
	if err != nil {
		return nil, err
	}
	if err := atomicfile.In(file.Dir, file.Name).Edit(old.Raw(), rewritten); err != nil {
		return nil, err
	}
	return tree.Decode(old.Path, rewritten)
}
