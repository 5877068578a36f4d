// Package harness holds the settings under [research], which describe the harness that wrote a run.
package harness

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/config/tomltext"
)

// Settings describe the harness that wrote a research run.
type Settings struct {
	Dimensions []Dimension // in the harness's order
	Methods    []Method
	// Lanes are groups of dimensions that count as one source, for a run that declares none.
	Lanes [][]string
	// Seams open the names of files that belong in dimensions/_shared and under no raw folder.
	Seams []string

	MinCompleteness int // a completeness_pct below it needs a recorded gap
	BuriedDepth     int // a promoted feature at this depth or deeper is buried
	SuiteProducts   int // this many products make a suite
}

// A Dimension is one kind of evidence that a run collects.
type Dimension struct {
	Name     string
	Aliases  []string
	Optional bool // a run may leave it out without a record
	Shares   bool // it may add a section to a shared file
	// Artifacts are the names under raw/ that a complete capture holds. One
	// with no extension stands for any.
	Artifacts []string
}

// A Method is a way to collect evidence, with the confidence that it usually earns.
type Method struct {
	Name string
	Band string // low, medium, medium-high, high, or none
}

// Default gives the settings for the discover harness.
func Default() Settings {
	return Settings{
		Dimensions: []Dimension{
			{Name: "codebase"},
			{Name: "docs", Artifacts: []string{"doc-map"}},
			{Name: "packages"},
			{Name: "api", Artifacts: []string{"endpoint-catalog", "tool-catalog"}},
			{Name: "website", Artifacts: []string{"products", "pricing"}},
			{Name: "community", Artifacts: []string{"changelog-digest", "issue-themes"}},
			{Name: "session", Shares: true},
			{Name: "deployed-client-bundle", Aliases: []string{"bundle"}, Shares: true,
				Artifacts: []string{"route-table", "bundle-map", "env-config"}},
			{Name: "infra-backend-fingerprint", Aliases: []string{"infra"},
				Artifacts: []string{"dns-and-subdomains", "cloud-cdn-fingerprint", "security-headers", "sub-processors"}},
			{Name: "wire-capture", Aliases: []string{"wire"}, Shares: true},
			{Name: "distribution-artifacts", Aliases: []string{"distribution"}, Shares: true},
			{Name: "external-reputation", Optional: true},
		},
		Methods: []Method{
			{"binary-extract", "high"}, {"bundle-string-mine", "medium"}, {"clone-and-map", "medium"},
			{"crawl-clip", "medium"}, {"dns-ct-fingerprint", "medium"}, {"docs-reconstructed", "medium"},
			{"inferred", "none"}, {"openapi-verbatim", "high"}, {"registry-metadata", "high"},
			{"source-map-reassembly", "high"},
		},
		Seams:           []string{"api-path-catalog", "feature-flags"},
		MinCompleteness: 60,
		BuriedDepth:     3,
		SuiteProducts:   5,
	}
}

// OrDefault gives the defaults in place of the zero value.
func (r Settings) OrDefault() Settings {
	if r.Dimensions == nil {
		return Default()
	}
	return r
}

// Dimension finds a dimension by its name or an alias, in any case.
func (r Settings) Dimension(name string) (Dimension, bool) {
	is := func(other string) bool { return strings.EqualFold(other, name) }
	for _, d := range r.Dimensions {
		if is(d.Name) || slices.ContainsFunc(d.Aliases, is) {
			return d, true
		}
	}
	return Dimension{}, false
}

// Method finds a method by its name, in any case.
func (r Settings) Method(name string) (Method, bool) {
	for _, m := range r.Methods {
		if strings.EqualFold(m.Name, name) {
			return m, true
		}
	}
	return Method{}, false
}

type researchTable struct {
	Dimensions *[]string                 `toml:"dimensions"`
	Lanes      [][]string                `toml:"lanes"`
	Seams      *[]string                 `toml:"seams"`
	Dimension  map[string]dimensionTable `toml:"dimension"`
	Methods    map[string]string         `toml:"methods"`
	Thresholds struct {
		MinCompleteness *int `toml:"min-completeness"`
		BuriedDepth     *int `toml:"buried-depth"`
		SuiteProducts   *int `toml:"suite-products"`
	} `toml:"thresholds"`
}

type dimensionTable struct {
	Aliases   *[]string `toml:"aliases"`
	Artifacts *[]string `toml:"artifacts"`
	Optional  *bool     `toml:"optional"`
	Shares    *bool     `toml:"shares"`
}

// Table is [research], which is laid over the defaults.
var Table = config.NewTable("research", parse)

type parser struct {
	*config.Parser
	settings *Settings
}

