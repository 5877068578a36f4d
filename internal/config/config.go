// Package config parses what users write to steer a run: assay.toml and the baseline.
// It takes decoded text and reads no file.
//
// It knows the keys that the driver applies. A feature declares its own part of the
// file as a Table, and takes its settings from a Config with that value.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config/tomltext"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/wording"
)

// FileName is the settings file, at the root.
const FileName = "assay.toml"

// Config holds the settings of one root. The zero value is the defaults.
type Config struct {
	Exclude  Globs
	FailOn   finding.Threshold
	Baseline string                      // from the root; empty for DefaultBaseline
	Severity map[string]finding.Severity // by rule ID
	Ignores  []Ignore

	// Settings spells out the file but for its ignores, so that two versions can be compared whatever their layout.
	Settings []Setting

	tables map[Section]any
}

// BaselinePath is where the baseline lies, from the root.
func (c Config) BaselinePath() string { return cmp.Or(c.Baseline, DefaultBaseline) }

// An Ignore suppresses some rules in some files.
type Ignore struct {
	Paths  Globs
	Rules  finding.Selectors
	Reason string
	Line   int
}

// A Setting is one value in the file.
type Setting struct {
	Key  string // such as "cite.worktree" or "exclude.0"
	Text string
	Line int
}

// common is the driver's part of the file, as it is written.
type common struct {
	Exclude  []string          `toml:"exclude"`
	FailOn   *string           `toml:"fail-on"`
	Baseline *string           `toml:"baseline"`
	Severity map[string]string `toml:"severity"`
	Ignore   []ignoreTable     `toml:"ignore"`
}

type ignoreTable struct {
	Paths  []string `toml:"paths"`
	Rules  []string `toml:"rules"`
	Reason string   `toml:"reason"`
}

// Parse reads the text of assay.toml, which may name the given rules and have the given tables.
// The error lists every problem as "name:line: cause".
func Parse(name, text string, rules finding.Catalogue, tables ...Section) (Config, error) {
	p := &Parser{problems: problems{file: name}, rules: rules}
	file := reflect.New(fileType(tables))
	if !p.decode(text, file) {
		return Config{}, p.err()
	}
	doc, _ := reflect.TypeAssert[common](file.Elem().Field(0))
	p.lines = tomltext.Index(text)

	p.config.Exclude = p.Globs("exclude", doc.Exclude)
	for i, glob := range p.config.Exclude {
		p.Record(tomltext.Element("exclude", i), "exclude %q", glob)
	}
	if doc.FailOn != nil {
		p.failOn(*doc.FailOn)
	}
	if doc.Baseline != nil {
		p.baseline(*doc.Baseline)
	}
	p.severities(doc.Severity)
	p.config.tables = make(map[Section]any, len(tables))
	for i, table := range tables {
		p.config.tables[table] = table.parse(p, file.Elem().Field(i+1))
	}
	for i, table := range doc.Ignore {
		p.ignore(tomltext.Element("ignore", i), table)
	}
	if err := p.err(); err != nil {
		return Config{}, err
	}
	return p.config, nil
}

// A Parser collects the problems and the settings of a file. Keys are dotted, with tomltext.Element for a list's items.
type Parser struct {
	problems
	rules  finding.Catalogue
	lines  tomltext.Lines
	config Config
}

// Line gives the line of a key.
func (p *Parser) Line(key string) int { return p.lines.Of(key) }

// Reject notes a problem with a key.
func (p *Parser) Reject(key, format string, args ...any) { p.add(p.lines.Of(key), format, args...) }

// Record spells out a setting, which --changed and the hook list when it is new.
func (p *Parser) Record(key, format string, args ...any) {
	p.config.Settings = append(p.config.Settings, Setting{key, fmt.Sprintf(format, args...), p.lines.Of(key)})
}

func (p *Parser) failOn(level string) {
	var err error
	if p.config.FailOn, err = finding.ParseThreshold(level); err != nil {
		p.Reject("fail-on", "fail-on: %v", err)
	}
	p.Record("fail-on", "fail-on = %q", level)
}

func (p *Parser) baseline(file string) {
	p.config.Baseline = path.Clean(strings.ReplaceAll(file, `\`, "/"))
	if p.config.Baseline == "." || !filepath.IsLocal(p.config.Baseline) {
		p.Reject("baseline", "baseline %q is not a file inside the root", file)
	}
	p.Record("baseline", "baseline = %q", p.config.Baseline)
}

func (p *Parser) severities(levels map[string]string) {
	// "family/*" sorts before the family's rules, so a rule's own entry wins.
	p.config.Severity = map[string]finding.Severity{}
	for _, selector := range slices.Sorted(maps.Keys(levels)) {
		key := "severity." + selector
		var severity finding.Severity
		rules, err := p.rules.Select(selector)
		if err := cmp.Or(err, severity.UnmarshalText([]byte(levels[selector]))); err != nil {
			p.Reject(key, "%v", err)
		}
		for _, rule := range rules {
			p.config.Severity[rule.ID] = severity
		}
		p.Record(key, "severity of %s = %q", selector, levels[selector])
	}
}

func (p *Parser) ignore(key string, table ignoreTable) {
	if len(table.Paths) == 0 {
		p.Reject(key, `[[ignore]] needs paths, such as ["docs/old/**"]`)
	}
	if len(table.Rules) == 0 {
		p.Reject(key, `[[ignore]] needs rules, such as ["cite/*"]`)
	}
	if !finding.IsReason(table.Reason) {
		p.Reject(key, "[[ignore]] needs a reason")
	}
	for i, selector := range table.Rules {
		if _, err := p.rules.Select(selector); err != nil {
			p.Reject(tomltext.Element(key+".rules", i), "%v", err)
		}
	}
	p.config.Ignores = append(p.config.Ignores, Ignore{
		Paths:  p.Globs(key+".paths", table.Paths),
		Rules:  table.Rules,
		Reason: wording.OneLine(table.Reason),
		Line:   p.lines.Of(key),
	})
}

// Globs cleans the patterns of a key, and rejects the bad ones.
func (p *Parser) Globs(key string, patterns []string) Globs {
	var globs Globs
	for i, pattern := range patterns {
		glob, err := CleanGlob(pattern)
		if err != nil {
			p.Reject(tomltext.Element(key, i), "bad glob %q: %v", pattern, err)
		}
		globs = append(globs, glob)
	}
	return globs
}
