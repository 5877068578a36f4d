package measure

import (
	"crypto/sha256"
	"io"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
)

// Knowledge is what a loop has learnt. The zero value knows nothing, and a value never changes.
type Knowledge struct {
	answers research.Answers
	lessons []lesson
	records map[versionKey]record
}

// A versionKey names a version however often it is measured, and whatever a judge or the loop adds to it.
type versionKey [sha256.Size]byte

func keyOf(m *Measurement) versionKey {
	sum := sha256.New()
	if m.Audit.Run == nil {
		for _, c := range m.claims {
			_, _ = io.WriteString(sum, c.id()+"\x00")
		}
		return versionKey(sum.Sum(nil))
	}
	for _, file := range m.Audit.Run.Model.Files {
		if file.Name != research.AnswersFile && file.Name != run.ProposalFile {
			_, _ = io.WriteString(sum, "\x00"+file.Name+"\x00")
			if file.Text != nil {
				_, _ = io.WriteString(sum, file.Text.Text)
			}
		}
	}
	return versionKey(sum.Sum(nil))
}

// A record is what a version inherits from the rounds that led to it.
type record struct {
	order    int                   // a later version has a greater one
	gone     int                   // claims that left, and stay in the denominator
	unearned map[string]int        // by claim id: how many such claims earn nothing
	planned  map[string]run.Status // plan rows that stay in the denominator
	charged  []string              // open questions that are a known defect in other words
	kept     []research.Defect     // known defects that no check sees any more
	written  map[string]*writing   // what fixers have put into files of evidence
}

// A lesson is what one round showed about the versions before it.
type lesson struct {
	before    int // the order of the round's own version
	statuses  map[string]run.Status
	located   map[string]run.Mark // by the feature's name
	observed  map[string]run.Mark // by the flow's name
	scorecard *run.Scorecard      // the figures that go with those
	confirmed []string            // open questions that a lowered grade answered
	found     []discovery
}

// A discovery is a defect that new evidence brought out in a line that was there already.
type discovery struct {
	research.Defect
	line string
}

// WithAnswers adds what a judge or a person said of any version. An answer
// that clears a defect's id also ends the charge for it in other words.
func (k Knowledge) WithAnswers(answers research.Answers) Knowledge {
	k.answers.Answers = slices.Concat(k.answers.Answers, answers.Answers)
	k.answers.Novel = slices.Concat(k.answers.Novel, answers.Novel)
	return k
}

func (k Knowledge) cleared(id string) bool {
	return slices.ContainsFunc(k.answers.Answers, func(a research.Answer) bool { return a.ID == id && a.Verdict == research.IsClear })
}

func (r record) changesScore() bool {
	return r.gone+len(r.unearned)+len(r.planned)+len(r.charged)+len(r.kept) > 0
}

func (r record) recount(claims []*claim) (gone, unearned int) {
	if len(r.unearned) == 0 {
		return r.gone, 0
	}
	seen := map[string]int{}
	for _, c := range claims {
		if id := c.id(); c.standing == held && seen[id] < r.unearned[id] {
			seen[id]++
			unearned++
		}
	}
	return r.gone, unearned
}

func (l lesson) lowers() bool {
	return len(l.statuses)+len(l.located)+len(l.observed) > 0 || l.scorecard != nil
}

func (l lesson) teaches() bool { return l.lowers() || len(l.confirmed)+len(l.found) > 0 }

// hindsight gives what the knowledge says of a version of a run, and whether it says anything.
func (k Knowledge) hindsight(m *Measurement) (research.Hindsight, bool) {
	model := m.Audit.Run.Model
	own, reviewed := k.records[m.key]
	lessons := slices.DeleteFunc(slices.Clone(k.lessons), func(l lesson) bool { return !reviewed || l.before <= own.order })
	charged, added := slices.Clone(own.charged), slices.Clone(own.kept)
	for _, l := range lessons {
		charged = append(charged, l.confirmed...)
		for _, d := range l.found {
			if file := model.File(d.Path); file != nil && file.Text != nil {
				if at := strings.Index(file.Text.Text, d.line); at >= 0 {
					d.Line = file.Text.LineAt(at)
					charged, added = append(charged, d.ID), append(added, d.Defect)
				}
			}
		}
	}
	h := research.Hindsight{Answers: k.answers}
	h.Revise = func(defects []research.Defect) []research.Defect {
		for i := range defects {
			if d := &defects[i]; d.State == research.Open && slices.Contains(charged, d.ID) {
				d.State, d.Question = research.Charged, nil
			}
		}
		for _, d := range added {
			if !k.cleared(d.ID) && !m.isReviewedClear(d.Check.Rule.ID) && !slices.ContainsFunc(defects, func(other research.Defect) bool { return other.ID == d.ID }) {
				defects = append(defects, d)
			}
		}
		return defects
	}
	if len(own.planned) > 0 || slices.ContainsFunc(lessons, lesson.lowers) {
		h.Lowered = lowered(model, own.planned, lessons)
	}
	return h, own.changesScore() || len(lessons)+len(k.answers.Answers)+len(k.answers.Novel) > 0
}
