package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A Root is a folder under audit, with its settings. Paths are from there, with forward slashes.
// Only a file that the user named may lie outside it.
type Root struct {
	Tree   *tree.Tree
	Files  tree.Source // the tree, or the tree with an overlay
	Config config.Config
	Known  Set   // every checker, since the settings may name those that do not run
	Here   Place // where the user stands

	*learnt
}

// learnt is shared by a root and its overlaid copies.
type learnt struct {
	baselines memo.Map[string, config.Baseline]
	facts     memo.Map[reflect.Type, any]
}

// NewRoot reads the settings of a tree, which it takes over and closes if it fails.
func NewRoot(t *tree.Tree, here Place, known Set) (_ *Root, err error) {
	r := &Root{Tree: t, Files: t, Known: known, Here: here, learnt: new(learnt)}
	if r.Config, err = r.SettingsIn(t); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return r, nil
}

// OpenRoot opens a folder, which is absolute. The zero place stands at the root itself.
func OpenRoot(dir string, here Place, known Set) (*Root, error) {
	t, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	if here == (Place{}) {
		here = Place{Dir: t.Dir(), Root: t.Dir()}
	}
	return NewRoot(t, here, known)
}

// Close releases the tree. Nothing was written, so nothing can fail.
func (r *Root) Close() { _ = r.Tree.Close() }

// With gives the root as it would be with some files changed. The settings stay as they are.
func (r *Root) With(changes tree.Overlay) *Root {
	changed := *r
	if len(changes) > 0 {
		changed.Files = tree.Overlaid{Tree: r.Tree, Changes: changes}
	}
	return &changed
}

// OfTree gives what learn makes of the root's tree, without any overlay. It is made once for each type, however many passes ask.
func OfTree[T any](r *Root, learn func(*tree.Tree) T) T {
	facts, _ := r.facts.Of(reflect.TypeFor[T](), func() any { return learn(r.Tree) }).(T)
	return facts
}

// SettingsIn reads the settings among some files, such as those of a commit. With none it gives the defaults.
func (r *Root) SettingsIn(files tree.Source) (config.Config, error) {
	file, err := files.Read(config.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return config.Config{}, nil
	}
	if err != nil {
		return config.Config{}, r.Unreadable(config.FileName, err)
	}
	return r.ParseSettings(file)
}

// ParseSettings reads a version of assay.toml.
func (r *Root) ParseSettings(file *tree.File) (config.Config, error) {
	var tables []config.Section
	for _, c := range r.Known {
		tables = append(tables, c.Settings...)
	}
	settings, err := config.Parse(r.Shown(config.FileName), file.Text, r.Known.Rules(), tables...)
	return settings, masked(err, file)
}

// HideSettings masks the secrets of assay.toml in a text that may quote a part of it.
func (r *Root) HideSettings(text string) string {
	if secrets := OfTree(r, readSettingsSecrets); secrets.Mask != nil {
		text = secrets.Apply(text)
	}
	return mask.Redact(text)
}

// settingsSecrets are found once, since each of thousands of ignores may be quoted.
type settingsSecrets struct{ *mask.Mask }

func readSettingsSecrets(t *tree.Tree) settingsSecrets {
	file, err := t.Read(config.FileName)
	if err != nil {
		return settingsSecrets{}
	}
	return settingsSecrets{mask.New(file.Text)}
}

// ErrEmptyBaseline is the fault of a baseline without even its header.
var ErrEmptyBaseline = errors.New("the baseline is empty: delete it, or run `assay baseline`")

// Baseline reads a baseline, once. If there is none, the error matches fs.ErrNotExist.
func (r *Root) Baseline(path string) (config.Baseline, error) {
	return r.baselines.Get(path, func() (config.Baseline, error) {
		file, err := r.Read(path)
		if err != nil {
			return nil, fmt.Errorf("baseline %w", r.Unreadable(path, err))
		}
		if strings.TrimSpace(file.Text) == "" {
			return nil, fmt.Errorf("%s:1: %w", r.Shown(path), ErrEmptyBaseline)
		}
		entries, err := config.ParseBaseline(r.Shown(path), file.Text)
		return entries, masked(err, file)
	})
}

// masked keeps the secrets of a file out of an error that may quote it.
func masked(err error, file *tree.File) error {
	if err == nil {
		return nil
	}
	return errors.New(mask.Redact(mask.New(file.Text).Apply(err.Error())))
}

// Read returns a file's text.
func (r *Root) Read(path string) (*tree.File, error) {
	if !tree.LeavesRoot(path) {
		return r.Files.Read(path)
	}
	file, err := r.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(path, file)
}

var errNotRegular = errors.New("not a regular file")

// Open opens a file of any size.
func (r *Root) Open(path string) (io.ReadCloser, error) {
	if !tree.LeavesRoot(path) {
		return r.Tree.Open(path)
	}
	return openRegular(r.OSPath(path))
}

func openRegular(osPath string) (*os.File, error) {
	// Opening a pipe would wait for a writer.
	if info, err := os.Stat(osPath); err == nil && !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return os.Open(osPath)
}

// ReadAll decodes a stream as a file, under the same limit.
func ReadAll(path string, r io.Reader) (*tree.File, error) {
	// One byte more than the limit, so that Decode refuses it.
	raw, err := io.ReadAll(io.LimitReader(r, tree.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return tree.Decode(path, raw)
}

// A Destination is a file that a command may write.
type Destination struct {
	Path string // as it is shown
	Dir  string // the folder that the write must not leave
	Name string // under Dir
}

// Destination says how to write a file.
func (r *Root) Destination(path string) Destination {
	shown := mask.Names(r.Shown(path)).Hide(r.Shown(path))
	if tree.LeavesRoot(path) {
		return Destination{shown, filepath.Dir(r.OSPath(path)), filepath.Base(path)}
	}
	return Destination{shown, r.Tree.Dir(), filepath.FromSlash(path)}
}

// An Editable is a file as it was read, for a command that may edit or create it.
type Editable struct {
	Destination
	File *tree.File // nil if there is none
	Err  error      // why one that exists could not be read
}

// Editable reads a file that need not exist.
func (r *Root) Editable(path string) Editable {
	e := Editable{Destination: r.Destination(path)}
	if e.File, e.Err = r.Read(path); errors.Is(e.Err, fs.ErrNotExist) {
		e.Err = nil
	}
	return e
}

// Text gives the file's text, which is empty if there is no file.
func (e Editable) Text() string {
	if e.File == nil {
		return ""
	}
	return e.File.Text
}
