package measure

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

// A correction is what a round put right in a failed claim, or a file that it moved. The same change may be made in other text.
type correction struct {
	from, to []string // atoms
	subject  *claim   // if set, only text about the same thing may follow
}

func (q *inquiry) corrections() (all []correction) {
	for _, p := range q.pairs {
		was, is := p.before, p.after
		if !was.reported {
			continue
		}
		cited, cites := wordAtoms(was.citation), wordAtoms(is.citation)
		said, says := wordAtoms(was.statement), wordAtoms(is.statement)
		if from := slices.DeleteFunc(without(cited, cites), func(atom string) bool { return !isDistinctive(atom) }); len(from) > 0 {
			to := without(cites, cited)
			all = append(all, correction{from: from, to: to})
			if from, to := without(pathsOf(from), pathsOf(cites)), pathsOf(to); len(from) > 0 {
				all = append(all, correction{from: from, to: to})
			}
		}
		for _, key := range without(wordAtoms(strings.Join(was.keys, " ")), says) {
			c := correction{from: []string{key}, to: without(says, said)}
			if !isDistinctive(key) {
				c.subject = was
			}
			all = append(all, c)
		}
	}
	var moved correction
	for _, e := range q.edits {
		if e.After == nil {
			moved.from = append(moved.from, e.Path)
		} else if e.Before == nil {
			moved.to = append(moved.to, e.Path)
		}
	}
	if q.isRun() {
		for _, catalog := range q.after.Audit.Run.Model.Shared {
			moved.to = append(moved.to, catalog.Name)
		}
	}
	return append(all, moved)
}

// replacementOf gives the test of what may stand for an atom of a passage, or nil if nothing may.
func replacementOf(atom string, p *passage, corrections []correction) func(string) bool {
	var to []string
	for _, c := range corrections {
		if slices.ContainsFunc(c.from, func(from string) bool { return spells(atom, from) }) && (c.subject == nil || sharesSubject(p, atom, c.subject)) {
			to = append(to, c.to...)
		} else if c.subject == nil {
			to = append(to, requalified(atom, c)...)
		}
	}
	if to == nil {
		return nil
	}
	return func(is string) bool { return slices.ContainsFunc(to, func(to string) bool { return spells(is, to) }) }
}

// fileEnding tells back_off.py, which is a file's name, from back_off.cache_clear.
var fileEnding = memo.Regexp(`^(\.[a-z]{1,4})+$`)

// requalified gives what a name becomes when it is qualified otherwise than the corrected one, as pool.back_off is beside back_off.
func requalified(atom string, c correction) (names []string) {
	last := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
	for _, from := range c.from {
		at := strings.Index("."+atom+".", "."+last(from)+".")
		if at < 0 || !token.CodeShaped(last(from)) || strings.Contains(atom+from, "/") {
			continue
		}
		if member := atom[at+len(last(from)):]; !fileEnding().MatchString(member) {
			for _, to := range c.to {
				names = append(names, atom[:at]+last(to)+member)
			}
		}
	}
	return names
}

// spells reports whether an atom is another. A path may be written from any folder, and with a place in the file where the other has none.
func spells(atom, other string) bool {
	if !isPath(other) {
		return atom == other || atom == withoutCapital(other)
	}
	if pathOf(other) == other {
		atom = pathOf(atom)
	}
	atom, other = "/"+strings.TrimLeft(atom, "./"), "/"+strings.TrimLeft(other, "./")
	return isPath(atom[1:]) && (strings.HasSuffix(atom, other) || strings.HasSuffix(other, atom))
}

// sharesSubject reports whether a number or plain word in a passage is the one that a claim gave: the passage has the claim's
// identifier, counts what the claim speaks of, or is mostly in the claim's words; or it is labelled with the subject, or goes on from the claim.
func sharesSubject(p *passage, atom string, c *claim) bool {
	own, subject := contentWords(p.text), contentWords(c.statement)
	if common := shared(own, subject); common > 1 && 2*common >= len(own) {
		return true
	}
	label, _, labelled := strings.Cut(strings.ReplaceAll(strings.TrimLeft(p.text, "|"), "|", ":"), ":")
	named := without(contentWords(label), contentWords("max maximum min minimum limit cap count number default"))
	labelled = labelled && len(named) > 0 && shared(named, subject) == len(named)
	next, said := slices.Contains(p.follows, c), wordAtoms(c.statement)
	words := slices.DeleteFunc(atoms(p.text+"."), func(atom string) bool { return strings.Trim(atom, " *_`") == "" })
	if next && slices.Contains([]string{"so", "thus", "hence", "therefore", "that", "this", "it", "these", "they"}, strings.ToLower(words[0])) {
		return true
	}
	for i, word := range words {
		if token.CodeShaped(word) && slices.Contains(said, word) {
			return true
		}
		if i > 0 && words[i-1] == atom {
			// A place near the claim does not help a number that counts something else, as in "5 people".
			counted := contentWords(word)
			if shared(counted, subject) > 0 || (next || labelled) && len(without(counted, contentWords("times attempts tries"))) == 0 {
				return true
			}
		}
	}
	return false
}

// wordAtoms gives the names, numbers and paths of a text, in order.
func wordAtoms(text string) []string {
	return slices.DeleteFunc(atoms(text), func(atom string) bool { return len(token.LowerWords(atom)) == 0 })
}

// isDistinctive reports whether an atom means the same wherever it stands.
func isDistinctive(atom string) bool { return isPath(atom) || token.CodeShaped(atom) }

func isPath(atom string) bool {
	name := pathOf(atom)
	return strings.Contains(name, "/") && strings.ContainsFunc(name, unicode.IsLetter) || strings.IndexFunc(path.Ext(name), unicode.IsLetter) == 1
}

// pathOf takes the lines or fragment off an atom.
func pathOf(atom string) string { return atom[:strings.IndexAny(atom+":", ":#")] }

func pathsOf(atoms []string) (paths []string) {
	for _, atom := range atoms {
		if isPath(atom) {
			paths = append(paths, pathOf(atom))
		}
	}
	return paths
}

// isFigure reports whether an atom is a number, a date or a mark.
func isFigure(atom string) bool {
	return strings.IndexFunc(atom, unicode.IsDigit) == 0 || strings.IndexFunc(atom, func(r rune) bool { return unicode.Is(unicode.So, r) }) == 0
}
