package main

import (
	"os"
	"path"
	"strings"
)

// det measures `assay det` on a Go module whose folders are named bad_* or ok_*, and its cost on another.
func det(b *bench) {
	cases := b.flags.String("cases", "", "tally the cases in `DIR`")
	large := b.flags.String("module", "", "measure the cost on the Go module in `DIR`")
	peer := b.flags.String("peer", "workflowcheck", "the `PROGRAM` to compare with")
	b.parse()
	require(*cases != "" || *large != "", "give -cases, -module or both")
	scan := func(dir string) (command, []finding) {
		c := b.assay(dir, "det", "--format", "json").exitsUpTo(1)
		r := decode[report](c.output())
		did := r.Summary.Det
		b.printf("%d roots, %d findings, %d unresolved calls, %d files not checked", did.Roots, len(r.Findings), did.Unresolved, did.Unchecked)
		return c, r.Findings
	}
	if *cases != "" {
		_, findings := scan(*cases)
		b.gradeCases(must(os.ReadDir(*cases)), flaggedFolders(findings))
	}
	if *large != "" {
		const peerFindings = 3 // the exit code of a go/analysis driver that reports something
		workflowcheck := in(*large, lookPath(*peer), "./...").named("workflowcheck").exitsUpTo(peerFindings)
		assay, _ := scan(*large)
		costs := b.compare(assay, workflowcheck)
		b.atMost("CPU", ratio(costs[0].cpu, costs[1].cpu), 0.5, "x")
		b.atMost("memory", ratio(costs[0].memory, costs[1].memory), 0.5, "x")
	}
}

// flaggedFolders gives the folders on the import path of each root that has a warning or an error.
func flaggedFolders(findings []finding) map[string]bool {
	folders := map[string]bool{}
	for _, f := range findings {
		for _, root := range f.Data.Roots {
			dir, name := path.Split(root)
			name, _, _ = strings.Cut(name, ".")
			for folder := range strings.SplitSeq(dir+name, "/") {
				folders[folder] = folders[folder] || f.Severity != "note"
			}
		}
	}
	return folders
}

func (b *bench) gradeCases(cases []os.DirEntry, flagged map[string]bool) {
	var caught, falseAlarms share
	for _, entry := range cases {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "bad_"):
			if caught.add(flagged[name]); !flagged[name] {
				b.printf("missed: %s", name)
			}
		case strings.HasPrefix(name, "ok_"):
			if falseAlarms.add(flagged[name]); flagged[name] {
				b.printf("false alarm: %s", name)
			}
		}
	}
	b.shareAtLeast("caught", caught, 95.8)
	b.shareAtMost("false alarms", falseAlarms, 5)
}
