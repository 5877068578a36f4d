package run

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

// A featureIndex finds the rows of the matrix that a text speaks of.
type featureIndex struct {
	features []*Feature
	byID     map[string]int // in lower case
	byName   map[string][]*Feature
	byRoute  map[string][]*Feature
	longest  int // words in a name
}

func indexFeatures(features []*Feature) *featureIndex {
	// A name that many rows share tells none of them apart.
	const longestName, mostNamesakes = 12, 4
	x := &featureIndex{features: features, byID: map[string]int{}, byName: map[string][]*Feature{}, byRoute: map[string][]*Feature{}}
	for i, f := range features {
		if _, taken := x.byID[strings.ToLower(f.ID)]; f.ID != "" && !taken {
			x.byID[strings.ToLower(f.ID)] = i
		}
		if words := token.LowerWords(f.Name); len(words) > 0 && len(x.byName[strings.Join(words, " ")]) < mostNamesakes {
			name := strings.Join(words, " ")
			x.byName[name], x.longest = append(x.byName[name], f), min(longestName, max(x.longest, len(words)))
		}
		for _, route := range f.Routes {
			x.byRoute[route] = append(x.byRoute[route], f)
		}
	}
	return x
}

// namedIn gives the features that a section names by id, name or route.
func (x *featureIndex) namedIn(doc *Doc, section *Section) (named []*Feature) {
	for _, block := range section.Blocks {
		if block.Kind == markdown.HeaderRow || doc.InHistory(block.Offset(0)) {
			continue
		}
		text := TextOf(block)
		named = append(append(named, x.listed(text, block.Item)...), x.names(text)...)
		for _, route := range routesIn(text) {
			named = append(named, x.byRoute[route]...)
		}
	}
	for _, table := range doc.Tables {
		if section.holds(table.Place) && !table.History {
			for _, row := range table.Rows {
				named = append(named, x.keyed(row)...)
			}
		}
	}
	return named
}

// keyed gives the features that a row of a later table is about. A "#" column
// may just count the table's own rows, so a name that disagrees with it wins.
func (x *featureIndex) keyed(row *Row) []*Feature {
	name := row.Table.Column("feature", "features", "claim", "claimed", "capability", "surface", "marketed")
	id := row.Table.Column("row", "rows", "matrix", "id", "ids")
	var byID []*Feature
	if id >= 0 && (name >= 0 || !strings.Contains(row.Table.Header[id], "#") || row.Table.Column("disposition", "route") >= 0) {
		byID = x.listed("rows "+row.Cell(id).Text, false)
	}
	written := plainWords(bareName(row.Cell(name).Text))
	byName := x.byName[written]
	switch {
	case byName != nil && !slices.ContainsFunc(byID, func(f *Feature) bool { return plainWords(f.Name) == written }):
		return byName
	case byID == nil:
		return append(x.listed(row.Cell(max(0, name)).Text, name >= 0), x.names(row.Cell(name).Text)...)
	}
	return byID
}

// names finds features by name. The longest name wins, so "Recurring invoices" does not name "Invoices".
func (x *featureIndex) names(text string) (named []*Feature) {
	words := token.LowerWords(text)
	for i := 0; i < len(words); i++ {
		for n := min(x.longest, len(words)-i); n > 0; n-- {
			if found := x.byName[strings.Join(words[i:i+n], " ")]; found != nil {
				named, i = append(named, found...), i+n-1
				break
			}
		}
	}
	return named
}

// itemNames finds the features that a list item is about. An item that opens with
// something else is evidence or a remark, whatever it goes on to mention.
func (x *featureIndex) itemNames(text string) []*Feature {
	const longestLead = 2 // words such as "the" or "also the"
	named, words := x.names(text), token.LowerWords(text)
	for i := 0; named != nil && i <= longestLead && i < len(words); i++ {
		if name := token.LowerWords(named[0].Name); slices.Equal(words[i:min(len(words), i+len(name))], name) {
			return named
		}
	}
	return nil
}

