package remember

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/memory/notes"
	"github.com/assay-dev/assay/internal/memory/origin"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// A citation is evidence that has been read.
type citation struct {
	store.Evidence
	secrets []string         // found elsewhere in its file
	openers []store.Evidence // the lines that open the scopes around it
}

// cite reads FILE, FILE:A or FILE:A-B, where FILE is a path from the working directory to a file under the root.
func cite(root *tree.Tree, reference string) (citation, error) {
	name, source, err := splitReference(reference, func(name string) bool { return isFile(root, name) })
	if err == nil {
		source.Path, err = root.Rel(name)
	}
	if err == nil && root.Credentials(source.Path) != tree.NoCredentials { // a link's own name counts too
		err = errCredentials
	}
	if err == nil {
		source.Path, err = root.Real(source.Path)
	}
	if errors.Is(err, tree.ErrOutside) {
		err = fmt.Errorf("%w, %s", err, root.Dir())
	}
	if err != nil {
		return citation{}, err
	}
	c, isTranscript, err := read(root, source, source.Path)
	if err == nil && !isTranscript {
		c.Source.Commit = commitOf(root, c.Evidence)
		for i, opener := range c.openers {
			c.openers[i].Source.Commit = commitOf(root, opener)
		}
	}
	return c, err
}

// citeAnywhere also reads a file that is named outside the root, and records its absolute path.
// A link under the root still cannot lead out of it, since the tree chose its target.
func citeAnywhere(root *tree.Tree, reference string) (citation, error) {
	name, source, err := splitReference(reference, func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && info.Mode().IsRegular()
	})
	if err != nil {
		return citation{}, err
	}
	if _, err := root.Rel(name); !errors.Is(err, tree.ErrOutside) {
		return cite(root, reference)
	}
	if name, err = fspath.Real(name); err != nil {
		return citation{}, err
	}
	folder, err := tree.Open(filepath.Dir(name))
	if err != nil {
		return citation{}, err
	}
	defer folder.Close()
	source.Path = filepath.Base(name)
	c, _, err := read(folder, source, filepath.ToSlash(name))
	return c, err
}

// read copies a source, which is recorded under the given path.
func read(folder *tree.Tree, source store.Source, path string) (c citation, isTranscript bool, err error) {
	if strings.Contains("/"+path, "/"+store.Folder+"/") {
		return c, false, errors.New("a memory store is not evidence: name its memories with --parents")
	}
	if folder.Credentials(source.Path) != tree.NoCredentials || folder.Credentials(path) != tree.NoCredentials {
		return c, false, errCredentials
	}
	if notes.IsNote(path) {
		return c, false, errRecalled
	}
	if c.Evidence, isTranscript, err = origin.ReadTranscript(folder, source); !isTranscript {
		c, err = citeLines(folder, source)
	}
	if err == nil && isTranscript {
		err = refuseCall(folder, c.Source)
	}
	if err == nil && strings.TrimSpace(c.Text) == "" {
		err = errors.New("there is no text there")
	}
	c.Source.Path = path
	for i := range c.openers {
		c.openers[i].Source.Path = path
	}
	return c, isTranscript, err
}

// splitReference leaves From zero for a whole file, whose name may hold a colon.
func splitReference(reference string, exists func(name string) bool) (name string, lines store.Source, err error) {
	colon := strings.LastIndexByte(reference, ':')
	if colon <= len(filepath.VolumeName(reference)) || exists(reference) {
		return reference, lines, nil
	}
	lines.From, lines.To, err = parseLines(reference[colon+1:])
	return reference[:colon], lines, err
}

func isFile(root *tree.Tree, name string) bool {
	path, err := root.Rel(name)
	return err == nil && root.Stat(path) == tree.Regular
}

func parseLines(lines string) (from, to int, err error) {
	first, last, isRange := strings.Cut(lines, "-")
	if !isRange {
		last = first
	}
	from, errFrom := strconv.Atoi(strings.TrimPrefix(first, "L"))
	to, errTo := strconv.Atoi(strings.TrimPrefix(last, "L"))
	if errFrom != nil || errTo != nil || from < 1 || to < from {
		return 0, 0, errors.New("lines are written A or A-B, counted from 1, with A no greater than B")
	}
	return from, to, nil
}

func citeLines(root *tree.Tree, source store.Source) (citation, error) {
	file, err := root.Read(source.Path)
	if err != nil {
		return citation{}, err
	}
	if source.From == 0 {
		source.From, source.To = 1, file.LineCount()
	}
	if source.To > file.LineCount() {
		return citation{}, fmt.Errorf("the file ends at line %d", file.LineCount())
	}
	c := citation{Evidence: store.Evidence{Source: source, Text: store.Storable(file.Lines(source.From, source.To))}}
	// The whole file is scanned, since the middle of a private key does not look like one.
	for _, secret := range mask.Scan(file.Text) {
		if secret.Start < file.LineStart(source.To+1) && secret.End > file.LineStart(source.From) {
			return c, fmt.Errorf("line %d %w", max(file.LineAt(secret.Start), source.From), holdsSecret(secret.Kind))
		}
		c.secrets = append(c.secrets, file.Text[secret.Start:secret.End])
	}
	for _, n := range (match.Place{File: match.NewFile(file), Cited: []match.Range{{From: source.From, To: source.To}}}).Openers() {
		c.openers = append(c.openers, store.Evidence{Source: store.Source{Path: source.Path, From: n, To: n}, Text: store.Storable(file.Line(n))})
	}
	return c, nil
}

// commitOf gives HEAD if the lines read the same there, and "" for work that is not committed.
func commitOf(root *tree.Tree, evidence store.Evidence) string {
	repo := root.Repo()
	if repo == nil {
		return ""
	}
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return ""
	}
	committed, err := root.At(head)
	if err != nil {
		return ""
	}
	file, err := committed.Read(evidence.Source.Path)
	if err != nil || store.Storable(file.Lines(evidence.Source.From, evidence.Source.To)) != evidence.Text {
		return ""
	}
	return head
}
