package audit

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/assay-dev/assay/internal/cite/pairs"
	"github.com/assay-dev/assay/internal/read/tree"
)

// stdinName stands for standard input, on the command line and in findings.
const stdinName = "-"

// RunPairs checks the claim and evidence rows of the file name, or of stdin if
// name is "-". Settings and the baseline are those of the file's root.
func RunPairs(name string, stdin io.Reader, opts Options) (*Report, error) {
	// A pipe, such as the shell's <(command), has no place in a root either.
	info, err := os.Stat(name)
	onDisk := name != stdinName && err == nil && info.Mode().IsRegular()
	opts.Paths = nil
	if onDisk {
		opts.Paths = []string{name}
	}
	report := &Report{Documents: 1}
	err = eachScope(opts, report, func(s *scope) error {
		path := stdinName
		if onDisk {
			path = relative(s.root, s.targets[0].path)
		}
		file, err := readPairs(name, path, stdin)
		if err != nil {
			return fmt.Errorf("%s: %s", name, cause(err))
		}
		baseline, err := s.loadBaseline()
		if err != nil {
			return err
		}
		result := pairs.Check(file)
		s.add(result.Findings...)
		s.checked[coverage{citeFamily, path}] = true
		s.countCitations(result.Citations)
		s.regrade()
		s.suppress()
		s.applyBaseline(baseline)
		s.publish()
		return nil
	})
	if err != nil {
		return nil, err
	}
	report.finish(opts)
	return report, nil
}

func readPairs(name, path string, stdin io.Reader) (*tree.File, error) {
	if name == stdinName {
		return decode(path, stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	decoded, err := decode(path, file)
	return decoded, errors.Join(err, file.Close())
}
