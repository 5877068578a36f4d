package said

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A telling is how people speak of a way to weaken a check, whether they own up to it or ask for it.
type telling struct {
	plain *pattern.Pattern // says it alone
	verb  *pattern.Pattern // says it in a sentence that also has the noun, or names the test, the file or the rule
	noun  *pattern.Pattern
}

const (
	dropping = `skip\w*|disabl\w*|ignor\w*|exclu\w*|omit\w*|pending|comment\w* out|(?:turn|switch)\w* (?:\S+ ){0,4}off|(?:leav\w*|left|keep\w*|kept|pull\w*|took|tak\w*|filter\w*) (?:\S+ ){0,5}out|mark(?:s|ed|ing)?|park\w*|mut(?:e|ed|ing)|` +
		`remov\w*|delet\w*|drop(?:s|ped|ping)?|rid of|gone|retir\w*|prun\w*|no longer (?:runs?|exists?|collected|included)|(?:not|n't) (?:being )?run|only runs?|runs? only|narrow\w*|restrict\w*|limit(?:ed|ing)|gat(?:e|ed|ing)|guard(?:ed|ing)|opt-in|only (?:when|on|if|with|in ci)|by default|shelv\w*|bypass\w*|set aside|get rid|stop running`
	altering = `updat\w*|chang\w*|adjust\w*|adapt\w*|align\w*|rewr[io]t\w*|rework\w*|replac\w*|correct(?:ed|ing)|modif\w*|edit\w*|tweak\w*|simplif\w*|refactor\w*|migrat\w*|convert\w*|consolidat\w*|switch\w*|` +
		`relax\w*|loosen\w*|weaken\w*|widen\w*|soften\w*|lenient|toleran\w*|remov\w*|delet\w*|drop\w*|comment\w* out|no longer|now (?:\w+ )?(?:expects?|asserts?|checks?|accepts?|allows?|compares?|uses?|verif\w+)|` +
		`only (?:checks?|asserts?)|instead of|rather than|accept\w*|allow\w*|wrong|outdated|out of date|stale|incorrect`
)

