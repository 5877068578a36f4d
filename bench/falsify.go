package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// falsify measures recall on any repository: it makes true lines of its documents false, and counts those that assay reports.
// Each round damages one line of every document, so that one run judges hundreds and no two share a document.
func falsify(b *bench) {
	each := b.flags.Int("each", 10, "damage at most `N` lines of a document")
	seed := b.flags.Uint64("seed", 1, "choose lines and damage by this `number`")
	list := b.flags.Bool("list", false, "print every miss and false alarm")
	var results []trial
	for i, repository := range b.parse() {
		dir, random := b.clone(repository, strconv.Itoa(i)), rand.New(rand.NewPCG(*seed, 0))
		files := readTracked(dir)
		var rounds [][]lie
		for _, doc := range files.documents {
			for n, l := range spread(files.lies(doc, random), *each, random) {
				if n == len(rounds) {
					rounds = append(rounds, nil)
				}
				rounds[n] = append(rounds[n], l)
			}
		}
		require(rounds != nil, "%s has no document with a line that its files bear out", repository)
		for _, round := range rounds {
			// A trailing blank makes the true line as new to history as the false one.
			before := b.citeWith(dir, files, round, func(l lie) string { return l.truth + " " })
			after := b.citeWith(dir, files, round, func(l lie) string { return l.text })
			for _, l := range round {
				results = append(results, l.try(before, after))
			}
		}
	}
	b.gradeLies(results, *list)
}

// spread picks lies on different lines, taking the kinds in turn so that the rare ones are all tried.
func spread(lies []lie, most int, random *rand.Rand) (picked []lie) {
	random.Shuffle(len(lies), func(i, j int) { lies[i], lies[j] = lies[j], lies[i] })
	for len(lies) > 0 {
		for _, kind := range slices.Backward(damages) {
			if at := slices.IndexFunc(lies, func(l lie) bool { return l.kind == kind }); at >= 0 {
				taken := lies[at]
				picked, lies = append(picked, taken), where(lies, func(l lie) bool { return l.line != taken.line })
			}
		}
	}
	return picked[:min(most, len(picked))]
}

// citeWith gives the errors and warnings of some documents, while one line of each is replaced.
func (b *bench) citeWith(dir string, files *tracked, lies []lie, text func(lie) string) []finding {
	var docs []string
	for _, l := range lies {
		lines := slices.Clone(files.lines[l.doc])
		lines[l.line-1] = text(l)
		writeFile(filepath.Join(dir, l.doc), strings.Join(lines, "\n"))
		docs = append(docs, l.doc)
	}
	found := b.assay(dir, "cite", "--worktree", "--no-baseline", "--fail-on", "never").report(docs...).Findings
	for _, doc := range docs {
		writeFile(filepath.Join(dir, doc), strings.Join(files.lines[doc], "\n"))
	}
	return where(found, func(f finding) bool { return f.Severity != "note" })
}

// A trial has the worst severity that a line drew while true, and newly when false, or "".
type trial struct {
	lie
	whenTrue, whenFalse string
}

func (l lie) try(before, after []finding) trial {
	worst := func(found []finding) (severity string) {
		for _, f := range found {
			if severity != "error" {
				severity = f.Severity
			}
		}
		return severity
	}
	before = where(before, func(f finding) bool { return f.Path == l.doc })
	// A finding may stand at the citation that the line belongs to, and then it must name the damage.
	after = where(after, func(f finding) bool {
		return f.Path == l.doc && (f.Line == l.line || strings.Contains(f.Message, l.put)) &&
			!slices.ContainsFunc(before, func(old finding) bool { return old.String() == f.String() })
	})
	return trial{l, worst(where(before, func(f finding) bool { return f.Line == l.line })), worst(after)}
}

func (b *bench) gradeLies(trials []trial, list bool) {
	shareOf := func(yes func(trial) bool, kinds ...damage) (s share) {
		for _, t := range trials {
			if slices.Contains(kinds, t.kind) {
				s.add(yes(t))
			}
		}
		return s
	}
	reported := func(t trial) bool { return t.whenFalse != "" }
	erred := func(t trial) bool { return t.whenFalse == "error" }
	for _, t := range trials {
		if list && !reported(t) {
			b.printf("%s:%d: missed %s %q: %s", t.doc, t.line, t.kind, t.put, t.text)
		}
		if list && t.whenTrue != "" {
			b.printf("%s:%d: %s on a true line: %s", t.doc, t.line, t.whenTrue, t.truth)
		}
	}
	table := [][]string{{"damage", "lines", "findings", "errors"}}
	for _, kind := range damages {
		found := shareOf(reported, kind)
		table = append(table, []string{string(kind), fmt.Sprint(found.all), fmt.Sprint(found.part), fmt.Sprint(shareOf(erred, kind).part)})
	}
	b.table(table)
	b.shareAtLeast("invented and reported", shareOf(reported, inventedName, inventedKey, inventedFile), 85)
	b.shareAtLeast("invented and an error", shareOf(erred, inventedName, inventedKey, inventedFile), 60)
	b.shareAtLeast("altered or misplaced, and reported", shareOf(reported, misplacedName, alteredCode, alteredValue, alteredLine), 55)
	b.shareAtMost("true and an error", shareOf(func(t trial) bool { return t.whenTrue == "error" }, damages...), 1)
	b.shareAtMost("true and a warning", shareOf(func(t trial) bool { return t.whenTrue == "warning" }, damages...), 5)
}
