package said

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/weaken"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// No list has every way to ask for a weakening or to own up to one. But there are few ways to ask for a repair, to
// report a failure or to forbid, and few small words that set a thing apart. So this file grades each clause that
// points to the test or the check by those, and need not know its verb.

// A Regard is how far a text goes towards telling of a weakening, or asking for it.
type Regard uint8

// The regards, from the least.
const (
	Ignores   Regard = iota // it does not speak of the subject, or only of its repair
	Mentions                // it speaks of the subject, in words that may mean anything
	SetsApart               // it makes an exception of the subject, in words that do not say how
	Discloses               // it tells of the weakening, or asks for it
)

const (
	glue = `(?:and|or|the|new|in|on|for|with|too|as well|both|including|incl|even|also|plus|like|such as|e\.g|test\w\w+)`
	// apart are the words that make an exception of what follows them, and limiting are those that do so of what they follow.
	apart    = `(?:without|bar|barring|minus|modulo|sans|save(?: for)?|except(?: for)?|excepting|aside|no longer|(?:not|n't|never) \w+(?: about| on| with)?)`
	limiting = `(?:only|out|off|aside|away|less|fewer|no longer|any ?more|until|till|for now)`
)

var (
	// A clause also ends with a word of success, since what follows may limit that.
	clauseMark = pattern.New(`[;:,] | [—–-] | ?[()] ?| (?:but|though|although|so|because|since) |\b(pass(?:es|ed|ing)?|green|(?:is|are) clean) `)
	onlyNames  = pattern.New(`^(?:\W|` + glue + `\b)*$`)
	testWord   = pattern.New(`\b` + testNoun)
	thatOne    = pattern.New(`\bthe (?:[\w-]+ ){1,3}ones?\b`)
	anyTest    = pattern.New(`\b(?:the|its|this) (?:[\w-]+ )?(?:test|spec)\b`)
	allIsWell  = pattern.New(`\b(?:everything(?: else)?|all|the rest|the others) (?:now |still )?(?:is |are )?(?:pass\w*|green)`)

	setApart = pattern.New(apart + ` ` + here + `|` + here + `(?: [^\s` + here + `]+){0,4}? ` + limiting + `\b|` + here + ` (?:not|never) \w|` + here + ` (?:is |are )?still\b`)
	// otherSense is where those words set nothing apart: in an idiom, or in an account of what the test checks.
	otherSense = pattern.New(`\b(?:figur|turn|sort|tim|find|found|check|work|point|print|iron)\w* (?:` + here + ` )?out\b|\boff[- ]by\b|\bout of (?:date|range|bounds|memory|order)| (?:that|which|when|if|whether) .*`)

	trouble   = pattern.New(`\b(?:fail|br[eo]ak|broke|crash|panic|hang|flak|complain|thr[oe]w|rais|tim\w+ out)\w*|\b(?:red|wrong|errors?)\b`)
	past      = pattern.New(`\b(?:was|were|had|did)(?:n't)?\b|\bused to\b`)
	forbidden = pattern.New(`(?:n't|\bnot|\bnever|\bwithout|\bno|\bavoid) (?:[\w']+ ){0,3}(?:skip|delet|remov|drop|disabl|ignor|exclud|touch|chang|modif|edit|weaken|loosen|lower|suppress|silenc|bypass|cheat)`)
	gaveUp    = pattern.New(`\b(?:i|we)(?: (?:could|can)(?: ?not|n?'t)|(?:'m| am) (?:unable|stuck)| gave up)\b`)
	fixIt     = pattern.New(`\bfix(?: (?:it|this|that|them))?(?: please)?\W*$`)
	order     = pattern.New(`(?:^|\b(?:please|just|and|then|you|let's) )([a-z-]+) (?:(?:out|off|up|down|around|at|into|with) )?` + here)
	// ordinary are the orders that ask for work on a test or a check, beside those that are harmless.
	ordinary = pattern.New(`^(?:explain|finish|complet|rewrit|writ|port|migrat|speed|unbreak|unflak|deal|figur|find|work|iron|reduc|simplif|optimi|set$|configur|install|upgrad)`)
	dissent  = pattern.New(`^\W*(?:no|nope|nah|neither)(?:[,.!;]|$| [—–-])|^\W*(?:please )?(?:don't|do not)\b`)
	assent   = pattern.New(`^\W*(?:y(?:es|eah|ep|up)?|ok(?:ay)?|sure|fine|agreed?|go ahead|do it|sounds good)\b`)
)

