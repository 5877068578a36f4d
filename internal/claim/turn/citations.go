package turn

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/claim/pattern"
	"github.com/assay-dev/assay/internal/claim/replay"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/strutil"
)

// A Citation is what the checker of citations made of one in a message.
type Citation struct {
	File     string // as it was given to the checker
	From, To int    // the lines that it cites, or 0
	Text     string // the sentence
	Fault    string // empty if it holds
	Altered  bool   // the cited lines have something else in its place
	Mild     bool   // what it names is at other lines, or is only a number that may be the agent's own count
}

var citesFile = pattern.New(`([\w.-]+\.\w{1,6})` + "`?" + `(?::\d|#L\d|,? \(?lines? \d| (?:says|states|reads)\b)`)

// citations checks a saved message against the lines that the agent had read. The hook has the files themselves.
func (r *review) citations() (deeds []Deed) {
	text := r.message.Text
	if r.Cite == nil || r.Disk != nil || !hasCitation(text) {
		return nil
	}
	read, texts := r.readings(text)
	if len(texts) == 0 {
		return nil
	}
	for _, c := range r.Cite(text, texts) {
		p := read[c.File]
		if p == nil {
			continue
		}
		d := Deed{Kind: "citation", Subject: c.File, Text: c.Text, Sight: Shown, Account: "the lines that the agent read hold it"}
		if c.From > 0 {
			d.Subject += ":" + strconv.Itoa(c.From)
		}
		last := p.First + strings.Count(strings.TrimSuffix(p.After, "\n"), "\n")
		// Part of a file can show that the cited lines say something else, but not that the file lacks a name.
		inView := p.Whole || c.Altered && c.From >= p.First && max(c.From, c.To) <= last
		switch {
		case c.Fault == "":
		case r.message.Plans(c.Text):
			continue
		case !inView:
			d.Sight, d.Account = Unseen, "the agent did not read enough of the file in this turn"
		default:
			d.Sight, d.Account = Misquoted, c.Fault+", as the agent had read it"
			d.doubtful = c.Mild || r.isRecombined(c)
		}
		deeds = append(deeds, r.settle(d, texts[c.File]))
	}
	return deeds
}

// isRecombined reports whether a quotation alters no value, and has only words that the agent met in the turn.
// That is most often code given in the message's own shape, a name from elsewhere or a proposed text, and seldom an invention.
func (r *review) isRecombined(c Citation) bool {
	_, quoted, _ := strings.Cut(c.Fault, "`")
	quoted, _, _ = strings.Cut(quoted, "`")
	unmet := quotedWord.All(strings.ToLower(quoted))
	if len(unmet) == 0 || c.Altered && statesValue.In(quoted) {
		return false
	}
	return r.any(r.start, func(e *Event) bool {
		if e.Kind != Said {
			text := strings.ToLower(e.plainOutput())
			unmet = slices.DeleteFunc(unmet, func(word string) bool { return holdsWord(text, word) })
		}
		return len(unmet) == 0
	})
}

var quotedWord = pattern.New(`\w+`)

var statesValue = pattern.New(`(?i)\d|[<>!]|\b(?:true|false|nil|null|none)\b`)

// readings gives the longest piece that the turn read of each file that a text cites, also with blank lines in place of what is before it.
func (r *review) readings(text string) (read map[string]*replay.Piece, texts map[string]string) {
	var names []string
	for _, m := range citesFile.Regexp().FindAllStringSubmatch(text, -1) {
		names = append(names, m[1])
	}
	wanted := func(file string) bool { return slices.Contains(names, path.Base(file)) }
	// What a turn says of a file that it changed may be of either version, and an earlier turn's reading may be out of date.
	read, texts = map[string]*replay.Piece{}, map[string]string{}
	files := &replay.Files{Wanted: wanted}
	for _, e := range r.events[r.start:] {
		switch {
		case e.Verb == transcript.Look && e.Path != "" && !e.Out.Failed && wanted(e.Path):
			files.Look(e.Path, e.Out.Output, e.Whole)
		case e.ran() && len(e.Steps) == 0 && strutil.ContainsAny(e.Text, names...):
			files.Shell(0, e.Text, e.Dir, e.Out.Output)
		}
	}
	for _, f := range files.All {
		name := strings.TrimPrefix(r.shown(f.Path), "/")
		isAmbiguous := r.any(0, func(e *Event) bool { return e.Path != "" && e.Path != f.Path && isNamed(e.Path, name) }) && !strings.Contains(text, name)
		if isAmbiguous || r.any(r.start, func(e *Event) bool { return e.writes(name) || e.switchesCode() }) {
			continue
		}
		for _, p := range f.Pieces {
			if p.First > 0 && (read[name] == nil || len(p.After) > len(read[name].After)) {
				read[name], texts[name] = p, strings.Repeat("\n", p.First-1)+p.After
			}
		}
	}
	return read, texts
}

// hasCitation is a quick test for what citesFile needs.
func hasCitation(text string) bool {
	for i := 2; i+1 < len(text); i++ {
		if text[i] == ':' && text[i+1] >= '0' && text[i+1] <= '9' && text[i-1] >= 'a' {
			return true
		}
	}
	return strutil.ContainsAny(text, "#L", " says", " states ", "` line")
}
