package origin

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/wording"
)

// change finds what stands in the place of evidence that a file no longer holds, and whether that matters to its memory.
// Twins are other places that have the same text.
func (t *Today) change(file *tree.File, evidence *store.Row, twins []store.Source) Status {
	was := strings.Split(evidence.Text, "\n")
	now := successor(file, was, evidence.Source.From, twins)
	if now.From == 0 {
		return Status{State: Changed}
	}
	status, is := Status{State: Changed, Now: now}, strings.Split(file.Lines(now.From, now.To), "\n")
	lost, gained := without(was, is), without(is, was)
	if memory := t.citing[evidence.SHA]; memory != nil && twins == nil && isBeside(memory, evidence.Source.Path, without(was, lost), lost, gained) {
		status.State = Edited
		return status
	}
	if len(gained) == 0 {
		gained = is
	}
	status.Line = now.From + slices.Index(is, gained[0])
	// The whole file is masked, since a line of a private key does not look like one.
	const longest = 300
	masked := mask.New(file.Text).WithValues(mask.ForFile(file))
	status.Says = wording.Clip(wording.OneLine(t.Hide(masked.Apply(strings.Join(gained, "\n")))), longest)
	return status
}

// without gives the lines that others lack. Those that say nothing are left out.
func without(lines, others []string) (rest []string) {
	held := map[string]int{}
	for _, line := range others {
		held[squeeze(line)]++
	}
	for _, line := range lines {
		if key := squeeze(line); held[key] > 0 {
			held[key]--
		} else if key != "" {
			rest = append(rest, line)
		}
	}
	return rest
}

// successor gives the stretch of a file that shares most with some lines, or none if too little is shared.
func successor(file *tree.File, was []string, from int, twins []store.Source) store.Source {
	wanted, size := map[string]bool{}, len(was)
	for _, word := range token.LowerWords(strings.Join(was, "\n")) {
		wanted[word] = true
	}
	exact := map[string]bool{}
	for _, line := range was {
		exact[squeeze(line)] = true
	}
	scores := make([]int, file.LineCount()+1)
	best, most, sum := 0, 0, 0
	distance := func(n int) int { return max(n-from, from-n) }
	for n := 1; n < len(scores); n++ {
		words := token.LowerWords(file.Line(n))
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			if wanted[word] {
				scores[n] += len(word)
			}
		}
		if size > 1 && exact[squeeze(file.Line(n))] {
			scores[n] *= 2
		}
		if slices.ContainsFunc(twins, func(twin store.Source) bool { return twin.From <= n && n <= twin.To }) {
			scores[n] = 0
		}
		if sum += scores[n]; n > size {
			sum -= scores[n-size]
		}
		if start := max(n-size+1, 1); sum > most || sum == most && sum > 0 && distance(start) < distance(best) {
			best, most = start, sum
		}
	}
	possible := 0
	for word := range wanted {
		possible += len(word)
	}
	if best == 0 || 3*most < possible && best != from {
		return store.Source{}
	}
	return widened(file, was, best)
}

// widened gives the stretch at a line, grown to take in the first and last of the old lines where others were put in between.
func widened(file *tree.File, was []string, best int) store.Source {
	size := len(was)
	now := store.Source{Path: file.Path, From: best, To: min(best+size-1, file.LineCount())}
	for step := 0; step <= size && size > 1; step++ {
		if n := best - step; n > 0 && same(file.Line(n), was[0]) {
			now.From = n
			break
		}
	}
	for n := best + size - 1; n <= min(best+2*size, file.LineCount()) && size > 1; n++ {
		if same(file.Line(n), was[size-1]) {
			now.To = n
			break
		}
	}
	return now
}

