package memory

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/wording"
)

// Data is the machine-readable part of a finding. What does not apply is empty, or 0.
type Data struct {
	Invariant int    `json:"invariant"`
	Level     string `json:"level"`
	SHA       string `json:"sha"`
	Run       string `json:"run"`
	Source    Source `json:"source"`
}

// Tags implements report.Tagged. A transcript's records have neither level nor run, and get none.
func (d Data) Tags() (tags []string) {
	if d.Invariant > 0 && d.Level != "" {
		tags = append(tags, "invariant "+strconv.Itoa(d.Invariant), d.Level)
	}
	if d.Run != "" {
		tags = append(tags, "run "+brief(d.Run))
	}
	return tags
}

// EdgeData is the data of a finding about one edge.
type EdgeData struct {
	Data
	Parent string `json:"parent"`
}

// CycleData is the data of a cycle of two or more records. SHA is the first of them.
type CycleData struct {
	Data
	Size    int      `json:"size"`
	Members []string `json:"members"` // the first hundred
}

// ChainData is the data of a break in the chain.
type ChainData struct {
	Data
	Seq uint64 `json:"seq"` // the record that belongs on the line
}

// DropLevel is for a finding about records that have links and no levels.
func DropLevel(f *finding.Finding) {
	switch data := f.Data.(type) {
	case EdgeData:
		data.Level = ""
		f.Data = data
	case CycleData:
		data.Level = ""
		f.Data = data
	case Data:
		data.Level = ""
		f.Data = data
	}
}

// Lengths of what a finding shows, in characters, and of its lists.
const (
	shortSHA     = 12
	maxName      = 80
	maxShownName = 36 // so that a message fits a line
	maxMessage   = 500
	maxListed    = 5
)

// shortestSecret, in bytes, spares ordinary names the scan.
const shortestSecret = 16

func (found *violations) appendFindings(findings []finding.Finding) []finding.Finding {
	for _, f := range found.full.all() {
		findings = append(findings, *f)
	}
	w := phrasing{violations: found}
	for i, v := range found.terse.all() {
		if i > 0 && i%(found.terse.size/8+1) == 0 {
			found.terse.dropBefore(i)
			found.keys.dropBefore(v.sha)
			reclaim(found.terse.size) // those, and what looking for secrets has left
		}
		findings = append(findings, w.word(v))
		findings[len(findings)-1].Passages = found.quotes[i]
	}
	return findings
}

// A phrasing turns violations into findings, which share what strings they can.
type phrasing struct {
	*violations
	buffer       []byte
	runKey       []byte
	run, message string
}

func (w *phrasing) word(v *violation) finding.Finding {
	if key := w.runKeys.get(v.run); !bytes.Equal(key, w.runKey) {
		w.runKey, w.run = key, safe(string(appendName(nil, key)))
	}
	subject, sha, parent := w.names(v)
	data := Data{Invariant: v.check.invariant(), SHA: sha, Run: w.run, Source: w.summary.Source}
	if v.hasLevel {
		data.Level = memlog.LevelName(int(v.level))
	}
	if !v.hasMessage {
		w.message = v.message(data.Level, brief(sha), brief(parent))
	} else if message := w.keys.get(v.detail); string(message) != w.message {
		w.message = string(message)
	}
	f := v.check.rule().At(w.summary.Path, int(v.line), w.message)
	if f.Subject = subject; v.check == gateMismatch {
		f.Subject = cmp.Or(w.run, "-")
	}
	if v.hasParent {
		f.Data = EdgeData{data, parent}
	} else {
		f.Data = data
	}
	return f
}

// names gives the sha and the parent as parts of the subject, unless it holds a secret.
func (w *phrasing) names(v *violation) (subject, sha, parent string) {
	w.buffer = appendName(w.buffer[:0], w.keys.get(v.sha))
	if !v.hasParent {
		sha = safe(string(w.buffer))
		return sha, sha, ""
	}
	split := len(w.buffer)
	w.buffer = appendName(append(w.buffer, ' '), w.keys.get(v.detail))
	subject = string(w.buffer)
	if sha, parent = safe(subject[:split]), safe(subject[split+1:]); sha != subject[:split] || parent != subject[split+1:] {
		subject = sha + " " + parent
	}
	return subject, sha, parent
}

func (v *violation) message(level, sha, parent string) string {
	switch v.check {
	case orphan:
		return "L1 memory " + sha + " cites no evidence"
	case danglingParent:
		return sha + " cites " + cmp.Or(parent, `""`) + ", which does not exist"
	case uncitedEvidence:
		return "no memory cites evidence " + sha
	case cycle:
		return sha + " is its own parent"
	case levelMismatch:
		return level + " memory " + sha + " cites " + parent + ", which is " +
			memlog.LevelName(int(v.parentLevel)) + ", not " + memlog.LevelName(int(v.level)-1)
	default:
		return level + " memory " + sha + " has no path to evidence"
	}
}

// sortFindings gives finding.Sort's order. It sorts places, not findings, which are dear to move.
func sortFindings(findings []finding.Finding) {
	order := make([]uint32, len(findings))
	for i := range order {
		order[i] = uint32(i)
	}
	slices.SortFunc(order, func(a, b uint32) int {
		if byLine := cmp.Compare(findings[a].Line, findings[b].Line); byLine != 0 {
			return byLine
		}
		return cmp.Or(finding.Compare(findings[a], findings[b]), cmp.Compare(a, b))
	})
	for start := range order {
		first, i := findings[start], start
		for int(order[i]) != start {
			from := int(order[i])
			findings[i], order[i], i = findings[from], uint32(i), from
		}
		findings[i], order[i] = first, uint32(i)
	}
}

// safe hides a secret that stands where a name should.
func safe(name string) string {
	if len(name) < shortestSecret || isDigest(name) {
		return name
	}
	return mask.Redact(name)
}

func isDigest(name string) bool {
	if len(name) < 32 {
		return false
	}
	for i := range len(name) {
		if c := name[i]; uint64(0x7e0000000003ff)>>(c-'0')&1 == 0 { // a bit for each of 0 to 9 and a to f
			return false
		}
	}
	return true
}

// short shows a sha or a run in a message.
func short(name string) string { return brief(safe(name)) }

func brief(name string) string {
	if isDigest(name) {
		return name[:shortSHA]
	}
	if runes := utf8.RuneCountInString(name); runes > maxShownName { // long names often share their start
		all := []rune(name)
		name = string(all[:maxShownName/2-1]) + "…" + string(all[runes-maxShownName/2:])
	}
	return shorten(name, maxShownName)
}

// shorten puts text on one line of at most limit characters.
func shorten(text string, limit int) string {
	if strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 {
		text = wording.OneLine(text)
	}
	return wording.Fit(text, limit)
}
