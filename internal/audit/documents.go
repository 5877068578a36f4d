package audit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// readDocuments parses the documents that the targets hold, in order of path.
func (s *scope) readDocuments() ([]*markdown.Document, error) {
	paths, err := s.listDocuments()
	if err != nil {
		return nil, err
	}
	docs := make([]*markdown.Document, len(paths))
	errs := make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		var file *tree.File
		if file, errs[i] = s.read(paths[i]); errs[i] == nil {
			docs[i], errs[i] = markdown.Parse(file)
		}
	})
	var parsed []*markdown.Document
	for i, err := range errs {
		if errors.Is(err, markdown.ErrTooLarge) && s.affected(paths[i], nil) {
			s.secretsOnly = append(s.secretsOnly, paths[i])
		}
		switch _, named := s.named[paths[i]]; {
		case err == nil:
			parsed = append(parsed, docs[i])
		case named:
			s.refuse(paths[i], err)
		case errors.Is(err, fs.ErrNotExist) && !leavesRoot(paths[i]):
			// It was listed, so it is a link, and the tree says what is wrong with it.
			s.skip(paths[i], err.Error())
		default:
			s.skip(paths[i], cause(err))
		}
	}
	return parsed, nil
}

func (s *scope) listFiles() {
	s.listed = map[string]bool{}
	for _, file := range s.tree.Files() {
		s.listed[file] = true
	}
}

// listDocuments also scores the runs in the folders, since that decides which files are plain documents.
func (s *scope) listDocuments() ([]string, error) {
	s.listFiles()
	documents := map[string]bool{}
	var runs []string
	for _, t := range s.targets {
		named := relative(s.root, t.path)
		if !t.isDir {
			if kind, sorted := s.named[named]; !sorted || kind.class == proseFile {
				documents[named] = true
			}
			continue
		}
		s.folders = append(s.folders, named)
		files, err := s.filesUnder(named)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", s.shown(named), cause(err))
		}
		// Naming an excluded folder asks for what is in it.
		wanted := named != "." && s.config.Exclude.Match(named)
		if s.opts.Checkers&Research != 0 {
			runs = append(runs, s.runsAmong(named, files, wanted)...)
		}
		for _, file := range files {
			s.listed[file] = true
			if markdown.IsDocument(file) && (wanted || !s.config.Exclude.Match(file)) {
				documents[file] = true
			}
		}
	}
	for _, skip := range s.tree.Skips() {
		if (skip.Path == "." || s.inFolders(skip.Path)) && !s.config.Exclude.Match(skip.Path) {
			s.skip(skip.Path, skip.Reason)
		}
	}
	s.checkRuns(runs)
	maps.DeleteFunc(documents, func(path string, _ bool) bool { return s.leftToRun(path) })
	// A link to another document, as CLAUDE.md often is, would double its findings.
	paths := slices.Sorted(maps.Keys(documents))
	return slices.DeleteFunc(paths, func(path string) bool {
		target, err := s.tree.Real(path)
		return err == nil && target != path && documents[target]
	}), nil
}

// filesUnder lists a folder as git sees it or, if git passes over the folder, as it is.
func (s *scope) filesUnder(dir string) ([]string, error) {
	if leavesRoot(dir) {
		return s.filesOutside(dir)
	}
	var files []string
	for _, file := range s.tree.Files() {
		if within(dir, file) {
			files = append(files, file)
		}
	}
	if dir != "." && (len(files) == 0 || s.tree.Ignored(dir+"/")) {
		walked, skips := s.tree.WalkWithSkips(dir)
		for _, skip := range skips {
			s.skip(skip.Path, skip.Reason)
		}
		return walked, nil
	}
	return files, nil
}

// filesOutside lists a folder that the user named apart from --root.
func (s *scope) filesOutside(dir string) ([]string, error) {
	outside, err := tree.Open(s.osPath(dir))
	if err != nil {
		return nil, err
	}
	defer outside.Close()
	var files []string
	for _, file := range outside.Files() {
		if !markdown.IsDocument(file) {
			continue
		}
		fromRoot := relative(s.root, s.osPath(path.Join(dir, file)))
		// A link in that folder must not lead out of it either.
		if _, err := outside.Root().Stat(file); err != nil {
			s.skip(fromRoot, cause(err))
		} else {
			files = append(files, fromRoot)
		}
	}
	return files, nil
}

// read returns a file of the root, or one outside it that the user named.
func (s *scope) read(path string) (*tree.File, error) {
	if !leavesRoot(path) {
		return s.tree.Read(path)
	}
	info, err := os.Stat(s.osPath(path))
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	file, err := os.Open(s.osPath(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return decode(path, file)
}

func decode(path string, r io.Reader) (*tree.File, error) {
	// One byte more than the limit, so that Decode refuses it.
	raw, err := io.ReadAll(io.LimitReader(r, tree.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return tree.Decode(path, raw)
}
