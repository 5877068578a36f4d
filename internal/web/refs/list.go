package refs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/address"
)

// A list is a document's entries. It is read from the lines, since Markdown renumbers
// an ordered list and hides a definition, and since many exports are not Markdown at all.
type list struct {
	sources    []*Source
	byLabel    map[string][]*Source
	byFootnote map[int]*Source
	lines      map[int]bool // those that are entries, and so no claims

	hasNumbers    bool // it has numbered web sources
	hasUnlabelled bool // it has entries that only a name can cite
	hasTags       bool // it has entries such as "[S1]"
	hasNotes      bool // it has numbered entries that are none
	bareMarks     bool // it is Gemini's, whose superscripts are exported as plain digits
}

var (
	listTitle = memo.Regexp(`(?i)^(?:(?:\d+|[ivx]+)[.)]? )?(?:(?:key|main|primary|selected|full|cited|web|online|external|research|list of|all|data) )?` +
		`(sources?|references?|citations?|works cited|bibliography|footnotes|endnotes|literature|quellen|literatur|fuentes|referencias|referências|références|fonti|bronnen|источники)` +
		`(?: (?:list|cited|used|consulted|(?:and|&) .{3,24}))?(?: ?\(.*\))?$|^.{0,12}(?:参考文献|参考资料|参考来源|来源|引用文献|资料来源|出典|引用的著作|참고 ?(?:문헌|자료)|출처).{0,12}$`)
	// A label in brackets opens an entry anywhere; a plain number only in a list of sources.
	entryStart = memo.Regexp(`^\s*(?:[-*+>]\s+)*(?:<a [^>]*>(?:</a>)?\s*)?(?:\*\*)?(?:\d+\\?\.\s+)??(?:(?:\\?\[|【){1,2}\^?(\d{1,3}(?:\s*[-–,]\s*\d{1,3})*)(?:\\?\]|】){1,2}|\(?(\d{1,3})\\?(?:[.)]\*{0,2}\s|、)|([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}))`)
	citesAtEnd = memo.Regexp(`\S ?[\[【]\d{1,3}(?:[, -]+\d{1,3})*[\]】][.。)| ]*$`)
	nextEntry  = memo.Regexp(`\s\[\d{1,3}\][ :]`)
	accessed   = memo.Regexp(`(?i)(?:accessed|访问时间为|zugriff am|consulté le|acceso:|acessado em|アクセス|액세스)[^/]{0,30}[,，、] ?\S*https?://`)
)

// titleOf says whether a line is the title of a list of sources, and whether that names them as consulted.
func titleOf(line string) (isTitle, consulted bool) {
	const longest = 80
	if len(line) > longest || strings.Contains(line, "://") {
		return false, false
	}
	m := listTitle().FindStringSubmatch(strings.TrimFunc(line, func(r rune) bool { return !token.LetterOrDigit(r) && r != ')' }))
	if m == nil {
		return false, false
	}
	return true, !strings.HasPrefix(strings.ToLower(m[1]), "ref")
}

func readList(doc *markdown.Document, given []*Source) *list {
	l := &list{byLabel: map[string][]*Source{}, byFootnote: map[int]*Source{}, lines: map[int]bool{}}
	skipped := map[int]bool{}
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Code || block.Footnote != 0 {
			for n := block.Line; n <= block.EndLine; n++ {
				skipped[n] = true
			}
		}
		if block.Footnote != 0 && l.byFootnote[block.Footnote] == nil {
			label, entry, _ := strings.Cut(doc.File.Lines(block.Line, block.EndLine), "]:")
			if s := entryOf(strings.TrimLeft(label, " [^"), entry, block.Line); s.URL != "" {
				l.byFootnote[block.Footnote], l.sources = s, append(l.sources, s)
			}
		}
	}
	s := scan{list: l, first: len(l.sources)}
	for n := 1; n <= doc.File.LineCount(); n++ {
		if !skipped[n] {
			s.line(n, plainBlanks(doc.File.Line(n)))
		}
	}
	s.endSection()
	l.sources = append(l.sources, given...)
	slices.SortStableFunc(l.sources, func(a, b *Source) int { return a.Line - b.Line })
	for _, s := range l.sources {
		if l.hasUnlabelled = l.hasUnlabelled || s.Label == ""; s.Label != "" {
			l.byLabel[s.Label] = append(l.byLabel[s.Label], s)
			l.hasNumbers, l.hasNotes = l.hasNumbers || s.URL != "", l.hasNotes || s.URL == ""
		}
	}
	return l
}

