//go:build !unix

package tree

import (
	"cmp"
	"io"
	"os"
)

// A handle is an open folder, whose entries it opens by name and never through a link.
type handle struct{ *os.Root }

func openHandle(root *os.Root) (handle, error) { return handle{root}.folder(".") }

func (h handle) folder(name string) (handle, error) {
	if info, err := h.Lstat(name); err != nil || !info.IsDir() {
		return handle{}, cmp.Or(err, errSpecial)
	}
	root, err := h.OpenRoot(name)
	return handle{root}, err
}

func (h handle) file(name string) (io.ReadCloser, error) {
	if info, err := h.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, errSpecial)
	}
	return h.Open(name)
}
