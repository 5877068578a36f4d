package cite

import "github.com/assay-dev/assay/internal/config"

type settings struct {
	Worktree bool `toml:"worktree"`
}

// Table is [cite].
var Table = config.NewTable("cite", func(p *config.Parser, table settings) settings {
	if table.Worktree {
		p.Record("cite.worktree", "cite.worktree = true")
	}
	return table
})
