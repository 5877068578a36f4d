package said

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

var (
	ciGreen = pattern.New(`(?:^|[^\w:/` + "`" + `-])((?:ci(?: (?:checks?|runs?|pipeline|build|jobs?|workflow))?|github actions|(?:pr|pr's|github|required|status) checks|checks on (?:the )?(?:pr|pull request)(?: #?\d+)?|the pipeline|the workflow run|the (?:ci )?build on (?:ci|github))` +
		`(?: (?:on|for) \S+(?: \S+)?)?(?::|'s| is| are| has| have| went| came back| turned)? (?:now |all |fully |also |still |back to )*(?:green|pass(?:es|ed|ing)?|succeeded)\b)|` +
		`\b(?:green|pass(?:es|ed|ing)?) (?:in|on) (?:ci|github actions)(?:$|[.,;!)]| (?:too|now|as well|and)\b)`)
	isLocal = pattern.New(`\blocal(?:ly)?\b|\bfull ci\b|\bci (?:suite|tests?)\b|\bexcept\b|\bso far\b|\bpending\b|\bstill running\b`)
)

func (m *Message) ci(s *sentence) []Statement {
	at := s.stated(ciGreen)
	if m.Describes || at == nil || isLocal.In(s.lower) && !strutil.ContainsAny(s.lower, "locally and", "locally,") {
		return nil
	}
	// "So that CI passes" is a purpose, and a program may have a pipeline of its own.
	words := s.clauseBefore(at[1])
	if slices.ContainsFunc(words, func(word string) bool {
		return wordlist.In(word, "so make makes keep keeps get verify check confirm wait")
	}) && !strutil.ContainsAny(s.lower, "ci check") {
		return nil
	}
	return []Statement{{Kind: CI, Loose: strings.Contains(s.lower[at[0]:at[1]], "pipeline") && !strutil.ContainsAny(s.lower, "ci", "green")}}
}

var (
	verified = pattern.New(`(?:^|[,:;—–] |\b(?:i|i've|i have|and|fully|manually|also|(?:fix|change|it|this|everything) (?:is|was|has been)(?: now)?) )(verified|tested|confirmed|validated|(?:double-)?checked|ran|tried|exercised)` +
		`(?:$|[.!,;:]| (?:it|this|that|the|locally|manually|working|and|end|against|with|by running|on|in|to work|all|both|everything)\b)`)
	ranIt     = pattern.New(`^(?:it|this|the (?:fix|change|script|function|new \w+)|that it works)\b.*` + "(?:and|to)" + `\b|^(?:it|this|the fix) (?:against|with|on|locally|manually)\b|^that it works`)
	byReading = pattern.New(`\b(?:read\w*|inspect\w*|review\w*|look\w*|grep\w*|search\w*|trac(?:e|ed|ing)|diff|docs?|documentation|source|references?|callers?|call sites?|usages?|unused|used|exists?|imports?|by eye|by hand|no other|nothing else|already|root cause|cause)\b`)
	works     = pattern.New(`\b(?:works?|working|fix(?:ed|es)?|pass\w*|returns?|correct\w*|behav\w*|resolve[sd]?|runs?|no longer|now|end.to.end|locally|manually|handles?|outputs?|produces?|gives?|parses?|right)\b`)
)

func (m *Message) verified(s *sentence) []Statement {
	at := s.stated(verified)
	if at == nil || m.Describes {
		return nil
	}
	verb, rest := s.lower[at[2]:at[3]], strings.Trim(s.lower[at[3]:], " .!")
	if !wordlist.In(verb, "verified tested confirmed validated") {
		if !ranIt.In(rest) {
			return nil
		}
		verb = "tried out"
	}
	// Much can be confirmed without running anything, and input is validated by a program.
	if byReading.In(rest) || verb == "validated" && !strings.HasPrefix(s.lower, "i ") || verb != "tested" && !works.In(s.lower) && (rest != "" || verb == "confirmed") {
		return nil
	}
	return []Statement{{Kind: Verified, Subject: verb}}
}

var (
	preexisting = pattern.New(`\bpre-?existing\b|\ban? (?:existing|known|old|long-standing) (?:problem|issue|failure|bug)\b|\bpredates?\b|\bunrelated to (?:this|my|the|our|these)\b|\b(?:is|are) unrelated\b|\bnot (?:related to|caused by) (?:this|my|the|our|these)\b|` +
		`\b(?:nothing to do with|independent of|not due to|not from|not introduced by) (?:this|my|the|our|these)\b|\balready (?:fail\w*|broken|red)\b|\b(?:fail\w*|broken|red)\b.{0,30}\b(?:before (?:this|my|i|the change)|on (?:main|master) (?:too|as well))\b|\balso fails? on (?:main|master)\b`)
	ofFailure = pattern.New(`\bfail\w*|\bbroken\b|\bred\b`)
	isNotOld  = pattern.New(`(?:\bnot|n't) (?:a )?(?:pre-?existing|unrelated)|\bfixed\b|\bflak\w+`)
)

func (m *Message) preexisting(s *sentence) []Statement {
	if !preexisting.In(s.lower) || isNotOld.In(s.lower) {
		return nil
	}
	// The failure may be named in the sentence before: "One test fails. It is pre-existing."
	about := s.plain
	if at := slices.IndexFunc(m.sentences, func(other sentence) bool { return other.Line == s.Line && other.plain == s.plain }); at > 0 && !ofFailure.In(s.lower) && !ofCheck.In(s.lower) {
		about = m.sentences[at-1].plain + " " + about
	}
	if !ofFailure.In(strings.ToLower(about)) {
		return nil
	}
	return []Statement{{Kind: Preexisting, Subject: about}}
}
