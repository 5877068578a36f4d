package research

import (
	"strings"
	"testing"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/research/run"
)

func answerRun(t *testing.T) *run.Run {
	r := &run.Run{Dir: "runs/a"}
	for _, f := range [][2]string{{"a.md", "# A\n\n> The **exports** run\n> every night.\n"}, {run.ProposalFile, "only in the proposal"}} {
		file, err := tree.Decode(r.Path(f[0]), []byte(f[1]))
		if err != nil {
			t.Fatal(err)
		}
		r.Files = append(r.Files, &run.File{Path: file.Path, Name: f[0], Text: file})
	}
	return r
}

func TestAnswersSettleQuestions(t *testing.T) {
	r, check := answerRun(t), Check{Rule: finding.Rule{ID: "run/x"}, Severity: Med, Route: WithinRun}
	decided := Hit{Path: "runs/a/a.md", Subject: "decided"}
	asked := Hit{Path: "runs/a/a.md", Subject: "asked", Question: &Question{Excerpts: []finding.Excerpt{{Text: "exports run"}}}}
	entry := func(hit Hit, rest string) string {
		return "[[answer]]\nid = '" + hitID("run/x", hit.from(r)) + "'\n" + strings.ReplaceAll(rest, "; ", "\n") + "\n"
	}
	const quote = "quote = 'exports run every night'; "
	for _, c := range []struct {
		name    string
		hit     Hit
		text    string
		state   State
		route   Route
		ignored string
	}{
		{"none", asked, "", Open, WithinRun, ""},
		{"judge", asked, entry(asked, quote+"verdict = 'defect'; route = 'both'; by = 'judge'"), Charged, Both, ""},
		{"a person first", asked, entry(asked, quote+"verdict = 'clear'") + entry(asked, quote+"verdict = 'defect'; by = 'judge'"), Dismissed, WithinRun, ""},
		{"masked quote", asked, entry(asked, "quote = 'The <redacted> every night…'; verdict = 'clear'"), Dismissed, WithinRun, ""},
		{"only a mask", asked, entry(asked, "quote = '<redacted>'; verdict = 'clear'"), Open, WithinRun, "quotes nothing"},
		{"invented quote", asked, entry(asked, "quote = 'exports run every week'; verdict = 'clear'"), Open, WithinRun, "not in the run"},
		{"quote of the proposal", asked, entry(asked, "quote = 'only in the proposal'; verdict = 'clear'"), Open, WithinRun, "not in the run"},
		{"trivial quote", asked, entry(asked, "quote = 'run'; verdict = 'clear'"), Open, WithinRun, "too short"},
		{"bad verdict", asked, entry(asked, quote+"verdict = 'maybe'"), Open, WithinRun, "verdict"},
		{"another question", asked, entry(decided, quote+"verdict = 'clear'"), Open, WithinRun, "matches no question"},
		{"rerouted", decided, entry(decided, "route = 'harness'"), Charged, Harness, ""},
		{"code stands", decided, entry(decided, quote+"verdict = 'clear'"), Charged, WithinRun, "code decided"},
		{"misspelt key", asked, entry(asked, "verdit = 'clear'"), Open, WithinRun, "unknown key answer.verdit"},
	} {
		results := []Result{{check, Assessment{Hits: []Hit{c.hit}}}}
		defects, ignored := settle(r, results, ParseAnswers("version = 1\n"+c.text), nil)
		message := ""
		if len(ignored) > 0 {
			message = ignored[0].Message
		}
		if d := defects[0]; d.State != c.state || d.Check.Route != c.route || !strings.Contains(message, c.ignored) || (message == "") != (c.ignored == "") {
			t.Errorf("%s: %s, %s, %q", c.name, d.State, d.Check.Route, message)
		}
	}
}

func TestNovelDefectsRoundTripAndCanBeOverruled(t *testing.T) {
	novel := Novel{Path: "a.md", Quote: "every night", Message: "a \"quoted\"\n[[answer]] word", Severity: High, By: ByJudge}
	text, err := Answers{Novel: []Novel{novel, novel}}.Appendix("")
	if err != nil {
		t.Fatal(err)
	}
	results := []Result{{Check: Check{Rule: finding.Rule{ID: NovelRule}}}}
	defects, ignored := settle(answerRun(t), results, ParseAnswers(text), nil)
	if len(defects) != 1 || len(ignored) != 0 || defects[0].Line != 4 || defects[0].State != Charged || defects[0].Check.Severity != High {
		t.Fatalf("%+v, %+v", defects, ignored)
	}
	more, _ := Answers{Answers: []Answer{{ID: novel.ID(), Verdict: IsClear, Quote: novel.Quote}}}.Appendix(text)
	if defects, _ = settle(answerRun(t), results, ParseAnswers(text+more), nil); defects[0].State != Dismissed {
		t.Errorf("the defect is %s", defects[0].State)
	}
}

// Stored answers are keyed by this digest.
func TestAnswerDigestIsFixed(t *testing.T) {
	if got := answerDigest("run/x", "a.md", "one\r\n> two"); got != "3b4ca1b570d3ba52" || got != answerDigest("run/x", "a.md", "one two") {
		t.Errorf("the digest is %s", got)
	}
}
