package research

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research/harness"
	"github.com/assay-dev/assay/internal/research/run"
)

func assessArtifacts(in *Input) Assessment {
	r := in.Run
	dimensions := summarised(r)
	if len(dimensions) == 0 {
		return notAssessed(noSummaries)
	}
	var hits []Hit
	for _, d := range dimensions {
		listed := artifactsListedHits(d)
		hits = append(hits, listed...)
		switch {
		case d.Summary.Status != run.Complete || len(listed) > 0:
		case !holdsEvidence(d):
			hits = append(hits, hitAt(d.Summary.StatusField.Place, "raw/", d.Name+" is complete, but has nothing under raw/",
				"Save the evidence under raw/, or lower the status.").about(d.Name))
		default:
			hits = append(hits, artifactsOwedHits(r, d)...)
		}
	}
	for i := range hits {
		hits[i].Needs.Credentials = hits[i].Dimension == dimSession
	}
	return assessed(hits, "every listed and required file exists and is not empty")
}

func holdsEvidence(d *run.Dimension) bool {
	return slices.ContainsFunc(slices.Concat(d.Raw, d.Captures), func(f *run.File) bool {
		return !f.Empty && f.Name != run.ScreensFile && !strings.HasPrefix(path.Base(f.Name), ".")
	})
}

func artifactsListedHits(d *run.Dimension) (hits []Hit) {
	for _, artifact := range d.Summary.Artifacts {
		fault := "does not exist"
		if len(artifact.Files) > 0 {
			fault = "is empty"
		}
		if !slices.ContainsFunc(artifact.Files, func(f *run.File) bool { return !f.Empty }) {
			hits = append(hits, hitAt(artifact.Place, artifact.Written, fmt.Sprintf("%s lists %s, which %s", d.Name, artifact.Written, fault),
				"Collect "+artifact.Written+" again, or take it off the list and record the gap.").about(d.Name))
		}
	}
	return hits
}

// artifactsOwedHits holds a complete dimension to its contract. The default
// contracts are only what runs were seen to hold, so they raise a question.
func artifactsOwedHits(r *run.Run, d *run.Dimension) []Hit {
	contract, _ := r.Settings.Dimension(d.Name)
	var missing, present []string
	for _, file := range d.Raw {
		if !file.Empty {
			present = append(present, strings.TrimPrefix(file.Path, d.Dir+"/raw/"))
		}
	}
	for _, owed := range contract.Artifacts {
		if !slices.ContainsFunc(present, func(name string) bool { return name == owed || strings.TrimSuffix(name, path.Ext(name)) == owed }) {
			missing = append(missing, owed)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	names := strings.Join(missing, ", ")
	hit := hitAt(d.Summary.StatusField.Place, "contract", fmt.Sprintf("%s is complete, but raw/ has no %s", d.Name, names),
		"Collect it, or lower the status and record the gap.").about(d.Name)
	if usual, _ := harness.Default().Dimension(d.Name); slices.Equal(usual.Artifacts, contract.Artifacts) {
		excerpts := quoteAccount(r, d.Summary)
		for _, section := range lookupSections(d.Summary.Doc, "artifacts") {
			excerpts = append(excerpts, quoteLines(r, section.Place))
		}
		hit = hit.asking("This dimension usually saves "+names+". Is that content neither in another of its files nor recorded as a gap?", excerpts...)
	}
	return []Hit{hit}
}
