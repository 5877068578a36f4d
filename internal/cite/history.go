package cite

import (
	"fmt"
	"slices"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/tree"
)

// whenWritten judges a citation against the files that its author most likely saw.
// A document is committed with the change that it describes, before it or after it, so each is tried.
// Today is the file that the citation means now, if there is one.
func (j *judge) whenWritten(r *reference, c *claim, today string) (best outcome) {
	born := j.birthOf(r)
	var revisions []string
	if born.original && j.named != nil {
		revisions = append(revisions, j.named.commit)
	}
	if born.commit != "" {
		revisions = append(revisions, born.commit, born.commit+"^")
	}
	rank := func(o outcome) int {
		switch {
		case o.verdict == Found:
			return 1000*int(o.footing) + o.matched
		case o.path == "":
			return 0
		case o.verdict == Unchecked:
			return 2
		}
		return 1
	}
	for _, revision := range revisions {
		src := j.sourceAt(revision)
		if src == nil {
			continue
		}
		var o outcome
		switch {
		case today != "" && src.Stat(today) == tree.Regular:
			o = j.at(src, today, r, c)
			o.commit = src.commit
		case today == "" || r.lines != nil && best.path == "":
			o = j.in(src, r, c)
		}
		// Words are weak evidence against the commit that the author named.
		if rank(o) > rank(best) && (best.verdict != Found || o.footing > best.footing || j.named == nil || o.matched > best.matched+2) {
			best = o
		}
		if best.verdict == Found && (best.footing != onWords || src == j.named && best.matched > 3) {
			break
		}
	}
	return best
}

// since corrects today's outcome with what has become of the lines and file that were cited then.
func (j *judge) since(then, now outcome, r *reference, c *claim) outcome {
	switch {
	case then.path == "":
		return now
	case now.verdict == MissingFile:
		return j.gone(then, r, c)
	case then.verdict.failed() || then.file == nil || now.file == nil:
		return now
	case now.verdict == TokenAbsent && then.verdict == Found && then.footing == onTokens:
		now.reason += "; the citation held at " + short(then.commit)
		now.held = true
		return now
	case then.file.Text == now.file.Text:
		return now
	}
	if lost := lostToken(then.file.at(r.lines), now.file, c); lost != "" && now.verdict != TokenAbsent {
		o := j.weighing(now.file, r.lines, c).absent(backticked(lost), finding.Warning)
		o.path, o.file, o.sought, o.held = now.path, now.file, []string{lost}, true
		for _, k := range c.keys {
			if k.Text == lost {
				o.settled = append(o.settled, k.from)
			}
		}
		o.reason += "; the citation held at " + short(then.commit)
		return o
	}
	if r.lines == nil || r.lines[0].From > then.file.LineCount() {
		return now
	}

	to := j.lineMaps.Of([2]*evidence{then.file, now.file}, len(then.file.Text)+len(now.file.Text), func() []int { return mapLines(then.file, now.file) })
	lines, shifted := slices.Clone(r.lines), false
	for i, cited := range r.lines {
		followed, left := follow(then.file, to, cited, now.file.LineCount())
		if !left {
			return rewritten(then, now, r)
		}
		// A long range that slid a little still shows the reader what it did.
		tolerance := min(12, cited.Size()/6)
		lines[i], shifted = followed, shifted || max(followed.From-cited.From, cited.From-followed.From) > tolerance
	}
	if !shifted && (now.verdict != Moved || slices.Equal(lines, r.lines)) {
		return now
	}
	moved := *r
	moved.lines = lines
	there := j.at(j.work, now.path, &moved, c)
	if there.verdict.failed() && there.footing == onTokens || now.verdict == Found && now.footing == onTokens && there.footing != onTokens {
		return now
	}
	return outcome{
		verdict: Moved, footing: then.footing, severity: finding.Warning, path: now.path, file: now.file,
		newLines: lines, followed: true, certain: there.verdict != Moved, show: lines[0].From,
		reason: fmt.Sprintf("what was at %s:%s at %s is now at %s", now.path, formatLines(r.lines), short(then.commit), formatLines(lines)),
	}
}

// lostToken returns a name or quoted line that stood at the cited place and has left the file.
// History shows which of them the author took from there, however loosely the text ties them to it.
func lostToken(then match.Place, now *evidence, c *claim) string {
	if c.ownMood&prose.Proposes != 0 || then.Cited == nil && c.role != sourced {
		return ""
	}
	for _, k := range c.own(match.Name) {
		if !k.Plain && k.Distinctive() && !k.Excused && then.HoldsAny(then.LinesOfName(k.Name), nil) && now.at(nil).Sight(k).Where == match.Nowhere {
			return k.Text
		}
	}
	fences := c.own(match.Block)
	if fences == nil || fences[0].Excused || then.Cited == nil {
		return ""
	}
	var lost []string
	quoted := 0
	for _, line := range fences[0].Lines {
		if then.HoldsAny(then.LinesOfCode(line.Text), nil) {
			if quoted++; now.LinesOfCode(line.Text) == nil {
				lost = append(lost, line.Text)
			}
		}
	}
	if lost == nil || 4*len(lost) < quoted {
		return ""
	}
	return lost[0]
}

// rewritten judges a citation whose lines no longer exist in their old form. Only key tokens can still vouch for it.
func rewritten(then, now outcome, r *reference) outcome {
	if now.footing == onTokens || now.verdict == Found && now.matched >= max(6, then.matched) {
		return now
	}
	return outcome{
		verdict: TokenAbsent, severity: finding.Warning, path: now.path, file: now.file, show: r.lines[0].From,
		reason: fmt.Sprintf("what was at %s:%s at %s has been rewritten or removed", now.path, formatLines(r.lines), short(then.commit)),
	}
}

func short(commit string) string {
	const length = 8
	return commit[:min(len(commit), length)]
}
