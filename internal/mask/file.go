package mask

import (
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/read/tree"
)

// A FileMask says what may be shown of one file. It does its work when it is first asked.
type FileMask struct {
	kind    func() tree.Credentials
	secrets func() *Mask
	shown   func() (*tree.File, []string) // the file without the values that its kind makes secret, and those values
}

// ForFile returns the mask through which all of a file is quoted.
func ForFile(file *tree.File) *FileMask { return newFileMask(file, file.Credentials) }

// ForKind is ForFile for a file whose kind is known already.
func ForKind(file *tree.File, kind tree.Credentials) *FileMask {
	return newFileMask(file, func() tree.Credentials { return kind })
}

// ForCopy is ForFile for some lines that were once copied from a file of the given kind.
func ForCopy(path, text string, kind tree.Credentials) *FileMask {
	if kind != tree.NoCredentials {
		kind = tree.BareCredentials // the lines may begin inside a value, so nothing in them is surely a key
	}
	return ForKind(&tree.File{Path: path, Text: text}, kind)
}

func newFileMask(file *tree.File, kind func() tree.Credentials) *FileMask {
	return &FileMask{
		kind:    kind,
		secrets: sync.OnceValue(func() *Mask { return New(file.Text) }),
		shown: sync.OnceValues(func() (*tree.File, []string) {
			kind := kind()
			if kind == tree.NoCredentials {
				return file, nil
			}
			text, values := withoutValues(file.Text, kind)
			// The path is shown in any case.
			values = slices.DeleteFunc(values, func(value string) bool { return strings.Contains(file.Path, value) })
			return &tree.File{Path: file.Path, Text: text}, values
		}),
	}
}

// Text returns all of the file.
func (f *FileMask) Text() string {
	shown, _ := f.shown()
	return f.secrets().Apply(shown.Text)
}

// Line returns a line of the file. Only the whole file shows every secret for what it is: a table's header may be far above.
func (f *FileMask) Line(n int) string {
	shown, _ := f.shown()
	return f.secrets().Apply(withoutNumericPassword(shown.Line(n)))
}

// Value returns a value that the file gives to a name, however short it is.
func (f *FileMask) Value(name, value string) string {
	if f.kind() != tree.NoCredentials || isNumericPassword(name, value) {
		return marker
	}
	return f.secrets().Apply(value)
}

// Subject is that of a Mask which knows the file's secrets.
func (f *FileMask) Subject(text string) string { return f.secrets().Subject(text) }

// Apply hides the file's secrets in a text that speaks of it.
func (f *FileMask) Apply(text string) string { return f.secrets().WithValues(f).Apply(text) }

// WithValues returns a mask that also knows the values in a file of credentials, for a claim that repeats one.
func (m *Mask) WithValues(f *FileMask) *Mask {
	if _, values := f.shown(); len(values) > 0 {
		return &Mask{parent: m, values: values}
	}
	return m
}

// ScanCredentials is Scan for a file of the given kind. In one of credentials a value is a secret by its key, whatever it looks like.
func ScanCredentials(text string, kind tree.Credentials) []Match {
	matches := Scan(text)
	if kind == tree.NoCredentials {
		return matches
	}
	for _, one := range settingsIn(text, kind) {
		afterKey := max(strings.Index(text, one.key), 0) + len(one.key)
		at := strings.Index(text[afterKey:], one.value)
		found := Match{Secret{Class: Password, Sure: true, Kind: "password"}, afterKey + at, afterKey + at + len(one.value)}
		overlaps := func(m Match) bool { return m.Start < found.End && found.Start < m.End }
		if one.secret && at >= 0 && !placeholder(one.value) && !slices.ContainsFunc(matches, overlaps) {
			matches = append(matches, found)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	return matches
}
