package cite

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

// statedSize follows a path: " (~1,200 lines)", " has 12 files", "  # the parser (450 LOC)", " (5 KB, 167 lines)".
var statedSize = memo.Regexp(`^(?:\s*[(:|,#—–-]\s*|\s+(?:is|has|holds|contains)\s+|[^()\n.;|]{0,60}\(|\s*[:#—–-] [^()\n.;|]{0,60}, )(?:~?[\d.]+ ?[KMk]?B, )?(?:about |around |roughly |~\s?|≈\s?)?(\d[\d,]*(?:\.\d[kK]|[kK])?)(\+?)[ -](lines?|LOC|files)\b(?:[),.;:]|\s*(?:$|\n|[|—–-])| of code)`)

// sizes judges the counts of a file's lines and of a folder's files.
func (j *judge) sizes() (premises []*premise) {
	for _, block := range j.Blocks {
		refs := j.refs[block.Index]
		for i, r := range refs {
			end := len(block.Text)
			if i+1 < len(refs) {
				end = max(r.at.End, refs[i+1].at.Start)
			}
			after := block.Text[r.at.End:min(end, r.at.End+reach)]
			if r.lines != nil || r.symbol != "" || r.fragment != "" || r.fenced() || strings.HasPrefix(after, "::") || !strings.Contains(after, "line") && !strings.Contains(after, "LOC") && !strings.Contains(after, "files") {
				continue
			}
			if at := statedSize().FindStringSubmatchIndex(after); at != nil && j.isCurrent(block, r.at.Start) {
				if p := j.sizeOf(r, block, span.Of(at[2], at[3]).Shift(r.at.End), after[at[6]:at[7]] == "files", at[4] < at[5]); p != nil {
					premises = append(premises, p)
				}
			}
		}
	}
	return premises
}

// sizeOf lets a count drift, as every edit makes it. It fails when it is off by a factor of two, and by enough to mislead.
func (j *judge) sizeOf(r *reference, block *markdown.Block, at span.Span, ofFiles, orMore bool) *premise {
	exact, partial, _ := j.resolve(j.work, r)
	meant := slices.Concat(exact, partial)
	if len(meant) != 1 || ofFiles != (j.work.Stat(meant[0]) == tree.Directory) {
		return nil
	}
	written := block.Text[at.Start:at.End]
	digits, thousands := strings.CutSuffix(strings.ToLower(strings.ReplaceAll(written, ",", "")), "k")
	stated, _ := strconv.ParseFloat(digits, 64)
	if thousands {
		stated *= 1000
	}
	var least, most int
	unit, slack := "files", 5.0
	if ofFiles {
		least, most = j.countFiles(meant[0])
	} else {
		file, err := j.work.Read(meant[0])
		if err != nil {
			return nil
		}
		least, most, unit, slack = file.LineCount(), file.LineCount(), "lines", 50
	}
	ruling := project.Ruling{Kind: project.Size, Word: written, In: meant[0], Verdict: project.Holds, Doubt: 1}
	if stated >= max(2*float64(most), float64(most)+slack) || !orMore && float64(least) >= max(2*stated, stated+slack) {
		ruling.Verdict, ruling.Fault = project.Fails, fmt.Sprintf("%s has %d %s, not %s", meant[0], most, unit, written)
	}
	p := j.premiseAt(block, at, &RuleCount, ruling)
	p.name = meant[0]
	return p
}

// countFiles gives those right in a folder, and all those under it, since a text may mean either.
func (j *judge) countFiles(folder string) (direct, all int) {
	files := tree.Under(folder, j.work.today().files)
	for _, name := range files {
		direct += count(path.Dir(name) == folder)
	}
	return direct, len(files)
}
