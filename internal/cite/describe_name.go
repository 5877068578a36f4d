package cite

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// mark gives a finding the columns of a span of the file, if that ends on its line.
func (j *judge) mark(f *finding.Finding, at span.Span) {
	if !at.Empty() && j.File.LineAt(at.End-1) == f.Line {
		f.Column, f.EndColumn = j.File.Column(at.Start), j.File.Column(at.Start)+utf8.RuneCountInString(j.File.Text[at.Start:at.End])
	}
}

func (j *judge) lineOfMention(m *mention) int { return j.File.LineAt(m.in.block.Offset(m.at.Start)) }

// describeName makes the finding for a name that the repository lacks.
func (j *judge) describeName(name unknownName, masker *mask.Mask) finding.Finding {
	shown := backticked(name.Text)
	if name.Kind == match.Name && name.Owner == "" {
		shown = backticked(name.Name)
	}
	message, advice := shown+" is nowhere in the repository, documents aside", "correct the name, or say that it is planned or another project's"
	if name.figure {
		advice = "give the number that the code has"
	}
	data := Data{Citation: masker.Apply(name.Text), Verdict: TokenAbsent, Tokens: []string{masker.Apply(name.Name)}}
	var there whereabouts
	if name.remarkedIn != "" {
		message, advice = fmt.Sprintf("no code uses %s; only %s has it, in %s", shown, j.remnantIn(name.remarkedIn), name.remarkedIn), "bring the text up to date"
		if data.File, data.Commit = name.remarkedIn, name.former.commit; data.Commit != "" {
			message += "; it was code at " + short(data.Commit)
		}
	} else if former := name.former; former.file != "" {
		data.File, data.Commit = former.file, former.commit
		message, advice = fmt.Sprintf("%s is no longer in the repository; %s had it at %s", shown, former.file, short(former.commit)), "bring the text up to date"
		if name.severity > finding.Note {
			if removal := j.removalOf(name.Name, former); removal != "" {
				message = fmt.Sprintf("%s is no longer in the repository; %s removed it from %s", shown, short(removal), former.file)
			}
		}
	}
	if name.Kind == match.Name && name.severity > finding.Note && name.remarkedIn == "" {
		if data.Nearest, there = j.nearestName(name.Name, match.Place{}); data.Nearest != "" {
			message += "; the nearest name is " + backticked(data.Nearest)
		}
	}
	f := RuleUnknownName.At(j.File.Path, j.lineOfMention(name.mention), clip(masker.Apply(message), longestMessage))
	f.Severity, f.Advice, f.Data, f.Evidence = name.severity, advice, data, there.excerpt(masker)
	f.Cause, f.Passages = masker.Apply("no name "+name.Name), j.namePassages(name, there, masker)
	if name.drifted {
		f.Rule, f.Message, f.Advice, f.Cause = RuleDrift.ID, "stale now: "+f.Message, "", ""
	}
	text := name.in.block.Text[max(name.in.Start, name.at.Start-reach):min(name.in.End, name.at.End+reach)]
	f.Claim, f.Subject = clip(masker.Apply(strings.TrimSpace(strings.ToValidUTF8(text, ""))), longestMessage), masker.Subject(name.Name)
	j.mark(&f, inFile(name.in.block, name.at))
	return f
}

// nearestName returns the real name that is most like one that is not, and where it stands. One in the cited file comes first.
func (j *judge) nearestName(name string, cited match.Place) (string, whereabouts) {
	var kin match.Kin
	if cited.File != nil {
		kin = cited.NearestName(name)
	}
	if kin.Name == "" {
		kin, cited = j.names().Nearest(name), match.Place{}
	}
	if kin.Name == "" || styleOf(kin.Name) != styleOf(name) && kin.Likeness < 0.75 {
		return "", whereabouts{}
	}
	there := j.whereIs(j.work, &match.Key{Kind: match.Name, Text: kin.Name, Name: kin.Name}, cited.File)
	// What a file of credentials holds, or a secret in code, may look like a name.
	if there.file == nil || !strings.Contains(there.file.mask.Line(there.line), kin.Name) {
		return "", whereabouts{}
	}
	return kin.Name, there
}

// bequeath adds to a finding what its name or heading became, and offers the repair.
func (j *judge) bequeath(result *Result, f *finding.Finding, h heir, masker *mask.Mask) {
	data, ok := f.Data.(Data)
	if !ok || h.name == "" || masker.Apply(h.name) != h.name {
		return
	}
	f.Message, _, _ = strings.Cut(f.Message, "; the nearest name is ")
	f.Message, f.Advice = f.Message+"; it is now "+backticked(h.name), "write "+backticked(h.name)
	if data.Nearest, data.Fixable = h.name, h.edits != nil; data.Fixable {
		if result.Renames == nil {
			result.Renames = map[tree.Edit]string{}
		}
		for _, edit := range h.edits {
			result.Renames[edit] = f.Rule
		}
		f.Advice += j.fixHint()
	}
	f.Data = data
}

// reportNames adds the findings of the names that the repository lacks. Masks has one for each sentence with a citation.
func (j *judge) reportNames(result *Result, unknown []unknownName, masks map[string]*mask.Mask) {
	for _, name := range unknown {
		if name.drifted && j.drifted {
			continue
		}
		j.drifted = j.drifted || name.drifted
		masker := cmp.Or(masks[strings.TrimSpace(name.in.text())], j.ownMask())
		f := j.describeName(name, masker)
		if name.severity > finding.Note && name.remarkedIn == "" {
			j.bequeath(result, &f, j.heirOfName(name.mention, name.former), masker)
		}
		result.Findings = append(result.Findings, f)
		if name.former.file != "" {
			result.Cited = append(result.Cited, name.former.file)
		}
	}
}
