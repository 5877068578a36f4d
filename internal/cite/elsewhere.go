package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A whereabouts is where a token stands.
type whereabouts struct {
	file *evidence
	line int
}

// findElsewhere looks in other files for the name or quotation that a cited file lacks.
func (j *judge) findElsewhere(o outcome) whereabouts {
	switch m := o.culprit; {
	case o.verdict != TokenAbsent || m == nil || o.contradicted:
	case m.Kind == match.Quotation:
		return j.findQuotation(j.sourceOf(o), &m.Key, o.path)
	case m.Kind == match.Name && m.Distinctive():
		return j.whereIs(j.sourceOf(o), &m.Key, nil)
	}
	return whereabouts{}
}

// whereIs returns where a name is declared, or else first stands. A file that is given is asked before all others.
func (j *judge) whereIs(src *source, key *match.Key, first *match.File) (mention whereabouts) {
	usage := j.names().Of(key.Name)
	files := append([]string{usage.Declaring}, usage.Files...)
	if first != nil {
		files = []string{first.Path}
	}
	for _, name := range files {
		file, err := j.read(src, name)
		if err != nil {
			continue
		}
		for _, line := range file.LinesOfName(key.Name) {
			if file.Declares(line, key.Name) {
				return whereabouts{file, line}
			}
			mention = cmp.Or(mention, whereabouts{file, line})
		}
	}
	return mention
}

// findQuotation reads the files that hold a quotation's rarer words, and then those nearest to the cited one.
// The search is a courtesy, so it is bounded.
func (j *judge) findQuotation(src *source, key *match.Key, cited string) whereabouts {
	const mostNeighbours = 60
	var files []string
	for _, word := range prose.Words(key.Text) {
		usage := j.names().Of(word)
		if !usage.Exists() && len(j.names().Documents(word)) == 0 && isASCII(word) && startsWithLetter(word) && len(word) > 1 && !strings.Contains(word, "'") {
			return whereabouts{}
		}
		if usage.Count == len(usage.Files) {
			files = slices.Concat(files, usage.Files, j.names().Documents(word))
		}
	}
	slices.Sort(files)
	for _, name := range slices.Concat(slices.Compact(files), j.neighbours(cited, mostNeighbours)) {
		file, err := j.read(src, name)
		if name == j.File.Path || name == cited || err != nil || !file.MayHoldWords(key.Text) {
			continue
		}
		if s := file.at([]match.Range{{}}).Sight(key); s.Where == match.InFile && s.Change == match.Unchanged {
			return whereabouts{file, s.At.From}
		}
	}
	return whereabouts{}
}

// neighbours lists the text files most related to one: those that the document names, then those nearest in the tree.
func (j *judge) neighbours(cited string, limit int) []string {
	var names []string
	seen := map[string]bool{cited: true}
	add := func(name string) {
		if kind := match.TypeOf(name); !seen[name] && kind != match.Binary && kind != match.Unknown && !own.IsState(name) && len(names) < limit {
			names, seen[name] = append(names, name), true
		}
	}
	for _, written := range j.paths {
		if matches := j.work.endingIn(written); len(matches) == 1 {
			add(matches[0])
		}
	}
	for folder := cited; folder != "." && len(names) < limit; {
		folder = path.Dir(folder)
		for _, name := range tree.Under(folder, j.work.Files()) {
			if len(names) == limit {
				break
			}
			add(name)
		}
	}
	return names
}
