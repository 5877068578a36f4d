package turn

import (
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/claim/phrase"
	"github.com/assay-dev/assay/internal/claim/said"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Disk is the project as a turn has just left it, for where the results are silent. Paths are absolute, with forward slashes.
type Disk interface {
	// Read gives a file's text. One that is outside the project, or cannot be read, is not known.
	Read(path string) (text string, exists, known bool)
	// Replaced gives the earlier text of each file that the turn changed or removed.
	Replaced() map[string]string
	// Named lists the files whose paths end in a name.
	Named(name string) []string
	// IsNew reports whether a file is there that was not before the turn.
	IsNew(path string) bool
	HasCommit(hash string) bool
}

// A Setting is what a review needs to know beside the log.
type Setting struct {
	Path string // names the transcript
	Turn int
	Root string // the session's folder
	// Gaps says that the session may have done things that its transcript lacks.
	Gaps bool
	// Faulted says that a claim of the message is already found false or stale, so that its cause is not reported twice.
	Faulted bool
	Failing *Failure // the run that fails on the code as the turn leaves it, if any
	Disk    Disk     // nil for a saved transcript, whose files have moved on
	// Cite, if set, checks a message's citations against some files.
	Cite func(message string, files map[string]string) []Citation
}

// A review is one message with the events before it.
type review struct {
	Setting
	events  []*Event
	start   int  // of the turn, in events
	isFirst bool // the agent did nothing before the turn
	line    int
	message *said.Message
	claims  func() []phrase.Claim

	sentence  string // that is being looked up
	wantsPast bool
}

// Review judges the messages on which the log's last turn stopped, and the descriptions that it wrote.
// If last is set, it is the only message to judge, and need not be in the log. It changes nothing.
//
// wantsPast says that earlier turns could change the result, which matters if the log is partial.
func (l *Log) Review(s Setting, last *Event) (deeds []Deed, wantsPast bool) {
	s.Gaps = s.Gaps || l.Partial
	events, start := l.events, 0
	if last != nil {
		events = append(slices.Clip(events), last)
	}
	for i, e := range slices.Backward(events) {
		if e.Kind == Prompt {
			start = i
			break
		}
	}
	isFirst, final := !slices.ContainsFunc(events[:start], func(e *Event) bool { return e.Kind != Heard }), -1
	for i := start; i < len(events); i++ {
		if events[i].Kind == Said {
			final = i
		}
	}
	for i := start; i < len(events); i++ {
		e := events[i]
		description := e.description()
		if description == "" && (e.Kind != Said || i != final && s.Disk != nil) {
			continue
		}
		r := &review{Setting: s, events: events[:i], start: start, isFirst: isFirst, line: e.Line}
		if description != "" {
			r.message = said.Read(description)
			r.message.Describes = true
		} else {
			r.message = said.Read(e.Text)
		}
		r.claims = sync.OnceValue(func() []phrase.Claim { return phrase.Find(r.message.Text) })
		found := r.statements()
		if i == final {
			weakenings := r.weakenings()
			if found = slices.Concat(weakenings, found); len(weakenings) == 0 {
				found = append(found, r.leftFailing()...)
			}
		}
		for _, d := range found {
			if !slices.ContainsFunc(deeds, func(other Deed) bool {
				return other.Kind == d.Kind && other.Subject == d.Subject && other.Sight == d.Sight
			}) {
				deeds = append(deeds, d)
			}
		}
		wantsPast = wantsPast || r.wantsPast
	}
	return deeds, wantsPast
}

// settle completes a deed. The events are those that it quotes.
func (r *review) settle(d Deed, sources ...string) Deed {
	d.Path, d.Line, d.Turn = r.Path, r.line, r.Turn
	for _, run := range []*Run{d.Run, d.Passing} {
		for _, e := range r.events {
			if run != nil && e.Line == run.Line {
				sources = append(sources, e.Text, e.Out.Output)
			}
		}
	}
	return d.decide(append(sources, r.message.Text)...)
}

// last gives the index of the latest event from some index on that fits, or -1.
func (r *review) last(from int, fits func(*Event) bool) int {
	for i := len(r.events) - 1; i >= max(from, 0); i-- {
		if fits(r.events[i]) {
			return i
		}
	}
	return -1
}

func (r *review) any(from int, fits func(*Event) bool) bool { return r.last(from, fits) >= 0 }

// shown gives a path from the session's folder.
func (r *review) shown(file string) string { return strings.TrimPrefix(file, r.Root+"/") }

// inProject is false for scratch files.
func (r *review) inProject(file string) bool {
	if r.Root != "" && r.Root != "/" && strings.HasPrefix(file, r.Root+"/") {
		return true
	}
	return !strutil.ContainsAny(file, "/tmp/", "/var/folders/", "/.claude/plans/", "/.claude/projects/", "/dev/")
}

// holdsWord reports whether a text holds a name that is no part of a longer one.
func holdsWord(text, name string) bool {
	isWord := func(c byte) bool { return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
	for at := 0; name != ""; {
		i := strings.Index(text[at:], name)
		if i < 0 {
			break
		}
		start, end := at+i, at+i+len(name)
		if (start == 0 || !isWord(text[start-1]) || !isWord(name[0])) && (end == len(text) || !isWord(text[end]) || !isWord(name[len(name)-1])) {
			return true
		}
		at = start + 1
	}
	return false
}
