package store

import (
	"database/sql"
	"errors"
	"strings"

	"github.com/assay-dev/assay/internal/journal"
)

// schemaVersion covers the tables and the way that text is cut into words.
const schemaVersion = 1

const schema = `
CREATE TABLE {state} (
	version  BIGINT NOT NULL,
	seq      BIGINT NOT NULL,
	hash     TEXT NOT NULL,
	scrubbed BIGINT NOT NULL,
	erased   BIGINT NOT NULL
) /*sqlite STRICT*/;
CREATE TABLE {records} (
	seq        BIGINT PRIMARY KEY,
	kind       TEXT NOT NULL,
	sha        TEXT COLLATE "C" NOT NULL DEFAULT '',
	level      BIGINT NOT NULL DEFAULT 0,
	run        TEXT NOT NULL DEFAULT '',
	time       TEXT NOT NULL DEFAULT '',
	updates    BOOLEAN NOT NULL DEFAULT FALSE,
	path       TEXT NOT NULL DEFAULT '',
	first_line BIGINT NOT NULL DEFAULT 0,
	last_line  BIGINT NOT NULL DEFAULT 0,
	commit_id  TEXT NOT NULL DEFAULT '',
	call_id    TEXT NOT NULL DEFAULT '',
	target     TEXT COLLATE "C" NOT NULL DEFAULT '',
	erased     BOOLEAN NOT NULL DEFAULT FALSE,
	text       TEXT NOT NULL DEFAULT ''
) /*sqlite STRICT*/;
CREATE TABLE {edges} (
	child   BIGINT NOT NULL,
	ordinal BIGINT NOT NULL,
	parent  TEXT COLLATE "C" NOT NULL,
	PRIMARY KEY (child, ordinal)
) /*sqlite STRICT, WITHOUT ROWID*/;
CREATE TABLE {words} (
	word     TEXT COLLATE "C" NOT NULL,
	block    BIGINT NOT NULL,
	count    BIGINT NOT NULL,
	postings BYTEA NOT NULL
) /*sqlite STRICT*/;
CREATE UNIQUE INDEX {words_word} ON {words} (word, block)`

// lookups are made after the first rows, since sorting once is cheaper than inserting at random.
const lookups = `
CREATE INDEX {records_sha} ON {records} (sha) WHERE sha <> '';
CREATE INDEX {records_target} ON {records} (target) WHERE target <> '';
CREATE INDEX {records_fence} ON {records} (seq) WHERE kind = 'fence';
CREATE INDEX {edges_parent} ON {edges} (parent)`

// The state table goes first: PostgreSQL's readers hold it.
const dropSchema = `DROP TABLE IF EXISTS {state}; DROP TABLE IF EXISTS {records}; DROP TABLE IF EXISTS {edges}; DROP TABLE IF EXISTS {words}`

// A state says how far a projection has come.
type state struct {
	position journal.Position
	// The last erasure applied, and the last after which the files were scrubbed.
	erased, scrubbed int64
}

func (t *transaction) createSchema() error {
	script := schema
	if _, ok := t.engine.(postgresEngine); ok {
		script += ";" + postgresExtras
	}
	if err := t.exec(script); err != nil {
		return err
	}
	return t.exec(`INSERT INTO {state} VALUES (?, 0, '', 0, 0)`, schemaVersion)
}

// state gives the zero state if there are no tables.
func (t *transaction) state() (s state, err error) {
	if !t.exists {
		return s, nil
	}
	// The version is read alone, since a later schema may have other columns.
	var version, count int
	if err := t.each(`SELECT version FROM {state}`, nil, func(rows *sql.Rows) error { count++; return rows.Scan(&version) }); err != nil {
		return s, err
	}
	if count != 1 {
		return s, errors.New("it does not say how far it has come")
	}
	if err := checkSchema(version); err != nil {
		return s, err
	}
	err = t.each(`SELECT seq, hash, erased, scrubbed FROM {state}`, nil, func(rows *sql.Rows) error {
		return rows.Scan(&s.position.Seq, &s.position.Hash, &s.erased, &s.scrubbed)
	})
	return s, err
}

func (r *Row) columns() []any {
	return []any{r.Seq, r.Kind, r.SHA, r.Level, r.Run, r.Time, r.Update,
		r.Source.Path, r.Source.From, r.Source.To, r.Source.Commit, r.Source.Call, r.Target, r.Erased, r.Text}
}

// columnNames are those of columns.
const columnNames = "seq, kind, sha, level, run, time, updates, path, first_line, last_line, commit_id, call_id, target, erased, text"

// rows gives the rows that meet a condition, in order and with their edges.
func (t *transaction) rows(condition string, args ...any) (found []*Row, err error) {
	query := strings.Join([]string{"SELECT", columnNames, ", parent FROM {records} LEFT JOIN {edges} ON child = seq WHERE", condition, "ORDER BY seq, ordinal"}, " ")
	err = t.each(query, args, func(rows *sql.Rows) error {
		r, parent := new(Row), sql.NullString{}
		if err := rows.Scan(&r.Seq, &r.Kind, &r.SHA, &r.Level, &r.Run, &r.Time, &r.Update,
			&r.Source.Path, &r.Source.From, &r.Source.To, &r.Source.Commit, &r.Source.Call, &r.Target, &r.Erased, &r.Text, &parent); err != nil {
			return err
		}
		if n := len(found); n > 0 && found[n-1].Seq == r.Seq {
			r = found[n-1]
		} else {
			found = append(found, r)
		}
		if parent.Valid {
			r.Parents = append(r.Parents, parent.String)
		}
		return nil
	})
	return found, err
}

// page gives the next rows after seq.
func (t *transaction) page(after int64) ([]*Row, error) {
	return t.rows(`seq IN (SELECT seq FROM {records} WHERE seq > ? ORDER BY seq LIMIT 2048)`, after)
}
