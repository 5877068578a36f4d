//go:build linux || darwin

package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Linux keeps a file's ACL, and the one that a folder hands down, as extended attributes.
const aclPrefix = "system."

func keepAttributes(file, old *os.File) error {
	to, from := int(file.Fd()), int(old.Fd())
	names, err := listAttributes(from)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	} else if err != nil {
		return err
	}
	handedDown, _ := listAttributes(to)
	for _, name := range handedDown {
		if strings.HasPrefix(name, aclPrefix+"posix_acl") && !slices.Contains(names, name) {
			if err := unix.Fremovexattr(to, name); err != nil {
				return err
			}
		}
	}
	// The ACL comes last, since it may take away the right to set the others.
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	for _, name := range names {
		if name == "security.ima" || name == "security.evm" {
			continue // digests of the old content
		}
		value, err := sized(func(buffer []byte) (int, error) { return unix.Fgetxattr(from, name, buffer) })
		if err == nil {
			err = unix.Fsetxattr(to, name, value, 0)
		}
		// The system gives a new file its own labels, and lets no user set them.
		if err != nil && !strings.HasPrefix(name, "security.") && !strings.HasPrefix(name, "com.apple.") {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return keepACL(to, from)
}

func rank(name string) int {
	if strings.HasPrefix(name, aclPrefix) {
		return 1
	}
	return 0
}

func listAttributes(fd int) ([]string, error) {
	list, err := sized(func(buffer []byte) (int, error) { return unix.Flistxattr(fd, buffer) })
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 }), err
}

// sized makes a call that gives the size of its answer when it has no buffer.
func sized(call func([]byte) (int, error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	return buffer[:max(size, 0)], err
}
