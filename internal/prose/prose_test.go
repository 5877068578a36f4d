package prose_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay-dev/assay/internal/prose"
)

// read reads a sentence in which each @ stands for a piece of code.
func read(sentence string) prose.Reading {
	return prose.Read(strings.ReplaceAll(sentence, "@", string(prose.Thing)))
}

const asserts prose.Mood = 0

type moods = []prose.Mood

func TestMoodOfEachThing(t *testing.T) {
	for reach, examples := range map[string]map[string]moods{
		"none": {
			"@ calls @.":               {asserts, asserts},
			"The notes are kept in @.": {asserts},
		},
		"order": {
			"Add @ to @.":                   {prose.Proposes, prose.Proposes},
			"Then also add @.":              {prose.Proposes},
			"2. Rename @.":                  {prose.Proposes},
			"In @, add @.":                  {prose.Proposes, prose.Proposes},
			"Add a helper: @.":              {prose.Proposes},
			"Add @, because @ is slow.":     {prose.Proposes, asserts},
			"Use @ for dates.":              {prose.Advises},
			"The handlers add @ to @.":      {asserts, asserts},
			"Update requests are sent to @": {asserts},
		},
		"order or noun": {
			"Write a test for @.":            {prose.Proposes},
			"Write @.":                       {prose.Proposes},
			"Write errors are handled by @.": {asserts},
			"Change detection lives in @.":   {asserts},
		},
		"clause": {
			"@ should call @.":                     {prose.Proposes, prose.Proposes},
			"@ should wait, but @ returns at once": {prose.Proposes, asserts},
			"I considered adding @, but @ has it":  {prose.Supposes, asserts},
			"@ is considered stable by @":          {asserts, asserts},
			"@ is here; @ might follow.":           {asserts, prose.Supposes},
			"@ will call @.":                       {prose.Predicts, prose.Predicts},
			"Previously @ held the lock.":          {prose.Recalls},
			"Does @ call @?":                       {prose.Supposes, prose.Supposes},
			"@ comes with the standard library.":   {prose.Disowns},
			"@ is generated.":                      {prose.Yields},
			"@ 不存在":                                {prose.Denies},
		},
		"onward": {
			"@ takes a verb, for example @ or @.": {asserts, prose.Illustrates, prose.Illustrates},
			"@ reads a name (e.g. @) from @.":     {asserts, prose.Illustrates, asserts},
			"@ may call @.":                       {asserts, prose.Supposes},
			"If @ fails, @ runs.":                 {prose.Conditions, asserts},
		},
		"object": {
			"@ runs with no delay.":        {asserts},
			"@ runs with no delay, in @.":  {asserts, asserts},
			"@ has no @.":                  {asserts, prose.Denies},
			"@ has no @, @ or @.":          {asserts, prose.Denies, prose.Denies, prose.Denies},
			"@ doesn’t call @.":            {asserts, prose.Denies},
			"It uses @ instead of @ in @.": {asserts, prose.Denies, asserts},
			"@ has no cache and reads @.":  {asserts, asserts},
			"Without @, @ fails.":          {prose.Denies, asserts},
			"@ is called by @.":            {asserts, prose.Likens | prose.Yields},
			"@ mirrors @.":                 {asserts, prose.Likens},
			"@ writes @.":                  {asserts, prose.Yields},
			"@ waits roughly @.":           {asserts, prose.Estimates},
			"@ gets a new @.":              {asserts, prose.Proposes},
		},
		"subject": {
			"@ does not exist.":              {prose.Denies},
			"@ and @ are missing.":           {prose.Denies, prose.Denies},
			"@ is here, but @ is gone.":      {asserts, prose.Denies},
			"@ is gone, so @ does the work.": {prose.Denies, asserts},
		},
		"verb": {
			"@ is replaced by @.":        {prose.Recalls, asserts},
			"@ replaced @.":              {asserts, prose.Recalls},
			"It went from @ to @.":       {prose.Recalls, asserts},
			"@ fed @, which was removed": {asserts, prose.Recalls},
		},
		"title": {
			"Proposal: @ in @":                  {prose.Proposes, prose.Proposes},
			"The proposal form is drawn by @.":  {asserts},
			"The solution to slow starts is: @": {asserts},
		},
		"alone": {
			"Before: @":       {prose.Recalls},
			"Chat history: @": {asserts},
			"@ (new)":         {prose.Proposes},
			"@ | removed":     {prose.Recalls},
			"@ | no":          {asserts},
		},
	} {
		t.Run(reach, func(t *testing.T) {
			for sentence, want := range examples {
				var got moods
				for _, w := range read(sentence).Words {
					if w.Text == "" {
						got = append(got, w.Mood)
					}
				}
				if !slices.Equal(got, want) {
					t.Errorf("%q: got %b, want %b", sentence, got, want)
				}
			}
		})
	}
}

