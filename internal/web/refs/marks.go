package refs

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/web/address"
)

// A form is a way to cite.
type form uint8

const (
	numbered   form = iota + 1 // [1], ¹
	authorYear                 // (Smith, 2020)
	attached                   // a footnote, a tool's id, or a link that is no part of its sentence
	running                    // a link whose words are part of its sentence
)

// A mark is the place in a block's text that cites. One without citations is a tool's markup, and is only cut out.
type mark struct {
	span.Span
	form      form
	citations []Citation
	closes    bool // it stands at the end of a clause
	at        int  // where it stands once the marks are cut out
}

// A marker finds the marks of one block. Of two that overlap, the one found first counts.
type marker struct {
	*reader
	block *markdown.Block
	text  string
	taken []bool // by offset; code is taken from the start
	marks []mark
}

func (r *reader) marksOf(block *markdown.Block) []mark {
	m := &marker{reader: r, block: block, text: plainBlanks(block.Text), taken: make([]bool, len(block.Text)+1)}
	for _, inline := range block.Marks {
		if inline.Kind == markdown.Struck {
			m.add(span.Of(inline.Start, inline.End), attached)
		}
	}
	m.toolIDs()
	m.inlineMarks()
	for _, inline := range block.Marks {
		if inline.Kind == markdown.CodeSpan {
			m.take(span.Of(inline.Start, inline.End))
		}
	}
	m.bareAddresses()
	m.brackets()
	if r.list.hasTags {
		m.tags()
	}
	if r.list.hasNumbers {
		m.superscripts()
	}
	if r.list.bareMarks {
		m.bareNumbers()
	}
	if r.list.hasUnlabelled || len(r.list.sources) > 0 && (strings.Contains(m.text, "et al") || strings.Contains(m.text, " & ")) {
		m.authors()
	}
	slices.SortStableFunc(m.marks, func(a, b mark) int { return a.Start - b.Start })
	return m.marks
}

func (m *marker) take(at span.Span) {
	for i := at.Start; i < at.End; i++ {
		m.taken[i] = true
	}
}

func (m *marker) add(at span.Span, how form, citations ...Citation) {
	if slices.Contains(m.taken[at.Start:at.End], true) {
		return
	}
	m.take(at)
	for i := range citations {
		citations[i].Start, citations[i].End = m.block.Offset(at.Start), m.block.Offset(max(at.Start, at.End-1))+1
	}
	before, after := strings.TrimRight(m.text[:at.Start], " "), strings.TrimLeft(m.text[at.End:], " ")
	next, _ := utf8.DecodeRuneInString(after)
	closes := before != "" && (after == "" || strings.ContainsRune(".。\n", next) || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "。"))
	m.marks = append(m.marks, mark{Span: at, form: how, citations: citations, closes: closes})
}

func (m *marker) listed(numbers []string, at int) (citations []Citation) {
	line := m.doc.File.LineAt(m.block.Offset(at))
	for _, n := range numbers {
		citations = append(citations, Citation{Text: "[" + n + "]", Source: m.list.lookup(n, line)})
	}
	return citations
}

var (
	// ChatGPT's, in their three generations and with their private characters stripped; then Gemini's and Perplexity's.
	toolID = memo.Regexp(`\x{e200}[^\x{e201}]{0,600}\x{e201}|(?:file)?cite(?:turn\d+[a-z]+\d+)+|【[^】†]{1,12}†[^】]{0,200}】|:{1,2}contentReference\[oaicite:\d+\](?:\{[^}]*\})?|` +
		`\[cite_start\]|\[cite: ?[\d, -]+\]|\[(?:web|page|file):\d+\]`)
	turnID = memo.Regexp(`turn\d+[a-z]+\d+`)
)

func (m *marker) toolIDs() {
	if !slices.ContainsFunc([]string{"\ue200", "cite", "†", "[web:", "[page:", "[file:"}, func(sign string) bool { return strings.Contains(m.text, sign) }) {
		return
	}
	for _, at := range toolID().FindAllStringIndex(m.text, -1) {
		written := m.text[at[0]:at[1]]
		if slices.ContainsFunc(m.block.Marks, func(code markdown.Mark) bool {
			return code.Kind == markdown.CodeSpan && code.Start <= at[0] && at[0] < code.End
		}) {
			continue
		}
		ids := turnID().FindAllString(written, -1)
		switch _, numbers, _ := strings.Cut(strings.TrimSuffix(written, "]"), ":"); {
		case written[0] == '[' && m.list.hasNumbers && !strings.HasPrefix(written, "[file"):
			m.add(span.Of(at[0], at[1]), numbered, m.listed(numbersOf(numbers), at[0])...)
			continue
		case written == "[cite_start]", strings.HasPrefix(written, "\ue200") && !strings.Contains(written[:min(len(written), 12)], "cite"):
			ids = nil
		case ids == nil:
			ids = []string{written}
		}
		var citations []Citation
		for _, id := range ids {
			citations = append(citations, Citation{Text: id, Source: &Source{Opaque: true}})
		}
		m.add(span.Of(at[0], at[1]), attached, citations...)
	}
}

