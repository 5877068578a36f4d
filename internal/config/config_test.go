package config

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/assay-dev/assay/internal/finding"
)

func testRules() finding.Catalogue {
	return finding.Catalogue{{ID: "cite/moved"}, {ID: "cite/drift"}, {ID: "secret/key"}}
}

var citeTable = NewTable("cite", func(p *Parser, table struct {
	Worktree bool `toml:"worktree"`
}) bool {
	p.Record("cite.worktree", "cite.worktree = %t", table.Worktree)
	return table.Worktree
})

const everySetting = `exclude = [
  "./vendor/",
  'docs\old\**',
]
fail-on = "warning"
baseline = "ci/known.jsonl"

[cite]
worktree = true

[severity]
"cite/moved" = "error"
"cite/*" = "Note"

[[ignore]]
paths = ["a.md"]
rules = ["cite/*"]
reason = """an old
  record"""
`

func TestParse(t *testing.T) {
	got, err := Parse(FileName, everySetting, testRules(), citeTable)
	if err != nil {
		t.Fatal(err)
	}
	want := Config{
		Exclude:  Globs{"vendor", "docs/old/**"},
		FailOn:   finding.Threshold(finding.Warning),
		Baseline: "ci/known.jsonl",
		Severity: map[string]finding.Severity{"cite/moved": finding.Error, "cite/drift": finding.Note},
		Ignores:  []Ignore{{Globs{"a.md"}, finding.Selectors{"cite/*"}, "an old record", 15}},
		Settings: []Setting{
			{"exclude.0", `exclude "vendor"`, 2},
			{"exclude.1", `exclude "docs/old/**"`, 3},
			{"fail-on", `fail-on = "warning"`, 5},
			{"baseline", `baseline = "ci/known.jsonl"`, 6},
			{"severity.cite/*", `severity of cite/* = "Note"`, 13},
			{"severity.cite/moved", `severity of cite/moved = "error"`, 12},
			{"cite.worktree", "cite.worktree = true", 9},
		},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Config{})); diff != "" || !citeTable.Of(got) {
		t.Error(diff)
	}
}

func TestParseNamesTheLine(t *testing.T) {
	const ignore = "[[ignore]]\npaths = ['a']\nrules = ['cite/*']\nreason = 'old'\n"
	for text, want := range map[string]string{
		"\nexlude = []":                        `:2: unknown key "exlude": did you mean exclude?`,
		"fail_on = 'note'":                     `:1: unknown key "fail_on": did you mean fail-on?`,
		"\n\n[zebra]\na = 1":                   `:3: unknown key "zebra": the keys here are exclude,`,
		ignore + "path = 'b'":                  `:5: unknown key "ignore.path": did you mean paths?`,
		ignore + "exclude = ['b']":             `:5: unknown key "ignore.exclude": move exclude above the first table`,
		"\nexclude = 'a'":                      `:2: exclude must be a list of strings`,
		"exclude = [\n1]":                      `:2: exclude must be a list of strings`,
		"[cite]\nworktree = 'yes'":             `:2: cite.worktree must be true or false`,
		"\nfail-on = 2":                        `:2: fail-on must be a string`,
		"[severity]\n'cite/moved' = 2":         `:2: severity.cite/moved must be a string`,
		"\nfail-on = 'fatal'":                  `:2: fail-on: unknown level "fatal"`,
		"\nexclude = [\n'a',\n'[b']":           `:4: bad glob "[b"`,
		"exclude = ['../a']":                   `:1: bad glob "../a": it leads outside the root`,
		"exclude = ['!a']":                     `:1: bad glob "!a": negation`,
		"fail-on =\u00a0'note'":                `:1: unexpected character U+00A0`,
		"\nfail-on = “note”":                   `:2: unexpected character U+201C`,
		"exclude = ['']":                       `:1: bad glob "": it is empty`,
		"baseline = '../b'":                    `:1: baseline "../b" is not a file inside the root`,
		"[severity]\n'cite/movd' = 'note'":     `:2: unknown rule "cite/movd": did you mean cite/moved?`,
		"[severity]\n'cite/moved' = 'off'":     `:2: unknown severity "off"`,
		ignore + "[[ignore]]\nrules = ['x/y']": ":5: [[ignore]] needs a reason\nassay.toml:6: unknown rule \"x/y\"",
		"ignore = [\n{rules = ['x']}]":         `:2: unknown rule "x"`,
		"\n[ignore]\npaths = ['a']":            `:2: `,
		"\nexclude = ['a'\n\nfail-on = 'note'": `:4: `,
		"exclude = []\nexclude = []":           `:2: `,

		"exclude = ['" + strings.Repeat("*a", 40) + "']": `too many wildcards`,
	} {
		_, err := Parse(FileName, text, testRules(), citeTable)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"docs", "docs/a/b.md", true},
		{"/docs/", "docs/b.md", true},
		{"docs", "docs2/b.md", false},
		{"docs", "x/docs/b.md", false},
		{"**/old", "x/old/b.md", true},
		{"*.md", "a.md", true},
		{"*.md", "docs/a.md", false},
		{"{a,b}/*.md", "b/c.md", true},
		{".", "a/b.md", true},
		{"caf\u00e9", "cafe\u0301/a.md", true},
	} {
		glob, err := CleanGlob(c.pattern)
		if got := (Globs{glob}).Match(c.file); err != nil || got != c.want {
			t.Errorf("%q on %q = %v, %v", c.pattern, c.file, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everySetting)
	f.Add("ignore = [{paths = [[]]}]\na.b.c = 1")
	f.Add("assay:ignore cite/moved, x")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(FileName, text, testRules(), citeTable); err != nil && !strings.HasPrefix(err.Error(), FileName+":") {
			t.Errorf("the error names no place: %v", err)
		}
		if d, err := testRules().ParseDirective(text); err == nil && (d.Reason == "" || len(d.Rules) == 0) {
			t.Errorf("accepted %+v", d)
		}
	})
}
