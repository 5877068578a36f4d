package txn

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A Kind says what stands at a path.
type Kind string

// The kinds. No version holds a pipe, socket or device.
const (
	Absent  Kind = ""
	File    Kind = "file"
	Folder  Kind = "folder"
	Link    Kind = "link"
	special Kind = "special"
)

const modeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// An Entry is one path of a version. Equal entries have equal contents.
type Entry struct {
	Path   string // relative, with forward slashes
	Kind   Kind
	Mode   fs.FileMode
	Size   int64  // of a file
	Digest string // of a file: SHA-256, in hex
	Target string // of a link
}

// A Version is a folder at one moment. It never changes, and can be read until its workspace is closed.
// It leaves out .git, .assay, node_modules, other repositories, what git ignores, and the user's special and unreadable files.
type Version struct {
	ID      string  // equal for equal entries
	Entries []Entry // sorted by path
}

func newVersion(entries []Entry) *Version {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	sum := sha256.New()
	for _, e := range entries {
		fmt.Fprintf(sum, "%s\x00%s\x00%d\x00%s%s\x00", e.Path, e.Kind, uint32(e.Mode), e.Digest, e.Target)
	}
	return &Version{ID: hex.EncodeToString(sum.Sum(nil)), Entries: entries}
}

func (v *Version) search(name string) (int, bool) {
	return slices.BinarySearchFunc(v.Entries, name, func(e Entry, name string) int { return strings.Compare(e.Path, name) })
}

// Find gives the entry at a path, whose Kind is Absent if there is none.
func (v *Version) Find(name string) Entry {
	if at, found := v.search(name); found {
		return v.Entries[at]
	}
	return Entry{Path: name}
}

// A Change is a path that differs between two versions. A side that lacks it is Absent.
type Change struct {
	Path     string
	Old, New Entry
}

// Diff lists the files, folders and links that differ in content or mode, sorted by path.
func Diff(a, b *Version) (changes []Change) {
	before, after := a.Entries, b.Entries
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].Path < after[0].Path:
			changes = append(changes, Change{before[0].Path, before[0], Entry{Path: before[0].Path}})
			before = before[1:]
		case len(before) == 0 || after[0].Path < before[0].Path:
			changes = append(changes, Change{after[0].Path, Entry{Path: after[0].Path}, after[0]})
			after = after[1:]
		default:
			if before[0] != after[0] {
				changes = append(changes, Change{before[0].Path, before[0], after[0]})
			}
			before, after = before[1:], after[1:]
		}
	}
	return changes
}

func reversed(changes []Change) []Change {
	back := make([]Change, len(changes))
	for i, c := range changes {
		back[i] = Change{c.Path, c.New, c.Old}
	}
	return back
}

// Read gives a file's content in a version. The error is fs.ErrNotExist if it has no file there.
func (w *Workspace) Read(v *Version, name string) ([]byte, error) {
	entry := v.Find(name)
	if entry.Kind != File {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	return w.objects.read(entry.Digest)
}

// Taking gives a version like v in which some files are as another version has them, or are gone if it lacks them.
// It fails where one version has a file and the other a folder.
func (v *Version) Taking(other *Version, names []string) (*Version, bool) {
	taken := map[string]Entry{}
	for _, name := range names {
		if taken[name] = other.Find(name); taken[name].Kind == Folder || v.Find(name).Kind == Folder {
			return nil, false
		}
		for dir := path.Dir(name); dir != "." && taken[name].Kind != Absent; dir = path.Dir(dir) {
			switch v.Find(dir).Kind {
			case Absent:
				taken[dir] = other.Find(dir)
			case Folder:
			default:
				return nil, false
			}
		}
	}
	entries := slices.DeleteFunc(slices.Clone(v.Entries), func(e Entry) bool { return taken[e.Path].Path != "" })
	for _, e := range taken {
		if e.Kind != Absent {
			entries = append(entries, e)
		}
	}
	return newVersion(entries), true
}

// With gives a version like v in which one file has this content. A file that exists keeps its mode.
func (w *Workspace) With(v *Version, name string, content []byte) (*Version, error) {
	if !writablePath(name) {
		return nil, fmt.Errorf("%q is not a path that may be written in the folder", name)
	}
	entries := slices.Clone(v.Entries)
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		switch kind := v.Find(dir).Kind; kind {
		case Absent:
			entries = append(entries, Entry{Path: dir, Kind: Folder, Mode: nativeMode(Folder, 0o755)})
		case Folder:
		default:
			return nil, fmt.Errorf("cannot write %s: %s is a %s", name, dir, kind)
		}
	}
	at, found := v.search(name)
	if !found {
		at, entries = len(entries), append(entries, Entry{Path: name, Kind: File, Mode: nativeMode(File, 0o644)})
	}
	if entries[at].Kind != File {
		return nil, fmt.Errorf("cannot write %s: it is a %s", name, entries[at].Kind)
	}
	digest, err := w.objects.put(content)
	if err != nil {
		return nil, explain(err)
	}
	entries[at].Digest, entries[at].Size = digest, int64(len(content))
	return newVersion(entries), nil
}