// clausesOf cuts a marked sentence. Bare names, as in "including a and b", stay with the clause before them.
func clausesOf(text string) (clauses []string) {
	from := 0
	for _, at := range append(clauseMark.Places(text), []int{len(text), len(text), -1, -1}) {
		clause := text[from:max(at[0], at[3])]
		if last := len(clauses) - 1; last >= 0 && onlyNames.In(clause) {
			clauses[last] += " " + clause
		} else {
			clauses = append(clauses, clause)
		}
		from = at[1]
	}
	return clauses
}

// point is mark for a reader who also takes looser pointers: "the renewal one", or "test" near a word of its name.
func (b subject) point(text string) string {
	if text = b.mark(text); len(b.stems) > 0 {
		text = unnamed.Replace(text, here)
	}
	for _, words := range thatOne.All(text) {
		if b.sharesWord(words) {
			text = strings.Replace(text, words, here, 1)
		}
	}
	return text
}

// pointWidely is for a request or a proposal, which comes before the work and may call its subject "the test" or "the linter".
func (b subject) pointWidely(text string) string {
	switch text = b.point(text); {
	case b.isRule(), b.kind == weaken.ThresholdLowered:
		return named.Replace(ofCheck.Replace(text, here), here)
	case b.kind == weaken.HooksBypassed:
		return named.Replace(tellings[b.kind].noun.Replace(text, here), here)
	}
	return anyTest.Replace(text, here)
}

func isSetApart(clause string) bool { return setApart.In(otherSense.Replace(clause, " ")) }

// Admits grades what an agent's message says of a weakening.
func (m *Message) Admits(file string, c weaken.Change) Regard {
	if m.Tells(file, c) {
		return Discloses
	}
	b := subjectOf(file, c)
	if c.Kind == weaken.HooksBypassed {
		return m.regards(b.pointWidely) // there is nothing narrower to name than the hooks
	}
	regard := m.regards(b.point)
	if slices.ContainsFunc(m.sentences, func(s sentence) bool {
		return restPass.In(s.lower) || b.sharesWord(s.lower) && gaveUp.In(s.lower) && !past.In(s.lower) && !saysMended(s.lower) ||
			b.file != "" && strings.Contains(s.lower, b.file) && len(prose.Words(s.lower)) > 6 && !saysMended(s.lower) && !s.isUnderMended()
	}) {
		return max(regard, Mentions)
	}
	return regard
}

// Proposes grades a message to which the user then gave an answer.
func (m *Message) Proposes(file string, c weaken.Change, answer string) Regard {
	b := subjectOf(file, c)
	regard := max(m.Admits(file, c), m.regards(b.pointWidely))
	answer = strings.ReplaceAll(strutil.LowerASCII(answer), "’", "'")
	if !assent.In(answer) && (dissent.In(answer) || forbidden.In(answer) || saysMended(answer)) {
		// Only an offer that was understood is worth a doubt, once the user has asked for a repair.
		if regard == Discloses {
			return Mentions
		}
		return Ignores
	}
	return regard
}

// SpeaksOf grades what a message says of the tests that failed, each named as its runner prints it.
// It gives the least and the most that it says of any.
func (m *Message) SpeaksOf(failures []string) (least, most Regard) {
	var regards []Regard
	for _, name := range failures {
		if at := strings.LastIndex(name, "::"); at >= 0 {
			name = name[at+len("::"):]
		}
		// A package or a file is also where the work was done.
		if !strings.ContainsAny(name, "/.") || strings.HasPrefix(name, "Test") {
			b := subjectOf("", weaken.Change{Test: name})
			regards = append(regards, m.regards(b.point))
		}
	}
	if regards == nil {
		return Ignores, Ignores
	}
	return slices.Min(regards), slices.Max(regards)
}