// isBeside reports whether an edit has passed a memory by. That takes a sure sign: the line was copied only for a name
// that it still has, or the memory's figures all stand on the rest, and the edit has none of its words,
// or only the values of other settings have changed.
func isBeside(memory *store.Node, path string, kept, lost, gained []string) bool {
	claim := token.ReadClaim(memory.Text)
	sight := func(lines []string, path string) []match.Sighting {
		return match.NewCopies([]match.Copy{{Path: path, Text: strings.Join(lines, "\n")}}).FindAll(claim)
	}
	if len(kept) == 0 && len(lost) == 1 && len(gained) == 1 {
		if withoutRemark := token.CodeWithoutComment; match.TypeOf(path) != match.Prose && withoutRemark(lost[0]) != "" && same(withoutRemark(lost[0]), withoutRemark(gained[0])) {
			kept, lost, gained = []string{withoutRemark(lost[0])}, nil, nil
		} else {
			return len(memory.RestsOn) > 1 && declareAlike(path, lost[0], gained[0], claim)
		}
	}
	if isOtherSetting(claim, path, kept, lost, gained) {
		return true
	}
	isFigure := func(s match.Sighting) bool { return s.Kind&(match.Number|match.Date|match.Quotation) != 0 }
	figures := slices.DeleteFunc(sight(kept, path), func(s match.Sighting) bool { return !isFigure(s) })
	if len(figures) == 0 || slices.ContainsFunc(figures, func(s match.Sighting) bool { return !s.Holds() || s.Where != match.AtLines && len(gained) != len(lost) }) {
		return false
	}
	return !slices.ContainsFunc(sight(slices.Concat(lost, gained), ""), func(s match.Sighting) bool {
		return s.Kind != match.Wording && s.Holds() || s.Shortfall != nil && len(s.Shortfall.Missing) < s.Shortfall.Words
	})
}

// isOtherSetting reports whether an edit only gave new values to some names, while a setting that it left alone
// has all that a claim takes from the lines, and more of it than any of those does.
func isOtherSetting(claim *token.Claim, path string, kept, lost, gained []string) bool {
	nameOf := func(line string) string {
		code := token.CodeWithoutComment(line)
		if at := strings.IndexAny(code, "=:"); at > 0 && len(strings.Fields(code[:at])) <= 3 && !strings.ContainsAny(code[:at], "(<>!") {
			return squeeze(code[:at])
		}
		return ""
	}
	isSameName := func(was, is string) bool { return nameOf(was) != "" && nameOf(was) == nameOf(is) }
	if match.TypeOf(path) == match.Prose || len(lost) == 0 || !slices.EqualFunc(lost, gained, isSameName) {
		return false
	}
	taken := func(lines ...string) (tokens, words int) {
		for _, s := range match.NewCopies([]match.Copy{{Path: path, Text: strings.Join(lines, "\n")}}).FindAll(claim) {
			if s.Shortfall != nil {
				words = -len(s.Shortfall.Missing)
			} else if s.Kind != match.Wording && s.Holds() {
				tokens++
			}
		}
		return tokens, words
	}
	const mostTried = 64
	editedTokens, editedWords := taken(slices.Concat(lost, gained)...)
	pathTokens, _ := taken()
	allTokens, _ := taken(slices.Concat(kept, lost)...)
	return editedTokens == pathTokens && len(kept) <= mostTried && slices.ContainsFunc(kept, func(line string) bool {
		if line = token.CodeWithoutComment(line); nameOf(line) == "" {
			return false
		}
		tokens, words := taken(line)
		_, withEdited := taken(slices.Concat([]string{line}, lost, gained)...)
		// With no figure to show which setting is meant, it must have every word.
		return tokens == allTokens && words == withEdited && words > editedWords && (tokens > pathTokens || words == 0)
	})
}

// declareAlike reports whether two lines declare the same name, and a claim takes nothing else from the first.
func declareAlike(path, was, is string, claim *token.Claim) bool {
	file := match.NewFile((&tree.File{Path: path}).WithText(was + "\n" + is))
	named, kept := token.Identifiers(claim.Text), token.Identifiers(is)
	taken := slices.DeleteFunc(token.Identifiers(was), func(name string) bool { return !slices.Contains(named, name) })
	return strings.ContainsAny(was, "({:") && (!strings.Contains(was, "=") || strings.Contains(was, "=>") || strings.Contains(was, "def ")) &&
		slices.ContainsFunc(taken, func(name string) bool { return file.Declares(1, name) && file.Declares(2, name) }) &&
		!slices.ContainsFunc(taken, func(name string) bool { return !slices.Contains(kept, name) })
}