// A scan goes down the lines.
type scan struct {
	*list
	inSection bool
	level     int // of the section's heading; 0 if its title is a plain line
	consulted bool
	first     int     // the index of the section's first entry
	last      *Source // which the next line may go on with
	written   string  // the number of the last item of an ordered list
}

func (s *scan) line(n int, line string) {
	level, trimmed := markdown.HeadingLevel(line), strings.TrimSpace(line)
	if trimmed == "" {
		s.last = nil
		return
	}
	if level > 0 || !strings.HasPrefix(trimmed, "- ") && !strings.HasPrefix(trimmed, "|") {
		if isTitle, consulted := titleOf(line); isTitle {
			s.endSection()
			s.inSection, s.level, s.consulted, s.lines[n] = true, level, consulted, true
			return
		}
	}
	if level > 0 {
		if s.last = nil; s.level == 0 || level <= s.level {
			s.endSection()
		}
		return
	}
	if !s.inSection && s.last == nil && !strings.ContainsAny(trimmed[:min(len(trimmed), 6)], "[【¹²³⁴⁵⁶⁷⁸⁹") {
		return
	}
	if s.inSection && trimmed[0] == '|' && strings.Contains(line, "://") { // a table, whose first cell may be the number
		if number, rest, _ := strings.Cut(trimmed[1:], "|"); len(numbersOf(strings.Trim(number, " []"))) == 1 {
			line = "[" + strings.Trim(number, " []") + "] " + rest
		}
	}
	_, isItem := markdown.CutListMarker(line)
	switch m := entryStart().FindStringSubmatchIndex(line); {
	// Prose under a title such as "Data sources" cites, and so does a line of marks alone.
	case strings.ContainsAny(trimmed[max(0, len(trimmed)-8):], "]】") && citesAtEnd().MatchString(line):
		s.last = nil
	case m != nil && (s.inSection || m[4] < 0):
		s.numbered(n, line, m)
	case s.last != nil && s.last.URL == "" && (!isItem || line[0] == ' '):
		s.last.URL, s.lines[n] = entryOf("", line, n).URL, true
	case s.last != nil && line[0] == ' ':
		s.lines[n] = true // a remark on the entry
		s.last.noteCopy(line)
	case s.inSection:
		if entry := entryOf("", line, n); entry.URL != "" || yearOf().MatchString(line) && (isItem || s.level > 0) {
			s.unnumbered(entry, line)
		} else if s.level == 0 && !isItem {
			s.endSection()
		}
	default:
		s.last = nil
	}
}

const tagPattern = `[A-Z]{1,3}-?\d{1,3}`

var (
	yearOf   = memo.Regexp(`\b(?:19|20)\d\d\b`)
	entryTag = memo.Regexp(`^[-*+\s|]*\[(` + tagPattern + `)\][^(]`)
)

func (s *scan) unnumbered(entry *Source, line string) {
	if tag := entryTag().FindStringSubmatch(line); tag != nil {
		entry.Label, s.hasTags = tag[1], true
	}
	s.add(entry)
}

func (s *scan) numbered(n int, line string, m []int) {
	var label string
	rest := line[m[1]:]
	switch {
	case m[2] >= 0:
		label = line[m[2]:m[3]]
	case m[6] >= 0:
		label = plainDigits(line[m[6]:m[7]])
	default:
		// Markdown counts for a writer who numbers every item 1.
		label = line[m[4]:m[5]]
		if repeated := label == s.written; repeated && len(s.sources) > s.first {
			previous, _ := strconv.Atoi(s.sources[len(s.sources)-1].Label)
			label = strconv.Itoa(previous + 1)
		}
		s.written = line[m[4]:m[5]]
	}
	// A list may be all on one line.
	for at := nextEntry().FindStringIndex(rest); at != nil && strings.Contains(rest[:at[0]], "://") && strings.Contains(rest[at[1]:], "://"); at = nextEntry().FindStringIndex(rest) {
		s.add(entryOf(label, rest[:at[0]], n))
		label, rest = strings.Trim(rest[at[0]:at[1]], " \t[]:"), rest[at[1]:]
	}
	for _, number := range numbersOf(label) {
		s.add(entryOf(number, rest, n))
	}
}

func (s *scan) add(entry *Source) {
	entry.Consulted = s.inSection && s.consulted
	s.sources, s.last, s.lines[entry.Line] = append(s.sources, entry), entry, true
}

