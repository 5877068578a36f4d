package said

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// verbs are the words for what was done to a file: in the past, and as a description of a pull request has them.
var verbs = [...]struct {
	kind          Kind
	past, present string
}{
	{Created, " created wrote written added generated saved ", " create creates add adds "},
	{Changed, " updated modified edited changed rewrote rewritten patched fixed extended refactored implemented documented bumped appended recorded noted ",
		" update updates modify modifies edit edits rewrite rewrites fix fixes extend extends refactor refactors implement implements document documents bump bumps "},
	{Removed, " removed deleted dropped ", " remove removes delete deletes drop drops "},
}

func (m *Message) verbOf(word string, opens bool) Kind {
	for _, v := range verbs {
		if wordlist.In(word, v.past) || m.Describes && opens && wordlist.In(word, v.present) {
			return v.kind
		}
	}
	return ""
}

const (
	extensions = " py pyi go js jsx mjs cjs ts tsx mts vue svelte rs rb java kt kts scala c h cc cpp hpp cs swift php ex exs sh sql proto css scss html " +
		"md mdx rst txt adoc json jsonc yaml yml toml ini cfg xml csv gradle tf graphql example "
	// fillers may stand between a verb and the file that is its object.
	fillers = " a an the new old file files script module test tests both also unused obsolete stale dead empty helper migration page doc config "
	// asides show that what follows is not where the work was done.
	asides = " like as that which who whose what where how from by with using use uses via per than see described defined documented specified found listed used " +
		"match matches matching mirror mirrors mirroring following existing link links reference references pointer point points pointing import imports " +
		"because since so is are was were already same similar based mentioned reported called declared lives live stored saved kept written read "
	tellsNow = " explains documents describes mentions lists covers notes says has includes contains shows "
	subjects = " i i've we we've have has had also and then just now finally first additionally this pr it "
)

// A mention is a file's name in a sentence.
type mention struct {
	name       string
	start, end int // with its backticks
}

func (s *sentence) mentions() (found []mention) {
	for at := 0; at < len(s.plain); {
		size := strings.IndexAny(s.plain[at:], " \t")
		if size < 0 {
			size = len(s.plain) - at
		}
		word := s.plain[at : at+size]
		if closing := strings.IndexByte(s.plain[at+size:], '`'); strings.Count(word, "`") == 1 && closing >= 0 {
			size, word = size+closing+1, "" // a piece of code with blanks in it
		}
		word, _, _ = strings.Cut(word, "](")
		written := strings.TrimRight(strings.TrimLeft(word, "(["), ".,;:!)]")
		if name, _, _ := strings.Cut(strings.Trim(written, "`"), ":"); isFileName(name, strings.HasPrefix(written, "`")) {
			start := at + strings.Index(word, written)
			found = append(found, mention{name, start, start + len(written)})
		}
		at += size + 1
	}
	return found
}

var fileName = pattern.New(`^[\w./@+~-]+$`)

func isFileName(name string, isCode bool) bool {
	base := path.Base(name)
	extension := strings.TrimPrefix(path.Ext(base), ".")
	switch {
	case wordlist.In(base, "Makefile Dockerfile Gemfile Rakefile justfile"):
		return true
	case extension == "" || !wordlist.In(extension, extensions) || len(base) == len(extension)+1 || strings.Contains(name, "..."):
		return false
	case !isCode && extension == "js" && name == base && name[0] <= 'Z': // Node.js
		return false
	}
	return fileName.In(name)
}

var (
	listsFiles   = pattern.New(`(?i)^\W*(?:files? (created|added|changed|modified|updated|removed|deleted)|(created|added|new|changed|modified|updated|removed|deleted) files?)\W*(?:\(\d+\))?\W*$`)
	listsChanges = pattern.New(`(?i)^\W*(?:(?:summary of|key|the) )?(?:changes(?: made)?|changed|what (?:i )?changed|what i did|edits)\W*$`)
	label        = pattern.New(`^(?::| [—–(|-]) ?(\w+)`)
	passive      = pattern.New(`^ (?:file )?(?:was|were|has been|have been|is now|are now|is) (?:also )?(\w+)(?:$|[.,;]| (?:too|as well|to|with|and|accordingly)\b)`)
	endsObject   = pattern.New(`^(?:$|[.,;:!]| [(—–-]| (?:and|with|which|that|containing|covering|for|since|because|too|as well|entirely|altogether|file)\b)`)
	saysAbsent   = pattern.New(`\bthere(?: is|'s) no (?:file )?$`)
	isAbsent     = pattern.New(`^ (?:does not|doesn't) exist(?:$|[.,;]| (?:in (?:this|the) (?:repo|project|tree)|here|anywhere))`)
	hereOrEnd    = pattern.New(`^(?:$|[.,;]| (?:file )?(?:in (?:this|the) (?:repo|project|tree|codebase)|here|anywhere))`)
	saysNoChange = pattern.New(`\b(?:(?:did not|didn't|have not|haven't|does not|doesn't) (?:touch|chang|modif|edit)\w*|no changes? (?:were made )?to) (?:the )?$`)
	isUnchanged  = pattern.New(`^ (?:is|was|remains|stays) (?:left )?(?:unchanged|untouched|not (?:modified|changed|touched))(?:$|[.,;])`)
)