// inlineMarks takes the footnotes and the links.
func (m *marker) inlineMarks() {
	shown := m.shownFootnotes()
	for _, inline := range m.block.Marks {
		switch at := span.Of(inline.Start, inline.End); inline.Kind {
		case markdown.FootnoteRef:
			if shown--; shown >= 0 && m.list.byFootnote[inline.Footnote] != nil {
				s := m.list.byFootnote[inline.Footnote]
				m.add(at, attached, Citation{Text: "[^" + s.Label + "]", Source: s})
			}
		case markdown.Link:
			m.link(at, inline.Target)
		default:
		}
	}
}

// shownFootnotes counts a block's footnotes up to those that Perplexity hides after its answer, having cited them nowhere.
func (m *marker) shownFootnotes() int {
	file := m.doc.File
	if len(m.list.byFootnote) == 0 || m.text == "" {
		return 0 // a block without text has no place
	}
	last := min(m.block.EndLine+1, file.LineCount())
	if shown, _, hides := strings.Cut(file.Lines(m.block.Line, last), `<span style="display:none">`); hides {
		return strings.Count(shown, "[^")
	}
	return len(m.block.Marks)
}

var (
	// The words of a link that only says "this is my source".
	sourceLabel = memo.Regexp(`(?i)^(?:(?:source|src|ref|reference|citation|cite|来源|出典)\b.{0,40}|(?:www\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*\.(?:com|org|net|gov|edu|io|co|uk|de|cn|int|ai|dev|info|eu)(?: ?\+\d+)?|.{2,60},? \(?(?:(?:19|20)\d\d[a-z]?|n\.d\.)\)?)$`)
	// A change log ends each line with these, and a permalink to code is for the checker of files.
	codeHost     = memo.Regexp(`^(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/[^/]+(?:$|/[^/]+/(?:-/)?(?:pull|issues|commits?|compare|blob|tree|merge_requests|releases|actions)\b)`)
	secondNumber = memo.Regexp(`^\]\[(\d{1,3})\]`)
)

func (m *marker) link(at span.Span, target string) {
	label, file := m.text[at.Start:at.End], m.doc.File.Text
	numbers := numbersOf(strings.Trim(label, "[]^ "))
	switch start := m.block.Offset(at.Start); {
	case label == "", strings.HasSuffix(file[:min(start, len(file))], "!["):
		m.take(at)
	case numbers != nil && strings.HasPrefix(target, "#"):
		m.add(m.withBrackets(at), numbered, m.listed(numbers, at.Start)...)
	case !address.IsWeb(target):
		m.take(at)
	case len(numbers) == 1:
		// Where both are defined, Markdown reads "[1][2]" as the text "1" with the second's target.
		if second := secondNumber().FindStringSubmatch(file[min(start+len(label), len(file)):min(start+len(label)+6, len(file))]); second != nil {
			m.add(at, numbered, m.listed(slices.Compact([]string{numbers[0], second[1]}), at.Start)...)
			return
		}
		c := m.listed(numbers, at.Start)[0]
		if c.Source == nil || address.Key(c.Source.URL) != address.Key(address.Unescape(target)) {
			c.Source = m.linked(target)
		}
		m.add(m.withBrackets(at), attached, c)
	default:
		m.address(at, target, !address.IsWeb(label) && sourceLabel().MatchString(label))
	}
}

func (m *marker) withBrackets(at span.Span) span.Span {
	if strings.HasSuffix(m.text[:at.Start], "[") && strings.HasPrefix(m.text[at.End:], "]") {
		return span.Of(at.Start-1, at.End+1)
	}
	return at
}

var (
	asideStart = memo.Regexp(`(?i)(?:[(（](?:(?:sources?|via|per|from|cf\.|来源)[:：]? ?)?|\bsources?: ?|来源[:：] ?)$`)
	asideEnd   = memo.Regexp(`^(?:[,;，；]|,? ?(?:19|20)\d\d[)）]|[)）]|\.?(?:\n|$))`)
)

