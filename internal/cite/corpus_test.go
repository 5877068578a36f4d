package cite_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/assay-dev/assay/internal/cite"
	"github.com/assay-dev/assay/internal/testenv"
)

// In the corpus, the mark parts a line from what it must come to.
const (
	wantMark  = " <<< "
	wantQuiet = "quiet"
	whileNew  = " while new"
)

func corpusFiles(t *testing.T, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "corpus", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	all := files{}
	for _, f := range archive.Files {
		all[f.Name] = strings.ReplaceAll(string(f.Data), "\r\n", "\n")
	}
	return all
}

// A corpusLine is a line without its mark. An unmarked one must be quiet.
type corpusLine struct {
	text, want string
	onlyNew    bool // nothing is asked of it once it is committed
}

func (l corpusLine) isFalse() bool { return l.want != wantQuiet }

func corpusLines(marked string) (lines []corpusLine) {
	for line := range strings.SplitSeq(marked, "\n") {
		text, want, _ := strings.Cut(line, wantMark)
		want, onlyNew := strings.CutSuffix(want, whileNew)
		lines = append(lines, corpusLine{text, cmp.Or(want, wantQuiet), onlyNew})
	}
	return lines
}

func textOf(lines []corpusLine) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return strings.Join(texts, "\n")
}

// truthsOf leaves the false lines out.
func truthsOf(lines []corpusLine) []corpusLine {
	return slices.DeleteFunc(slices.Clone(lines), corpusLine.isFalse)
}

// TestCorpus holds recall and precision: each false line has just its finding, and no other line has any.
// False lines are tried one at a time among the true ones, since a text that is half false is taken for another project's.
func TestCorpus(t *testing.T) {
	marked, truths := corpusFiles(t, "documents"), files{}
	if len(marked) == 0 {
		t.Fatal("the corpus has no documents")
	}
	for name, text := range marked {
		truths[name] = textOf(truthsOf(corpusLines(text)))
	}
	project, removed := corpusFiles(t, "project"), corpusFiles(t, "removed")
	for name, text := range marked {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			first := testenv.Commit(t, dir, with(project, removed))
			commitRemoval := func() {
				for gone := range removed {
					remove(t, dir, gone)
				}
				testenv.Commit(t, dir, nil)
			}
			for _, lines := range versionsOf(corpusLines(text)) {
				docs := with(truths, files{name: textOf(lines)})
				testenv.Git(t, dir, "reset", "--hard", first)
				commitRemoval()
				testenv.Write(t, dir, docs)
				expectLines(t, "just written", check(t, dir, name, cite.Options{}), lines)
				if slices.ContainsFunc(lines, func(l corpusLine) bool { return l.onlyNew }) {
					continue
				}

				testenv.Git(t, dir, "reset", "--hard", first)
				testenv.Commit(t, dir, docs)
				commitRemoval()
				expectLines(t, "committed", check(t, dir, name, cite.Options{}), lines)
			}
		})
	}
}

// versionsOf gives a document with no false line, and with each one alone.
func versionsOf(lines []corpusLine) [][]corpusLine {
	versions := [][]corpusLine{truthsOf(lines)}
	for i, line := range lines {
		if line.isFalse() {
			versions = append(versions, slices.Concat(truthsOf(lines[:i]), lines[i:i+1], truthsOf(lines[i+1:])))
		}
	}
	return versions
}

func expectLines(t *testing.T, when string, result cite.Result, lines []corpusLine) {
	t.Helper()
	verdicts, messages := make([][]string, len(lines)), make([][]string, len(lines))
	for _, f := range result.Findings {
		verdicts[f.Line-1] = append(verdicts[f.Line-1], strings.TrimPrefix(f.Rule, "cite/")+" "+f.Severity.String())
		messages[f.Line-1] = append(messages[f.Line-1], f.Message)
	}
	for i, line := range lines {
		if got := cmp.Or(strings.Join(verdicts[i], ", "), wantQuiet); got != line.want {
			t.Errorf("%s: %s\n\tgot %s, want %s: %q", when, line.text, got, line.want, messages[i])
		}
	}
}
