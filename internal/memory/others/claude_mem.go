package others

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/wording"
)

// claudeMem reads the tables of src/services/sqlite/SessionStore.ts. Only a discovery says how things are;
// the other observations tell of a change, and the summaries of a session.
func (r *databaseReader) claudeMem() error {
	r.System = ClaudeMem
	of := func(name string) string { return r.column("observations", name) }
	namesakes, err := r.namesakes()
	if err != nil {
		return err
	}
	isOurs := func(session, project string) bool { return !namesakes[session] && r.scope.hasName(project) }
	add := func(e Entry, session, project string) {
		if isOurs(session, project) || !r.scope.Only {
			r.Entries, r.edges = append(r.Entries, e), append(r.edges, edge{from: e.ID, to: "session " + session, kind: "comes from", line: 1})
		}
	}
	past, ofNamesakes, elsewhere := 0, 0, 0
	errs := []error{foreign.Select(r.ctx, r.db, "SELECT "+r.sessionColumn("sdk_sessions")+" FROM sdk_sessions", func(row []string) { r.anchors["session "+row[0]] = true })}
	query := fmt.Sprintf("SELECT id, %s, project, %s, %s, %s, %s, %s, %s, %s FROM observations ORDER BY id",
		r.sessionColumn("observations"), of("type"), of("title"), of("text"), of("narrative"), of("facts"), of("files_read"), of("files_modified"))
	errs = append(errs, foreign.Select(r.ctx, r.db, query, func(row []string) {
		texts := slices.DeleteFunc(slices.Concat(row[4:7], listIn(row[7])), func(text string) bool { return text == "" })
		e := Entry{ID: "observation " + row[0], Line: 1, facts: []string{strings.Join(texts, " ")}, scope: row[2]}
		switch {
		case !r.scope.hasName(row[2]):
			elsewhere++
		case namesakes[row[1]]:
			ofNamesakes++
		case row[3] == "discovery":
			e.Says, e.Files = []string{strings.Join(texts, "\n\n")}, slices.Concat(listIn(row[8]), listIn(row[9]))
		default:
			e.Files = slices.Concat(listIn(row[8]), listIn(row[9]))
			past++
		}
		add(e, row[1], row[2])
	}))
	if r.columns["session_summaries.project"] {
		errs = append(errs, foreign.Select(r.ctx, r.db, "SELECT id, "+r.sessionColumn("session_summaries")+", project FROM session_summaries ORDER BY id", func(row []string) {
			add(Entry{ID: "summary " + row[0], Line: 1}, row[1], row[2])
		}))
	}
	if past > 0 {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(past, "observation")+" of a change, which speaks of its own day")
	}
	if ofNamesakes > 0 {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(ofNamesakes, "observation")+" from what seems to be another project of this name")
	}
	if elsewhere > 0 && !r.scope.Only {
		r.Notes = append(r.Notes, "the text of "+wording.Plural(elsewhere, "observation")+" of other projects")
	}
	return errors.Join(errs...)
}

// column gives the first of some columns that a table has, since releases add and rename them.
func (r *databaseReader) column(table string, names ...string) string {
	if at := slices.IndexFunc(names, func(name string) bool { return r.columns[table+"."+name] }); at >= 0 {
		return names[at]
	}
	return "NULL"
}

func (r *databaseReader) sessionColumn(table string) string {
	return r.column(table, "memory_session_id", "sdk_session_id")
}

// listIn reads a JSON list of strings. Early releases wrote a lone string bare.
func listIn(text string) (list []string) {
	if text != "" && json.Unmarshal([]byte(text), &list) != nil {
		return []string{text}
	}
	return list
}
