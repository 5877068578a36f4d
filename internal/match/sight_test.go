package match_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/testenv"
	"github.com/assay-dev/assay/internal/token"
)

const kilnSource = `package kiln

const maxShelves = 12

// fireBatch keeps to the glazeChart.
func fireBatch(batch Batch, cone int) error {
	if batch.Weight >= 40 && !batch.Dried {
		return reject(batch, "still wet") // seen by the potter
	}
	heatChamber(batch.Shelf,
		cone, true)
	return nil
}

func heatChamber(shelf Shelf, cone int, vent bool) {
	openDamper(shelf)
}

func coolDown(shelf Shelf) {
	shelf.Rest()
}

func openDamper(shelf Shelf) {
	shelf.Vent()
}
`

// placeIn cites a line or two ends of a range, or with neither the whole file.
func placeIn(t *testing.T, path, text string, lines ...int) match.Place {
	t.Helper()
	file, err := tree.Decode(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	place := match.Place{File: match.NewFile(file)}
	if len(lines) > 0 {
		place.Cited = []match.Range{{From: lines[0], To: lines[len(lines)-1]}}
	}
	return place
}

func kilnAt(t *testing.T, lines ...int) match.Place {
	t.Helper()
	return placeIn(t, "kiln.go", kilnSource, lines...)
}

// A sight is the part of a sighting that a verdict and its message rest on.
type sight struct {
	where  match.Where
	change match.Change
	line   int    // where else the key is, or which line differs
	has    string // what stands in place of a changed key
}

func sightOf(s match.Sighting) sight {
	got := sight{where: s.Where, change: s.Change, line: s.At.From}
	if s.Change > match.Respelt {
		got.has = s.Seen
	}
	return got
}

func just(where match.Where) sight { return sight{where: where, change: match.Unchanged} }

func atOtherLine(line int) sight { return sight{match.InFile, match.Unchanged, line, ""} }

func altered(line int, has string) sight { return sight{match.AtLines, match.Altered, line, has} }

func reworded(line int, has string) sight { return sight{match.AtLines, match.Reworded, line, has} }

func expectSight(t *testing.T, what string, s match.Sighting, want sight) {
	t.Helper()
	if got := sightOf(s); got != want {
		t.Errorf("%s\n\tgot %+v, want %+v", what, got, want)
	}
}

func nameKey(name string) *match.Key {
	return &match.Key{Kind: match.Name, Text: name, Name: name, Tie: match.Bound}
}

func TestEachNameHasItsOwnSighting(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, map[string]string{"kiln.go": kilnSource, "wheel.go": "func spinWheel() {}\n", "notes.md": "`polishRim` is fast.\n"})
	root, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	evidence := match.Evidence{
		Place:      kilnAt(t, 10),
		Others:     []match.Place{placeIn(t, "clay.go", "func wedgeClay() {}\n", 1)},
		Repository: func() *match.Names { return match.ReadNames(root) },
	}
	cases := []struct {
		name string
		want sight
	}{
		{"heatChamber", just(match.AtLines)},
		{"heat_chamber", sight{where: match.AtLines, change: match.Respelt}},
		{"fireBatch", just(match.InScope)},
		{"coolDown", atOtherLine(19)},
		{"wedgeClay", just(match.Beside)},
		{"spinWheel", just(match.Elsewhere)},
		{"heatKiln", just(match.Nowhere)},
		{"heatCham", just(match.Nowhere)},
		{"polishRim", just(match.Nowhere)},
	}
	var keys []*match.Key
	for _, c := range cases {
		keys = append(keys, nameKey(c.name))
	}
	for i, key := range keys {
		s := evidence.Find(key)
		expectSight(t, cases[i].name, s, cases[i].want)
	}
	expectSight(t, "in the comment above", kilnAt(t, 6).Sight(nameKey("glazeChart")), just(match.InScope))
	expectSight(t, "with no lines cited", kilnAt(t).Sight(nameKey("coolDown")), just(match.AtLines))
}

func TestFlagsAndRoutes(t *testing.T) {
	const source = "dry := flag.Bool(\"dry-run\", false, \"\")\n\nmux.Handle(\"/api/kilns/{id}/firings\", list)\n"
	for _, c := range []struct {
		key  match.Key
		want match.Where
	}{
		{match.Key{Kind: match.Flag, Text: "--dry-run", Name: "dry-run"}, match.AtLines},
		{match.Key{Kind: match.Flag, Text: "--wet-run", Name: "wet-run"}, match.Nowhere},
		{match.Key{Kind: match.Route, Text: "/api/kilns/:kiln/firings", Name: "/api/kilns/:kiln/firings"}, match.AtLines},
		{match.Key{Kind: match.Route, Text: "/api/kilns/:id/repairs", Name: "/api/kilns/:id/repairs"}, match.Nowhere},
	} {
		expectSight(t, c.key.Text, placeIn(t, "main.go", source).Sight(&c.key), just(c.want))
	}
}

