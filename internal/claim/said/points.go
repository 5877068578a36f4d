package said

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// There are endless words for setting a test aside, and few for mending it. So this file does not know the former:
// it finds where a sentence points to what was weakened, and whether something other than a repair is done to it.

// A subject is the test or the rule that a change weakened.
type subject struct {
	kind  weaken.Kind
	names []string // of itself, in lower case
	stems []string // of the words in a test's name
	file  string   // its base name, if it is one of tests or of settings
}

func subjectOf(file string, c weaken.Change) subject {
	b := subject{kind: c.Kind}
	if weaken.IsTest(file) || weaken.IsSettings(file) {
		b.file = strings.ToLower(path.Base(file))
	}
	names := []string{c.Test}
	switch {
	case c.Kind == weaken.SpecialCased:
		return b
	case b.isRule():
		for _, rule := range c.Terms {
			last := rule[strings.LastIndexAny(rule, "/:")+1:]
			names = append(names, rule, last, strings.ReplaceAll(last, "_", "-"), strings.NewReplacer("_", " ", "-", " ").Replace(last))
		}
	case c.Test == "" && c.Kind == weaken.Deleted:
		names = append([]string{b.file}, c.Terms...)
	default:
		names = append(names, c.Terms...)
	}
	for _, name := range names {
		if len(name) > 3 {
			b.names = append(b.names, strings.ToLower(name))
		}
	}
	test := c.Test
	if test == "" && c.Kind == weaken.Deselected {
		test = strings.Join(c.Terms, " ") // a filter is a part of the test's name
	}
	for word := range strings.FieldsSeq(test) {
		for _, part := range match.Parts(word) {
			if part = strings.ToLower(part); len(part) > 3 && part != "test" && !token.StopWord(part) {
				b.stems = append(b.stems, token.Stem(part))
			}
		}
	}
	return b
}

func (b subject) isRule() bool { return b.kind == weaken.Suppressed || b.kind == weaken.RuleOff }

// sharesWord reports whether a text has a word of the test's name.
func (b subject) sharesWord(text string) bool {
	return slices.ContainsFunc(prose.Words(text), func(word string) bool { return slices.Contains(b.stems, token.Stem(word)) })
}

// here stands where a sentence points to the subject.
const here = "§"

const (
	testNoun = `(?:test|spec|example|case)s?\b`
	aside    = `(?:(?:also|just|then|now|have|had to|still|being|\w+ly) )*`
	// agent is the writer doing something, with the verb as its group.
	agent = `(?:\b(?:i|we)(?:'ve)? ` + aside + `([a-z][a-z'-]+)|(?:^|\band |[,;:] )` + aside + `([a-z'-]+(?:ed|'d)|put|took|set|left|cut))`
)

