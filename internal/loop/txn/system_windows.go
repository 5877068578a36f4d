package txn

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const readFlags = os.O_RDONLY

func diskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// nativeMode gives the mode that Windows reports for anything writable.
func nativeMode(kind Kind, _ fs.FileMode) fs.FileMode {
	if kind == Folder {
		return 0o777
	}
	return 0o666
}

// mayWrite leaves the answer to the write, since a folder's read-only attribute does not forbid one.
func mayWrite(string, fs.FileInfo) bool { return true }

func adopt(*os.Root, string, fs.FileInfo) {}

func syncPath(root *os.Root, name string) error {
	if info, err := root.Lstat(name); err != nil || info.IsDir() {
		return err
	}
	file, err := root.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
