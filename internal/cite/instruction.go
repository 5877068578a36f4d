package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/span"
)

// A premise is what an instruction takes for granted: a command's script, a glob's files, a dependency's version.
type premise struct {
	project.Ruling // against today's files

	rule  *finding.Rule
	block *markdown.Block // nil outside the body
	in    span.Span       // of the word, in the block
	at    span.Span       // in the file
	line  int
	text  string // the words that make the claim
	name  string // what it is about, if its word does not say
	mood  prose.Mood
	// remarked says that a comment in its fence gave it a mood.
	remarked bool
	// loaded says that a program reads it, and not a person, so that it is no example.
	loaded bool
	// again rules on it against other files. It is nil if history has no bearing.
	again func(*project.Project) []project.Ruling
}

// premiseAt places a ruling on a span of a block.
func (j *judge) premiseAt(block *markdown.Block, in span.Span, rule *finding.Rule, r project.Ruling) *premise {
	p := &premise{Ruling: r, rule: rule, block: block, in: in, at: inFile(block, in), line: j.File.LineAt(block.Offset(in.Start))}
	if block.Kind == markdown.Code {
		p.text, p.mood = j.File.Line(p.line), j.framings[block.Index].mood
		return p
	}
	s := j.sentenceAt(block, in.Start)
	p.text, p.mood = block.Text[max(s.Start, in.Start-reach):min(s.End, in.End+reach)], j.moodAt(s, in.Start)
	return p
}

// isCurrent reports whether a place in a block speaks of today, and is not struck out.
func (j *judge) isCurrent(block *markdown.Block, at int) bool {
	return j.speaksOfToday(j.File.LineAt(block.Offset(at))) && !span.Covered(j.outlineOf(block).struck, at)
}

// projectFiles shows a source to package project.
type projectFiles struct {
	*source
	tree *tree.Tree
}

func (f projectFiles) EndingIn(partial string) []string {
	if f.commit == "" {
		return f.endingIn(partial)
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.endingIn(partial), f.gone().endingIn(partial)))))
}

func (f projectFiles) Listed() [][]string {
	if f.commit == "" {
		return [][]string{f.today().files}
	}
	return [][]string{f.gone().files, f.today().files}
}

func (f projectFiles) Foreign(name string) bool {
	return f.tree.Ignored(name) || f.tree.Ignored(name+"/") || f.tree.MayBeIgnored(name) ||
		slices.ContainsFunc(f.tree.Submodules(), func(submodule string) bool { return tree.Within(submodule, name) })
}

func (c *treeFacts) projectOf(src *source) *project.Project {
	return c.projects.Of(src, func() *project.Project { return project.New(projectFiles{src, c.tree}) })
}

// place is where the document's commands run, unless they say.
func (j *judge) place() project.Place {
	return project.Place{Folder: path.Dir(j.File.Path), IsRoot: j.isRepoName, Names: func(folder string) bool {
		return folder != "." && hasAsPathPart(j.File.Text, path.Base(folder))
	}}
}

// hasAsPathPart reports whether a text has a name whole, as the command ./test-all.sh does not have "test".
func hasAsPathPart(text, name string) bool {
	for at := 0; ; at++ {
		found := strings.Index(text[at:], name)
		if found < 0 {
			return false
		}
		at += found
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at+len(name):])
		joins := func(r rune) bool { return r == '-' || r < utf8.RuneSelf && prose.IsWordRune(r) }
		if !joins(before) && !joins(after) {
			return true
		}
	}
}

// checkInstructions judges the premises of the lines that speak of today.
func (j *judge) checkInstructions(result *Result, tally *uncitedTally) {
	if !j.speaksOfTodayAnywhere() {
		return
	}
	commands := j.readCommands()
	premises := slices.Concat(commands.premises, j.globs(), j.scopes(), j.imports(), j.wikiLinks(), j.stack(), j.sizes(), j.declarations())
	j.weighPremises(result, tally, premises, commands)
}

func (j *judge) weighPremises(result *Result, tally *uncitedTally, premises []*premise, commands *commandLog) {
	type place struct {
		line int
		word string
	}
	seen, reported, audience := map[place]bool{}, reportedSpans(result.Findings), j.audienceOf(premises, commands)
	for _, p := range premises {
		at := place{p.line, string(p.Kind) + p.name + p.Word + p.In}
		if seen[at] {
			continue
		}
		seen[at] = true
		j.preferNearer(p)
		if p.In != "" && p.In != "." && p.In != j.File.Path {
			result.Cited = append(result.Cited, p.In)
		}
		if p.Err != nil {
			result.Skips = append(result.Skips, finding.Skip{Path: p.In, Reason: "what documents say of it was not checked: " + p.Err.Error()})
		}
		verdict, why := Unchecked, cause(p.Reason)
		switch p.Verdict {
		case project.Holds:
			verdict = Found
		case project.Fails, project.Absent:
			if j.isReported(reported[p.line], p) {
				continue
			}
			var f failure
			if f, why = j.weighFailure(p, audience); why == "" {
				verdict = TokenAbsent
				j.reportFailure(result, f)
			}
		case project.Unchecked:
		}
		j.tally(tally, j.tokenOfPremise(p, verdict, why))
	}
	slices.SortStableFunc(result.Edits, func(a, b tree.Edit) int { return a.Start - b.Start })
}

// tokenOfPremise gives a sentence only to one in running text, since that makes the sentence a claim for the loop to follow.
func (j *judge) tokenOfPremise(p *premise, verdict Verdict, why cause) uncitedToken {
	token := uncitedToken{line: p.line, text: cmp.Or(p.Word, p.text), verdict: verdict}
	if p.Kind == project.Member {
		token.text = p.name
	} else if p.name != "" {
		token.text = p.name + " " + p.Word
	}
	if verdict == Unchecked {
		token.why = why
	}
	if p.block != nil && p.block.Kind != markdown.Code {
		token.in = j.sentenceAt(p.block, p.in.Start)
	}
	return token
}

// reportedSpans gives the columns of the errors and warnings, by line.
func reportedSpans(findings []finding.Finding) map[int][]span.Span {
	spans := map[int][]span.Span{}
	for _, f := range findings {
		if f.Severity > finding.Note {
			spans[f.Line] = append(spans[f.Line], span.Of(f.Column, f.EndColumn))
		}
	}
	return spans
}

// isReported reports whether a premise's word has failed already, as a citation or a name.
func (j *judge) isReported(spans []span.Span, p *premise) bool {
	f := finding.Finding{Line: p.line}
	j.mark(&f, p.at)
	return slices.ContainsFunc(spans, span.Of(f.Column, f.EndColumn).Overlaps)
}