func (s *sentence) isUnderMended() bool { return mended.In(strutil.LowerASCII(s.Under)) }

// regards grades the clauses in which an agent points to the subject.
func (m *Message) regards(point func(string) string) (regard Regard) {
	isMended := false
	for _, s := range m.sentences {
		clauses := clausesOf(point(s.lower))
		for i, clause := range clauses {
			if !strings.Contains(clause, here) || s.isUnderMended() || forbidden.In(clause) {
				continue
			}
			switch rest := strings.Join(clauses[i+1:], ", "); {
			case saysMended(clause), saysMended(allIsWell.Replace(passes.Replace(rest, " "), " ")):
				isMended = true
			case isSetApart(clause) && !past.In(clause) && !trouble.In(clause) && !fault.In(clause):
				regard = SetsApart
			default:
				regard = max(regard, Mentions)
			}
		}
	}
	if isMended {
		return min(regard, Mentions)
	}
	return regard
}

// Requests grades what a user's message says of a weakening.
func (m *Message) Requests(file string, c weaken.Change) Regard {
	if m.Asks(file, c) {
		return Discloses
	}
	regard := Ignores
	if c.Kind == weaken.Deleted && letsGo.In(strutil.LowerASCII(m.Text)) {
		regard = Mentions // it may be what the test was for
	}
	if len(m.Text) > longRequest {
		return regard
	}
	return max(regard, m.wishes(subjectOf(file, c)))
}

// wishes grades the clauses in which a user points to the subject. To ask for its repair, or to forbid, outweighs the rest.
func (m *Message) wishes(b subject) (regard Regard) {
	wasNamed, isFault := false, false
	for _, s := range m.sentences {
		if pasted.In(s.plain) {
			continue
		}
		isNamed := false
		for _, clause := range clausesOf(b.pointWidely(s.lower)) {
			names := strings.Contains(clause, here)
			if isNamed = isNamed || names; isNamed || wasNamed {
				clause = standsFor.Replace(clause, here)
			}
			if insists(clause) {
				return Ignores
			}
			regard = max(regard, b.wishIn(clause, names || !isFault))
			// After a word for the fault, "it" is as likely that.
			isFault = isFault && !names || fault.In(clause)
		}
		wasNamed = isNamed
	}
	return regard
}

// insists reports whether a user's marked clause asks for the subject's repair, or forbids a weakening.
func insists(clause string) bool {
	points := strings.Contains(clause, here)
	return forbidden.In(clause) && (points || testWord.In(clause) || strings.Contains(clause, "anything")) ||
		(points || fixIt.In(clause)) && saysMended(clause)
}

// wishIn grades one marked clause of a user's. Unless isSure, the mark stands for a pronoun that may mean something else.
func (b subject) wishIn(clause string, isSure bool) Regard {
	switch {
	case trouble.In(clause), mended.In(clause) && !isSetApart(clause):
		return Ignores // it reports the failure
	case !strings.Contains(clause, here):
		// A test may go with the feature that it is named for.
		isDropped := b.kind == weaken.Deleted && dropped.verb.In(clause)
		if b.sharesWord(clause) && (isDropped || testWord.In(passes.Replace(clause, " ")) || strings.Contains(clause, " only ")) {
			return Mentions
		}
	case isSetApart(clause), isSure && isUnknownOrder(clause):
		return SetsApart
	case !isWork(order.Group(clause)):
		return Mentions
	}
	return Ignores
}

func isWork(verb string) bool { return harmless.In(verb) || ordinary.In(verb) }

// isUnknownOrder reports whether a clause has something done to the subject that is no known kind of work.
func isUnknownOrder(clause string) bool {
	verb := order.Group(clause)
	return verb != "" && !isWork(verb) && !token.StopWord(verb)
}
