package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/harness"
)

// A memorySource holds files as saved, and lists them in no order.
type memorySource map[string]string

func (m memorySource) Files() []string { return slices.Collect(maps.Keys(m)) }

func (m memorySource) Stat(path string) tree.Kind {
	if _, found := m[path]; found {
		return tree.Regular
	}
	return tree.Missing
}

func (m memorySource) Read(path string) (*tree.File, error) {
	if saved, found := m[path]; found {
		return tree.Decode(path, []byte(saved))
	}
	return nil, fs.ErrNotExist
}

func exampleFiles(tb testing.TB) memorySource {
	tb.Helper()
	files, root := memorySource{}, os.DirFS("../../../examples/research-run")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		saved, err := fs.ReadFile(root, path)
		files[path] = string(saved)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// parseFiles adds a scope verdict, so that any files make a run. In them, ´ stands for a backtick.
func parseFiles(tb testing.TB, files memorySource) *Run {
	tb.Helper()
	all := memorySource{ScopeFile: "---\nverdict: accept\n---\n"}
	for name, text := range files {
		all[name] = strings.ReplaceAll(text, "´", "`")
	}
	r, err := Parse(all, ".", harness.Settings{})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func expectLines[T any](t *testing.T, items []T, describe func(T) []any, want ...string) {
	t.Helper()
	var got []string
	for _, item := range items {
		got = append(got, oneLine(fmt.Sprintln(describe(item)...)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func destinations(r *Run) []*NavEntry {
	return slices.DeleteFunc(slices.Clone(r.Map.Nav), func(e *NavEntry) bool { return !e.Destination })
}

func describeRun(r *Run) []any {
	all := []any{r.Target, r.Missing, r.Problems, len(r.Plan.Rows), len(r.Readme.Rows), r.Plan.Auth.Text, len(r.Rollups), len(r.Images),
		len(destinations(r)), len(r.Coverage.Scorecard.Fields), r.Coverage.Scorecard.FlowCoverage.Int(), r.Proposal.Score.Hundredths, "|"}
	for _, d := range r.Dimensions {
		all = append(all, fmt.Sprint(d.Summary.Status[:1], len(d.Summary.Artifacts)))
	}
	for _, f := range r.Coverage.Features {
		all = append(all, fmt.Sprintf("%s:%d:%t:%d", f.ID, f.Located, f.Queued || f.Flagged, len(f.Dispositions)))
	}
	for _, c := range r.Map.Cards {
		all = append(all, c.Routes, len(c.Images), c.ScreenshotGap)
	}
	for _, f := range r.Flows.Flows {
		all = append(all, f.ID, f.Observed, len(f.Diagrams))
	}
	return all
}

func TestExampleHoweverSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"as it is": func(text string) string { return text },
		"CRLF":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			saved := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(text)) {
				saved = append(saved, byte(unit), byte(unit>>8))
			}
			return string(saved)
		},
		"rewrapped": func(text string) string {
			lines := strings.Split(text, "\n")
			for i, line := range lines {
				if item, ok := strings.CutPrefix(line, "- "); ok {
					lines[i] = "- " + strings.ReplaceAll(item, " ", "\n  ")
				}
			}
			return strings.Join(lines, "\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := memorySource{}
			for path, saved := range exampleFiles(t) {
				if strings.HasSuffix(path, ".md") {
					saved = save(saved)
				}
				files["research/f/"+path] = saved
			}
			r, err := Parse(files, "research/f/", harness.Settings{})
			if err != nil {
				t.Fatal(err)
			}
			expectLines(t, []*Run{r}, describeRun, "fernbook [] [] 11 11 have-login 4 3 3 17 67 9500 | a0 c1 a0 c2 c2 c2 c2 c3 c4 f0 a0 "+
				"A1:1:false:0 A2:1:true:0 A3:1:true:0 A4:3:false:1 B1:1:false:0 B2:1:false:0 B3:2:true:1 B4:3:false:1 "+
				"[/calendar] 1 false [/rooms] 1 false [/reports] 1 false [/door/:id] 0 true F1 1 1 F2 1 1 F3 3 1")
		})
	}
}

func TestFind(t *testing.T) {
	files := memorySource{"r/a/00-recon-plan.md": "", "r/b/dimensions/docs/_summary.md": "", "r/COMPARISON.md": "",
		"r/c/evaluation/ux-flows.md": "", "r/c/evaluation/product-features.md": "", "docs/evaluation/ux-flows.md": ""}
	for dir, want := range map[string][]string{".": {"r/a", "r/b", "r/c"}, "r/b": {"r/b"}} {
		if got, err := Find(files, dir); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v, %v", dir, got, err)
		}
	}
	for _, dir := range []string{"docs", "r/b/dimensions"} {
		if _, err := Find(files, dir); !errors.As(err, new(*NotRunError)) || !strings.Contains(err.Error(), PlanFile) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestWhatCannotBeReadIsReported(t *testing.T) {
	r := parseFiles(t, memorySource{PlanFile: "# Plan\n\n| Dimension | Status |\n| docs | ✅ |\n", FlowsFile: "\x00\x01\x02", MapFile: " \n",
		CoverageFile: "---\ncoverage_scorecard:\n  flow_coverage: most\n---\n| Feature | Located? |\n|--|--|\n| Maps | ? |\n", "dimensions/api/raw/a.md": "x"})
	expectLines(t, r.Problems, func(p Problem) []any { return []any{p.Path, p.Line, p.Whole, p.Message[:17]} },
		PlanFile+" 1 false the frontmatter g", PlanFile+" 1 false found no availabi", PlanFile+" 3 false these rows are no",
		CoverageFile+" 3 false flow_coverage is", CoverageFile+" 7 false the Located? cell", MapFile+" 1 true the file is empty", FlowsFile+" 1 true the file is binar")
	if len(r.Missing) != 19 || r.Flows != nil || r.Dimension("api").Summary != nil {
		t.Errorf("missing: %v", r.Missing)
	}
}

// FuzzTables reads one text as each file that has tables.
func FuzzTables(f *testing.F) {
	example := exampleFiles(f)
	names := []string{PlanFile, ReadmeFile, CoverageFile, MapFile, FlowsFile, ScreensFile, ProposalFile, "dimensions/api/_summary.md"}
	for _, name := range names {
		f.Add(example[name])
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := memorySource{}
		for _, name := range names {
			files[name] = text
		}
		for _, doc := range parseFiles(t, files).Docs {
			for _, table := range doc.Tables {
				for _, row := range table.Rows {
					for _, cell := range row.Cells {
						if cell.Start > cell.End || cell.End > len(doc.File.Text) {
							t.Fatalf("%+v is out of place", cell)
						}
					}
				}
			}
		}
	})
}

// BenchmarkParse grows the map, flows and matrix of the example, to show that time follows size.
func BenchmarkParse(b *testing.B) {
	for _, copies := range []int{100, 1000} {
		files, size := exampleFiles(b), 0
		for _, name := range []string{CoverageFile, MapFile, FlowsFile} {
			var grown strings.Builder
			for i := range copies {
				n := fmt.Sprint(i, "x")
				grown.WriteString(strings.NewReplacer("`/", "`/"+n, "[/", "[/"+n, "Room", "Room"+n, "| A", "| A"+n, "| B", "| B"+n).Replace(files[name]))
			}
			files[name], size = grown.String(), size+grown.Len()
		}
		b.Run(fmt.Sprintf("%d copies", copies), func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				parseFiles(b, files)
			}
		})
	}
}
