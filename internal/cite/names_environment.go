package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

var assignment = memo.Regexp(`(?m)^(?:export )?([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)=`)

func isEnvironment(info string) bool {
	return isShell(info) || isOneOf(strings.ToLower(info), "env dotenv .env ini properties")
}

// assignedVariables lists the variables that a fence sets, if most of them are real. Otherwise it sets up another program.
// One that the repository lacks must be named like the project's own, since libraries and tools read variables too.
func (j *judge) assignedVariables(fence *markdown.Block) (names []*mention) {
	const mostVariables = 100
	for _, at := range assignment().FindAllStringSubmatchIndex(fence.Text, mostVariables) {
		name := fence.Text[at[2]:at[3]]
		if !strings.Contains(j.File.Text, "$"+name) && !strings.Contains(j.File.Text, "${"+name) { // the document's own
			names = append(names, &mention{Key: match.Key{Kind: match.Name, Text: name, Name: name}, in: j.sentenceAt(fence, at[2]), at: span.Of(at[2], at[3]), fenced: true})
		}
	}
	lacking := slices.DeleteFunc(slices.Clone(names), func(m *mention) bool { return j.names().Has(&m.Key) })
	if 2*len(lacking) > len(names) {
		return nil
	}
	return slices.DeleteFunc(names, func(m *mention) bool {
		return slices.Contains(lacking, m) && (!j.looksOurs(m) || j.fillsPattern(m.Name))
	})
}

// fillsPattern reports whether a variable is a real one with a word put in, as code makes APP_<NAME>_KEY for each of the user's names.
func (j *judge) fillsPattern(name string) bool {
	parts := match.Parts(name)
	for i := 1; i < len(parts)-1; i++ {
		if j.names().Of(strings.Join(slices.Delete(slices.Clone(parts), i, i+1), "_")).Exists() {
			return true
		}
	}
	return false
}
