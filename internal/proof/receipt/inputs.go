package receipt

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/proof/proofconf"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/digest"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Digests gives the digest of each input, by its path from the project.
type Digests map[string]string

// Match lists, sorted, the files that git sees and the patterns cover, and any file that a
// pattern names outright. The gate's own records are left out: writing one stales no receipt.
func Match(project tree.Source, globs config.Globs) []string {
	var files []string
	for _, file := range project.Files() {
		record, _ := path.Match("docs/verification-*.toml", file)
		if globs.Match(file) && !record && !strings.HasPrefix(file, ".assay/") {
			files = append(files, file)
		}
	}
	for _, glob := range globs {
		if project.Stat(glob) == tree.Regular {
			files = append(files, glob)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// DigestInputs digests the files that a verifier's results depend on.
func DigestInputs(project tree.Source, settings proofconf.Verifier) (Digests, error) {
	files := slices.DeleteFunc(Match(project, settings.Digested()), settings.Skips)
	sums, errs := make([]string, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) { sums[i], errs[i] = digestFile(project, files[i]) })
	digests := Digests{}
	for i, file := range files {
		if errs[i] != nil {
			return nil, fmt.Errorf("the input %s cannot be read: %w", file, errs[i])
		}
		digests[norm.NFC.String(file)] = sums[i]
	}
	return digests, nil
}

// digestFile overlooks what a checkout may change, and nothing else: to most languages a
// lone CR does not end a comment, and a decomposed accent makes another name.
func digestFile(project tree.Source, name string) (string, error) {
	file, err := project.Read(name)
	if onDisk, ok := project.(*tree.Tree); ok && (errors.Is(err, tree.ErrBinary) || errors.Is(err, text.ErrNoMark) || errors.Is(err, tree.ErrTooLarge)) {
		return digestBytes(onDisk, name)
	}
	if err != nil {
		return "", err
	}
	raw := file.Raw()
	if text.Recoded(raw) {
		return digest.Tagged(file.Text), nil
	}
	return digest.Tagged(strings.ReplaceAll(strings.TrimPrefix(string(raw), text.Mark), "\r\n", "\n")), nil
}

func digestBytes(project *tree.Tree, name string) (string, error) {
	file, err := project.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("sha256:%x", sum.Sum(nil)), err
}

// Changes says how the inputs of now differ from these, or "" if they do not.
func (d Digests) Changes(now Digests) string {
	const shown = 3
	var changes []string
	for _, file := range slices.Sorted(maps.Keys(d)) {
		if sum, ok := now[file]; !ok {
			changes = append(changes, file+" was removed")
		} else if sum != d[file] {
			changes = append(changes, file+" changed")
		}
	}
	for _, file := range slices.Sorted(maps.Keys(now)) {
		if _, ok := d[file]; !ok {
			changes = append(changes, file+" was added")
		}
	}
	if len(changes) > shown {
		changes = append(changes[:shown], fmt.Sprintf("and %d more", len(changes)-shown))
	}
	return strings.Join(changes, ", ")
}
