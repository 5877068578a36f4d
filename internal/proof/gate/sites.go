package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/proof"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/proofsrc"
	"github.com/assay-dev/assay/internal/read/tree"
)

var siteRule = finding.Rule{
	ID: "proof/site", Severity: finding.Note,
	Title: "The source asks a verifier to take something on trust",
	Why:   "Verifiers exit with 0 on an assumption, an unchecked body or an admitted proof. All that rests on one is only as true as it is.",
	Fix:   "Prove it, or review it and declare it in docs/assumptions.md.",
}

// Sites describes a listing of trust sites.
type Sites struct {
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
	Axiom    string `json:"axiom,omitempty"` // that it uses
}

// RunSites lists the trust sites under the paths as notes: all, or those that a base revision lacks.
func RunSites(ctx context.Context, req audit.Request, base string) (*check.Report, error) {
	// It has no rules of its own, so that no suppression of the gate's looks stale.
	return audit.Run(ctx, req, &check.Checker{Name: family, Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
		sites := &Sites{Sites: map[string]int{}, Base: base}
		return sites, listSites(p, sites)
	}})
}

func listSites(p *check.Pass, summary *Sites) error {
	paths, err := siteSources(p)
	if err != nil {
		return err
	}
	reader := passingReader{root: p.Root}
	defer reader.close()
	var sites []proofsrc.Site
	var skips []finding.Skip
	var now *proofsrc.Project
	if summary.Base == "" {
		sites, skips = proofsrc.Scan(&reader, paths)
		summary.Total = len(sites)
	} else { // only a whole project tells what a site says
		now = proofsrc.Load(&reader, paths)
		skips, summary.Total = now.Skips, len(now.Sites)
	}
	for _, path := range paths {
		if len(skips) > 0 && skips[0].Path == path {
			p.Skip(path, skips[0].Reason)
			skips = skips[1:]
		} else if proofsrc.LanguageOf(path) != proofsrc.Flags {
			summary.Files++
		}
	}
	if now != nil {
		if sites, err = sitesAddedSince(p, summary.Base, paths, now); err != nil {
			return fmt.Errorf("--base %s: %w", summary.Base, err)
		}
	}
	for _, site := range sites {
		summary.Sites[site.Kind]++
		p.Report(siteFinding(site))
	}
	return nil
}

func siteFinding(site proofsrc.Site) finding.Finding {
	item, message := mask.Redact(site.Item), site.Kind
	if site.Of != "" {
		message += " (" + mask.Redact(site.Of) + ")"
	}
	if item != "" {
		message += " in " + item
	}
	f := siteRule.At(site.Path, site.Line, message)
	f.Subject, f.Data = message, SiteData{Kind: site.Kind, Item: item, Verifier: site.Verifier, Axiom: site.Of}
	return f
}

// siteSources lists the targets' files that can hold sites, sorted.
func siteSources(p *check.Pass) (paths []string, err error) {
	for _, t := range p.Targets {
		switch {
		case t.IsDir:
			files, err := p.List(t.Path)
			if err != nil {
				return nil, err
			}
			for _, file := range files {
				if proofsrc.LanguageOf(file) != "" && !p.Excluded(file) {
					paths = append(paths, file)
				}
			}
			for _, skip := range p.Tree.Skips() {
				if tree.Within(t.Path, skip.Path) {
					p.Skips = append(p.Skips, skip)
				}
			}
		case proofsrc.LanguageOf(t.Path) == "":
			p.Skip(t.Path, "it is not Rust, Coq, Lean or Dafny source")
		default:
			paths = append(paths, t.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// sitesAddedSince gives the sites that are new or say something else, as the gate sees them.
func sitesAddedSince(p *check.Pass, rev string, paths []string, now *proofsrc.Project) (added []proofsrc.Site, err error) {
	repo := p.Tree.Repo()
	if repo == nil {
		return nil, errors.New("it needs git and a repository, and " + p.Tree.Dir() + " is not in one")
	}
	commit, err := repo.Resolve(rev)
	if err != nil {
		return nil, fmt.Errorf("%w (in a shallow clone, fetch it first)", err)
	}
	then, err := p.Tree.At(commit)
	if err != nil || len(now.Sites) == 0 {
		return nil, err
	}
	// A site may have come from a file that is gone.
	gone := slices.DeleteFunc(slices.Clone(then.Files()), func(file string) bool { return proofsrc.LanguageOf(file) == "" || p.Tree.Stat(file) != tree.Missing })
	was := proofsrc.Load(then, slices.Concat(paths, gone))
	for _, skip := range was.Skips {
		p.Skip(skip.Path, "at the base, "+skip.Reason+", so all its sites count as new")
	}
	counted := slices.DeleteFunc(slices.Clone(now.Sites), func(site proofsrc.TrustedSite) bool { return site.Idle })
	for _, change := range proof.SiteChanges(sourceSnapshot(was, selection{}, meaning.Roles{}), sourceSnapshot(now, selection{}, meaning.Roles{})) {
		added = append(added, counted[change.Index].Site)
	}
	return added, nil
}
