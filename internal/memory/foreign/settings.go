package foreign

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
)

// Settings describe another system's database of memories. At most one of SQLite,
// Postgres and PostgresEnv is set; with none, the command line names a SQLite file.
type Settings struct {
	Name string
	Line int

	SQLite      string // a file, from the root
	Postgres    string // a URL
	PostgresEnv string // the variable that holds a URL

	Evidence, Memories, Parents Query
	Gates                       Query // may be empty
}

// A Query is one SELECT, with the line of the settings that gives it.
type Query struct {
	SQL  string
	Line int
}

type foreignTable struct {
	SQLite      string `toml:"sqlite"`
	Postgres    string `toml:"postgres"`
	PostgresEnv string `toml:"postgres-env"`
	Evidence    string `toml:"evidence"`
	Memories    string `toml:"memories"`
	Parents     string `toml:"parents"`
	Gates       string `toml:"gates"`
}

type memTable struct {
	Foreign map[string]foreignTable `toml:"foreign"`
}

// Table is [mem], which gives the databases, sorted by name.
var Table = config.NewTable("mem", func(p *config.Parser, table memTable) (all []Settings) {
	for _, name := range slices.Sorted(maps.Keys(table.Foreign)) {
		all = append(all, parseSettings(p, name, table.Foreign[name]))
	}
	return all
})

func parseSettings(p *config.Parser, name string, table foreignTable) Settings {
	key := "mem.foreign." + name
	query := func(part, sql, example string) Query {
		if sql = strings.TrimSpace(sql); sql == "" && example != "" {
			p.Reject(key+"."+part, "[%s] needs %s, such as %q", key, part, example)
		}
		return Query{sql, p.Line(key + "." + part)}
	}
	f := Settings{
		Name: name, Line: p.Line(key), Postgres: table.Postgres, PostgresEnv: table.PostgresEnv,
		Evidence: query("evidence", table.Evidence, "SELECT id AS sha FROM messages"),
		Memories: query("memories", table.Memories, "SELECT id AS sha, 1 AS level FROM facts"),
		Parents:  query("parents", table.Parents, "SELECT fact AS sha, message AS parent FROM sources"),
		Gates:    query("gates", table.Gates, ""),
	}
	if table.SQLite != "" {
		if f.SQLite = path.Clean(strings.ReplaceAll(table.SQLite, `\`, "/")); !filepath.IsLocal(f.SQLite) || strings.HasPrefix(f.SQLite, "~/") {
			p.Reject(key+".sqlite", "sqlite %q is not inside the root: leave it out, and name the file on the command line", table.SQLite)
		}
	}
	if places := slices.DeleteFunc([]string{f.SQLite, f.Postgres, f.PostgresEnv}, func(s string) bool { return s == "" }); len(places) > 1 {
		p.Reject(key, "[%s] may have only one of sqlite, postgres and postgres-env", key)
	}
	return f
}
