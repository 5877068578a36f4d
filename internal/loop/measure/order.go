package measure

import (
	"slices"
)

// reviewOrder rejects a round that shuffled what is read in order: a paragraph, a block of code or a numbered list.
func (q *inquiry) reviewOrder(r *revision, revisions []*revision) {
	gone := map[*passage]bool{}
	for _, p := range r.gone {
		gone[p] = true
	}
	for _, home := range revisions {
		if home != r && (r.After != nil || home.Before != nil) {
			continue // only a file that was renamed is followed into another
		}
		places := map[string][]int{}
		for i, p := range home.now {
			places[p.key] = append(places[p.key], i)
		}
		next := map[int]int{} // for each sequence, the first place that its next passage may have
		for _, p := range r.all {
			own := places[p.key]
			if gone[p] || r.leeways[p] >= reword || own == nil {
				continue
			}
			at, _ := slices.BinarySearch(own, next[p.sequence])
			if at == len(own) {
				q.reject(LostContent, r.Path, p.line, "%s was put out of its order, and no defect concerned it", q.quotePassage(p))
				return
			}
			next[p.sequence] = own[at] + 1
		}
	}
}
