package mend

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

// A fork is a dimension's own copy of a catalog that belongs in the shared folder.
type fork struct {
	run       *run.Run
	file      *run.File
	dimension *run.Dimension
	seam      string
	shared    string // the catalog, from the run's folder
}

// seams merges one fork at a time, since two may go to one catalog.
func (m *mender) seams() error {
	var tried []string
	for {
		r, hits, err := m.hits("run/seam-forked")
		next := slices.IndexFunc(hits, func(h research.Hit) bool { return !slices.Contains(tried, h.Path) })
		if err != nil || next < 0 {
			return err
		}
		hit := hits[next]
		tried = append(tried, hit.Path)
		f := fork{r, r.File(hit.Path), r.Dimension(hit.Dimension), hit.Subject, catalogOf(r, hit.Subject)}
		if err := m.merge(f); err != nil {
			return err
		}
	}
}

// catalogOf keeps the spelling of a catalog that exists.
func catalogOf(r *run.Run, seam string) string {
	plain := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }
	name := run.SharedDir + "/" + seam + ".md"
	if i := slices.IndexFunc(r.Shared, func(f *run.File) bool { return plain(f.Name) == plain(name) }); i >= 0 {
		return r.Shared[i].Name
	}
	return name
}

func (m *mender) merge(f fork) error {
	files, err := f.rewritten()
	if err != nil {
		m.decline(Seam, f.file.Name, err)
		return nil
	}
	if err := m.root.MkdirAll(run.SharedDir, 0o777); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := m.write(name, files[name]); err != nil {
			return err
		}
	}
	what := "moved into " + f.shared
	if others := len(files) - 1; others > 0 {
		what += ", and repointed " + wording.Plural(others, "file")
	}
	m.made(Seam, f.file.Name, what)
	return m.root.Remove(f.file.Name)
}

// rewritten gives the new bytes of the catalog and of each file that names the fork, or nothing.
func (f fork) rewritten() (map[string][]byte, error) {
	if f.file.Text == nil {
		return nil, errors.New("it cannot be read as text")
	}
	if f.file.Text.HasInvalidBytes() {
		return nil, tree.ErrNotUTF8
	}
	catalog, err := f.appended()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{f.shared: catalog}
	for _, doc := range f.run.Docs {
		if doc.Name == run.ProposalFile { // its ledger tells what was
			continue
		}
		edits, err := f.repoint(doc)
		if err == nil && edits != nil {
			files[doc.Name], err = doc.File.Rewrite(edits)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f fork) appended() ([]byte, error) {
	catalog, err := tree.Decode(f.shared, []byte("# "+f.seam+"\n"))
	if existing := f.run.File(f.shared); existing != nil {
		catalog, err = existing.Text, existing.Err
	}
	if err != nil {
		return nil, errors.New(f.shared + " cannot be read: " + err.Error())
	}
	body := f.file.Text.Text
	if f.run.File(f.shared) != nil && strings.HasSuffix(catalog.Text, "\n") {
		body = strings.TrimPrefix(body, catalog.Text) // a fork may have begun as a copy
	}
	if body = strings.Trim(body, "\n"); strings.TrimSpace(body) == "" {
		return catalog.Rewrite(nil)
	}
	if markdown.IsDocument(f.file.Name) {
		body = nested(body)
	} else {
		body = markdown.Fenced(body, strings.TrimPrefix(path.Ext(f.file.Name), "."))
	}
	gap := "\n\n"[:max(2-(len(catalog.Text)-len(strings.TrimRight(catalog.Text, "\n"))), 0)]
	end := len(catalog.Text)
	return catalog.Rewrite([]tree.Edit{{Start: end, End: end, New: gap + "## source: " + f.dimension.Name + "\n\n" + body + "\n"}})
}

// nested puts a document's headings below a second-level one, and its frontmatter in a fence.
func nested(text string) string {
	var out strings.Builder
	if rest, ok := strings.CutPrefix(text, "---\n"); ok {
		if fields, body, closed := strings.Cut(rest, "\n---\n"); closed {
			out.WriteString(markdown.Fenced(fields, "yaml") + "\n")
			text = body
		}
	}
	var fence markdown.Fence
	for line := range strings.Lines(text) {
		if level := markdown.HeadingLevel(line); fence.Next(strings.TrimSpace(line)) == markdown.Outside && level > 0 && level < 6 {
			out.WriteString("##"[:min(2, 6-level)])
		}
		out.WriteString(line)
	}
	if closer := fence.Closer(); closer != "" { // left open, it would swallow the next section
		out.WriteString("\n" + closer)
	}
	return out.String()
}
