package run

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
)

func rollupOf(t *testing.T, text string) *Rollup {
	file := &tree.File{Path: FeaturesFile, Text: text}
	parsed, err := markdown.Parse(file)
	if err != nil {
		t.Skip(err)
	}
	return readRollup(newDoc(parsed, &File{Path: file.Path, Name: file.Path, Text: file}), harness.Settings{}, false)
}

func showAnchors(claims []*Claim) string {
	var shown []string
	for _, c := range claims {
		for _, a := range c.Anchors {
			var names []string
			for _, name := range a.Dimensions {
				names = append(names, name[:3])
			}
			shown = append(shown, fmt.Sprintf("%s%s:%s:%s:%s", strings.Join(names, "/"), a.Lane, a.Artifact, a.Method, a.Band))
		}
	}
	return strings.Join(shown, " ")
}

func showKeys(claims []*Claim) string {
	var shown []string
	for _, c := range claims {
		for _, key := range c.Keys {
			shown = append(shown, map[match.Tie]string{match.Near: "?", match.Loose: "~"}[key.Tie]+key.Text)
		}
	}
	return strings.Join(shown, "|")
}

var anchorSpellings = []struct{ text, want string }{
	{"`infra: raw/a.md · crawl-clip · medium`", "inf:raw/a.md:crawl-clip:medium"},
	{"(infra: `raw/a.md` · crawl-clip · medium)", "inf:raw/a.md:crawl-clip:medium"},
	{"(`infra: raw/a.md` · crawl-clip · **medium**)", "inf:raw/a.md:crawl-clip:medium"},
	{"(`infra: raw/a.md · crawl-clip · **high**`)", "inf:raw/a.md:crawl-clip:high"},
	{"(website: raw/a.md · crawl-clip · med-high, 4 pages read)", "web:raw/a.md:crawl-clip:medium-high"},
	{"`api: raw/a.md · m · low` **×** `bundle: raw/b.md · n · high`", "api:raw/a.md:m:low dep:raw/b.md:n:high"},
	{"`api: raw/a.md · m · low` vs `docs: raw/b.md · n · high`", "api:raw/a.md:m:low doc:raw/b.md:n:high"},
	{"`api: raw/a.md · m · low` / `docs: raw/b.md · n · high`", "api:raw/a.md:m:low doc:raw/b.md:n:high"},
	{"`api: raw/a.md` + `raw/b.md` · m · low", "api:raw/a.md:m:low api:raw/b.md:m:low"},
	{"`api: raw/a.md`, `raw/b.md` (crawl-clip · low)", "api:raw/a.md:crawl-clip:low api:raw/b.md:crawl-clip:low"},
	{"`docs: raw/a.md` + `api: raw/b.md` · one source · medium-high / low", "doc:raw/a.md::medium-high api:raw/b.md::low"},
	{"`_shared/x.md` (`source: bundle`) · m · low", "dep:_shared/x.md:m:low"},
	{"`bundle: raw/a.md` §2c–2d · m · low", "dep:raw/a.md:m:low"},
	{"`bundle: raw/a.md` §\"Step 2. Keys\" · m · low", "dep:raw/a.md:m:low"},
	{"(bundle: raw/a.md#keys L12-20 · **live unauth probe · high**)", "dep:raw/a.md:live unauth probe:high"},
	{"(api: `_summary.md` gaps · high)", "api:_summary.md::high"},
	{"(`api: _summary.md` \"Limits\" · flagged)", "api:_summary.md::none"},
	{"(distribution: raw/{ios,android}-*-listing.md · m · low)", "dis:raw/{ios,android}-*-listing.md:m:low"},
	{"(api/docs: raw/a.md · low)", "api/doc:raw/a.md::low"},
	{"(bundle · high) (api · openapi-verbatim · high)", "dep:::high api::openapi-verbatim:high"},
	{"(`infra`, medium)", "inf:::medium"},
	{"(`docs` + `website`, both `medium`)", "doc/web:::medium"},
	{"(api/docs/infra, each crawl-clip · low)", "api/doc/inf::crawl-clip:low"},
	{"(infra: raw/a.md)", "inf:raw/a.md::none"},
	{"in `raw/a.md`", ":raw/a.md::none"},
	{"in dimensions/api/raw/a.md", "api:raw/a.md::none"},
	{"in [the catalog](../dimensions/api/raw/a.md)", "api:raw/a.md::none"},
	{"(lane B, high)", "B:::high"},
	{"lane A (medium) × lane C (low)", "A:::medium C:::low"},
	{"`session: status: absent`, `_summary.md · status: absent`", ""},
	{"`(dimension: artifact · method · confidence)` by `ingestion.md §7 rule 10`", ""},
	{"~~(api: raw/a.md · m · low)~~ in `../other/dimensions/api/raw/a.md`", ""},
}

func TestAnchorSpellingsAtAnyWrapping(t *testing.T) {
	for _, c := range anchorSpellings {
		text := "It sends `retry_key` " + c.text + ". It is late."
		want := rollupOf(t, text).Claims
		if got := showAnchors(want); got != c.want || showKeys(want) != "retry_key" {
			t.Errorf("%s\n got %s with keys %s\nwant %s", c.text, got, showKeys(want), c.want)
			continue
		}
		for i := range text {
			if text[i] != ' ' {
				continue
			}
			wrapped := "> " + text[:i] + "\n> " + text[i+1:]
			got := rollupOf(t, wrapped).Claims
			if len(got) != 1 || showAnchors(got) != c.want || showKeys(got) != "retry_key" || got[0].Statement != want[0].Statement {
				t.Errorf("wrapped as\n%s\ngot %s with keys %s", wrapped, showAnchors(got), showKeys(got))
			}
		}
	}
}

