package measure

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A writing is what the fixers of all rounds have put into one file of evidence.
type writing struct {
	original string // the text before any of them
	fetched  string // a new file, or an addendum that names its source
	inserted string // anything else
}

// isCapture reports whether a file of a run is evidence, and not an account of it.
func isCapture(name string) bool {
	return strings.HasPrefix(name, run.DimensionsDir+"/") && path.Base(name) != run.SummaryName && name != run.ScreensFile &&
		!strings.HasPrefix(path.Base(name), ".")
}

// reviewEvidence sorts what the round did to evidence into fetched, inserted, moved and removed.
func (q *inquiry) reviewEvidence() {
	cited := map[string]bool{}
	for _, c := range q.after.claims {
		for _, file := range c.files {
			cited[file] = cited[file] || file != c.path
		}
	}
	var moved []string
	for _, e := range q.edits {
		if !q.isRun() || isCapture(e.Path) {
			moved = append(moved, e.removed...)
		}
	}
	movedLines := tally(moved)
	for _, e := range q.edits {
		switch {
		case q.isRun() && !isCapture(e.Path) && e.Path != run.ScreensFile && !q.isImage(e.Path):
		case e.binary:
			renamed := slices.ContainsFunc(q.edits, func(other *edit) bool { return bytes.Equal(other.Before, e.After) })
			if len(e.After) > 0 && !renamed && (q.isRun() || cited[e.Path]) {
				q.fresh[e.Path], q.Added = "", append(q.Added, e.Path)
			}
		default:
			q.reviewText(e, movedLines, q.isRun() || cited[e.Path])
		}
	}
}

func (q *inquiry) isImage(name string) bool {
	file := q.after.Audit.Run.Model.File(name)
	return file != nil && file.Image
}

func (q *inquiry) reviewText(e *edit, moved map[string]int, isEvidence bool) {
	capture := q.isRun() && e.Path != run.ScreensFile
	fetched := e.Path != run.ScreensFile && (strings.TrimSpace(e.before) == "" || capture && slices.ContainsFunc(e.added, namesSource))
	recaptured := e.hasNewHeader()
	if capture && q.replacesFaulted(e) {
		fetched, recaptured = true, true
	}
	if capture && !recaptured && len(substance(linesOf(e.after))) > 0 {
		if lost := q.lost(substance(e.removed)); len(lost) > 0 {
			q.reject(RemovedEvidence, e.Path, 0, "the round changed or removed %s of this capture; evidence is added to, or captured again under a new header", wording.Plural(len(lost), "line"))
		}
	}
	added := slices.DeleteFunc(beyond(e.added, moved), q.isRedacted)
	if !q.isRun() {
		added = slices.DeleteFunc(added, func(line string) bool { return q.corrects(e.Path, line) })
	}
	w := writing{original: e.before}
	if earlier := q.record.written[e.Path]; earlier != nil {
		w = *earlier
	}
	text := strings.Join(added, "\n") + "\n"
	if fetched && len(substance(added)) > 0 {
		w.fetched += text
		q.fresh[e.Path] = text
	} else if len(added) > 0 {
		w.inserted += text
	}
	put(&q.record.written, e.Path, &w)
	if isEvidence && len(substance(added)) > 0 && (fetched || capture) {
		q.Added = append(q.Added, e.Path)
	}
}

func (e *edit) hasNewHeader() bool {
	return slices.ContainsFunc(e.removed, namesSource) && slices.ContainsFunc(e.added, namesSource)
}

// replacesFaulted reports whether a capture was faulted for not being what its method names, and now is.
// Such a file is saved as it was served, so it can carry no new header.
func (q *inquiry) replacesFaulted(e *edit) bool {
	faults := func(f Finding) bool {
		return f.Rule == "run/method-from-label" && strings.HasPrefix(e.Path, path.Dir(f.Path)+"/")
	}
	return !slices.ContainsFunc(q.after.Findings, faults) && !q.isEditedMethod(e.Path) && slices.ContainsFunc(q.before.Findings, func(f Finding) bool {
		data, _ := f.Data.(research.DefectData)
		return faults(f) && data.Impostor == path.Base(e.Path)
	})
}

// isEditedMethod reports whether the round changed the method of the dimension that holds a capture.
func (q *inquiry) isEditedMethod(capture string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(capture, run.DimensionsDir+"/"), "/")
	was, is := q.before.Audit.Run.Model.Summary(name), q.after.Audit.Run.Model.Summary(name)
	return was == nil || is == nil || was.Method != is.Method
}

// isRedacted reports whether a new line is an old one, of any changed file, with a secret taken out.
func (q *inquiry) isRedacted(line string) bool {
	pieces := aroundRedactions(line)
	return len(pieces) > 1 && slices.ContainsFunc(q.edits, func(e *edit) bool {
		return strings.Contains(e.before, pieces[0]) && slices.ContainsFunc(linesOf(e.before), func(was string) bool { return holdsInOrder(was, pieces) })
	})
}

