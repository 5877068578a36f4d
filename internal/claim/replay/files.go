// Package replay rebuilds what a session's files held, as far as its transcript shows: from what the agent read,
// what its tools wrote, and what its shell commands did. It opens no file.
package replay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/transcript"
)

// Files follows some files through a session's steps, each of which has a number.
type Files struct {
	// Wanted, if set, limits them.
	Wanted func(path string) bool
	All    []*File
}

// A File is what is known of one path since the last call of Settle.
type File struct {
	Path    string
	Pieces  []*Piece
	Writes  []Write
	Created bool
	Removed bool
	MovedTo string
	Blind   bool // it was also changed in a way that the transcript does not show
}

// A Piece is some lines of a file, as they were and as they are.
type Piece struct {
	Before, After string
	First         int  // the number of its first line, or 0
	Whole         bool // it is all of the file
}

// A Write is one change to a file.
type Write struct {
	At       int
	Old, New string
}

func (fs *Files) file(path string) *File {
	if fs.Wanted != nil && !fs.Wanted(path) {
		return &File{}
	}
	if at := slices.IndexFunc(fs.All, func(f *File) bool { return f.Path == path }); at >= 0 {
		return fs.All[at]
	}
	fs.All = append(fs.All, &File{Path: path})
	return fs.All[len(fs.All)-1]
}

// Settle takes the files as they are for the state from which changes count.
func (fs *Files) Settle() {
	for _, f := range fs.All {
		if f.Blind || f.Removed {
			f.Pieces = nil
		}
		for _, p := range f.Pieces {
			p.Before = p.After
		}
		*f = File{Path: f.Path, Pieces: f.Pieces}
	}
}

// Look takes what a tool for reading gave, with or without numbers before its lines. entire says that all of the file was asked for.
func (fs *Files) Look(path, output string, entire bool) {
	// A tool cuts a long file short, and does not always say so.
	const mostLines = 1500
	entire = entire && strings.Count(output, "\n") < mostLines && !strings.Contains(output, "truncated")
	var text strings.Builder
	first, next := 0, 0
	for line := range strings.Lines(output) {
		digits := strings.TrimLeft(line, " ")
		rest := strings.TrimLeft(digits, "0123456789")
		n, _ := strconv.Atoi(digits[:len(digits)-len(rest)])
		at := slices.IndexFunc(afterNumber, func(mark string) bool { return strings.HasPrefix(rest, mark) })
		switch {
		case n > 0 && at >= 0 && (first == 0 || n == next):
			if next = n + 1; first == 0 {
				first = n
			}
			text.WriteString(rest[len(afterNumber[at]):])
		case n == next && first > 0 && strings.Trim(rest, ".:\r\n") == "":
			next++
			text.WriteString("\n")
		}
	}
	switch f := fs.file(path); {
	case first > 0:
		f.see(text.String(), first, entire && first == 1)
	case entire && strings.Count(output, "\n") > 1: // one line may be a notice, such as that the file has not changed
		f.see(output, 1, true)
	default:
		f.see(output, 0, false)
	}
}

var afterNumber = []string{"\t", "→", ": ", "| ", ". "}

// see takes lines of the file as it is now.
func (f *File) see(text string, first int, whole bool) {
	if text == "" || slices.ContainsFunc(f.Pieces, func(p *Piece) bool {
		return strings.Contains(p.After, strings.TrimRight(text, "\n")) && (p.First > 0 || first == 0) && (p.Whole || !whole || p.Before != p.After)
	}) {
		return
	}
	const mostPieces = 32
	f.Pieces = slices.DeleteFunc(f.Pieces, func(p *Piece) bool {
		return p.Before == p.After && (whole || p.Whole || len(f.Pieces) > mostPieces || strings.Contains(text, p.After))
	})
	f.Pieces = append(f.Pieces, &Piece{text, text, first, whole})
}

// Edit takes an edit that succeeded.
func (fs *Files) Edit(at int, e transcript.Edit, created bool) {
	f := fs.file(e.Path)
	switch {
	case e.Removed:
		f.remove(at)
	case e.From != "":
		fs.move(at, e.From, e.Path)
	case e.Whole:
		f.write(at, e.New, created)
	case len(e.Hunks) == 0:
		f.replace(at, e.Old, e.New, e.Everywhere)
	}
	for _, h := range e.Hunks {
		if h.Heading != "" && f.holding(h.Old) == nil && !strings.Contains(h.Old, h.Heading) {
			h.Old, h.New = h.Heading+"\n"+h.Old, h.Heading+"\n"+h.New
		}
		f.replace(at, h.Old, h.New, false)
	}
}

