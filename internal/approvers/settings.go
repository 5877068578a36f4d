package approvers

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/wording"
)

// DefaultAllowedSigners lists the approvers, unless the settings name another file.
const DefaultAllowedSigners = ".assay/allowed_signers"

// Settings say who approves, and what a harness change may touch. The zero value is the defaults.
type Settings struct {
	Harness        config.Globs      // see HarnessOrDefault
	AllowedSigners string            // from the root; empty for DefaultAllowedSigners
	Proposers      []string          // principals that agents sign as
	Categories     map[string]string // by target, both in lower case
}

// HarnessOrDefault gives the files that a proposal may change. The default leaves out
// agents' settings files, since those can name commands to run.
func (s Settings) HarnessOrDefault() config.Globs {
	if s.Harness != nil {
		return s.Harness
	}
	return config.Globs{
		"**/{AGENTS,CLAUDE,GEMINI}.md",
		"{.claude,.agents,.codex,.gemini,.cursor}/{rules,agents,skills,commands}/**/*.{md,mdc}",
		".github/copilot-instructions.md",
		"{.github/instructions,harness,rules,agents}/**/*.md",
	}
}

type proposalTable struct {
	Harness        *[]string           `toml:"harness"`
	AllowedSigners *string             `toml:"allowed-signers"`
	Proposers      []string            `toml:"proposers"`
	Categories     map[string][]string `toml:"categories"`
}

// Table is [proposal].
var Table = config.NewTable("proposal", parseSettings)

func parseSettings(p *config.Parser, table proposalTable) (settings Settings) {
	if table.Harness != nil {
		if settings.Harness = p.Globs("proposal.harness", *table.Harness); len(*table.Harness) == 0 {
			p.Reject("proposal.harness", `proposal.harness needs paths, such as [".claude/rules"]`)
		}
		for i, glob := range settings.Harness {
			p.Record(tomltext.Element("proposal.harness", i), "proposal.harness %q", glob)
		}
	}
	if file := table.AllowedSigners; file != nil {
		const key = "proposal.allowed-signers"
		settings.AllowedSigners = path.Clean(strings.ReplaceAll(*file, `\`, "/"))
		if settings.AllowedSigners == "." || strings.HasPrefix(*file, "~") || !filepath.IsLocal(settings.AllowedSigners) {
			p.Reject(key, "%s %q is not a file inside the root; name one outside it in ASSAY_ALLOWED_SIGNERS", key, *file)
		}
		p.Record(key, "%s = %q", key, settings.AllowedSigners)
	}
	settings.Proposers = table.Proposers
	for i, name := range table.Proposers {
		p.Record(tomltext.Element("proposal.proposers", i), "proposal.proposers %q", name)
	}
	for _, category := range slices.Sorted(maps.Keys(table.Categories)) {
		settings.addCategory(p, category, table.Categories[category])
	}
	return settings
}

func (s *Settings) addCategory(p *config.Parser, name string, targets []string) {
	key := "proposal.categories." + name
	if name = strings.ToLower(wording.OneLine(name)); name == "" {
		p.Reject(key, "a category needs a name")
	}
	if s.Categories == nil {
		s.Categories = map[string]string{}
	}
	for i, target := range targets {
		target = strings.ToLower(wording.OneLine(target))
		if other, ok := s.Categories[target]; ok && other != name {
			p.Reject(tomltext.Element(key, i), "the target %q is in two categories, %q and %q", target, other, name)
		}
		s.Categories[target] = name
		p.Record(tomltext.Element(key, i), "category of %q = %q", target, name)
	}
}