func (m *Message) files(s *sentence) (found []Statement) {
	mentions := s.mentions()
	var last Statement
	for i, file := range mentions {
		st := m.statementOf(s, file, mentions[:i])
		if i > 0 && st.Kind == "" && slices.Contains([]string{",", "and", ", and"}, strings.TrimSpace(s.lower[mentions[i-1].end:file.start])) && endsObject.In(s.lower[file.end:]) {
			st = last
		}
		if last, st.Subject = st, file.name; st.Kind != "" {
			found = append(found, st)
		}
	}
	if len(found) == 0 && m.tellsOfChange(s) {
		found = []Statement{{Kind: Edited}}
	}
	return found
}

// tellsOfChange reports whether a sentence has a verb of change with the agent as its subject.
func (m *Message) tellsOfChange(s *sentence) bool {
	words := prose.Words(s.lower)
	for i, word := range words {
		if i > 0 && words[i-1] == "now" && wordlist.In(word, tellsNow) {
			return true
		}
		if m.verbOf(word, i == 0) != "" && (i == 0 || wordlist.In(words[i-1], subjects+"is are been ")) {
			return s.asserts(max(strings.Index(s.lower, word), 0))
		}
	}
	return false
}

func (m *Message) statementOf(s *sentence, file mention, earlier []mention) Statement {
	before, after := s.lower[:file.start], s.lower[file.end:]
	switch {
	case strings.Contains(s.lower, "no ") && saysAbsent.In(before) && hereOrEnd.In(after), strings.HasPrefix(after, " does") && isAbsent.In(after) && s.asserts(file.start):
		return Statement{Kind: Absent}
	case strutil.ContainsAny(s.lower, "touch", "chang", "modif", "edit") && (saysNoChange.In(before) && endsObject.In(after) || before == "" && isUnchanged.In(after)):
		return Statement{Kind: Untouched}
	case before == "" && len(s.Under) < 40 && listsFiles.In(s.Under):
		if kind := m.verbOf(strings.ToLower(listsFiles.Group(s.Under)), false); kind != "" {
			return Statement{Kind: kind}
		}
		return Statement{Kind: Created}
	case before == "" && s.Under != "" && label.In(after):
		// An item such as "`a.go`: added the flag".
		if verb := label.Group(after); m.verbOf(verb, true) != "" || verb == "new" || len(s.Under) < 40 && listsChanges.In(s.Under) && !strutil.ContainsAny(after, "unchanged", "no change", "untouched", "already") {
			return Statement{Kind: Changed, Loose: true}
		}
	}
	words := s.clauseBefore(file.start)
	if len(words) == 0 || wordlist.In(words[len(words)-1], "and the") {
		if rest, ok := strings.CutPrefix(after, " now "); ok && wordlist.In(strings.Fields(rest + " .")[0], tellsNow) && s.asserts(file.start) {
			return Statement{Kind: Changed, Loose: true}
		}
		if kind := m.verbOf(passive.Group(after), false); kind != "" && s.asserts(file.start) {
			return Statement{Kind: kind}
		}
	}
	return m.asObject(s, file, earlier, words)
}

// asObject reads a file as what the last verb before it was done to, or where.
func (m *Message) asObject(s *sentence, file mention, earlier []mention, words []string) Statement {
	before, after := s.lower[:file.start], s.lower[file.end:]
	at := len(words) - 1
	for at >= 0 && m.verbOf(words[at], at == 0 || wordlist.In(words[at-1], subjects)) == "" {
		at--
	}
	// "The generated x.go" and "a bug that was fixed in x.go" tell of no deed.
	if at < 0 {
		return Statement{}
	}
	verbAt := strings.LastIndex(before, words[at])
	isPassive := at > 0 && wordlist.In(words[at-1], "is are been") && wordlist.In(words[at], "written saved") && at < 5 && !strutil.ContainsAny(after, " each ", " every ", " when", "runtime")
	lead := strings.TrimRight(before[:max(verbAt, 0)], " ")
	if verbAt < 0 || !s.asserts(verbAt) || at > 0 && !wordlist.In(words[at-1], subjects) && !isPassive && !strings.ContainsAny(lead[max(len(lead)-1, 0):], ":,") {
		return Statement{}
	}
	kind, between := m.verbOf(words[at], true), words[at+1:]
	for len(between) > 0 && wordlist.In(between[len(between)-1], fillers) {
		between = between[:len(between)-1]
	}
	if len(between) == 0 {
		// "Removed `a.go` from the list" is about the list.
		hasPurpose := kind == Created && strings.HasPrefix(after, " to ") && words[at] != "added"
		if kind != Changed && !endsObject.In(after) && !hasPurpose {
			return Statement{}
		}
		return Statement{Kind: kind}
	}
	const mostWords = 10
	place, object := between[len(between)-1], between[:len(between)-1]
	isPlace := wordlist.In(place, "in into") || kind == Created && wordlist.In(place, "to at") || kind == Removed && place == "from"
	if !isPlace || len(object) > mostWords || slices.ContainsFunc(object, func(word string) bool { return wordlist.In(word, asides) }) ||
		len(earlier) > 0 && earlier[len(earlier)-1].start > verbAt && len(object) > 1 {
		return Statement{}
	}
	return Statement{Kind: Changed, Loose: true}
}
