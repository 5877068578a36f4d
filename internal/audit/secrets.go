package audit

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

const secretFamily = "secret"

// SecretSummary counts the files searched and the secrets found, suppressed or not.
type SecretSummary struct {
	Files int `json:"files"`
	Found int `json:"found"`
}

// checkSecrets searches the documents, the data files that they cite, and the other files that were named.
func (s *scope) checkSecrets() {
	paths := slices.Concat(s.citedData(), s.runProse, s.secretsOnly)
	files := make([]*tree.File, len(paths)+len(s.documents))
	for _, doc := range s.documents {
		files[len(paths)] = doc.File
		paths = append(paths, doc.File.Path)
	}
	found := make([][]finding.Finding, len(paths))
	errs := make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		if slices.Contains(s.secretsOnly, paths[i]) {
			found[i], errs[i] = s.streamSecrets(paths[i])
			return
		}
		if files[i] == nil {
			files[i], errs[i] = s.read(paths[i])
		}
		if errs[i] == nil {
			found[i] = mask.Check(files[i])
		}
	})

	summary := s.secretSummary()
	for i, path := range paths {
		if errs[i] != nil {
			s.skip(path, "not searched for secrets: "+cause(errs[i]))
			continue
		}
		s.checked[coverage{secretFamily, path}] = true
		s.add(found[i]...)
		summary.Files++
		summary.Found += len(found[i])
	}
}

func (s *scope) secretSummary() *SecretSummary {
	if s.report.Summary.Secret == nil {
		s.report.Summary.Secret = &SecretSummary{}
	}
	return s.report.Summary.Secret
}

// citedData lists the cited data files that are not among the documents.
func (s *scope) citedData() []string {
	cited := map[string]bool{}
	// An ignored document that the user named is an agent's output, and its captures are ignored with it.
	ofIgnored := map[string]bool{}
	for _, doc := range s.documents {
		for _, path := range doc.cited {
			if !isData(path) {
				continue
			}
			if target, err := s.tree.Real(path); err == nil {
				cited[target] = true
				ofIgnored[target] = ofIgnored[target] || isCapture(target) && s.gitIgnores(doc.File.Path)
			}
		}
	}
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(cited)) {
		switch {
		case s.checked[coverage{citeFamily, path}], s.leftToRun(path), slices.Contains(s.secretsOnly, path):
		case s.config.Exclude.Match(path) && !s.namedDespiteExclusion(path):
		case s.listed[path], ofIgnored[path] && s.tree.Stat(path) == tree.Regular:
			paths = append(paths, path)
		case s.tree.Stat(path) == tree.Regular:
			// A developer's own .env is where a secret belongs.
			s.skip(path, "not searched for secrets: ignored by git")
		}
	}
	return paths
}

func (s *scope) namedDespiteExclusion(path string) bool {
	return slices.ContainsFunc(s.folders, func(dir string) bool {
		return dir != "." && within(dir, path) && s.config.Exclude.Match(dir)
	})
}

// isData tells captures, logs and settings from source code, which is a secret scanner's job.
func isData(file string) bool {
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

func (s *scope) gitIgnores(path string) bool {
	_, seen := slices.BinarySearch(s.tree.Files(), path)
	return !seen && !leavesRoot(path)
}

// masked keeps the secrets of a file out of an error that may quote it.
func masked(err error, text string) error {
	if err == nil {
		return nil
	}
	return errors.New(lazyMask(text)(err.Error()))
}
