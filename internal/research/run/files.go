package run

import (
	"errors"
	"path"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
)

func (r *Run) readFiles(paths []string) {
	for _, at := range paths {
		name := strings.TrimPrefix(at, r.Dir+"/")
		file := &File{Path: at, Name: name}
		r.Files = append(r.Files, file)
		file.Text, file.Err = r.Source.Read(at)
		binary := errors.Is(file.Err, tree.ErrBinary)
		file.Own = own.IsState(name) || file.Text != nil && own.Is(file.Text.Text)
		switch {
		case file.Err == nil:
			file.Empty = strings.TrimSpace(file.Text.Text) == "" || strings.Contains(name, "/raw/") && isOnlyFrame(file.Text.Text)
			file.Image = strings.EqualFold(path.Ext(name), ".svg") && strings.Contains(file.Text.Text, "<svg")
		case isImageName(name) && (binary || errors.Is(file.Err, tree.ErrNotFetched)):
			file.Image = true
		case !binary || markdown.IsDocument(name) || path.Ext(name) == ".json":
			r.unreadable(file, file.Err.Error())
		}
		if file.Image {
			r.Images = append(r.Images, file)
		}
		if file.Text != nil && markdown.IsDocument(name) && strings.HasPrefix(name, DimensionsDir+"/") {
			file.Headers = headersOf(file)
		}
	}
	r.Shared = r.Under(SharedDir)
	for _, file := range r.Shared {
		if file.Text != nil {
			file.Sources = r.sharedSources(file)
		}
	}
}

func isImageName(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".svg":
		return true
	}
	return false
}

func (f *File) place(start, end int) Place {
	return Place{Path: f.Path, Line: f.Text.LineAt(start), Start: start, End: end}
}

// headersOf finds the comments that name a source. Raw files are large, so it does not parse them.
func headersOf(file *File) (headers []Header) {
	text := file.Text.Text
	for at := 0; ; {
		open := strings.Index(text[at:], "<!--")
		if open < 0 {
			return headers
		}
		open += at
		inside, _, closed := strings.Cut(text[open+len("<!--"):], "-->")
		if !closed {
			return headers
		}
		at = open + len("<!--") + len(inside) + len("-->")
		inside = oneLine(inside)
		header := Header{Place: file.place(open, at),
			Source: sourceIn(inside)}
		if header.Source != "" {
			headers = append(headers, header)
		}
	}
}

func sourceIn(header string) string {
	for _, key := range []string{"source:", "sources:"} {
		if _, value, found := strings.Cut(" "+header, " "+key); found {
			for _, next := range []string{"·", " captured_at:", " method:", " source:"} {
				value, _, _ = strings.Cut(value, next)
			}
			return strings.Trim(value, " ,;|")
		}
	}
	return ""
}

func (r *Run) sharedSources(file *File) (sources []Value) {
	var fence markdown.Fence
	at := 0
	for line := range strings.Lines(file.Text.Text) {
		start := at
		at += len(line)
		if fence.Next(line) != markdown.Outside || !strings.HasPrefix(line, "#") {
			continue
		}
		if rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimLeft(line, "# `*")), "source:"); ok {
			name := r.dimensionIn(rest)
			sources = append(sources, Value{Place: file.place(start, at), Set: true, Text: name})
		}
	}
	return sources
}
