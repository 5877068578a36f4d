package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
)

// A stance is how far a text asserts that what it names is there today.
// The cues are English; a text in another language is taken as plain assertion.
type stance uint8

const (
	proposes    stance = 1 << iota // it is still to be written
	denies                         // it is absent, or was removed
	illustrates                    // it is only an example
	instructs                      // it proposes beyond doubt: "will" may only describe
)

// excuse says why a citation with this stance cannot fail, or is "".
func (s stance) excuse() cause {
	switch {
	case s&proposes != 0:
		return reasonPlanned
	case s&illustrates != 0:
		return reasonExample
	case s&denies != 0:
		return reasonAbsence
	}
	return ""
}

func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return !isWordRune(r) && r != '\'' })
}

// sentenceStance reads the words of a sentence, from which code and quotations have been taken out.
func sentenceStance(prose string) (s stance) {
	endsClause := func(r rune) bool { return strings.ContainsRune(":—–→|(;", r) }
	for clause := range strings.FieldsFuncSeq(strings.ReplaceAll(prose, " - ", ":"), endsClause) {
		words := lowerWords(clause)
		for len(words) > 0 && isLeadIn(words[0]) {
			words = words[1:]
		}
		// "After a failure, ..." and "In a.go, ..." only set the scene for the clause that follows.
		if _, main, ok := strings.Cut(clause, ","); ok && len(words) > 1 && (words[0] == "after" || words[0] == "before" || words[0] == "in") {
			s |= sentenceStance(strings.ReplaceAll(main, ",", " "))
		} else if len(words) > 0 && isInstruction(words[0]) && (words[0] != "new" || len(words) <= 4) {
			s |= proposes | instructs
		}
		for i, word := range words {
			s |= wordStance(word)
			if i > 0 {
				s |= pairStance(words[i-1], word)
			}
		}
	}
	return s
}

// isLeadIn reports whether a word may stand before the one that tells what a clause does.
func isLeadIn(word string) bool {
	return skipDigits(word, 0) > 0 || slices.Contains([]string{"then", "also", "re", "and", "immediately", "directly"}, word)
}

// isInstruction reports whether a clause that opens with this word asks for a change.
func isInstruction(word string) bool {
	switch word {
	case "raise", "lower", "increase", "decrease", "reduce", "bump",
		"add", "create", "implement", "write", "introduce", "extend", "replace", "rename", "move", "extract", "refactor",
		"update", "modify", "change", "insert", "define", "make", "generate", "enhance", "port", "copy", "put", "save",
		"append", "after", "before", "new", "todo", "improve", "rewrite", "split", "consider", "ensure", "integrate", "fix", "use":
		return true
	}
	return false
}

func wordStance(word string) stance {
	switch word {
	case "will":
		return proposes
	case "would", "should", "could", "shall", "needs", "needed", "todo", "propose", "proposed", "planned", "future", "tbd":
		return proposes | instructs
	case "not", "no", "never", "without", "missing", "lacks", "lack", "lacking", "absent", "removed", "remove", "removes",
		"deleted", "delete", "dropped", "renamed", "replaced", "formerly", "previously", "instead", "unlike", "cannot", "nor",
		"gone", "obsolete", "temporary", "reverted":
		return denies
	case "hypothetical", "imagine", "suppose", "placeholder":
		return illustrates
	}
	if strings.HasSuffix(word, "n't") {
		return denies
	}
	return 0
}

func pairStance(first, second string) stance {
	switch first + " " + second {
	case "to create", "to add", "to be", "to write", "to implement", "new file", "new files", "a new", "need to", "plan to", "going to":
		return proposes | instructs
	case "used to", "rather than", "moved from", "changed from":
		return denies
	case "e g", "for example", "for instance", "such as", "something like", "looks like", "if present", "if it":
		return illustrates
	}
	return 0
}

// titleStance reads a heading or a label, which speaks for all that is under it.
func titleStance(title string) (s stance) {
	words := lowerWords(title)
	for i, word := range words {
		switch word {
		case "plan", "proposal", "proposed", "recommendation", "recommendations", "recommended", "suggested", "solution", "solutions",
			"todo", "future", "roadmap", "deliverables", "planned", "create", "phase", "option", "tasks", "needed", "required":
			s |= proposes
		case "example", "examples", "usage", "sample", "template", "tutorial":
			s |= illustrates
		case "removed", "deleted", "missing", "old", "before", "previous", "gaps", "changelog":
			s |= denies
		}
		if i > 0 {
			switch pair := words[i-1] + " " + word; pair {
			case "next steps", "action items", "to modify", "to change", "to update", "success criteria", "acceptance criteria":
				s |= proposes
			default:
				s |= pairStance(words[i-1], word) & proposes
			}
		}
	}
	if i := slices.IndexFunc(words, startsWithLetter); i >= 0 && isInstruction(words[i]) {
		s |= proposes
	}
	return s
}

// isPlan reports whether a document as a whole describes work to be done.
func isPlan(doc *markdown.Document) bool {
	name := strings.TrimSuffix(doc.File.Path, path.Ext(doc.File.Path))
	signs := []string{strings.ReplaceAll(name, "_", " "), doc.Frontmatter.Value("type"), doc.Frontmatter.Value("status")}
	for _, block := range doc.Blocks[:min(len(doc.Blocks), 3)] {
		if block.Level == 1 || strings.HasPrefix(block.Text, "Status:") {
			signs = append(signs, block.Text)
		}
	}
	return slices.ContainsFunc(lowerWords(strings.Join(signs, " ")), func(word string) bool {
		switch word {
		case "plan", "plans", "planning", "planned", "proposal", "proposals", "proposed", "design", "designs", "rfc", "rfcs", "adr",
			"adrs", "prd", "spec", "specs", "requirements", "tasks", "todo", "roadmap", "draft", "feature":
			return true
		}
		return false
	})
}

// isPlaceholder reports whether a path is made up to show a form.
func isPlaceholder(name string) bool {
	if strings.ContainsAny(name, "<>{}$%") || strings.Contains(name, "path/to/") {
		return true
	}
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !isWordRune(r) || r == '_' }) {
		switch word {
		case "foo", "Foo", "bar", "baz", "your", "my", "xxx", "XXX", "XXXX", "YYYY", "NNN", "NNNN", "NN", "XX", "filename", "url", "URL":
			return true
		}
		if len(word) > len("Your") && (strings.HasPrefix(word, "Your") || strings.HasPrefix(word, "My") && word[2] < 'a') {
			return true
		}
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return stem == "file" || stem == "path" || stem == "link" || stem == "example"
}
