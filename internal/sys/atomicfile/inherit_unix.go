//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// Inherit gives a new file or folder the owner, mode, ACL and attributes of the one that it replaces.
// It fails rather than let anyone in whom the old one kept out. A nil old changes nothing.
func Inherit(file, old *os.File) error {
	if old == nil {
		return nil
	}
	info, err := old.Stat()
	if err != nil {
		return err
	}
	if err := keepOwner(file, info); err != nil {
		return err
	}
	if err := keepAttributes(file, old); err != nil {
		return fmt.Errorf("its ACL or attributes cannot be kept: %w", err)
	}
	return file.Chmod(info.Mode())
}

// keepOwner stops a run as root, as in a container, from taking a user's file.
// Other users may not give files away, but can keep a group that they are in.
func keepOwner(file *os.File, old fs.FileInfo) error {
	was, ok := old.Sys().(*syscall.Stat_t)
	if !ok || file.Chown(int(was.Uid), int(was.Gid)) == nil || file.Chown(-1, int(was.Gid)) == nil {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	groupOnly := old.Mode() >> 3 &^ old.Mode() & 0o7
	if now, ok := info.Sys().(*syscall.Stat_t); ok && now.Gid != was.Gid && groupOnly != 0 {
		return errors.New("you are not in its group, whose rights would pass to yours")
	}
	return nil
}
