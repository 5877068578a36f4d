package audit

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
)

// searchToo has a named file searched for secrets, although it is no document.
func (s *scope) searchToo(path string) {
	if s.opts.Checkers&Secret != 0 && s.affected(path, nil) && !slices.Contains(s.secretsOnly, path) {
		s.secretsOnly = append(s.secretsOnly, path)
	}
}

// streamSecrets searches a file of any size.
func (s *scope) streamSecrets(path string) (found []finding.Finding, err error) {
	err = s.withText(path, func(text io.Reader) (err error) {
		found, err = mask.CheckStream(path, text)
		return err
	})
	return found, err
}

// withText hands on a file's text without holding it whole, unless it is UTF-16 and must be decoded.
func (s *scope) withText(path string, use func(io.Reader) error) (err error) {
	const sample = 8 << 10
	var file io.ReadCloser
	if leavesRoot(path) {
		file, err = os.Open(s.osPath(path))
	} else {
		file, err = s.tree.Open(path)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	input := bufio.NewReaderSize(file, sample)
	head, err := input.Peek(sample)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	start, err := tree.Decode(path, head)
	if err != nil {
		return err
	}
	if len(start.Text) >= len(head)*2/3 {
		return use(input)
	}
	whole, err := decode(path, input)
	if err != nil {
		return err
	}
	return use(strings.NewReader(whole.Text))
}

// checkNames searches the names of the files that the run covers, whatever is in them.
func (s *scope) checkNames() {
	paths := slices.Collect(maps.Keys(s.named))
	for path := range s.listed {
		if s.inFolders(path) && (!s.config.Exclude.Match(path) || s.namedDespiteExclusion(path)) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	found := slices.DeleteFunc(mask.CheckNames(paths), func(f finding.Finding) bool { return !s.affected(f.Path, nil) })
	if len(found) > 0 {
		s.add(found...)
		s.secretSummary().Found += len(found)
	}
}
