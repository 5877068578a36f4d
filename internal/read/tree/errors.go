package tree

import (
	"errors"
	"io/fs"

	"github.com/assay-dev/assay/internal/read/text"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 64 << 20

// Why a file has no text. These errors, and those that match fs.ErrNotExist,
// read as a reason in a report and hold no path.
var (
	ErrBinary     = text.ErrBinary
	ErrTooLarge   = errors.New("the file is larger than 64 MiB")
	ErrOutside    = errors.New("the path leads outside the root")
	ErrNotFetched = errors.New("the file is a Git LFS pointer whose content was not fetched")
	ErrDirectory  = errors.New("the path is a folder")

	errSpecial = errors.New("the file is a pipe, socket or device")
	errMissing = missingError("the file does not exist")
	errLoop    = missingError("the path is a loop of symbolic links")
)

type missingError string

func (e missingError) Error() string { return string(e) }
func (missingError) Unwrap() error   { return fs.ErrNotExist }

// plain drops the operation and the path from a system error.
func plain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errMissing
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
