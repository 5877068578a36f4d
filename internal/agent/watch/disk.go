package watch

import (
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A disk shows the project to the review of a turn, by the paths that its transcript has.
type disk struct {
	*call
	top      string // the root, as the agent spells it
	replaced func() map[string]string
}

func (c *call) disk() *disk {
	// The agent may have reached the root through a link.
	d := &disk{call: c, top: filepath.ToSlash(c.root)}
	if here := c.inRoot("."); here == "." {
		d.top = filepath.ToSlash(filepath.Clean(c.event.Dir))
	} else if top, ok := strings.CutSuffix(filepath.ToSlash(filepath.Clean(c.event.Dir)), "/"+here); ok && here != "" {
		d.top = top
	}
	d.replaced = sync.OnceValue(func() map[string]string {
		texts := map[string]string{}
		for name, text := range c.before() {
			texts[path.Join(d.top, name)] = string(text)
		}
		return texts
	})
	return d
}

func (d *disk) Replaced() map[string]string { return d.replaced() }

func (d *disk) Read(file string) (text string, exists, known bool) {
	name := d.inRoot(filepath.FromSlash(file))
	if name == "" {
		return "", false, false
	}
	if d.project.Tree.Stat(name) == tree.Missing {
		return "", false, true
	}
	read, err := d.project.Tree.Read(name)
	if err != nil {
		return "", true, false
	}
	return read.Text, true, true
}

// Named also finds a file that git ignores, if the name leads to it from the root or from where the agent stands.
func (d *disk) Named(name string) (files []string) {
	for _, file := range []string{path.Join(d.top, name), path.Join(filepath.ToSlash(d.event.Dir), name)} {
		if _, exists, _ := d.Read(file); exists {
			return []string{file}
		}
	}
	for _, file := range d.project.Tree.Files() {
		if strings.EqualFold(path.Base(file), path.Base(name)) {
			files = append(files, path.Join(d.top, file))
		}
	}
	return files
}

func (d *disk) IsNew(file string) bool {
	name := d.inRoot(filepath.FromSlash(file))
	if name == "" || d.Mark.Commit == "" {
		return false
	}
	_, existed, _ := d.textBefore(name)
	return !existed && d.stamp(name) != stamp{}
}

func (d *disk) HasCommit(hash string) bool {
	repo := d.project.Tree.Repo()
	if repo == nil {
		return false
	}
	_, err := repo.Resolve(hash)
	return err == nil
}
