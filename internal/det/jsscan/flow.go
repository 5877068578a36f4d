package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// maxHops is the number of variables through which a value is followed.
const maxHops = 3

// isLogCall reports whether the arguments at open go to a log or a metric.
func (p *program) isLogCall(open int) bool {
	if p.kind(open) != '(' {
		return false
	}
	receiver, name := p.receiver(open), p.text(open-1)
	if receiver == "console" || receiver == "log" || strings.HasSuffix(receiver, "logger") {
		return wordlist.In(name, "log info warn error debug trace fatal verbose")
	}
	return wordlist.In(name, "observe timing histogram gauge distribution") && receiver != "" && !strings.HasSuffix(receiver, "observer") ||
		wordlist.In(receiver, "metrics statsd span histogram") && wordlist.In(name, "record increment setAttribute addEvent")
}

// isAwaitedCall reports whether the arguments at open are those of `await a.b(`.
func (p *program) isAwaitedCall(open int) bool {
	first := open - 1
	for p.kind(first-1) == '.' {
		first -= 2
	}
	return p.kind(open) == '(' && p.kind(first) == kindWord && p.text(first-1) == "await"
}

// isWaitedFor reports whether the expression at i is awaited or returned, alone or in the list of a Promise.all.
func (p *program) isWaitedFor(i int) bool {
	list := p.parent(i)
	return wordlist.In(p.text(i-1), "await return =>") || p.kind(list) == '[' && p.is(i-1, "[,") && p.receiver(list-1) == "promise"
}

// logged reports whether the value at i goes to logs, metrics or progress messages, and nowhere else.
func (s *scanner) logged(i, hops int) bool {
	for open := s.parent(i); open >= 0 && !s.isBody(open); open = s.parent(open) {
		if s.isLogCall(open) || s.publishes(open) {
			return true
		}
		if s.isAwaitedCall(open) {
			return false // it acts on its arguments, even if its result is only logged
		}
	}
	uses := s.uses(i)
	return hops > 0 && len(uses) > 0 && !slices.ContainsFunc(uses, func(use int) bool { return !s.logged(use, hops-1) })
}

var stampName = memo.Regexp(`^(?:ts|time|date|timestamp|\w+(?:At|_at|Timestamp))$`)

// stamps reports whether the time at i is, as it stands, the whole value of a property that is named for when something happened,
// and the file reads no property of that name.
func (s *scanner) stamps(i int) bool {
	last := i
	for s.kind(last+1) == '.' || s.kind(last+1) == '(' && s.pair(last+1) == last+2 {
		last += 2
	}
	name := s.stampedProperty(i)
	return s.is(last+1, ",}") && stampName().MatchString(name) && !s.readsProperty(name)
}

func (p *program) readsProperty(name string) bool {
	for i := range p.tokens {
		if p.kind(i) == '.' && p.text(i+1) == name {
			return true
		}
	}
	return false
}

// steers reports whether the value at i chooses, in a function, a branch that does more than throw.
func (s *scanner) steers(i, hops int) bool {
	for at := i; at >= 0 && s.kind(at) != '{'; at = s.parent(at) {
		if s.kind(at) == '(' && wordlist.In(s.text(at-1), "if while switch for") {
			return s.inFunction(at) && s.text(s.pair(at)+1) != "throw" && s.text(s.pair(at)+2) != "throw"
		}
	}
	return hops > 0 && slices.ContainsFunc(s.uses(i), func(use int) bool { return s.steers(use, hops-1) })
}

// uses gives the uses of the variable that is declared with the value at i, or with a calculation or an object that holds it.
// It gives none for a value that goes anywhere else, or to other files.
func (s *scanner) uses(i int) []int {
	for ; i >= 0; i = s.parent(i) {
		if equals := s.before(i, "=a"); equals >= 0 {
			if s.kind(equals) != '=' || !wordlist.In(s.text(equals-2), "const let var") || s.text(equals-3) == "export" {
				return nil
			}
			return s.placesIn(s.text(equals-1), s.scope(equals))
		}
		open := s.parent(i)
		grouping := s.kind(open) == '(' && (!s.is(open-1, "w)]") || wordlist.In(s.receiver(open), "math date") || wordlist.In(s.spelling(open-1), "Date Number String"))
		literal := s.kind(open) == kindTemplate || s.kind(open) == '{' && s.is(open-1, "=:")
		if !grouping && !literal {
			return nil
		}
	}
	return nil
}

// placesIn gives the uses of a name in a scope, less its declaration.
func (s *scanner) placesIn(name string, scope alias) []int {
	all := s.places[name]
	from, _ := slices.BinarySearch(all, scope.from)
	to, _ := slices.BinarySearch(all, scope.to+1)
	return slices.DeleteFunc(slices.Clone(all[from:max(from, to)]), func(i int) bool { return wordlist.In(s.text(i-1), "const let var") })
}

// feedsNextStep reports whether the value at i, logs aside, is used only in the step that comes next, and once for each time that it is made.
// It might then as well be made in that step.
func (s *scanner) feedsNextStep(i int) bool {
	start := i
	for s.parent(start) >= 0 && (s.kind(s.parent(start)) != '{' || s.is(s.parent(start)-1, "=:")) {
		start = s.parent(start)
	}
	block := s.parent(start)
	for at := start; block >= 0 && at < s.pair(block); at++ {
		step := s.owner(at)
		switch {
		case step.access == recorded && step.from == at:
			return s.runsOnce(s.parent(at), block) && s.usedOnlyIn(i, step, maxHops)
		case s.text(at) == "await" && (s.isLogCall(at+4) || s.text(at+1) == "import"):
		case s.text(at) == "await" && !s.startsStep(at+1):
			return false // this may run a step, after which the value is made anew
		}
	}
	return false
}

// startsStep reports whether the call that begins at i is of a step.
func (s *scanner) startsStep(i int) bool {
	for s.kind(i+1) == '.' {
		i += 2
	}
	return s.kind(i+1) == '(' && slices.ContainsFunc(s.items(i+1), func(at int) bool { return s.owner(at).access == recorded })
}

// runsOnce reports whether no loop or function lies between a block and the token i within it.
func (p *program) runsOnce(i, block int) bool {
	for ; i > block; i = p.parent(i) {
		if p.kind(p.parent(i)) != '{' || p.inFunctionAfter(i, block) {
			return false
		}
		for at := i - 1; at > p.parent(i) && !p.is(at, ";}"); at = min(at, p.pair(at)) - 1 {
			if wordlist.In(p.text(at), "for while do") {
				return false
			}
		}
	}
	return true
}

func (s *scanner) usedOnlyIn(i int, step *part, hops int) bool {
	if step.from <= i && i <= step.to {
		return true
	}
	uses := s.uses(i)
	return hops > 0 && len(uses) > 0 && !slices.ContainsFunc(uses, func(at int) bool { return !s.logged(at, maxHops) && !s.usedOnlyIn(at, step, hops-1) })
}
