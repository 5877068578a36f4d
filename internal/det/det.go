// Package det is the checker of determinism.
//
// Loading a program is dear, so it first searches the bytes of the source files for signs of a
// root. Only the modules and scripts that have one go to the scanners, goscan and jsscan, which
// follow calls from each root. They share their rules and their result through detrule.
package det

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/det/detrule"
	"github.com/assay-dev/assay/internal/det/goload"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/fspath"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// Checker scans the code that has roots, and leaves no trace where there is none. It takes Options.
var Checker = &check.Checker{
	Name: detrule.Family, Rules: detrule.Rules(), Slow: true, InSource: true, Settings: []config.Section{trustTable},
	Run:          func(_ context.Context, p *check.Pass) (check.Result, error) { return (&scanner{Pass: p}).scan() },
	Suppressions: suppressionsByLine,
	Recognise: func(name string, _ []byte) (check.Kind, bool) {
		return check.Kind{Class: check.Searched, Name: "source code", Remark: "only its determinism roots were checked and it was searched for secrets"}, isSourceCode(name)
	},
	Applies: func(p *check.Pass, selector string) bool {
		return check.Option[Options](p).Strict || !detrule.IsStrict(selector)
	},
	MayReport: func(p *check.Pass, path string) bool { return isSourceCode(path) && !p.WholeRoot() },
}

// Options adjust the checker.
type Options struct {
	Strict bool
	Text   bool     // search every JS/TS file as text
	Tags   []string // Go build tags
	// Confined reads no Go source outside the root but the standard library and downloaded modules.
	Confined bool
}

var (
	errNoRoots = errors.New("no roots were found, so nothing was checked\n" +
		"put the comment //assay:deterministic above a function, above a Go package clause or at the top of a JS/TS file, or name a JS/TS file")
	errNoRootChecked = errors.New("no root could be checked")
)

// Run checks determinism alone. A path may also be a Go import path or pattern, and to check no root at all is trouble.
func Run(ctx context.Context, req audit.Request, opts Options) (*check.Report, error) {
	var paths []string
	packages := map[string]bool{}
	for _, arg := range req.Paths {
		dirs := packageDirs(arg, opts.Tags)
		for _, dir := range dirs {
			packages[dir] = true
		}
		if paths = append(paths, dirs...); dirs == nil {
			paths = append(paths, arg)
		}
	}
	req.Paths, req.Options = paths, []any{opts}
	r, err := audit.Run(ctx, req, Checker.With(func(_ context.Context, p *check.Pass) (check.Result, error) {
		p.Folders = slices.DeleteFunc(p.Folders, func(dir string) bool { return packages[p.OSPath(dir)] })
		return (&scanner{Pass: p, alone: true, packages: packages}).scan()
	}))
	if err != nil {
		return nil, err
	}
	if counts := check.ResultOf[*Audit](r.Results).Counts; counts.Roots == 0 {
		if r.Trouble = errNoRoots; counts.Unchecked > 0 {
			r.Trouble = errNoRootChecked
		}
	}
	return r, nil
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

// A scanner is the checker at work in one root.
type scanner struct {
	*check.Pass
	opts     Options
	alone    bool            // it was asked for by name, so it answers for whatever was named
	packages map[string]bool // folders named by import path, which stand for nothing under them
}

func (s *scanner) scan() (check.Result, error) {
	s.opts = check.Option[Options](s.Pass)
	sources, err := s.findSources()
	if err != nil {
		return nil, err
	}
	result, _ := check.Memo[memo.Value[detrule.Result]](s.Pass).Get(func() (detrule.Result, error) {
		result := mergeResults(append(s.scanGo(sources), s.scanJS(sources)))
		result.Skips = append(result.Skips, sources.skips...)
		return result, nil
	})
	// The scanners apply suppressions themselves, since one cuts short a path that other findings share.
	s.Suppressed += result.Suppressed
	for _, ignore := range result.Ignores {
		if s.Listed(ignore.Path) && !isVendored(ignore.Path) && s.Affected(ignore.Path) {
			s.InCode = append(s.InCode, ignore)
		}
	}
	if len(result.Skips) == 0 && s.Changes == nil && s.WholeRoot() {
		s.reviewTrust(result.Trusted)
	}
	if len(result.Roots)+len(result.Skips) == 0 && !s.alone {
		return nil, nil
	}
	// A root that was not checked may reach any file.
	for _, file := range sources.all {
		if len(result.Skips) == 0 && s.Changes == nil && (s.WholeRoot() || sources.hasRoots[file]) {
			s.Cover(detrule.Family, file)
		}
	}
	return s.report(result), nil
}

func (s *scanner) report(result detrule.Result) *Audit {
	failed := map[string]bool{}
	for _, f := range result.Findings {
		data, _ := f.Data.(detrule.Data)
		for _, root := range data.Roots {
			failed[root] = true
		}
		if s.Changes == nil || s.Changes.Has(f.Path) || slices.ContainsFunc(slices.Concat(data.Path, data.Also), func(step detrule.Step) bool { return s.Changes.Has(step.Path) }) {
			f.Data = Data{data}
			s.Report(f)
		}
	}
	for _, skip := range result.Skips {
		reason := strings.ReplaceAll(skip.Reason, s.Tree.Dir()+string(filepath.Separator), "")
		if s.wasNamed(skip.Path) && reason != excludedByTags {
			s.Fail(skip.Path, &check.FileError{Name: s.Shown(skip.Path), Err: errors.New(reason)})
		} else {
			s.Skip(skip.Path, reason)
		}
	}
	a := &Audit{Counts{Roots: len(result.Roots), Unchecked: len(result.Skips), Unresolved: len(result.Unresolved)}, slices.Clone(result.Unresolved)}
	for _, root := range result.Roots {
		switch {
		case failed[root]:
			a.Counts.Failed++
		case slices.Contains(result.Undecided, root):
			a.Counts.Undecided++
		default:
			a.Counts.Held++
		}
	}
	return a
}

// wasNamed reports whether `assay det` was given this very file, or for Go one of its package.
func (s *scanner) wasNamed(file string) bool {
	return s.alone && slices.ContainsFunc(s.Targets, func(t check.Target) bool {
		return !t.IsDir && (t.Path == file || isGo(t.Path) && isGo(file) && path.Dir(t.Path) == path.Dir(file))
	})
}

// suppressionsByLine finds suppressions without parsing the code, so it also takes one inside a string.
func suppressionsByLine(file *tree.File) (all []finding.Suppression) {
	for n := 1; n <= file.LineCount() && isSourceCode(file.Path); n++ {
		if at := strings.Index(file.Line(n), finding.DirectivePrefix); at >= 0 {
			if ignore, ok := detrule.ParseIgnore(strings.TrimSpace(file.Line(n)[at:])); ok {
				ignore.Path, ignore.Line = file.Path, n
				all = append(all, ignore)
			}
		}
	}
	return all
}
