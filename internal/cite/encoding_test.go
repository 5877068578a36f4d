package cite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/assay-dev/assay/internal/cite"
)

func windows1252(tb testing.TB, s string) string {
	tb.Helper()
	raw, err := charmap.Windows1252.NewEncoder().String(s)
	if err != nil {
		tb.Fatal(err)
	}
	return raw
}

// A twinCase is a document with one citation, and what it should come to.
type twinCase struct {
	doc, fixed, want string
	evidence         files
	// edited says that a quotation is nearly right. How nearly is counted in words, and a lone "à" is no longer one.
	edited bool
}

// newTwinCase writes a source in accented words and typographic marks, and a claim about it that is sound, moved or false.
func newTwinCase(random *rand.Rand) twinCase {
	one := func(of ...string) string { return of[random.IntN(len(of))] }
	words := []string{"café", "naïve", "résumé", "Zürich", "Straße", "élan", "façade", "déjà", "señor", "œuvre", "owner’s", "garçon", "Málaga", "window", "harbour", "ledger", "morning"}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	phrase := func(at int) string {
		return one("The ", "Every ", "the ") + words[at] + one(" ", ", ", " — ") + words[at+1] + one(" keeps ", " à ", " holds ") + words[at+2] + " " + words[at+3]
	}
	said, other := phrase(0), strings.Join(words[4:9], " ")
	prose, code := one("notes.txt", "café.md", "données/élan.txt"), one("main.py", "größe.py")
	name, otherName := one("größeBerechnen", "état_initial", "read_café"), one("längeBerechnen", "état_final", "write_café")
	amount := func(n int) string { return fmt.Sprintf(one("£%d", "€%d", "%d\u00a0seconds", "%d seconds"), n) }
	price, person := amount(450), one("José García", "Anna Müller", "Émile Lefèvre")
	c := twinCase{evidence: files{
		prose: sparse(60, map[int]string{1: "# Entrée générale", 10: one(said+".", "“"+said+"”"), 20: "The " + words[9] + " tour takes " + price + ".", 30: "The tour was founded by " + person + ".", 60: "Fin"}),
		code:  sparse(60, map[int]string{10: "def " + name + "():", 11: `    log("` + said + `")`, 60: "pass"}),
	}}

	marks := one("“%s”", `"%s"`, "‘%s’", "«%s»")
	var file, sound, unsound string
	var line int
	switch random.IntN(5) {
	case 0:
		lead := one("", "The guide says ")
		file, line, sound, unsound = prose, 10, lead+fmt.Sprintf(marks, said), lead+fmt.Sprintf(marks, "The "+other)
	case 1:
		c.edited = true
		file, line, sound, unsound = prose, 10, "It says "+fmt.Sprintf(marks, said), "It says "+fmt.Sprintf(marks, strings.Replace(said, words[2], words[10], 1))
	case 2:
		sound = "The " + words[9] + " tour takes " + price
		file, line, unsound = prose, 20, strings.Replace(sound, "450", "460", 1)
	case 3:
		file, line, sound, unsound = code, 10, "`"+name+"`", "`"+otherName+"`"
	case 4:
		file, line, sound, unsound = code, 11, "It logs "+fmt.Sprintf(marks, said), "It logs "+fmt.Sprintf(marks, "The "+other)
	}
	form := one("%s (%s:%d).\n", "%s (`%s:%d`).\n", "%s ([source](%s#L%d)).\n", "%s — `%s:%d`\n")
	c.doc, c.want = fmt.Sprintf(form, sound, file, line), found
	switch c.fixed = c.doc; random.IntN(3) {
	case 0:
		c.doc, c.want = fmt.Sprintf(form, sound, file, 45), "moved*"
	case 1:
		c.doc, c.want = fmt.Sprintf(form, unsound, file, line), flagged
		c.fixed = c.doc
	}
	return c
}

func TestWindows1252GetsTheVerdictsOfItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 52))
	asIs := func(_ testing.TB, s string) string { return s }
	savings := []func(testing.TB, string) string{asIs, windows1252}
	var seen []string
	for range 120 {
		c := newTwinCase(random)
		var twin, twinFixed string
		for i := range 4 {
			saveDoc, saveCited := savings[i/2], savings[i%2]
			all := files{"report.md": saveDoc(t, c.doc)}
			for name, content := range c.evidence {
				all[name] = saveCited(t, content)
			}
			dir := folder(t, all)
			result := check(t, dir, "report.md", cite.Options{})
			got, fixed := brief(result), fix(t, dir)
			if expect(t, c.doc, result, c.want); c.edited && c.want == flagged {
				got = string(result.Citations[0].Verdict)
			}
			if i == 0 {
				twin, twinFixed = got, fixed
				seen = append(seen, fmt.Sprint(c.want, fixed != c.doc))
			}
			if got != twin || fixed != saveDoc(t, twinFixed) || twinFixed != c.doc && twinFixed != c.fixed {
				t.Errorf("%q (Windows-1252: document %v, source %v)\n\tis %q and becomes %q\n\tits twin %q and %q", c.doc, i/2 == 1, i%2 == 1, got, fixed, twin, twinFixed)
			}
		}
	}
	for _, kind := range []string{found + "false", "moved*true", flagged + "false"} {
		if !slices.Contains(seen, kind) {
			t.Errorf("no case came to %s", kind)
		}
	}
}

func TestUnknownCharactersInEachForm(t *testing.T) {
	evidence := files{"café.md": "# Entrée générale\n\nThe tour was founded by José Müller.\n\nIt costs £450 and lasts 90 µs.\n\nThe pool is closed today.\n\nThe tour lost Émile, who left it.\n", "a.go": "package a\n"}
	for _, e := range []example{
		{"[The hall](café.md#entrée-générale)", found},
		{"[The hall](café.md#sortie-générale)", absent},
		{"[The hall](thé.md)", missing},
		{"The tour was founded by José Müller (café.md:3).", found},
		{"Its founder is Anna Schröder (café.md:3).", unchecked + "|" + flagged},
		{"Émile left the tour of José (café.md:9).", found},
		{"“water is drawn from the well” (café.md:7).", absent},
		{"“The\u00a0pool is closed—today” (café.md:7).", found},
		{"“The pool is closed” (`café.md:5–7`).", found},
		{"It lasts 90 µs (café.md:5).", found},
		{"It costs £450 at the café (café.md:5).", found},
		{"Émile Müller’s café tour was founded by José (café.md:3).", found},
		{"The file doesn’t have `drainQueue` (a.go:1).", unchecked},
		{"“The pool is closed”—café.md:7", found},
		{"It says “The pool is closed” and “the tour was cancelled by its owner” (café.md:7).", flagged},
	} {
		var twin string
		for i := range 4 {
			all := with(evidence, files{"report.md": e.doc})
			if i/2 == 1 {
				all["report.md"] = windows1252(t, e.doc)
			}
			if i%2 == 1 {
				all["café.md"] = windows1252(t, evidence["café.md"])
			}
			result := check(t, folder(t, all), "report.md", cite.Options{})
			if expect(t, e.doc, result, e.want); i == 0 {
				twin = brief(result)
			} else if brief(result) != twin {
				t.Errorf("%q in saving %d is %q, and its twin %q", e.doc, i, brief(result), twin)
			}
		}
	}
}

func TestAnUnreadScriptHoldsNothing(t *testing.T) {
	cyrillic, _ := charmap.Windows1251.NewEncoder().String("Бассейн сегодня закрыт на ремонт")
	run(t, files{"notes.txt": "Notes\n" + cyrillic + "\n"}, "report.md", []example{
		{`It says "The pool is open" (notes.txt:2).`, absent},
		{`It says "` + cyrillic + `" (notes.txt:2).`, unchecked},
	})
}
