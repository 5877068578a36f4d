package markdown

import (
	"strings"
	"testing"
)

func TestAnchors(t *testing.T) {
	for source, want := range map[string]string{
		"# The `--fix` flag!":                                  "the---fix-flag",
		"# Run\n# Run\n# Run 1\n# Run-1\n# Run":                "run run-1 run-1-1 run-1-2 run-2",
		"# Run 1\n# Run\n# Run":                                "run-1 run run-2",
		"# C++\n# C#":                                          "c c-1",
		"# Tool [![build](b.svg)](ci) ![x](y)":                 "tool--",
		"# <img src=a.png alt=Logo> Tool<sup>beta</sup>":       "-toolbeta",
		"# Vec<T> &amp; `Map<K>`":                              "vec--mapk",
		"# m² of हिन्दी ⚙️":                                    "m-of-हिन्दी-\ufe0f",
		"Two\nlines\n===":                                      "twolines",
		"<H2 align=center><b>Q</b>&amp;A</H2>\n\n## QA":        "qa qa-1",
		"## Use\n\n<details><summary><h3>Use</h3></summary>\n": "use use-1",
		"## The `{#each}` block":                               "the-each-block",
		"## Other {#own}":                                      "other-own own other",
		"{#block}\n## B\n\n(target)=\n## C\n\n[x]{.a #span}":   "b c block target span",
		"```{figure} a.png\n:name: plot\n```":                  "plot",
		"<a name=bare></a> <a\nID = 'two'></a> <p id=x/>":      "bare two x",
		"`<a id=a>` \\<a id=b> <!-- <h2 id=c>C</h2> --> id=d":  "",
		"```html\n<h1 id=\"a\">A</h1>\n```\n\n    <a name=b>":  "",
		"<pre>\n<a name=\"rule\"></a>rule\n</pre>":             "rule",
		"if a <b c=\"\n\n<a data-id=no id=yes>":                "yes",
	} {
		var names []string
		for _, anchor := range parse(t, source).Anchors() {
			names = append(names, anchor.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
	equal(t, parse(t, "text\n\n## A\n\n<h2>B</h2>\n\nC\n---\n<a id=d></a>").Anchors(), []Anchor{{"a", 3}, {"b", 5}, {"c", 7}, {"d", 9}})
}
