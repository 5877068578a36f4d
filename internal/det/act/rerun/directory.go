package rerun

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/temp"
)

// makeCopy copies the working directory, before any run has changed it, to a path of another name and length.
func (s *session) makeCopy() error {
	for _, output := range s.Outputs {
		if !filepath.IsLocal(output) {
			return fmt.Errorf("to vary the directory, name the output %s by a relative path inside it", output)
		}
	}
	if program := s.Args[0]; !filepath.IsLocal(program) {
		absolute, err := filepath.Abs(program)
		if err != nil {
			return err
		}
		s.Args = append([]string{absolute}, s.Args[1:]...)
	}
	holder, remove, err := temp.Folder()
	if err != nil {
		return err
	}
	s.copyDir, s.removeCopy = filepath.Join(holder, "elsewhere"), remove
	if isUnderWorkingDirectory(holder) {
		return errors.New("cannot vary the directory: it holds the temporary folder, where its copy would go")
	}
	if err := os.CopyFS(s.copyDir, os.DirFS(".")); err != nil {
		return fmt.Errorf("cannot copy the working directory to vary it: %w", err)
	}
	return nil
}

func isUnderWorkingDirectory(path string) bool {
	here, _ := os.Stat(".")
	for dir := range fspath.Upward(path) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(here, info) {
			return true
		}
	}
	return false
}
