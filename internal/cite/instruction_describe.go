package cite

import (
	"cmp"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
)

// reportFailure adds a failure's finding to the result, and its repair if that is sure.
func (j *judge) reportFailure(result *Result, f failure) {
	masker, rule, message := j.ownMask(), f.rule, f.Fault
	data := Data{Citation: masker.Apply(f.Word), Verdict: TokenAbsent, File: masker.Apply(cmp.Or(f.past.in, f.In)), Commit: f.past.commit, Tokens: []string{masker.Apply(f.Word)}}
	advice := "correct the text, or say that it is planned or another project's"
	if f.Lines != nil {
		advice = "copy the declaration again"
	}
	if f.past.commit != "" {
		advice, result.Cited = "bring the text up to date", append(result.Cited, f.past.in)
	}
	switch past := f.past; {
	case past.renamed != "":
		message += "; " + cmp.Or(short(past.removal), "an uncommitted change") + " renamed it to " + backticked(past.renamed)
		data.Nearest, advice = masker.Apply(past.renamed), "write "+backticked(past.renamed)
		if data.Fixable = past.sure && f.mood&prose.Unreal == 0 && !past.alongside && f.block != nil && j.File.Text[f.at.Start:f.at.End] == f.Word; data.Fixable {
			rule, f.severity, data.Verdict, advice = &RuleMoved, RuleMoved.Severity, Moved, advice+j.fixHint()
			result.Edits = append(result.Edits, tree.Edit{Start: f.at.Start, End: f.at.End, New: past.renamed})
		}
	case past.removal != "":
		message += "; " + short(past.removal) + " removed it"
	case past.commit != "":
		message += "; the text held at " + short(past.commit)
	}
	if f.Nearest != "" && f.past.renamed == "" {
		message, data.Nearest = message+"; the nearest is "+backticked(f.Nearest), masker.Apply(f.Nearest)
	}
	found := rule.At(j.File.Path, f.line, clip(masker.Apply(message), longestMessage))
	found.Severity, found.Advice, found.Data = f.severity, masker.Apply(advice), data
	found.Claim = clip(masker.Apply(strings.ToValidUTF8(f.text, "")), longestMessage)
	found.Subject, found.Cause = masker.Subject(string(f.Kind)+" "+cmp.Or(f.name, f.Word)), masker.Apply(f.cause())
	found.Passages = j.manifestPassages(f, masker)
	j.mark(&found, f.at)
	result.Findings = append(result.Findings, found)
}

// cause is worded for a file as causeOf words it, so that its citations and its commands fold together.
func (f failure) cause() string {
	switch {
	case f.Kind == project.File:
		return "no file " + cmp.Or(f.past.in, f.In)
	case f.name != "":
		return string(f.Kind) + " of " + f.name
	}
	return "no " + string(f.Kind) + " " + f.Word
}
