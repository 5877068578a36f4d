// Package judge puts a run's open questions to a program, and stores the answers that count.
//
// The program is not trusted: an answer must name a question that was asked and quote the run, and it acts on a
// score only from the file of answers. Questions go in batches, each stored at once, so that a failure loses
// only its own. An agent's preset is a Command that the caller passes; none is known here by name.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/cite/act/fix"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/scoring"
	"github.com/assay-dev/assay/internal/sys/jsonopt"
	"github.com/assay-dev/assay/internal/sys/proc"
	"github.com/assay-dev/assay/internal/sys/temp"
	"github.com/assay-dev/assay/internal/wording"
)

// DefaultTimeout is how long one call may take.
const DefaultTimeout = 5 * time.Minute

// maxText bounds a reason or a message, in code points, and maxQuote a quotation, in bytes.
const (
	maxText  = 500
	maxQuote = 4000
)

// A Judge is a program that reads a prompt and writes JSON.
type Judge struct {
	Command
	Timeout time.Duration // for each call; zero means DefaultTimeout
}

// Consult asks about every open question and unanswered review of a run, and stores what counts after
// each call. What the judge gets wrong is in the outcome; an error means that
// answers could not be stored.
func (j Judge) Consult(ctx context.Context, scored *scoring.Run) (*scoring.Judged, error) {
	questions := scored.ForJudge()
	h := hearing{Judged: &scoring.Judged{Open: len(questions), Problems: []string{}}, run: scored, quotes: research.NewQuotes(scored.Model), novel: map[string]bool{}}
	for _, d := range scored.Defects {
		h.novel[d.ID] = true
	}
	file := scored.AnswersFile
	if len(questions) > 0 && scored.Answers.Unreadable != nil {
		return nil, fmt.Errorf("%s cannot take new answers until it is corrected: %s", file.Path, scored.Mask(scored.Answers.Unreadable.Error()))
	}
	for _, batch := range batches(questions, sizeOf) {
		output, err := j.call(ctx, instructions, batch)
		if err != nil {
			// One that failed or hung would only do so again.
			h.problem("the judge " + err.Error())
			break
		}
		answers := h.accept(batch, output)
		if len(answers.Answers)+len(answers.Novel) == 0 {
			continue
		}
		if file.File, err = store(file, answers); err != nil {
			return nil, fmt.Errorf("the answers were not stored in %s: %w", file.Path, err)
		}
	}
	return h.Judged, nil
}

func (j Judge) call(ctx context.Context, instructions string, questions any) ([]byte, error) {
	stdin, err := prompt(instructions, questions)
	if err != nil {
		return nil, fmt.Errorf("could not start: %w", err)
	}
	command := proc.Command{Args: j.Args, Env: append([]string{Marker}, j.Env...), Stdin: stdin, Timeout: cmp.Or(j.Timeout, DefaultTimeout)}
	if j.Isolated {
		dir, remove, err := temp.Folder()
		if err != nil {
			return nil, fmt.Errorf("could not start: %w", err)
		}
		defer remove()
		command.Dir = dir
	}
	switch r := proc.Run(ctx, command); {
	case r.Ending == proc.TimedOut:
		return nil, fmt.Errorf("did not answer within %s", command.Timeout)
	case !r.OK():
		return nil, errors.New(r.String() + lastLine(r))
	case r.Stdout.Truncated:
		return nil, fmt.Errorf("wrote more than %d bytes", proc.DefaultMaxOutput)
	default:
		return r.Stdout.Bytes, nil
	}
}

// lastLine is most likely why a command failed. Some agents write that to stdout.
func lastLine(r proc.Result) string {
	text := cmp.Or(strings.TrimSpace(string(r.Stderr.Bytes)), strings.TrimSpace(string(r.Stdout.Bytes)))
	if text == "" {
		return ""
	}
	return ": " + text[strings.LastIndexByte(text, '\n')+1:]
}

func store(file check.Editable, answers research.Answers) (*tree.File, error) {
	before := file.Text()
	appendix, err := answers.Appendix(before)
	if err != nil {
		return nil, err
	}
	if fault := research.ParseAnswers(before + appendix).Unreadable; fault != nil {
		return nil, fmt.Errorf("write its entries as [[answer]] and [[novel]] tables: %w", fault)
	}
	return fix.Save(file, []tree.Edit{{Start: len(before), End: len(before), New: appendix}})
}

// A hearing sifts a judge's replies about one run.
type hearing struct {
	*scoring.Judged
	run    *scoring.Run
	quotes *research.Quotes
	novel  map[string]bool // the ids that are taken
}