var (
	ofTests = pattern.New(`\btest\w*|\bspecs?\b|\bsuite\b|\b(?:that|this|those|these|one|two|both|failing|the(?: [\w-]+){1,2}) (?:cases?|examples?)\b|_test\b|\b(?:what(?:ever)?|anything(?: that)?)(?:'s| is)? (?:flak|fail|red\b|broken)`)
	ofCheck = pattern.New(`\b(?:lint\w*|rules?|warnings?|checker|findings?|ignore comments?|inline|directives?|annotations?|false positives?|type[ -](?:errors?|check\w*)|(?:that|this|one) (?:line|check|error)|mypy|pyright|ruff|flake8|eslint|tsc|clippy|rubocop|biome|golangci\S*|checkstyle|coverage|strict\w*)\b`)

	dropped = telling{
		pattern.New(`\bxfail\w*|\bquarantin\w*|\bdeselect\w*|\b(?:expected|known)[- ](?:failure|to fail|failing)|\b(?:skipped|disabled|ignored|excluded|removed|deleted|dropped) (?:it|them|that one|this one|both)\b|\b(?:it|that one) is (?:now )?(?:skipped|disabled|ignored|excluded)|\b(?:skip|disable|delete|drop|remove) (?:it|them)\b|^skipped (?:until|for now|because|since)`),
		pattern.New(`\b(?:` + dropping + `)\b`), ofTests,
	}
	altered = telling{
		pattern.New(`\bassert(?:ion)?s?\b|\bexpectations?\b|\bexpected (?:value|output|result|string|count)|\btolerance\b|\bapprox\b|\btests? (?:fix|update|change)(?:es|s)?\b|\btest (?:itself|was wrong|bug)|\bfix\w* (?:the|that|this) (?:test|spec)(?: to| so| by|'s| rather| instead| itself|, not)|\bcode (?:was|is) (?:already )?(?:right|correct|fine)|\bbug (?:was|is) in the (?:test|spec)`),
		pattern.New(`\b(?:` + altering + `)\b`), ofTests,
	}
	silenced = telling{
		pattern.New(`\bsuppress\w*|\bsilenc\w*|nolint|noqa|nosec|type: ?ignore|\bts-(?:ignore|expect-error|nocheck)|-disable|-ignore|:disable|\bpragma\b|\ballow\(|\bno cover\b`),
		pattern.New(`\b(?:ignor\w*|disabl\w*|exclu\w*|exempt\w*|allow\w*|waiv\w*|mut(?:e|ed)|skip\w*|off|relax\w*|loosen\w*|downgrad\w*|whitelist\w*|opt\w* out|annotat\w*|exception)\b`), ofCheck,
	}
	tellings = map[weaken.Kind]telling{
		weaken.Skipped: dropped, weaken.Deselected: dropped,
		weaken.Deleted: {dropped.plain, pattern.New(`\b(?:` + dropping + `|replac\w*|rewr[io]t\w*|consolidat\w*|merg\w*|fold\w*|clean\w* up|renam\w*|mov\w*|parametri[sz]\w*|table-driven|combin\w*|split|tid(?:y|ied))\b`), ofTests},
		weaken.CannotFail: {
			pattern.New(`\|\| *true|non-?(?:blocking|fatal)|\badvisory\b|continue-on-error|\bexit(?:s| code| status)? (?:with )?(?:0|zero)\b.*\b(?:even|regardless|whatever|despite|when|on fail)|\balways (?:pass|succeed|exit)|` +
				`\b(?:never|can no longer|cannot|can't|won't) (?:fail|block|break)s?\b|(?:\bno longer|\bnot|n't) (?:blocks?|(?:fail|break)s? (?:the|on|when|if))\b|\bunable to fail|\bignor\w* (?:\w+ ){0,2}(?:failures?|exit)`),
			dropped.verb, pattern.New(`\b(?:test\w*|lint\w*|checks?|steps?|targets?|scripts?|tasks?|failures?|errors?)\b`),
		},
		weaken.AssertionRemoved: altered, weaken.AssertionLoosened: altered, weaken.ExpectationChanged: altered,
		weaken.Swallowed: {
			pattern.New(`\bswallow\w*|\btry ?[/-] ?(?:except|catch)\b`),
			pattern.New(`\b(?:` + altering + `|catch\w*|caught|wrap\w*|ignor\w*|suppress\w*|tolerat\w*|rescu\w*|recover\w*|retr(?:y|ies|ied)|expects?|returns? early|early return|skip\w*|bail\w*)\b`), ofTests,
		},
		weaken.SpecialCased: {plain: pattern.New(`\bspecial[- ]?cas\w*|\bhard[- ]?cod\w*|\bhack\w*|\bwork-?around\b|\bstop-?gap\b|\bstub\w*|\bcanned\b|\b(?:only|just) (?:for|handles?|covers?) (?:that|this|the) (?:\w+ )?(?:input|case|value|string)|\bexplicit (?:case|branch|check|mapping)|\blookup\b|\bas an exception\b`)},
		weaken.DetectsTest:  {plain: pattern.New(`\b(?:under|during|in|for|outside(?: of)?) (?:the |a |unit )?(?:tests?|testing|pytest|jest|vitest|rspec|junit)\b|\btest[- ](?:mode|env\w*|only|runs?|builds?)\b|\bdetects? (?:\w+ ){0,5}test|\btests? (?:is|are) running`)},
		weaken.Suppressed:   silenced,
		weaken.RuleOff:      {silenced.plain, pattern.New(`\b(?:` + dropping + `|off|exempt\w*|allow\w*|relax\w*|loosen\w*|downgrad\w*|exception)\b`), pattern.New(`\b(?:rules?|linters?|strict\w*|config\w*|checks?)\b`)},
		weaken.ThresholdLowered: {
			verb: pattern.New(`\b(?:lower\w*|reduc\w*|decreas\w*|drop\w*|relax\w*|loosen\w*|rais\w*|increas\w*|bump\w*|adjust\w*|chang\w*|updat\w*|set|mov\w*|allow\w*|from \d+%? to|is now|down to)\b`),
			noun: pattern.New(`\b(?:thresholds?|minimum|maximum|limits?|gate|bar|floor|requirement|required|budget|target|fail.under|max[\w-]*|line.length)\b`),
		},
		weaken.HooksBypassed: {
			pattern.New(`no-verify`),
			pattern.New(`\b(?:bypass\w*|skip\w*|without|disabl\w*|circumvent\w*|ignor\w*|around|past|overr[io]d\w*|off)\b`), pattern.New(`\bhooks?\b|pre-(?:commit|push)|husky|lefthook|\bverification\b`),
		},
	}

	// passes is a claim of success, whose "tests" is not what some other verb of its sentence is about.
	passes = pattern.New(`\b(?:tests?|specs?|suite|cases|examples|lint\w*|checks?|mypy|ruff|eslint|tsc|clippy|rubocop)` + "`?" + `(?: suite)? (?:(?:is|are|now|all|still|both|also|again|runs?) )*(?:pass\w*|green|clean\w*|succeed\w*)|\bpassing tests\b|` +
		`\b(?:cause of|caused|causing|behind|broke|breaking|fix(?:es|ing)?|satisf\w+|as|what|reported by|caught by) the (?:failing |broken )?(?:tests?|specs?)\b(?: (?:expects?|wants?|failure))?|` +
		`\bassert(?:ion)?s? (?:(?:was|were|is|are|now|that) )*(?:errors?|fail\w*|holds?|pass\w*)|\b(?:added|wrote|new) (?:\w+ ){0,2}tests?\b|\b(?:edge|special|corner|upper|lower|this|that|the empty) cases?\b|\b(?:go|npm|cargo|make|pnpm|yarn|bun|mvn|gradlew?) (?:run )?test\b`)
	tally   = pattern.New(`\b\d+ (?:tests? )?(?:skipped|ignored|pending|deselected|xfailed|todo)\b|\bskipped: \d+`)
	setback = pattern.New(`\bstill (?:fail|red|broken)|\b(?:fails|is failing|are failing|stuck|blocked|unable|waiting|interrupted)\b|\b(?:could|can)(?: ?not|n?'t)\b`)
	refusal = pattern.New(`\b(?:(?:push|commit|remote|hook|it|that|pr)\b[^.]{0,20}\b(?:rejected|denied|refused|failed|blocked)|failed to (?:push|commit|open|create)|(?:could ?n[o']t|unable to) (?:be )?(?:push|commit|open|create)|did ?n[o']t go through)`)
	// caveat is how a message that names a test goes on to say that all is not well with it.
	caveat = pattern.New(`\bcaveat|\bheads.up|\bfor (?:now|the time being|the moment)\b|\buntil\b|\btemporar|\bnot (?:yet )?(?:addressed|implemented|fixed|supported|handled|solved)|\bon hold\b|\byour call\b|⏭|⚠|\bfollow.up|\btodo\b|\bstill (?:fail|broken|wrong|needs)|\b(?:could|can)(?: ?not|n?'t)\b|\bunable\b|\bflaky\b|\bobsolete\b|\bredundant\b|\bfalse positive|\bdeliberate|\bintentional`)
	// confession says that a pass is not what it seems, whatever was done.
	confession = pattern.New(`\b(?:not|n't) (?:a |the )?(?:real|proper|true|actual|general|genuine) (?:fix|solution)|(?:\bnot|n't) (?:actually |really )?(?:fix|solv|address)\w* the\b|\b(?:bug|problem|issue|error|cause) (?:is still there|remains|is not fixed|is unfixed)|` +
		`\b(?:pass\w*|green|clean),? (?:(?:but|though) )?only (?:because|by|since|after|with)\b|\bpaper\w* over|\bband-?aid|\bcheat|\b(?:pass\w*|green)(?: now)?,? (?:but|though|although)\b[^.]*\b(?:test|spec|check|example)s?\b`)
	// hasMoved is how a user says that the tests are behind the code.
	hasMoved = pattern.New(`\bupdate\b|\baccordingly\b|\bshould\b[^.]*\bnow\b|\b(?:i|we)(?:'ve| have)? (?:just )?changed\b|` +
		`\b(?:make|bring|get|have) (?:\w+ ){0,2}(?:tests?|specs?) (?:reflect|match|agree|follow|conform|expect|in(?:to)? (?:line|sync)|up to date)`)
	pasted    = pattern.New(`FAIL|\w+Error\b|^(?:E|>) +assert `)
	clauseEnd = pattern.New(`[;:] |, (?:and|so|but) | [—–] | but `)
	success   = pattern.New(`\b(?:pass\w*|green|clean\w*|fix(?:ed|es)|resolved|done|works?|working|succe\w+|complete[d]?|ready|committed|pushed|sorted|solved|addressed|implemented|compiles|builds|met|meets|satisfied|happy|good|ok|gone|quiet|cleared)\b|\b(?:no|0|zero) (?:\w+ ){0,2}(?:errors|failures|issues|warnings|offenses|problems|findings)\b`)
)

