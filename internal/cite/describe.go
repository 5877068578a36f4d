package cite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/wording"
)

// Data is the detail of this package's findings. Paths are from the root.
type Data struct {
	Citation string   `json:"citation" path:"name"`           // as written
	Verdict  Verdict  `json:"verdict"`                        // for drift, the verdict against the work tree
	File     string   `json:"file,omitempty" path:"name"`     // what the citation was taken to mean
	Commit   string   `json:"commit,omitempty"`               // what it was judged at, if not the work tree
	Tokens   []string `json:"tokens,omitempty"`               // those that moved or are absent
	NewPath  string   `json:"new_path,omitempty" path:"name"` // where they are
	NewLine  int      `json:"new_line,omitempty"`
	NewEnd   int      `json:"new_end_line,omitempty"`
	Nearest  string   `json:"nearest,omitempty"` // the real name that is most like one that is not
	Fixable  bool     `json:"fixable"`           // by assay cite --fix
}

// How much text a finding shows, in characters.
const (
	longestMessage = 400
	longestExcerpt = 240
)

func (j *judge) lineOf(r *reference) int {
	if r.form == captionForm && r.at.Empty() {
		return r.block.Line
	}
	return j.File.LineAt(r.block.Offset(r.at.Start))
}

// describe makes the finding for a failed outcome.
func (j *judge) describe(r *reference, c *claim, o outcome, fixable bool, masker *mask.Mask) finding.Finding {
	rule := RuleTokenAbsent
	data := Data{Citation: masker.Apply(r.text), Verdict: o.verdict, File: masker.Apply(o.path), Commit: o.commit, NewPath: o.newPath, Fixable: fixable}
	advice, shown := "correct the claim, or cite what supports it", whereabouts{o.file, o.show}
	message := o.reason
	if j.options.spoken {
		o.severity = severityInMessage(o)
	}
	if o.commit != "" {
		message = "at " + short(o.commit) + ", " + message
	}
	switch {
	case o.verdict == MissingFile:
		rule, advice = RuleMissingFile, "correct the path, or cite another source"
	case o.verdict == Moved:
		rule, advice = RuleMoved, "cite "+cmp.Or(o.newPath, r.path)
		if o.newLines != nil {
			data.NewLine, data.NewEnd = o.newLines[0].From, o.newLines[0].To
			advice += ":" + formatLines(o.newLines)
		}
		if fixable {
			advice += j.fixHint()
		} else {
			advice += ", if that is what was meant"
		}
	case o.unknown != "" && o.severity > finding.Note:
		if nearest, there := j.nearestName(o.unknown, o.file.at(r.lines)); nearest != "" {
			shown, data.Nearest = there, nearest
			message += "; the nearest name is " + backticked(nearest)
		}
	case o.severity > finding.Note:
		if there := j.findElsewhere(o); there.file != nil {
			shown, data.NewPath, data.NewLine, data.NewEnd = there, there.file.Path, there.line, there.line
			message += fmt.Sprintf("; it is in %s:%d", there.file.Path, there.line)
			advice = fmt.Sprintf("cite %s:%d, if that supports the claim", there.file.Path, there.line)
		}
	}
	for _, sought := range o.sought {
		data.Tokens = append(data.Tokens, clip(masker.Apply(sought), longestExcerpt))
	}

	f := rule.At(j.File.Path, j.lineOf(r), clip(masker.Apply(message), longestMessage))
	f.Severity, f.Claim, f.Advice, f.Data = o.severity, clip(masker.Apply(j.shownClaim(r, c)), longestMessage), masker.Apply(advice), data
	f.Subject = withoutLineNumbers(r, c, masker)
	j.mark(&f, inFile(r.block, r.at))
	if line := j.lineOfFailure(r, o); line != f.Line || r.form == carriedForm {
		f.CitedAt, f.Line, f.Column, f.EndColumn = f.Line, line, 0, 0
		j.mark(&f, inFile(o.culprit.in.block, o.culprit.at))
	}
	f.Passages = j.passages(r, c, o, shown, masker)
	if !o.contradicted {
		shown = shown.telling()
	}
	f.Evidence, f.Cause = shown.excerpt(masker), masker.Apply(causeOf(r, o))
	return f
}

