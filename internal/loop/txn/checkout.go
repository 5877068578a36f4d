package txn

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/assay-dev/assay/internal/sys/fspath"
)

// modeInCopy keeps a copy's folders open to their owner, and its files free of special bits.
func modeInCopy(e Entry) fs.FileMode {
	if e.Kind == Folder {
		return e.Mode.Perm() | 0o700
	}
	return e.Mode.Perm() | 0o400
}

// Checkout makes dir a private copy of a version, which shares no file with it. The first time, dir must be
// empty or missing. Afterwards only what differs is written, and all that the version lacks is removed.
func (w *Workspace) Checkout(v *Version, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return explain(err)
	}
	dir, err := fspath.Real(dir)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	to := disk{root, w.disk.fault}
	if !w.copies[dir] {
		if children, err := to.list("."); err != nil || len(children) > 0 || dir == w.dir {
			return fmt.Errorf("%s is not an empty folder, so it cannot become a private copy", dir)
		}
		w.copies[dir] = true
	}
	p, err := w.place(dir)
	if err != nil {
		return err
	}
	c := checkout{place: p, objects: w.objects, to: to, good: map[string]bool{}, past: time.Now().Add(-2 * clockGrain)}
	defer c.closeFolder()
	p.version = v
	if err := c.clear("."); err != nil {
		return explain(err)
	}
	for _, entry := range v.Entries {
		if !c.good[entry.Path] {
			if err := c.write(entry); err != nil {
				return fmt.Errorf("cannot make the private copy in %s: %w", dir, explain(err))
			}
		}
	}
	return nil
}

type checkout struct {
	*place
	objects *objects
	to      disk
	good    map[string]bool // paths that are already right
	past    time.Time       // the time given to files, so that any later write shows in their stamps

	open     disk // the folder last written to
	openName string
}

// clear removes whatever is not known to be right.
func (c *checkout) clear(dir string) error {
	children, err := c.to.list(dir)
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		info, err := child.Info()
		if err != nil {
			return err
		}
		want := c.version.Find(name)
		if info.IsDir() {
			if err := c.clearFolder(want, info); err != nil {
				return err
			}
		}
		c.good[name] = want.Kind == Folder && info.IsDir() ||
			want.Kind == File && info.Mode() == modeInCopy(want) && c.stamps[name] == stamped{stampOf(info), want.Digest}
		if !c.good[name] {
			if err := c.to.remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checkout) clearFolder(want Entry, info fs.FileInfo) error {
	want.Kind = Folder
	if mode := modeInCopy(want); info.Mode().Perm() != mode {
		// By path, since a root cannot reach a folder that its owner may not read.
		if err := os.Chmod(filepath.Join(c.dir, want.Path), mode); err != nil {
			return err
		}
	}
	return c.clear(want.Path)
}

func (c *checkout) write(e Entry) error {
	switch e.Kind {
	case Link:
		return c.to.root.Symlink(e.Target, e.Path)
	case Folder:
		if err := c.to.mkdir(e.Path, 0o700); err != nil {
			return err
		}
		return c.to.chmod(e.Path, modeInCopy(e))
	default:
		return c.writeFile(e)
	}
}

// writeFile works from the file's own folder, since a root walks the whole path again for each call.
func (c *checkout) writeFile(e Entry) error {
	dir, name := path.Dir(e.Path), path.Base(e.Path)
	if dir != c.openName {
		c.closeFolder()
		root, err := c.to.root.OpenRoot(dir)
		if err != nil {
			return err
		}
		c.open, c.openName = disk{root, c.to.fault}, dir
	}
	if err := c.objects.extract(e.Digest, c.open, name); err != nil {
		return err
	}
	if err := c.open.root.Chtimes(name, c.past, c.past); err != nil {
		return err
	}
	if err := c.open.chmod(name, modeInCopy(e)); err != nil {
		return err
	}
	info, err := c.open.root.Lstat(name)
	if err == nil {
		c.stamps[e.Path] = stamped{stampOf(info), e.Digest}
	}
	return err
}

func (c *checkout) closeFolder() {
	if c.openName != "" {
		_ = c.open.root.Close()
		c.openName = ""
	}
}
