package audit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/memory/foreign"
	"github.com/assay-dev/assay/internal/memory/store"
)

// MemOptions say which memories to verify, and how. The zero value connects to nothing.
type MemOptions struct {
	Project string // only this one of the projects
	Store   string // a PostgreSQL URL at which the projects are kept
	Foreign string // the name, in the settings, of another system's database
	// ForeignFile is a SQLite file to read in place of the one that the settings give.
	ForeignFile string
	Log, DB     bool // the sides of a project to check; neither means both
	Content     bool // look for key tokens in any log, as in a project
}

// RunMem verifies what name holds: a log, a transcript or projects. An empty name
// means the root's projects, and "-" stdin. Having nothing to verify is an error.
func RunMem(name string, stdin io.Reader, opts Options) (*Report, error) {
	// A pipe, such as the shell's <(command), has no place in a root.
	info, err := os.Stat(name)
	piped := name == stdinName || err == nil && !info.IsDir() && !info.Mode().IsRegular()
	if opts.Checkers, opts.Paths = Mem, nil; opts.Mem.Foreign != "" {
		opts.Mem.ForeignFile = name // the queries are those of the root in which the user stands
	} else if name != "" && !piped {
		opts.Paths = []string{name}
	}
	return run(opts, func(s *scope) error {
		switch {
		case opts.Mem.Foreign != "":
			return s.checkForeign()
		case name == stdinName:
			return s.checkStream(stdinName, stdin)
		case piped:
			return s.checkFile(stdinName, name)
		case name == "":
			return s.checkProjects(store.Place{Root: s.root, URL: opts.Mem.Store})
		}
		return s.checkNamed(s.targets[0])
	})
}

// checkNamed verifies the FILE of RunMem.
func (s *scope) checkNamed(t target) error {
	if place, part, ok := placeOf(t); ok {
		if place.Project == "" {
			return s.checkProjects(place)
		}
		return s.checkProject(place, part)
	}
	if t.isDir {
		return s.checkProjects(store.Place{Root: t.path})
	}
	return s.checkFile(relative(s.root, t.path), t.path)
}

// checkMemory verifies the projects among the targets and in the folders. It reports whether it met any.
func (s *scope) checkMemory() (met bool, err error) {
	var rest []target
	for _, t := range s.targets {
		path := relative(s.root, t.path)
		_, _, inStore := placeOf(t)
		switch {
		case s.verified[path]:
		case inStore:
			if met = true; t.isDir || s.affected(path, nil) {
				s.noteTrouble(path, s.checkNamed(t))
			}
		default:
			met = t.isDir && s.findProjects(t.path) || met
			rest = append(rest, t)
		}
	}
	s.targets = rest
	if s.opts.Mem.Foreign != "" {
		return true, s.checkForeign()
	}
	if slices.Contains(rest, target{s.root, true}) {
		s.skipForeign()
	}
	return met, nil
}

// noteTrouble lets a run go on after something that it was asked to verify and could not.
func (s *scope) noteTrouble(path string, err error) {
	if err != nil {
		s.skip(path, strings.TrimPrefix(err.Error(), s.shown(path)+": "))
		s.report.Trouble = errors.Join(s.report.Trouble, err)
	}
}

func (s *scope) checkFile(path, osPath string) error {
	file, err := os.Open(osPath)
	if err != nil {
		return s.unreadable(path, err)
	}
	defer file.Close()
	return s.checkStream(path, file)
}

func (s *scope) checkStream(path string, input io.Reader) error {
	kind, input, err := sniff(path, input)
	if err != nil {
		return s.unreadable(path, err)
	}
	check := memory.CheckLog
	switch {
	case kind.class == sqliteFile, kind.class == foreignFile:
		return s.unreadable(path, kind.unread())
	case s.opts.Mem.DB && !s.opts.Mem.Log:
		return s.unreadable(path, errors.New("--db checks a project's database, and this file has none"))
	case kind.class == transcriptFile:
		check = s.checkTranscript
	}
	result, err := check(input, memory.Options{Path: path, Content: s.opts.Mem.Content, Provenance: s.opts.Figures, Root: s.tree})
	if errors.Is(err, memory.ErrNotLog) {
		err = fmt.Errorf("%w; nor is it a transcript of Claude Code or Codex", err)
	}
	if err != nil {
		return s.unreadable(path, err)
	}
	s.addMemory(result)
	return nil
}

func (s *scope) unreadable(path string, err error) error {
	if path == stdinName {
		return fmt.Errorf("the piped input: %s", cause(err))
	}
	return fmt.Errorf("%s: %s", s.shown(path), cause(err))
}

// addMemory takes over a result whose paths are from the root.
func (s *scope) addMemory(result memory.Result) {
	s.add(result.Findings...)
	for i := range result.Summary.Sources {
		source := &result.Summary.Sources[i]
		s.verified[source.Path] = true
		// Foreign databases share the settings' path, so one has the last word only if it is alone.
		if s.opts.Mem.Foreign == "" || len(foreign.Table.Of(s.config)) == 1 {
			s.cover(source)
		}
		source.Path = s.shown(source.Path)
	}
	var total memory.Result
	if s.report.Summary.Mem != nil {
		total.Summary = *s.report.Summary.Mem
	}
	total.Add(memory.Result{Summary: result.Summary})
	s.report.Summary.Mem = &total.Summary
}

// cover records rule by rule what ran, since a run may leave out the check of content.
func (s *scope) cover(source *memory.SourceSummary) {
	for _, outcome := range source.Checks {
		optional := outcome.Rule == memory.RuleUnsupported.ID && outcome.Status == memory.NotApplicable && !s.opts.Mem.Content
		if outcome.Status != memory.NotChecked && !optional {
			s.checked[coverage{outcome.Rule, source.Path}] = true
			s.checked[coverage{finding.Family(outcome.Rule) + "/*", source.Path}] = true
		}
	}
}

// IsMemRule reports whether a rule, or a selector of rules, is the memory checker's.
func IsMemRule(selector string) bool {
	family := finding.Family(selector)
	return family == "mem" || family == "journal"
}