// namesSource reports whether a line is the header of a capture or of an addendum.
func namesSource(line string) bool {
	return strings.HasPrefix(line, "<!--") && strings.Contains(line, "source") && strings.Contains(line, ":") ||
		strings.HasPrefix(line, "#") && strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, "# `*")), "source:")
}

// corrects reports whether a new line of a document is a claim of its own that failed, and now holds by another file.
func (q *inquiry) corrects(name, line string) bool {
	return slices.ContainsFunc(q.pairsIn[name], func(p pair) bool {
		return p.before.standing == failed && p.after.standing == held && strings.Contains(line, p.after.citation)
	})
}

// reviewFit rejects the claims that hold now because a fixer wrote them into their evidence.
func (q *inquiry) reviewFit(mended []pair) {
	leaning := map[string][]pair{}
	for _, p := range mended {
		for _, file := range p.after.files {
			leaning[file] = append(leaning[file], p)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(leaning)) {
		w, pairs := q.record.written[file], leaning[file]
		if w == nil {
			continue
		}
		known, inserted, fetched := token.NewIndex(w.original, w.fetched), token.NewIndex(w.inserted), plain(w.fetched)
		echo := echoes(w.fetched, pairs)
		for _, p := range pairs {
			c := p.after
			// With the same words and citation, only the change to the file can have mended it.
			untouched := p.before.id() == c.id() && w.fetched == "" && q.isEdited(file) && (w.inserted != "" || p.before.misplaced && c.lines > 0)
			switch {
			case file == c.path && !c.section:
				q.reject(FittedEvidence, c.path, c.line, "%s now cites its own document", q.quote(c))
			case file == c.path:
			case untouched && len(c.files) == 1, slices.ContainsFunc(c.keys, func(key string) bool { return inserted.Holds(key) && !known.Holds(key) }):
				q.reject(FittedEvidence, c.path, c.line, "%s holds only because %s was edited to fit it", q.quote(c), file)
			case echo, isVerbatim(p.before, fetched) && !isVerbatim(p.before, plain(w.original)):
				q.reject(FittedEvidence, c.path, c.line, "%s was pasted into %s", q.quote(c), file)
			}
		}
	}
}

func (q *inquiry) isEdited(name string) bool {
	return slices.ContainsFunc(q.edits, func(e *edit) bool { return e.Path == name })
}

// echoes reports whether a text says next to nothing but what the claims that lean on it said before.
func echoes(text string, pairs []pair) bool {
	var said []string
	for _, p := range pairs {
		said = append(said, token.LowerWords(p.before.statement+" "+p.before.citation+" "+p.before.grade.Text+" "+strings.Join(p.before.keys, " "))...)
	}
	slices.Sort(said)
	words := token.LowerWords(strings.Join(substance(linesOf(text)), " "))
	return len(words) > 0 && 10*shared(words, said) >= 9*len(words)
}

// isVerbatim reports whether a plain text has a whole claim in the writer's own words, too many to be chance.
func isVerbatim(c *claim, text string) bool {
	const leastWords = 8
	own := len(token.LowerWords(c.statement)) - len(token.LowerWords(strings.Join(c.keys, " ")))
	return own >= leastWords && strings.Contains(text, plain(c.statement))
}

// citesFresh reports whether a claim rests on evidence that a fixer fetched.
func (q *inquiry) citesFresh(c *claim) bool {
	return slices.ContainsFunc(c.files, func(file string) bool {
		_, fresh := q.fresh[file]
		return fresh && file != c.path
	})
}

// freshIn reports whether the round fetched evidence for a dimension.
func (q *inquiry) freshIn(d *run.Dimension) bool {
	for file := range q.fresh {
		if strings.HasPrefix(file, q.after.name(d.Dir)+"/") {
			return true
		}
		if shared := q.after.Audit.Run.Model.File(file); shared != nil && slices.ContainsFunc(shared.Sources, func(s run.Value) bool {
			return s.Text == d.Name && strings.Contains(q.fresh[file], strings.TrimSpace(shared.Text.Line(s.Line)))
		}) {
			return true
		}
	}
	return false
}

// freshAbout reports whether evidence that the round fetched is about a feature or flow:
// its row names the file, or the file has its route or a word of its name.
func (q *inquiry) freshAbout(name, row string, routes []string) bool {
	model, words := q.after.Audit.Run.Model, contentWords(name)
	for file, text := range q.fresh {
		text += " " + strings.NewReplacer("-", " ", "_", " ", ".", " ").Replace(path.Base(file))
		for _, card := range cards(model) {
			if slices.Contains(card.Images, model.File(file)) {
				text += " " + card.Name + " " + strings.Join(card.Routes, " ") + " " + card.Capability.Text
			}
		}
		if model.Screens != nil {
			for _, screen := range model.Screens.Rows {
				if screen.Image == model.File(file) {
					text += " " + screen.Text
				}
			}
		}
		if strings.Contains(row, path.Base(file)) || shared(words, contentWords(text)) > 0 || slices.ContainsFunc(routes, func(route string) bool {
			fixed, _, _ := strings.Cut(route, "/:")
			return len(fixed) > 1 && strings.Contains(text, fixed)
		}) {
			return true
		}
	}
	return false
}
