package transcript

import (
	"slices"
	"strings"
)

// An Agent is the program that wrote a transcript.
type Agent string

// A dialect is one agent's way of writing a transcript.
type dialect struct {
	agent Agent
	owns  func(*envelope) bool
	read  func(*Record, *envelope) error
	// tool gives the verb of one of the agent's own tools, else Unknown, and the ModelWords of its result.
	tool     func(name, result string) (Verb, string)
	action   func(call *Part, verb Verb) Action
	outcome  func(out *Outcome, verb Verb, firstLine string)
	injected []string // how the messages start that the program puts in the user's turn
	// helperFile gives the folder and the patterns under which a session's delegated agent may have its file.
	helperFile func(session, id string) (folder string, patterns []string)
	rewrites   bool // it writes a record again as it changes
}

// dialects are asked in order. The last has the loosest shape, and also reads the records that none owns,
// so that a message in one of them is not lost.
var dialects = []*dialect{&codex, &gemini, &claude}

// An envelope has the members of every dialect's records, so that a record is decoded once.
// Two dialects that use one name must share its field here.
type envelope struct {
	Type      string `json:"type"`
	Timestamp any    `json:"timestamp"`
	claudeRecord
	codexRecord
	geminiRecord
}

func dialectThat(fits func(*dialect) bool) (d *dialect, found bool) {
	for _, d = range dialects {
		if fits(d) {
			return d, true
		}
	}
	return d, false
}

func dialectOf(agent Agent) *dialect {
	d, _ := dialectThat(func(d *dialect) bool { return d.agent == agent })
	return d
}

func (e *envelope) read(record *Record) error {
	d, owned := dialectThat(func(d *dialect) bool { return d.owns(e) })
	if owned {
		record.Agent = d.agent
	}
	return d.read(record, e)
}

// attribute records which tool gave a result, and whose words that makes it.
func (p *Part) attribute(tool string) {
	p.Tool = tool
	for _, d := range dialects {
		if _, words := d.tool(tool, p.Text); words != "" {
			p.ModelWords = words
		}
	}
}

// Injected reports whether an agent's program wrote a message that stands in the user's turn.
func Injected(text string) bool {
	_, found := dialectThat(func(d *dialect) bool {
		return slices.ContainsFunc(d.injected, func(start string) bool { return strings.HasPrefix(text, start) })
	})
	return found
}
