package match

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
)

// sightFigure looks at a number again, as a reader of code would.
func (c Copies) sightFigure(s *Sighting, said statement, claim *token.Claim) {
	if len(said.Words) == 0 {
		return
	}
	if !s.Holds() && (c.hasRelease(s.Token, said) || c.hasStatus(s.Token) || c.hasOctal(s.Token)) {
		s.Where, s.Change = InScope, Unchanged
		return
	}
	if !s.Token.IsPlainNumber() {
		return
	}
	at := said.Index(s.Token.Offset)
	s.Topic = said.stemsOfClause(at)
	equal, rival, misread := c.bidsFor(s, claim)
	crossed := c.crossed(s.Token, said, claim)
	switch {
	case equal.line == 0 && misread.line != 0:
		s.Where, s.Change, s.Seen = AtLines, Altered, misread.String()
	case equal.line != 0 && rival.fit > equal.fit:
		s.Where, s.Change, s.Seen = AtLines, Reworded, rival.String()
	case equal.line != 0 && crossed != "":
		s.Where, s.Change, s.Seen = AtLines, Reworded, crossed
	case s.Holds():
	case equal.line != 0:
		s.Where, s.Change = InScope, Unchanged
	case rival.fit == 0 && said.counts(at) && c.tallies(s.Token):
		s.Where, s.Change, s.Tally = InScope, Unchanged, true
	}
}

func (q quantity) String() string { return strings.TrimPrefix(q.name+" = "+q.written, " = ") }

// bidsFor gives the quantities that answer a number best: one of its value, one of another value that is given to a name
// on its topic, and one with its digits in another unit. A bid's fit counts the words of the topic in its name.
func (c Copies) bidsFor(s *Sighting, claim *token.Claim) (equal, rival, misread bid) {
	digits, _, _ := strings.Cut(s.Text, " ")
	value, _, isLiteral := numberIn(lexeme{class: numeral, text: plainNumeral(strings.ReplaceAll(digits, ",", "") + "_")})
	for _, f := range c.files {
		if f.Type == Prose {
			continue
		}
		for _, q := range f.quantities() {
			q.assigned = q.assigned || strings.Contains(f.Line(q.line), "-"+q.name+"="+q.written) // a flag, before the next one's dashes
			b := bid{quantity: q}
			for _, part := range stemsOf(q.name) {
				if q.assigned && slices.ContainsFunc(s.Topic, func(stem string) bool { return isFormOf(stem, part) }) {
					b.fit++
				}
			}
			isClaimed := func(tok token.Token) bool { return tok.IsPlainNumber() && tok.Equals(q.Quantity) }
			// "300 # 5 minutes" says what the 300 is not.
			isOtherwise := func(other quantity) bool {
				return other.line == q.line && other.remark && s.Token.Measures(other.Quantity) && !s.Token.Equals(other.Quantity)
			}
			switch {
			case !q.HasUnit() && q.assigned && isClaimed(s.Token) && slices.ContainsFunc(f.quantities(), isOtherwise):
				misread.raise(b)
			case isClaimed(s.Token):
				if q.assigned || q.HasUnit() || s.Holds() {
					equal.raise(b)
				}
			case isLiteral && value == q.Value && s.Token.Measures(q.Quantity):
				misread.raise(b)
			case q.remark, !q.assigned, slices.ContainsFunc(claim.Tokens, isClaimed), s.Token.HasUnit() && q.HasUnit() && !s.Token.Measures(q.Quantity):
			default:
				rival.raise(b)
			}
		}
	}
	// A remark beside a setting, or a number that is given to no name, says as much as any.
	if equal.line != 0 && (equal.remark || !equal.assigned) {
		equal.fit = rival.fit
	}
	return equal, rival, misread
}

// crossed finds figures that have changed places: the word after one names the setting that has another of them, and not its own.
func (c Copies) crossed(tok token.Token, said statement, claim *token.Claim) (setting string) {
	at := said.Index(tok.Offset + len(tok.Text) - 1)
	if !isContent(said.Text(at+1)) || said.Words[at+1].Comma {
		return ""
	}
	before, after := token.Stem(said.Text(said.Index(tok.Offset)-1)), token.Stem(said.Text(at+1))
	for _, f := range c.files {
		for _, q := range f.quantities() {
			isClaimed := func(other token.Token) bool { return other.IsPlainNumber() && other.Equals(q.Quantity) }
			switch name := stemsOf(q.name); {
			case isClaimed(tok) && (!q.assigned || slices.Contains(name, after) || slices.Contains(name, before)):
				return ""
			case f.Type != Prose && q.assigned && !q.remark && slices.Contains(name, after) && slices.ContainsFunc(claim.Tokens, isClaimed):
				setting = q.String()
			}
		}
	}
	return setting
}

