package main

import (
	"slices"
	"strconv"
	"strings"
)

// notListed stands for the verdict of a row that assay did not take for a citation.
const notListed = "(not listed)"

type labelledCitation struct {
	commit, doc, text, label string
	line                     int
}

// labels measures `assay cite --worktree` on labelled citations; parseCitations names the columns.
// A row belongs to the checkout whose HEAD is its commit.
func labels(b *bench) {
	args := b.parse()
	rows, reports := parseCitations(readFile(args[0])), map[string]report{}
	for _, dir := range args[1:] {
		commit := strings.TrimSpace(in(dir, "git", "rev-parse", "HEAD").output())
		var docs []string
		for _, r := range rows {
			if r.commit == commit && !slices.Contains(docs, r.doc) {
				docs = append(docs, r.doc)
			}
		}
		require(docs != nil, "no row is labelled at the commit of %s", dir)
		reports[commit] = b.assay(dir, "cite", "--worktree", "--all", "--no-baseline", "--fail-on", "never").report(docs...)
	}
	b.gradeCitations(rows, reports)
}

func parseCitations(tsv string) (rows []labelledCitation) {
	for _, cells := range parseTSV(tsv, "commit", "doc", "citation", "label", "doc_line") {
		rows = append(rows, labelledCitation{cells[0], cells[1], cells[2], cells[3], must(strconv.Atoi(cells[4]))})
	}
	return rows
}

func (b *bench) gradeCitations(rows []labelledCitation, reports map[string]report) {
	var broken, good share
	var falseErrors, unlisted int
	table := [][]string{{"label", "verdict", "citation"}}
	for _, r := range rows {
		rep, ok := reports[r.commit]
		require(ok, "no checkout is at %s, which %s needs", r.commit, r.doc)
		verdict, erred := r.outcome(rep)
		switch r.label {
		case "line moved", "token absent", "missing file":
			broken.add(verdict != "found")
			unlisted += count(verdict == notListed)
		case "resolves":
			good.add(verdict == "found" || verdict == "moved")
			falseErrors += count(erred)
		default:
			require(r.label == "not a citation", "unknown label %q", r.label)
			falseErrors += count(erred)
		}
		if erred {
			verdict += ", error"
		}
		table = append(table, []string{r.label, verdict, r.text})
	}
	b.table(table)
	b.shareAtLeast("broken and not found", broken, 85)
	b.printf("  of those, not listed at all: %d", unlisted)
	b.shareAtLeast("good and found or moved", good, 80)
	b.atMost("errors on good or planned", float64(falseErrors), 1, "")
}

func (r labelledCitation) outcome(rep report) (verdict string, erred bool) {
	here := where(rep.Citations, func(c citation) bool { return c.Path == r.doc && c.Line == r.line })
	// A label gives a permalink by its path alone, so the exact text is only the first choice.
	at := slices.IndexFunc(here, func(c citation) bool { return strings.EqualFold(c.Text, r.text) })
	if at < 0 {
		at = slices.IndexFunc(here, func(c citation) bool { return strings.HasSuffix(c.Text, r.text) })
	}
	if at < 0 {
		return notListed, false
	}
	// Any error on the line counts against a citation that failed, which can only overstate.
	verdict = here[at].Verdict
	return verdict, verdict != "found" && verdict != "unchecked" &&
		slices.ContainsFunc(rep.Findings, func(f finding) bool { return f.Path == r.doc && f.Line == r.line && f.Severity == "error" })
}
