package others

import (
	"strings"

	"github.com/assay-dev/assay/internal/memory/foreign"
)

// mem0 replays the history (mem0/memory/storage.py, and SQLiteManager.ts) to learn what is in force.
// The history does not say whose a memory is, so two that are alike may be two users'.
func (r *databaseReader) mem0(query string) error {
	r.System = Mem0
	var order []string
	current := map[string]string{}
	err := foreign.Select(r.ctx, r.db, query, func(row []string) {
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