// holding gives the piece in which an edit falls. One that has changed comes first, so that an edit that is undone leaves no trace.
func (f *File) holding(old string) (found *Piece) {
	for _, p := range f.Pieces {
		if old != "" && strings.Contains(p.After, old) && (found == nil || found.Before == found.After) {
			found = p
		}
	}
	return found
}

func (f *File) replace(at int, old, updated string, everywhere bool) {
	f.Writes = append(f.Writes, Write{at, old, updated})
	times := 1
	if everywhere {
		times = -1
	}
	p := f.holding(old)
	if p == nil || p.Before == p.After {
		// The edit may take in all that an earlier one wrote.
		for _, inner := range f.Pieces {
			if inner.Before != inner.After && inner.After != "" && !inner.Whole && strings.Contains(old, inner.After) {
				p = inner
				*p = Piece{Before: strings.Replace(old, inner.After, inner.Before, 1), After: old}
				break
			}
		}
	}
	if p == nil {
		p = &Piece{Before: old, After: old}
		f.Pieces = append(f.Pieces, p)
	}
	p.After = strings.Replace(p.After, old, updated, times)
	if everywhere || strings.Count(old, "\n") != strings.Count(updated, "\n") {
		f.loseNumbers(p)
	}
	// What was read of the same place is out of date.
	f.Pieces = slices.DeleteFunc(f.Pieces, func(other *Piece) bool {
		return other != p && other.Before == other.After && old != "" && strings.Contains(other.After, old)
	})
}

// loseNumbers forgets where the other pieces stand, once one has grown or shrunk.
func (f *File) loseNumbers(changed *Piece) {
	for _, p := range f.Pieces {
		if p != changed && (changed.First == 0 || p.First >= changed.First) {
			p.First = 0
		}
	}
}

// start gives the piece that the file starts with, or nil.
func (f *File) start() (found *Piece) {
	for _, p := range f.Pieces {
		if (p.First == 1 || p.Whole || p.First == 0 && len(f.Pieces) == 1) && (found == nil || len(p.Before) > len(found.Before)) {
			found = p
		}
	}
	return found
}

func (f *File) write(at int, text string, created bool) {
	p := &Piece{After: text, First: 1, Whole: true}
	old := ""
	switch known := f.start(); {
	case known != nil:
		p.Before, old = known.Before, known.After
	case created && !f.Removed:
		f.Created = true
	default:
		// Without the earlier text, nothing can be said to have been added.
		p.Before, f.Blind = text, true
	}
	f.Pieces, f.Removed, f.Writes = []*Piece{p}, false, append(f.Writes, Write{at, old, text})
}

func (f *File) appendText(at int, text string) {
	f.Writes = append(f.Writes, Write{at, "", text})
	if p := f.start(); p != nil && p.Whole {
		p.After += text
	} else {
		f.Pieces = append(f.Pieces, &Piece{After: text})
	}
}

func (f *File) remove(at int) {
	old := ""
	for _, p := range f.Pieces {
		old, p.After = old+p.After, ""
	}
	f.Removed, f.Writes = true, append(f.Writes, Write{at, old, ""})
}

func (fs *Files) move(at int, from, to string) {
	source, target := fs.file(from), fs.file(to)
	if target.MovedTo == from || target.Removed && len(source.Pieces) == 0 {
		target.restore() // it was put aside, and is back
	} else if p := source.start(); p != nil && p.After != "" {
		target.write(at, p.After, true)
	} else {
		target.blind(at)
	}
	source.remove(at)
	source.MovedTo = to
}

func (f *File) blind(at int) { f.Blind, f.Writes = true, append(f.Writes, Write{At: at}) }

// restore puts a file back as it was.
func (f *File) restore() {
	for _, p := range f.Pieces {
		p.After = p.Before
	}
	*f = File{Path: f.Path, Pieces: f.Pieces}
}

// When gives the last step that added a line, or else removed it, or else the last that wrote to the file.
func (f *File) When(added, gone string) int {
	for _, w := range slices.Backward(f.Writes) {
		if added != "" && strings.Count(w.New, added) > strings.Count(w.Old, added) || added == "" && gone != "" && strings.Count(w.Old, gone) > strings.Count(w.New, gone) {
			return w.At
		}
	}
	if len(f.Writes) == 0 {
		return -1
	}
	return f.Writes[len(f.Writes)-1].At
}
