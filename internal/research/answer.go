package research

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-dev/assay/internal/config/tomltext"
)

// AnswersFile holds the judgements about a run, in the run's folder.
const AnswersFile = "assay-answers.toml"

const answersVersion = 1

// answersHeader starts a new answers file.
const answersHeader = `# Answers to the open questions of "assay score". Edit them freely, and keep this file with the run.
# An entry without by = "judge" is a person's, and overrules a judge's.
version = 1
`

// A Verdict answers a question.
type Verdict string

// The verdicts.
const (
	IsDefect Verdict = "defect"
	IsClear  Verdict = "clear"
)

// ByJudge marks what a judge wrote. Any other author is a person.
const ByJudge = "judge"

// An Answer settles a question, reroutes a defect, or both.
type Answer struct {
	ID      string  `toml:"id"`
	About   string  `toml:"about,omitempty"` // the rule and file, for the reader only
	Verdict Verdict `toml:"verdict,omitempty"`
	Quote   string  `toml:"quote,omitempty"`
	Reason  string  `toml:"reason,omitempty"`
	Route   Route   `toml:"route,omitempty"`
	By      string  `toml:"by,omitempty"`
	Line    int     `toml:"-"`
}

// A Novel is a defect that code did not point at.
type Novel struct {
	Rule     string   `toml:"rule,omitempty"` // of the checklist's defect that it is, if any
	Path     string   `toml:"path"`           // from the run's folder
	Quote    string   `toml:"quote"`
	Message  string   `toml:"message"`
	Mode     Mode     `toml:"mode,omitempty"`
	Severity Severity `toml:"severity,omitempty"`
	Route    Route    `toml:"route,omitempty"`
	By       string   `toml:"by,omitempty"`
	Line     int      `toml:"-"`
}

// Answers are what judges and people have said of a run.
type Answers struct {
	Answers []Answer `toml:"answer,omitempty"`
	Novel   []Novel  `toml:"novel,omitempty"`
	// Unreadable is why the file gave no answers.
	Unreadable *AnswersError `toml:"-"`
}

// An AnswersError is a fault that spoils the whole answers file.
type AnswersError struct {
	Line  int
	Cause string
}

func (e *AnswersError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ParseAnswers reads the text of an answers file. Its entries are checked when they are used.
func ParseAnswers(text string) Answers {
	var file struct {
		Version int `toml:"version"`
		Answers
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	switch {
	case file.Version > answersVersion:
		return Answers{Unreadable: &AnswersError{1, fmt.Sprintf("version %d needs a newer assay", file.Version)}}
	case err != nil:
		return Answers{Unreadable: answersError(text, err)}
	case file.Version != answersVersion && strings.TrimSpace(text) != "":
		return Answers{Unreadable: &AnswersError{1, "it must start with version = 1"}}
	}
	number, answers, novel := 0, file.Answers.Answers, file.Novel
	for line := range strings.Lines(text) {
		number++
		switch line = strings.TrimSpace(line); {
		case len(answers) > 0 && strings.HasPrefix(line, "[[answer]]"):
			answers[0].Line, answers = number, answers[1:]
		case len(novel) > 0 && strings.HasPrefix(line, "[[novel]]"):
			novel[0].Line, novel = number, novel[1:]
		}
	}
	return file.Answers
}

func answersError(text string, err error) *AnswersError {
	if unknown := tomltext.UnknownKeys(err); unknown != nil {
		return &AnswersError{unknown[0].Line, "unknown key " + unknown[0].Name()}
	}
	fault := tomltext.Explain(text, err)
	return &AnswersError{fault.Line, fault.Cause}
}

// Appendix gives the text that adds a's entries to a file that holds before,
// so that what people wrote there stays as it is.
func (a Answers) Appendix(before string) (string, error) {
	entries, err := toml.Marshal(a)
	switch {
	case strings.TrimSpace(before) == "":
		return answersHeader + "\n" + string(entries), err
	case !strings.HasSuffix(before, "\n"):
		return "\n\n" + string(entries), err
	}
	return "\n" + string(entries), err
}

// Fault says why an answer cannot count, or "".
func (a Answer) Fault(quotes *Quotes) string {
	switch {
	case a.ID == "":
		return "it has no id"
	case a.Verdict == "" && a.Route == "":
		return "it has neither a verdict nor a route"
	case a.Verdict != "" && a.Verdict != IsDefect && a.Verdict != IsClear:
		return "its verdict is neither defect nor clear"
	case a.Verdict == "" && a.By != ByJudge:
		return routeFault(a.Route)
	}
	if fault := routeFault(a.Route); fault != "" {
		return fault
	}
	return quotes.fault(a.Quote, "")
}

// Fault says why a novel defect cannot count, or "".
func (n Novel) Fault(quotes *Quotes) string {
	switch {
	case n.Path == "" || strings.TrimSpace(n.Message) == "":
		return "it needs a path and a message"
	case n.Rule != "" && reviewOf(n.Rule).Reads == nil:
		return "its rule is not one that needs judgement"
	case n.rule() == NovelRule && n.Severity.Weight() == 0:
		return "its severity is not high, med or low"
	case n.Mode == SelfReport || n.Mode != "" && !slices.Contains(Modes(), n.Mode):
		return "its mode is not discovery, ingestion, evaluation, cartography or cross-cutting"
	}
	if fault := routeFault(n.Route); fault != "" {
		return fault
	}
	return quotes.fault(n.Quote, n.Path)
}

// ID names a novel defect by what it points at, so that it is charged once however it is worded.
func (n Novel) ID() string { return answerDigest(n.rule(), n.Path, n.Quote) }

func (n Novel) rule() string { return cmp.Or(n.Rule, NovelRule) }

func routeFault(route Route) string {
	if slices.Contains([]Route{"", WithinRun, Harness, Both}, route) {
		return ""
	}
	return "its route is not within-run, harness or both"
}
