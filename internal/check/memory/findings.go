package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-dev/assay/internal/check/secret"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/memlog"
)

// Data is the machine-readable part of a finding. What does not apply is empty, or 0.
type Data struct {
	Invariant int    `json:"invariant"`
	Level     string `json:"level"`
	SHA       string `json:"sha"`
	Run       string `json:"run"`
	Source    Source `json:"source"`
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

func (d Data) common() Data { return d }

// DataOf gives what the data of all of this package's findings share.
func DataOf(f finding.Finding) Data {
	if data, ok := f.Data.(interface{ common() Data }); ok {
		return data.common()
	}
	return Data{}
}

// Lengths of what a finding shows, in characters, and of its lists.
const (
	shortSHA   = 12
	maxName    = 80
	maxMessage = 500
	maxListed  = 5
)

// shortestSecret, in bytes, spares ordinary names the scan.
const shortestSecret = 16

func (found *violations) appendFindings(findings []finding.Finding) []finding.Finding {
	for _, f := range found.worded.all() {
		findings = append(findings, *f)
	}
	var buffer []byte
	var run string
	for i, v := range found.terse.all() {
		if i == 0 || v.run != found.terse.at(i-1).run {
			run = safe(string(appendName(nil, found.keys.get(v.run))))
		}
		// One string serves as subject, sha and parent.
		buffer = appendName(buffer[:0], found.keys.get(v.sha))
		split := len(buffer)
		if v.hasParent {
			buffer = appendName(append(buffer, ' '), found.keys.get(v.parent))
		}
		findings = append(findings, found.word(v, string(buffer), split, run))
	}
	return findings
}

// word takes the sha as subject[:split], and the parent from after a space.
func (found *violations) word(v *violation, subject string, split int, run string) finding.Finding {
	data := Data{v.check.invariant(), memlog.LevelName(int(v.level)), safe(subject[:split]), run, found.summary.Source}
	parent := safe(subject[min(split+1, len(subject)):])
	f := v.check.rule().At(found.summary.Path, int(v.line), v.message(data.Level, brief(data.SHA), brief(parent)))
	if f.Subject = subject; !strings.HasPrefix(subject, data.SHA) || !strings.HasSuffix(subject, parent) {
		f.Subject = data.SHA + " " + parent
	}
	if v.hasParent {
		f.Data = EdgeData{data, parent}
	} else {
		f.Data = data
	}
	return f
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
	return secret.Redact(name)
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
	return shorten(name, maxName)
}

// shorten puts text on one line of at most limit characters.
func shorten(text string, limit int) string {
	if strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 {
		text = strings.Join(strings.Fields(text), " ")
	}
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text[:min(len(text), utf8.UTFMax*limit)])[:limit-1]) + "…"
}

// list words the first few of total items.
func list(items []string, total int) string {
	if total > maxListed {
		items = append(items[:maxListed:maxListed], strconv.Itoa(total-maxListed)+" more")
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
