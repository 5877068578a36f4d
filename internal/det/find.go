package det

import (
	"bytes"
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goscan"
	"github.com/assay-dev/assay/internal/det/jsscan"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
)

// sources are the Go and JS/TS files that the targets hold.
type sources struct {
	all      []string        // sorted
	named    map[string]bool // on the command line
	hasRoots map[string]bool // perhaps: only a scanner can tell
	marked   map[string]bool // those of hasRoots that hold the mark
	skips    []finding.Skip
}

func isGo(path string) bool { return strings.HasSuffix(path, ".go") }

func isSourceCode(path string) bool { return isGo(path) || jsscan.IsSource(path) }

func isVendored(path string) bool { return strings.Contains("/"+path, "/vendor/") }

// passedOver reports whether a file, by its path from a named folder, is one that `./...` would not reach.
func passedOver(path string) bool {
	path = "/" + path
	return isVendored(path) || isGo(path) && (strings.Contains(path, "/testdata/") || strings.Contains(path, "/_") || strings.Contains(path, "/."))
}

// findSources lists source files and searches their bytes for signs of a root, so that a tree with none costs little.
func (s *scanner) findSources() (sources, error) {
	found := sources{named: map[string]bool{}, hasRoots: map[string]bool{}, marked: map[string]bool{}}
	for _, t := range s.Targets {
		switch {
		case t.IsDir:
			files, err := s.sourcesUnder(t)
			if err != nil {
				return found, err
			}
			found.all = append(found.all, files...)
		case isSourceCode(t.Path):
			found.all, found.named[t.Path], s.Seen[t.Path] = append(found.all, t.Path), s.alone, true
		case s.alone:
			found.skips = append(found.skips, finding.Skip{Path: t.Path, Reason: "it is not Go, JavaScript or TypeScript source"})
		}
	}
	slices.Sort(found.all)
	found.all = slices.Compact(found.all)

	signs := make([]sign, len(found.all))
	s.Tree.ScanAll(len(found.all), tree.MaxFileSize, func() func(*tree.Scanner, int) {
		return func(files *tree.Scanner, i int) { signs[i] = s.sniff(found.all[i], files) }
	})
	for i, path := range found.all {
		found.marked[path] = signs[i].marked
		found.hasRoots[path] = signs[i].marked || signs[i].workflow || !isGo(path) && (found.named[path] || s.opts.Text)
		if err := signs[i].err; err != nil && s.alone && !found.hasRoots[path] && !errors.Is(err, fs.ErrNotExist) {
			found.skips = append(found.skips, finding.Skip{Path: path, Reason: check.Cause(err)})
		}
	}
	return found, nil
}

func (s *scanner) sourcesUnder(t check.Target) ([]string, error) {
	if tree.LeavesRoot(t.Path) {
		return nil, nil
	}
	files, err := s.List(t.Path)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		rest := strings.TrimPrefix(file, t.Path+"/")
		return !isSourceCode(file) || passedOver(rest) || s.Excluded(file) || s.packages[t.OSPath] && (!isGo(file) || strings.Contains(rest, "/"))
	}), err
}

// A sign is what a file's text says about roots.
type sign struct {
	marked, workflow bool
	err              error
}

func (s *scanner) sniff(path string, files *tree.Scanner) sign {
	text, err := s.readOnce(path, files)
	if err != nil {
		return sign{err: err}
	}
	marked := bytes.Contains(text, []byte(detrule.Mark))
	if !isGo(path) {
		return sign{marked: marked, workflow: jsscan.MayHoldWorkflow(path, text)}
	}
	if !marked && !namesEngine(text) {
		return sign{}
	}
	return sniffGo(path, text, marked)
}

// namesEngine spares most Go files the parser.
func namesEngine(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	return has(`/workflow"`) || has(`/raft"`) || has("cosmos") || has(`/types"`) && has("Msg")
}

// sniffGo tells a mark or an import from the same words in a string or a sentence.
func sniffGo(path string, text []byte, holdsMark bool) (found sign) {
	mode := parser.ImportsOnly
	if holdsMark {
		mode = parser.ParseComments
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, mode|parser.SkipObjectResolution)
	found.marked = holdsMark && err != nil || slices.ContainsFunc(file.Comments, detrule.HasMark)
	source := string(text)
	for _, spec := range file.Imports {
		if goscan.MayHoldRoots(strings.Trim(spec.Path.Value, `"`), source) {
			found.workflow = !strings.HasSuffix(path, "_test.go") && !strings.HasSuffix(path, ".pb.go")
		}
	}
	return found
}

// readOnce reads past the tree's cache, which would keep every source file in memory.
// Links, other encodings and errors are left to the tree.
func (s *scanner) readOnce(path string, files *tree.Scanner) ([]byte, error) {
	if raw := files.Read(path); len(raw) > 0 && len(raw) < tree.MaxFileSize && !text.Recoded(raw) {
		return raw, nil
	}
	file, err := s.Read(path)
	if err != nil {
		return nil, err
	}
	return []byte(file.Text), nil
}
