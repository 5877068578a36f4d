package foreign

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	_ "modernc.org/sqlite" // the driver

	"github.com/assay-dev/assay/internal/sys/sqlitelock"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// SQLiteMagic starts every SQLite database.
const SQLiteMagic = "SQLite format 3\x00"

// The header's read version, which is 2 for a database with a write-ahead log.
const (
	versionOffset = 19
	walVersion    = 2
)

type sqliteDB struct {
	path   string
	db     *sql.DB
	tx     *sql.Tx
	finish func() error
}

// OpenSQLite opens a file so that none appears beside it, in a read-only folder too.
func OpenSQLite(ctx context.Context, path string) (DB, error) {
	path, options, finish, err := prepareSQLite(path)
	if err != nil {
		return nil, err
	}
	name := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&_pragma=query_only(1)&_pragma=trusted_schema(0)&_pragma=busy_timeout(" + strconv.FormatInt(lockPatience.Milliseconds(), 10) + ")" + options,
	}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, errors.Join(err, finish())
	}
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, errors.Join(sqlitelock.Explain(err, path), db.Close(), finish())
	}
	return &sqliteDB{path, db, tx, finish}, nil
}

// prepareSQLite picks how to read. Even with mode=ro, SQLite creates the side
// files of a database in WAL mode if they are missing.
func prepareSQLite(path string) (open, options string, finish func() error, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return "", "", nil, err
	}
	before, isWAL, err := inspectSQLite(path)
	if err != nil {
		return "", "", nil, err
	}
	unchanged := func() error {
		if now, err := os.Stat(path); err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) {
			return errors.New("the database changed while it was read: try again")
		}
		return nil
	}
	switch {
	case !isWAL:
		return path, "", func() error { return nil }, nil
	case !exists(path + "-wal"):
		return path, "&immutable=1", unchanged, nil
	case exists(path + "-shm"):
		return path, "&readonly_shm=1", func() error { return nil }, nil
	}
	// The log holds the newest rows, and cannot be read without building its index.
	dir, remove, err := temp.Folder()
	if err != nil {
		return "", "", nil, err
	}
	open = filepath.Join(dir, "copy.db")
	if err := errors.Join(copyFile(open, path), copyFile(open+"-wal", path+"-wal"), unchanged()); err != nil {
		remove()
		return "", "", nil, err
	}
	return open, "", func() error { remove(); return nil }, nil
}

func inspectSQLite(path string) (info os.FileInfo, isWAL bool, err error) {
	if info, err = os.Stat(path); err != nil {
		return nil, false, err
	}
	if !info.Mode().IsRegular() {
		return nil, false, errors.New("not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	var header [versionOffset + 1]byte
	if _, err := io.ReadFull(file, header[:]); err != nil || string(header[:len(SQLiteMagic)]) != SQLiteMagic {
		return nil, false, errors.New("not a SQLite database")
	}
	return info, header[versionOffset] == walVersion, nil
}

func exists(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

func copyFile(to, from string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

func (s *sqliteDB) Close() error { return errors.Join(s.tx.Rollback(), s.db.Close(), s.finish()) }

func (s *sqliteDB) each(ctx context.Context, query string, header func([]string) error, row func([]sql.NullString)) error {
	// The driver would run every statement, and ATTACH or VACUUM INTO can create a file.
	if hasSeparator(query) {
		return errors.New("it must be one SELECT")
	}
	rows, err := s.tx.QueryContext(ctx, query)
	if err != nil {
		return sqlitelock.Explain(err, s.path)
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err == nil {
		err = header(names)
	}
	values, targets := make([]sql.NullString, len(names)), make([]any, len(names))
	for i := range values {
		targets[i] = &values[i]
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(targets...); err != nil {
			break
		}
		for i, value := range values {
			if !utf8.ValidString(value.String) && !strings.EqualFold(names[i], "text") {
				values[i].String = hex.EncodeToString([]byte(value.String)) // a binary key
			}
		}
		row(values)
	}
	return errors.Join(err, rows.Err())
}

// hasSeparator reports whether SQLite could read a semicolon of query as the end of a statement.
func hasSeparator(query string) bool {
	for at := 0; at < len(query); at++ {
		var end string
		switch rest := query[at:]; {
		case rest[0] == ';':
			return true
		case strings.IndexByte("$@:#", rest[0]) >= 0:
			// A parameter's name may hold quotes, so what is quoted after it is in doubt.
			return strings.Contains(rest, ";")
		case strings.IndexByte("'\"`", rest[0]) >= 0:
			end = rest[:1]
		case rest[0] == '[':
			end = "]"
		case strings.HasPrefix(rest, "--"):
			end = "\n"
		case strings.HasPrefix(rest, "/*"):
			at, end = at+1, "*/"
		default:
			continue
		}
		size := strings.Index(query[at+1:], end)
		if size < 0 {
			return strings.Contains(query[at:], ";")
		}
		at += size + len(end)
	}
	return false
}