// address adds a link. One that stands aside, in brackets or after its sentence, is given as a source.
func (m *marker) address(at span.Span, url string, namesSource bool) {
	const reach = 16
	before, after := m.text[max(0, at.Start-reach):at.Start], m.text[at.End:min(len(m.text), at.End+reach)]
	// Within HTML a link stays as it is written, and its brackets are no aside.
	aside := !strings.HasSuffix(before, "](") && asideStart().MatchString(before) && asideEnd().MatchString(after)
	if n := len(m.marks) - 1; n >= 0 && m.marks[n].form == attached && m.marks[n].End <= at.Start && strings.Trim(m.text[m.marks[n].End:at.Start], " ,;，；") == "" {
		aside = true // the next of several
	}
	endsClause := namesSource && (strings.HasSuffix(before, ". ") || strings.HasSuffix(before, "。") || strings.HasSuffix(before, ".") ||
		asideEnd().MatchString(after) && !endsInFunctionWord(m.text[:at.Start]))
	how := running
	if !address.IsLocal(url) && !address.IsPlaceholder(url) && (namesSource && (aside || endsClause) || aside && !address.IsHome(url) && !codeHost().MatchString(address.Key(url))) {
		how = attached
	}
	m.add(at, how, Citation{Text: address.Unescape(url), Source: m.linked(url)})
}

// endsInFunctionWord reports whether a sentence needs what follows, as in "sign up at".
func endsInFunctionWord(text string) bool {
	text = strings.TrimRight(text, " ")
	last := strings.ToLower(text[strings.LastIndexAny(text, " \n")+1:])
	return text == "" || strings.HasSuffix(last, ":") || slices.Contains(strings.Fields("the a an at on in to from by of see via with and or visit is use its our - – — |"), last)
}

func (m *marker) bareAddresses() {
	for at := range address.In(m.text) {
		m.address(at, m.text[at.Start:at.End], false)
	}
	for at, url := range address.Identifiers(m.text) {
		m.address(at, url, true)
	}
}

var (
	bracketed = memo.Regexp(`(?i)\[{1,2}(?:sources?:? |refs?\.? )?(\^?\d[\d\s,;，、^–-]{0,200})\]{1,2}|【(\d[\d\s,;，、–-]{0,200})】|\[\^(\d+_\d+)\]|\(sources? (\d[\d, –-]{0,200})\)`)
	// What makes "[1, 5]" an interval, or "[2]" an index.
	mathematics = memo.Regexp(`(?i)(?:\b(?:in|of|to|range|interval|scale|shape|array|list|between|is|returns?)|[=∈×_$\\]|区间|范围|\b[a-z]|_\w+)[ :]?$`)
)

func (m *marker) brackets() {
	if !strings.ContainsAny(m.text, "[【") && (!m.list.hasNumbers || !strings.Contains(m.text, "ource")) {
		return
	}
	for _, at := range bracketed().FindAllStringSubmatchIndex(m.text, -1) {
		var numbers []string
		switch {
		case at[2] >= 0:
			numbers = numbersOf(m.text[at[2]:at[3]])
		case at[4] >= 0:
			numbers = numbersOf(m.text[at[4]:at[5]])
		case at[6] >= 0:
			numbers = []string{m.text[at[6]:at[7]]}
		default:
			numbers = numbersOf(m.text[at[8]:at[9]])
		}
		citations := m.listed(numbers, at[0])
		unlisted := slices.ContainsFunc(citations, func(c Citation) bool { return c.Source == nil })
		if citations == nil || (unlisted || len(numbers) == 2) && mathematics().MatchString(m.text[max(0, at[0]-16):at[0]]) {
			continue
		}
		m.add(span.Of(at[0], at[1]), numbered, citations...)
	}
}

var tagged = memo.Regexp(`\[(` + tagPattern + `(?:[,;] ?` + tagPattern + `)*)\]`)

// tags takes marks such as "[S1, S2]". One that the list lacks counts if the list has the first of its series.
func (m *marker) tags() {
	for _, at := range tagged().FindAllStringSubmatchIndex(m.text, -1) {
		labels := strings.FieldsFunc(m.text[at[2]:at[3]], func(r rune) bool { return strings.ContainsRune(",; ", r) })
		if m.list.byLabel[labels[0]] != nil || m.list.byLabel[strings.TrimRight(labels[0], "0123456789")+"1"] != nil {
			m.add(span.Of(at[0], at[1]), numbered, m.listed(labels, at[0])...)
		}
	}
}

var (
	raised    = memo.Regexp(`[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:[,˒⁻⸴][⁰¹²³⁴⁵⁶⁷⁸⁹]+)*`)
	digitList = memo.Regexp(`\d{1,3}(?: ?[,–-] ?\d{1,3})*`)
)

