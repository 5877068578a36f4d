package fspath

import "io/fs"

// IsSpecial reports whether something is neither a folder nor a regular file: a pipe, a device or, after Lstat, a link.
func IsSpecial(info fs.FileInfo) bool { return !info.IsDir() && !info.Mode().IsRegular() }
