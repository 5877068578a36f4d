package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// Inherit gives a new file or folder the ACL and attributes of the one that it replaces. A nil old changes nothing.
func Inherit(file, old *os.File) error {
	if old == nil {
		return nil
	}
	if err := errors.Join(keepACL(file.Name(), old.Name()), keepAttributes(file.Name(), old)); err != nil {
		return fmt.Errorf("its ACL or attributes cannot be kept: %w", err)
	}
	return nil
}

func keepACL(to, from string) error {
	descriptor, err := windows.GetNamedSecurityInfo(from, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return nil //nolint:nilerr // FAT and some shares have no ACLs
	}
	if now, err := windows.GetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION); err == nil && now.String() == descriptor.String() {
		return nil // both have what their folder hands down
	}
	acl, _, err1 := descriptor.DACL()
	control, _, err2 := descriptor.Control()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	var parts windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(to, windows.SE_FILE_OBJECT, parts, nil, nil, acl, nil)
}

func keepAttributes(to string, old *os.File) error {
	const kept = windows.FILE_ATTRIBUTE_READONLY | windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM | windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
	info, err := old.Stat()
	if err != nil {
		return err
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	if !ok || data.FileAttributes&kept == 0 {
		return nil
	}
	name, err := windows.UTF16PtrFromString(to)
	if err != nil {
		return err
	}
	return windows.SetFileAttributes(name, data.FileAttributes&kept|windows.FILE_ATTRIBUTE_ARCHIVE)
}
