package cite

import (
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/token"
)

// A literal is a piece of code that a claim names.
type literal struct {
	text     string
	keys     []string // the names that stand for it where the source spells it otherwise
	marked   bool     // in backticks
	adjacent bool     // right beside the citation
}

// newLiteral reads a code span. It has no use for one without a name, such as `true` or `{}`.
func newLiteral(text string) (literal, bool) {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\n", " "))
	l := literal{text: text}
	names := token.Identifiers(text)
	if len(names) == 0 || len(text) > reach/4 {
		return l, false
	}
	head, _, _ := strings.Cut(strings.TrimLeft(text, "@."), "(")
	head, _, _ = strings.Cut(head, "<")
	if chain := token.Identifiers(head); len(chain) > 0 && !strings.ContainsFunc(head, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune(".:#", r) }) {
		// Type.method(args) is notation: the source may hold only the last name.
		l.keys = chain[len(chain)-1:]
	} else {
		l.keys = slices.DeleteFunc(names, func(name string) bool { return !token.CodeShaped(name) })
	}
	return l, true
}

// isName reports whether a literal is one name, which a source either has or lacks.
// An expression may be a paraphrase, or show the source's input.
func (l literal) isName() bool {
	head, _, _ := strings.Cut(l.text, "(")
	return len(l.keys) == 1 && strings.HasSuffix(head, l.keys[0]) && !strings.Contains(head, " ")
}

// distinctive reports whether a literal could not be an ordinary word.
func (l literal) distinctive() bool {
	return len(l.keys) > 0 && (token.CodeShaped(l.keys[0]) || strings.Contains(l.text, l.keys[0]+"("))
}

// valuesInCode reads `57` and `limit = 57`.
func valuesInCode(code string) []value {
	number := strings.TrimSpace(code[strings.LastIndexAny(code, "=:")+1:])
	number = strings.TrimRight(number, ";,")
	if skipDigits(number, 0) == 0 || strings.Count(code, " ") > 4 || strings.ContainsAny(code, `{}[]()"<>!`) || strings.Count(number, ".") > 2 {
		return nil
	}
	if strings.HasSuffix(code, ":"+number) {
		return nil // a port, or a line
	}
	if tokens := token.Extract(number); len(tokens) == 1 && tokens[0].Text == number {
		return []value{{Token: tokens[0], stated: true}}
	}
	return nil
}

// valueInProse decides what a number, date or name is to its sentence. Labels such as "Phase 2" are nothing.
func valueInProse(prose string, tok token.Token) (value, bool) {
	v := value{Token: tok, tally: tok.Weak}
	end := tok.Offset + len(tok.Text)
	if tok.Kind == token.Quotation || tok.Weak && tok.Kind != token.Number || end > len(prose) || tok.Kind == token.Name && token.CodeShaped(tok.Text) {
		return v, false
	}
	if tok.Kind != token.Number {
		v.stated = true
		return v, true
	}
	before, after := strings.TrimRight(prose[:tok.Offset], " \n"), prose[end:]
	words := lowerWords(before)
	last := ""
	if len(words) > 0 && strings.HasSuffix(strings.ToLower(before), words[len(words)-1]) {
		last = words[len(words)-1]
	}
	switch last {
	case "phase", "step", "issue", "bug", "strategy", "option", "priority", "section", "part", "task", "test", "case", "line",
		"lines", "chapter", "figure", "table", "item", "fix", "pr", "problem", "category", "stage", "level", "scenario", "rule",
		"criterion", "truth", "plan", "requirement", "goal", "milestone", "sprint", "wave", "finding", "gap", "decision", "question",
		"appendix", "story", "epic", "ticket", "pitfall", "approach", "invariant", "lesson", "adr":
		return v, false
	case "is", "are", "was", "were", "at", "to", "of", "after", "every", "default", "defaults", "max", "maximum", "minimum",
		"limit", "most", "least", "port", "version", "returns", "equals", "timeout", "exceed", "exceeds":
		v.stated = true
	}
	ticket := len(before) == tok.Offset && (strings.HasSuffix(before, "#") || strings.HasSuffix(before, "-") || strings.HasSuffix(before, "/") || strings.HasSuffix(before, "~"))
	if ticket || len(words) == 0 && !startsWithLetter(strings.TrimLeft(after, " ")) || skipAny(after, 0, "+", "/", "-", "x") > 0 {
		return v, false
	}
	hasUnit := strings.ContainsFunc(tok.Text, func(r rune) bool { return r > '9' || r == '%' || r == '$' }) && strings.ContainsAny(tok.Text, "0123456789")
	v.stated = v.stated || hasUnit || strings.HasSuffix(before, "=")
	if next := lowerWords(after); len(next) > 0 && startsWithLetter(strings.TrimPrefix(after, " ")) {
		switch v.counts = token.Stem(next[0]); next[0] {
		case "lines":
			return v, false // a measure of the source, which it does not state
		case "tests", "files":
			v.tally = true
		case "times":
			v.stated, v.tally = true, false
		}
	}
	if bound := strings.Join(words[max(0, len(words)-2):], " "); bound == "up to" || bound == "at most" {
		v.tally = false
	}
	// "One" is as often a pronoun.
	return v, !v.tally || v.counts != "" && !strings.EqualFold(tok.Text, "one")
}

var genericStems = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range strings.FieldsSeq("method function logic implementation file line location code class current main see source " +
		"path reference key core existing use used related detail section") {
		stems[token.Stem(word)] = true
	}
	return stems
})
