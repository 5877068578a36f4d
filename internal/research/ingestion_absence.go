package research

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
)

// absenceLimit is the most sentences of one summary that are searched for in its siblings.
const absenceLimit = 8

var (
	absenceWording = memo.Regexp(`(?:\b(?:has|have|offers?|ships?|provides?|exposes?|publishes|supports?|uses?|runs?|there is|there are) no|^\W*no|` +
		`\b(?:does not|doesn['’]t) (?:have|offer|ship|provide|expose|publish|support|use)(?: an?| any)?) ((?:[\pL\d][\pL\d-]* ?){1,4})`)
	// Such an absence speaks of what was searched, not of the product.
	absenceScoped = memo.Regexp(`\b(spec|specification|sample|sitemap|reference|catalog|chunks?|bundle|capture|run|dimension|pages?|hosts?|` +
		`found|seen|observed|probed|searched|checked|made|sent|fetched|read|needed|used|taken|opened|tried|documented|mentioned|listed|named)\b`)
)

// absentThing names what a sentence says that the product lacks, in at most two words.
func absentThing(lower string) string {
	match := absenceWording().FindStringSubmatch(lower)
	if match == nil || absenceScoped().MatchString(lower) {
		return ""
	}
	const (
		ends    = " is are was were exists exist at in on of for to or and but so that which other with from by anywhere yet "
		filler  = " public official live native real dedicated separate published such own more longer further "
		tooWide = " one way client source account login access evidence traffic data api support need "
	)
	var words []string
	for word := range strings.FieldsSeq(match[1]) {
		if len(words) == 1 && (word == "for" || word == "of") {
			return "" // "no wrapper for refunds" denies no wrapper in general
		}
		if strings.Contains(ends, " "+word+" ") {
			break
		}
		if !strings.Contains(filler, " "+word+" ") && len(words) < 2 {
			words = append(words, word)
		}
	}
	if thing := strings.Join(words, " "); len(thing) >= 3 && !strings.Contains(tooWide, " "+thing+" ") {
		return strings.TrimSuffix(thing, "s")
	}
	return ""
}

// siblingEvidence searches the dimensions' files, each put in lower case at most once.
type siblingEvidence map[*run.File]string

func (lowered siblingEvidence) affirms(files []*run.File, thing string) (run.Place, bool) {
	for _, file := range files {
		if file == nil || file.Text == nil {
			continue
		}
		text, done := lowered[file]
		if !done {
			text = strings.ToLower(file.Text.Text)
			lowered[file] = text
		}
		// A phrase may be wrapped.
		for _, form := range []string{thing, thing + "s", strings.ReplaceAll(thing, " ", "\n"), strings.ReplaceAll(thing, " ", "\n") + "s"} {
			if at := indexPhrase(text, form); at >= 0 && !deniedAt(text, at) {
				return run.Place{Path: file.Path, Line: 1 + strings.Count(text[:at], "\n")}, true
			}
		}
	}
	return run.Place{}, false
}

func assessContradictedAbsence(in *Input) Assessment {
	r, evidence := in.Run, siblingEvidence{}
	var hits []Hit
	for _, d := range summarised(r) {
		var things []string
		for s := range statementsOf(d.Summary.Doc, "no ", "does not", "doesn") {
			thing := absentThing(s.lower)
			if thing == "" || slices.Contains(things, thing) || len(things) == absenceLimit {
				continue
			}
			things = append(things, thing)
			for _, sibling := range r.Dimensions {
				if sibling == d || !wasCaptured(sibling.Summary) {
					continue
				}
				at, found := evidence.affirms(append([]*run.File{lookupFile(r, sibling.Summary.Path)}, sibling.Raw...), thing)
				if !found {
					continue
				}
				hit := hitAt(s.Place, thing, fmt.Sprintf("%s says that there is no %s, and %s mentions one", d.Name, thing, sibling.Name),
					"Check again by a second method, or narrow the sentence to what was searched.").about(d.Name)
				hit.Claim = s.text
				hits = append(hits, hit.asking("Does the other dimension contradict this absence, with no check by a second method on record?",
					append(quoteAccount(r, d.Summary), s.excerpt(), quoteLines(r, at))...))
				break
			}
		}
	}
	return judgedOnly(hits, "no summary denies a thing that another dimension names")
}
