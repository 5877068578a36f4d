package det

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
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
		key := trustKey(i)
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

// reviewTrust reports each trusted name that a scan of the whole root did not meet, as it is misspelt or no longer needed.
func (s *scanner) reviewTrust(met []string) {
	stale, _ := audit.Rules(nil).Select("ignore/stale") // the driver's own rule
	for i, name := range trustTable.Of(s.Config) {
		at := slices.IndexFunc(s.Config.Settings, func(setting config.Setting) bool { return setting.Key == trustKey(i) })
		if !slices.Contains(met, name) {
			f := stale[0].At(config.FileName, s.Config.Settings[at].Line, fmt.Sprintf("the code that was checked uses nothing named %q", name))
			f.Advice = "delete this [[det.trust]], or correct its name: an import path, then perhaps .Func or .Type.Method"
			s.Report(f)
		}
	}
}

func trustKey(i int) string { return tomltext.Element("det.trust", i) }