// hasOctal finds the 0o755 that a claim calls 0755 or 755.
func (c Copies) hasOctal(tok token.Token) bool {
	return slices.ContainsFunc(c.files, func(f *File) bool {
		return slices.ContainsFunc(f.quantities(), func(q quantity) bool { return q.written == "0o"+strings.TrimPrefix(tok.Text, "0") })
	})
}

// hasStatus finds the StatusNotFound or NOT_FOUND that a claim calls 404.
func (c Copies) hasStatus(tok token.Token) bool {
	code, _ := tok.Count()
	name := strings.ReplaceAll(http.StatusText(code), " ", "")
	return name != "" && slices.ContainsFunc(c.files, func(f *File) bool {
		return f.Type == Source && (f.linesOfOtherSpelling("Status"+name) != nil || code >= http.StatusBadRequest && strings.Contains(Fold(f.Text), Fold(name)))
	})
}

// hasRelease finds the 1.28.2 that a claim calls 1.x, v1 or 1.28, or "tokio 1" where the line names tokio.
func (c Copies) hasRelease(tok token.Token, said statement) bool {
	number := strings.TrimRight(strings.TrimLeft(tok.Text, "vV"), ".x*+")
	if number == "" || strings.Trim(number, "0123456789.") != "" {
		return false
	}
	isMarked := number != tok.Text || strings.Contains(number, ".") || strutil.HasAnyPrefix(said.text[tok.Offset+len(tok.Text):], ".x", ".X", ".*")
	before := said.Text(said.Index(tok.Offset) - 1)
	for _, f := range c.files {
		for n := 1; n <= f.LineCount(); n++ {
			line := strutil.LowerASCII(f.Line(n))
			if !isMarked && before != "version" && (token.StopWord(before) || !slices.Contains(Parts(line), before) || said.counts(said.Index(tok.Offset))) {
				continue
			}
			if startsRelease(line, number) {
				return true
			}
		}
	}
	return false
}

// startsRelease passes over an upper bound, which names the release that is not in use.
func startsRelease(line, number string) bool {
	for from := 0; ; {
		i := strings.Index(line[from:], number+".")
		if i < 0 {
			return false
		}
		before := line[:from+i]
		from += i + len(number) + 1
		if from < len(line) && isDigit(line[from]) && strings.TrimRight(before, "0123456789.") == before && !strings.HasSuffix(strings.TrimSpace(before), "<") {
			return true
		}
	}
}

// tallies reports whether some list in the copies has so many members.
func (c Copies) tallies(tok token.Token) bool {
	want, ok := tok.Count()
	if !ok || want < 2 {
		return false
	}
	return len(c.files) == want || slices.ContainsFunc(c.files, func(f *File) bool { return slices.Contains(f.listSizes(), want) })
}

// listSizes counts the lines under each opener, those of them that start alike, and the items between a line's commas.
func (f *File) listSizes() (sizes []int) {
	groups, parents := map[string]int{}, f.parents()
	for n := 1; n <= f.LineCount(); n++ {
		line := strings.TrimSpace(f.Line(n))
		if line == "" || f.Type != Prose && isDecoration(line) || strings.Trim(line, ")]},;") == "" || line == "end" || len(line) > longestLine {
			continue
		}
		under := strconv.Itoa(parents[n]) + " " + strconv.Itoa(indentOf(f.Line(n)))
		first, _, _ := strings.Cut(line, " ")
		groups[under]++
		groups[under+" "+strings.TrimLeft(first, "0123456789")]++
		sizes = append(sizes, itemCounts(line)...)
	}
	for _, size := range groups {
		sizes = append(sizes, size)
	}
	return sizes
}

// itemCounts counts the items in each pair of brackets and outside them, and the words after a colon.
func itemCounts(line string) (counts []int) {
	open := []int{1}
	for i := range len(line) {
		switch last := len(open) - 1; {
		case strings.IndexByte("([{", line[i]) >= 0:
			open = append(open, 1)
		case strings.IndexByte(")]}", line[i]) >= 0 && last > 0:
			counts, open = append(counts, open[last]), open[:last]
		case line[i] == ',' && i+1 < len(line), strutil.HasAnyPrefix(line[i:], " | ", " && "), strutil.HasAnyPrefix(line[i:], " and ", " or ") && !strings.HasSuffix(line[:i], ","):
			open[last]++
		}
	}
	if _, after, ok := strings.Cut(line, ": "); ok && !strings.ContainsAny(after, ",.=([{") {
		counts = append(counts, len(strings.Fields(after)))
	}
	return append(counts, open...)
}
