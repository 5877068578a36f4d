package research

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/research/run"
)

// A review is how a judge assesses a check that code cannot rule out, when code has found no candidate.
// It is no open question: nothing is suspected, so it is no finding and does not lower the lowest score.
type review struct {
	Ask   string // yes means that the defect is there
	Reads func(*run.Run) []finding.Excerpt
}

// reviewLimit is the most bytes of a run in one question.
const reviewLimit = 24 << 10

func reviewOf(rule string) review {
	switch rule {
	case "run/count-as-ceiling":
		return review{"Does the plan or a summary take a count or list that another source declared as all there is, instead of as a minimum?",
			func(r *run.Run) []finding.Excerpt { return quoteFiles(r, append(summaryNames(r), run.PlanFile)...) }}
	case "run/scope-verdict":
		return review{"Is the scope verdict wrong: is the target a suite, a building block, ambiguous or harmful to study, against what the verdict says?",
			func(r *run.Run) []finding.Excerpt { return quoteFiles(r, run.ScopeFile, run.ReadmeFile) }}
	case "run/absence-contradicts":
		return review{"Does one summary say that the product lacks something that another summary shows, with no check by a second method on record?",
			func(r *run.Run) []finding.Excerpt { return quoteFiles(r, summaryNames(r)...) }}
	case "run/inference-over-observation":
		return review{"Does a claim side with an inference or a description against a direct observation?",
			func(r *run.Run) []finding.Excerpt { return quoteFiles(r, run.RollupFiles()...) }}
	case "run/unreachable-misfiled":
		return review{"Is a surface filed as deeper-than-looked although it appears only after a state change (a deploy, a connection, an upgrade, a first run)?",
			func(r *run.Run) []finding.Excerpt { return quoteFiles(r, run.CoverageFile) }}
	case NovelRule:
		return review{"Do these reports have a defect that would mislead a reader, such as claims that contradict each other or a conclusion that its own evidence does not support?",
			func(r *run.Run) []finding.Excerpt {
				return quoteFiles(r, append(run.RollupFiles(), run.MapFile, run.FlowsFile, run.CoverageFile)...)
			}}
	}
	return review{}
}

// awaitsJudge is the assessment of a check with a review, in which code found no candidate.
func awaitsJudge(reason string) Assessment {
	return Assessment{Outcome: NotAssessed, Reason: reason, Reviewable: true}
}

func summaryNames(r *run.Run) (names []string) {
	for _, d := range summarised(r) {
		names = append(names, d.Summary.Name)
	}
	return names
}

// quoteFiles gives files whole, cut at line ends into excerpts that each fit a question.
func quoteFiles(r *run.Run, names ...string) (excerpts []finding.Excerpt) {
	for _, name := range names {
		file := r.File(name)
		if file == nil || file.Text == nil || file.Empty {
			continue
		}
		text, start, end := file.Text.Text, 0, 0
		cut := func() {
			excerpts, start = append(excerpts, finding.Excerpt{Path: name, Line: file.Text.LineAt(start), Text: text[start:end]}), end
		}
		for line := range strings.Lines(text) {
			if end > start && end-start+len(line) > reviewLimit {
				cut()
			}
			end += len(line)
		}
		cut()
	}
	return excerpts
}

// reviewQuestions gives the questions that together cover what a check reads.
func (in *Input) reviewQuestions(result Result) (questions []OpenQuestion) {
	if !result.Reviewable {
		return nil
	}
	rule, size := result.Check.Rule, 0
	asked := reviewOf(rule.ID)
	for _, excerpt := range asked.Reads(in.Run) {
		if size += len(excerpt.Text); questions == nil || size > reviewLimit {
			size = len(excerpt.Text)
			questions = append(questions, OpenQuestion{Rule: rule.ID, Defect: rule.Title, Route: result.Check.Route, Path: excerpt.Path, Line: excerpt.Line,
				Found: "code found no candidate, and cannot rule the defect out", Review: true, Question: Question{Ask: asked.Ask}})
		}
		excerpt.Text = in.Mask().Apply(excerpt.Text)
		last := &questions[len(questions)-1]
		last.Excerpts = append(last.Excerpts, excerpt)
	}
	for i, q := range questions {
		texts := []string{"review"}
		for _, excerpt := range q.Excerpts {
			texts = append(texts, excerpt.Text)
		}
		questions[i].ID = answerDigest(q.Rule, q.Path, texts...)
	}
	return questions
}

// Unreviewed gives the questions of every review that no stored answer settles.
func (in *Input) Unreviewed(answers Answers) (questions []OpenQuestion) {
	quotes := NewQuotes(in.Run)
	for _, result := range in.results {
		for _, q := range in.reviewQuestions(result) {
			if !slices.ContainsFunc(answers.Answers, func(a Answer) bool { return a.settles(q, quotes) }) {
				questions = append(questions, q)
			}
		}
	}
	return questions
}

// reviewed gives the rules whose review is answered in full, and the ids of all reviews.
func (in *Input) reviewed(results []Result, answers Answers) (rules, ids map[string]bool) {
	if len(answers.Answers) == 0 {
		return nil, nil
	}
	rules, ids = map[string]bool{}, map[string]bool{}
	quotes := NewQuotes(in.Run)
	for _, result := range results {
		questions := in.reviewQuestions(result)
		rules[result.Check.Rule.ID] = len(questions) > 0
		for _, q := range questions {
			ids[q.ID] = true
			if !slices.ContainsFunc(answers.Answers, func(a Answer) bool { return a.settles(q, quotes) }) {
				rules[q.Rule] = false
			}
		}
	}
	return rules, ids
}

func (a Answer) settles(q OpenQuestion, quotes *Quotes) bool {
	return a.ID == q.ID && a.Verdict != "" && a.Fault(quotes) == "" && q.Holder(a.Quote, quotes) != ""
}

// Holder names the file of the question that holds a quotation, or gives "".
func (q OpenQuestion) Holder(quote string, quotes *Quotes) string {
	for _, excerpt := range q.Excerpts {
		if quotes.line(quote, excerpt.Path) > 0 {
			return excerpt.Path
		}
	}
	return ""
}
