package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// A judge decides the citations of one document.
type judge struct {
	*checker
	*page
	standing    Standing
	chronicles  []match.Range           // its lines that speak of their day, though it is living
	commit      string                  // the one that the document names, as written
	named       *source                 // its files; nil if there is none or this clone lacks it
	committed   map[string]bool         // its lines at HEAD, once asked for
	births      map[string]birth        // by line of the document
	paths       []string                // every path that the document writes out, sorted
	checkouts   map[string]bool         // the folders of other machines that those show to be this project
	mentions    []*mention              // its names, once asked for
	strangeness map[*markdown.Block]int // by section, once asked for
	grounding   grounding               // of the whole document, likewise
	sections    map[*markdown.Block]grounding
	ownMask     func() *mask.Mask // of the document's secrets
	drifted     bool              // it has its note of that
	lastCulprit *mention          // of the last finding
	resolved    memo.Map[lookup, candidates]
	existing    memo.Map[string, bool]
	imported    memo.Map[string, bool] // by folder
	answers     map[question]outcome   // for the citation in hand, which meets the same text at several commits
}

type question struct {
	claim *claim
	file  *evidence
	lines string
}

// mostCandidates bounds how many files of one name are read for a citation.
const mostCandidates = 40

// in judges a citation against one source. A file that is not there is MissingFile, with no reason yet.
func (j *judge) in(src *source, r *reference, c *claim) outcome {
	exact, partial, outside := j.resolve(src, r)
	// A report is meant only if no other file can be.
	if len(partial) > 0 && len(exact)+len(partial) > 1 && len(partial) <= mostCandidates {
		if others := src.withoutOwn(partial); len(exact)+len(others) > 0 {
			partial = others
		}
	}
	var o outcome
	switch {
	case len(exact)+len(partial) > 0:
		o = j.choose(src, r, c, exact, partial)
	case outside:
		o = unchecked(reasonOutside)
	default:
		o = outcome{verdict: MissingFile}
	}
	o.commit = src.commit
	return o
}

// choose judges each file that a name may mean, and lets the claim's tokens decide between them.
func (j *judge) choose(src *source, r *reference, c *claim, exact, partial []string) outcome {
	if meant := j.meant(partial, r.path); meant != "" && (exact == nil || r.lines != nil && !strings.Contains(r.path, "/")) {
		partial = slices.DeleteFunc(slices.Concat(exact, partial), func(name string) bool { return name == meant })
		exact = []string{meant}
	}
	candidates := slices.Concat(exact, partial)
	first := j.at(src, candidates[0], r, c)
	if len(candidates) == 1 || exact != nil && first.verdict == Found {
		return j.doubtName(first, r, exact == nil)
	}
	outcomes := []outcome{first}
	for _, name := range candidates[1:min(len(candidates), mostCandidates)] {
		outcomes = append(outcomes, j.at(src, name, r, c))
	}
	having := func(verdict Verdict, basis footing) []outcome {
		return slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return o.verdict != verdict || o.footing != basis })
	}
	byTokens, byWords, moved := having(Found, onTokens), having(Found, onWords), having(Moved, onTokens)
	switch {
	case len(byTokens) > 0:
		return byTokens[0]
	case exact != nil && (len(byWords) != 1 || first.sought != nil):
		if !strings.Contains(r.path, "/") && !first.contradicted && first.unknown == "" {
			first = first.atMost(finding.Warning) // another file of its name may be meant
		}
		return j.doubtName(first, r, !strings.Contains(r.path, "/"))
	case len(moved) == 1:
		return moved[0]
	case len(byWords) == 1:
		return byWords[0]
	case len(having(TokenAbsent, onTokens)) == len(candidates):
		if !first.contradicted && first.unknown == "" {
			first.reason += ", nor in any other file of that name"
		}
		return first.atMost(finding.Warning)
	}
	return unchecked(reasonAmbiguous)
}

// doubtName softens a failure in a file that was only guessed from its name, where the name may be another project's.
func (j *judge) doubtName(o outcome, r *reference, guessed bool) outcome {
	if guessed && !strings.Contains(r.path, "/") && isCommonName(r.path) && !o.contradicted && (o.unknown == "" || len(j.tree.Submodules()) > 0) {
		return o.atMost(match.Lowered(o.severity, 1))
	}
	return o
}

