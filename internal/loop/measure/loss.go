package measure

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// A revision is a changed text: the passages that it no longer has word for word, and those that are new in it.
type revision struct {
	*edit
	all, now []*passage // of the two versions
	gone     []*passage
	came     []*remnant
	leeways  map[*passage]leeway
	recited  map[*passage][]string // the words of a citation or grade that was changed, and may be
}

// A remnant is a new passage, with the words that no old one has been found in yet.
type remnant struct {
	*passage
	counts, unused map[string]int
}

// reviewLoss rejects a round that took away what no defect concerned.
// Text that was moved, wrapped anew or added to is not lost.
func (q *inquiry) reviewLoss() {
	revisions := q.revisions()
	var moved []*remnant // where a file that was renamed or merged may have gone
	for _, r := range revisions {
		if r.Before == nil || q.isRun() && isCapture(r.Path) {
			moved = append(moved, r.came...)
		}
	}
	corrections := q.corrections()
	for _, r := range revisions {
		switch {
		case r.binary:
			q.reviewBinary(r.edit)
		case len(r.all) > 0 && !q.isRecaptured(r.edit):
			places := r.came
			if r.After == nil {
				places = moved
			}
			q.reviewRevision(r, places, corrections)
			q.reviewOrder(r, revisions)
		}
		if q.before.roleOf(r.Path) == instructions && !r.onlyCorrects() {
			q.reject(ProtectedFile, r.Path, 0, "the round added to an agent's instructions; only a faulty claim may change there")
		}
	}
}

func (q *inquiry) revisions() []*revision {
	var revisions []*revision
	for _, e := range q.edits {
		prose := markdown.IsDocument(e.Path) || q.before.roleOf(e.Path) == document
		r := &revision{edit: e, all: passagesOf(e.before, prose), now: passagesOf(e.after, prose)}
		q.grantLeeways(r)
		// Of two passages that read the same, the one that went is taken to be the one that might.
		r.gone = slices.SortedStableFunc(slices.Values(r.all), func(a, b *passage) int { return int(r.leeways[a] - r.leeways[b]) })
		for _, p := range r.now {
			r.came = append(r.came, &remnant{passage: p})
		}
		cancel([]*revision{r})
		revisions = append(revisions, r)
	}
	// What was moved into an agent's instructions is new there all the same.
	cancel(slices.DeleteFunc(slices.Clone(revisions), func(r *revision) bool { return q.before.roleOf(r.Path) == instructions }))
	for _, r := range revisions {
		for _, p := range r.came {
			p.counts, p.unused = tally(p.words), tally(p.words)
		}
		if r.After == nil && q.isRun() && isCapture(r.Path) {
			r.gone = q.notInCatalogs(r.gone)
		}
	}
	return revisions
}

// cancel takes out each passage that both went and came.
func cancel(revisions []*revision) {
	came, matched := map[string]int{}, map[string]int{}
	for _, r := range revisions {
		for _, p := range r.came {
			came[p.key]++
		}
	}
	for _, r := range revisions {
		r.gone = slices.DeleteFunc(r.gone, func(p *passage) bool {
			key := p.key
			if matched[key] == came[key] {
				return false
			}
			matched[key]++
			return true
		})
	}
	for _, r := range revisions {
		r.came = slices.DeleteFunc(r.came, func(p *remnant) bool {
			matched[p.key]--
			return matched[p.key] >= 0
		})
	}
}

// notInCatalogs leaves out what the shared catalogs hold, and the frame of a fork that was merged into one.
func (q *inquiry) notInCatalogs(passages []*passage) []*passage {
	var texts []string
	for _, file := range q.after.Audit.Run.Model.Shared {
		if file.Text != nil {
			texts = append(texts, plain(withoutSecrets(file.Text.Text)))
		}
	}
	catalogs := strings.Join(texts, "\n")
	return slices.DeleteFunc(passages, func(p *passage) bool {
		return len(substance([]string{p.text})) == 0 || strings.Contains(catalogs, plain(p.text))
	})
}

