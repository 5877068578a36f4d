package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/assay-dev/assay/bench/internal/measure"
)

// notListed stands for the verdict of a row that assay did not take for a citation.
const notListed = "(not listed)"

type report struct {
	Findings []struct {
		Path     string `json:"path"`
		Line     int    `json:"line"`
		Severity string `json:"severity"`
	} `json:"findings"`
	Citations []citation `json:"citations"`
}

type citation struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Text    string `json:"text"`
	Verdict string `json:"verdict"`
}

// An outcome is a row beside what assay made of it.
type outcome struct {
	row
	verdict string
	erred   bool
}

func (rep report) outcomeOf(r row) outcome {
	o := outcome{row: r, verdict: notListed}
	// A label gives a permalink by its path alone, so the exact text is only the first choice.
	for _, same := range []func(text, labelled string) bool{strings.EqualFold, strings.HasSuffix} {
		at := slices.IndexFunc(rep.Citations, func(c citation) bool {
			return c.Path == r.doc && c.Line == r.line && same(c.Text, r.citation)
		})
		if at >= 0 {
			o.verdict = rep.Citations[at].Verdict
			break
		}
	}
	if o.verdict == notListed || o.verdict == "found" || o.verdict == "unchecked" {
		return o
	}
	// Any error on the line counts against a citation that failed, which can only overstate.
	for _, f := range rep.Findings {
		o.erred = o.erred || f.Path == r.doc && f.Line == r.line && f.Severity == "error"
	}
	return o
}

func describe(out io.Writer, outcomes []outcome) {
	var total, right [planned + 1]int
	var falseErrors, unlisted int
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "label\tverdict\tcitation")
	for _, o := range outcomes {
		total[o.class]++
		if o.class == broken && o.verdict != "found" || o.class == good && (o.verdict == "found" || o.verdict == "moved") {
			right[o.class]++
		}
		if o.class == broken && o.verdict == notListed {
			unlisted++
		}
		verdict := o.verdict
		if o.erred {
			verdict += ", error"
			if o.class != broken {
				falseErrors++
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", o.label, verdict, o.citation)
	}
	_ = table.Flush() // like the lines below, it goes to the terminal
	share := func(name string, c class, target float64) string {
		return measure.AtLeast(fmt.Sprintf("%s, %d of %d", name, right[c], total[c]), 100*measure.Ratio(right[c], total[c]), target, "%")
	}
	fmt.Fprintln(out)
	fmt.Fprintln(out, share("broken and not found", broken, 85))
	fmt.Fprintln(out, "  of those, not listed at all:", unlisted)
	fmt.Fprintln(out, share("good and found or moved", good, 80))
	fmt.Fprintln(out, measure.AtMost("errors on good or planned", float64(falseErrors), 1, ""))
}
