package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A scope is the part of a run that lies in one root. Its paths are from that
// root until publish hands them to the report.
type scope struct {
	group
	here   workplace
	opts   Options
	report *Report
	rules  finding.Catalogue // those that a suppression may name

	tree    *tree.Tree
	config  config.Config
	changes *changes // nil without Options.Changed

	maskSettings func(string) string // hides the secrets of assay.toml

	named       map[string]fileKind // the targets that are files
	secretsOnly []string            // files that are no documents, and are searched for secrets

	folders   []string        // the targets that are folders
	listed    map[string]bool // what git sees, and what lies in an ignored folder that was named
	documents []document      // those that are reported on
	verified  map[string]bool // the logs, transcripts and databases
	checked   map[coverage]bool
	findings  []*finding.Finding

	// What the dear checkers found, which --changed needs twice.
	cited   map[string]cite.Result
	scanned *detrule.Result

	sourceIgnores []finding.Suppression // the suppressions in source code
	gates         []gateRun             // the verification gate's runs

	runs         []string   // the folders of research runs
	runDocuments []document // their files that may hold a suppression
	runProse     []string   // their files that only the secret checker has left to read
}

// A document is a parsed file with what the citation checker learnt of it.
type document struct {
	*markdown.Document
	cited []string
	edits []tree.Edit
}

// A coverage says that rules ran on a file: a family or, for memories, one selector.
type coverage struct{ rules, path string }

func openScope(g group, here workplace, opts Options, report *Report) (*scope, error) {
	open := tree.Open
	if opts.asOf != "" {
		open = func(dir string) (*tree.Tree, error) { return tree.OpenAsOf(dir, opts.asOf) }
	}
	t, err := open(g.root)
	if err != nil {
		return nil, err
	}
	s := &scope{group: g, here: here, opts: opts, report: report, rules: checkerRules(), tree: t, checked: map[coverage]bool{}, verified: map[string]bool{}}
	if err := s.loadConfig(); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	failOn := finding.Threshold(finding.Error)
	if opts.Checkers == Mem {
		failOn = finding.Threshold(finding.Note)
	}
	failOn = cmp.Or(s.config.FailOn, failOn)
	report.FailOn = min(failOn, cmp.Or(report.FailOn, finding.Never))
	return s, nil
}

func (s *scope) loadConfig() error {
	name := s.shown(config.FileName)
	file, err := s.tree.Read(config.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %s", name, cause(err))
	}
	s.config, err = config.Parse(name, file.Text, s.rules, Tables()...)
	s.maskSettings = lazyMask(file.Text)
	return masked(err, file.Text)
}

func (s *scope) worktree() bool { return s.opts.Worktree || cite.Table.Of(s.config).Worktree }

// inFolders reports whether path lies under a folder that was named.
func (s *scope) inFolders(path string) bool {
	return slices.ContainsFunc(s.folders, func(dir string) bool { return within(dir, path) })
}

func (s *scope) skip(path, reason string) {
	s.report.NotChecked = append(s.report.NotChecked, finding.Skip{Path: s.shown(path), Reason: reason})
}

// gitFolder stands for the repository in a report.
const gitFolder = ".git"

// noteGaps says what the checkers needed of a shallow or partial clone, and it lacked.
func (s *scope) noteGaps() {
	for _, reason := range s.tree.Lacked() {
		s.skip(gitFolder, reason)
	}
}

// add takes over a checker's findings. It does not copy them, as a log can have very many.
func (s *scope) add(findings ...finding.Finding) {
	s.findings = slices.Grow(s.findings, len(findings))
	for i := range findings {
		s.findings = append(s.findings, &findings[i])
	}
}

func (s *scope) sortFindings() { slices.SortStableFunc(s.findings, compareFindings) }

// regrade applies the severities in the settings.
func (s *scope) regrade() {
	for _, f := range s.findings {
		f.Severity = cmp.Or(s.config.Severity[f.Rule], f.Severity)
	}
}

// publish moves the findings to the report.
func (s *scope) publish() {
	s.report.Findings = slices.Grow(s.report.Findings, len(s.findings))
	var paths *Paths
	var shown string
	for _, f := range s.findings {
		if paths == nil || paths.RootPath != f.Path {
			paths, shown = &Paths{RootPath: f.Path, RepoPath: s.repoPath(f.Path)}, s.shown(f.Path)
		}
		out := Finding{f, paths}
		out.Path = shown
		if f.Evidence != nil && f.Evidence.Path != "" {
			evidence := *f.Evidence
			out.Paths = &Paths{paths.RootPath, paths.RepoPath, s.repoPath(evidence.Path)}
			evidence.Path = s.shown(evidence.Path)
			out.Evidence = &evidence
		}
		if data, ok := f.Data.(detrule.Data); ok {
			f.Data = withPaths(data, s.shown)
		}
		s.report.Findings = append(s.report.Findings, out)
	}
	for _, doc := range s.documents {
		if len(doc.edits) == 0 || s.tree.LeftOut(doc.File.Path) {
			continue
		}
		// A diff applies to the file that a link leads to, not to the link.
		path := doc.File.Path
		if target, err := s.tree.Real(path); err == nil {
			path = target
		}
		s.report.Repairs = append(s.report.Repairs, Repair{s.destination(path), doc.File, doc.edits})
	}
}