func parse(problems *config.Parser, table *researchTable) (r Settings) {
	if table == nil {
		return r
	}
	r = Default()
	p := parser{problems, &r}
	if table.Dimensions != nil {
		p.dimensionList(*table.Dimensions)
	}
	for _, name := range slices.Sorted(maps.Keys(table.Dimension)) {
		p.dimension(name, table.Dimension[name])
	}
	p.distinctDimensions()
	for _, name := range slices.Sorted(maps.Keys(table.Methods)) {
		p.method(name, table.Methods[name])
	}
	p.lanes(table.Lanes)
	if table.Seams != nil {
		r.Seams = p.plainNames("research.seams", *table.Seams)
	}
	p.threshold("min-completeness", table.Thresholds.MinCompleteness, 0, 100, &r.MinCompleteness)
	p.threshold("buried-depth", table.Thresholds.BuriedDepth, 1, 9, &r.BuriedDepth)
	p.threshold("suite-products", table.Thresholds.SuiteProducts, 2, 1000, &r.SuiteProducts)
	return r
}

// dimensionList replaces the dimensions. One that is also a default keeps its aliases and artifacts.
func (p parser) dimensionList(names []string) {
	const key = "research.dimensions"
	if len(names) == 0 {
		p.Reject(key, "%s needs at least one name", key)
	}
	var list []Dimension
	for _, name := range p.plainNames(key, names) {
		d, _ := p.settings.Dimension(name)
		if d.Name != name {
			d = Dimension{Name: name}
		}
		d.Optional = false
		list = append(list, d)
	}
	p.settings.Dimensions = list
}

func (p parser) dimension(name string, table dimensionTable) {
	key, r := "research.dimension."+name, p.settings
	i := slices.IndexFunc(r.Dimensions, func(d Dimension) bool { return d.Name == name })
	if i < 0 {
		if !isPlainName(name) {
			p.Reject(key, "%q cannot be the name of a dimension's folder", name)
		}
		i, r.Dimensions = len(r.Dimensions), append(r.Dimensions, Dimension{Name: name})
		p.Record(key, "research has the dimension %q", name)
	}
	d := &r.Dimensions[i]
	if table.Aliases != nil {
		d.Aliases = p.plainNames(key+".aliases", *table.Aliases)
	}
	if table.Artifacts != nil {
		d.Artifacts = *table.Artifacts
		for i, name := range d.Artifacts {
			if name == "" || path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") {
				p.Reject(tomltext.Element(key+".artifacts", i), "artifact %q is not a name under raw/", name)
			}
		}
		p.Record(key+".artifacts", "%s.artifacts = %q", key, d.Artifacts)
	}
	if table.Optional != nil {
		d.Optional = *table.Optional
		p.Record(key+".optional", "%s.optional = %t", key, d.Optional)
	}
	if table.Shares != nil {
		d.Shares = *table.Shares
		p.Record(key+".shares", "%s.shares = %t", key, d.Shares)
	}
}

func (p parser) distinctDimensions() {
	owner := map[string]string{}
	for _, d := range p.settings.Dimensions {
		for _, name := range append([]string{d.Name}, d.Aliases...) {
			if other, taken := owner[strings.ToLower(name)]; taken {
				p.Reject("research.dimension."+d.Name, "%q names both the dimension %s and the dimension %s", name, other, d.Name)
			}
			owner[strings.ToLower(name)] = d.Name
		}
	}
}

func (p parser) method(name, band string) {
	key, r := "research.methods."+name, p.settings
	if !slices.Contains([]string{"none", "low", "medium", "medium-high", "high"}, band) {
		p.Reject(key, "the band of %s is %q: use low, medium, medium-high, high or none", name, band)
	}
	r.Methods = append(slices.DeleteFunc(r.Methods, func(m Method) bool { return strings.EqualFold(m.Name, name) }), Method{name, band})
	p.Record(key, "%s = %q", key, band)
}

func (p parser) lanes(lanes [][]string) {
	r, seen := p.settings, map[string]bool{}
	for i, names := range lanes {
		key := tomltext.Element("research.lanes", i)
		var lane []string
		for _, name := range names {
			d, known := r.Dimension(name)
			switch {
			case !known:
				p.Reject(key, "the lane names %q, which is no dimension", name)
			case seen[d.Name]:
				p.Reject(key, "the dimension %s is in two lanes", d.Name)
			}
			seen[d.Name], lane = true, append(lane, d.Name)
		}
		r.Lanes = append(r.Lanes, lane)
		p.Record(key, "research lane %q", lane)
	}
}

func (p parser) threshold(name string, value *int, lowest, highest int, into *int) {
	if value == nil {
		return
	}
	key := "research.thresholds." + name
	if *into = *value; *value < lowest || *value > highest {
		p.Reject(key, "%s must be from %d to %d", key, lowest, highest)
	}
	p.Record(key, "%s = %d", key, *value)
}

func (p parser) plainNames(key string, names []string) []string {
	for i, name := range names {
		if !isPlainName(name) {
			p.Reject(tomltext.Element(key, i), "%s: %q is not a plain name", key, name)
		}
	}
	p.Record(key, "%s = %q", key, names)
	return names
}

func isPlainName(name string) bool {
	return strings.Trim(name, ".") != "" && !strings.ContainsAny(name, "/\\ \t\n")
}
