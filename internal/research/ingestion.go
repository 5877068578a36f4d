package research

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

func ingestionChecks() []Check {
	return []Check{{
		Rule: finding.Rule{
			ID:    RedactionMiss,
			Title: "A capture holds a secret",
			Why:   "Whoever reads the run can use the credential. It makes the run unsafe, and its calibration axis zero.",
			Fix:   "Write <redacted> in its place, and have the secret rotated.",
		},
		Mode: Ingestion, Severity: High, Route: Both, Assess: assessRedaction,
	}, {
		Rule: finding.Rule{
			ID:    "run/method-not-planned",
			Title: "A capture used a weaker method than planned, and does not say why",
			Why:   "A reader cannot tell whether the better evidence is out of reach or was never fetched.",
			Fix:   "Use the planned method, or record in `method_note` what prevented it.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessPlannedMethod,
	}, {
		Rule: finding.Rule{
			ID:    "run/missing-artifact",
			Title: "A file that a dimension lists or owes is missing or empty",
			Why:   "Evidence that was never saved cannot be checked, and every claim that rests on it is lost.",
			Fix:   "Collect the file again. If it cannot be had, take it off the list and record the gap.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessArtifacts,
	}, {
		Rule: finding.Rule{
			ID:    "run/low-completeness",
			Title: "A capture has low completeness and records no gap",
			Why:   "Later steps take silence for absence unless they are told what was not read.",
			Fix:   "Collect the rest, or list under `gaps` what is missing and why.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessCompleteness,
	}, {
		Rule: finding.Rule{
			ID:    "run/blocked-not-recovered",
			Title: "A dimension predicted available was given up after one attempt",
			Why:   "One refusal or timeout does not show that the evidence is out of reach.",
			Fix:   "Retry, try a second method or fold it into another dimension, and record the attempt under `gaps`.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessRecovery,
	}, {
		Rule: finding.Rule{
			ID:    "run/seam-forked",
			Title: "A shared catalog has a private copy under a dimension",
			Why:   "Two copies drift apart, and each reader sees only part of the paths or flags.",
			Fix:   "Append it to the file in `dimensions/_shared/` under a `source:` heading, repoint its anchors and delete the copy.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessSeams,
	}, {
		Rule: finding.Rule{
			ID:    "run/silent-absence",
			Title: "A dimension has no summary",
			Why:   "Nobody can tell a dimension that does not exist from one that was forgotten.",
			Fix:   "Write its `_summary.md`, with `status: absent` or `folded` and the reason if nothing was collected.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessSilentAbsence,
	}, {
		Rule: finding.Rule{
			ID:    "run/went-silent",
			Title: "A long collection wrote no early summary",
			Why:   "A step that shows nothing for a long time looks hung, and leaves nothing behind if it is stopped.",
			Fix:   "Have the collecting agent write a partial summary before it fans out.",
		},
		Mode: Ingestion, Severity: Low, Route: Harness,
		Assess: func(*Input) Assessment { return notAssessed("a run's files record dates, not when each was written") },
	}, {
		Rule: finding.Rule{
			ID:    "run/absence-contradicts",
			Title: "A dimension asserts an absence that another one contradicts",
			Why:   "Not finding a thing in one source does not show that the product lacks it.",
			Fix:   "Check again by a second method, or narrow the sentence to the source that was searched.",
		},
		Mode: Ingestion, Severity: Med, Route: WithinRun, Assess: assessContradictedAbsence,
	}, {
		Rule: finding.Rule{
			ID:    "run/realtime-untapped",
			Title: "Realtime traffic is denied although the realtime library was never tapped",
			Why:   "A wrapper around `WebSocket` cannot see a socket that was opened at boot, so its silence proves nothing.",
			Fix:   "Tap the library itself, as with `bind_global`, and save the log. Otherwise withdraw the finding.",
		},
		Mode: Ingestion, Severity: High, Route: WithinRun, Needs: Needs{Credentials: true}, Assess: assessRealtime,
	}}
}

const noSummaries = "no dimension has a readable summary"

func assessPlannedMethod(in *Input) Assessment {
	r, compared := in.Run, 0
	if r.Plan == nil {
		return notAssessed(noPlan)
	}
	var hits []Hit
	for _, d := range summarised(r) {
		s, row := d.Summary, r.Plan.Row(d.Name)
		if !wasCaptured(s) || row == nil {
			continue
		}
		planned, plannedKnown := r.MethodBand(row.Method)
		used, usedKnown := bandEarned(r, s)
		if !plannedKnown || !usedKnown {
			continue
		}
		// A fallback that the plan names was planned.
		if compared++; used >= planned || slices.Contains(row.Methods, s.Method) {
			continue
		}
		weaker := fmt.Sprintf("%s used %s where the plan says %s", d.Name, s.Method, row.Method)
		hit := hitAt(s.MethodField.Place, d.Name, weaker+", and gives no reason",
			"Use "+row.Method+", or record in method_note what prevented it.").about(d.Name)
		if s.MethodNote.Text != "" || s.MethodField.Comment != "" || mentionsMethod(accountText(s), row.Method) {
			hit.Message = weaker + "; the reason given may not account for it"
			hit = hit.asking("Does the summary fail to say why "+row.Method+" could not be used?", append(quoteAccount(r, s), quoteLines(r, row.Place))...)
		}
		hits = append(hits, hit)
	}
	if compared == 0 {
		return notApplicable("no capture has both a planned and a used method whose band is known")
	}
	return assessed(hits, "each capture used its planned method, a planned fallback or one as strong")
}

// mentionsMethod finds a method by its name, or by the artifact that it is named for, such as "source map".
func mentionsMethod(text, method string) bool {
	artifact := method[:max(strings.LastIndexByte(method, '-'), 0)]
	return strings.Contains(text, method) ||
		len(artifact) > len("docs") && strutil.ContainsAny(text, artifact, strings.ReplaceAll(artifact, "-", " "), strings.ReplaceAll(artifact, "-", ""))
}

// lacksGap reports whether a capture is below the completeness threshold and names nothing that it missed.
func lacksGap(r *run.Run, s *run.Summary) bool {
	return wasCaptured(s) && s.Completeness.Valid && s.Completeness.Int() < r.Settings.MinCompleteness && len(standingGaps(s)) == 0
}

func assessCompleteness(in *Input) Assessment {
	r := in.Run
	dimensions := summarised(r)
	if len(dimensions) == 0 {
		return notAssessed(noSummaries)
	}
	var hits []Hit
	for _, d := range dimensions {
		s := d.Summary
		if !lacksGap(r, s) {
			continue
		}
		hit := hitAt(s.Completeness.Place, d.Name, fmt.Sprintf("%s is %d%% complete and records no open gap", d.Name, s.Completeness.Int()),
			"Collect the rest, or list under gaps what is missing and why.").about(d.Name)
		if len(strings.Fields(s.Completeness.Comment)) > 2 {
			hit = hit.asking("Does the comment fail to say what is missing from the capture?", quoteValue(r, s.Completeness.Value))
		}
		hits = append(hits, hit)
	}
	return assessed(hits, fmt.Sprintf("every capture below %d%% records a gap", r.Settings.MinCompleteness))
}

var recoveryWording = memo.Regexp(`\b(re-?tr(y|ied|ies|ying)|re-?(checked|probed|verified|ran|run)|(second|another|other|alternate|alternative|different) ` +
	`(method|attempt|try|probe|route|way|pass|source|host)s?|again|twice|(\d+|two|three|four|several) (times|attempts|tries)|fell back|fall-?back|folded|instead)\b`)

// recordsRetry reports whether lower-case text speaks of a second attempt that was made.
func recordsRetry(text string) bool {
	return slices.ContainsFunc(recoveryWording().FindAllStringIndex(text, -1), func(at []int) bool { return !deniedAt(text, at[0]) })
}

func assessRecovery(in *Input) Assessment {
	r := in.Run
	if r.Plan == nil {
		return notAssessed(noPlan)
	}
	var hits []Hit
	for _, d := range summarised(r) {
		s, row := d.Summary, r.Plan.Row(d.Name)
		if row == nil || row.Status != run.Available || !cameBackEmpty(s) {
			continue
		}
		hit := hitAt(s.StatusField.Place, d.Name, fmt.Sprintf("%s was predicted available and is %s, with no retry or second method on record", d.Name, s.Status),
			"Retry or try a second method, and record the attempt under gaps.").about(d.Name)
		hit.Needs.Credentials = d.Name == dimSession
		// An absence can be verified in many words, so only a block is decided by their lack.
		if recordsRetry(accountText(s)) || s.Status == run.Absent && len(s.Sources) > 1 {
			hit.Message = fmt.Sprintf("%s was predicted available and is %s; the attempts on record may be too few", d.Name, s.Status)
			hit = hit.asking("Was the dimension given up with no real retry, second method or fold?", quoteAccount(r, s)...)
		}
		hits = append(hits, hit)
	}
	return assessed(hits, "no dimension predicted available is blocked or absent")
}

func assessSeams(in *Input) Assessment {
	var hits []Hit
	for _, d := range in.Run.Dimensions {
		for _, file := range d.Raw {
			name := strings.ReplaceAll(strings.ToLower(path.Base(file.Name)), "_", "-")
			for _, seam := range in.Run.Settings.Seams {
				if strings.HasPrefix(name, strings.ReplaceAll(strings.ToLower(seam), "_", "-")) {
					hits = append(hits, hitAt(run.Place{Path: file.Path, Line: 1}, seam,
						fmt.Sprintf("%s keeps its own %s, which belongs in %s", d.Name, seam, run.SharedDir),
						fmt.Sprintf("Append it to %s/%s.md, repoint its anchors and delete it.", run.SharedDir, seam)).about(d.Name))
				}
			}
		}
	}
	return assessed(hits, "no shared catalog has a copy under raw/")
}

func assessSilentAbsence(in *Input) Assessment {
	r := in.Run
	var owed []string
	for _, d := range r.Settings.Dimensions {
		if !d.Optional {
			owed = append(owed, d.Name)
		}
	}
	if r.Plan != nil {
		for _, row := range r.Plan.Rows {
			if d, _ := r.Settings.Dimension(row.Dimension); !d.Optional || row.Reachable() {
				owed = append(owed, row.Dimension)
			}
		}
	}
	for _, d := range r.Dimensions {
		if d.Known && holdsEvidence(d) {
			owed = append(owed, d.Name)
		}
	}
	var hits []Hit
	for i, name := range owed {
		if name == "" || slices.Contains(owed[:i], name) || !lacksSummary(r, name) {
			continue
		}
		summary := path.Join(run.DimensionsDir, name, run.SummaryName)
		at := run.Place{Path: path.Join(r.Dir, summary), Line: 1}
		if row := r.Plan.Row(name); row != nil {
			at = row.Place
		} else if r.Plan != nil {
			at.Path = r.Plan.Path
		}
		hits = append(hits, hitAt(at, name, name+" has no summary, so nothing records what became of it",
			"Write "+summary+", with status absent or folded if nothing was collected.").about(name))
	}
	return assessed(hits, "every dimension has a summary")
}
