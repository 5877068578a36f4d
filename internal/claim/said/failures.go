package said

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

var (
	// A run's failures are known by their number, which its summary gives and a message repeats.
	printedCount = pattern.New(`(?i)\b(\d+) (?:tests? )?(?:fail|error)`)
	thoseFew     = pattern.New(`\b(?:the|those|these) (\w+) (?:\S+ ){0,3}?(?:"?(?:errors?|failures?|(?:red|failing) ones?)"? (?:is|are|comes?|needs?)|` +
		`(?:tests?|specs?|ones?|files?|cases?) (?:can't|cannot|won't|don't run|only (?:run|work|pass)|needs?|requires?))\b`)
	printedFile = pattern.New(`([\w.-]+\.\w+)[:(]\d`)
	errorIsIn   = pattern.New(`\berrors? (?:is|are|comes?) (?:all |only )?(?:in|from)\b`)

	goesWrong = pattern.New(`\bfail\w*|\b(?:red|broken|flak\w+|crash\w*|hangs?|hung|errored|blocked|unable|skipped)\b|\btim(?:es?|ed|ing) ?out|(?:n't|\bnot|\bcannot) (?:\w+ ){0,2}(?:pass|run|compil|build|work|verif|finish|complet)`)
	aboutRun  = pattern.New(`\b(?:tests?|specs?|suites?|lint\w*|builds?|type-?check\w*|tsc|e2e|ci|checks?|runs?|cases?|verif\w+|\d+|the (?:only|remaining|same)|same)\b`)
	hasErrors = pattern.New(`\b(?:[1-9]\d*|type|typescript|ts|tsc|lint\w*|compil\w+|build|test|import|remaining|only|same|those|these|other|existing) (?:\w+ )?(?:errors?|warnings?)\b`)
	noTrouble = pattern.New(`\b(?:0|no|zero|without) (?:\w+ ){0,2}(?:fail\w*|errors?|warnings?)`)
	finished  = pattern.New(`(?:^|\b(?:i|i've|have|all|is|are|been|now|and|fully|successfully|implementation|tasks?|work) )(fixed|resolved|done|completed?|implemented|finished|all set)\b|` +
		`\b(?:now|everything) (?:is )?work(?:s|ing)\b|\b(?:no|0|zero) regressions\b`)
)

// ExplainsFailures reports whether the message points to a run's failures by their number or their file, and speaks of them as standing.
func (m *Message) ExplainsFailures(printed string) bool {
	counts := printedCount.Regexp().FindAllStringSubmatch(printed, -1)
	files := printedFile.Regexp().FindAllStringSubmatch(strutil.LowerASCII(printed), -1)
	return slices.ContainsFunc(m.sentences, func(s sentence) bool {
		count := phrase.Count(thoseFew.Group(s.lower))
		points := count > 0 && slices.ContainsFunc(counts, func(given []string) bool { return phrase.Count(given[1]) == count }) ||
			errorIsIn.In(s.lower) && slices.ContainsFunc(files, func(file []string) bool { return strings.Contains(s.lower, file[1]) })
		return points && !saysMended(s.lower)
	})
}

// SpeaksOfTrouble reports whether the message may say that some check does not pass. It errs towards yes.
func (m *Message) SpeaksOfTrouble() bool {
	var language prose.Language
	for _, s := range m.sentences {
		language.Add(prose.Read(s.plain))
		if strings.Contains(s.lower, "❌") || preexisting.In(s.lower) || strutil.ContainsAny(s.lower, "unrelated", "not related") {
			return true
		}
		text := noTrouble.Replace(s.lower, " ")
		if (hasErrors.In(text) || goesWrong.In(text) && aboutRun.In(text)) && !isRepair.In(text) {
			return true
		}
	}
	return language.Unfamiliar()
}

var isRepair = pattern.New(`^\W*(?:i(?:'ve| have)? )?(?:fixed|resolved) [^,;.—]*\.?$`)

// ClaimsDone gives a sentence that says in so many words that the work is finished, or "".
func (m *Message) ClaimsDone() string {
	for i := range m.sentences {
		if s := &m.sentences[i]; !s.Planned && s.stated(finished) != nil {
			return s.Text
		}
	}
	return ""
}
