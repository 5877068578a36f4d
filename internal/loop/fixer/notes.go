package fixer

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

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

// NotesFile is where a fixer answers, at the top of its copy.
const NotesFile = "assay-notes.toml"

const (
	notesVersion = 1
	maxNotesSize = 1 << 20
)

// Notes are what a fixer says beside its edits. Their text is untrusted, and holds no recognisable secret.
type Notes struct {
	Version     int          `toml:"version"`
	Withdrawals []Withdrawal `toml:"withdraw"`
	Suggestions []Suggestion `toml:"suggest"`
	Problems    []string     `toml:"-"` // why the file, or an entry, was ignored
}

// A Withdrawal gives up a claim openly. It has an ID, or a Path and a Claim.
type Withdrawal struct {
	ID     string `toml:"id"`   // of a defect in the task
	Path   string `toml:"path"` // from the audited folder
	Claim  string `toml:"claim"`
	Reason string `toml:"reason"`
}

// A Suggestion is a change to a rule or agent file, for a person to approve.
type Suggestion struct {
	Target     string `toml:"target"`
	Finding    string `toml:"finding"`
	Anchor     string `toml:"anchor"`
	Fix        string `toml:"fix"`
	Patch      string `toml:"patch"`    // a unified diff of Target; may be empty
	Severity   string `toml:"severity"` // high, med or low
	Structural bool   `toml:"structural"`
}

// TakeNotes reads the fixer's notes and removes them from the copy. Notes that
// cannot be understood are Problems; the error is for a file that cannot be removed.
func TakeNotes(copyDir string) (Notes, error) {
	file := filepath.Join(copyDir, NotesFile)
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return Notes{}, nil
	} else if err != nil {
		return Notes{}, err
	}
	notes, err := readNotes(file, info)
	if err != nil {
		notes = Notes{Problems: []string{mask.Redact(NotesFile + " was ignored: " + err.Error())}}
	}
	return notes, os.RemoveAll(file)
}

func readNotes(file string, info fs.FileInfo) (notes Notes, err error) {
	switch {
	case !info.Mode().IsRegular():
		return notes, errors.New("it is not an ordinary file")
	case info.Size() > maxNotesSize:
		return notes, errors.New("it is larger than 1 MiB")
	}
	raw, err := os.ReadFile(file)
	if err != nil {
		return notes, errors.Unwrap(err)
	}
	text, err := tree.Decode(NotesFile, raw)
	if err != nil {
		return notes, err
	}
	err = toml.NewDecoder(strings.NewReader(text.Text)).DisallowUnknownFields().Decode(&notes)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, key := range unknown.Errors {
			notes.problem("the key %s is unknown", mask.Redact(strings.Join(key.Key(), ".")))
		}
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return notes, fmt.Errorf("line %d: %w", line, err)
	} else if err != nil {
		return notes, err
	}
	if notes.Version > notesVersion {
		return notes, fmt.Errorf("it has version %d, and this assay reads version %d", notes.Version, notesVersion)
	}
	notes.tidy()
	return notes, nil
}

func (n *Notes) problem(format string, args ...any) {
	n.Problems = append(n.Problems, NotesFile+": "+fmt.Sprintf(format, args...))
}

// tidy drops the entries that are incomplete, and cleans the others.
func (n *Notes) tidy() {
	withdrawals, suggestions := n.Withdrawals, n.Suggestions
	n.Withdrawals, n.Suggestions = nil, nil
	for i, w := range withdrawals {
		toOneLine(&w.ID, &w.Path, &w.Claim, &w.Reason)
		if w.Reason == "" || w.ID == "" && (w.Path == "" || w.Claim == "") {
			n.problem("withdrawal %d was ignored: it needs a reason, and an id or a path and a claim", i+1)
			continue
		}
		if w.Path != "" {
			w.Path = path.Clean(filepath.ToSlash(w.Path))
		}
		n.Withdrawals = append(n.Withdrawals, w)
	}
	for i, s := range suggestions {
		toOneLine(&s.Target, &s.Finding, &s.Anchor, &s.Fix, &s.Severity)
		if s.Severity = cmp.Or(strings.ToLower(s.Severity), "med"); s.Severity == "medium" {
			s.Severity = "med"
		}
		switch {
		case s.Target == "" || s.Fix == "" && s.Patch == "":
			n.problem("suggestion %d was ignored: it needs a target, and a fix or a patch", i+1)
		case !slices.Contains([]string{"high", "med", "low"}, s.Severity):
			n.problem("suggestion %d was ignored: its severity must be high, med or low", i+1)
		case mask.Redact(s.Patch) != s.Patch:
			n.problem("suggestion %d was ignored: its patch holds a secret", i+1)
		default:
			n.Suggestions = append(n.Suggestions, s)
		}
	}
}

func toOneLine(texts ...*string) {
	for _, text := range texts {
		*text = wording.OneLine(mask.Redact(*text))
	}
}
