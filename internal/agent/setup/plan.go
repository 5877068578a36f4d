// Package setup wires assay into a repository's agents and CI, takes it out again, and says whether the wiring works.
//
// An Item is one thing in one file. A Plan makes the items' changes on drafts, as edits of the text, so that
// every other byte stays; what removal could not tell from the file is kept at RecordPath. Examine reads the
// same files as the agent would. Which files and keys those are comes from a host.Host.
//
// It writes only inside the repository, and runs nothing that a settings file names.
package setup

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/atomicfile"
	"github.com/assay-dev/assay/internal/sys/interrupt"
)

// An Item is one thing that init installs, in one file.
type Item struct {
	Name string // such as "the Claude Code hook"
	Path string // from the root
	content
}

// A content knows its file's format. Adding twice is adding once, and removing undoes adding to the byte.
type content interface {
	add(*draft) error
	remove(*draft) error
}

// Snippet is what the item would write into an empty file.
func (i Item) Snippet() string {
	var d draft
	_ = i.add(&d) // only what a file already holds can be in the way
	return d.text()
}

// A Refusal is an item that was left as it is.
type Refusal struct {
	Item
	Reason error
}

// A Plan is what installing or removing would do. Nothing is written until Apply.
type Plan struct {
	Changed []Item
	Refused []Refusal

	tree   *tree.Tree
	drafts []*draft // in the order of writing
	// emptyFolders were there before init, and stay.
	emptyFolders []string
}

// Install plans to merge the items into their files.
func Install(t *tree.Tree, items []Item) (*Plan, error) { return plan(t, items, content.add) }

// Remove plans to take the items out, with the files and folders that held nothing else.
func Remove(t *tree.Tree, items []Item) (*Plan, error) { return plan(t, items, content.remove) }

func plan(t *tree.Tree, items []Item, change func(content, *draft) error) (*Plan, error) {
	p := &Plan{tree: t}
	recordDraft, err := p.open(RecordPath, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", RecordPath, err)
	}
	rec, err := parseRecord(recordDraft.before)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		d, err := p.open(item.Path, rec.Files)
		if err != nil {
			p.Refused = append(p.Refused, Refusal{item, err})
			continue
		}
		trial := *d
		trial.was.Empty = maps.Clone(d.was.Empty)
		if err := change(item.content, &trial); err != nil {
			p.Refused = append(p.Refused, Refusal{item, err})
			if _, partly := errors.AsType[handWrittenError](err); !partly {
				continue
			}
		}
		if trial.text() != d.text() {
			p.Changed, *d = append(p.Changed, item), trial
		}
	}
	p.drafts = slices.DeleteFunc(p.drafts, func(d *draft) bool { return d.text() == textOf(d.before) })
	return p, p.keepRecord(rec, recordDraft)
}

// A handWrittenError refuses only the part of an item that the user wrote. The other parts still change.
type handWrittenError struct{ error }

// open gives one draft for each file, however many links lead to it.
func (p *Plan) open(name string, originals map[string]original) (*draft, error) {
	target, err := resolve(p.tree, name)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.drafts, func(d *draft) bool { return d.path == target }); i >= 0 {
		return p.drafts[i], nil
	}
	file, err := readSettings(p.tree, target)
	if err != nil {
		return nil, err
	}
	d := &draft{path: target, before: file, after: file, was: originals[target]}
	p.drafts = append(p.drafts, d)
	return d, nil
}

// keepRecord brings the record up to date with the drafts.
func (p *Plan) keepRecord(rec record, recordDraft *draft) error {
	if len(p.drafts) == 0 {
		return nil
	}
	p.emptyFolders = slices.Clone(rec.Folders)
	for _, d := range p.drafts {
		if rec.Files[d.path] = d.was; d.was.ordinary() {
			delete(rec.Files, d.path)
		}
		for dir := path.Dir(d.path); dir != "."; dir = path.Dir(dir) {
			if d.after == nil {
				rec.Folders = slices.DeleteFunc(rec.Folders, func(folder string) bool { return folder == dir })
			} else if isEmptyFolder(p.tree, dir) && !slices.Contains(rec.Folders, dir) {
				rec.Folders = append(rec.Folders, dir)
			}
		}
	}
	// The record's own folder is worth listing only while there is a record.
	home := path.Dir(recordDraft.path)
	rec.Folders = slices.DeleteFunc(rec.Folders, func(folder string) bool { return folder == home })
	if !rec.empty() && (isEmptyFolder(p.tree, home) || slices.Contains(p.emptyFolders, home)) {
		rec.Folders = append(rec.Folders, home)
	}
	text, err := rec.text()
	if err != nil || text == recordDraft.text() {
		return err
	}
	// An interrupted run must not leave a change without its record.
	if len(text) > len(recordDraft.text()) {
		p.drafts = slices.Insert(p.drafts, 0, recordDraft)
	} else {
		p.drafts = append(p.drafts, recordDraft)
	}
	return recordDraft.edit(tree.Edit{End: len(recordDraft.text()), New: text})
}

// Diff is the plan as a unified diff.
func (p *Plan) Diff() string {
	var diff bytes.Buffer
	for _, d := range p.drafts {
		from, to := "a/"+d.path, "b/"+d.path
		if d.before == nil {
			from = "/dev/null"
		} else if d.after == nil {
			to = "/dev/null"
		}
		diff.WriteString(udiff.Unified(from, to, textOf(d.before), d.text()))
	}
	return diff.String()
}

// Apply writes the files, each atomically. It writes none if one has changed since the plan was made.
func (p *Plan) Apply() error {
	defer interrupt.Hold()()
	now, err := tree.Open(p.tree.Dir())
	if err != nil {
		return err
	}
	defer now.Close()
	for _, d := range p.drafts {
		file, err := readSettings(now, d.path)
		if err != nil || (file == nil) != (d.before == nil) || file != nil && !bytes.Equal(file.Raw(), d.before.Raw()) {
			return fmt.Errorf("%s changed meanwhile, so nothing was written: run the command again", d.path)
		}
	}
	for _, d := range p.drafts {
		if err := p.write(d); err != nil {
			return fmt.Errorf("%w\nthe files before it in the diff are done; run the command again for the rest", err)
		}
	}
	return nil
}

func (p *Plan) write(d *draft) error {
	root, dir := p.tree.Root(), path.Dir(d.path)
	if d.after != nil {
		var was []byte
		if d.before != nil {
			was = d.before.Raw()
		}
		return atomicfile.In(p.tree.Dir(), d.path).Edit(was, d.after.Raw())
	}
	err := root.Remove(d.path)
	for ; err == nil && isEmptyFolder(p.tree, dir) && !slices.Contains(p.emptyFolders, dir); dir = path.Dir(dir) {
		err = root.Remove(dir)
	}
	return err
}