// endSection numbers a list that lost its numbers when it was copied as text.
func (s *scan) endSection() {
	if entries := s.sources[s.first:]; s.inSection && len(entries) > 0 {
		dated := 0
		for _, entry := range entries {
			if strings.ContainsAny(entry.entry, ",，、") && accessed().MatchString(entry.entry) {
				dated++
			}
		}
		s.bareMarks = s.bareMarks || 2*dated > len(entries)
		if 2*dated > len(entries) && !slices.ContainsFunc(entries, func(entry *Source) bool { return entry.Label != "" }) {
			for i, entry := range entries {
				entry.Label = strconv.Itoa(i + 1)
			}
		}
	}
	s.inSection, s.first, s.written = false, len(s.sources), ""
}

func entryOf(label, text string, line int) *Source {
	s := &Source{Label: label, Line: line, entry: strings.ToLower(text)}
	title := text
	for at := range address.In(text) {
		// A link's text may be its URL, cut short.
		if s.URL == "" {
			title = text[:at.Start]
		}
		if s.URL = address.Unescape(text[at.Start:at.End]); !strings.HasSuffix(text[:at.Start], "[") {
			break
		}
	}
	if s.URL == "" {
		for _, url := range address.Identifiers(text) {
			s.URL = url
			break
		}
	}
	s.noteCopy(text)
	s.Title = strings.Trim(title, " \t\n:：-–—*[]()<\"")
	return s
}

var savedAs = memo.Regexp(`(?i)(?:^|[\s(\[*_])(?:saved|stored|cached|archived|downloaded|snapshot|local|copy)(?: (?:locally|copy|page|file))?(?: (?:as|at|in|to))?[:*\x60(\[\] ]+([^\s\x60()\[\]:]+\.(?:html?|pdf|md|txt))(?:$|[^\w/])`)

func (s *Source) noteCopy(text string) {
	// The pattern is spared an entry whose only path is its URL's.
	if rest := strings.Replace(text, s.URL, "", 1); strings.Contains(rest, ".htm") || strings.Contains(rest, ".pdf") || strings.Contains(rest, ".md") || strings.Contains(rest, ".txt") {
		if m := savedAs().FindStringSubmatch(rest); m != nil {
			s.Saved = m[1]
		}
	}
}

// lookup gives the entry of a label for a mark on some line. Where each section has a list, that is the next one.
func (l *list) lookup(label string, line int) *Source {
	entries := l.byLabel[label]
	if len(entries) == 0 {
		return nil
	}
	if at := slices.IndexFunc(entries, func(s *Source) bool { return s.Line > line }); at >= 0 {
		return entries[at]
	}
	return entries[len(entries)-1]
}

// byAuthor gives the entry that has a year and names an author, the earlier in its line the better.
func (l *list) byAuthor(name, year string) (best *Source) {
	name, first := strings.ToLower(name), 0
	for _, s := range l.sources {
		if at := strings.Index(s.entry, name); at >= 0 && strings.Contains(s.entry, year) && (best == nil || at < first) {
			best, first = s, at
		}
	}
	return best
}

// numbersOf spells out "1, 3-5". It gives nil for what cannot be the numbers of sources.
func numbersOf(text string) (numbers []string) {
	const highest, widest = 999, 50
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;，、", r) }) {
		from, to, isRange := strings.Cut(strings.ReplaceAll(strings.ReplaceAll(part, "–", "-"), "^", ""), "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(strings.TrimSpace(from))
		last, err2 := strconv.Atoi(strings.TrimSpace(to))
		if err1 != nil || err2 != nil || first < 1 || last < first || last > highest || last-first > widest {
			return nil
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, strconv.Itoa(n))
		}
	}
	return numbers
}

func plainDigits(superscript string) string {
	return strings.Map(func(r rune) rune {
		if at := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹"), r); at >= 0 {
			return '0' + rune(at)
		}
		if r == '⁻' {
			return '-'
		}
		return ','
	}, superscript)
}

// MayNameCopy reports whether a text may give a file as the saved copy of a page.
func MayNameCopy(text string) bool {
	if !strings.Contains(text, "://") {
		return false
	}
	for line := range strings.Lines(text) {
		if strutil.ContainsAny(line, ".htm", ".pdf", ".md", ".txt") && savedAs().MatchString(line) {
			return true
		}
	}
	return false
}