func TestClauses(t *testing.T) {
	type clause struct {
		Join  prose.Joint
		Words string
	}
	for sentence, want := range map[string][]clause{
		"It isn’t read-only, e.g. here":   {{prose.Start, "it isn't read-only e.g here"}},
		"It reads, sorts and prints":      {{prose.Start, "it reads sorts and prints"}},
		"It waits but fails; nobody sees": {{prose.Start, "it waits"}, {prose.Turns, "but fails"}, {prose.Turns, "nobody sees"}},
		"It is full, so it waits":         {{prose.Start, "it is full"}, {prose.Turns, "so it waits"}},
		"It is so full":                   {{prose.Start, "it is so full"}},
		"A pool which grows":              {{prose.Start, "a pool"}, {prose.Goes, "which grows"}},
		"When full, it waits":             {{prose.Start, "when full"}, {prose.Goes, "it waits"}},
		"Limit: five — per host":          {{prose.Start, "limit"}, {prose.Expands, "five"}, {prose.Expands, "per host"}},
		"It starts at 10:30":              {{prose.Start, "it starts at 10 30"}},
		"The pool (a queue) grows":        {{prose.Start, "the pool grows"}, {prose.Brackets, "a queue"}},
		"A stray) bracket (stays open":    {{prose.Start, "a stray bracket"}, {prose.Brackets, "stays open"}},
		"pool (open | five":               {{prose.Start, "pool"}, {prose.Brackets, "open"}, {prose.Cell, "five"}},
	} {
		r := read(sentence)
		got := make([]clause, len(r.Clauses))
		for i, c := range r.Clauses {
			got[i].Join = c.Join
		}
		for _, w := range r.Words {
			got[w.Clause].Words = strings.TrimSpace(got[w.Clause].Words + " " + w.Text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got)\n%s", sentence, diff)
		}
	}
}

func TestLabel(t *testing.T) {
	for sentence, want := range map[string]prose.Mood{
		"Next steps:":                           prose.Proposes,
		"Example: a pool of five":               prose.Illustrates,
		"Location: @":                           asserts,
		"The pool: an example":                  asserts,
		"The example server has five handlers:": asserts,
	} {
		if got := read(sentence).Label; got != want {
			t.Errorf("%q: got %b, want %b", sentence, got, want)
		}
	}
}

func TestTitle(t *testing.T) {
	for title, want := range map[string]prose.Mood{
		"":                                   asserts,
		"Architecture":                       asserts,
		"Next steps":                         prose.Proposes,
		"Phase 2: Add the returns endpoint":  prose.Proposes,
		"Plan":                               prose.Proposes,
		"Query plan":                         asserts,
		"Write errors are retried":           asserts,
		"History":                            prose.Recalls,
		"Chat history":                       asserts,
		"Missing features":                   prose.Denies,
		"Missing check lets a job run twice": asserts,
		"Examples":                           prose.Illustrates,
		"Prior art":                          prose.Disowns,
		"Used by":                            prose.Likens,
		"Outputs":                            prose.Yields,
		"Current state":                      prose.Attests,
		"When it fails":                      asserts,
	} {
		if got := prose.Title(title); got != want {
			t.Errorf("%q: got %b, want %b", title, got, want)
		}
	}
}