func isCommonName(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"index", "main", "mod", "lib", "README", "utils", "types", "config", "package"}, stem)
}

// meant returns the one of several like-named files that the document writes out in full, or whose folder it does.
func (j *judge) meant(names []string, short string) string {
	if len(names) == 0 || len(j.paths) == 0 {
		return ""
	}
	spelt := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !j.spellsOut(name, short) })
	if len(spelt) == 0 && len(names) > 1 {
		spelt = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.Contains(j.paths, path.Dir(name)+"/") && !slices.Contains(j.paths, path.Dir(name))
		})
	}
	if len(spelt) != 1 {
		return ""
	}
	return spelt[0]
}

func (j *judge) spellsOut(name, short string) bool {
	return slices.ContainsFunc(j.paths, func(written string) bool {
		return len(written) > len(short) && (endsInPath(name, written) || endsInPath(written, name))
	})
}

func endsInPath(long, short string) bool {
	rest, ok := strings.CutSuffix(long, short)
	return ok && (rest == "" || strings.HasSuffix(rest, "/"))
}

// at judges a citation against one file.
func (j *judge) at(src *source, name string, r *reference, c *claim) outcome {
	exists := outcome{verdict: Found, footing: onFile, reason: "the file exists", path: name}
	if src.Stat(name) == tree.Directory {
		exists.reason = "the folder exists"
		return exists
	}
	asksContent := r.lines != nil || r.symbol != "" || r.fragment != ""
	if !asksContent && (match.TypeOf(name) == match.Binary && !c.restsOnTokens() || len(c.own(anyKind)) == 0) {
		return exists
	}
	file, err := j.read(src, name)
	if err != nil {
		if !asksContent && c.role != sourced || match.TypeOf(name) == match.Binary && r.lines == nil && !c.restsOnTokens() {
			return exists
		}
		o := unreadable(err)
		o.path = name
		return o
	}

	key := question{c, file, formatLines(r.lines)}
	if o, known := j.answers[key]; known && c.siblings == nil {
		return o
	}
	w := j.weighing(file, r.lines, c)
	w.isPast, w.others = src.commit != "", j.placesOf(src, c.siblings, name)
	var o outcome
	switch {
	case r.fragment != "" && (markdown.IsDocument(name) || name == j.File.Path):
		o = j.weighFragment(w, r.fragment)
	case r.symbol != "" || r.fragment != "" && file.Type == match.Source:
		o = w.weighSymbol(r.symbol + r.fragment)
	default:
		o = w.weigh()
	}
	if o.verdict != Found && j.restsOnReport(src, name, w) {
		o = unreadable(errOwnFile)
	}
	o.path, o.file = name, file
	j.answers[key] = o
	return o
}

// restsOnReport reports whether a citation is of the lines that assay wrote in a file:
// it names no others, or its claim holds only with them.
func (j *judge) restsOnReport(src *source, name string, w weighing) bool {
	whole, err := src.Source.Read(name)
	if err != nil || whole.Text == w.Text {
		return false
	}
	theirs := func(r match.Range) bool {
		left := w.Lines(r.From, r.To)
		return strings.TrimSpace(left) != "" || left == whole.Lines(r.From, r.To)
	}
	if w.Cited != nil && !slices.ContainsFunc(w.Cited, theirs) {
		return true
	}
	w.file = j.evidenceOf(whole)
	w.File = w.file.File
	return w.weigh().verdict == Found
}

// placesOf returns what some citations point at, as far as that is clear. The whole of the cited file accounts for nothing.
func (j *judge) placesOf(src *source, refs []*reference, cited string) (places []match.Place) {
	const most = 12
	for _, r := range refs[:min(len(refs), most)] {
		if exact, partial, _ := j.resolve(src, r); r.path != "" && len(exact)+len(partial) > 0 {
			if file, err := j.read(src, slices.Concat(exact, partial)[0]); err == nil && (r.lines != nil || file.Path != cited) {
				places = append(places, file.at(r.lines))
			}
		}
	}
	return places
}
