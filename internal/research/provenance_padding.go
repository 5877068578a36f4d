package research

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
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

// copies tells the captures that were copied from a report.
type copies struct {
	citing memo.Map[*run.File, bool]
	whole  memo.Map[copyOf, bool]
}

type copyOf struct {
	file   *run.File
	rollup *run.Rollup
}

// hold reports whether a capture has a claim as the report has it, and either a citation after it or most of the report's other claims.
func (c *copies) hold(file *run.File, rollup *run.Rollup, claim *run.Claim) bool {
	const reach = 600 // from the words that open a claim to its citation, in bytes
	cites := func(text string) bool { return strutil.ContainsAny(text, "`raw/", ": raw/", "`_shared/") }
	isWhole := c.whole.Of(copyOf{file, rollup}, func() bool { return holdsMost(file, rollup) })
	if !isWhole && !c.citing.Of(file, func() bool { return file.Text != nil && cites(file.Text.Text) }) {
		return false
	}
	rest, found := afterOpening(file, rollup, claim)
	rest, _, _ = strings.Cut(rest[:min(len(rest), reach)], "\n\n")
	return found && (isWhole || cites(rest))
}

// holdsMost goes by a sample of the claims, since a capture may be large.
func holdsMost(file *run.File, rollup *run.Rollup) bool {
	const sample, fewest = 12, 3
	tried, held := 0, 0
	for i := 0; i < len(rollup.Claims); i += 1 + len(rollup.Claims)/sample {
		tried++
		if _, found := afterOpening(file, rollup, rollup.Claims[i]); found {
			held++
		}
	}
	return held >= fewest && 2*held > tried
}

// afterOpening finds in a capture the words that open a claim, and returns the text after them.
func afterOpening(file *run.File, rollup *run.Rollup, claim *run.Claim) (rest string, found bool) {
	const shortest = 16 // bytes
	// A report may well copy the rows of a shared catalog.
	if file.Text == nil || claim.Form == run.RowClaim && strings.HasPrefix(file.Name, run.SharedDir+"/") {
		return "", false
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
	if len(opening) < shortest {
		return "", false
	}
	_, rest, found = strings.Cut(file.Text.Text, strings.TrimRight(opening, "` "))
	return rest, found
}