func TestInheritedAnchors(t *testing.T) {
	const anchor, table = "`api: raw/a.md` · m · low", "| A | B |\n| - | - |\n| x | `one` |\n| y | `two` |\n"
	for _, text := range []string{
		"(all rows: " + anchor + ")\n\n" + table,
		table + "\n*(all rows: " + anchor + "; 3 of them sampled.)*\n",
		table + "| Anchor | " + anchor + " |\n",
		"They differ (" + anchor + "):\n\n| A |\n| - |\n| `one` |\n",
		"## Keys (" + anchor + ")\n\n- `one`\n- `two`\n\n## Next\n\nNothing.\n",
		"| A | Anchor |\n| - | - |\n| `one` | " + anchor + " |\n| `two` | same anchor · low |\n",
	} {
		if got := showAnchors(rollupOf(t, text).Claims); got != "api:raw/a.md:m:low api:raw/a.md:m:low" {
			t.Errorf("%s\ngot %s", text, got)
		}
	}
}

func TestClaimKeys(t *testing.T) {
	for text, want := range map[string]string{
		"It runs on **Hostly** in **14** regions.":                          "Hostly|14",
		"- **Route topology:** about 50 routes under `/app`.":               "/app|~50",
		"There is no `graphql` or `grpc` path among 575.":                   "?graphql|?grpc|575",
		"Mode-5 it. 2 and iteration 3 follow §7 rule 10 on 2 lanes.":        "",
		"`session` gave `write_side_observed: false` and `auth:none`.":      "",
		"It calls home (bundle: `raw/e.md` (`public.wsUrl`) · medium).":     "public.wsUrl",
		"- Uses `a_b` (api: raw/a.md). It may also use `c_d`.":              "a_b|~c_d",
		"<details>\n\nIt had 40 routes (api: raw/a.md).\n\n</details>\n":    "",
		"The page says \"pay once and forget it\" (website: raw/a.md).":     "pay once and forget it",
		"| Lane | Dimensions |\n| - | - |\n| A | `docs` + `api`, 2 sites |": "",
	} {
		if got := showKeys(rollupOf(t, text).Claims); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestGrades(t *testing.T) {
	for cell, want := range map[string]string{
		"**fact** (promoted)":                              "fact none promoted",
		"Raised one band":                                  " none promoted",
		"Solid, which raised the band":                     "solid none promoted",
		"Solid; a second crawl raised the total to 90":     "solid none",
		"Tentative, as they bumped prices in May":          "tentative none",
		"high (fact)":                                      "fact high",
		"GA-observed → fact":                               "fact none",
		"Fact that it exists; its use is tentative":        "fact none split",
		"tentative-to-solid":                               "tentative none",
		"Strongly evidenced, so no promotion to fact":      "solid none",
		"Well-evidenced, stated at `medium`, not \"Fact\"": "solid medium",
		"NOT a fact, and not promoted a band":              " none",
		"one lane, so it is not stated as fact":            " none",
		"Tentative (was Fact)":                             "tentative none",
		"high → medium":                                    " medium",
		"medium(-high)":                                    " medium-high",
		"**FLAGGED** — left open":                          "flagged none open",
		"Refuted; in fact a high volume":                   "refuted none",
	} {
		g := rollupOf(t, "| A | Weighting note |\n| - | - |\n| `x` | "+cell+" |\n").Claims[0].Grade
		got := fmt.Sprint(g.Standing, " ", g.Band) + map[bool]string{true: " promoted"}[g.Promoted] +
			map[bool]string{true: " split"}[g.Split] + map[bool]string{true: " open"}[g.Flagged]
		if got != want {
			t.Errorf("%s: got %q, want %q", cell, got, want)
		}
	}
	for text, want := range map[string]Standing{
		"It has `x` ⇒ **fact**.":                     Fact,
		"It has `x` (api: raw/a.md). **Fact.**":      Fact,
		"It has `x` = solid inference.":              Solid,
		"The fact that `x` is a fact about it helps": Ungraded,
		"So `x` can reach fact.":                     Ungraded,
	} {
		if claims := rollupOf(t, text).Claims; len(claims) != 1 || claims[0].Grade.Standing != want {
			t.Errorf("%s: got %+v, want %s", text, claims, want)
		}
	}
}

func TestLanes(t *testing.T) {
	lanes := rollupOf(t, "| Lane | Dimensions | Note |\n| - | - | - |\n| **A — portal** | `docs` + `api` | |\n"+
		"| **E** | `website` | **not** independent of A for features |\n\nHere `community` and `packages` are one source.\n").Lanes
	var got []string
	for _, lane := range lanes {
		got = append(got, fmt.Sprint(lane.Letter, lane.Dimensions, lane.Joins))
	}
	if want := "A[docs api] E[website]A [community packages]"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzAnchors(f *testing.F) {
	for _, c := range anchorSpellings {
		f.Add("- **A** " + c.text + " → fact. 5 more\n\n| a | Grade |\n|-|-|\n| " + c.text + " | high → \"x\" |")
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\r", "")
		for _, c := range rollupOf(t, text).Claims {
			for _, a := range c.Anchors {
				if a.Start < 0 || a.Start > a.End || a.End > len(text) || a.Kind == FileAnchor && a.Artifact == "" {
					t.Fatalf("bad anchor %+v", a)
				}
			}
		}
	})
}
