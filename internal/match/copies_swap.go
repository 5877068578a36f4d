package match

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/token"
)

// replaced finds a missing word that is no mere rewording: the copies have another between the same neighbours, or as the
// value of the same setting, or it is a path, or what the claim comes to. Seen is "" in the last two cases.
func (c Copies) replaced(said statement, claim *token.Claim, missing []string) (put, seen string) {
	if put = c.strayTerm(said, claim); put != "" {
		return put, ""
	}
	if put, seen = c.otherPeriod(said); put != "" {
		return put, seen
	}
	if put, seen = c.otherSubject(said, missing); put != "" {
		return put, seen
	}
	for i, w := range slices.Backward(said.Words) {
		if written := said.text[w.Start:w.End]; !slices.Contains(missing, written) || slices.Contains(said.deniedAt, i) || written != w.Text {
			continue
		}
		if seen = c.inPlaceOf(said, i); seen != "" || said.namesThing(i) {
			return w.Text, seen
		}
	}
	return "", ""
}

// namesThing reports whether word i is a noun on which its clause ends, and so is likely to be the point of it.
func (s statement) namesThing(i int) bool {
	word, before := s.Text(i), s.Text(i-1)
	switch isLast := i+1 == len(s.Words); {
	case wordlist.In(word, qualities):
		return false
	case strings.HasSuffix(word, "ing"):
		return isLast && wordlist.In(before, "from to on in")
	}
	return !isInflected(word) && (s.endsOn(i) || i+1 == len(s.Words) && (wordlist.In(before, "to from as into at") || isContent(before) && strings.HasSuffix(before, "s")))
}

// inPlaceOf gives the word that the copies have between the neighbours of word i, or as the value of the setting that the claim names.
func (c Copies) inPlaceOf(said statement, i int) string {
	if isInflected(said.Text(i)) {
		return ""
	}
	own, before, after := stemsOf(said.text), token.Stem(said.neighbour(i, -1)), token.Stem(said.neighbour(i, 1))
	for _, line := range c.lines(stemsOf(said.neighbour(i, -1))) {
		for n, held := range line.Words {
			keys := stemsOf(line.neighbour(n, -1))
			if !isContent(held.Text) || slices.Contains(own, token.Stem(held.Text)) || len(keys) == 0 || keys[len(keys)-1] != before {
				continue
			}
			if after != "" && token.Stem(line.neighbour(n, 1)) == after || said.endsOn(i) && strings.ContainsAny(line.text[line.Words[n-1].End:held.Start], ":=") {
				return line.text[held.Start:held.End]
			}
		}
	}
	return c.unsaidValue(own, before, after)
}

// unsaidValue gives the word that is assigned to a name which a claim spells out beside a word of its own, if the claim lacks it.
func (c Copies) unsaidValue(own []string, neighbours ...string) (value string) {
	for _, f := range c.files {
		for n := 1; n <= f.LineCount() && f.Type != Prose && len(f.Line(n)) <= longestLine; n++ {
			line := lex(nil, token.CodeWithoutComment(f.Line(n)), n)
			for at, l := range line {
				name, assigned := receiver(line[:at])
				parts := stemsOf(name)
				if l.class != str || !assigned || len(Parts(l.text)) != 1 || !isContent(l.text) || CountShared(parts, own) < min(len(parts), 2) || CountShared(parts, neighbours) == 0 {
					continue
				}
				if slices.ContainsFunc(own, func(stem string) bool { return isFormOf(stem, token.Stem(l.text)) }) {
					return ""
				}
				value = l.text
			}
		}
	}
	return value
}

