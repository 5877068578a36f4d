package det

import (
	"bytes"
	"errors"
	"go/parser"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/jsscan"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"go/token"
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
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	parallel.Each(len(found.all), func(i int) {
		buffer, _ := buffers.Get().(*bytes.Buffer)
		signs[i] = s.sniff(found.all[i], buffer)
		buffers.Put(buffer)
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

func (s *scanner) sniff(path string, buffer *bytes.Buffer) sign {
	if err := s.readInto(buffer, path); err != nil {
		return sign{err: err}
	}
	text := buffer.Bytes()
	marked := bytes.Contains(text, []byte(detrule.Mark))
	if !isGo(path) || !marked && !bytes.Contains(text, []byte(`/workflow"`)) {
		return sign{marked: marked}
	}
	return sniffGo(path, text, marked)
}

// sniffGo tells a mark or an import from the same words in a string or a sentence.
func sniffGo(path string, text []byte, holdsMark bool) (found sign) {
	mode := parser.ImportsOnly
	if holdsMark {
		mode = parser.ParseComments
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, mode|parser.SkipObjectResolution)
	found.marked = holdsMark && err != nil
	for _, group := range file.Comments {
		for _, comment := range group.List {
			found.marked = found.marked || detrule.IsMark(comment.Text)
		}
	}
	for _, spec := range file.Imports {
		switch spec.Path.Value {
		case `"go.temporal.io/sdk/workflow"`, `"go.uber.org/cadence/workflow"`:
			found.workflow = !strings.HasSuffix(path, "_test.go")
		}
	}
	return found
}

// readInto reads past the tree's cache, which would keep every source file in memory.
// Links are left to the tree, which knows where they may lead.
func (s *scanner) readInto(buffer *bytes.Buffer, path string) error {
	buffer.Reset()
	if info, err := os.Lstat(s.OSPath(path)); err != nil || s.Past != "" || !info.Mode().IsRegular() || info.Size() > tree.MaxFileSize {
		file, err := s.Read(path)
		if err == nil {
			buffer.WriteString(file.Text)
		}
		return err
	}
	file, err := s.Tree.Root().Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = buffer.ReadFrom(text.NewReader(io.LimitReader(file, tree.MaxFileSize)))
	return err
}
