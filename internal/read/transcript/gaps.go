package transcript

import (
	"fmt"
	"slices"
)

// Gaps counts the records of a transcript that were read and not understood.
type Gaps struct {
	count, line int    // line is that of the first
	why         string // of the first
	unfamiliar  int    // the line of the first step of an unknown type
	answered    bool   // the agent was heard
}

// Add takes the next record.
func (g *Gaps) Add(record *Record) {
	if record.Unknown != "" {
		if g.count++; g.count == 1 {
			g.line, g.why = record.Line, record.Unknown
		}
	}
	if record.Unfamiliar && g.unfamiliar == 0 {
		g.unfamiliar = record.Line
	}
	g.answered = g.answered || slices.ContainsFunc(record.Parts, func(p Part) bool { return p.Kind != Summary && p.ModelWords != "" })
}

// Err says why the records so far cannot be judged as a whole, or is nil. Agents add types of
// record often, so an unknown one counts only if it holds a message, or the agent is heard in no other.
func (g *Gaps) Err() error {
	switch {
	case g.count == 1:
		return fmt.Errorf("assay does not understand the record at line %d: %s", g.line, g.why)
	case g.count > 1:
		return fmt.Errorf("assay does not understand %d records, the first at line %d: %s", g.count, g.line, g.why)
	case g.unfamiliar > 0 && !g.answered:
		return fmt.Errorf("assay does not understand the record at line %d, and finds the agent's messages in no other", g.unfamiliar)
	}
	return nil
}
