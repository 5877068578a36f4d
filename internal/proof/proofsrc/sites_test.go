package proofsrc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/read/tree"
)

// texts is a tree in memory.
type texts map[string]string

func (t texts) Read(path string) (*tree.File, error) { return tree.Decode(path, []byte(t[path])) }

func parse(t *testing.T, path, text string) *Source {
	t.Helper()
	file, err := tree.Decode(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return Parse(file)
}

// In a case, what follows ◀ on a line lists the sites expected there, as kind@item.
type siteCase struct{ name, path, text string }

func (c siteCase) split() (text string, want []string) {
	var lines []string
	for n, line := range strings.Split(c.text, "\n") {
		code, sites, marked := strings.Cut(line, "◀ ")
		lines = append(lines, code)
		for site := range strings.SplitSeq(sites, ", ") {
			if marked {
				want = append(want, fmt.Sprintf("%d %s", n+1, site))
			}
		}
	}
	return strings.Join(lines, "\n"), want
}

func siteCases() []siteCase { return slices.Concat(rustCases, coqCases, leanCases, dafnyCases) }

func TestSites(t *testing.T) {
	for _, c := range siteCases() {
		t.Run(c.name, func(t *testing.T) {
			text, want := c.split()
			for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				sites, skips := Scan(texts{c.path: saved}, []string{c.path})
				var got []string
				for _, site := range sites {
					got = append(got, fmt.Sprintf("%d %s@%s", site.Line, site.Kind, site.Item))
				}
				if !slices.Equal(got, want) || skips != nil {
					t.Fatalf("got\n%s\nwant\n%s\nskips: %v", strings.Join(got, "\n"), strings.Join(want, "\n"), skips)
				}
			}
		})
	}
}

func TestScanSkipsWhatItCannotRead(t *testing.T) {
	sites, skips := Scan(texts{"a.lean": "\x00\x01\x00\x00\x02", "b.lean": "axiom a : False"}, []string{"b.lean", "a.lean", "b.lean"})
	if len(sites) != 1 || len(skips) != 1 || skips[0].Path != "a.lean" {
		t.Errorf("got %v and %v", sites, skips)
	}
}

// FuzzParse also holds the quick path of Scan to the answer of Parse, and has Load read the text.
func FuzzParse(f *testing.F) {
	for _, c := range siteCases() {
		text, _ := c.split()
		f.Add(text)
		f.Add(text[:len(text)/2])
		f.Add(text[len(text)/2:])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.rs", "a.v", "a.lean", "a.dfy", "Cargo.toml"} {
			file, err := tree.Decode(path, []byte(text))
			if err != nil {
				return
			}
			source := Parse(file)
			scanned, _ := Scan(texts{path: text}, []string{path})
			if scanned = slices.DeleteFunc(scanned, func(s Site) bool { return s.Kind == AxiomUse }); !slices.Equal(scanned, source.Sites) {
				t.Fatalf("%s: Scan gives %v and Parse %v", path, scanned, source.Sites)
			}
			if project := Load(texts{path: text, "lib.rs": "mod a;"}, []string{path, "lib.rs"}); !project.Graph.Valid() {
				t.Fatalf("%s: %+v", path, project.Graph)
			}
			for _, site := range source.Sites {
				if site.Line < 1 || site.Line > file.LineCount() || site.Kind == "" {
					t.Fatalf("%s: %+v", path, site)
				}
			}
			for _, item := range source.Items {
				if edit := item.Rename("x"); edit.Start > edit.End || edit.End > len(file.Text) {
					t.Fatalf("%s: %+v", path, edit)
				}
			}
		}
	})
}
