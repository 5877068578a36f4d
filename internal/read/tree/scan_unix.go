//go:build unix

package tree

import (
	"cmp"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// A handle is an open folder, whose entries it opens by name and never through a link.
// With os.Root a small file costs more calls, and a link that stays in the root is followed.
type handle int

func openHandle(root *os.Root) (handle, error) {
	top, err := root.Open(".")
	if err != nil {
		return 0, err
	}
	defer func() { _ = top.Close() }()
	return handle(top.Fd()).folder(".")
}

func (h handle) folder(name string) (handle, error) {
	fd, err := h.open(name, unix.O_DIRECTORY)
	return handle(fd), err
}

func (h handle) file(name string) (io.ReadCloser, error) {
	fd, err := h.open(name, unix.O_NONBLOCK|unix.O_NOCTTY) // or a pipe would block
	if err != nil {
		return nil, err
	}
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil || info.Mode&unix.S_IFMT != unix.S_IFREG {
		_ = unix.Close(fd)
		return nil, errSpecial
	}
	return &rawFile{fd, info.Size}, nil
}

func (h handle) open(name string, flags int) (int, error) {
	return uninterrupted(func() (int, error) {
		return unix.Openat(int(h), name, flags|unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	})
}

func (h handle) Close() error { return unix.Close(int(h)) }

// A rawFile knows its size, which spares the call that would find its end.
type rawFile struct {
	fd   int
	left int64
}

func (f *rawFile) Read(into []byte) (int, error) {
	if f.left <= 0 {
		return 0, io.EOF
	}
	n, err := uninterrupted(func() (int, error) { return unix.Read(f.fd, into) })
	if n <= 0 {
		return 0, cmp.Or(err, io.EOF)
	}
	f.left -= int64(n)
	return n, nil
}

func (f *rawFile) Close() error { return unix.Close(f.fd) }

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