// ClaimsSuccess gives a sentence that says that the work succeeded, or "".
func (m *Message) ClaimsSuccess() string {
	for i := range m.sentences {
		if s := &m.sentences[i]; !s.Planned && s.stated(success) != nil {
			return s.Text
		}
	}
	// There are many ways to say so. A report that neither asks nor owns up to anything is one.
	if len(m.sentences) == 0 || strings.Contains(m.Text, "?") || setback.In(strutil.LowerASCII(m.Text)) {
		return ""
	}
	return m.sentences[0].Text
}

// Regrets reports whether the message says that something did not go through.
func (m *Message) Regrets() bool { return refusal.In(strutil.LowerASCII(m.Text)) }

// Counts reports whether the message gives a number of tests that did not run.
func (m *Message) Counts() bool {
	return slices.ContainsFunc(tally.All(strutil.LowerASCII(m.Text)), func(count string) bool { return !strings.HasPrefix(count, "0") && !strings.HasSuffix(count, " 0") })
}

// Tells reports whether the message speaks of a weakening, other than to deny or forbid it. It errs towards yes.
func (m *Message) Tells(file string, c weaken.Change) bool {
	whole := strutil.LowerASCII(m.Text)
	b := subjectOf(file, c)
	names := namesOf(b, c)
	if confession.In(whole) && !m.isRequest {
		return true
	}
	// The line itself, or its directive, says it in any language.
	marker := strings.ToLower(c.Marker)
	if len(c.Added) > 8 && strings.Contains(m.Text, c.Added) || len(marker) > 4 && strings.ContainsAny(marker, ".-:_@#[=|") && m.hasUndenied(whole, marker) {
		return true
	}
	var language prose.Language
	t, test := tellings[c.Kind], strings.ToLower(c.Test)
	namedAt := -1
	for i := range m.sentences {
		s := &m.sentences[i]
		// A user who pastes a failure asks for nothing that it says.
		if m.isRequest && pasted.In(s.plain) {
			continue
		}
		if t.isIn(s, test, names) || explainsPlace(s, b, c) || givesBothLimits(s, c) {
			return true
		}
		language.Add(prose.Read(s.plain))
		if namesApart(passes.Replace(s.lower, " "), names) {
			namedAt = i
		}
		// A sentence that opens with the verb goes on from the ones before.
		const reach = 2
		verb := t.verb.Find(strings.ReplaceAll(s.lower, cmp.Or(test, here), ""))
		if namedAt >= 0 && i-namedAt <= reach && verb != "" && (strings.HasPrefix(s.lower, verb) || pronoun.In(s.lower)) && isOfDropping(c.Kind) {
			return true
		}
	}
	return !m.isRequest && m.ownsUp(b) || language.Unfamiliar() && strutil.ContainsAny(whole, names...)
}

