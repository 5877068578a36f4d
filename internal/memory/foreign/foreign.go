// Package foreign reads another system's memories from its SQLite or PostgreSQL
// database, through the SELECTs in the settings. It reads one snapshot, and
// nothing that a query says can change the database.
package foreign

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/memory/memlog"
)

// A DB is an open snapshot.
type DB interface {
	// each calls header once with the names of the columns, then row for each row.
	each(ctx context.Context, query string, header func([]string) error, row func([]sql.NullString)) error
	// Close fails if what was read may not have been one snapshot.
	Close() error
}

// Select runs one query of assay's own, and hands on each row, which the caller may keep. NULL is "".
func Select(ctx context.Context, db DB, query string, visit func(row []string)) error {
	return db.each(ctx, query, func([]string) error { return nil }, func(values []sql.NullString) {
		row := make([]string, len(values))
		for i, value := range values {
			row[i] = value.String
		}
		visit(row)
	})
}

// A Row is a gate, evidence or a memory with its parents.
type Row struct {
	Line    int    // of its query in the settings
	Problem string // why it is no record, as a whole clause

	Kind     memlog.Kind
	SHA, Run string
	Text     sql.NullString
	Level    int
	Parents  []string
	Update   bool
}

// A QueryError is a query that the database or the contract refused.
type QueryError struct {
	Name string
	Line int
	Err  error
}

func (e *QueryError) Error() string { return fmt.Sprintf("the %s query: %v", e.Name, e.Err) }
func (e *QueryError) Unwrap() error { return e.Err }

// Read runs the queries and calls visit for each record.
func Read(ctx context.Context, db DB, queries Settings, visit func(Row)) error {
	r := reader{db: db, visit: visit, parents: map[string][]string{}, memories: map[string]bool{}}
	for _, t := range []table{
		{"parents", queries.Parents, []string{"sha", "parent"}, nil, r.edge},
		{"gates", queries.Gates, []string{"run", "update"}, nil, r.gate},
		{"evidence", queries.Evidence, []string{"sha"}, []string{"run", "text"}, r.evidence},
		{"memories", queries.Memories, []string{"sha", "level"}, []string{"run", "text"}, r.memory},
	} {
		if t.SQL == "" {
			continue
		}
		if err := r.read(ctx, t); err != nil {
			return &QueryError{t.name, t.Line, err}
		}
	}
	for _, sha := range slices.Sorted(maps.Keys(r.parents)) {
		if !r.memories[sha] {
			visit(Row{Line: queries.Parents.Line, SHA: sha, Problem: fmt.Sprintf("the parents query lists parents of %q, which is no memory", sha)})
		}
	}
	return nil
}

// A table is a query with the columns that it must and may have.
type table struct {
	name string
	Query
	required, optional []string
	convert            func(cells) (row Row, isRecord bool)
}

// cells gives a row's value in a column, which is NULL if there is no such column.
type cells func(column string) sql.NullString

type reader struct {
	db       DB
	visit    func(Row)
	parents  map[string][]string
	memories map[string]bool // those with parents
}

func (r *reader) read(ctx context.Context, t table) error {
	var columns []string
	header := func(names []string) error {
		for _, name := range names {
			columns = append(columns, strings.ToLower(name))
		}
		return t.checkColumns(columns)
	}
	// Only a query can stand in a FROM clause.
	query := "SELECT * FROM (\n" + strings.TrimRight(t.SQL, "; \t\r\n") + "\n) AS assay_rows"
	return r.db.each(ctx, query, header, func(values []sql.NullString) {
		row, isRecord := t.convert(func(column string) sql.NullString {
			if at := slices.Index(columns, column); at >= 0 {
				return values[at]
			}
			return sql.NullString{}
		})
		if row.Line = t.Line; row.Problem != "" {
			row.Problem = fmt.Sprintf("a row of the %s query %s", t.name, row.Problem)
		}
		if isRecord || row.Problem != "" {
			r.visit(row)
		}
	})
}

// checkColumns refuses an unknown column, since a misspelt one would switch a check off.
func (t table) checkColumns(columns []string) error {
	known := slices.Concat(t.required, t.optional)
	for _, name := range t.required {
		if !slices.Contains(columns, name) {
			return fmt.Errorf("it gives the columns %s and none called %s: name one with AS", strings.Join(columns, ", "), name)
		}
	}
	for i, name := range columns {
		if !slices.Contains(known, name) || slices.Index(columns, name) != i {
			return fmt.Errorf("its column %s has no use: the columns are %s, each once", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// edge passes over a NULL parent, which is how a table says that there is none.
func (r *reader) edge(cell cells) (Row, bool) {
	sha, parent := cell("sha").String, cell("parent")
	if parent.Valid && sha == "" {
		return Row{Problem: fmt.Sprintf("has the parent %q and no sha", parent.String)}, false
	}
	if parent.Valid {
		r.parents[sha] = append(r.parents[sha], parent.String)
	}
	return Row{}, false
}

func (*reader) gate(cell cells) (Row, bool) {
	row := Row{Kind: memlog.Gate, Run: cell("run").String}
	var err error
	if row.Update, err = strconv.ParseBool(cell("update").String); err != nil {
		row.Problem = fmt.Sprintf("for run %q has an update that is neither true nor false", row.Run)
	}
	return row, true
}

func (*reader) evidence(cell cells) (Row, bool) {
	row := Row{Kind: memlog.Evidence, SHA: cell("sha").String, Run: cell("run").String, Text: cell("text")}
	if row.SHA == "" {
		row.Problem = "has no sha"
	}
	return row, true
}

func (r *reader) memory(cell cells) (Row, bool) {
	row, _ := r.evidence(cell)
	if row.Kind, row.Parents = memlog.Memory, r.parents[row.SHA]; row.Parents != nil {
		r.memories[row.SHA] = true
	}
	level := "L" + strings.TrimLeft(cell("level").String, "Ll")
	var err error
	if row.Level, err = memlog.ParseLevel([]byte(level)); err != nil && row.Problem == "" {
		row.Problem = fmt.Sprintf("for %q has a level that is not 1, 2, ... or L1, L2, ...", row.SHA)
	}
	return row, true
}