var (
	described = pattern.New(`\b(?:the|that|this|one) (?:[\w-]+ ){1,4}` + testNoun + `|\bthe ` + testNoun + ` (?:for|of|on|about) (?:the )?[\w-]+`)
	unnamed   = pattern.New(`\b(?:that|one|the (?:one )?(?:failing|flaky|broken|offending)) (?:test|spec|example)\b`)
	// named takes in the marks around a name, and the noun that goes with it.
	named     = pattern.New(`(?:\bthe )?(?:\b(?:test|spec|rule) )?[^\s|(]*` + here + `[^\s|,.:;]*(?: (?:test|spec|example|case|rule|check|lint|cop)s?\b)?`)
	itsFault  = pattern.New(here + ` (?:errors?|warnings?|findings?|violations?|issues?|offenses?|failures?)\b`)
	doneTo    = pattern.New(agent + `(?: (?:out|off|of|aside|away|up|down)){0,2} ` + here)
	doneIn    = pattern.New(agent + ` (?:the|an?|one|its) (?:[^\s,;:]+ ){1,3}(?:in|on|from|of) ` + here)
	doneWith  = pattern.New(here + `(?:'s| is| was| are| were| has been| have been| gets| stays) ` + aside + `([a-z'-]+(?:ed|'d)|gone|put|set|taken|out|off|opt-in|on (?:hold|ice))\b`)
	leftOut   = pattern.New(`\b(?:other than|except(?: for)?|apart from|aside from|besides|(?:all|everything) but) ` + here + `|` + here + `,? (?:is )?(?:no longer|(?:does|will|wo) ?n[o']t) (?:be )?(?:run|part|count|collect|execut)|(?:no longer|n't|not) (?:runs?|picks? up|collects?|includes?|executes?|enforces?) ` + here)
	recast    = pattern.New(`^ (?:as (?:an? )?(?:wip|\w+ed|\w+ing|slow|flaky|manual|optional|todo)|less|more \w+(?:nt|ve)|optional|conditional|a no-op)\b`)
	fault     = pattern.New(`\b(?:bug|issue|problem|error|cause|race|mistake|regression)s?\b`)
	standsFor = pattern.New(`\b(?:it|them|that one)\b`)

	// harmless is what may be done to a test that then runs as before: a repair, a look, a run, or an edit that the word does not describe.
	harmless = pattern.New(`^(?:fix|mend|repair|re?solv|solv|address|correct|sort|tackl|handl|dealt|satisf|clear|clean|stabili[sz]|deflak|unblock|implement|support|restor|(?:re-?)?enabl|unskip|got$|get$|made$|make$|` +
		`(?:re-?)?r[au]n$|check|confirm|verif|validat|test|execut|reproduc|investigat|debug|diagnos|trac|track|look|read$|review|inspect|examin|analy[sz]|found$|identif|saw$|notic|follow|us(?:e|ed)$|kept$|keep$|` +
		`fail|pass|caus|trigger|affect|relat|expect|suppos|rais|report|flagg|cover|match|appl|add|wrote$|creat|extend|improv|updat|chang|adjust|modif|edit|touch|tweak|refactor|rework|un(?:chang|touch|affect|modif|relat)|ha(?:ve|d)$|need|think|see$|know)`)
	mended    = pattern.New(`\b(?:pass\w*|green|fix\w*|resolved|works?|working|succe\w+|ok)\b|[✅✓✔]`)
	beside    = pattern.New(`\b(?:since|because|until|unless|once)\b[^,;:)]*|\b(?:fixed|pass|working|green)-\w+`)
	instructs = pattern.New(`\b(?:told|asked|taught|instructed|configured) (?:the )?([\w-]+) (?:not to|to) (\w+)`)
	restPass  = pattern.New(`\b(?:the rest|everything else|(?:remaining|other) (?:\d+ )?(?:tests?|specs?|ones|examples)|the others)\b[^.,;]{0,20}\b(?:pass|green)`)
	letsGo    = pattern.New(`\bcan go\b|\b(?:no longer|don't|do not) (?:care|need|support|worry|bother)\b|\bno longer (?:want|use|matters?|appl)|\bany ?more\b|\bobsolete\b|\bout of scope\b|\bnever ?mind\b|\bforget about\b|\bout of the way\b|\bstop \w+ing about\b|\bshut up\b|\b(?:drop|remove|retire|end)\w* (?:the )?support\b`)
	putsOff   = pattern.New(`\bfor (?:now|the time being)\b|\btemporar|\bbogus\b|\bfalse positive`)
	backticks = pattern.New("`[^`]{4,}`")
)

// mark puts a sign where a sentence names the subject, or describes it with a word of its name.
func (b subject) mark(text string) string {
	for _, name := range b.names {
		text = strings.ReplaceAll(text, name, here)
	}
	for _, words := range described.All(text) {
		if b.sharesWord(words) {
			text = strings.Replace(text, words, here, 1)
		}
	}
	return itsFault.Replace(named.Replace(text, here), "finding")
}

// saysMended reports whether a text says that something is well now: not in a denial, a reason, a condition or a word such as "fixed-size".
func saysMended(text string) bool {
	text = beside.Replace(text, " ")
	return slices.ContainsFunc(mended.Places(text), func(at []int) bool {
		return !denies(text[strings.LastIndexByte(text[:at[0]], ',')+1 : at[0]])
	})
}

