package runner

import (
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
)

// Own names a project's own commands, so that a run of one can back a claim.
// They are recognised in transcripts, and never run.
type Own struct {
	Test  []string `toml:"test"`
	Lint  []string `toml:"lint"`
	Build []string `toml:"build"`
}

// Table is [claim].
var Table = config.NewTable("claim", func(p *config.Parser, table Own) Own {
	checkOwn(p, "claim.test", table.Test)
	checkOwn(p, "claim.lint", table.Lint)
	checkOwn(p, "claim.build", table.Build)
	return table
})

func checkOwn(p *config.Parser, key string, commands []string) {
	for i, command := range commands {
		switch at := tomltext.Element(key, i); {
		case strings.TrimSpace(command) == "":
			p.Reject(at, `%s has an empty command: write one such as "./scripts/check.sh"`, key)
		case strings.ContainsAny(command, "|&;\n"):
			p.Reject(at, "%s: %q is more than one command: list each by itself", key, command)
		default:
			p.Record(at, "%s has %q", key, command)
		}
	}
}
