package research

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/wording"
)

// How much text a finding about an anchor shows, in characters.
const (
	longestMessage = 400
	longestExcerpt = 240
)

// An anchored is a claim with the captures that it cites.
type anchored struct {
	Document   *tree.File
	Start, End int    // of the citation in the document's text
	Citation   string // as written
	Sentence   string // the whole claim
	Subject    string // what names it across versions
	Keys       []match.Key
	Files      []*tree.File // a key may be in any of them
	// Partial says that the claim also rests on something that cannot be searched, so no miss is sure.
	Partial bool
}

// A judgement is the verdict on a claim. It is Unchecked when the claim has no key that counts.
type judgement struct {
	Verdict cite.Verdict
	Missing []string         // with secrets masked
	Finding *finding.Finding // of TokenAbsent
}

// A library judges claims against a run's captures, and words the findings. It is for one goroutine.
type library struct {
	captures    *match.Captures
	credentials map[*tree.File]tree.Credentials
	masks       map[*tree.File]*mask.FileMask
	excerpts    map[*tree.File]int
}

// newLibrary reads nothing, so it is told which files hold credentials.
func newLibrary(files []*tree.File, credentials map[*tree.File]tree.Credentials) *library {
	return &library{match.NewCaptures(files), credentials, map[*tree.File]*mask.FileMask{}, map[*tree.File]int{}}
}

// mask returns what hides the secrets of a file.
func (l *library) mask(file *tree.File) *mask.FileMask {
	if l.masks[file] == nil {
		l.masks[file] = mask.ForKind(file, l.credentials[file])
	}
	return l.masks[file]
}

// masked hides the secrets of the claim's document and of the files that it cites.
func (l *library) masked(a anchored, text string, most int) string {
	for _, file := range a.Files {
		text = l.mask(file).Apply(text)
	}
	return wording.Clip(wording.OneLine(l.mask(a.Document).Apply(text)), most)
}

// judge looks for every key of a claim in the files that it cites.
func (l *library) judge(a anchored) judgement {
	sightings := l.captures.Find(tied(a.Keys, a.Partial), a.Files)
	switch ruling, missing := provenancePolicy.Decide(sightings); ruling.Verdict {
	case match.Absent:
		return l.absent(a, missing, countWhere(sightings, match.Sighting.Holds))
	case match.Holds, match.Hinted:
		return judgement{Verdict: cite.Found}
	default:
		return judgement{Verdict: cite.Unchecked}
	}
}

func (l *library) absent(a anchored, missing []match.Ruling, found int) judgement {
	first := slices.MaxFunc(missing, func(a, b match.Ruling) int { return cmp.Compare(a.Severity, b.Severity) })
	data := cite.Data{Verdict: cite.TokenAbsent, File: a.Files[0].Path}
	for _, miss := range missing {
		data.Tokens = append(data.Tokens, l.masked(a, miss.Text, longestExcerpt))
	}
	var paths []string
	for _, file := range a.Files {
		paths = append(paths, file.Path)
	}
	message := fmt.Sprintf("`%s` is not in %s", first.Text, strings.Join(paths, " or "))
	advice := "correct the claim, or cite the capture that supports it"
	if there := l.captures.Holder(first.Key); there != nil {
		data.NewPath = there.Path
		message += "; it is in " + there.Path
		advice = "cite " + there.Path + ", if that supports the claim"
	}
	if len(missing) > 1 {
		message += fmt.Sprintf(" (%d of the claim's %d key tokens are missing)", len(missing), len(missing)+found)
	}
	f := l.describe(cite.RuleTokenAbsent, a, message, advice, data)
	f.Severity, f.Evidence = first.Severity, l.nearest(a, a.Files[0])
	return judgement{Verdict: cite.TokenAbsent, Missing: data.Tokens, Finding: &f}
}

// nearest shows what a capture says instead. Each look reads the whole file, so only its first misses get one.
func (l *library) nearest(a anchored, file *tree.File) *finding.Excerpt {
	const mostExcerpts = 20
	if l.excerpts[file]++; l.excerpts[file] > mostExcerpts {
		return nil
	}
	line := l.captures.NearestLine(file, cmp.Or(a.Subject, a.Sentence))
	if line == 0 {
		return nil
	}
	return &finding.Excerpt{Path: file.Path, Line: line, Text: l.masked(a, l.mask(file).Line(line), longestExcerpt)}
}

// missing makes the finding for a citation of a file that does not exist. Instead is a file that may be meant, or "".
func (l *library) missing(a anchored, path, instead string) finding.Finding {
	message, advice := path+" does not exist", "correct the path, or cite another source"
	if instead != "" {
		message, advice = message+"; there is "+instead, "cite "+instead+", if that is what was meant"
	}
	data := cite.Data{Verdict: cite.MissingFile, File: l.masked(a, path, longestMessage), NewPath: instead}
	return l.describe(cite.RuleMissingFile, a, message, advice, data)
}

func (l *library) describe(rule finding.Rule, a anchored, message, advice string, data cite.Data) finding.Finding {
	doc := a.Document
	data.Citation = l.masked(a, a.Citation, longestMessage)
	f := rule.At(doc.Path, doc.LineAt(a.Start), l.masked(a, message, longestMessage))
	f.Claim, f.Advice, f.Data = l.masked(a, a.Sentence, longestMessage), l.masked(a, advice, longestMessage), data
	subject := a.Subject
	for _, file := range append(slices.Clip(a.Files), doc) {
		subject = l.mask(file).Subject(subject)
	}
	f.Subject = data.File + " " + wording.Clip(wording.OneLine(subject), longestMessage)
	if a.Start < a.End && a.End <= len(doc.Text) && doc.LineAt(a.End-1) == f.Line {
		f.Column = doc.Column(a.Start)
		f.EndColumn = f.Column + utf8.RuneCountInString(doc.Text[a.Start:a.End])
	}
	return f
}