func (h *hearing) problem(text string) {
	if text = h.oneLine(text); !slices.Contains(h.Problems, text) {
		h.Problems = append(h.Problems, text)
	}
}

func (h *hearing) oneLine(text string) string {
	return wording.Clip(wording.OneLine(h.run.Mask(text)), maxText)
}

func (h *hearing) accept(asked []research.OpenQuestion, output []byte) (answers research.Answers) {
	r, err := parseReply(output)
	if err != nil {
		h.problem("the judge " + err.Error())
	}
	var found []research.Novel
	for _, raw := range r.Answers {
		a, q, fault := h.answer(asked, raw)
		if fault == "" && q.Review && a.Verdict == research.IsDefect {
			found = append(found, h.foundIn(q, a))
		}
		switch {
		case fault != "":
			h.Discarded++
			h.problem("an answer was discarded: " + fault)
		case a.Verdict == "unsure":
			h.Unsure++
		case !slices.ContainsFunc(answers.Answers, func(other research.Answer) bool { return other.ID == a.ID }):
			h.Answered++
			answers.Answers = append(answers.Answers, a)
		}
	}
	for _, raw := range r.Novel {
		switch n, fault := h.novelDefect(raw); {
		case fault != "":
			h.Discarded++
			h.problem("a novel defect was discarded: " + fault)
		case !h.novel[n.ID()]:
			h.novel[n.ID()] = true
			h.Novel++
			answers.Novel = append(answers.Novel, n)
		}
	}
	// These come last, since an entry of "novel" for the same words has the judge's own severity.
	for _, n := range found {
		if !h.novel[n.ID()] {
			h.novel[n.ID()] = true
			answers.Novel = append(answers.Novel, n)
		}
	}
	return answers
}

// foundIn ties what a review found to its quotation, so that an edit elsewhere in the files does not end the charge.
func (h *hearing) foundIn(q research.OpenQuestion, a research.Answer) research.Novel {
	n := research.Novel{Rule: q.Rule, Path: q.Holder(a.Quote, h.quotes), Quote: a.Quote, Message: cmp.Or(a.Reason, q.Defect), Route: a.Route, By: research.ByJudge}
	if q.Rule == research.NovelRule {
		n.Rule, n.Severity = "", research.Med
	}
	return n
}

const wrongShape = "it is not an object of strings"

func (h *hearing) answer(asked []research.OpenQuestion, raw jsontext.Value) (a research.Answer, q research.OpenQuestion, fault string) {
	var r replyAnswer
	if json.Unmarshal(raw, &r, jsonopt.Classic) != nil {
		return a, q, wrongShape
	}
	at := slices.IndexFunc(asked, func(q research.OpenQuestion) bool { return q.ID == r.ID })
	if at < 0 {
		return a, q, "its id is not that of a question"
	}
	q = asked[at]
	a = research.Answer{ID: r.ID, About: q.Rule + " in " + q.Path, Verdict: research.Verdict(strings.ToLower(r.Verdict)),
		Quote: r.Quote, Reason: h.oneLine(r.Reason), Route: research.Route(r.Route), By: research.ByJudge}
	if a.Verdict == "unsure" {
		return a, q, ""
	}
	if a.Verdict == "" {
		return a, q, "it has no verdict"
	}
	if fault = cmp.Or(h.unfit(a.Quote), a.Fault(h.quotes)); fault == "" && q.Review && q.Holder(a.Quote, h.quotes) == "" {
		fault = "its quote is not in the files that it was asked about"
	}
	return a, q, fault
}

func (h *hearing) novelDefect(raw jsontext.Value) (n research.Novel, fault string) {
	var r replyNovel
	if json.Unmarshal(raw, &r, jsonopt.Classic) != nil {
		return n, wrongShape
	}
	n = research.Novel{Path: r.Path, Quote: r.Quote, Message: h.oneLine(r.Message), Mode: research.Mode(strings.ToLower(r.Mode)),
		Severity: research.Severity(strings.ToLower(r.Severity)), Route: research.Route(r.Route), By: research.ByJudge}
	return n, cmp.Or(h.unfit(n.Quote), n.Fault(h.quotes))
}

// unfit says why a quotation may not be stored, or "". A judge with tools can read what the prompt hid.
func (h *hearing) unfit(quote string) string {
	switch {
	case len(quote) > maxQuote:
		return "its quote is too long"
	case h.run.Mask(quote) != quote:
		return "its quote holds a secret"
	}
	return ""
}
