package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
)

var globShape = memo.Regexp(`^(?:\./)?(?:[\w.][\w.()\[\]-]*|\*\*)/[\w.*/{},()\[\]?-]*$`)

// globs judges the patterns in code spans that have a folder. One without, such as *.test.ts, gives a way to name files.
func (j *judge) globs() (premises []*premise) {
	for _, block := range j.Blocks {
		for _, code := range j.outlineOf(block).code {
			text := block.Text[code.Start:code.End]
			if !strings.Contains(text, "*") || strings.Contains(text, "...") || !globShape().MatchString(text) || !j.isCurrent(block, code.Start) {
				continue
			}
			p := j.premiseAt(block, code, &RuleEmptyGlob, project.Ruling{})
			if j.ruleOnGlob(p, text); strings.Count(text, "{") > strings.Count(text, ",") && p.Verdict != project.Holds {
				p.Verdict, p.Reason = project.Unchecked, project.Placeholder
			}
			premises = append(premises, p)
		}
	}
	return premises
}

func (j *judge) ruleOnGlob(p *premise, pattern string) {
	p.again = func(files *project.Project) []project.Ruling { return []project.Ruling{files.Glob(pattern, j.place())} }
	p.Ruling = p.again(j.projectOf(j.work))[0]
}

var scopeItem = memo.Regexp(`(?:[^\s,"'\[\]{}]|\{[^{}]*\}|\[[\w.-]+\])+`)

// scopes judges the patterns by which a rule's front matter says when it applies.
func (j *judge) scopes() (premises []*premise) {
	if !isInstruction(j.File.Path) {
		return nil
	}
	for _, key := range []string{"globs", "paths", "applyTo", "fileMatchPattern"} {
		field := j.Frontmatter.Get(key)
		if field == nil || !j.speaksOfToday(field.Line) {
			continue
		}
		items := field.Items
		if items == nil {
			items = []markdown.Field{*field}
		}
		for _, item := range items {
			for _, at := range scopeItem().FindAllStringIndex(j.File.Text[item.Start:item.End], -1) {
				p := &premise{rule: &RuleEmptyGlob, at: span.Of(at[0], at[1]).Shift(item.Start), loaded: true}
				if pattern := j.File.Text[p.at.Start:p.at.End]; strings.ContainsAny(pattern, "*./") && pattern[0] != '!' {
					p.line = j.File.LineAt(p.at.Start)
					p.text = j.File.Line(p.line)
					j.ruleOnGlob(p, pattern)
					premises = append(premises, p)
				}
			}
		}
	}
	// A list may provide for files of a kind that the project lacks, but a rule with no match at all is never applied.
	applies := slices.ContainsFunc(premises, func(p *premise) bool { return p.Verdict == project.Holds || p.Verdict == project.Unchecked })
	if !applies && len(premises) > 0 && !j.isGeneric() && !j.genre.template && j.Frontmatter.Value("alwaysApply") != "true" {
		first := premises[0]
		if first.Verdict = project.Fails; len(premises) > 1 {
			first.Fault += ", nor do the other patterns"
		}
		first.Fault += ", so the rule is never applied"
		return premises[:1]
	}
	for _, p := range premises {
		if p.Verdict == project.Fails && (j.isGeneric() || p.In != "") {
			p.Verdict, p.Reason = project.Absent, project.NotOurs
		}
	}
	return premises
}

var importShape = memo.Regexp(`(?:^|\s)@([\w.][\w./-]*\w)`)

// imports judges the files that an agent's program puts in place of @path.
func (j *judge) imports() (premises []*premise) {
	if !isInstruction(j.File.Path) || j.isGeneric() {
		return nil
	}
	for _, block := range j.Blocks {
		if block.Kind == markdown.Code || !strings.Contains(block.Text, "@") {
			continue
		}
		for _, found := range importShape().FindAllStringSubmatchIndex(block.Text, -1) {
			at := span.Of(found[2], found[3])
			name := block.Text[at.Start:at.End]
			if match.TypeOf(name) <= match.Doubtful || isProductName(path.Base(name)) || span.Covered(j.outlineOf(block).code, at.Start) || !j.isCurrent(block, at.Start) {
				continue
			}
			again := func(files *project.Project) []project.Ruling { return []project.Ruling{files.Import(name, j.place())} }
			p := j.premiseAt(block, at, &RuleMissingFile, again(j.projectOf(j.work))[0])
			p.again, p.loaded = again, strings.TrimLeft(j.File.Line(p.line), "-* \t") == "@"+name
			if p.Verdict == project.Fails || p.Verdict == project.Absent || !j.covered(block, at) {
				premises = append(premises, p)
			}
		}
	}
	return premises
}

var wikiShape = memo.Regexp(`\[\[([\pL\d_][^\[\]|#\n$"=,]*)(?:[|#][^\[\]\n]*)?\]\]`)

// wikiLinks judges [[name]], which leads to the document of that name in any folder.
func (j *judge) wikiLinks() (premises []*premise) {
	for _, block := range j.Blocks {
		if block.Kind == markdown.Code || !strings.Contains(block.Text, "[[") {
			continue
		}
		for _, found := range wikiShape().FindAllStringSubmatchIndex(block.Text, -1) {
			name := strings.TrimRight(block.Text[found[2]:found[3]], ` \`)
			at := span.Of(found[2], found[2]+len(name))
			if span.Covered(j.outlineOf(block).code, at.Start) || !j.isCurrent(block, at.Start) {
				continue
			}
			again := func(files *project.Project) []project.Ruling { return []project.Ruling{files.Page(name, j.place())} }
			p := j.premiseAt(block, at, &RuleMissingFile, again(j.projectOf(j.work))[0])
			p.again, p.mood = again, 0 // a link is meant to work, whatever its sentence says
			premises = append(premises, p)
		}
	}
	// Double brackets mean other things too, unless the document's others are links or it is a note among notes.
	if isInstruction(j.File.Path) && !j.isGeneric() || slices.ContainsFunc(premises, func(p *premise) bool { return p.Verdict == project.Holds }) {
		for _, p := range premises {
			if p.Verdict == project.Absent {
				p.Verdict = project.Fails
			}
		}
	}
	return premises
}
