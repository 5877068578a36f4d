package proofsrc

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/sys/parallel"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Project is sources that are read together, so that a statement in one can reach a definition in another.
type Project struct {
	Graph    meaning.Graph
	Routines []Routine
	Sites    []TrustedSite
	Skips    []finding.Skip // the files that exist and cannot be read

	sources   map[string]*Source
	byName    map[string][]*entry
	aliases   map[string]bool
	implicit  map[string][]*entry // what bears on a type and is never named: its comparisons and its invariant
	contracts map[string]Item     // of Verus traits, as "Trait::method"
	dafny     dafnyModules
	rust      rustModules
	imports   map[rustName]imported
	nodes     map[string]*node
	needs     map[string][]string // by crate
	fileNames map[*parser]map[string]bool
	undefined []*entry
	queue     []lead // for each view to explore with
}

// A TrustedSite is a site with what it takes on trust.
type TrustedSite struct {
	Site
	Content meaning.Statement
	// Idle says that it bears only on code that runs, and that no statement reaches that code.
	Idle bool
}

// Load reads the statements and sites of those paths that are in a known language.
func Load(from Reader, paths []string) *Project {
	j := &Project{
		sources: map[string]*Source{}, byName: map[string][]*entry{}, aliases: map[string]bool{}, implicit: map[string][]*entry{},
		contracts: map[string]Item{}, fileNames: map[*parser]map[string]bool{}, dafny: dafnyModules{}, imports: map[rustName]imported{},
		nodes: map[string]*node{}, needs: map[string][]string{},
	}
	paths = known(paths)
	if !verifiesRust(from, paths) {
		paths = slices.DeleteFunc(paths, func(name string) bool {
			file, err := from.Read(name)
			return err == nil && !mayHoldSites(file)
		})
	}
	sources, errs := make([]*Source, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) {
		file, err := from.Read(paths[i])
		if errs[i] = err; err == nil {
			sources[i] = Parse(file)
		}
	})
	j.Skips = skipped(paths, errs)
	sources = slices.DeleteFunc(sources, func(s *Source) bool { return s == nil })
	axioms := axioms{}
	for _, s := range sources {
		j.sources[s.parser.file.Path] = s
		if j.declare(s); s.Language == Dafny {
			j.dafny.add(s)
		}
		axioms.add(s.axioms())
		for _, item := range s.Items {
			if item.outer != nil && item.outer.Keyword == "trait" && item.Keyword == "fn" && item.promises() {
				j.contracts[Rust.last(item.outer.Name)+"::"+Rust.last(item.Name)] = item
			}
		}
	}
	inheritConditions(sources, j.sources)
	j.rust = linkRustModules(sources, j.sources)
	for _, s := range sources {
		if s.Language == Rust {
			j.tie(s)
		}
	}
	for _, s := range sources {
		for _, item := range s.Items {
			if statement, ok := j.statement(item); ok {
				j.Graph.Statements = append(j.Graph.Statements, statement)
			}
		}
	}
	j.complete()
	// So far the graph holds only what the statements reach.
	reached := map[[2]string]bool{}
	for _, d := range j.Graph.Definitions {
		reached[[2]string{d.File, d.Name}] = true
	}
	for _, s := range sources {
		j.trust(s, axioms, reached)
	}
	j.addRoutines(sources)
	j.complete()
	return j
}

func verifiesRust(from Reader, paths []string) bool {
	return slices.ContainsFunc(paths, func(name string) bool {
		if LanguageOf(name) != Rust {
			return false
		}
		file, err := from.Read(name)
		return err == nil && (strings.Contains(file.Text, kani) || showsVerus(file.Text))
	})
}

func showsVerus(text string) bool {
	return strutil.ContainsAny(text, "verus!", "vstd", "verus_spec")
}

// File gives one of the sources, or nil.
func (j *Project) File(name string) *Source { return j.sources[name] }

// Declares reports whether a file holds an item of that name.
func (j *Project) Declares(file, name string) bool {
	s := j.sources[file]
	return s != nil && slices.ContainsFunc(s.Items, func(i Item) bool { return i.Name == name })
}

// TextAt gives the declaration on a line as it is written, or "".
func (j *Project) TextAt(file string, line int) string {
	if s := j.sources[file]; s != nil {
		if item, ok := s.At(line); ok {
			return item.Text()
		} else if line > 0 && line <= s.parser.file.LineCount() {
			return Shown(strings.TrimSpace(s.parser.file.Line(line)))
		}
	}
	return ""
}
