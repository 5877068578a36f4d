package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
)

var (
	messageLine = memo.Regexp(`^\s*([^:<>]*?[^\s:<>-])\s*((?:<<)?--?(?:>>|>|x|\)))\s*[+-]?\s*([^:>]+?)\s*(?::(.*))?$`)
	flowTitle   = memo.Regexp(`^(?i:(?:flow|journey)\s+)?#?([A-Za-z]?\d+[a-z]?)\b[\s.:)·—–-]*(.*)$`)
)

func (r *Run) readFlows() {
	doc := r.require(FlowsFile)
	if doc == nil {
		return
	}
	f := &Flows{Doc: doc}
	r.Flows = f
	f.readIndex()
	bySection := f.linkSections()
	sections := map[*markdown.Block]*Section{}
	for _, s := range doc.Sections {
		sections[s.Heading] = s
	}
	for _, block := range doc.Blocks {
		if !isSequenceDiagram(block) || doc.InHistory(block.Offset(0)) && bySection[sections[block.Section]].drawn() {
			continue
		}
		d := r.readDiagram(block)
		for s := sections[block.Section]; s != nil && d.Flow == nil; s = s.Parent {
			d.Flow = bySection[s]
		}
		if s := sections[block.Section]; d.Flow == nil {
			d.Flow = &Flow{Place: d.Place}
			if s != nil {
				d.Flow.ID, d.Flow.Name = splitFlowTitle(s.Title)
				d.Flow.Place, d.Flow.Section, bySection[s] = s.Place, s, d.Flow
			}
			f.Flows = append(f.Flows, d.Flow)
		}
		d.Flow.Diagrams, f.Diagrams = append(d.Flow.Diagrams, d), append(f.Diagrams, d)
	}
	for _, flow := range f.Flows {
		f.readLabel(flow)
	}
	if f.Index == nil && f.Flows == nil {
		r.problem(doc.Top(), "found neither a Flow index table nor a sequence diagram")
	}
}

// HasSolidArrow reports whether a diagram of the flow shows a request as observed.
func (f *Flow) HasSolidArrow() bool {
	return slices.ContainsFunc(f.Diagrams, func(d *Diagram) bool {
		return slices.ContainsFunc(d.Arrows, func(a Arrow) bool { return a.Solid })
	})
}

func (f *Flow) drawn() bool { return f != nil && f.Diagrams != nil }

func (f *Flows) readIndex() {
	tables := f.current(func(t *Table) bool {
		return t.Section.Under("flow index", "index") && t.Column("flow", "journey", "name") >= 0
	})
	if tables == nil {
		tables = f.current(func(t *Table) bool { return t.Column("observed") >= 0 && t.Column("flow", "journey") >= 0 })
	}
	for _, table := range tables {
		if f.Index == nil {
			f.Index = table
		}
		for _, row := range table.Rows {
			name := row.Under("flow", "journey", "name")
			if name.Blank() {
				continue
			}
			flow := &Flow{Place: row.Place, Row: row, Name: name.Text, ObservedCell: row.Under("observed")}
			if id := row.Under("id"); !id.Blank() {
				flow.ID = id.Text
			} else if table.Column("id") < 0 {
				flow.ID, flow.Name = splitFlowTitle(name.Text)
			}
			flow.Observed = markOf(flow.ObservedCell.Text)
			f.Flows = append(f.Flows, flow)
		}
	}
}

func splitFlowTitle(title string) (id, name string) {
	if m := flowTitle().FindStringSubmatch(title); m != nil {
		return m[1], m[2]
	}
	return "", title
}

// linkSections gives each flow of the index its section: by name, else by id, where "F1" is "1".
func (f *Flows) linkSections() map[*Section]*Flow {
	linked := map[*Section]*Flow{}
	byID := func(id, _ string) string { return strings.TrimPrefix(strings.ToLower(id), "f") }
	byName := func(_, name string) string { return plainWords(bareName(name)) }
	byBoth := func(id, name string) string { return byID(id, "") + " " + byName("", name) }
	for _, key := range []func(id, name string) string{byBoth, byName, byID} {
		waiting := map[string]*Flow{}
		for _, flow := range slices.Backward(f.Flows) {
			if flow.Section == nil {
				waiting[key(flow.ID, flow.Name)] = flow
			}
		}
		delete(waiting, "")
		// "## 1. Flow index" is not flow 1, so the deepest headings come first.
		for level := 6; level > 1; level-- {
			for _, s := range f.Sections {
				if s.Level != level || linked[s] != nil || s.Opens("flow index", "flows", "open questions") {
					continue
				}
				if flow := waiting[key(splitFlowTitle(s.Title))]; flow != nil && flow.Section == nil {
					flow.Section, linked[s] = s, flow
				}
			}
		}
	}
	return linked
}

func (f *Flows) readLabel(flow *Flow) {
	flow.Label.Place = flow.Place
	if flow.Section == nil {
		return
	}
	for _, block := range flow.Section.Blocks {
		for _, l := range labelsOf(block) {
			if l.name == "observed" && !flow.Label.Set {
				flow.Label = l.value(f.Doc, block)
			}
		}
	}
	if flow.Observed == Unmarked {
		flow.Observed = markOf(flow.Label.Text)
	}
}

func isSequenceDiagram(block *markdown.Block) bool {
	return block.Kind == markdown.Code && (strings.HasPrefix(strings.TrimSpace(block.Text), "sequenceDiagram") ||
		strings.HasPrefix(block.Info, "mermaid") && strings.Contains(block.Text, "sequenceDiagram"))
}

func (r *Run) readDiagram(block *markdown.Block) *Diagram {
	doc := r.Flows.Doc
	d := &Diagram{Place: doc.PlaceOf(block)}
	at := 0
	for line := range strings.Lines(block.Text) {
		start := at
		at += len(line)
		line = strings.TrimRight(line, " \n")
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch strings.ToLower(keyword) {
		case "note":
			_, text, _ := strings.Cut(rest, ":")
			d.Inferred = d.Inferred || strings.Contains(text, "INFERRED") || strings.Contains(text, "DECLARED ONLY")
		case "participant", "actor", "alt", "else", "opt", "loop", "par", "and", "rect", "critical", "option", "break", "title", "box":
		default:
			m := messageLine().FindStringSubmatchIndex(line)
			if m == nil || strings.HasPrefix(keyword, "%%") {
				continue
			}
			arrow := Arrow{Place: doc.PlaceIn(block, start+m[4], start+m[5]), From: line[m[2]:m[3]], Solid: !strings.Contains(line[m[4]:m[5]], "--")}
			if m[8] >= 0 {
				arrow.Label = strings.TrimSpace(line[m[8]:m[9]])
			}
			arrow.Verb = verbIn(arrow.Label)
			d.Arrows = append(d.Arrows, arrow)
		}
	}
	if d.Arrows == nil {
		r.problem(d.Place, "the sequence diagram has no message that could be read")
	}
	return d
}

// verbIn gives the HTTP method in a label; of several, the first that writes.
func verbIn(label string) (verb string) {
	for word := range strings.FieldsFuncSeq(label, func(r rune) bool { return !token.LetterOrDigit(r) && r != '_' }) {
		switch word {
		case "POST", "PUT", "PATCH", "DELETE":
			return word
		case "GET", "HEAD", "OPTIONS":
			verb = word
		}
	}
	return verb
}
