// Package sqlitelock says who held a SQLite database for too long.
package sqlitelock

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/assay-dev/assay/internal/sys/filelock"
)

// TimedOut reports whether err ended a wait for a lock.
func TimedOut(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == codes.SQLITE_BUSY
}

// Explain adds to an error that TimedOut who holds the database at path, and returns any other as it is.
func Explain(err error, path string) error {
	if !TimedOut(err) {
		return err
	}
	return fmt.Errorf("gave up waiting: %s is locked by %s: %w", path, filelock.Holder(path), err)
}
