package others

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/read/tree"
)

// ErrUnknown is for a database with the tables of no known system.
var ErrUnknown = errors.New("its tables are neither mem0's nor claude-mem's")

// UserDatabase gives the file in which claude-mem or mem0 keeps all that it knows, or "" if there is none.
func UserDatabase(system string) string {
	variable, folder, name := "MEM0_DIR", ".mem0", "history.db"
	if system == ClaudeMem {
		variable, folder, name = "CLAUDE_MEM_DATA_DIR", ".claude-mem", "claude-mem.db"
	}
	home, _ := os.UserHomeDir()
	path := filepath.Join(cmp.Or(os.Getenv(variable), filepath.Join(home, folder)), name)
	if _, err := os.Stat(path); err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return path
}

// A Scope says which of a database's memories speak of the repository.
type Scope struct {
	Root  *tree.Tree
	Main  string // the folder of its main worktree, by whose name claude-mem knows it
	Only  bool   // the other projects are left out altogether
	Owned bool   // the database lies in it, so that mem0's memories may be about it
}

// ReadDatabase reads a SQLite file, and changes nothing.
func ReadDatabase(ctx context.Context, path string, scope Scope) (_ *Store, err error) {
	db, err := foreign.OpenSQLite(ctx, path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	// Only plain tables count: a view would run the file's own queries.
	columns := map[string]bool{}
	err = foreign.Select(ctx, db, `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%'
		AND t.name IN ('history', 'memory_history', 'observations', 'sdk_sessions', 'session_summaries')`, func(row []string) { columns[row[0]+"."+row[1]] = true })
	r := databaseReader{ctx: ctx, db: db, columns: columns, scope: scope, Store: &Store{anchors: map[string]bool{}}}
	switch {
	case err != nil:
	case columns["history.memory_id"] && columns["history.new_memory"]:
		err = r.mem0(`SELECT memory_id, new_memory, event FROM history ORDER BY rowid`)
	case columns["memory_history.memory_id"] && columns["memory_history.new_value"]:
		err = r.mem0(`SELECT memory_id, new_value, action FROM memory_history ORDER BY rowid`)
	case columns["observations.project"] && columns["sdk_sessions.project"]:
		err = r.claudeMem()
	default:
		err = ErrUnknown
	}
	return r.Store, err
}

type databaseReader struct {
	*Store
	ctx     context.Context
	db      foreign.DB
	columns map[string]bool
	scope   Scope
}