func TestInlineCode(t *testing.T) {
	for _, c := range []struct {
		why, code string
		line      int
		want      sight
	}{
		{"as written", "batch.Weight >= 40", 7, just(match.AtLines)},
		{"other spacing", "batch.Weight>=40", 7, just(match.AtLines)},
		{"other quotes", "reject(batch, 'still wet')", 8, just(match.AtLines)},
		{"unwrapped", "heatChamber(batch.Shelf, cone, true)", 10, just(match.AtLines)},
		{"elided arguments", "heatChamber(..., true)", 10, just(match.AtLines)},
		{"types left out", "fireBatch(batch, cone)", 6, just(match.AtLines)},
		{"another number", "const maxShelves = 24", 3, altered(3, "12")},
		{"a number that starts alike", "maxShelves = 1", 3, altered(3, "12")},
		{"another string", `reject(batch, "too cold")`, 8, altered(8, `"still wet"`)},
		{"another truth", "heatChamber(batch.Shelf, cone, false)", 10, altered(11, "true")},
		{"another operator", "batch.Weight > 40", 7, altered(7, ">=")},
		{"a lost negation", "batch.Weight >= 40 && batch.Dried", 7, altered(7, "!")},
		{"another argument", "heatChamber(batch.Shelf, glaze, true)", 10, reworded(11, "cone")},
		{"at another line", "const maxShelves = 12", 20, atOtherLine(3)},
		{"invented", "mixGlaze(oxide, 3)", 7, just(match.Nowhere)},
	} {
		expectSight(t, c.why, kilnAt(t, c.line).Sight(&match.Key{Kind: match.Code, Text: c.code, Tie: match.Bound}), c.want)
	}
}

func TestFencedCode(t *testing.T) {
	const (
		head  = "func fireBatch(batch Batch, cone int) error {\n"
		guard = "if batch.Weight >= 40 && !batch.Dried {\n"
		tail  = "return reject(batch, \"still wet\")\n}\nheatChamber(batch.Shelf,\ncone, true)\n"
	)
	for _, c := range []struct {
		why, code string
		from, to  int
		want      sight
	}{
		{"without indentation or comments", head + guard + tail, 6, 13, just(match.AtLines)},
		{"with the writer's comments", head + "// too damp?\nif batch.Weight >= 40 && !batch.Dried { // 50 once\n" + tail, 6, 13, just(match.AtLines)},
		{"elided", head + "// ...\nheatChamber(batch.Shelf, cone, true)\n}", 6, 13, just(match.AtLines)},
		{"another number", head + "if batch.Weight >= 45 && !batch.Dried {\n" + tail, 6, 13, altered(7, "40")},
		{"another operator", head + "if batch.Weight >= 40 || !batch.Dried {\n" + tail, 6, 13, altered(7, "&&")},
		{"another type", "func fireBatch(batch Batch, cone Cone) error {\n" + guard + tail, 6, 13, reworded(6, "int")},
		{"at other lines", head + guard + tail, 19, 25, atOtherLine(6)},
		{"invented", "func mixGlaze(oxide Oxide) {\nstirBucket(oxide)\nsieveTwice(oxide)\n}", 6, 13, just(match.Nowhere)},
	} {
		key := &match.Key{Kind: match.Block, Tie: match.Bound}
		key.Lines, key.Elided = token.CodeLines(c.code)
		expectSight(t, c.why, kilnAt(t, c.from, c.to).Sight(key), c.want)
	}
}