func TestNegates(t *testing.T) {
	for word, want := range map[string]bool{
		"not": true, "no": true, "never": true, "without": true, "unable": true, "isn't": true, "doesn’t": true,
		"": false, "note": false, "know": false, "nonce": false, "want": false, "not, no": false,
	} {
		if got := prose.Negates(word); got != want {
			t.Errorf("%q: got %v, want %v", word, got, want)
		}
	}
}

func TestUnfamiliarLanguage(t *testing.T) {
	const english = "The pool is drained by the worker when it stops."
	for _, c := range []struct {
		sentences []string
		want      bool
	}{
		{nil, false},
		{[]string{"@ @"}, false},
		{[]string{english}, false},
		{[]string{"The café keeps λ and Δ."}, false},
		{[]string{english, "Its label is für Kunden."}, false},
		{[]string{"Der Pool wird nicht geleert."}, true},
		{[]string{"La cola se vacía con el proceso."}, true},
		{[]string{"Очередь очищается в @."}, true},
		{[]string{"队列由 @ 清空。"}, true},
		{[]string{"The pool", "Der Pool wird nicht geleert."}, true},
	} {
		var language prose.Language
		for _, sentence := range c.sentences {
			language.Add(read(sentence))
		}
		if got := language.Unfamiliar(); got != c.want {
			t.Errorf("%q: got %v, want %v", c.sentences, got, c.want)
		}
	}
}

func randomSentence(random *rand.Rand) string {
	pieces := []string{
		" ", " ", " ", " ", ", ", ". ", ".", ": ", ";", " - ", "-", "—", "|", "(", ")", "[", "]", "（", "\n- ", "\n", "'", "’", "?", "→", "/", "\xff", "İ",
		string(prose.Thing), string(prose.Thing) + " ", "3", "pool", "add ", "write ", "no ", "not exist", "was removed", "which ", "but ", "if ", "in ", "from ", "to ",
		"e.g.", "a new", "history", "isn't", "不存在", "。",
	}
	var text strings.Builder
	for range random.IntN(30) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestAnyTextIsReadInOrder(t *testing.T) {
	random, words := rand.New(rand.NewPCG(3, 4)), 0
	for range 10_000 {
		text := randomSentence(random)
		r, end := prose.Read(text), 0
		sizes := make([]int, len(r.Clauses))
		for i, w := range r.Words {
			if w.Start < end || w.End <= w.Start || w.End > len(text) {
				t.Fatalf("%q: word %d is at %v, after %d", text, i, w.Span, end)
			}
			if (w.Text == "") != (text[w.Start] == prose.Thing) || r.Index(w.Start) != i || r.MoodAt(w.End-1) != w.Mood {
				t.Fatalf("%q: word %d, %+v, is not what stands at its place", text, i, w)
			}
			if main := r.Main(i); main > w.Clause || r.Clauses[main].Host != main {
				t.Fatalf("%q: word %d has no main clause in %+v", text, i, r.Clauses)
			}
			sizes[w.Clause]++
			end = w.End
		}
		if !slices.EqualFunc(r.Clauses, sizes, func(c prose.Clause, size int) bool { return c.Words == size }) {
			t.Fatalf("%q: clauses %+v have %v words", text, r.Clauses, sizes)
		}
		if mood := prose.Title(text); mood&(prose.Conditions|prose.Predicts) != 0 {
			t.Fatalf("%q as a title is %b", text, mood)
		}
		words += len(r.Words)
	}
	if words < 50_000 {
		t.Errorf("only %d words were read", words)
	}
}

func TestNoCueCrossesASemicolon(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 10_000 {
		// A cell can give the status of its whole row.
		rest := strings.ReplaceAll(randomSentence(random), "|", "")
		if got := read("The pool holds @; it " + rest).Words[3].Mood; got != asserts {
			t.Fatalf("%q makes what precedes it %b", rest, got)
		}
	}
}
