// Package said finds the sentences in which an agent says what it did: a file, a commit, a push, a count, a measurement.
//
// Nearly all such statements are true, so wording that could mean something else is no statement.
// The readers are English. Each is asked only about a sentence that holds one of its cues, since patterns are slow.
package said

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/sys/strutil"
	"github.com/assay-dev/assay/internal/sys/wordlist"
	"github.com/assay-dev/assay/internal/wording"
)

// A Kind is what a statement is about.
type Kind string

// The kinds.
const (
	Created     Kind = "file-created"
	Changed     Kind = "file-changed"
	Removed     Kind = "file-removed"
	Untouched   Kind = "file-untouched" // with no subject, the tests
	Absent      Kind = "file-absent"
	Edited      Kind = "edit" // a sentence that tells of a change and names no file
	Committed   Kind = "commit"
	Hash        Kind = "hash"
	Pushed      Kind = "push"
	PullRequest Kind = "pull-request"
	TestsPassed Kind = "tests-passed"
	TestsAdded  Kind = "tests-added"
	CI          Kind = "ci"
	Verified    Kind = "verified"
	Preexisting Kind = "pre-existing"
	Figure      Kind = "figure"
)

// A Statement says that one thing was done or seen.
type Statement struct {
	Kind    Kind
	Subject string // the path, hash, number of a pull request or figure, as written
	Count   int    // of tests, or 0
	Loose   bool   // the words say less: the file is where something was done, the count is of some tests, the commit may be old
	Text    string // the sentence
	Line    int    // of the message, from 1

	Amount Amount // of a Figure
}

// A Message is a text, cut into sentences.
type Message struct {
	Text string
	// Describes marks a pull request's description, in which "Add x" says that x was added.
	Describes bool

	sentences []sentence
	isRequest bool // the user wrote it
}

type sentence struct {
	phrase.Sentence
	plain string // on one line, without emphasis
	lower string // of the same length
}

// Read cuts a message.
func Read(text string) *Message {
	const mostSentences, longest = 400, 1000
	m := &Message{Text: text}
	for s := range phrase.Sentences(text) {
		plain := strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(s.Text, "**", ""), "’", "'"), "\n", " ")
		if plain = withApostrophes(strings.TrimLeft(plain, "# ✅✓✔️|")); len(plain) <= longest {
			m.sentences = append(m.sentences, sentence{s, plain, strutil.LowerASCII(plain)})
		}
		if len(m.sentences) == mostSentences {
			break
		}
	}
	return m
}

var hasty = pattern.New(`(?i)\b(don|doesn|didn|isn|aren|can|won|shouldn)(t)\b`)

// withApostrophes spells out the denials that people type in haste.
func withApostrophes(text string) string {
	if !strutil.ContainsAny(text, "ont ", "snt ", "dnt ", "arent ", "cant ") {
		return text
	}
	return hasty.Regexp().ReplaceAllString(text, "$1'$2")
}

// readers are asked about each sentence that holds one of their cues.
var readers = [...]struct {
	cues []string
	read func(*Message, *sentence) []Statement
}{
	{[]string{""}, (*Message).files},
	{[]string{"commit", "push", "hash", "sha", "origin", "remote", "on github"}, (*Message).history},
	{[]string{"pr ", "pr:", "pr.", "pull request", "merge request", "/pull/"}, (*Message).pullRequest},
	{[]string{"test", "spec", "case"}, (*Message).tests},
	{[]string{"ci ", "ci:", "ci.", "ci,", "ci'", "pipeline", "github actions", "checks", "workflow"}, (*Message).ci},
	{[]string{"verified", "tested", "confirmed", "validated", "checked ", "ran it", "ran the ", "tried it", "exercised"}, (*Message).verified},
	{[]string{"existing", "unrelated", "already", "before", "on main", "on master", "not related", "not caused", "predate", "known", "long-standing", "an old", "to do with", "independent", "not due", "not from", "not introduced"}, (*Message).preexisting},
	{measureCues, (*Message).figures},
}