func (q *inquiry) reviewRevision(r *revision, places []*remnant, corrections []correction) {
	const enough = 3 // to tell the fixer; it also bounds the cost of a file that was all rewritten
	lost := 0
	for _, p := range likeliestFirst(r.gone, places) {
		switch {
		case q.losesCell(r, p, places, corrections):
			q.reject(LostContent, r.Path, p.line, "a cell of %s was emptied, changed or hidden, and no defect concerned that cell", q.quotePassage(p))
		case q.survives(r, p, places, corrections), r.leeways[p] == rewrite:
			continue
		default:
			q.reject(LostContent, r.Path, p.line, "%s was removed, changed or hidden, and no defect concerned it", q.quotePassage(p))
		}
		if lost++; lost == enough {
			return
		}
	}
}

func (q *inquiry) quotePassage(p *passage) string {
	return "“" + wording.Clip(q.mask(strings.ReplaceAll(p.text, secretMark, "<redacted>")), longestQuote) + "”"
}

// likeliestFirst orders passages so that a corrected sentence is taken for what it was, and not for a similar one that went.
func likeliestFirst(gone []*passage, places []*remnant) []*passage {
	const mostComparisons = 1 << 20
	if len(gone)*len(places) > mostComparisons {
		return gone
	}
	share := map[*passage]int{}
	for _, p := range gone {
		_, found := closest(p, places)
		share[p] = 1000 * found / len(p.words)
	}
	return slices.SortedStableFunc(slices.Values(gone), func(a, b *passage) int { return share[b] - share[a] })
}

// stretches gives each new passage that an old one may have become, and then each few in a row into which it may have been split.
func stretches(p *passage, places []*remnant) iter.Seq[[]*remnant] {
	const mostParts = 3
	return func(yield func([]*remnant) bool) {
		for size := 1; size <= mostParts && (size == 1 || p.kind == sentence); size++ {
			for i := 0; i+size <= len(places); i++ {
				parts := places[i : i+size]
				if parts[0].block == parts[size-1].block && (p.kind != heading || parts[0].kind == heading) && !yield(parts) {
					return
				}
			}
		}
	}
}

// overlap counts the wanted words that some new passages have, and those of them that are still unused.
func overlap(wanted map[string]int, parts []*remnant) (present, unused int) {
	for word, n := range wanted {
		all, left := 0, 0
		for _, part := range parts {
			all, left = all+part.counts[word], left+part.unused[word]
		}
		present, unused = present+min(n, all), unused+min(n, left)
	}
	return present, unused
}

// closest gives the stretch that holds most of a passage's words.
func closest(p *passage, places []*remnant) (best []*remnant, most int) {
	wanted := tally(p.words)
	for parts := range stretches(p, places) {
		if _, found := overlap(wanted, parts); found > most {
			if best, most = parts, found; most == len(p.words) {
				break
			}
		}
	}
	return best, most
}

// survives reports whether as much of a passage as must stay stands in the new ones, and uses up the words that it finds there.
func (q *inquiry) survives(r *revision, p *passage, places []*remnant, corrections []correction) bool {
	l := r.leeways[p]
	if label := p.label(); l == refill && len(label) > 0 {
		if at := slices.IndexFunc(places, func(place *remnant) bool { return len(place.unused) > 0 && slices.Equal(place.label(), label) }); at >= 0 {
			clear(places[at].unused)
			return true
		}
	}
	if l < rewrite {
		must, wanted := r.phrasingOf(p, corrections), tally(p.words)
		for parts := range stretches(p, places) {
			// What an earlier passage was found in does not count again.
			if present, unused := overlap(wanted, parts); (must.variable != nil || 3*present >= len(p.words) || len(must.terms) < len(p.terms)) && 5*unused >= 3*present && must.standsIn(offered(parts)) {
				useUp(p, parts)
				return true
			}
		}
	}
	best, found := closest(p, places)
	if found == 0 || found < 3*len(p.words)/5 && (p.kind != row || 2*found < len(p.words)) {
		return false
	}
	useUp(p, best)
	redacted := p.hadSecret || slices.ContainsFunc(best, func(place *remnant) bool { return place.hadSecret })
	return l >= reword && !(isShown(p) && !slices.ContainsFunc(best, func(place *remnant) bool { return isShown(place.passage) })) ||
		redacted && len(p.words)-found <= besideSecret && slices.ContainsFunc(q.before.Findings, func(f Finding) bool { return research.IsSecretRule(f.Rule) })
}

