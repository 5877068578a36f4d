package report

import (
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/audit"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/wording"
)

// A tally is one checker's three outcomes, in the unit that its name gives.
type tally struct {
	name, about             string
	held, failed, unchecked int
	reasons                 []string // for what was not checked
	incidental              bool     // it checks no claim, so alone it makes no pass
}

func tallies(r *audit.Report) (all []tally) {
	s := r.Summary
	if c := s.Cite; c != nil {
		all = append(all, tally{name: "Citations", about: "in " + wording.Plural(r.Documents, "document") + "; held means tokens found",
			held: c.Found, failed: c.Moved + c.TokenAbsent + c.MissingFile, unchecked: c.Unchecked, reasons: countedReasons(r.Unchecked, "citation")})
	}
	if c := s.Claim; c != nil {
		all = append(all, tally{name: "Claims in transcripts", about: fmt.Sprintf("%d contradicted by a run, %d stale, %d not run", c.Failed, c.Stale, c.NotRun),
			held: c.Backed, failed: c.Failed + c.Stale + c.NotRun, unchecked: c.Unchecked, reasons: countedReasons(r.UncheckedClaims, "claim")})
	}
	if s.Mem != nil {
		all = append(all, memTally(s.Mem))
	}
	if s.Run != nil {
		all = append(all, runTallies(r)...)
	}
	if d := s.Det; d != nil {
		about := "held means nothing found"
		if d.Unchecked+d.Unresolved > 0 {
			about += fmt.Sprintf("; %s and %s not checked", wording.Plural(d.Unchecked, "file"), wording.Plural(d.Unresolved, "call"))
		}
		all = append(all, tally{name: "Deterministic roots", about: about,
			held: d.Held, failed: d.Failed, unchecked: d.Unchecked + d.Unresolved, reasons: unresolvedLines(r.Unresolved, true)})
	}
	all = append(all, proofTallies(s)...)
	if j := s.Journal; j != nil {
		t := tally{name: "Journal records", about: journalSummary(j), held: int(j.Records)}
		if j.Broken {
			t.failed, t.reasons = 1, []string{"whatever follows the first break"}
		}
		all = append(all, t)
	}
	if c := s.Secret; c != nil {
		all = append(all, secretTally(c, r))
	}
	if len(r.NotChecked) > 0 {
		all = append(all, skipTally(r.NotChecked))
	}
	return all
}

func countedReasons(counts []audit.Count, noun string) (reasons []string) {
	for _, c := range counts {
		reasons = append(reasons, wording.Plural(c.N, noun)+": "+c.Label)
	}
	return reasons
}

func memTally(s *memory.Summary) tally {
	byStatus := map[memory.Status]int{}
	for _, outcome := range s.Checks {
		byStatus[outcome.Status]++
	}
	about := wording.Plural(s.Records.Total(), "record") + " in " + wording.Plural(len(s.Sources), "source")
	if n := byStatus[memory.NotApplicable]; n > 0 {
		about += fmt.Sprintf("; %d not applicable", n)
	}
	return tally{
		name: "Memory checks", about: about,
		held: byStatus[memory.Held], failed: byStatus[memory.Failed], unchecked: byStatus[memory.NotChecked], reasons: memNotChecked(s, false),
	}
}

func runTallies(r *audit.Report) []tally {
	checks := tally{name: "Research checks", about: "scored " + verdict(r.Summary.Run.Headline)}
	if len(r.Runs) > 1 {
		checks.about = fmt.Sprintf("%d runs; the worst %s", len(r.Runs), checks.about)
	}
	claims := tally{name: "Research claims", about: "held means backed by the run's own files"}
	for _, run := range r.Runs {
		claims.held, claims.failed = claims.held+run.Claims.Backed, claims.failed+run.Claims.Unbacked
		claims.unchecked += run.Claims.NoToken
		where := ""
		if len(r.Runs) > 1 {
			where = run.Path + ": "
		}
		for _, category := range run.Categories {
			for _, c := range category.Checks {
				switch c.Status {
				case research.Clear:
					checks.held++
				case research.Fired:
					checks.failed++
				case research.NotAssessed:
					checks.unchecked, checks.reasons = checks.unchecked+1, append(checks.reasons, where+c.Rule+": "+c.Reason)
				default:
				}
			}
		}
	}
	if claims.unchecked > 0 {
		claims.reasons = []string{wording.Plural(claims.unchecked, "claim") + ": no token to look for"}
	}
	return []tally{checks, claims}
}

func proofTallies(s audit.Summary) (all []tally) {
	if v := s.ProofRun; v != nil {
		all = append(all, tally{name: "Verifier results", about: fmt.Sprintf("%s run: %d proved, %d checked within bounds", wording.Plural(len(v.Verifiers), "verifier"), v.Proved, v.Bounded),
			held: v.Proved + v.Bounded, failed: v.NotDischarged})
	}
	if p := s.Proof; p != nil {
		all = append(all, tally{name: "Proof obligations", about: fmt.Sprintf("%s; trust count %d, internal unproven %d", wording.Plural(len(p.PerInvariant), "invariant"), p.TrustCount, p.InternalUnproven),
			held: p.Discharged, failed: p.Claimed - p.Discharged})
	}
	if m := s.Mutate; m != nil {
		t := tally{name: "Mutations", about: "held means that the gate caught it", held: m.Caught, failed: m.Survived, unchecked: m.NotChecked}
		for _, mutation := range m.Mutations {
			if mutation.Verdict == audit.NotApplied {
				t.reasons = append(t.reasons, mutation.Kind+": "+mutation.What)
			}
		}
		all = append(all, t)
	}
	return all
}

// secretTally counts files. A secret that is not listed cannot be traced to one, so it counts as a file of its own.
func secretTally(s *audit.SecretSummary, r *audit.Report) tally {
	files, unlisted := map[string]bool{}, s.Found
	for _, f := range r.Findings {
		if finding.Family(f.Rule) == "secret" {
			files[f.Path] = true
			unlisted--
		}
	}
	failed := min(len(files)+max(unlisted, 0), s.Files)
	return tally{name: "Files searched for secrets", about: wording.Plural(s.Found, "secret") + " found", held: s.Files - failed, failed: failed, incidental: true}
}

func skipTally(skips []finding.Skip) tally {
	paths, files := map[string][]string{}, map[string]bool{}
	for _, skip := range skips {
		paths[skip.Reason], files[skip.Path] = append(paths[skip.Reason], skip.Path), true
	}
	var counts []audit.Count
	for reason, list := range paths {
		counts = append(counts, audit.Count{Label: reason, N: len(list)})
	}
	audit.SortCounts(counts)
	t := tally{name: "Files passed over", about: "wholly or in part", unchecked: len(files), incidental: true}
	for _, c := range counts {
		named := strings.Join(paths[c.Label][:min(c.N, maxSkippedPaths)], ", ")
		if c.N > maxSkippedPaths {
			named += fmt.Sprintf(" and %d more", c.N-maxSkippedPaths)
		}
		t.reasons = append(t.reasons, fmt.Sprintf("%s: %s (%s)", wording.Plural(c.N, "file"), c.Label, named))
	}
	return t
}
