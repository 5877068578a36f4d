package others

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/wording"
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
	Project string   // its name, as claude-mem has it
	Folders []string // where it lies, which tells it from another of that name
	Only    bool     // the other projects are left out altogether
	Owned   bool     // the database lies in it, so that mem0's memories may be about it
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
	err = foreign.Each(ctx, db, `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%'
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

// mem0 replays the history (mem0/memory/storage.py, and SQLiteManager.ts) to learn what is in force.
// The history does not say whose a memory is, so two that are alike may be two users'.
func (r *databaseReader) mem0(query string) error {
	r.System = Mem0
	var order []string
	current := map[string]string{}
	err := foreign.Each(r.ctx, r.db, query, func(row []string) {
		id, event := "memory "+row[0], strings.ToUpper(row[2])
		switch event {
		case "ADD":
			r.anchors[id] = true
		case "UPDATE", "DELETE":
			r.anchors[event+" of "+row[0]] = true
			r.edges = append(r.edges, edge{from: event + " of " + row[0], to: id, kind: "changes", line: 1})
		default:
			return
		}
		if _, met := current[id]; !met {
			order = append(order, id)
		}
		if current[id] = row[1]; event == "DELETE" {
			current[id] = ""
		}
	})
	for _, id := range order {
		if current[id] == "" {
			continue
		}
		e := Entry{ID: id, Line: 1, facts: []string{current[id]}}
		if r.scope.Owned {
			e.Says = e.facts
		}
		if !r.anchors[id] {
			e.ID = "updated " + id // which leaves the edge to the memory that was never added dangling
		}
		r.Entries = append(r.Entries, e)
	}
	if !r.scope.Owned {
		r.Notes = append(r.Notes, "what its memories say, since it does not lie in the repository")
	}
	return err
}

// column gives the first of some columns that a table has, since releases add and rename them.
func (r *databaseReader) column(table string, names ...string) string {
	if at := slices.IndexFunc(names, func(name string) bool { return r.columns[table+"."+name] }); at >= 0 {
		return names[at]
	}
	return "NULL"
}

// claudeMem reads the tables of src/services/sqlite/SessionStore.ts. Only a discovery says how things are;
// the other observations tell of a change, and the summaries of a session.
func (r *databaseReader) claudeMem() error {
	r.System = ClaudeMem
	session := func(table string) string { return r.column(table, "memory_session_id", "sdk_session_id") }
	of := func(name string) string { return r.column("observations", name) }
	namesakes, err := r.namesakes(fmt.Sprintf("SELECT %s, %s, %s FROM observations", session("observations"), of("files_read"), of("files_modified")))
	if err != nil {
		return err
	}
	isOurs := func(session, project string) bool {
		return !namesakes[session] && (project == r.scope.Project || strings.HasPrefix(project, r.scope.Project+"/"))
	}
	add := func(e Entry, session, project string) {
		if isOurs(session, project) || !r.scope.Only {
			r.Entries, r.edges = append(r.Entries, e), append(r.edges, edge{from: e.ID, to: "session " + session, kind: "comes from", line: 1})
		}
	}
	past, elsewhere := 0, 0
	errs := []error{foreign.Each(r.ctx, r.db, "SELECT "+session("sdk_sessions")+" FROM sdk_sessions", func(row []string) { r.anchors["session "+row[0]] = true })}
	query := fmt.Sprintf("SELECT id, %s, project, %s, %s, %s, %s, %s, %s, %s FROM observations ORDER BY id",
		session("observations"), of("type"), of("title"), of("text"), of("narrative"), of("facts"), of("files_read"), of("files_modified"))
	errs = append(errs, foreign.Each(r.ctx, r.db, query, func(row []string) {
		texts := slices.DeleteFunc(slices.Concat(row[4:7], listIn(row[7])), func(text string) bool { return text == "" })
		e := Entry{ID: "observation " + row[0], Line: 1, facts: []string{strings.Join(texts, " ")}, scope: row[2]}
		switch {
		case !isOurs(row[1], row[2]):
			elsewhere++
		case row[3] == "discovery":
			e.Says, e.Files = []string{strings.Join(texts, "\n\n")}, slices.Concat(listIn(row[8]), listIn(row[9]))
		default:
			e.Files = slices.Concat(listIn(row[8]), listIn(row[9]))
			past++
		}
		add(e, row[1], row[2])
	}))
	if r.columns["session_summaries.project"] {
		errs = append(errs, foreign.Each(r.ctx, r.db, "SELECT id, "+session("session_summaries")+", project FROM session_summaries ORDER BY id", func(row []string) {
			add(Entry{ID: "summary " + row[0], Line: 1}, row[1], row[2])
		}))
	}
	if past > 0 {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(past, "observation")+" of a change, which speaks of its own day")
	}
	if elsewhere > 0 && !r.scope.Only {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(elsewhere, "observation")+" of other projects")
	}
	return errors.Join(errs...)
}

// namesakes tells of each session whether it worked in another folder of the repository's name, and never in this one.
// A project is known to claude-mem by that name alone, so only the paths of its files can show that.
func (r *databaseReader) namesakes(query string) (map[string]bool, error) {
	elsewhere, here := map[string]bool{}, map[string]bool{}
	err := foreign.Each(r.ctx, r.db, query, func(row []string) {
		for _, file := range slices.Concat(listIn(row[1]), listIn(row[2])) {
			if here[row[0]] || !filepath.IsAbs(file) || !strings.Contains(filepath.ToSlash(file), "/"+r.scope.Project+"/") {
				continue
			}
			resolved := fspath.RealPrefix(file)
			here[row[0]] = slices.ContainsFunc(r.scope.Folders, func(dir string) bool { _, ok := fspath.Under(dir, resolved); return ok })
			elsewhere[row[0]] = !here[row[0]]
		}
	})
	return elsewhere, err
}

// listIn reads a JSON list of strings. Early releases wrote a lone string bare.
func listIn(text string) (list []string) {
	if text != "" && json.Unmarshal([]byte(text), &list) != nil {
		return []string{text}
	}
	return list
}
