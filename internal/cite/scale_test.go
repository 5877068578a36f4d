package cite_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/cite"
)

func TestSameBytesAtAnyThreadCount(t *testing.T) {
	content := project()
	var names []string
	for i, f := range facts() {
		names = append(names, fmt.Sprintf("doc%d.md", i))
		content[names[i]] = fmt.Sprintf("%s (`%s:%d`).\n\n%s (`%[2]s`).\n", f.claim, f.file, f.astray, strings.Replace(f.claim, f.right, f.wrong, 1))
	}
	dir := folder(t, content)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, first := checkAll(t, dir, cite.Options{}, names...)
	for _, threads := range []int{2, 7, 32} {
		runtime.GOMAXPROCS(threads)
		if _, again := checkAll(t, dir, cite.Options{}, names...); shown(t, again...) != shown(t, first...) {
			t.Errorf("%d threads give another result than one", threads)
		}
	}
}

// manyCitations are documents of n citations, each laid out in another way.
// Those in one paragraph are unmarked, since a paragraph's markup has a limit.
func manyCitations(n int) map[string]string {
	repeat := func(format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, 1+i%100)
		}
		return text.String()
	}
	return map[string]string{
		"paragraphs":    repeat("It is `maxRetries` (`worker/pool.go:%d`).\n\n"),
		"one paragraph": repeat("It is maxRetries (worker/pool.go:%d).\n"),
		"one sentence":  repeat("maxRetries (worker/pool.go:%d),\n"),
		"links":         repeat("It is `maxRetries` ([it](worker/pool.go#L%d)).\n\n"),
		"prose lines":   repeat("It is maxRetries (line %d of worker/pool.go).\n"),
		"list":          repeat("- `maxRetries` (worker/gone%d.go:1)\n"),
	}
}

func TestEveryOneOfManyCitationsIsJudged(t *testing.T) {
	const n = 1000
	for name, doc := range manyCitations(n) {
		result := check(t, folder(t, with(project(), files{"report.md": doc})), "report.md", cite.Options{})
		if len(result.Citations) != n {
			t.Errorf("%s: %d citations", name, len(result.Citations))
		}
	}
}

// Ten times the citations should take ten times as long.
func BenchmarkManyCitations(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		for name, doc := range manyCitations(n) {
			dir := folder(b, with(project(), files{"report.md": doc}))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					check(b, dir, "report.md", cite.Options{})
				}
			})
		}
	}
}
