package memory

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/memory/memlog"
	"github.com/assay-dev/assay/internal/read/transcript"
)

// RuleResultWithoutCall is the one rule that only transcripts have.
var RuleResultWithoutCall = finding.Rule{
	ID: "mem/result-without-call", Severity: finding.Error,
	Title: "A transcript holds a tool's result and not the call",
	Why:   "Nothing says which tool gave the result or what it was asked, so the result cannot serve as evidence.",
	Fix:   "Use the whole transcript. One that was cut or edited may have lost the call.",
}

const adviceMidSession = "the file starts in the middle of a session: verify it joined to the part before"

// CallData is the data of a finding about a tool call. SHA is the record's uuid, if it has one.
type CallData struct {
	Data
	Call string `json:"call"`
}

// A transcriptCheck gives a session's tree to a Graph, and joins calls and results itself.
type transcriptCheck struct {
	graph      *Graph
	path       string
	calls      map[string]bool
	results    int
	unanswered []toolResult // those whose call had not been read yet
	firstLine  int          // of the first record with a uuid
	notes      []string
}

type toolResult struct {
	line         int
	record, call string
}

// CheckTranscript checks that the records of a session have their parents, form no cycle,
// and hold a call for each tool result. It hands each record to watch, so that one reading serves other checks.
func CheckTranscript(input io.Reader, options Options, watch func(*transcript.Record)) (Result, error) {
	options.Content, options.Provenance, options.LinksOnly = false, false, "a transcript has no levels or gates"
	c := transcriptCheck{graph: NewGraph(options), path: options.Path, calls: map[string]bool{}}
	for records := transcript.NewReader(input); ; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Result{}, err
		}
		c.add(&record)
		watch(&record)
	}
	if c.graph.records.Total() == 0 {
		return Result{}, ErrEmpty
	}
	return c.finish(), nil
}

func (c *transcriptCheck) add(record *transcript.Record) {
	if record.Unfinished {
		c.notes = append(c.notes, fmt.Sprintf("line %d is unfinished, as it is while an agent writes, and was not checked", record.Line))
		return
	}
	if record.Problem != "" {
		c.graph.Bad(record.Line, nil, errors.New(safe(record.Problem)))
	}
	// A damaged record keeps its place in the tree, so that its child is not blamed too.
	node := memlog.Record{Kind: memlog.Other}
	if record.ID != "" {
		node = memlog.Record{Kind: memlog.Memory, Level: 1, SHA: []byte(record.ID)}
		if record.Parent != "" && !record.Loose {
			node.Parents = [][]byte{[]byte(record.Parent)}
		}
		if c.firstLine == 0 {
			c.firstLine = record.Line
		}
	}
	if record.ID != "" || record.Problem == "" {
		c.graph.Add(record.Line, &node)
	}
	for _, part := range record.Parts {
		switch part.Kind {
		case transcript.ToolCall:
			c.calls[part.CallID] = part.CallID != ""
		case transcript.ToolResult:
			if c.results++; !c.calls[part.CallID] {
				c.unanswered = append(c.unanswered, toolResult{record.Line, record.ID, part.CallID})
			}
		default:
		}
	}
}

func (c *transcriptCheck) finish() Result {
	result := c.graph.Finish()
	for i := range result.Findings {
		c.reword(&result.Findings[i])
	}
	outcome := Outcome{Rule: RuleResultWithoutCall.ID, Status: Held}
	if c.results == 0 {
		outcome.Status, outcome.Reason = NotApplicable, "there is no tool result"
	}
	for _, r := range c.unanswered {
		if c.calls[r.call] {
			continue
		}
		f := RuleResultWithoutCall.At(c.path, r.line, fmt.Sprintf("the tool result answers call %q, which is not in the transcript", short(r.call)))
		f.Subject, f.Data = safe(r.record)+" "+safe(r.call), CallData{Data{SHA: safe(r.record), Source: SourceLog}, safe(r.call)}
		if r.line == c.firstLine {
			f.Advice = adviceMidSession
		}
		result.Findings = append(result.Findings, f)
		outcome.Status = Failed
		outcome.Findings++
	}
	finding.Sort(result.Findings)

	source := result.Summary.Sources[0]
	source.Records = Records{Other: source.Records.Total()}
	source.Notes = append(source.Notes, c.notes...)
	source.Checks = append(slices.DeleteFunc(source.Checks, func(o Outcome) bool {
		return o.Rule != RuleDanglingParent.ID && o.Rule != RuleCycle.ID && o.Rule != RuleBadRecord.ID
	}), outcome)
	result.Summary = summarise([]SourceSummary{source})
	return result
}

// reword speaks of a transcript's records, which the graph took for L1 memories.
func (c *transcriptCheck) reword(f *finding.Finding) {
	DropLevel(f)
	switch data := f.Data.(type) {
	case EdgeData:
		if f.Rule == RuleDanglingParent.ID {
			f.Message = fmt.Sprintf("the record's parent %s is not in the transcript", brief(data.Parent))
			if f.Line == c.firstLine {
				f.Advice = adviceMidSession
			}
		}
	case CycleData:
		f.Message = fmt.Sprintf("record %s is its own ancestor, in a cycle of %d records", brief(data.SHA), data.Size)
	}
}
