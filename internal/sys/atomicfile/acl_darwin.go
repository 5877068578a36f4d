package atomicfile

import (
	"encoding/binary"
	"errors"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// keepACL copies the ACL, which macOS keeps apart from the extended attributes. See getattrlist(2).
func keepACL(to, from int) error {
	// The answer is its own length, then the offset and the length of the ACL, of at most 128 entries.
	const lengthSize, referenceSize = 4, 8
	answer := make([]byte, 4096)
	request := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}
	call := func(number uintptr, fd int, buffer []byte) error {
		_, _, errno := syscall.Syscall6(number, uintptr(fd), uintptr(unsafe.Pointer(&request)), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), 0, 0)
		if errno == 0 || errors.Is(errno, errors.ErrUnsupported) || errno == syscall.EINVAL && number == syscall.SYS_FGETATTRLIST {
			return nil // the last two on a volume without ACLs
		}
		return errno
	}
	if err := call(syscall.SYS_FGETATTRLIST, from, answer); err != nil {
		return err
	}
	length := min(int(binary.NativeEndian.Uint32(answer)), len(answer))
	if length <= lengthSize+referenceSize {
		return nil
	}
	return call(syscall.SYS_FSETATTRLIST, to, answer[lengthSize:length])
}
