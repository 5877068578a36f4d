package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// claims measures `assay check` on labelled messages. The columns are path (from the folder TRANSCRIPTS), line and label.
func claims(b *bench) {
	args := b.parse()
	b.gradeClaims(readFile(args[0]), func(transcript string) report {
		return b.assay(args[1], "check", "--all", "--no-baseline", "--fail-on", "never").report(transcript)
	})
}

// gradeClaims lists the messages on which assay and the label differ, and then the figures.
func (b *bench) gradeClaims(tsv string, reportOn func(transcript string) report) {
	var erred, warned, found, backed, unclaimed share
	table, reports := [][]string{{"label", "verdicts", "message"}}, map[string]report{}
	for _, cells := range parseTSV(tsv, "path", "line", "label") {
		path, label := cells[0], cells[2]
		if _, ok := reports[path]; !ok {
			reports[path] = reportOn(path)
		}
		verdicts, severities := reports[path].onMessage(must(strconv.Atoi(cells[1])))
		all := cmp.Or(strings.Join(verdicts, ", "), "(no claim)")
		var agrees, faulty bool
		switch label {
		case "stale", "failed", "not-run":
			agrees, faulty = slices.Contains(verdicts, label), true
		case "backed":
			agrees = all == "backed"
			backed.add(agrees)
		case "not-a-claim":
			agrees = len(verdicts) == 0
			unclaimed.add(agrees)
		default:
			require(label == "unknown", "unknown label %q", label)
			agrees = all == "unchecked"
		}
		if faulty {
			found.add(severities["error"] || severities["warning"])
		} else {
			erred.add(severities["error"])
			warned.add(severities["warning"])
		}
		if !agrees {
			table = append(table, []string{label, all, path + ":" + cells[1]})
		}
	}
	b.table(table)
	b.atMost("errors on backed, unknown or not-a-claim", float64(erred.part), 0, "")
	b.shareAtMost("warnings on those", warned, 3)
	b.shareAtLeast("stale, failed or not-run found", found, 51)
	// A checker that left everything unchecked would meet the first two targets.
	b.printf("backed and judged so in full: %v", backed)
	b.printf("not-a-claim and not taken for one: %v", unclaimed)
}

// onMessage gives the verdicts of the claims on a line, sorted and each once, and the severities of their findings.
func (r report) onMessage(line int) (verdicts []string, severities map[string]bool) {
	for _, c := range r.Claims {
		if c.Line == line {
			verdicts = append(verdicts, c.Verdict)
		}
	}
	severities = map[string]bool{}
	for _, f := range r.Findings {
		if f.Line == line && strings.HasPrefix(f.Rule, "claim/") {
			severities[f.Severity] = true
		}
	}
	slices.Sort(verdicts)
	return slices.Compact(verdicts), severities
}