func TestValueOfAName(t *testing.T) {
	for _, c := range []struct {
		path, source, name string
		same, other        []string
		has                string
	}{
		{"a.py", "interval_seconds = 120", "interval_seconds", []string{"120", "120 seconds", "2 minutes", "120000 ms"}, []string{"120 ms", "120 minutes", "3 minutes", "12"}, "120"},
		{"a.py", "max_shelves: int = 12  # 24 in the big kiln", "max_shelves", []string{"12"}, []string{"120", "24"}, "12"},
		{"a.py", `port = os.getenv("KILN_PORT", 8470)`, "KILN_PORT", []string{"8470"}, []string{"8080"}, "8470"},
		{"a.go", "const soakTime = 90 * time.Second", "soakTime", []string{"90 seconds", "1.5 minutes"}, []string{"90 minutes", "30 seconds"}, "90"},
		{"a.go", "const maxBytes = 4 << 20", "maxBytes", []string{"4 MiB", "4194304"}, []string{"8 MiB", "4 GiB"}, "4 < < 20"},
		{"a.ts", "const CACHE_TTL_MS = 5 * 60 * 1000;", "CACHE_TTL_MS", []string{"5 minutes", "300 seconds"}, []string{"10 minutes", "5 seconds"}, "5 * 60 * 1000"},
		{"a.ts", "const MAX_ROWS = 30_000;", "maxRows", []string{"30,000", "30000"}, []string{"3000"}, "30_000"},
		{"a.yaml", `cool_down: "45s"`, "cool_down", []string{"45 seconds"}, []string{"45 minutes"}, "45s"},
		{".env.example", "KILN_PORT=8470", "KILN_PORT", []string{"8470"}, []string{"8471"}, "8470"},
	} {
		for _, value := range slices.Concat(c.same, c.other) {
			tokens := token.Extract("it is " + value)
			if len(tokens) != 1 {
				t.Fatalf("%q is read as %v", value, tokens)
			}
			want := altered(1, c.has)
			if slices.Contains(c.same, value) {
				want = just(match.AtLines)
			}
			key := &match.Key{Kind: match.Number, Text: value, Token: tokens[0], Name: c.name, Tie: match.Bound}
			expectSight(t, value+" at the line "+c.source, placeIn(t, c.path, c.source+"\n", 1).Sight(key), want)
			expectSight(t, value+" in the file "+c.source, placeIn(t, c.path, c.source+"\n").Sight(key), want)
		}
	}
}

func TestAnotherNamesValueDoesNotCount(t *testing.T) {
	place := placeIn(t, "a.py", "max_shelves = 12\nmax_batches = 30\nvented = True\nsealed = False\n")
	number := &match.Key{Kind: match.Number, Text: "30", Token: token.Extract("it is 30")[0], Name: "max_shelves"}
	expectSight(t, "a number", place.Sight(number), altered(1, "12"))
	expectSight(t, "a false truth", place.Sight(&match.Key{Kind: match.Truth, Text: "false", Name: "vented"}), reworded(3, "True"))
	expectSight(t, "a true one", place.Sight(&match.Key{Kind: match.Truth, Text: "false", Name: "sealed"}), just(match.AtLines))
}

func TestCalls(t *testing.T) {
	notIn := func(line int) sight { return sight{match.InFile, match.Reworded, line, ""} }
	for _, c := range []struct {
		caller, callee string
		want           sight
	}{
		{"fireBatch", "heatChamber", just(match.InScope)},
		{"fireBatch", "openDamper", just(match.InScope)}, // through heatChamber
		{"fireBatch", "coolDown", notIn(6)},
		{"heatChamber", "fireBatch", notIn(15)},
		{"coolDown", "openDamper", notIn(19)},
		{"spinWheel", "coolDown", just(match.Elsewhere)},
	} {
		expectSight(t, c.caller+" calls "+c.callee, kilnAt(t).Sight(&match.Key{Kind: match.Call, Owner: c.caller, Name: c.callee}), c.want)
	}
}

func TestMembers(t *testing.T) {
	place := placeIn(t, "kiln.py", "class Kiln:\n    def fire(self):\n        self.open_damper()\n\n    def cool(self):\n        self.rest_shelf()\n")
	for _, c := range []struct {
		owner, name string
		want        match.Where
	}{
		{"Kiln", "rest_shelf", match.InScope},
		{"Kiln", "spin_wheel", match.InFile},
		{"fire", "open_damper", match.InScope},
		{"fire", "rest_shelf", match.InFile},
	} {
		if got := place.Sight(&match.Key{Kind: match.Member, Owner: c.owner, Name: c.name}).Where; got != c.want {
			t.Errorf("%s in %s: got %v, want %v", c.name, c.owner, got, c.want)
		}
	}
}

func TestIndexedFileGivesTheSameSightings(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	words := []string{"user", "File", "name", "Name", "get", "s", "_", "-", "id", "RETRY", " ", " ", "\n", ".", "7"}
	random := func(n int, among []string) (text string) {
		for range n {
			text += among[r.IntN(len(among))]
		}
		return text
	}
	source := &tree.File{Path: "A.java", Text: random(9000, words)}
	indexed := match.NewFile(source)
	for range 1500 {
		name := random(2+r.IntN(3), words[:7])
		key, cited := &match.Key{Kind: match.Name, Text: name, Name: name}, []match.Range{{From: 300, To: 301}}
		got, want := match.Place{File: indexed, Cited: cited}.Sight(key), match.Place{File: match.NewFile(source), Cited: cited}.Sight(key)
		if got != want {
			t.Fatalf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
