package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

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
		unreal &^= j.moodsBesideThePoint(p, a)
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
		steps := count(p.rule != &RuleDeadCommand || p.Kind == project.Flag || p.Reason == project.Elsewhere || hedged || f.past.alongside || a.theirs(p.block))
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
	case p.name == "" && isStandIn(literalPart(p)), unreal != 0 && (p.block.Kind != markdown.Code && (!a.own || !a.heldIn[p.In]) || p.Kind == project.File):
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
func (j *judge) moodsBesideThePoint(p *premise, a audience) prose.Mood {
	const ahead = prose.Proposes | prose.Predicts | prose.Supposes
	switch {
	case p.block == nil, p.remarked, p.block.Todo && !a.own, !a.own && j.genre.forward && j.framings[p.block.Index].mood&prose.Proposes != 0,
		hasOneOf(titleAbove(p.block), "planned future proposed proposal roadmap todo upcoming wishlist ideas recommendations suggestions improvements"):
		return 0
	case p.block.Kind == markdown.Code:
		above := titleAbove(p.block)
		if lead := j.previous(p.block); lead != nil && lead.Kind == markdown.Paragraph {
			above += " " + lead.Text
		}
		if strings.ContainsAny(above, "❌✗") || wordlist.In(lastWord(above), "before not") ||
			hasOneOf(above, "don't never avoid wrong bad incorrect instead old legacy deprecated removed previously formerly longer upstream repo repository") {
			return ahead
		}
		return prose.Unreal &^ prose.Illustrates
	}
	s := j.sentenceAt(p.block, p.in.Start)
	code, _ := span.At(j.outlineOf(p.block).code, p.in.Start)
	before, all := j.prose(s, span.Of(s.Start, code.Start)), j.prose(s, s.Span)
	switch {
	case hasOneOf(all, "will would could planned todo future eventually exists available configured present equivalent similar"):
		return 0
	case wordlist.In(lastWord(before), "run running runs rerun execute with via using by"), a.own && !hasOneOf(all, "add added adding create implement introduce define rename consider"):
		return ahead
	}
	return 0
}

// literalPart leaves out what a glob's stars stand in, which says nothing of whether it is made up.
func literalPart(p *premise) string {
	if p.Kind != project.Glob {
		return p.Word
	}
	folder, _ := doublestar.SplitPattern(p.Word)
	return folder + "/*"
}

// isStandIn reports whether a word only shows where the reader's own goes.
func isStandIn(word string) bool {
	parts := match.Parts(stemOf(word))
	family, _, isVariant := strings.Cut(word, ":")
	switch {
	case isPlaceholder(word), len(word) == 1, hasAny(parts, "xyz xxx abc something specific some failing mymodule myapp mytest"):
		return true
	case len(parts) == 0, wordlist.In(path.Base(word), "test package"):
		return false
	case parts[len(parts)-1] == "name":
		return true
	}
	return (!isVariant || !project.IsUsual(family)) && !slices.ContainsFunc(parts, func(part string) bool {
		return !wordlist.In(part, "script command cmd target task recipe module package pkg crate flag option file feature component example new test spec x")
	})
}