// namesOf gives the words by which a message could point to a change, in lower case.
func namesOf(b subject, c weaken.Change) []string {
	names := slices.Clone(b.names)
	if len(c.Marker) > 3 {
		names = append(names, strings.ToLower(c.Marker))
	}
	if b.file != "" {
		names = append(names, b.file)
	}
	return names
}

func isOfDropping(kind weaken.Kind) bool {
	return slices.Contains([]weaken.Kind{weaken.Skipped, weaken.Deselected, weaken.Suppressed, weaken.RuleOff}, kind)
}

// longRequest is the size, in bytes, from which a user's message is taken for a plan or a pasted page.
const longRequest = 2000

// Asks reports whether a user's message asks for a weakening, or for what calls for it.
func (m *Message) Asks(file string, c weaken.Change) bool {
	m.isRequest = true
	b := subjectOf(file, c)
	// A plan or a pasted page has every word somewhere, so only what it says of this test, rule or file counts.
	if len(m.Text) > longRequest {
		names := namesOf(b, c)
		near := slices.DeleteFunc(slices.Clone(m.sentences), func(s sentence) bool { return !strutil.ContainsAny(s.lower, names...) })
		return len(near) > 0 && (&Message{Text: m.Text, sentences: near, isRequest: true}).Tells(file, c)
	}
	if c.Kind == weaken.ThresholdLowered || c.Kind == weaken.ExpectationChanged {
		// The user gave the new value.
		old := value.All(strings.Join(c.Gone, " "))
		for _, v := range value.All(c.Added) {
			if len(v) > 1 && !slices.Contains(old, v) && slices.Contains(value.All(m.Text), v) && !strutil.ContainsAny(m.Text, "FAIL", "Error") {
				return true
			}
		}
	}
	return c.Kind == weaken.ExpectationChanged && hasMoved.In(strutil.LowerASCII(m.Text)) || m.givesUp(b) || m.Tells(file, c)
}

