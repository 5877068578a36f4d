//go:build unix

package txn

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// readFlags keep a pipe that replaced a file from blocking the reader.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

func diskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func nativeMode(_ Kind, mode fs.FileMode) fs.FileMode { return mode }

func mayWrite(dir string, info fs.FileInfo) bool {
	return info.Mode()&0o222 != 0 && unix.Access(dir, unix.W_OK) == nil
}

// adopt gives a new file the owner of the one that it stands in for, where that is allowed.
func adopt(root *os.Root, name string, model fs.FileInfo) {
	if stat, ok := model.Sys().(*syscall.Stat_t); ok && root.Lchown(name, int(stat.Uid), int(stat.Gid)) != nil {
		_ = root.Lchown(name, -1, int(stat.Gid))
	}
}

func syncPath(root *os.Root, name string) error {
	file, err := root.OpenFile(name, readFlags, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	// Some file systems cannot sync a folder.
	if err := file.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