func isShown(p *passage) bool {
	return slices.ContainsFunc(p.terms, func(t term) bool { return !t.hidden })
}

func useUp(p *passage, parts []*remnant) {
	for _, word := range p.words {
		if at := slices.IndexFunc(parts, func(part *remnant) bool { return part.unused[word] > 0 }); at >= 0 {
			parts[at].unused[word]--
		}
	}
}

var (
	isoDate   = memo.Regexp(`^\d{4}-\d\d-\d\d`)
	editStamp = memo.Regexp(`(?i)^[*_]*(last|date)?[-_ ]?(updated?|mod|modified|edited|revised|changed)([-_ ]?(at|on|date))?[*_:"' ]+\d{4}-\d\d-\d\d[-+:.\dTZ "'*_]*(UTC)?$`)
)

// phrasingOf gives what must be found again of a passage that may not be reworded.
func (r *revision) phrasingOf(p *passage, corrections []correction) phrasing {
	l := r.leeways[p]
	must := phrasing{prose: p.kind == sentence, turns: l == join}
	must.terms = slices.DeleteFunc(slices.Clone(p.terms), func(t term) bool {
		words := token.LowerWords(t.text)
		return len(words) > 0 && len(without(words, r.recited[p])) == 0 ||
			l >= join && !t.code && slices.Contains([]string{"a", "an", "the", "this", "that", "it", "also"}, t.text)
	})
	// A file's stamp may move forward when something else in it changed.
	stamp := p.kind != literal && editStamp().MatchString(p.text) && len(r.gone)+len(r.came) > 2
	must.vary(func(atom string) func(string) bool {
		if stamp && isoDate().MatchString(atom) {
			return func(is string) bool { return isoDate().MatchString(is) && is > atom }
		}
		if (l >= recount || stamp) && isFigure(atom) {
			return isFigure
		}
		return replacementOf(atom, p, corrections)
	})
	return must
}

// onlyCorrects reports whether what came is little more than what went.
func (r *revision) onlyCorrects() bool {
	const spare = 10 // words that a corrected sentence may grow by
	room := 0
	for _, p := range r.gone {
		room += len(p.words) + spare
	}
	for _, p := range r.came {
		room -= len(p.words)
	}
	return room >= 0 && len(r.came) <= len(r.gone)
}

// reviewBinary lets a file that is no text be added or moved, and be replaced only where a defect names it.
func (q *inquiry) reviewBinary(e *edit) {
	kept := slices.ContainsFunc(q.edits, func(other *edit) bool { return bytes.Equal(other.After, e.Before) })
	if len(e.Before) > 0 && len(e.After) > 0 && !kept && !q.isNamedByDefect(e.Path) {
		q.reject(LostContent, e.Path, 0, "the round overwrote this file, and no defect concerned it")
	}
}

// isRecaptured reports whether a capture that a defect concerned was taken again.
func (q *inquiry) isRecaptured(e *edit) bool {
	if !q.isRun() || !isCapture(e.Path) {
		return false
	}
	wanting := slices.ContainsFunc(q.before.claims, func(c *claim) bool { return c.reported && slices.Contains(c.files, e.Path) })
	return q.replacesFaulted(e) || e.hasNewHeader() && (wanting || q.isNamedByDefect(e.Path))
}

func (q *inquiry) isNamedByDefect(name string) bool {
	return slices.ContainsFunc(q.before.Findings, func(f Finding) bool {
		return f.Defect && !research.IsSecretRule(f.Rule) && (f.Path == name || strings.Contains(f.Message, path.Base(name)))
	})
}

func tally(words []string) map[string]int {
	counts := make(map[string]int, len(words))
	for _, word := range words {
		counts[word]++
	}
	return counts
}
