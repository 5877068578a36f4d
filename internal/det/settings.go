package det

import (
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/finding"
)

type detTable struct {
	Trust []struct {
		Name   string `toml:"name"`
		Reason string `toml:"reason"`
	} `toml:"trust"`
}

// trustTable is [det], which gives the Go functions and packages that are not followed.
var trustTable = config.NewTable("det", func(p *config.Parser, table detTable) (names []string) {
	for i, trust := range table.Trust {
		key := tomltext.Element("det.trust", i)
		if trust.Name == "" || strings.ContainsAny(trust.Name, " \t()*") || strings.HasPrefix(trust.Name, ".") {
			p.Reject(key, `[[det.trust]] needs a name, such as "example.com/lib", "example.com/lib/..." or "example.com/lib.Type.Method"`)
		}
		if !finding.IsReason(trust.Reason) {
			p.Reject(key, "[[det.trust]] needs a reason")
		}
		p.Record(key, "det trusts %q", trust.Name)
		names = append(names, trust.Name)
	}
	return names
})
