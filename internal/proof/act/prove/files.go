package prove

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// findFiles reads what the verifier is to be given. A pattern that covers nothing is a
// mistake, and would leave the receipt blind to the files that were meant.
func (j *job) findFiles() error {
	for _, glob := range j.settings.Digested() {
		if len(receipt.Match(j.project, config.Globs{glob})) == 0 {
			return fmt.Errorf("no file matches %q; a pattern does not see files that git ignores", glob)
		}
	}
	var paths []string
	for _, name := range receipt.Match(j.project, j.settings.ProjectFiles()) {
		paths = append(paths, filepath.Join(j.project.Dir(), filepath.FromSlash(name)))
	}
	for _, glob := range j.settings.GeneratedFiles() {
		before := len(paths)
		err := fs.WalkDir(os.DirFS(j.out), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && (config.Globs{glob}).Match(name) {
				paths = append(paths, filepath.Join(j.out, filepath.FromSlash(name)))
			}
			return err
		})
		if err != nil {
			return err
		}
		if len(paths) == before {
			return fmt.Errorf("prepare wrote no file that matches %q", proofconf.Out+"/"+glob)
		}
	}
	for _, path := range paths {
		file, err := j.input(path)
		if err != nil {
			return fmt.Errorf("%s cannot be read: %w", file.name, err)
		}
		j.files = append(j.files, file)
	}
	slices.SortFunc(j.files, func(a, b source) int { return strings.Compare(a.name, b.name) })
	j.files = slices.CompactFunc(j.files, func(a, b source) bool { return a.name == b.name && a.path == b.path })
	return nil
}

// input reads a file that the receipt depends on: one that is generated, or digested.
func (j *job) input(path string) (source, error) {
	s := source{name: path, path: path}
	var file *tree.File
	if name, inside := fspath.Under(j.out, path); inside {
		s.name = proofconf.Out + "/" + name
		raw, err := os.ReadFile(path)
		if err != nil {
			return s, err
		}
		if file, err = tree.Decode(s.name, raw); err != nil {
			return s, err
		}
	} else {
		name, err := filepath.Rel(j.project.Dir(), path)
		if s.name = filepath.ToSlash(name); err != nil || j.inputs[norm.NFC.String(s.name)] == "" {
			return s, errors.New("it is not among the inputs")
		}
		if file, err = j.project.Read(s.name); err != nil {
			return s, err
		}
	}
	s.text = file.Text
	return s, nil
}

// writeTimes gives when each input was last written, which shows a change that was undone.
func (j *job) writeTimes() map[string]time.Time {
	times := map[string]time.Time{}
	for name := range j.inputs {
		if info, err := j.project.Root().Stat(name); err == nil {
			times[name] = info.ModTime()
		}
	}
	return times
}

// checkInputs fails if the verifier may have seen other sources than those digested.
func (j *job) checkInputs(written map[string]time.Time) error {
	now, err := tree.Open(j.project.Dir()) // a tree remembers what it has read
	if err != nil {
		return err
	}
	defer now.Close()
	inputs, err := receipt.DigestInputs(now, j.settings)
	if err != nil {
		return err
	}
	if changes := j.inputs.Changes(inputs); changes != "" {
		return fmt.Errorf("its inputs changed while it ran: %s", changes)
	}
	times := j.writeTimes()
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if !times[name].Equal(written[name]) {
			return fmt.Errorf("its inputs changed while it ran: %s was written to", name)
		}
	}
	return nil
}
