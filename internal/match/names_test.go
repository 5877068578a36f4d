package match

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
)

func namesIn(t *testing.T, dir string, files map[string]string) *Names {
	t.Helper()
	testenv.Write(t, dir, files)
	opened, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return ReadNames(opened)
}

// usage is a Usage with the documents that hold the name.
type usage struct {
	Files, Documents    []string
	Count, Declarations int
	Declaring           string
	InPath              bool
}

func wantUsages(t *testing.T, names *Names, usages map[string]usage) {
	t.Helper()
	const mostSearched = 50
	for i, name := range slices.Sorted(maps.Keys(usages)) {
		u := names.Of(name)
		got := usage{u.Files, names.Documents(name), u.Count, u.Declarations, u.Declaring, u.InPath}
		if diff := cmp.Diff(usages[name], got); diff != "" {
			t.Fatalf("%s (-want +got)\n%s", name, diff)
		}
		if i%(1+len(usages)/mostSearched) != 0 {
			continue
		}
		if found := names.searchDocuments(name, hashOf(name)); !slices.Equal(found, got.Documents) {
			t.Fatalf("a search finds %s in %q, and the table in %q", name, found, got.Documents)
		}
	}
}

func TestNamesSayWhereEachStands(t *testing.T) {
	onlyIn := func(file string) usage { return usage{Files: []string{file}, Count: 1} }
	names := namesIn(t, t.TempDir(), map[string]string{
		"a.go":             "x := chargeCard(1)\nprint(\"one\\nsecond_line\")\nres.json()\n",
		"b.go":             "func ChargeCard() {} // see rates.json\n",
		"c.yaml":           "max-retries: 3\n",
		"d.py":             "\xff\xfew\x00i\x00d\x00e\x00",
		"notes.md":         "func OnlyTold calls charge_card",
		"run.log":          "OnlyTold",
		"third.md":         "OnlyTold",
		"logo.svg":         "InPicture",
		"blob.dat":         "\x00\x01InBinary",
		"user_store/x.txt": "",
	})
	wantUsages(t, names, map[string]usage{
		"CHARGE_CARD": {Files: []string{"a.go", "b.go"}, Count: 2, Declaring: "b.go", Declarations: 1, Documents: []string{"notes.md"}},
		"OnlyTold":    {Documents: []string{"notes.md", "run.log"}},
		"UserStore":   {InPath: true},
		"logo.svg":    {InPath: true},
		"maxRetries":  onlyIn("c.yaml"),
		"retries":     onlyIn("c.yaml"),
		"second_line": onlyIn("a.go"),
		"rates.json":  onlyIn("b.go"),
		"wide":        onlyIn("d.py"),
		"ratesJson":   {},
		"res.json":    {},
		"charge":      {},
		"InPicture":   {},
		"InBinary":    {},
	})
}

func TestNamesTakeNothingFromReportsOrThroughLinks(t *testing.T) {
	const report = "n.md:1:1: error: `InReport` is nowhere [cite/unknown-name]\n\n1 citation checked in 1 document: 0 held, 1 failed, 0 not checked; 1 error\n"
	outer := t.TempDir()
	dir := filepath.Join(outer, "root")
	testenv.Write(t, outer, map[string]string{"private.go": "FromOutside", "root/notes.md": "OnlyTold"})
	testenv.Symlink(t, dir, "out.go", "../private.go")
	testenv.Symlink(t, dir, "in.go", "notes.md")
	wantUsages(t, namesIn(t, dir, map[string]string{
		"ci.out":             "BeforeReport\n" + report,
		"accepted.json":      `{"assay_baseline":1,"x":"InBaseline"}`,
		"sub/.assay/kept.go": "InState",
	}), map[string]usage{
		"BeforeReport": {Files: []string{"ci.out"}, Count: 1},
		"OnlyTold":     {Documents: []string{"notes.md"}},
		"InReport":     {}, "InBaseline": {}, "InState": {}, "kept.go": {}, "FromOutside": {},
	})
}

