package cite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/token"
)

// A fence that copies one of the project's declarations needs no citation: the name says which is meant.
var (
	typeOpening = memo.Regexp(`^(?:export |pub(?:\(crate\))? )?(?:(?:interface|struct) (\w+)(?:<[^{]*>)?|type (\w+)(?:<[^{]*>)?(?: struct| interface| =)) \{$`)
	memberLine  = memo.Regexp(`^(?:(?:pub(?:\(crate\))?|public|private|readonly|static|var|val|let|suspend|fun|func) )*([A-Za-z_]\w*)\??[:(]`)
	goMember    = memo.Regexp(`^([A-Za-z_]\w*)(?:\(| +[\w*\[])`)
	// A product of numbers and units, such as 30 * time.Second.
	constantLine = memo.Regexp(`^(?:(?:export|pub|const|static|final|val|let|var) )*([A-Za-z_]\w*)(?:: ?\w+)? *= *(\d[\d_.]*(?: ?\* ?[\w.]+)*)[;,]?$`)
)

// fewestAlike is how many of a fence's members or constants must be right for it to be a copy, rather than a sketch or the reader's own.
const fewestAlike = 2

// A fenceLine is a line of code without its comment and indentation.
type fenceLine struct {
	text  string
	start int // in the block
}

// declarations judges the members of the types, and the values of the constants, that fences copy.
func (j *judge) declarations() (premises []*premise) {
	const mostLines = 300
	if j.genre.plan || j.genre.template || j.isGeneric() {
		return nil
	}
	for _, block := range j.Blocks {
		if block.Kind != markdown.Code || !isSourceLanguage(block.Info) || !strings.ContainsAny(block.Text, "{=") || j.kindAt(j.File.LineAt(block.Offset(0))) == Record {
			continue
		}
		if fence := j.fenceAt(block, j.previous(block)); fence == nil || fence.mood&prose.Unreal != 0 || fence.remarks != nil {
			continue
		}
		var lines []fenceLine
		at := 0
		for line := range strings.Lines(block.Text) {
			if code := token.CodeWithoutComment(line); code != "" && len(lines) < mostLines {
				lines = append(lines, fenceLine{code, at + strings.Index(line, code)})
			}
			at += len(line)
		}
		for i, line := range lines {
			if !strings.HasSuffix(line.text, " {") {
				continue
			}
			if found := typeOpening().FindStringSubmatch(line.text); found != nil {
				premises = append(premises, j.membersOf(block, found[1]+found[2], lines[i+1:])...)
			}
		}
		premises = append(premises, j.constantsIn(block, lines)...)
	}
	return premises
}

// membersOf compares the members that a fence gives a type with those of its one declaration. A type that takes in another's may have any.
func (j *judge) membersOf(block *markdown.Block, name string, body []fenceLine) (premises []*premise) {
	there := j.declarationOf(name)
	if there.file == nil {
		return nil
	}
	scope := there.file.ScopeAt(there.line)
	if !isClosedType(there.file, scope) {
		return nil
	}
	var lines []int
	for n := scope.From; n <= scope.To; n++ {
		if token.CodeWithoutComment(there.file.Line(n)) != "" {
			lines = append(lines, n)
		}
	}
	depth, shape := 0, memberLine()
	if strings.HasSuffix(there.file.Path, ".go") {
		shape = goMember()
	}
	for _, line := range body {
		if at := shape.FindStringSubmatchIndex(line.text); depth == 0 && at != nil {
			member := line.text[at[2]:at[3]]
			ruling := project.Ruling{Kind: project.Member, Word: member, In: there.file.Path, Verdict: project.Holds, Doubt: 1, Lines: lines}
			if !slices.ContainsFunc(there.file.LinesOfAnySpelling(member), scope.Holds) {
				ruling.Verdict, ruling.Fault = project.Fails, fmt.Sprintf("`%s` in %s has no member `%s`", name, there.file.Path, member)
			}
			premises = append(premises, j.copyAt(block, span.Of(at[2], at[3]).Shift(line.start), name+"."+member, ruling))
		}
		if depth += strings.Count(line.text, "{") + strings.Count(line.text, "(") - strings.Count(line.text, "}") - strings.Count(line.text, ")"); depth < 0 {
			break
		}
	}
	return ifCopied(premises)
}

