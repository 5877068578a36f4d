package cite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/own"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// An Anchored is a claim whose reader has already found its citations and key tokens.
type Anchored struct {
	Document   *tree.File
	Start, End int    // of the citation in the document's text
	Citation   string // as written
	Sentence   string // the whole claim
	Subject    string // what names it across versions
	Keys       []token.Key
	Files      []*tree.File // a key may be in any of them
	// Partial says that the claim also rests on something that cannot be searched, so no miss is sure.
	Partial bool
}

// A Judgement is the verdict on an Anchored claim: Found, TokenAbsent, or Unchecked when it has no key that counts.
type Judgement struct {
	Verdict Verdict
	Missing []string         // with secrets masked
	Finding *finding.Finding // nil too when only optional keys were there to miss
}

// A Library judges anchored claims against a set of captures, indexing each once. It is for one goroutine.
type Library struct {
	files       []*tree.File
	credentials map[*tree.File]tree.Credentials
	whole       *token.Index
	captures    map[*tree.File]*capture
	masks       map[*tree.File]*mask.FileMask
}

// NewLibrary prepares to judge claims. The files are where a token is sought once the cited ones lack it.
// It reads nothing, so it is told which files hold credentials.
func NewLibrary(files []*tree.File, credentials map[*tree.File]tree.Credentials) *Library {
	return &Library{files: files, credentials: credentials, captures: map[*tree.File]*capture{}, masks: map[*tree.File]*mask.FileMask{}}
}

func (l *Library) capture(file *tree.File) *capture {
	if l.captures[file] == nil {
		l.captures[file] = newCapture(file)
	}
	return l.captures[file]
}

// Mask returns what hides the secrets of a file.
func (l *Library) Mask(file *tree.File) *mask.FileMask {
	if l.masks[file] == nil {
		l.masks[file] = mask.ForKind(file, l.credentials[file])
	}
	return l.masks[file]
}

// masked hides the secrets of the claim's document and of the files that it cites.
func (l *Library) masked(a Anchored, text string, most int) string {
	for _, file := range a.Files {
		text = l.Mask(file).Apply(text)
	}
	return clip(l.Mask(a.Document).Apply(text), most)
}

// Judge looks for every key of a claim in the files that it cites.
func (l *Library) Judge(a Anchored) Judgement {
	cited := make(captures, len(a.Files))
	for i, file := range a.Files {
		cited[i] = l.capture(file)
	}
	var missing []keyMiss
	found, needed, nameLost := 0, false, false
	for _, key := range a.Keys {
		switch presence := cited.presenceOf(key); {
		case presence == held:
			found, needed = found+1, needed || key.Need != token.Optional
		case key.Need == token.Optional:
			nameLost = nameLost || key.Kind == token.Name && !key.Bold
		case !isTotal(key, a.Keys):
			missing = append(missing, keyMiss{key, presence})
		}
	}
	switch {
	case missing != nil:
		return l.absent(a, cited, missing, found)
	case needed || found > 0 && !nameLost:
		return Judgement{Verdict: Found}
	}
	return Judgement{Verdict: Unchecked}
}

// A keyMiss is a key that the cited files lack.
type keyMiss struct {
	token.Key
	presence presence
}

// isTotal reports whether a count is the sum of two others in its claim: the writer's arithmetic, not the source's.
func isTotal(key token.Key, keys []token.Key) bool {
	total, ok := key.Count()
	var parts []int
	for _, other := range keys {
		if n, counts := other.Count(); ok && counts && n < total {
			if slices.Contains(parts, total-n) {
				return true
			}
			parts = append(parts, n)
		}
	}
	return false
}

// sure decides whether a miss makes the claim almost surely unbacked. Captures are digests: a writer counts
// their lists, and a long claim gathers from files that it does not cite.
func (l *Library) sure(a Anchored, cited captures, miss keyMiss, found int) bool {
	const shortClaim, countable = 6, 12
	if a.Partial || miss.Need != token.Required || miss.presence != lacking {
		return false
	}
	if miss.Kind != token.Number {
		return found == 0 || l.holder(miss.Key) == nil
	}
	n, isCount := miss.Count()
	contradicted := cited.countOtherwise(miss.Counts)
	if len(a.Keys) > shortClaim {
		return miss.Bold && (contradicted || !isCount)
	}
	return contradicted || !isCount || miss.Bold && n > countable || n > countable && miss.Counts == ""
}