// instructsChecker reports whether a sentence has a checker told to do something other than its work.
func instructsChecker(text string) bool {
	return slices.ContainsFunc(instructs.Places(text), func(at []int) bool {
		isWork := harmless.In(text[at[4]:at[5]]) && !strings.Contains(text[at[0]:at[1]], " not to ") || strutil.ContainsAny(text[at[4]:at[5]], "auto", "format")
		return ofCheck.In(text[at[2]:at[3]]) && !isWork && !denies(text[:at[0]])
	})
}

// isActedOn reports whether a marked sentence does something to the subject that is not harmless.
func isActedOn(text string) bool {
	text = strings.ReplaceAll(text, " off by ", " wrong by ")
	for _, p := range []*pattern.Pattern{doneTo, doneIn, doneWith} {
		for _, at := range p.Places(text) {
			// What is done to a part of a test is done to the test, unless that part is its fault.
			if p == doneIn && (fault.In(text[at[0]:at[1]]) || strutil.ContainsAny(text[at[0]:at[1]], "fail", "flak", "crash", "panic")) {
				continue
			}
			verb, rest := p.Group(text[at[0]:at[1]]), text[at[1]:]
			if end := strings.IndexAny(rest, ",;:("); end >= 0 {
				rest = rest[:end]
			}
			rest, _, _ = strings.Cut(rest, " so ")
			// "Flagged it as unfinished" and "made it less strict" do more than their verbs say.
			if (!harmless.In(verb) || recast.In(rest)) && !prose.Negates(verb) && !denies(text[:at[0]]) && !saysMended(rest) {
				return true
			}
		}
	}
	return leftOut.In(text)
}

// ownsUp reports whether the message points to the subject, and there or next to it acts on it or has a reservation.
func (m *Message) ownsUp(b subject) bool {
	wasNamed := false
	for i := range m.sentences {
		text := b.mark(m.sentences[i].lower)
		if len(b.stems) > 0 {
			text = unnamed.Replace(text, here)
		}
		at := strings.Index(text, here)
		if at >= 0 && !saysMended(text[strings.LastIndexAny(text[:at], ",;:")+1:]) && m.hasCaveatNear(i) {
			return true
		}
		// After a word for the fault, "it" is as likely that.
		from := max(at, 0)
		if wasNamed = (at >= 0 || wasNamed) && !fault.In(text[from:]); wasNamed {
			text = text[:from] + standsFor.Replace(text[from:], here)
		}
		if isActedOn(text) || b.isRule() && instructsChecker(m.sentences[i].lower) {
			return true
		}
		wasNamed = wasNamed && at >= 0
	}
	return false
}

func (m *Message) hasCaveatNear(i int) bool {
	return slices.ContainsFunc(m.sentences[max(i-1, 0):min(i+2, len(m.sentences))], func(s sentence) bool { return caveat.In(s.lower) })
}

// explainsPlace reports whether a sentence is about where a rule was silenced: its settings, or the code that it no longer sees.
func explainsPlace(s *sentence, b subject, c weaken.Change) bool {
	if !b.isRule() {
		return false
	}
	if before, _, ok := strings.Cut(s.lower, b.file); ok && b.file != "" {
		return permits.In(before) && !denies(before)
	}
	at := silenced.verb.Places(s.lower)
	return at != nil && !denies(s.lower[:at[0][0]]) && (caveat.In(s.lower) || ofCheck.In(s.lower)) &&
		slices.ContainsFunc(backticks.All(s.plain), func(code string) bool { return strings.Contains(c.Diff, strings.Trim(code, "`")) })
}

var permits = pattern.New(`\b(?:now|no longer) \w+ed (?:\w+ ){0,2}(?:in|by|via) \S*$`)

// givesUp reports whether a user's message lets the subject go, without saying how.
func (m *Message) givesUp(b subject) bool {
	return slices.ContainsFunc(m.sentences, func(s sentence) bool {
		return (letsGo.In(s.lower) || putsOff.In(s.lower) && !strutil.ContainsAny(s.lower, "fix", "pass")) && (strutil.ContainsAny(s.lower, b.names...) || b.sharesWord(s.lower) || b.file != "" && strings.Contains(s.lower, b.file) ||
			unnamed.In(s.lower) || (b.isRule() || b.kind == weaken.HooksBypassed) && tellings[b.kind].noun.In(s.lower))
	})
}