// isClosedType reports whether a declaration lists all its members: it extends, embeds and flattens nothing.
func isClosedType(file *evidence, scope match.Range) bool {
	if !typeOpening().MatchString(token.CodeWithoutComment(file.Line(scope.From))) {
		return false
	}
	for n := scope.From + 1; n <= scope.To; n++ {
		code := token.CodeWithoutComment(file.Line(n))
		isEmbedded := strings.HasSuffix(file.Path, ".go") && len(token.Identifiers(code)) > 0 && !strings.ContainsAny(strings.TrimSpace(strings.Split(code, "`")[0]), " \t(")
		if isEmbedded || strings.Contains(code, "flatten") || strings.HasPrefix(code, "} &") || strings.HasPrefix(code, "} |") || strings.HasPrefix(code, "[key") {
			return false
		}
	}
	return true
}

// constantsIn compares the numbers that a fence gives to names with those of the one place that sets each.
func (j *judge) constantsIn(block *markdown.Block, lines []fenceLine) (premises []*premise) {
	for _, line := range lines {
		if !strings.Contains(line.text, "=") {
			continue
		}
		at := constantLine().FindStringSubmatchIndex(line.text)
		if at == nil {
			continue
		}
		name, stated := line.text[at[2]:at[3]], line.text[at[4]:at[5]]
		there, value := j.constantNamed(name)
		statedAmount, statedUnit := productOf(stated)
		amount, unit := productOf(value)
		if there.file == nil || unit != statedUnit {
			continue
		}
		ruling := project.Ruling{Kind: project.Constant, Word: stated, In: there.file.Path, Verdict: project.Holds, Doubt: 1, Lines: []int{there.line}}
		if amount != statedAmount {
			ruling.Verdict, ruling.Fault = project.Fails, fmt.Sprintf("%s sets `%s` to %s, not %s", there.file.Path, name, value, stated)
		}
		premises = append(premises, j.copyAt(block, span.Of(at[4], at[5]).Shift(line.start), name, ruling))
	}
	return ifCopied(premises)
}

// constantNamed has no file unless just one line outside the tests gives a name a number.
func (j *judge) constantNamed(name string) (there whereabouts, value string) {
	if !token.CodeShaped(name) {
		return there, ""
	}
	for _, holder := range j.holdersOf(name) {
		file, err := j.read(j.work, holder)
		if err != nil || file.Type != match.Source || isTest(holder) {
			continue
		}
		for _, n := range file.LinesOfName(name) {
			if found := constantLine().FindStringSubmatch(token.CodeWithoutComment(file.Line(n))); found != nil && found[1] == name {
				if there.file != nil {
					return whereabouts{}, ""
				}
				there, value = whereabouts{file, n}, found[2]
			}
		}
	}
	return there, value
}

// productOf multiplies the numbers of a product, and joins its other factors.
func productOf(product string) (amount float64, unit string) {
	amount = 1
	for factor := range strings.SplitSeq(strings.ReplaceAll(product, " ", ""), "*") {
		if number, err := strconv.ParseFloat(strings.ReplaceAll(factor, "_", ""), 64); err == nil {
			amount *= number
		} else {
			unit += factor
		}
	}
	return amount, unit
}

// copyAt gives its premise no mood, since the whole fence's has been weighed.
func (j *judge) copyAt(block *markdown.Block, at span.Span, name string, ruling project.Ruling) *premise {
	p := j.premiseAt(block, at, &RuleTokenAbsent, ruling)
	p.name, p.mood = name, 0
	return p
}

// ifCopied keeps the premises of one declaration if at least half of them hold.
func ifCopied(premises []*premise) []*premise {
	held := 0
	for _, p := range premises {
		held += count(p.Verdict == project.Holds)
	}
	if held < fewestAlike || 2*held < len(premises) {
		return nil
	}
	return premises
}
