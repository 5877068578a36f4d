package audit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/read/txnlog"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// readDocuments reads the documents that the targets hold and no checker owns.
func (r *run) readDocuments() error {
	paths, err := r.listDocuments()
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.only != nil && !r.only[path] })
	docs, errs := make([]*tree.File, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		if at, known := slices.BinarySearchFunc(r.read, paths[i], func(doc *tree.File, path string) int { return strings.Compare(doc.Path, path) }); known {
			docs[i] = r.read[at] // a pipe cannot be read twice
		} else if docs[i], errs[i] = r.Read(paths[i]); errs[i] == nil {
			errs[i] = markdown.CheckSize(docs[i])
		}
	})
	for i, path := range paths {
		err := errs[i]
		if errors.Is(err, markdown.ErrTooLarge) {
			r.Search(path)
		}
		switch {
		case err == nil:
			if r.Prose = append(r.Prose, docs[i]); r.Affected(path) {
				r.Admit(path, docs[i])
			}
		case slices.ContainsFunc(r.Targets, func(t check.Target) bool { return t.Path == path }):
			r.refuse(path, err)
		case errors.Is(err, fs.ErrNotExist) && !tree.LeavesRoot(path):
			r.Skip(path, err.Error()) // it was listed, so it is a link, and the tree says what is wrong with it
		default:
			r.Skip(path, check.Cause(err))
		}
	}
	return nil
}

func (r *run) listDocuments() ([]string, error) {
	documents := map[string]bool{}
	for _, t := range r.Targets {
		if !t.IsDir {
			documents[t.Path] = !r.Owned(t.Path) && r.isProse(t)
			continue
		}
		files, err := r.List(t.Path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if _, named := documents[file]; !named && markdown.IsDocument(file) && !r.Excluded(file) && !r.Owned(file) {
				documents[file] = true
			}
		}
	}
	if !r.Written {
		for _, skip := range r.Tree.Skips() {
			if (skip.Path == "." || r.InFolders(skip.Path)) && !r.Config.Exclude.Match(skip.Path) {
				r.Skips = append(r.Skips, skip)
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(documents)), func(path string) bool {
		// A link to another document, as CLAUDE.md often is, would double its findings.
		target, err := r.Tree.Real(path)
		return !documents[path] || err == nil && target != path && documents[target]
	}), nil
}

// isProse reports whether a named file is a document. One that is not, and that no checker owns,
// is never passed in silence: any text in it is still searched, and the report says what became of it.
func (r *run) isProse(t check.Target) bool {
	if r.Written {
		return markdown.IsDocument(t.Path) // as in a folder
	}
	kind, err := r.KindOf(t)
	if err != nil || kind.Class == check.Prose {
		r.refuse(t.Path, err)
		return err == nil
	}
	err = r.ReadText(t.Path, func(io.Reader) error { return nil })
	searched := err == nil && slices.ContainsFunc(r.checkers, func(c *check.Checker) bool { return c.AnyText })
	if searched {
		r.Search(t.Path)
	}
	switch {
	case kind.Class == check.Log, kind.Class == check.Transcript:
		r.refuse(t.Path, fmt.Errorf("it is %s, not a document: use `assay check`", kind.Name))
	case err != nil && kind.Class != check.Foreign:
		r.refuse(t.Path, err)
	case kind.Class != check.Searched:
		r.refuse(t.Path, kind.Unread())
	case !searched:
		r.refuse(t.Path, fmt.Errorf("it is %s, not a document: `assay check` searches it for secrets", kind.Name))
	default:
		r.Skip(t.Path, "it is "+kind.Name+", so "+kind.Remark)
	}
	return false
}

func (r *run) refuse(path string, err error) {
	if err != nil {
		r.Fail(path, r.Unreadable(path, err))
	}
}

// refuseUnfinished gives an error for each folder with an unfinished write-back that holds a target, or a
// document that was checked. Findings about files that are part old and part new would mislead.
func (r *run) refuseUnfinished() error {
	if r.req.Records {
		return nil
	}
	dirs := map[string]bool{}
	climb := func(from string) {
		for dir := range fspath.Enclosing(from) {
			if dirs[dir] {
				break
			}
			dirs[dir] = true
		}
	}
	for _, t := range r.Targets {
		climb(t.OSPath)
	}
	for path := range r.Admitted {
		climb(filepath.Dir(r.OSPath(path)))
	}
	var errs []error
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		// A damaged journal is for the loop to report, since it says nothing of the files.
		if history, _ := txnlog.Read(dir); history.Unfinished() {
			shown := check.Relative(r.Here.Dir, dir)
			errs = append(errs, fmt.Errorf("a write-back to %s is unfinished, so its files may be part old and part new: run `%s`",
				shown, txnlog.RecoverCommand(shown)))
		}
	}
	return errors.Join(errs...)
}
