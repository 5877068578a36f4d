package measure

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/checkers"
	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/secret"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/web"
)

// Checked is what the checkers make of a copy of a folder, were it in the folder's place.
// Its paths are from the root, those within Run aside.
type Checked struct {
	Root     string   // absolute
	Dir      string   // the folder
	Pages    []string // the files and folders of web pages that the user or a list of sources names
	Settings string   // the text of the root's settings

	Run       *scoring.Run    // nil for plain documents
	Citations []cite.Citation // of plain documents, each with its claim
	Pairings  []web.Pairing
	Repairs   []check.Repair // of plain documents; their destinations are in the real folder

	Findings   []finding.Finding // sorted, without those that are suppressed or in the baseline
	Suppressed int

	aliases memo.Value[*aliases] // a role is asked for every finding
}

// Checkers gives those that measure a research run, or else plain documents.
func Checkers(isRun bool) check.Set {
	if isRun {
		return check.Set{scoring.Named}
	}
	return check.Set{cite.Checker, web.Checker, secret.Checker}
}

// checkCopy checks the files of copyDir as if they stood at dir, with the settings, history and other files of dir's root.
func checkCopy(rootDir, dir, copyDir string, sources []string) (*Checked, error) {
	root, at, err := openAround(rootDir, dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if copyDir != "" {
		if err := mount(root, at, copyDir); err != nil {
			return nil, err
		}
	}
	runs := slices.DeleteFunc(run.Roots(root.Tree.Walk(at)), func(found string) bool { return !tree.Within(at, found) })
	isRun := slices.Contains(runs, at)
	if !isRun && len(runs) > 0 {
		// A run's defects are no citations, so as plain documents a failing one would pass.
		return nil, scoring.HoldsRuns(dir, path.Join(filepath.ToSlash(dir), strings.TrimPrefix(runs[0], at+"/")))
	}
	checking, pages := Checkers(isRun), web.SourcesIn(root, sources)
	if !isRun {
		// A loop's own report quotes the citations that failed.
		checking = append(checking, &check.Checker{Run: func(_ context.Context, p *check.Pass) (check.Result, error) {
			p.Own(func(file string) bool { return file == path.Join(at, run.ProposalFile) || web.IsEvidence(file, pages) })
			return nil, nil
		}})
	}
	// Nothing cancels this: a loop that is interrupted still measures what it ships.
	r, err := audit.RunIn(context.Background(), root, audit.Request{Paths: []string{at}, Detail: check.Detail{Options: []any{cite.Options{Claims: true}, web.Options{Sources: sources}}}}, checking...)
	if err != nil {
		return nil, err
	}
	c := &Checked{Root: root.Tree.Dir(), Dir: at, Pages: pages, Settings: root.Editable(config.FileName).Text(), Repairs: r.Repairs, Suppressed: r.Suppressed}
	if isRun {
		c.Run = scoring.RunsOf(r)[0]
	} else {
		cited := check.ResultOf[*cite.Audit](r.Results)
		c.Citations = slices.Concat(cited.Citations, cited.Statements)
	}
	if cited := check.ResultOf[*web.Audit](r.Results); cited != nil {
		c.Pairings = cited.Pairings
		for _, pairing := range c.Pairings {
			c.Pages = append(c.Pages, pairing.Files...)
		}
	}
	for _, f := range r.Findings {
		c.Findings = append(c.Findings, f.AtRoot())
	}
	return c, nil
}

// openAround opens the root of a folder, which is found from the folder if it is empty, and gives the folder's path in it.
func openAround(rootDir, dir string) (root *check.Root, at string, err error) {
	folder, err := check.Resolve(dir)
	if err != nil {
		return nil, "", err
	}
	if !folder.IsDir {
		return nil, "", fmt.Errorf("%s is a file: name a folder", dir)
	}
	if rootDir, err = check.ResolveFolder(cmp.Or(rootDir, tree.FindRoot(folder.OSPath))); err != nil {
		return nil, "", fmt.Errorf("--root %w", err)
	}
	if at = check.Relative(rootDir, folder.OSPath); tree.LeavesRoot(at) {
		return nil, "", fmt.Errorf("%s is outside --root", dir)
	}
	root, err = check.OpenRoot(rootDir, check.Place{}, checkers.All)
	return root, at, err
}

// mount keeps in view what git ignores in a folder of documents, since a copy leaves it out and a document may cite it.
func mount(root *check.Root, dir, copyDir string) error {
	original, err := tree.Open(root.OSPath(dir))
	if err != nil {
		return err
	}
	defer original.Close()
	isRun := original.Stat(run.PlanFile) == tree.Regular || original.Stat(run.DimensionsDir) == tree.Directory
	if isRun || root.Tree.Ignored(dir+"/") {
		return root.Tree.Mount(dir, copyDir)
	}
	return root.Tree.Mount(dir, copyDir, original.Unlisted()...)
}
