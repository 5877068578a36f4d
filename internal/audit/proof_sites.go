package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
)

var siteRule = finding.Rule{
	ID: "proof/site", Severity: finding.Note,
	Title: "The source asks a verifier to take something on trust",
	Why:   "Verifiers exit with 0 on an assumption, an unchecked body or an admitted proof. All that rests on one is only as true as it is.",
	Fix:   "Prove it, or review it and declare it in docs/assumptions.md.",
}

// A SitesSummary describes a listing of trust sites.
type SitesSummary struct {
	Sites map[string]int `json:"sites"` // by kind; with a base, those that were added
	Total int            `json:"total_sites"`
	Files int            `json:"files"` // source files read
	Base  string         `json:"base,omitempty"`
}

// SiteData is the data of a site's finding.
type SiteData struct {
	Kind     string `json:"kind"`
	Item     string `json:"item"`
	Verifier string `json:"verifier"`
}

// RunProofSites lists the trust sites under the paths as notes: all, or those that opts.Proof.Base lacks.
func RunProofSites(opts Options) (*Report, error) {
	opts.Checkers = 0 // so that no suppression of the gate's rules looks stale
	summary := &SitesSummary{Sites: map[string]int{}, Base: opts.Proof.Base}
	return run(opts, func(s *scope) error {
		s.report.Sites = summary
		return s.listSites(summary)
	})
}

func (s *scope) listSites(summary *SitesSummary) error {
	paths, err := s.siteSources()
	if err != nil {
		return err
	}
	reader := passingReader{scope: s}
	defer reader.close()
	sites, skips := proofsrc.Scan(&reader, paths)
	summary.Total += len(sites)
	for _, path := range paths {
		if len(skips) > 0 && skips[0].Path == path {
			s.skip(path, skips[0].Reason)
			skips = skips[1:]
		} else if proofsrc.LanguageOf(path) != proofsrc.Flags {
			summary.Files++
		}
	}
	if summary.Base != "" {
		if sites, err = s.sitesAddedSince(summary.Base, sites); err != nil {
			return fmt.Errorf("--base %s: %w", summary.Base, err)
		}
	}
	for _, site := range sites {
		summary.Sites[site.Kind]++
		s.add(siteFinding(site))
	}
	return nil
}

func siteFinding(site proofsrc.Site) finding.Finding {
	item, message := mask.Redact(site.Item), site.Kind
	if item != "" {
		message += " in " + item
	}
	f := siteRule.At(site.Path, site.Line, message)
	f.Subject, f.Data = message, SiteData{Kind: site.Kind, Item: item, Verifier: site.Verifier}
	return f
}

// siteSources lists the targets' files that can hold sites, sorted.
func (s *scope) siteSources() ([]string, error) {
	var paths []string
	for _, t := range s.targets {
		named := relative(s.root, t.path)
		switch {
		case t.isDir:
			files, err := s.filesUnder(named)
			if err != nil {
				return nil, fmt.Errorf("%s: %s", s.shown(named), cause(err))
			}
			// Naming an excluded folder asks for what is in it.
			wanted := named != "." && s.config.Exclude.Match(named)
			for _, file := range files {
				if proofsrc.LanguageOf(file) != "" && (wanted || !s.config.Exclude.Match(file)) {
					paths = append(paths, file)
				}
			}
			for _, skip := range s.tree.Skips() {
				if within(named, skip.Path) {
					s.skip(skip.Path, skip.Reason)
				}
			}
		case proofsrc.LanguageOf(named) == "":
			s.skip(named, "it is not Rust, Coq, Lean or Dafny source")
		default:
			paths = append(paths, named)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// sitesAddedSince reads only the files that have sites today, since a site's identity holds its file.
func (s *scope) sitesAddedSince(rev string, now []proofsrc.Site) ([]proofsrc.Site, error) {
	repo := s.tree.Repo()
	if repo == nil {
		return nil, errors.New("it needs git and a repository, and " + s.root + " is not in one")
	}
	commit, err := repo.Resolve(rev)
	if err != nil {
		return nil, fmt.Errorf("%w (in a shallow clone, fetch it first)", err)
	}
	then, err := s.tree.At(commit)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(now))
	for i, site := range now {
		paths[i] = site.Path
	}
	before, skips := proofsrc.Scan(then, paths)
	for _, skip := range skips {
		s.skip(skip.Path, "at the base, "+skip.Reason+", so all its sites count as new")
	}
	return proofsrc.Added(before, now), nil
}
