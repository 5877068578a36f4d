package audit

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goload"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/sys/fspath"
)

// DetOptions adjust the determinism checker.
type DetOptions struct {
	Strict bool
	Text   bool     // search every JS/TS file as text
	Tags   []string // Go build tags
	// Confined reads no Go source outside the root but the standard library and downloaded modules.
	Confined bool

	packages map[string]bool // folders named by import path, which stand for nothing under them
}

// DetSummary counts roots. One has failed if it reaches a finding that no comment suppresses.
type DetSummary struct {
	Roots      int `json:"roots"`
	Held       int `json:"held"`
	Failed     int `json:"failed"`
	Unchecked  int `json:"unchecked"`  // files, and packages
	Unresolved int `json:"unresolved"` // calls
}

var (
	errNoRoots = errors.New("no roots were found, so nothing was checked\n" +
		"put the comment //assay:deterministic above a function, above a Go package clause or at the top of a JS/TS file, or name a JS/TS file")
	errNoRootChecked = errors.New("no root could be checked")
)

// RunDet is Run for the determinism checker alone. A path may also be a Go
// import path or pattern, and to check no root at all is trouble.
func RunDet(opts Options) (*Report, error) {
	opts.Checkers, opts.Det.packages = Det, map[string]bool{}
	var paths []string
	for _, arg := range opts.Paths {
		dirs := packageDirs(arg, opts.Det.Tags)
		for _, dir := range dirs {
			opts.Det.packages[dir] = true
		}
		if paths = append(paths, dirs...); dirs == nil {
			paths = append(paths, arg)
		}
	}
	opts.Paths = paths
	r, err := Run(opts)
	if err == nil && r.Summary.Det.Roots == 0 {
		if r.Trouble = errNoRoots; r.Summary.Det.Unchecked > 0 {
			r.Trouble = errNoRootChecked
		}
	}
	return r, err
}

// packageDirs returns nil unless arg is no path, and names Go packages.
func packageDirs(arg string, tags []string) []string {
	_, err := os.Stat(strings.TrimSuffix(arg, "..."))
	if !errors.Is(err, fs.ErrNotExist) || filepath.IsAbs(arg) || strings.HasPrefix(arg, ".") || isSourceCode(arg) {
		return nil
	}
	here, err := fspath.Real(".")
	if err != nil {
		return nil
	}
	dirs, _ := goload.Dirs(here, arg, tags) // it is then reported as a path that does not exist
	for i, dir := range dirs {
		if resolved, err := fspath.Real(dir); err == nil {
			dirs[i] = resolved
		}
	}
	return dirs
}

func (s *scope) strict() bool { return s.opts.Det.Strict }

// checkDet scans the code that has roots. Unless it alone was asked for, it leaves no trace where there is none.
func (s *scope) checkDet() error {
	sources, err := s.findSources()
	if err != nil {
		return err
	}
	if s.scanned == nil {
		result := mergeResults(append(s.scanGo(sources), s.scanJS(sources)))
		result.Skips = append(result.Skips, sources.skips...)
		s.scanned = &result
	}
	result := *s.scanned
	s.sourceIgnores = result.Ignores
	if len(result.Roots)+len(result.Skips) == 0 && s.opts.Checkers != Det {
		return nil
	}
	s.coverSources(sources, result)
	s.admitDet(result)
	return nil
}

// coverSources notes the files of which this run has seen every finding.
func (s *scope) coverSources(sources sources, result detrule.Result) {
	// A root that was not checked may reach any file.
	if len(result.Skips) > 0 || s.changes != nil {
		return
	}
	for _, path := range sources.all {
		if s.wholeRoot() || sources.hasRoots[path] {
			s.checked[coverage{detrule.Family, path}] = true
		}
	}
}

func (s *scope) admitDet(result detrule.Result) {
	failed := map[string]bool{}
	for i := range result.Findings {
		f := &result.Findings[i]
		data, _ := f.Data.(detrule.Data)
		for _, root := range data.Roots {
			failed[root] = true
		}
		if s.changes == nil || s.changes.has(f.Path) || slices.ContainsFunc(data.Path, func(step detrule.Step) bool { return s.changes.has(step.Path) }) {
			s.findings = append(s.findings, f)
		}
	}
	for _, skip := range result.Skips {
		s.skip(skip.Path, mask.Redact(strings.ReplaceAll(skip.Reason, s.root+string(filepath.Separator), "")))
	}
	for _, call := range result.Unresolved {
		call.Path, call.Call = s.shown(call.Path), mask.Redact(call.Call)
		s.report.Unresolved = append(s.report.Unresolved, call)
	}
	s.report.Suppressed += result.Suppressed

	summary := cmp.Or(s.report.Summary.Det, &DetSummary{})
	s.report.Summary.Det = summary
	for _, root := range result.Roots {
		if summary.Roots++; failed[root] {
			summary.Failed++
		} else {
			summary.Held++
		}
	}
	summary.Unchecked += len(result.Skips)
	summary.Unresolved += len(result.Unresolved)
}

// mergeResults joins scans, which overlap where modules import each other.
func mergeResults(results []detrule.Result) detrule.Result {
	type place struct {
		path, rule, message string
		line, column        int
	}
	var all detrule.Result
	findings, ignores := map[place]int{}, map[place]int{}
	for _, r := range results {
		for _, f := range r.Findings {
			key := place{f.Path, f.Rule, f.Subject, f.Line, f.Column}
			if at, seen := findings[key]; seen {
				all.Findings[at].Data = joinRoots(all.Findings[at].Data, f.Data)
				continue
			}
			findings[key], all.Findings = len(all.Findings), append(all.Findings, f)
		}
		for _, ignore := range r.Ignores {
			key := place{path: ignore.Path, line: ignore.Line, rule: strings.Join(ignore.Rules, ","), message: ignore.Reason}
			if at, seen := ignores[key]; seen {
				all.Ignores[at].Used = all.Ignores[at].Used || ignore.Used
				continue
			}
			ignores[key], all.Ignores = len(all.Ignores), append(all.Ignores, ignore)
		}
		all.Roots, all.Skips = append(all.Roots, r.Roots...), append(all.Skips, r.Skips...)
		all.Unresolved = append(all.Unresolved, r.Unresolved...)
		all.Suppressed += r.Suppressed
	}
	slices.SortFunc(all.Unresolved, compareUnresolved)
	all.Unresolved = slices.Compact(all.Unresolved)
	slices.SortFunc(all.Skips, func(a, b finding.Skip) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	all.Skips = slices.Compact(all.Skips)
	return all
}

func joinRoots(first, second any) detrule.Data {
	data, _ := first.(detrule.Data)
	more, _ := second.(detrule.Data)
	data.Roots = slices.Compact(slices.Sorted(slices.Values(slices.Concat(data.Roots, more.Roots))))
	return data
}

func compareUnresolved(a, b detrule.Unresolved) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Call, b.Call), strings.Compare(a.Reason, b.Reason))
}

func withPaths(data detrule.Data, convert func(string) string) detrule.Data {
	data.Path = slices.Clone(data.Path)
	for i := range data.Path {
		data.Path[i].Path = convert(data.Path[i].Path)
	}
	return data
}