func TestNamesHaveWhatToolsDerive(t *testing.T) {
	names := namesIn(t, t.TempDir(), map[string]string{"a.rb": "retry_limit color_mode accounts", "a.md": "told_of", "config/routes.rb": ""})
	for name, want := range map[string]bool{
		"RetryLimit": true, "getRetryLimit": true, "APP_RETRY_LIMIT": true, "account": true, "edit_accounts_path": true,
		"fetchRetryLimit": false, "app_retry_limit": false, "no-color-mode": false, "told_of": false,
	} {
		if got := names.Has(&Key{Kind: Name, Name: name}); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
	if !names.Has(&Key{Kind: Flag, Name: "no-color-mode"}) || !names.Has(&Key{Kind: Route, Name: "/accounts/:id"}) || names.Has(&Key{Kind: Route, Name: "/accounts/close"}) {
		t.Error("a flag or route is misjudged")
	}
}

func TestNearestNameInTheRepository(t *testing.T) {
	files := map[string]string{"a.go": "loadUserProfile save_user_profile flush_cache", "a.md": "loadUserProfileLazilyNow"}
	// Other goroutines meet other spellings first.
	for i := range 600 {
		files[fmt.Sprintf("b%03d.go", i)] = "load_userprofile drop_cache"
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	names := namesIn(t, t.TempDir(), files)
	for name, want := range map[string]Kin{
		"loadUserProfileLazily": {"loadUserProfile", 30.0 / 36},
		"cache_flush_all":       {"flush_cache", 20.0 / 23},
		"wipe_it_cache":         {"drop_cache", 0.5},
		"get_userprofile":       {},
		"flushCache":            {"drop_cache", 10.0 / 19},
		"parseInvoice":          {},
	} {
		if got := names.Nearest(name); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestFormerNames(t *testing.T) {
	dir := t.TempDir()
	first := testenv.Commit(t, dir, map[string]string{
		"pay.go": "func RefundCard() {}\nfunc MovedAway() {}\n", "gone.go": "old-flag", "edited.go": "DroppedToday", "old.md": "OnlyTold",
	})
	for _, name := range []string{"gone.go", "old.md"} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	head := testenv.Commit(t, dir, map[string]string{"pay.go": "", "other.go": "MovedAway", "new.md": "RefundCard"})
	names := namesIn(t, dir, map[string]string{"edited.go": ""})
	for _, c := range []struct{ commit, name, path string }{
		{first, "refund_card", "pay.go"},
		{first, "oldFlag", "gone.go"},
		{first, "MovedAway", ""},
		{first, "OnlyTold", ""},
		{first, "NeverThere", ""},
		{head, "RefundCard", ""},
		{head, "DroppedToday", "edited.go"},
	} {
		var want []tree.Stored
		if c.path != "" {
			want = []tree.Stored{{Path: c.path, Blob: testenv.Git(t, dir, "rev-parse", c.commit+":"+c.path)}}
		}
		if got, sure := names.Former(c.commit, c.name); !slices.Equal(got, want) || !sure {
			t.Errorf("%s: got %v, %t", c.name, got, sure)
		}
	}

	blob := testenv.Git(t, dir, "rev-parse", first+":pay.go")
	if err := os.Remove(filepath.Join(dir, ".git", "objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	if got, sure := namesIn(t, dir, nil).Former(first, "RefundCard"); got != nil || sure {
		t.Errorf("without the old version: got %v, %t", got, sure)
	}
}

var (
	naiveChain  = regexp.MustCompile(`\w+(?:-\w+)*`)
	naiveFigure = regexp.MustCompile(`^(?:\d_*){4,5}$`)
	naiveWord   = regexp.MustCompile(`\w+`)
	naiveEnding = regexp.MustCompile(`^(\.(?:go|json|md))(?:[^\w(]|$)`) // the only ones that randomSource writes
	naiveOpener = regexp.MustCompile(`^(?:func|class) `)
)

// naiveNames gives the names of a text in lower case and without separators, and whether each is declared.
func naiveNames(text string) map[string]bool {
	names := map[string]bool{}
	add := func(name string, declared bool) {
		if folded := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name)); len(name) <= longestName {
			names[folded] = names[folded] || declared
		}
	}
	declared := false
	for _, at := range naiveWord.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; len(word) > 1 && len(word) <= longestName && !isDigit(word[0]) {
			if add(word, declared); len(word) > 2 && strings.HasSuffix(text[:at[0]], `\`) {
				add(word[1:], false)
			}
		} else if naiveFigure.MatchString(word) {
			add(word, declared)
		}
		declared = naiveOpener.MatchString(text[at[0]:])
	}
	for _, at := range naiveChain.FindAllStringIndex(text, -1) {
		chain := text[at[0]:at[1]]
		if strings.Contains(chain, "-") {
			add(chain, false)
		}
		if ending := naiveEnding.FindStringSubmatch(text[at[1]:]); ending != nil {
			add(chain+ending[1], false)
		}
	}
	return names
}

// randomSource has few enough words for runs to repeat, and some texts that are too long to be taken at once.
func randomSource(r *rand.Rand) string {
	words := []string{"func", "class", "go", "json", "md", "x", "_", "7", "9lives", "userName", "user_name", "USER", "name", "sixteen_byte_name", "sixteen_byte_namf", strings.Repeat("long", 24)}
	gaps := []string{" ", " ", " ", ".", ".", "-", `\`, "(", "\n", "--", ". ", "é", "_"}
	var text strings.Builder
	for range r.IntN([]int{4, 30, 30, 600}[r.IntN(4)]) {
		if text.WriteString(words[r.IntN(len(words))]); r.IntN(6) == 0 {
			fmt.Fprint(&text, r.IntN(300))
		}
		text.WriteString(gaps[r.IntN(len(gaps))])
	}
	return strings.TrimSuffix(text.String(), " ")
}

func TestNamesAgreeWithRegularExpressions(t *testing.T) {
	r, files := rand.New(rand.NewPCG(1, 2)), map[string]string{}
	for i := range 500 {
		files[fmt.Sprintf("%03d.%s", i, []string{"go", "go", "md"}[r.IntN(3)])] = randomSource(r)
	}
	want := map[string]usage{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		for name := range naiveNames(file) {
			u := want[name]
			u.InPath = true
			want[name] = u
		}
		for name, declared := range naiveNames(files[file]) {
			u := want[name]
			if strings.HasSuffix(file, ".md") {
				u.Documents = append(u.Documents, file)[:min(len(u.Documents)+1, keptDocuments)]
			} else {
				u.Count++
				if u.Files = append(u.Files, file)[:min(u.Count, keptFiles)]; declared {
					if u.Declarations++; u.Declarations == 1 {
						u.Declaring = file
					}
				}
			}
			want[name] = u
		}
	}
	dir := t.TempDir()
	testenv.Write(t, dir, files)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, threads := range []int{1, 4} {
		runtime.GOMAXPROCS(threads)
		names := namesIn(t, dir, nil)
		wantUsages(t, names, want)
		if threads > 1 {
			continue
		}
		settings := 0
		for _, u := range want {
			settings += min(u.Count, 1) + min(len(u.Documents), 1) + min(len(u.Declaring), 1) + int(bit(u.InPath))
		}
		if got := len(names.tables[0].entries) - 1 + len(names.documents()[0].entries) - 1; got != settings {
			t.Errorf("the table has %d entries, of which %d are names", got, settings)
		}
	}
}

func TestNamesOutgrowTheirTable(t *testing.T) {
	var text strings.Builder
	want := map[string]usage{"name3000": {}}
	for i := range 3000 {
		fmt.Fprintf(&text, "name_%d\n", i)
		want[fmt.Sprint("name", i)] = usage{Files: []string{"a.go", "b.go"}, Count: 2}
	}
	wantUsages(t, namesIn(t, t.TempDir(), map[string]string{"a.go": text.String(), "b.go": text.String()}), want)
}

func TestDocumentsAreSearchedAcrossPieces(t *testing.T) {
	names := namesIn(t, t.TempDir(), map[string]string{"a.md": strings.Repeat("word ", 1638) + "only_told"})
	if got := names.Documents("OnlyTold"); !slices.Equal(got, []string{"a.md"}) {
		t.Errorf("got %q", got)
	}
}
