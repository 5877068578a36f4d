// Package secret reports the secrets in what agents write.
//
// Package mask knows what a secret looks like. This one decides where to look, which is not the
// source tree: that is a secret scanner's job. It looks at what an agent's work adds and shares.
package secret

import (
	"context"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/wording"
)

const family = "secret"

// Checker searches the documents, the data files that they cite, the other files that were named, and the names of files.
var Checker = &check.Checker{
	Name: family, Rules: rules[:], Needs: []*check.Checker{cite.Checker},
	Documents: true, AnyText: true, Run: search,
	MayReport: func(p *check.Pass, path string) bool {
		return markdown.IsDocument(path) || IsData(path) && !p.WholeRoot() // a document that was not checked may cite it
	},
}

// An Audit counts the files searched and the secrets found, suppressed or not.
type Audit struct {
	Files int `json:"files"`
	Found int `json:"found"`
}

func search(_ context.Context, p *check.Pass) (check.Result, error) {
	citations, inNames := check.ResultOf[*cite.Audit](p.Results), searchNames(p)
	if citations == nil && len(p.Texts)+len(inNames) == 0 {
		return nil, nil
	}
	p.Report(inNames...)
	a := &Audit{Found: len(inNames)}

	docs := p.Documents()
	paths := slices.Concat(citedData(p, citations), p.Texts)
	found, errs := make([][]mask.Sighting, len(paths)+len(docs)), make([]error, len(paths)+len(docs))
	parallel.Each(len(found), func(i int) {
		if i < len(paths) {
			found[i], errs[i] = searchFile(p, paths[i])
		} else {
			found[i] = mask.Locate(docs[i-len(paths)])
		}
	})
	for _, doc := range docs {
		paths = append(paths, doc.Path)
	}
	for i, path := range paths {
		if errs[i] != nil {
			p.Skip(path, "not searched for secrets: "+check.Cause(errs[i]))
			continue
		}
		p.Cover(family, path)
		for _, sighting := range found[i] {
			p.Report(findingOf(sighting))
		}
		a.Files++
		a.Found += len(found[i])
	}
	p.OnNew = append(p.OnNew, func(f *finding.Finding) {
		if finding.Family(f.Rule) != family {
			return
		}
		if a.Found++; !p.Covered[check.Coverage{Rules: family, Path: f.Path}] {
			p.Cover(family, f.Path)
			a.Files++
		}
	})
	return a, nil
}

// searchFile reads a file that was named as a stream, since it may be of any size.
func searchFile(p *check.Pass, path string) (found []mask.Sighting, err error) {
	if !p.Written && slices.ContainsFunc(p.Targets, func(t check.Target) bool { return t.Path == path }) {
		err = p.ReadText(path, func(text io.Reader) (err error) {
			found, err = mask.LocateStream(path, text)
			return err
		})
		return found, err
	}
	file, err := p.Read(path)
	if err != nil {
		return nil, err
	}
	return mask.Locate(file), nil
}

// searchNames searches the names of the files that the run covers, whatever is in them.
func searchNames(p *check.Pass) []finding.Finding {
	var paths []string
	for _, t := range p.Targets {
		if !t.IsDir {
			paths = append(paths, t.Path)
			continue
		}
		files, _ := p.List(t.Path) // the driver has listed it already
		paths = append(paths, slices.DeleteFunc(slices.Clone(files), p.Excluded)...)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(findingsInNames(paths), func(f finding.Finding) bool { return !p.Affected(f.Path) })
}

// citedData lists the cited data files that nobody else searches.
func citedData(p *check.Pass, citations *cite.Audit) (paths []string) {
	if citations == nil {
		return nil
	}
	// An ignored document that the user named is an agent's output, and its captures are ignored with it.
	ofIgnored := map[string]bool{}
	for _, doc := range p.Documents() {
		from := doc.Path
		for _, path := range citations.CitedBy(from) {
			if !IsData(path) {
				continue
			}
			if target, err := p.Tree.Real(path); err == nil {
				ofIgnored[target] = ofIgnored[target] || isCapture(target) && !tree.LeavesRoot(from) && !p.Tracked(from)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(ofIgnored)) {
		switch exists := p.Tree.Stat(path) == tree.Regular; {
		case p.Admitted[path] != nil, p.Owned(path), slices.Contains(p.Texts, path), p.Excluded(path):
		case p.Written && markdown.IsDocument(path): // it is checked in its own right, with its own suppressions
		case p.Listed(path), ofIgnored[path] && exists:
			paths = append(paths, path)
		case exists:
			// A developer's own .env is where a secret belongs.
			p.Skip(path, "not searched for secrets: ignored by git")
		}
	}
	return paths
}

// IsData tells captures, logs and settings from source code, which is a secret scanner's job.
func IsData(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch path.Ext(name) {
	case ".json", ".jsonl", ".ndjson", ".jsonc", ".json5", ".har", ".csv", ".tsv", ".yaml", ".yml", ".toml", ".xml",
		".txt", ".text", ".log", ".out", ".env", ".ini", ".cfg", ".conf", ".properties", ".pem", ".key",
		".html", ".htm", ".mhtml", ".http", ".headers", ".eml", ".rst", ".adoc", ".ipynb":
		return true
	}
	return strings.HasPrefix(name, ".env.") || markdown.IsDocument(file)
}

// isCapture tells a record of what happened from settings and key files, where a secret belongs.
func isCapture(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".har", ".jsonl", ".ndjson", ".csv", ".tsv", ".log", ".out", ".html", ".htm", ".mhtml", ".http", ".headers", ".eml":
		return true
	}
	return false
}

// Summary implements check.Result.
func (a *Audit) Summary() any { return a }

// Line implements check.Result.
func (a *Audit) Line(*check.Report) string {
	return wording.Plural(a.Found, "secret") + " in " + wording.Plural(a.Files, "file")
}

// Tallies counts files. A secret that is not listed cannot be traced to one, so it counts as a file of its own.
func (a *Audit) Tallies(r *check.Report) []check.Tally {
	files, unlisted := map[string]bool{}, a.Found
	for _, f := range r.Findings {
		if finding.Family(f.Rule) == family {
			files[f.Path] = true
			unlisted--
		}
	}
	failed := min(len(files)+max(unlisted, 0), a.Files)
	return []check.Tally{{Name: "Files searched for secrets", About: wording.Plural(a.Found, "secret") + " found", Of: check.Files, Held: a.Files - failed, Failed: failed}}
}

// Merge implements check.Result.
func (a *Audit) Merge(earlier check.Result) {
	if e, ok := earlier.(*Audit); ok {
		a.Files, a.Found = a.Files+e.Files, a.Found+e.Found
	}
}
