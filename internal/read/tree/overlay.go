package tree

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
)

// Overlay says how the tree differs from the disk, for a program that reads the disk itself. It gives
// the content of each wanted file that differs by its absolute name, and nil for one that the tree lacks.
func (t *Tree) Overlay(wanted func(name string) bool) map[string][]byte {
	if t.past == nil && t.leftOut() == nil {
		return nil
	}
	today, names := t, t.filesWithSubmodules()
	if t.past != nil {
		today = t.past.tree
		names = sortedSet(append(names, today.filesWithSubmodules()...))
	}
	overlay := map[string][]byte{}
	for _, name := range names {
		if !wanted(name) || t == today && !t.LeftOut(name) {
			continue
		}
		content, err := t.bytesOf(name)
		if err != nil && t.Stat(name) != Missing {
			continue
		}
		if onDisk, _ := today.bytesOf(name); today.LeftOut(name) || content == nil || !bytes.Equal(content, onDisk) {
			overlay[filepath.Join(t.dir, filepath.FromSlash(name))] = content
		}
	}
	return overlay
}

func (t *Tree) filesWithSubmodules() []string {
	names := slices.Clone(t.Files())
	for _, dir := range t.Submodules() {
		names = append(names, t.Walk(dir)...)
	}
	return names
}

func (t *Tree) bytesOf(name string) ([]byte, error) {
	file, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, MaxFileSize))
}
