package measure

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/wording"
)

// A revision is a changed text: the passages that it no longer has word for word, and those that are new in it.
type revision struct {
	*edit
	all, gone []*passage
	came      []*remnant
}

// A remnant is a new passage, with the words that no old one has been found in yet.
type remnant struct {
	*passage
	unused map[string]int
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
	corrected := q.correctedWords()
	for _, r := range revisions {
		switch {
		case r.binary:
			q.reviewBinary(r.edit)
		case len(r.gone) > 0 && !q.isRecaptured(r.edit):
			places := r.came
			if r.After == nil {
				places = moved
			}
			q.reviewRevision(r, places, corrected)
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
		r := &revision{edit: e, all: passagesOf(e.before, prose)}
		r.gone = slices.Clone(r.all)
		for _, p := range passagesOf(e.after, prose) {
			r.came = append(r.came, &remnant{passage: p})
		}
		cancel([]*revision{r})
		revisions = append(revisions, r)
	}
	// What was moved into an agent's instructions is new there all the same.
	cancel(slices.DeleteFunc(slices.Clone(revisions), func(r *revision) bool { return q.before.roleOf(r.Path) == instructions }))
	for _, r := range revisions {
		for _, p := range r.came {
			p.unused = tally(p.words)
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
			came[p.key()]++
		}
	}
	for _, r := range revisions {
		r.gone = slices.DeleteFunc(r.gone, func(p *passage) bool {
			key := p.key()
			if matched[key] == came[key] {
				return false
			}
			matched[key]++
			return true
		})
	}
	for _, r := range revisions {
		r.came = slices.DeleteFunc(r.came, func(p *remnant) bool {
			matched[p.key()]--
			return matched[p.key()] >= 0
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

func (q *inquiry) reviewRevision(r *revision, places []*remnant, corrected []string) {
	allowed := q.leeways(r.Path, r.all)
	const enough = 3 // to tell the fixer; it also bounds the cost of a file that was all rewritten
	lost := 0
	for _, p := range likeliestFirst(r.gone, places) {
		if survives(p, allowed[p], places, corrected) || allowed[p] == rewrite {
			continue
		}
		text := wording.Clip(q.mask(strings.ReplaceAll(p.text, secretMark, "<redacted>")), longestQuote)
		q.reject(LostContent, r.Path, p.line, "“%s” was removed or replaced, and no defect concerned it", text)
		if lost++; lost == enough {
			return
		}
	}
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

// closest gives the new passage, or the few in a row into which it was split, that hold most of a passage's words.
func closest(p *passage, places []*remnant) (best []*remnant, most int) {
	const mostParts = 3
	wanted := tally(p.words)
	for size := 1; size <= mostParts; size++ {
		for i := 0; i+size <= len(places) && most < len(p.words); i++ {
			parts := places[i : i+size]
			if parts[0].block != parts[size-1].block || size > 1 && p.kind != sentence || p.kind == heading && parts[0].kind != heading {
				continue
			}
			found := 0
			for word, n := range wanted {
				held := 0
				for _, part := range parts {
					held += part.unused[word]
				}
				found += min(n, held)
			}
			if found > most {
				best, most = parts, found
			}
		}
	}
	return best, most
}

// survives reports whether enough of a passage stands in the new ones, and uses up the words that it finds there.
func survives(p *passage, l leeway, places []*remnant, corrected []string) bool {
	if label := p.label(); l == refill && len(label) > 0 {
		if at := slices.IndexFunc(places, func(place *remnant) bool { return len(place.unused) > 0 && slices.Equal(place.label(), label) }); at >= 0 {
			clear(places[at].unused)
			return true
		}
	}
	best, found := closest(p, places)
	if needed := 3 * len(p.words) / 5; found == 0 || found < needed && (p.kind != row || 2*found < len(p.words)) {
		return false
	}
	spare := 0
	if slices.ContainsFunc(best, func(place *remnant) bool { return place.hadSecret || len(aroundRedactions(place.text)) > 1 }) {
		spare = besideSecret
	}
	for _, word := range p.words {
		if at := slices.IndexFunc(best, func(place *remnant) bool { return place.unused[word] > 0 }); at >= 0 {
			best[at].unused[word]--
		} else if _, follows := slices.BinarySearch(corrected, word); !follows {
			spare--
		}
	}
	return l > keep || spare >= 0
}

// correctedWords gives, sorted, the words that a fix takes out wherever they stand: a failed claim's tokens and path, and a moved file's.
func (q *inquiry) correctedWords() (words []string) {
	for _, c := range q.before.claims {
		if c.reported {
			words = append(words, wordsOf(c.citation+" "+strings.Join(c.keys, " "))...)
		}
	}
	for _, e := range q.edits {
		if e.After == nil {
			words = append(words, wordsOf(e.Path)...)
		}
	}
	slices.Sort(words)
	return words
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
		return f.Defect && !isSecret(f.Rule) && (f.Path == name || strings.Contains(f.Message, path.Base(name)))
	})
}

func tally(words []string) map[string]int {
	counts := make(map[string]int, len(words))
	for _, word := range words {
		counts[word]++
	}
	return counts
}
