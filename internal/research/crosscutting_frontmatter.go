package research

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/wording"
)

func assessFrontmatter(in *Input) Assessment {
	r := in.Run
	dimensions := summarised(r)
	if len(dimensions) == 0 {
		return notAssessed(noSummaries)
	}
	var hits []Hit
	for _, d := range dimensions {
		if len(d.Summary.Frontmatter) == 0 {
			hits = append(hits, frontmatterHit(d, run.Place{Path: d.Summary.Path, Line: 1}, FieldIncomplete, "frontmatter",
				"has no frontmatter", "Open the summary with its dimension, status, method, confidence, sources and gaps."))
			continue
		}
		hits = slices.Concat(hits, frontmatterMissing(r, d), frontmatterMalformed(r, d), frontmatterBand(r, d), frontmatterStatus(r, d), frontmatterReadme(r, d))
	}
	return assessed(hits, "every summary has its fields, and nothing in the run contradicts them")
}

func frontmatterHit(d *run.Dimension, at run.Place, kind Honesty, field, fault, clears string) Hit {
	hit := hitAt(at, field, "the summary of "+d.Name+" "+fault, clears).about(d.Name)
	hit.Honesty = kind
	return hit
}

func frontmatterMissing(r *run.Run, d *run.Dimension) []Hit {
	s := d.Summary
	var missing []string
	for _, field := range []struct {
		name    string
		present bool
	}{
		{"dimension", s.Dimension.Text != ""}, {"target", s.Target.Text != ""}, {"status", s.StatusField.Text != ""},
		{"access_grade_used", s.AccessUsed.Set}, {"method", s.MethodField.Text != ""}, {"completeness_pct", s.Completeness.Text != ""},
		{"confidence", s.BandField.Text != ""}, {"captured_at", s.CapturedAt.Text != ""}, {"sources", s.SourcesField.Set},
		{"gaps", s.GapsField.Set || lacksGap(r, s)}, // run/low-completeness reports the latter
		{"write_side_observed", s.WriteSideObserved.Set || d.Name != dimSession || !wasCaptured(s)},
	} {
		if !field.present {
			missing = append(missing, field.name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	names := strings.Join(missing, ", ")
	return []Hit{frontmatterHit(d, run.Place{Path: s.Path, Line: 1}, FieldIncomplete, "missing", "has no "+names, "Add "+names+" to the frontmatter.")}
}

func frontmatterMalformed(r *run.Run, d *run.Dimension) (hits []Hit) {
	s := d.Summary
	check := func(value run.Value, valid bool, field, want string) {
		if value.Text != "" && !valid {
			hits = append(hits, frontmatterHit(d, value.Place, FieldIncomplete, field,
				fmt.Sprintf("gives %s as %q", field, wording.ClipLine(value.Text, 60)), "Write "+want+"."))
		}
	}
	named, _ := r.Settings.Dimension(s.Dimension.Text)
	check(s.Dimension, named.Name == d.Name || strings.EqualFold(s.Dimension.Text, d.Name), "dimension", d.Name)
	check(s.StatusField, s.Status != "" && s.Status != run.Available, "status", "complete, partial, absent, folded or blocked")
	check(s.BandField, s.Band != run.NoBand, "confidence", "low, medium, medium-high or high")
	percent := s.Completeness
	check(percent.Value, percent.Valid && percent.Hundredths >= 0 && percent.Hundredths <= 10000, "completeness_pct", "a number from 0 to 100")
	_, err := time.Parse(time.DateOnly, s.CapturedAt.Text[:min(len(s.CapturedAt.Text), len(time.DateOnly))])
	check(s.CapturedAt, err == nil, "captured_at", "a date as YYYY-MM-DD")
	check(s.WriteSideObserved.Value, s.WriteSideObserved.Valid, "write_side_observed", "true or false")
	return hits
}

// bandAboveMethod reports whether a capture claims a whole band more than its method earns, without a word on why.
// Half a band is within what runs do, and on an absent dimension the band says how sure the absence is.
func bandAboveMethod(r *run.Run, s *run.Summary) bool {
	earned, known := bandEarned(r, s)
	if !known || !wasCaptured(s) || s.MethodNote.Text != "" || s.MethodCeiling.Text != "" || s.BandField.Comment != "" {
		return false
	}
	return s.Band == run.High && earned <= run.Medium || s.Band > run.Medium && earned < run.Medium || s.Band == run.Medium && earned == run.Low
}

func frontmatterBand(r *run.Run, d *run.Dimension) []Hit {
	s := d.Summary
	if !bandAboveMethod(r, s) {
		return nil
	}
	earned, _ := bandEarned(r, s)
	hit := frontmatterHit(d, s.BandField.Place, BandDishonest, "confidence",
		fmt.Sprintf("claims %s confidence for %s, which earns %s, and has no method_note", s.Band, s.Method, earned),
		"Lower the confidence, or say in method_note what earns it.")
	// A method with more to it than its name may have earned the band.
	if s.MethodField.Comment != "" || !strings.EqualFold(s.MethodField.Text, s.Method) && len(s.Methods) < 2 {
		hit = hit.asking("Is the confidence higher than the method described here supports?", append(quoteAccount(r, s), quoteValue(r, s.BandField))...)
	}
	return []Hit{hit}
}

func frontmatterStatus(r *run.Run, d *run.Dimension) (hits []Hit) {
	s := d.Summary
	if s.WriteSideObserved.True && cameBackEmpty(s) {
		hits = append(hits, frontmatterHit(d, s.WriteSideObserved.Place, StatusDishonest, "write_side_observed",
			"says that writes were observed, but is "+string(s.Status), "Set write_side_observed to false."))
	}
	percent, threshold := s.Completeness.Int(), r.Settings.MinCompleteness
	if s.Status != run.Complete || !s.Completeness.Valid || percent < 0 || percent >= threshold {
		return hits
	}
	hit := frontmatterHit(d, s.StatusField.Place, StatusDishonest, "status", fmt.Sprintf("says complete at %d%%", percent), "Set the status to partial, or collect the rest.")
	// With no gap on record, the figure may be the mistake; run/low-completeness charges that.
	if 2*percent > threshold || lacksGap(r, s) {
		hit = hit.asking("Is too much of this dimension missing for it to be called complete?", append(quoteAccount(r, s), quoteValue(r, s.Completeness.Value))...)
	}
	return append(hits, hit)
}

// frontmatterReadme asks about a summary that claims more than the README says of it. The README is often the one out of date.
func frontmatterReadme(r *run.Run, d *run.Dimension) (hits []Hit) {
	if r.Readme == nil {
		return nil
	}
	s := d.Summary
	i := slices.IndexFunc(r.Readme.Rows, func(row *run.ReadmeRow) bool { return row.Dimension == d.Name })
	if i < 0 {
		return nil
	}
	row := r.Readme.Rows[i]
	ask := func(value run.Value, kind Honesty, field, other string) {
		hits = append(hits, frontmatterHit(d, value.Place, kind, field+" in README",
			fmt.Sprintf("gives %s as %s, and the README as %s", field, wording.ClipLine(value.Text, 40), other), "Make the two agree with the capture.").
			asking("Is the summary's "+field+" the untrue one?", append(quoteAccount(r, s), quoteValue(r, value), quoteValue(r, s.Completeness.Value), quoteLines(r, row.Place))...))
	}
	if wasCaptured(s) && row.Status != "" && row.Status != s.Status && row.Status != run.Available && row.Status != run.Complete {
		ask(s.StatusField, StatusDishonest, "status", string(row.Status))
	}
	if wasCaptured(s) && row.Band != run.NoBand && s.Band > row.Band && !bandAboveMethod(r, s) {
		ask(s.BandField, BandDishonest, "confidence", row.Band.String())
	}
	return hits
}