// strayTerm gives a path, or a word such as "md5", that the copies lack. Neither is a token, nor has a synonym.
func (c Copies) strayTerm(said statement, claim *token.Claim) string {
	for field := range strings.FieldsSeq(said.text) {
		field = strings.Trim(strings.TrimRight(field, ".,;:"), "()")
		isToken := func(tok token.Token) bool {
			return strings.Contains(tok.Text, field) || strings.Contains(field, tok.Text)
		}
		isPath := len(field) > 1 && (strutil.HasAnyPrefix(field, "/", "./", "~/") || TypeOf(field) > Doubtful && strings.ContainsAny(field, "/_-"))
		isCoined := strings.ContainsAny(field, "0123456789") && strings.Trim(field, "abcdefghijklmnopqrstuvwxyz0123456789") == "" && !strings.HasSuffix(field, "xx")
		switch {
		case strings.ContainsAny(field, "`\""):
		case isPath && slices.ContainsFunc(Parts(field), func(part string) bool { return isContent(part) && !c.hasPart(field, part) }),
			isCoined && !slices.ContainsFunc(claim.Tokens, isToken) && !slices.ContainsFunc(c.files, func(f *File) bool { return strings.Contains(Fold(f.Text+f.Path), field) }):
			return field
		}
	}
	return ""
}

// hasPart takes no longer word for a part of a URL's path or an absolute one, which is no paraphrase.
func (c Copies) hasPart(path, part string) bool {
	if path[0] == '/' {
		return slices.Contains(c.stems(), token.Stem(part))
	}
	return c.hasWord(part)
}

// periods are the lengths of time that a claim can give without a figure, each with its adverb.
var periods = [][2]string{{"millisecond", ""}, {"second", ""}, {"minute", ""}, {"hour", "hourly"}, {"day", "daily"}, {"week", "weekly"}, {"month", "monthly"}, {"year", "yearly"}}

// otherPeriod finds the "hourly", "every hour" or "in hours" of a claim whose copies speak of other units of time, and of no such length.
func (c Copies) otherPeriod(said statement) (put, seen string) {
	held := func(period [2]string) string {
		for _, word := range period {
			if word != "" && slices.Contains(c.stems(), token.Stem(word)) {
				return word
			}
		}
		return ""
	}
	for i, w := range said.Words {
		at := slices.IndexFunc(periods, func(period [2]string) bool {
			return w.Text == period[1] || w.Text == period[0] && wordlist.In(said.Text(i-1), "every each per") || w.Text == period[0]+"s" && said.Text(i-1) == "in"
		})
		if at < 0 || held(periods[at]) != "" || c.hasLength(periods[at][0]) || slices.Contains(said.deniedAt, i) {
			continue
		}
		for _, other := range periods {
			if seen = held(other); seen != "" && !slices.Contains(stemsOf(said.text), token.Stem(seen)) {
				return w.Text, seen
			}
		}
	}
	return "", ""
}

// hasLength reports whether the copies give one of a unit, in any other.
func (c Copies) hasLength(unit string) bool {
	return slices.ContainsFunc(token.Extract("1 "+unit), func(one token.Token) bool {
		return slices.ContainsFunc(c.files, func(f *File) bool {
			return slices.ContainsFunc(f.quantities(), func(q quantity) bool { return (q.HasUnit() || q.Value > 1) && one.Equals(q.Quantity) })
		})
	})
}

// otherSubject finds the name that a capital at the start hides: "Bob owns it", where the copies have "Alice owns".
func (c Copies) otherSubject(said statement, missing []string) (put, seen string) {
	if len(said.Words) < 2 {
		return "", ""
	}
	if put = said.text[said.Words[0].Start:said.Words[0].End]; !slices.Contains(missing, put) || isInflected(said.Text(0)) && !isInflected(said.Text(1)) {
		return "", ""
	}
	for _, line := range c.lines(stemsOf(said.neighbour(0, 1))) {
		for n, w := range line.Words {
			seen = line.text[w.Start:w.End]
			if isContent(w.Text) && isUpper(seen[0]) && line.Text(n+1) == said.Text(1) && token.Stem(line.neighbour(n, 1)) == token.Stem(said.neighbour(0, 1)) {
				return put, seen
			}
		}
	}
	return "", ""
}

// qualities are what a claim may come to without naming a thing, and what the evidence says in other ways.
const qualities = "true false empty blank absent optional mandatory necessary available possible invalid valid wrong safe unsafe fine enough total turn order parallel place"

// isInflected tells a verb or a plural, for which a paraphrase has many words, from a name.
func isInflected(word string) bool {
	return strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly") || strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "is")
}
