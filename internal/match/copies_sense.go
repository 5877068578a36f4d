package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// opposed gives a word of the claim about which the copies say the opposite, or "".
func (c Copies) opposed(said statement) string {
	if word, decided := c.switched(said); decided {
		return word
	}
	lines := c.lines(slices.Concat(said.affirms, said.denies))
	var affirms, denies, plainly []string
	for _, line := range lines {
		affirms, denies = append(affirms, line.affirms...), append(denies, line.denies...)
		if line.negatives == nil {
			plainly = append(plainly, line.affirms...)
		}
	}
	only := func(these, among, lacking, own []string) string {
		at := slices.IndexFunc(these, func(stem string) bool {
			return slices.Contains(among, stem) && !slices.Contains(lacking, stem) && !slices.Contains(own, stem)
		})
		if at < 0 {
			return ""
		}
		return said.written(these[at])
	}
	added, dropped := only(said.denies, affirms, denies, said.affirms), only(said.affirms, denies, affirms, said.denies)
	mayFail := slices.ContainsFunc(said.Words, func(w prose.Word) bool {
		return wordlist.In(w.Text, "cannot can can't could must may will won't without no unable")
	})
	isNegative := slices.ContainsFunc(lines, func(line statement) bool {
		return slices.ContainsFunc(line.negatives, func(stem string) bool { return mayFail || !slices.Contains(failureStems, stem) })
	})
	switch {
	case dropped != "" && (added != "" || !slices.ContainsFunc(said.negatives, func(stem string) bool { return stem != token.Stem(dropped) })):
		return dropped
	case added != "" && (!isNegative || len(denies) == 0 && slices.Contains(plainly, token.Stem(added)) && c.isProse()):
		return added
	case added != "" && slices.ContainsFunc(lines, said.repeatsAffirmed):
		return added
	}
	return c.antonym(said, denies)
}

// repeatsAffirmed reports whether a line has two words side by side, between which the claim puts a negation.
func (s statement) repeatsAffirmed(line statement) bool {
	return len(line.denies) == 0 && slices.ContainsFunc(s.deniedAt, func(i int) bool {
		subject := token.Stem(s.neighbour(i, -1))
		for n, w := range line.Words {
			if subject != "" && token.Stem(w.Text) == token.Stem(s.Text(i)) && token.Stem(line.neighbour(n, -1)) == subject && slices.Contains(line.affirms, token.Stem(w.Text)) {
				return true
			}
		}
		return false
	})
}

func (c Copies) isProse() bool {
	return !slices.ContainsFunc(c.files, func(f *File) bool { return f.Type == Source })
}

// written gives the first word that has a stem.
func (s statement) written(stem string) string {
	for _, w := range s.Words {
		if written := s.text[w.Start:w.End]; token.Stem(w.Text) == stem || slices.Contains(stemsOf(written), stem) {
			return written
		}
	}
	return stem
}

// switched compares a claim with the settings on its topic that are true or false.
func (c Copies) switched(said statement) (word string, decided bool) {
	isOn, saysSo := len(said.denies) == 0, false
	for i, w := range said.Words {
		if wordlist.In(w.Text, "disabled disables off false") {
			isOn, saysSo = !isOn, true
		}
		saysSo = saysSo || wordlist.In(w.Text, "enabled enables true") || w.Text == "on" && wordlist.In(said.Text(i-1), "is are turned switched") && !isContent(said.Text(i+1))
	}
	topic, best := slices.Concat(said.affirms, said.denies), 0
	for _, f := range c.files {
		for n := 1; n <= f.LineCount() && f.Type != Prose; n++ {
			name, value, ok := switchIn(f.Line(n))
			stems := slices.DeleteFunc(stemsOf(name), func(stem string) bool { return !isContent(stem) || stem == token.Stem("enable") })
			shared := CountShared(stems, topic)
			if !ok || shared == 0 || shared < best || !saysSo && (shared < len(stems) || said.negatives != nil && isOn) {
				continue
			}
			if value == isOn {
				word = ""
			} else if shared > best {
				word = name
			}
			best = shared
		}
	}
	return word, best > 0
}

// switchIn reads a line that turns one thing on or off, by a name that does not itself deny.
func switchIn(line string) (name string, isOn, ok bool) {
	if len(line) > longestLine {
		return "", false, false
	}
	lexemes := lex(nil, token.CodeWithoutComment(line), 0)
	for i, l := range lexemes {
		name, assigned := receiver(lexemes[:i])
		parts := Parts(name)
		if !assigned || slices.ContainsFunc(parts, func(part string) bool { return wordlist.In(part, "no not disable disabled skip ignore hide off") }) {
			continue
		}
		if l.class == truth || wordlist.In(l.text, "0 1") && slices.Contains(parts, "enabled") {
			return name, l.text == "true" || l.text == "1", true
		}
	}
	return "", false, false
}

// antonyms are pairs of sets of words.
const antonyms = "enable enabled/disable disabled, require required mandatory/optional, upper uppercase upcase/lower lowercase downcase, min minimum/max maximum, " +
	"before/after, allow permit accept/deny forbid reject refuse, ascending asc/descending desc, synchronous/asynchronous async, include/exclude, increase/decrease, " +
	"sensitive/insensitive, public/private, pass succeed/fail, love enjoy/hate dislike, encrypt/decrypt, always/never only unless, fatal/ignore, valid/invalid, supported/unsupported, " +
	"mutable/immutable, oldest/newest, approve/reject, add/remove, high/low, concurrent parallel/sequential serial"

// antonym gives a word that the copies lack, although they have its opposite.
func (c Copies) antonym(said statement, denied []string) string {
	if len(said.denies) > 0 {
		return ""
	}
	own, whole := stemsOf(said.text), token.LowerWords(strings.ReplaceAll(said.text, "_", "")) // a part of a name is not a word of the claim
	for i, word := range whole {
		whole[i] = token.Stem(word)
	}
	for pair := range strings.SplitSeq(antonyms, ", ") {
		one, other, _ := strings.Cut(pair, "/")
		for _, sides := range [][2][]string{{stemsOf(one), stemsOf(other)}, {stemsOf(other), stemsOf(one)}} {
			in := func(stems []string) func(string) bool {
				return func(stem string) bool { return slices.Contains(stems, stem) }
			}
			at := slices.IndexFunc(sides[0], in(whole))
			if at >= 0 && !slices.ContainsFunc(sides[1], in(own)) && !slices.ContainsFunc(sides[0], in(c.stems())) &&
				slices.ContainsFunc(sides[1], in(c.stems())) && !slices.ContainsFunc(sides[1], in(denied)) {
				return said.written(sides[0][at])
			}
		}
	}
	return ""
}
