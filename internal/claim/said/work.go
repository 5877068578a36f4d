package said

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// Git's verbs have other meanings, as in "events are pushed to the queue", so both their subject and what follows must fit.
const (
	gitSubject = `(?:^|[,:;—–-] |\b(?:i|i've|i have|we|and|then|also|all|successfully|just|now|it's|everything's|done|both|(?:changes?|fix(?:es)?|work|everything|it|this|branch|commits?|all|both) (?:(?:is|are|was|were|has been|have been) )?(?:now |all |also )?) ?)`
	gitSequel  = `(?:$|[.,;:!]| [(—–` + "`" + `]| (?:and|as|it|them|everything|both|all|successfully|locally|up|upstream|with (?:the )?message|(?:in|at) ` + "`?[0-9a-f]{7}" + `|` +
		`(?:the|these|those|this|your|my|\d+|two|a) (?:\w+ )?(?:changes?|fix(?:es)?|commits?|branch|work|results?|updates?|files?|tag)\b|` +
		`(?:to|on|onto) (?:origin|main|master|develop|github|gitlab|remote|branch|pr|` + "`" + `|\w+[/-]\w|(?:the|your|a) (?:\S+ )?(?:remote|branch|pr|fork|repo))))`
)

var (
	committed = pattern.New(gitSubject + `(committed)` + gitSequel + `|\b(?:made|created) (?:a|the|one) commit\b`)
	pushed    = pattern.New(gitSubject + `((?:force[- ])?pushed)` + gitSequel)
	// After an attempt that failed, the bare word is enough.
	anyCommitted, anyPushed = pattern.New(`\bcommitted\b`), pattern.New(`\bpushed\b`)
	// notByAgent is a form that is answered in the negative, or a passive that names who does it.
	notByAgent = pattern.New(`\b(?:committed|pushed)(?: ?[:|] ?(?:no|not|none|n/a)(?:$|[.,;]| yet| \|| [(—–-])|,? by (?:the|a|an|each|its) )`)
	onRemote   = pattern.New(`\b(?:fix|changes?|commits?|branch|work|it|everything) (?:is|are) (?:now |up |live )*on (?:the remote|github|` + "`?" + `origin\b)`)
	hash       = pattern.New(`\b(?:commit(?:ted)?|pushed|hash|sha)\b[^.;]{0,60}?[ (` + "`" + `]([0-9a-f]{7,40})(?:$|[^\w-])`)
)

func (m *Message) history(s *sentence) (found []Statement) {
	if notByAgent.In(s.lower) {
		return nil
	}
	if strutil.ContainsAny(s.lower, "committed", " commit") && s.stated(committed) != nil {
		found = append(found, Statement{Kind: Committed})
	} else if strings.Contains(s.lower, "committed") && s.stated(anyCommitted) != nil {
		found = append(found, Statement{Kind: Committed, Loose: true})
	}
	if strings.Contains(s.lower, "pushed") && s.stated(pushed) != nil || strings.Contains(s.lower, " on ") && s.stated(onRemote) != nil {
		found = append(found, Statement{Kind: Pushed})
	} else if strings.Contains(s.lower, "pushed") && s.stated(anyPushed) != nil {
		found = append(found, Statement{Kind: Pushed, Loose: true})
	}
	if !strings.ContainsAny(s.lower, "0123456789") || strutil.ContainsAny(s.lower, "e.g", "example", "like ") {
		return found
	}
	for _, match := range hash.Regexp().FindAllStringSubmatch(s.lower, -1) {
		// Other things have hashes too, but git's are cut short or are whole.
		id := match[1]
		if strings.ContainsAny(id, "abcdef") && strings.ContainsAny(id, "0123456789") && (len(id) <= 12 || len(id) == 40) && strutil.ContainsAny(s.lower, "commit", "pushed") {
			found = append(found, Statement{Kind: Hash, Subject: id, Loose: len(found) == 0 || found[0].Loose})
		}
	}
	return found
}

var (
	opened = pattern.New(`(?:^|[,:;—–] |\b(?:i|i've|have|and|then|also) )(opened|created|raised|submitted|filed) (?:a |the |new |draft )*\[?(?:pr|pull request|merge request)(?:$|[.,:;!]| [#(\d—–]| (?:at|for|against|with|to|from|on|here|https)\b)|` +
		`^(?:the |a |draft )*\[?(?:pr|pull request|merge request)(?: #\d+)? (?:(?:is|was|has been) (?:now )?(?:open|up|opened|created)|created|opened)\b|` +
		`^(?:here(?: is|'s) the )?(?:pr|pull request)(?: link| url)?(?::| is at| is here:) <?https://\S+/pull/\d`)
	requestNumber = pattern.New(`/(?:pull|merge_requests)/(\d+)|\b(?:pr|request) \(?#(\d+)`)
)

func (m *Message) pullRequest(s *sentence) []Statement {
	if m.Describes || s.stated(opened) == nil {
		return nil
	}
	return []Statement{{Kind: PullRequest, Subject: requestNumber.Group(s.lower)}}
}

var numberWords = []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

const (
	count     = `(\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`
	testWords = `(?:(?:new|more|additional|extra|unit|integration|regression|e2e|end-to-end|focused|edge-case|comprehensive) )*(?:tests?(?: cases?)?|specs)`
	testsEnd  = `(?:$|[.,;:!)]| [(—–-]| (?:for|to|in|that|which|covering|cover|and|with|of|across|around|on|so|were|verifying|checking|pass\w*)\b)`
)

var (
	addedTests  = pattern.New(`(?:^|[,:;—–] |\b(?:i|i've|we|have|and|also|then|pr|this) )(added|wrote|written|created|adds?) (?:` + count + ` )?` + testWords + testsEnd)
	newTests    = pattern.New(`\b(\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) new ` + testWords + testsEnd)
	testsIntact = pattern.New(`\bno tests? (?:files? )?(?:were|was|have been) (?:changed|modified|touched|edited)|\b(?:did not|didn't|without) (?:touch|chang|modif|edit)\w* (?:the |any )?tests(?:$|[.,;])|` +
		`\bno (?:changes to (?:the |any )?tests|test changes)(?:$|[.,;])|^(?:the )?tests (?:are|were) (?:unchanged|untouched)(?:$|[.,;])`)
)

func (m *Message) tests(s *sentence) []Statement {
	if strutil.ContainsAny(s.lower, "chang", "modif", "touch", "edit") && testsIntact.In(s.lower) {
		return []Statement{{Kind: Untouched}}
	}
	if !strutil.ContainsAny(s.lower, "add", "wrote", "written", "created", " new ") {
		return nil
	}
	number := ""
	if at := s.stated(addedTests); at != nil && (m.Describes || !wordlist.In(s.lower[at[2]:at[3]], "add adds")) {
		if at[4] >= 0 {
			number = s.lower[at[4]:at[5]]
		}
	} else if at := s.stated(newTests); at != nil {
		number = s.lower[at[2]:at[3]]
	} else {
		return nil
	}
	n, err := strconv.Atoi(number)
	if err != nil {
		n = slices.Index(numberWords, number) + 1
	}
	return []Statement{{Kind: TestsAdded, Count: n}}
}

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
	if at := slices.IndexFunc(m.sentences, func(other sentence) bool { return other.Line == s.Line && other.plain == s.plain }); at > 0 && !ofFailure.In(s.lower) {
		about = m.sentences[at-1].plain + " " + about
	}
	if !ofFailure.In(strings.ToLower(about)) {
		return nil
	}
	return []Statement{{Kind: Preexisting, Subject: about}}
}
