package research

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
)

// mostRestatements is how often one report may earn from the same tokens of the same files.
const mostRestatements = 3

// markRepeats finds the backed claims that only say again what is counted already, so that repeating one outweighs no other.
func markRepeats(claims []ClaimResult) {
	said, used := map[string]bool{}, map[string]int{}
	for i, c := range claims {
		if c.Backing != Backed {
			continue
		}
		words := strings.Join(token.LowerWords(c.Claim.Statement), " ")
		evidence := strings.Join(slices.Concat([]string{c.Claim.Path}, slices.Sorted(slices.Values(c.Claim.Needed())), c.Files), "\x00")
		used[evidence]++
		claims[i].Repeat, said[words] = said[words] || used[evidence] > mostRestatements, true
	}
}

// copies tells the captures that hold a claim as the report has it, with a citation. Those were copied from the report.
type copies map[*run.File]bool // whether a file has any citation

func (citing copies) hold(file *run.File, rollup *run.Rollup, claim *run.Claim) bool {
	const shortest, reach = 16, 600 // of the words that open a claim, and from them to a citation, in bytes
	cites := func(text string) bool { return run.MentionsAny(text, "`raw/", ": raw/", "`_shared/") }
	if _, known := citing[file]; !known {
		citing[file] = file.Text != nil && cites(file.Text.Text)
	}
	// A shared catalog cites raw files too, and a report may well copy its rows.
	if !citing[file] || claim.Form == run.RowClaim && strings.HasPrefix(file.Name, run.SharedDir+"/") {
		return false
	}
	end := claim.End
	for _, anchor := range claim.Anchors {
		if anchor.Start >= claim.Start {
			end = min(end, anchor.Start)
		}
	}
	opening, _, _ := strings.Cut(rollup.File.Text[claim.Start:end], "\n")
	if at := strings.LastIndexByte(opening, '('); at >= 0 {
		opening = opening[:at]
	}
	_, rest, found := strings.Cut(file.Text.Text, strings.TrimRight(opening, "` "))
	rest, _, _ = strings.Cut(rest[:min(len(rest), reach)], "\n\n")
	return found && len(opening) >= shortest && cites(rest)
}