func (m *marker) superscripts() {
	if strings.ContainsAny(m.text, "¹²³⁴⁵⁶⁷⁸⁹") {
		for _, at := range raised().FindAllStringIndex(m.text, -1) {
			if numbers := numbersOf(plainDigits(m.text[at[0]:at[1]])); numbers != nil && !takesPower(m.text[:at[0]]) {
				m.add(span.Of(at[0], at[1]), numbered, m.listed(numbers, at[0])...)
			}
		}
	}
	if file := m.doc.File; strings.Contains(file.Lines(m.block.Line, m.block.EndLine), "<sup>") {
		for _, at := range digitList().FindAllStringIndex(m.text, -1) {
			raw := file.Text[:min(m.block.Offset(at[0]), len(file.Text))]
			if numbers := numbersOf(m.text[at[0]:at[1]]); numbers != nil && strings.HasSuffix(raw, "<sup>") && !takesPower(strings.TrimSuffix(raw, "<sup>")) {
				m.add(span.Of(at[0], at[1]), numbered, m.listed(numbers, at[0])...)
			}
		}
	}
}

// takesPower reports whether a superscript after a text is an exponent: of a unit, a variable or a short number.
func takesPower(text string) bool {
	const longestUnit = 2
	word := text[len(strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })):]
	unit := strings.TrimLeft(word, "0123456789")
	return text == "" || strings.HasSuffix(text, "⁻") || word != "" && utf8.RuneCountInString(word) <= longestUnit || unit != word && unit != "" && len(unit) <= longestUnit
}

// Digits that cling to a stop, or stand alone before the end of a clause or a cell.
var bareNumber = memo.Regexp(`(?m)(?:(?:[^\d\s]|\b(?:19|20)\d\d)[.!?]["”)]?|。)(\d{1,3})(?:$|\s+[^\sa-z]|\p{Han})|[\pL)] (\d{1,3})(?:$| \||[:;]\s|, \D)`)

func (m *marker) bareNumbers() {
	for _, at := range bareNumber().FindAllStringSubmatchIndex(m.text, -1) {
		digits := span.Of(max(at[2], at[4]), max(at[3], at[5]))
		citations := m.listed(numbersOf(m.text[digits.Start:digits.End]), digits.Start)
		// After a blank the number may be meant, so it counts only if the list has it and no title does.
		if citations != nil && (at[2] >= 0 || citations[0].Source != nil && m.block.Kind != markdown.Heading && !isCounted(m.text[:digits.Start])) {
			m.add(digits, numbered, citations...)
		}
	}
}

func isCounted(before string) bool {
	words := strings.Fields(strings.ToLower(before[max(0, len(before)-20):]))
	return endsInFunctionWord(before) || len(words) > 0 &&
		slices.Contains([]string{"phase", "step", "table", "figure", "section", "part", "stage", "tier", "level", "layer", "version", "option", "chapter"}, words[len(words)-1])
}

const authorNames = `(\p{Lu}[\pL'’-]+)(?:,? (?:(?:and|&|of|for) )?\p{Lu}[\pL'’-]+){0,4}(?: et al\.?)?`

var (
	authorsAside   = memo.Regexp(`[(;] ?(?:see |e\.g\.,? )?(` + authorNames + `,? ((?:19|20)\d\d|n\.d\.)[a-z]?(?:, pp?\. ?[\d–-]+)?)`)
	authorsRunning = memo.Regexp(`(\p{Lu}[\pL'’-]+)(?: (?:and|&) \p{Lu}[\pL'’-]+| et al\.?)? \(((?:19|20)\d\d)[a-z]?\)`)
)

func (m *marker) authors() {
	if !strings.Contains(m.text, "(") || !strings.Contains(m.text, "19") && !strings.Contains(m.text, "20") && !strings.Contains(m.text, "n.d.") {
		return
	}
	cited := func(name, year string) Citation {
		return Citation{Text: "(" + name + ", " + year + ")", Source: m.list.byAuthor(name, year)}
	}
	for _, at := range authorsAside().FindAllStringSubmatchIndex(m.text, -1) {
		written, c := m.text[at[2]:at[3]], cited(m.text[at[4]:at[5]], m.text[at[6]:at[7]])
		// "(March 2020)" and "(Paris, 2015)" cite nothing, and an entry may happen to have both words.
		sure := strings.Contains(written, "et al") || strings.Contains(written, " & ")
		if rest := m.text[at[1]:]; (strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, ";")) && (sure || c.Source != nil && c.Source.Label == "" || m.byAuthorsOnly() && strings.Contains(written, ",")) {
			if c.Source != nil || !m.list.hasNumbers {
				m.add(span.Of(at[2], at[3]), authorYear, c)
			}
		}
	}
	for _, at := range authorsRunning().FindAllStringSubmatchIndex(m.text, -1) {
		if c := cited(m.text[at[2]:at[3]], m.text[at[4]:at[5]]); c.Source != nil && c.Source.Label == "" {
			m.add(span.Of(at[0], at[1]), authorYear, c)
		}
	}
}

// byAuthorsOnly reports whether the list has no numbers, so that its entries can only be cited by name.
func (m *marker) byAuthorsOnly() bool { return len(m.list.byLabel) == 0 }
