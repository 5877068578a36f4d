package cite

import "github.com/assay-dev/assay/internal/config"

type settings struct {
	Worktree bool `toml:"worktree"`
}

var settingsTable = config.NewTable("cite", func(p *config.Parser, table settings) settings {
	if table.Worktree {
		p.Record("cite.worktree", "cite.worktree = true")
	}
	return table
})