// listed finds features by id. "17" may be a count and "D2" a depth, so such an id counts
// only after "row" or "#", in a list of ids, before its feature's name, or opening an item.
func (x *featureIndex) listed(text string, item bool) (named []*Feature) {
	tokens := idTokens(text)
	for i := 0; i < len(tokens); i++ {
		if !x.mayBeID(tokens[i]) {
			continue
		}
		list, end := x.idList(tokens, i)
		if list == nil {
			i = end - 1
			continue
		}
		before := ""
		if i > 0 {
			before = tokens[i-1]
		}
		after := slices.DeleteFunc(slices.Clone(tokens[end:min(len(tokens), end+3)]), func(t string) bool { return !strings.ContainsFunc(t, token.LetterOrDigit) })
		sure := slices.Contains([]string{"row", "rows", "#", "id", "ids", "feature", "features"}, before) ||
			slices.ContainsFunc(list, func(f *Feature) bool { return !isDoubtfulID(f.ID) }) ||
			len(list) > 1 && (before == ":" || before == "(" || before == "—") && !depthOf(list[0].ID).Set ||
			len(after) > 0 && after[0] == firstOf(token.LowerWords(list[0].Name)) ||
			i == 0 && item && (len(after) == 0 || end < len(tokens) && !strings.ContainsFunc(tokens[end], token.LetterOrDigit))
		if sure {
			named = append(named, list...)
		}
		i = end - 1
	}
	return named
}

// unlocatedDepthLike finds more rows with ids such as "D2", in a sentence that gives a
// disposition. There such an id is a depth only if its row is located or the words say so.
func (x *featureIndex) unlocatedDepthLike(sentence string, known []*Feature) (named []*Feature) {
	words := token.LowerWords(sentence)
	for i, word := range words {
		row, isID := x.byID[word]
		if !isID {
			continue
		}
		f := x.features[row]
		if i > 0 && slices.Contains([]string{"at", "depth", "below", "beyond", "past", "to", "than", "a", "or"}, words[i-1]) {
			break
		}
		if depthOf(f.ID).Set && f.Located != Yes && !slices.Contains(known, f) {
			named = append(named, f)
		}
	}
	return named
}

// idList reads ids and ranges from tokens[at] on, and says where they end.
func (x *featureIndex) idList(tokens []string, at int) (list []*Feature, end int) {
	last, known := x.byID[tokens[at]]
	if end = at + 1; known {
		list = append(list, x.features[last])
	}
	for next, isRange := end, false; next < len(tokens); next++ {
		switch token := tokens[next]; token {
		case "-", "–", "to", "through", "…":
			isRange = true
		case ",", "and", "&", "/", "+", "#", "·":
		case "(": // a remark on the id before it
			closing := slices.Index(tokens[next:min(len(tokens), next+12)], ")")
			if closing < 0 || next != end {
				return list, end
			}
			if _, isID := x.byID[tokens[next+1]]; isID {
				return list, end
			}
			next += closing
		default:
			if !x.mayBeID(token) || next == end {
				return list, end
			}
			i, isID := x.byID[token]
			if isRange && known && isID && i > last {
				list = append(list, x.features[last+1:i]...)
			}
			if isID {
				list = append(list, x.features[i])
			}
			last, known, end, isRange = i, isID, next+1, false
		}
	}
	return list, end
}

// mayBeID accepts a number that is no row too, so that one stale id does not end a list.
func (x *featureIndex) mayBeID(token string) bool {
	_, known := x.byID[token]
	return known || digitsAt(token, 0) == len(token)
}

func isDoubtfulID(id string) bool { return digitsAt(id, 0) == len(id) || depthOf(id).Set }

// idTokens splits a text into lower-case words and single signs. "1.2" is one word.
func idTokens(text string) (tokens []string) {
	text, start := strings.ToLower(text)+" ", -1
	for i, r := range text {
		if token.LetterOrDigit(r) || r == '.' && start >= 0 && isDigit(text[i+1]) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			tokens, start = append(tokens, text[start:i]), -1
		}
		if !unicode.IsSpace(r) {
			tokens = append(tokens, string(r))
		}
	}
	return tokens
}

// statementsOf cuts a text after each sentence and each semicolon.
func statementsOf(text string) (statements []string) {
	for _, s := range (prose.Passage{Text: text, Style: prose.Raw}).Sentences() {
		for statement := range strings.SplitAfterSeq(text[s.Start:s.End], "; ") {
			statements = append(statements, strings.TrimSpace(statement))
		}
	}
	return statements
}
