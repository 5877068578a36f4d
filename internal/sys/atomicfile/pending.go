package atomicfile

import (
	"io/fs"
	"os"
)

// Write stores a file by path.
func Write(path string, data []byte, perm fs.FileMode) error {
	f := At(path)
	f.Perm = perm
	return f.Store(data)
}

// WriteIn stores a file under root.
func WriteIn(root *os.Root, name string, data []byte, _ fs.FileMode) error {
	return In(root.Name(), name).Update(func([]byte) ([]byte, error) { return data, nil })
}
