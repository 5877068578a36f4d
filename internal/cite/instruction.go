package cite

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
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
		p.text, p.mood = j.File.Line(p.line), j.settings[block.Index].mood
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
		return folder != "." && strings.Contains(j.File.Text, path.Base(folder))
	}}
}

// checkInstructions judges the premises of the lines that speak of today.
func (j *judge) checkInstructions(result *Result, tally *uncitedTally) {
	if inFolder(j.File.Path, "versioned_docs") { // the manuals of earlier releases
		return
	}
	commands := j.readCommands()
	premises := slices.Concat(commands.premises, j.globs(), j.scopes(), j.imports(), j.wikiLinks(), j.stack(), j.sizes())
	j.weighPremises(result, tally, premises, commands)
}

func (j *judge) weighPremises(result *Result, tally *uncitedTally, premises []*premise, commands *commandLog) {
	type place struct {
		line int
		word string
	}
	seen, reported, audience := map[place]bool{}, reportedSpans(result.Findings), j.audienceOf(premises, commands)
	for _, p := range premises {
		at := place{p.line, p.name + p.Word}
		if seen[at] {
			continue
		}
		seen[at] = true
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
		j.count(tally, p, verdict, why)
	}
	slices.SortStableFunc(result.Edits, func(a, b tree.Edit) int { return a.Start - b.Start })
	result.Uncited, result.UncitedReasons = tally.UncitedCounts, tally.reasons
}

// count adds a premise to the tally. Only one in running text makes its sentence a claim for the loop to follow.
func (j *judge) count(tally *uncitedTally, p *premise, verdict Verdict, why cause) {
	switch {
	case verdict == Unchecked:
		tally.add(nil, verdict, why)
	case p.block != nil && p.block.Kind != markdown.Code:
		tally.add(&mention{in: j.sentenceAt(p.block, p.in.Start)}, verdict, why)
	case verdict == Found:
		tally.Found++
	default:
		tally.Failed++
	}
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

// A failure is a premise that does not hold.
type failure struct {
	*premise
	severity finding.Severity
	past     past
}

// weighFailure grades what today's files lack, or says why it is no fault.
func (j *judge) weighFailure(p *premise, a audience) (failure, cause) {
	unreal, hedged := p.mood&prose.Unreal, p.mood&prose.Unreal != 0
	if p.rule == &RuleDeadCommand {
		unreal &^= j.moodsBesideThePoint(p)
	}
	switch {
	case p.loaded:
	case j.ownMask().Apply(p.Word) != p.Word, j.genre.template:
		return failure{}, reasonExample
	case j.genre.plan && !isInstruction(j.File.Path):
		return failure{}, reasonPlanned
	case unreal&(prose.Denies|prose.Recalls|prose.Disowns) != 0:
		return failure{}, excuseOf(unreal)
	}
	f := failure{premise: p, past: j.pastOf(p)}
	if f.past.commit != "" {
		steps := count(p.rule != &RuleDeadCommand || p.Kind == project.Flag || p.Reason == project.Elsewhere || hedged || f.past.alongside || a.others)
		if p.Kind == project.Version {
			steps = p.Doubt
		}
		f.severity = match.Lowered(finding.Error, steps)
		return f, ""
	}
	steps := p.Doubt
	switch {
	case p.Verdict == project.Absent:
		return f, cause(p.Reason)
	case p.loaded:
	case unreal&^prose.Illustrates != 0, p.mood&prose.Yields != 0 && p.rule != &RuleDeadCommand:
		return f, excuseOf(p.mood)
	case p.name == "" && isStandIn(p.Word), unreal != 0 && (p.block.Kind != markdown.Code || p.Kind == project.File):
		return f, reasonExample
	default:
		doubt, excuse := a.doubtOf(p)
		if excuse != "" {
			return f, excuse
		}
		steps = max(steps, doubt, count(hedged || j.genre.unfamiliar))
	}
	f.severity = match.Lowered(finding.Error, steps)
	return f, ""
}

// moodsBesideThePoint gives those that are of the work around a command, and not of the command.
// "Add a migration, then run x" takes x for granted, and so does a fence under "Option 2" or "If it does not start".
func (j *judge) moodsBesideThePoint(p *premise) prose.Mood {
	const ahead = prose.Proposes | prose.Predicts | prose.Supposes
	if p.block == nil || p.block.Todo || j.genre.forward && j.settings[p.block.Index].mood&prose.Proposes != 0 {
		return 0
	}
	if hasOneOf(titleAbove(p.block), "planned future proposed proposal roadmap todo upcoming wishlist ideas recommended recommendations suggested improvements") {
		return 0
	}
	if p.block.Kind == markdown.Code {
		above := titleAbove(p.block)
		if lead := j.previous(p.block); lead != nil && lead.Kind == markdown.Paragraph {
			above += " " + lead.Text
		}
		if p.remarked || strings.ContainsAny(above, "❌✗") || isOneOf(lastWord(above), "before not") || hasOneOf(above, "don't never avoid wrong bad incorrect instead "+
			"old legacy deprecated removed previously formerly longer upstream repo repository") {
			return ahead
		}
		return prose.Unreal &^ prose.Illustrates
	}
	s := j.sentenceAt(p.block, p.in.Start)
	code, _ := span.At(j.outlineOf(p.block).code, p.in.Start)
	if isOneOf(lastWord(j.prose(s, span.Of(s.Start, code.Start))), "run running runs execute with via using") && j.moodAt(s, p.in.Start)&prose.Predicts == 0 {
		return ahead
	}
	return 0
}

// isStandIn reports whether a word only shows where the reader's own goes.
func isStandIn(word string) bool {
	parts := match.Parts(strings.TrimSuffix(path.Base(word), path.Ext(word)))
	return isPlaceholder(word) || len(word) == 1 || hasAny(parts, "name xyz xxx abc something specific some failing mymodule myapp mytest") ||
		!slices.ContainsFunc(parts, func(part string) bool {
			return !isOneOf(part, "script command cmd target task recipe module package pkg crate flag option file feature component example new test spec x")
		}) && path.Base(word) != "test"
}

// reportFailure adds a failure's finding to the result, and its repair if that is sure.
func (j *judge) reportFailure(result *Result, f failure) {
	masker, rule, message := j.ownMask(), f.rule, f.Fault
	data := Data{Citation: masker.Apply(f.Word), Verdict: TokenAbsent, File: masker.Apply(cmp.Or(f.past.in, f.In)), Commit: f.past.commit, Tokens: []string{masker.Apply(f.Word)}}
	advice := "correct the text, or say that it is planned or another project's"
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
