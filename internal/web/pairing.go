package web

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/web/address"
	"github.com/assay-dev/assay/internal/web/page"
	"github.com/assay-dev/assay/internal/web/refs"
)

// A Pairing is an entry of a list that only the document itself ties to a file: by its number, its title or "saved as".
// Whoever edits the entry can give that file any address.
type Pairing struct {
	Path  string
	Line  int
	Key   string   // the same while the entry pairs the same address with the same file
	Files []string // from the root, where it says that its copy is
}

// savedPaths gives the files that an entry's "saved as" may mean: from the document, or from the root.
func (d *document) savedPaths(source *refs.Source) []string {
	if source.Saved == "" || source.URL == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Compact([]string{path.Join(path.Dir(d.file.Path), source.Saved), path.Clean(source.Saved)}),
		func(name string) bool { return !filepath.IsLocal(name) || name == d.file.Path })
}

// savedCopies gives the pages that the entries of the list name as their copies.
func (d *document) savedCopies(root *tree.Tree) (l *page.Library) {
	for _, source := range d.Sources {
		for _, name := range d.savedPaths(source) {
			if l == nil {
				l = page.NewLibrary()
			}
			if root.Credentials(name) == tree.NoCredentials && l.AddCopy(source.URL, root.Dir(), name) {
				break
			}
		}
	}
	return l
}

func (d *document) pairings() (all []Pairing) {
	for _, s := range d.Sources {
		if files := d.savedPaths(s); files != nil || len(d.shelf.pagesOf(s)) > len(d.shelf.pagesOf(&refs.Source{URL: s.URL})) {
			all = append(all, Pairing{d.file.Path, s.Line, strings.Join([]string{address.Key(s.URL), s.Label, s.Title, s.Saved}, "\x00"), files})
		}
	}
	return all
}

// isItself reports whether a page is the document, as it is in a folder that has both. No report bears itself out.
func (d *document) isItself(r page.Reading) bool {
	if first, _, _ := strings.Cut(d.file.Text, "\n"); !strings.HasPrefix(r.Text, first) {
		return false
	}
	file, err := tree.Decode(d.file.Path, []byte(r.Text))
	return err == nil && file.Text == d.file.Text
}
