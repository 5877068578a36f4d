package cite

import (
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
)

type writtenSettings struct {
	Worktree bool     `toml:"worktree"`
	Living   []string `toml:"living"`
	Records  []string `toml:"records"`
}

type settings struct {
	worktree        bool
	living, records config.Globs
}

var settingsTable = config.NewTable("cite", func(p *config.Parser, table writtenSettings) settings {
	if table.Worktree {
		p.Record("cite.worktree", "cite.worktree = true")
	}
	s := settings{table.Worktree, p.Globs("cite.living", table.Living), p.Globs("cite.records", table.Records)}
	for i, glob := range s.records {
		p.Record(tomltext.Element("cite.records", i), "cite.records %q", glob)
	}
	return s
})
