package transcript

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// An Agent is the program that wrote a transcript.
type Agent string

// A dialect is one agent's way of writing a transcript.
type dialect struct {
	agent Agent
	owns  func(*envelope) bool
	read  func(*Record, *envelope) error
	// unfold, if set, is asked before read. Of an object that holds a whole session it gives the steps; see document.go.
	unfold func(header *Record, e *envelope) (elements, stepReader)
	// tool gives the verb of one of the agent's own tools, else Unknown, and the ModelWords of its result.
	tool     func(name, result string) (Verb, string)
	action   func(call *Part, verb Verb) Action
	outcome  func(out *Outcome, verb Verb, firstLine string)
	injected []string // how the messages start that the program puts in the user's turn
	// helperFile gives the folder and the patterns under which a session's delegated agent may have its file.
	helperFile func(session, id string) (folder string, patterns []string)
	rewrites   bool // it writes a record again as it changes
	omitsDir   bool // no record says where the session worked
}

// dialects are asked in order. The last has the loosest shape, and also reads the records that none owns,
// so that a message in one of them is not lost.
var dialects = []*dialect{&codex, &gemini, &copilot, &opencode, &atif, &miniSWE, &cursor, &claude}

// An envelope has the members of every dialect's records, so that a record is decoded once.
// Two dialects that use one name must share its field here.
type envelope struct {
	Type      string `json:"type"`
	Timestamp any    `json:"timestamp"`
	Role      any    `json:"role"`

	// Of a whole session in one object.
	Messages         elements       `json:"messages"`
	Steps            elements       `json:"steps"`
	Info             jsontext.Value `json:"info"`
	Program          jsontext.Value `json:"agent"`
	SchemaVersion    any            `json:"schema_version"`
	TrajectoryFormat any            `json:"trajectory_format"`

	claudeRecord
	codexRecord
	geminiRecord
	copilotRecord
	opencodeRecord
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

// Rewrites reports whether the agent writes a record again as it changes, with the time that it first had.
func (a Agent) Rewrites() bool { return dialectOf(a).rewrites }

// OmitsDir reports whether the agent's transcripts never say where it worked.
func (a Agent) OmitsDir() bool { return dialectOf(a).omitsDir }

// read hands the object that was just decoded to its dialect.
func (r *Reader) read(record *Record, e *envelope) error {
	d, owned := dialectThat(func(d *dialect) bool { return d.owns(e) })
	if owned {
		record.Agent = d.agent
	}
	if d.unfold != nil {
		if steps, read := d.unfold(record, e); read != nil {
			record.Header = true
			r.unfold(record, r.object, steps, read)
			return nil
		}
	}
	return d.read(record, e)
}

// verbOf is tool for any dialect, one with no tools of its own included.
func (d *dialect) verbOf(name, result string) (Verb, string) {
	if d.tool == nil {
		return Unknown, ""
	}
	return d.tool(name, result)
}

// attribute records which tool gave a result, and whose words that makes it.
func (p *Part) attribute(tool string) {
	p.Tool = tool
	for _, d := range dialects {
		if _, words := d.verbOf(tool, p.Text); words != "" {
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
