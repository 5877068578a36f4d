package approval

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/digest"
)

// absent is the digest of a target that is no file.
const absent = "absent"

// A target is the file that an item would change, as it is now.
type target struct {
	path      string     // from the root; empty if the item names no file
	file      *tree.File // nil if it does not exist
	digest    string
	forbidden error // why assay may not write it
}

// filesIn picks the files out of a cell such as "ingestion.md §6" or "rules/a.md:12, rules/b.md".
func filesIn(cell string) (names []string) {
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(cell, "<br>", " "), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;+·", r) }) {
		word, _, _ = strings.Cut(strings.ReplaceAll(word, `\`, "/"), "#")
		word = strings.TrimLeft(strings.TrimRight(word, ".,;:)`'\"0123456789-"), "(`'\"")
		if extension := path.Ext(word); len(extension) > 2 && strings.ToLower(extension) != strings.ToUpper(extension) || strings.Contains(word, "/") && word != "/" && word != "and/or" {
			names = append(names, path.Clean(word))
		}
	}
	return names
}

// filesOf lists every file that an item names, after the one that its approval is bound to.
func (b *Book) filesOf(item Item, first string) []string {
	files := []string{}
	if first != "" {
		files = append(files, first)
	}
	for _, name := range filesIn(item.Target) {
		if name = b.complete(name); !slices.Contains(files, name) && !strings.HasSuffix(first, "/"+name) {
			files = append(files, name)
		}
	}
	return files
}

// targetOf finds an item's file. A patch's own header must not name another than the approver is shown.
func (b *Book) targetOf(item Item, p *patch) target {
	names := filesIn(item.Target)
	name := cmp.Or(names...)
	switch {
	case p == nil || p.path == "":
	case name == "" || strings.Contains(item.Target, p.path) || slices.ContainsFunc(names, func(n string) bool { return strings.HasSuffix(p.path, "/"+n) }):
		name = path.Clean(p.path)
	case !strings.HasSuffix(name, "/"+p.path):
		return target{path: name, digest: absent, forbidden: fmt.Errorf("the row names %s, but its patch changes %s", name, p.path)}
	}
	if name == "" {
		return target{digest: absent}
	}
	if p == nil || !p.creates {
		name = b.complete(name)
	}
	return b.readTarget(name)
}

// complete finds the one harness file whose path ends in a name that is no file itself.
func (b *Book) complete(name string) string {
	if !filepath.IsLocal(name) || b.root.Stat(name) != tree.Missing {
		return name
	}
	var found []string
	for _, file := range b.root.Files() {
		if strings.HasSuffix(file, "/"+name) && b.settings.HarnessOrDefault().Match(file) {
			found = append(found, file)
		}
	}
	if len(found) != 1 {
		return name
	}
	return found[0]
}

// readTarget reads past the tree's cache, since an earlier item may just have changed the file.
func (b *Book) readTarget(name string) target {
	t := target{path: name, digest: absent, forbidden: b.outOfBounds(name)}
	if t.forbidden != nil {
		return t
	}
	raw, err := b.root.Root().ReadFile(name)
	if err == nil {
		t.digest = digest.Hex(raw)
		t.file, err = tree.Decode(name, raw)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.forbidden = fmt.Errorf("%s cannot be edited: %w", name, err)
	}
	return t
}

func (b *Book) outOfBounds(name string) error {
	if !filepath.IsLocal(name) || strings.HasPrefix(name, "~") {
		return fmt.Errorf("%s is outside the harness: it leads out of the root", name)
	}
	parts := strings.Split(name, "/")
	// These decide what is approved, and by whom. Case and final dots do not tell files apart everywhere.
	if slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{".git", ".assay", config.FileName, run.ProposalFile}, strings.ToLower(strings.TrimRight(part, ". ")))
	}) || b.isRoster(name) {
		return fmt.Errorf("%s is outside the harness: no proposal may change git's or assay's own files", name)
	}
	if !b.settings.HarnessOrDefault().Match(name) {
		return fmt.Errorf("%s is outside the harness, which proposal.harness in %s sets", name, config.FileName)
	}
	for i := range parts {
		step := path.Join(parts[:i+1]...)
		switch info, err := b.root.Root().Lstat(step); {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case info.Mode()&fs.ModeSymlink != 0:
			return fmt.Errorf("%s is a symlink, and no change is applied through one", step)
		case step == name && (!info.Mode().IsRegular() || info.Size() > tree.MaxFileSize):
			return fmt.Errorf("%s is not a plain file of at most 64 MiB", name)
		}
	}
	return nil
}

func (b *Book) isRoster(name string) bool {
	signers, missing := os.Stat(b.Roster.Path)
	info, err := b.root.Root().Stat(name)
	return strings.EqualFold(name, b.settings.AllowedSigners) || missing == nil && err == nil && os.SameFile(signers, info)
}

// patched gives the target's bytes after a patch.
func (t target) patched(p *patch) ([]byte, error) {
	file := t.file
	switch {
	case t.path == "":
		return nil, errors.New("neither the row nor its patch names a file")
	case file == nil && !p.creates:
		return nil, fmt.Errorf("the patch no longer applies: %s does not exist", t.path)
	case file != nil && p.creates:
		return nil, fmt.Errorf("the patch no longer applies: it creates %s, which exists", t.path)
	case file == nil:
		file, _ = tree.Decode(t.path, nil) // no bytes cannot fail
	}
	next, err := p.apply(file)
	if err != nil {
		return nil, fmt.Errorf("the patch no longer applies to %s: %w", t.path, err)
	}
	return next, nil
}
