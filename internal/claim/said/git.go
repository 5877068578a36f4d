package said

import (
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/sys/strutil"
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