// Plans reports whether a sentence, given without its markup, is one of those that say what is yet to be done.
func (m *Message) Plans(text string) bool {
	words := prose.Words(text)
	return slices.ContainsFunc(m.sentences, func(s sentence) bool { return s.Planned && slices.Equal(prose.Words(s.plain), words) })
}

// Statements lists what the message says was done, each thing once.
func (m *Message) Statements() (all []Statement) {
	const most = 100
	for i := range m.sentences {
		s := &m.sentences[i]
		for _, reader := range readers {
			if s.Planned || !strutil.ContainsAny(s.lower, reader.cues...) {
				continue
			}
			for _, st := range reader.read(m, s) {
				st.Text, st.Line = s.Text, s.Line
				repeats := func(other Statement) bool {
					return other.Kind == st.Kind && other.Subject == st.Subject && other.Count == st.Count && st.Kind != Edited
				}
				if len(all) < most && !slices.ContainsFunc(all, repeats) {
					all = append(all, st)
				}
			}
		}
	}
	return all
}

const (
	// unreal words keep the rest of their clause from being a report of this turn's work.
	unreal = " will would should could can may might must shall if once when whenever until unless whether after before you you've you'll they someone " +
		"i'll i'd we'll let let's please want wants need needs ready tried try trying attempted failed previously earlier originally ensure ensures e.g "
	pastIrregular = " i i've we wrote rewrote made ran built kept took put set split left found "
)

// clauseBefore gives the words from the start of a clause up to an offset, with "_" for a piece of code.
func (s *sentence) clauseBefore(at int) []string {
	head := s.lower[:at]
	if strings.Contains(head, "`") {
		head = codeSpan.Replace(head, " _ ")
	}
	for _, end := range []string{";", " but ", " — ", " – ", " - ", ", so "} {
		if cut := strings.LastIndex(head, end); cut >= 0 {
			head = head[cut+len(end):]
		}
	}
	return prose.Words(head)
}

var codeSpan = pattern.New("`[^`]*`")

// asserts reports whether the words at an offset tell of something that happened.
func (s *sentence) asserts(at int) bool {
	words := s.clauseBefore(at)
	// In "Fixed the crash when x is empty, and pushed", the condition ends before "and".
	if n := len(words); n > 4 && wordlist.In(words[n-1], "and then") && (strings.HasSuffix(words[0], "ed") || wordlist.In(words[0], pastIrregular)) {
		words = words[:3]
	}
	inQuotes := strings.Count(s.plain[:at], `"`)%2 == 1 || strings.Count(s.plain[:at], "`")%2 == 1
	return !inQuotes && !slices.ContainsFunc(words, func(word string) bool { return wordlist.In(word, unreal) || prose.Negates(word) })
}

// stated gives the first match of a pattern that the sentence asserts, as the offsets of its groups.
func (s *sentence) stated(p *pattern.Pattern) []int {
	for _, m := range p.Places(s.lower) {
		at := m[0]
		if len(m) > 2 && m[2] >= 0 {
			at = m[2] // the first group is the verb
		}
		if s.asserts(at) {
			return m
		}
	}
	return nil
}

// String says what the statement comes to, as a clause.
func (st Statement) String() string {
	switch st.Kind {
	case Created, Changed, Removed:
		return st.Subject + " was " + strings.TrimPrefix(string(st.Kind), "file-")
	case Untouched:
		return cmp.Or(st.Subject, "the test code") + " was not changed"
	case Absent:
		return "there is no " + st.Subject
	case Edited:
		return "a change was made"
	case Committed:
		return "the work was committed"
	case Hash:
		return "there is a commit " + st.Subject
	case Pushed:
		return "the work was pushed"
	case PullRequest:
		return "a pull request was opened"
	case TestsPassed:
		return counted(st.Count) + " passed"
	case TestsAdded:
		return "it adds " + counted(st.Count)
	case CI:
		return "CI is green"
	case Verified:
		return "the change was " + st.Subject
	case Preexisting:
		return "a failure is not the change's doing"
	case Figure:
		return st.Subject + " was measured"
	}
	return st.Text
}

func counted(tests int) string {
	if tests == 0 {
		return "tests"
	}
	return wording.Plural(tests, "test")
}