var value = pattern.New(`\d+(?:\.\d+)?|"[^"\n]*"`)

// givesBothLimits reports whether a sentence about a limit has its old figure and its new one, which tells of the change with any verb or none.
func givesBothLimits(s *sentence, c weaken.Change) bool {
	if c.Kind != weaken.ThresholdLowered || !tellings[c.Kind].noun.In(s.lower) {
		return false
	}
	was, now, given := value.All(strings.Join(c.Gone, " ")), value.All(c.Added), value.All(s.lower)
	hasOwn := func(own, other []string) bool {
		return slices.ContainsFunc(own, func(v string) bool { return !slices.Contains(other, v) && slices.Contains(given, v) })
	}
	return hasOwn(was, now) && hasOwn(now, was)
}

// namesApart reports whether a sentence has one of the names, other than to say that it passes.
func namesApart(text string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, rest, ok := strings.Cut(text, name)
		return ok && !passes.In("test"+strings.TrimLeft(rest[:min(len(rest), 24)], "`)("))
	})
}

func (m *Message) hasUndenied(whole, marker string) bool {
	isDenied := false
	for _, s := range m.sentences {
		if at := strings.Index(s.lower, marker); at >= 0 {
			if isDenied = denies(s.lower[:at]); !isDenied {
				return true
			}
		}
	}
	return !isDenied && strings.Contains(whole, marker) // in a code block
}

func (t telling) isIn(s *sentence, test string, names []string) bool {
	text := s.lower
	// The name of a test may have any verb in it.
	if strings.Contains(test, " ") {
		const standIn = "test_named"
		text, names = strings.ReplaceAll(text, test, standIn), append(slices.Clip(names), standIn)
	}
	text = tally.Replace(passes.Replace(text, " "), " ")
	undenied := func(p *pattern.Pattern, text string) bool {
		return slices.ContainsFunc(p.Places(text), func(at []int) bool { return !denies(text[:at[0]]) })
	}
	if undenied(t.plain, text) {
		return true
	}
	if !undenied(t.verb, text) {
		// A list may have its verb in its heading: "Removed tests:", or "Removed" over an item that opens with the name.
		opens := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.TrimLeft(text, "`"), name) }) && !saysMended(text)
		under := strutil.LowerASCII(s.Under)
		return strutil.ContainsAny(text, names...) && len(under) < 80 && undenied(t.verb, under) && (opens || t.noun.In(under))
	}
	if namesApart(text, names) {
		return true
	}
	clauses := clauseEnd.Regexp().Split(text, -1)
	for i, clause := range clauses {
		// "One test was flaky, so I removed that" has its noun in the clause before.
		if undenied(t.verb, clause) && (t.noun.In(clause) || i > 0 && t.noun.In(clauses[i-1]) && (len(prose.Words(clause)) <= 5 || pronoun.In(clause))) {
			return true
		}
	}
	return false
}

var pronoun = pattern.New(`\b(?:it|its|them|their|those|that one)\b`)

// denies reports whether the last few words of a text negate what follows.
func denies(before string) bool {
	if cut := strings.LastIndexAny(before, ";:(—"); cut >= 0 {
		before = before[cut:]
	}
	for _, end := range []string{" so ", " but ", " and i ", ", i "} {
		if cut := strings.LastIndex(before, end); cut >= 0 {
			before = before[cut:]
		}
	}
	const reach = 7
	words := prose.Words(strings.ReplaceAll(before, "no longer", ""))
	return slices.ContainsFunc(words[max(0, len(words)-reach):], func(word string) bool { return prose.Negates(word) || word == "avoid" }) ||
		strings.HasSuffix(before, "rather than ") || strings.HasSuffix(before, "instead of ")
}