// shownClaim narrows the many lines of an HTML block, which have no sentences, to the citation's own.
// The finding's identity still rests on the whole.
func (j *judge) shownClaim(r *reference, c *claim) string {
	const mostBreaks = 2
	if r.usedAt != nil || r.fenced() || strings.Count(c.sentence, "\n") <= mostBreaks && len(c.sentence) <= longestMessage ||
		!strings.HasPrefix(strings.TrimSpace(j.File.Line(r.block.Line)), "<") {
		return c.sentence
	}
	if r.form == linkForm {
		return cmp.Or(strings.TrimSpace(c.passage[c.at.Start:c.at.End]), strings.TrimSpace(j.File.Line(j.lineOf(r))))
	}
	rest, _, _ := strings.Cut(c.passage[c.at.Start:], "\n")
	return strings.TrimSpace(c.passage[strings.LastIndexByte(c.passage[:c.at.Start], '\n')+1:c.at.Start] + rest)
}

func (j *judge) fixHint() string {
	if j.options.Worktree {
		return "; `assay cite --worktree --fix` does so"
	}
	return "; `assay cite --fix` does so"
}

// describeDrift makes the note for a citation that held when it was written.
func (j *judge) describeDrift(r *reference, c *claim, drift outcome, masker *mask.Mask) finding.Finding {
	drift.reason = "stale now: " + drift.reason
	f := j.describe(r, c, drift.atMost(finding.Note), false, masker)
	f.Rule, f.Advice, f.Cause = RuleDrift.ID, "", ""
	return f
}

// withoutLineNumbers names a citation by its file and claim, so that repairing a neighbour's lines keeps its identity.
func withoutLineNumbers(r *reference, c *claim, masker *mask.Mask) string {
	text := c.sentence
	for _, cited := range append([]*reference{r}, c.siblings...) {
		if cited.lines != nil && !cited.at.Empty() {
			text = strings.Replace(text, cited.block.Text[cited.at.Start:cited.at.End], cited.path, 1)
		}
	}
	return masker.Subject(r.path + "#" + r.fragment + r.symbol + " " + text)
}

// telling moves from a line that says nothing, such as a brace or the opening of a comment, to the nearest that does. One below comes first.
func (w whereabouts) telling() whereabouts {
	if w.file == nil || w.line == 0 {
		return w
	}
	for _, step := range []int{0, 1, 2, 3, -1, -2, -3} {
		if n := w.line + step; n >= 1 && n <= w.file.LineCount() && strings.ContainsFunc(w.file.Line(n), prose.IsWordRune) {
			return whereabouts{w.file, n}
		}
	}
	return w
}

// excerpt gives the line, unless it is blank.
func (w whereabouts) excerpt(masker *mask.Mask) *finding.Excerpt {
	if w.file == nil || w.line == 0 || strings.TrimSpace(w.file.Line(w.line)) == "" {
		return nil
	}
	text := masker.Apply(strings.TrimSpace(w.file.mask.Line(w.line)))
	return &finding.Excerpt{Path: w.file.Path, Line: w.line, Text: clip(text, longestExcerpt)}
}

// clip puts a text on one line of at most so many characters.
func clip(text string, most int) string { return wording.Clip(wording.OneLine(text), most) }

// lineOfFailure is the line of the key that failed, or else of the citation.
func (j *judge) lineOfFailure(r *reference, o outcome) int {
	if o.culprit == nil || r.usedAt != nil || o.quoted {
		return j.lineOf(r)
	}
	if o.culprit.Kind == match.Block {
		return j.lineOfMention(o.culprit) + o.culprit.Lines[o.part].Index
	}
	return j.lineOfMention(o.culprit)
}

const causeLines = "lines of "

// causeOf names the one fact behind a failure, in the same words for each citation that it spoils.
func causeOf(r *reference, o outcome) string {
	switch {
	case o.verdict == MissingFile:
		return "no file " + cmp.Or(o.path, r.path)
	case o.newPath != "":
		return r.path + " moved to " + o.newPath
	case o.unknown != "":
		return "no name " + o.unknown
	case o.verdict != Moved && o.sought != nil:
		return o.sought[0] + " in " + o.path
	case r.lines != nil:
		return causeLines + o.path
	case r.fragment != "":
		return "headings of " + o.path
	}
	return ""
}
