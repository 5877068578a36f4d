package scoring_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
)

// flawedRun is the example run with more claims, which fail, break rules and raise questions.
func flawedRun(t *testing.T) map[string]string {
	files, source := map[string]string{}, os.DirFS("../../../examples/research-run")
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	files["evaluation/product-features.md"] += "\n## More\n\n" +
		"Sync retries **731** times (docs: `raw/doc-map.md` · crawl-clip · medium). It is sold in bundles\n" +
		"(website: `raw/pricing.md` · crawl-clip · medium) → **Fact**. The `nightly_digest` job cites nothing.\n\n" +
		"- It is sold by the seat (website: `raw/pricing.md` · crawl-clip · medium) → **high** (promoted).\n"
	files["dimensions/docs/raw/feature-flags.md"] = "# Flags\n"
	return files
}

// A fingerprint is all of a score that must not depend on how the files were saved.
type fingerprint struct {
	research.Headline
	Claims research.ClaimCounts
	IDs    []string
}

func scoreFiles(t *testing.T, files map[string]string, folder string, random *rand.Rand, save func(string) string) fingerprint {
	root := t.TempDir()
	names := make([]string, 0, len(files))
	for name := range files {
		names = append(names, name)
	}
	slices.Sort(names)
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names {
		path, text := filepath.Join(root, folder, name), files[name]
		if strings.HasSuffix(name, ".md") {
			text = save(text)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r, err := audit.Run(t.Context(), audit.Request{Known: checkers.All, Root: root, Paths: []string{filepath.Join(root, folder)}}, scoring.Named)
	if err != nil {
		t.Fatal(err)
	}
	got := fingerprint{Headline: scoring.RunsOf(r)[0].Headline, Claims: scoring.RunsOf(r)[0].Claims}
	for _, d := range scoring.RunsOf(r)[0].Defects {
		got.IDs = append(got.IDs, d.Check.Rule.ID+" "+d.ID)
	}
	slices.Sort(got.IDs)
	return got
}

// rewrap fills the paragraphs and list items of a document to a width.
func rewrap(text string, width int) string {
	item := regexp.MustCompile(`^(?:[-*] |\d+\. )`)
	fixed := regexp.MustCompile(`^(?:[|#<>]|\s*$|\s+[-*] |---)`)
	// A word that could start a block must not start a line.
	opener := regexp.MustCompile("^(?:[-+*=>#|<]|\\d+[.)]$|```)")
	var out, words []string
	flush := func() {
		indent := ""
		if len(words) > 0 {
			indent = strings.Repeat(" ", len(item.FindString(words[0]+" ")))
		}
		for i, word := range words {
			switch last := len(out) - 1; {
			case i == 0:
				out = append(out, word)
			case len(out[last])+len(word) < width || opener.MatchString(word) || i == 1:
				out[last] += " " + word
			default:
				out = append(out, indent+word)
			}
		}
		words = nil
	}
	verbatim := false
	for line := range strings.SplitSeq(text, "\n") {
		fence := strings.HasPrefix(line, "```") || line == "---" && (verbatim || len(out) < 3)
		if verbatim || fence || fixed.MatchString(line) {
			flush()
			out, verbatim = append(out, line), verbatim != fence
			continue
		}
		if item.MatchString(line) {
			flush()
		}
		words = append(words, strings.Fields(line)...)
	}
	flush()
	return strings.Join(out, "\n")
}

func TestScoreIgnoresOrderWrappingLineEndsAndPlace(t *testing.T) {
	files, random := flawedRun(t), rand.New(rand.NewPCG(1, 2))
	want := scoreFiles(t, files, ".", random, func(text string) string { return text })
	if want.OpenQuestions == 0 || want.DefectWeight == 0 || want.Claims.Unbacked == 0 {
		t.Fatalf("the run has too little wrong with it: %+v", want)
	}
	for i := range 12 {
		width, lineEnd := 20+random.IntN(150), []string{"\n", "\r\n"}[i%2]
		folder := []string{".", "research/a", "evaluation"}[i%3]
		got := scoreFiles(t, files, folder, random, func(text string) string { return strings.ReplaceAll(rewrap(text, width), "\n", lineEnd) })
		if !reflect.DeepEqual(got, want) {
			t.Errorf("in %s at width %d with %q:\n got %+v\nwant %+v", folder, width, lineEnd, got, want)
		}
	}
}