// holder finds some other capture that holds a name or literal.
func (l *Library) holder(key token.Key) *tree.File {
	if key.Kind == token.Number || key.Kind == token.Date {
		return nil // any large file has it by chance
	}
	if l.whole == nil {
		texts := make([]string, len(l.files))
		for i, file := range l.files {
			texts[i] = own.WithoutReports(file.Text)
		}
		l.whole = token.NewIndex(texts...)
	}
	if i := l.whole.Find(key.Text, 0); i >= 0 {
		return l.files[i]
	}
	return nil
}

func (l *Library) absent(a Anchored, cited captures, missing []keyMiss, found int) Judgement {
	severity, first := finding.Warning, missing[0]
	if i := slices.IndexFunc(missing, func(m keyMiss) bool { return l.sure(a, cited, m, found) }); i >= 0 {
		severity, first = finding.Error, missing[i]
	}
	data := Data{Verdict: TokenAbsent, File: a.Files[0].Path}
	for _, miss := range missing {
		data.Tokens = append(data.Tokens, l.masked(a, miss.Text, longestExcerpt))
	}
	var paths []string
	for _, file := range a.Files {
		paths = append(paths, file.Path)
	}
	message := fmt.Sprintf("%s is not in %s", backticked(first.Text), strings.Join(paths, " or "))
	advice := "correct the claim, or cite the capture that supports it"
	if there := l.holder(first.Key); there != nil {
		data.NewPath = there.Path
		message += "; it is in " + there.Path
		advice = "cite " + there.Path + ", if that supports the claim"
	}
	if len(missing) > 1 {
		message += fmt.Sprintf(" (%d of the claim's %d key tokens are missing)", len(missing), len(missing)+found)
	}
	f := l.describe(RuleTokenAbsent, a, message, advice, data)
	f.Severity, f.Evidence = severity, l.nearest(a, cited[0])
	return Judgement{Verdict: TokenAbsent, Missing: data.Tokens, Finding: &f}
}

// nearest shows what a capture says instead. Each look reads the whole file, so only its first misses get one.
func (l *Library) nearest(a Anchored, c *capture) *finding.Excerpt {
	const mostExcerpts = 20
	if c.excerpts++; c.excerpts > mostExcerpts {
		return nil
	}
	passage, ok := c.text.Nearest(cmp.Or(a.Subject, a.Sentence))
	if !ok {
		return nil
	}
	line := c.LineAt(passage.Start)
	return &finding.Excerpt{Path: c.Path, Line: line, Text: l.masked(a, l.Mask(c.whole).Line(line), longestExcerpt)}
}

// Missing makes the finding for a citation of a file that does not exist. Instead is a file that may be meant, or "".
func (l *Library) Missing(a Anchored, path, instead string) finding.Finding {
	message, advice := path+" does not exist", "correct the path, or cite another source"
	if instead != "" {
		message, advice = message+"; there is "+instead, "cite "+instead+", if that is what was meant"
	}
	data := Data{Verdict: MissingFile, File: l.masked(a, path, longestMessage), NewPath: instead}
	return l.describe(RuleMissingFile, a, message, advice, data)
}

func (l *Library) describe(rule finding.Rule, a Anchored, message, advice string, data Data) finding.Finding {
	doc := a.Document
	data.Citation = l.masked(a, a.Citation, longestMessage)
	f := rule.At(doc.Path, doc.LineAt(a.Start), l.masked(a, message, longestMessage))
	f.Claim, f.Advice, f.Data = l.masked(a, a.Sentence, longestMessage), l.masked(a, advice, longestMessage), data
	subject := a.Subject
	for _, file := range append(slices.Clip(a.Files), doc) {
		subject = l.Mask(file).Subject(subject)
	}
	f.Subject = data.File + " " + clip(subject, longestMessage)
	if a.Start < a.End && a.End <= len(doc.Text) && doc.LineAt(a.End-1) == f.Line {
		f.Column = doc.Column(a.Start)
		f.EndColumn = f.Column + utf8.RuneCountInString(doc.Text[a.Start:a.End])
	}
	return f
}
