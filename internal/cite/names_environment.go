package cite

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

var assignment = memo.Regexp(`(?m)^(?:export )?([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)=`)

func isEnvironment(info string) bool {
	return isShell(info) || wordlist.In(strings.ToLower(info), "env dotenv .env ini properties")
}

// assignedVariables lists the variables that a fence sets, if most of them are real. Otherwise it sets up another program.
// One that the repository lacks must be named like the project's own, since libraries and tools read variables too.
func (j *judge) assignedVariables(fence *markdown.Block) (names []*mention) {
	const mostVariables = 100
	for _, at := range assignment().FindAllStringSubmatchIndex(fence.Text, mostVariables) {
		name := fence.Text[at[2]:at[3]]
		if !slices.ContainsFunc(token.CodeIndex(j.File.Text, name), func(use span.Span) bool { // the document's own
			return strings.HasSuffix(strings.TrimSuffix(j.File.Text[:use.Start], "{"), "$")
		}) {
			names = append(names, &mention{Key: match.Key{Kind: match.Name, Text: name, Name: name}, in: j.sentenceAt(fence, at[2]), at: span.Of(at[2], at[3]), fenced: true})
		}
	}
	lacking := slices.DeleteFunc(slices.Clone(names), func(m *mention) bool { return j.names().Has(&m.Key) })
	if 2*len(lacking) > len(names) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(names), func(m *mention) bool {
		if !slices.Contains(lacking, m) {
			return false
		}
		family, _, _ := strings.Cut(m.Name, "_")
		hasKin := slices.ContainsFunc(names, func(other *mention) bool {
			return strings.HasPrefix(other.Name, family+"_") && !slices.Contains(lacking, other)
		})
		filler := j.fillerOf(m.Name)
		return !hasKin && !j.looksOurs(m) || filler != "" && slices.ContainsFunc(lacking, func(other *mention) bool { return other != m && j.fillerOf(other.Name) == filler })
	})
}

// fillerOf returns the word that makes a variable of a real one, or "". Code makes APP_<NAME>_KEY and APP_<NAME>_URL for each of the user's names.
func (j *judge) fillerOf(name string) string {
	parts := match.Parts(name)
	for i := 1; i < len(parts)-1; i++ {
		if j.names().Exists(strings.Join(slices.Delete(slices.Clone(parts), i, i+1), "_")) {
			return parts[i]
		}
	}
	return ""
}
