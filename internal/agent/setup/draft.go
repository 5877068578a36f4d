package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
)

// maxSettings is the size of the largest settings file that is read, in bytes.
const maxSettings = 4 << 20

var errTooLarge = errors.New("the file is larger than 4 MiB")

// A draft is a file as a plan would leave it. A copy is independent, but for was.Empty.
type draft struct {
	path          string     // with links followed
	before, after *tree.File // nil for no file
	was           original
}

func (d *draft) text() string { return textOf(d.after) }

func textOf(file *tree.File) string {
	if file == nil {
		return ""
	}
	return file.Text
}

// edit changes spans of the text, and no other byte.
func (d *draft) edit(edits ...tree.Edit) (err error) {
	file := d.after
	if file == nil {
		if file, err = tree.Decode(d.path, nil); err != nil {
			return err
		}
	} else if file.Text == "" {
		d.was.Blank = true
	}
	raw, err := file.Rewrite(edits)
	if err != nil {
		return err
	}
	if d.after, err = tree.Decode(d.path, raw); err != nil || d.after.Text != "" {
		return err
	}
	if !d.was.Blank {
		d.after = nil
	}
	d.was.Blank = false
	return nil
}

// readSettings gives nil for a file that does not exist.
func readSettings(t *tree.Tree, name string) (*tree.File, error) {
	if info, err := t.Root().Stat(name); err == nil && info.Size() > maxSettings {
		return nil, errTooLarge
	}
	file, err := t.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

// resolve follows the links in a path that need not exist.
func resolve(t *tree.Tree, name string) (string, error) {
	target, err := t.Real(name)
	if errors.Is(err, fs.ErrNotExist) && name != "." {
		if _, err := t.Root().Lstat(name); err == nil {
			return "", fmt.Errorf("%s is a link to nothing", name)
		}
		if target, err = resolve(t, path.Dir(name)); err == nil && t.Stat(target) == tree.Regular {
			err = fmt.Errorf("%s is not a folder", target)
		}
		target = path.Join(target, path.Base(name))
	}
	if err == nil && strings.HasPrefix(strings.ToLower(target)+"/", ".git/") {
		err = errors.New("the path leads into .git")
	}
	return target, err
}
