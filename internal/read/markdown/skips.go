package markdown

import (
	"fmt"
	"strconv"
	"strings"
)

// Why a part of a document is not read. Each is a format that takes the lines.
const (
	skipData    = "the embedded data in %s was not checked for citations"
	skipZero    = "a word with a zero byte in %s was not checked for citations"
	skipLong    = "no citation was checked in %s: a line is longer than the limit of 1 MiB"
	skipNested  = "no citation was checked in %s: the nesting is deeper than the limit of 200"
	skipMarkup  = "no citation was checked in %s: a paragraph has more markup than the limit of 10,000 characters"
	skipColumns = "no citation was checked in %s: a table has more columns than the limit of 200"
)

// A lineSkip is a run of lines that were not read, wholly or in part.
type lineSkip struct {
	from, to int
	reason   string
}

// describeSkips words skips for a report, in one entry for each reason.
func describeSkips(skips []lineSkip) (entries []string) {
	const most = 20
	var reasons []string
	lines := map[string][]string{}
	for _, skip := range skips {
		if lines[skip.reason] == nil {
			reasons = append(reasons, skip.reason)
		}
		run := strconv.Itoa(skip.from)
		if skip.to > skip.from {
			run += "-" + strconv.Itoa(skip.to)
		}
		lines[skip.reason] = append(lines[skip.reason], run)
	}
	for _, reason := range reasons {
		runs := lines[reason]
		where := strings.Join(runs[:min(len(runs), most)], ", ")
		if len(runs) > most {
			where += fmt.Sprintf(" and %d more places", len(runs)-most)
		}
		if strings.ContainsAny(where, ",-") {
			where = "lines " + where
		} else {
			where = "line " + where
		}
		entries = append(entries, fmt.Sprintf(reason, where))
	}
	return entries
}
