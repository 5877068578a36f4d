package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/memo"
)

// Why lines of a transcript are no evidence.
var (
	ErrModelWords = errors.New("a model's own words are not evidence: cite the tool result that they rest on")
	ErrNoResult   = errors.New("only a tool result or the user's words in a transcript are evidence")
)

// Evidence is what tools observed, or what the user said.
type Evidence struct {
	Text     string // the results' output, joined by line ends
	From, To int    // the lines of the first result and the last
	CallID   string // of the first result; empty for the user's words
}

// A cited is a tool result in the lines that were asked for.
type cited struct {
	Part
	line int
}

// ResultAt returns the tool results on lines from to to, counted from 1. The lines
// may also hold calls, a user's words and bookkeeping, which are left out. With no result it gives the user's
// words. If the lines hold a model's words the error matches ErrModelWords, and if nothing to give, ErrNoResult.
func ResultAt(r io.Reader, from, to int) (Evidence, error) {
	if from < 1 || to < from {
		return Evidence{}, fmt.Errorf("%w: name its line, as in FILE:12", ErrNoResult)
	}
	records := NewReader(r)
	var results []cited
	var said Evidence
	unjoined := func(c cited) bool { return records.tools[c.CallID] == "" }
	call := 0
	for {
		record, err := records.Next()
		// A call is at times written after its result.
		if errors.Is(err, io.EOF) || err == nil && record.Line > to && !slices.ContainsFunc(results, unjoined) {
			break
		}
		if err != nil {
			return Evidence{}, err
		}
		if record.Line < from || record.Line > to {
			continue
		}
		if record.Problem != "" {
			return Evidence{}, fmt.Errorf("line %d is unreadable: %s", record.Line, record.Problem)
		}
		for _, part := range record.Parts {
			switch {
			case part.Kind == ToolResult:
				results = append(results, cited{part, record.Line})
			case part.Kind == ToolCall:
				call = record.Line
			case part.ModelWords != "" && (part.Kind != Text || strings.TrimSpace(part.Text) != ""):
				return Evidence{}, refusal(record.Line, part)
			case part.Kind == Text && record.Role == User && !record.Delegated && record.Relayed == "":
				said.add(record.Line, part.Text)
			}
		}
	}
	switch {
	case to > records.at.Line:
		return Evidence{}, fmt.Errorf("line %d is past the transcript's last line, %d", to, records.at.Line)
	case len(results) == 0 && call > 0:
		return Evidence{}, refusal(call, Part{ModelWords: wordsCall})
	case len(results) == 0 && said.Text != "":
		return said, nil
	case len(results) == 0:
		return Evidence{}, fmt.Errorf("the cited lines hold no tool result, and %w", ErrNoResult)
	}
	return join(results, records.tools)
}

// reminder is what a program adds to a user's message. It may hold a model's memories.
var reminder = memo.Regexp(`(?s)<system-reminder>.*?(?:</system-reminder>|$)`)

func (e *Evidence) add(line int, text string) {
	if text = strings.TrimSpace(reminder().ReplaceAllString(text, "")); text != "" && !Injected(text) {
		e.Text, e.From, e.To = strings.TrimPrefix(e.Text+"\n"+text, "\n"), cmp.Or(e.From, line), line
	}
}

func refusal(line int, part Part) error {
	return fmt.Errorf("line %d holds %s, and %w", line, part.ModelWords, ErrModelWords)
}

func join(results []cited, tools map[string]string) (Evidence, error) {
	texts := make([]string, len(results))
	for i, result := range results {
		result.attribute(tools[result.CallID])
		if result.Tool == "" {
			return Evidence{}, fmt.Errorf("the result on line %d has no call, so a model may have written it, and %w", result.line, ErrModelWords)
		}
		// A digest of one page is all of it that the agent was given.
		if result.ModelWords != "" && result.ModelWords != wordsPage {
			return Evidence{}, refusal(result.line, result.Part)
		}
		texts[i] = result.Text
	}
	return Evidence{strings.Join(texts, "\n"), results[0].line, results[len(results)-1].line, results[0].CallID}, nil
}
