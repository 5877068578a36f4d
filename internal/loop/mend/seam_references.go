package mend

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
)

// repoint gives the edits that make a document name the catalog in place of the fork.
func (f fork) repoint(doc *run.Doc) (edits []tree.Edit, err error) {
	text, base := doc.File.Text, path.Base(f.file.Name)
	anchors := f.anchorsIn(doc)
	if line := f.namedInBraces(doc, anchors); line > 0 {
		return nil, fmt.Errorf("%s:%d names it in braces with other files", doc.Name, line)
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	for from := 0; ; {
		at := strings.Index(text[from:], stem)
		if at < 0 {
			return edits, nil
		}
		start, end := pathAround(text, from+at, from+at+len(stem))
		from = end
		written := text[start:end]
		if name := path.Base(written); name != base && (name != stem || name == written) {
			continue
		}
		var anchor *run.Anchor
		if i := slices.IndexFunc(anchors, func(a run.Anchor) bool { return a.Start < end && start < a.End }); i >= 0 {
			anchor = &anchors[i]
		}
		link := strings.HasSuffix(text[:start], "](") || strings.HasSuffix(text[:start], "]: ")
		if now := f.renamed(doc, path.Join(path.Dir(written), base), anchor, link); now != "" {
			edits = append(edits, tree.Edit{Start: start, End: end, New: now})
		}
	}
}

// pathAround widens a span to the whole path, without a sentence's full stop.
func pathAround(text string, start, end int) (int, int) {
	inPath := func(c byte) bool {
		return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || strings.IndexByte("._-/", c) >= 0
	}
	for start > 0 && inPath(text[start-1]) {
		start--
	}
	least := end
	for end < len(text) && inPath(text[end]) {
		end++
	}
	for end > least && text[end-1] == '.' {
		end--
	}
	return start, end
}

// renamed gives what to write for a path, in the same style, or "" if it is not the fork's.
func (f fork) renamed(doc *run.Doc, written string, anchor *run.Anchor, link bool) string {
	short := strings.TrimPrefix(f.shared, run.DimensionsDir+"/")
	artifact := strings.TrimPrefix(f.file.Name, f.dimension.Dir+"/")
	if path.Join(path.Dir(doc.Name), written) == f.file.Name && (link || strings.HasPrefix(written, "../")) {
		relative, _ := filepath.Rel(path.Dir(doc.Name), f.shared) // both are from the run's folder
		return filepath.ToSlash(relative)
	}
	if folder, ok := strings.CutSuffix(written, "/"+artifact); ok {
		above, name := path.Split(folder)
		switch {
		case f.run.Dimension(name) != f.dimension, strings.HasPrefix(above, "//"):
			return ""
		case above == "" && anchor != nil:
			return name + ": " + short // the claim keeps its dimension
		}
		return above + short
	}
	if link || written != artifact && written != path.Base(artifact) || !f.meant(doc, written, anchor) {
		return ""
	}
	return short
}

// meant decides whose file a path with no dimension in it is.
func (f fork) meant(doc *run.Doc, written string, anchor *run.Anchor) bool {
	if anchor != nil && anchor.Dimensions != nil && !anchor.Guessed {
		return slices.Contains(anchor.Dimensions, f.dimension.Name)
	}
	return path.Dir(doc.Name) == f.dimension.Dir || !slices.ContainsFunc(f.run.Files, func(other *run.File) bool {
		return other != f.file && strings.HasSuffix(other.Name, "/"+written)
	})
}

func (f fork) anchorsIn(doc *run.Doc) (anchors []run.Anchor) {
	for _, rollup := range slices.Concat(f.run.Claims.Rollups, f.run.Claims.Cartography) {
		if rollup.Name != doc.Name {
			continue
		}
		for _, claim := range rollup.Claims {
			for _, anchor := range claim.Anchors {
				if anchor.NamesFile() {
					anchors = append(anchors, anchor)
				}
			}
		}
	}
	return anchors
}

// namedInBraces gives the line of a reference such as raw/{a,b}.md that takes in the fork, or 0.
func (f fork) namedInBraces(doc *run.Doc, anchors []run.Anchor) int {
	for _, anchor := range anchors {
		if names := token.ExpandBraces(anchor.Artifact); len(names) > 1 && slices.ContainsFunc(names, func(name string) bool {
			return strings.HasSuffix(f.file.Name, "/"+name) && f.meant(doc, name, &anchor)
		}) {
			return anchor.Line
		}
	}
	if summary := f.dimension.Summary; summary != nil && summary.Name == doc.Name {
		for _, artifact := range summary.Artifacts {
			if artifact.Path == f.file.Path && strings.Contains(doc.File.Text[artifact.Start:artifact.End], "{") {
				return artifact.Line
			}
		}
	}
	return 0
}
