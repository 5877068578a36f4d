package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
)

// An unknownName is a name that a document asserts and the repository lacks.
type unknownName struct {
	*mention
	severity   finding.Severity
	former     formerly
	remarkedIn string // a file with a comment or a sample that has it
	drifted    bool   // the document's own commit has it
}

// namedMentions lists the names, flags and routes of a document that could not be ordinary words.
func (j *judge) namedMentions() []*mention {
	if j.mentions == nil {
		j.mentions = []*mention{}
		for _, block := range j.Blocks {
			if block.Kind == markdown.Code && !j.trees[block] {
				continue
			}
			for _, s := range j.outlineOf(block).sentences {
				for _, m := range j.mentionsIn(s) {
					if m.Kind&match.Named != 0 && m.Distinctive() && isASCII(m.Name) && !looksRandom(m.Name) && !isCaseStyle(m.Name) {
						j.mentions = append(j.mentions, m)
					}
				}
			}
		}
	}
	return j.mentions
}

// looksRandom reports whether a word has digits all through it, as an id or a key has and no name.
func looksRandom(word string) bool {
	const mostNumbers = 2
	return len(strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })) > mostNumbers
}

// checkNames looks in the whole repository for each name that no citation has settled.
func (j *judge) checkNames(tally *uncitedTally) (unknown []unknownName) {
	type place struct {
		line int
		name string
	}
	seen := map[place]bool{}
	for _, m := range slices.Concat(j.namedMentions(), j.fencedNames(), j.statedFigures()) {
		at := place{j.lineOfMention(m), m.Name}
		repeated := seen[at]
		if seen[at] = true; repeated || m.settled {
			continue
		}
		var name unknownName
		var excuse cause
		if !j.names().Has(&m.Key) {
			name, excuse = j.judgeUnknown(m)
		} else if files := j.onlyRemarking(m); files != nil {
			name, excuse = j.judgeRemarked(m, files)
		} else {
			j.tally(tally, j.tokenOf(m, Found, ""))
			continue
		}
		switch {
		case excuse == "" && j.ownMask().Apply(m.Text) != m.Text: // a secret, which has a rule of its own
		case excuse != "":
			j.tally(tally, j.tokenOf(m, Unchecked, excuse))
		case name.drifted:
			j.tally(tally, j.tokenOf(m, Found, ""))
			unknown = append(unknown, name)
		default:
			j.tally(tally, j.tokenOf(m, TokenAbsent, ""))
			unknown = append(unknown, name)
		}
	}
	return unknown
}
