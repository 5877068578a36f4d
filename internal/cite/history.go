package cite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/prose"
	"github.com/assay-dev/assay/internal/read/git"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// namedCommit returns the commit that a document says it describes, or "".
func namedCommit(doc *markdown.Document) string {
	for _, key := range []string{"git_commit", "git-commit", "gitCommit", "commit", "commit_sha", "commit_hash", "git_sha", "base_commit"} {
		if value := doc.Frontmatter.Value(key); isCommitID(value) {
			return value
		}
	}
	// Or a line of the title block, before the first section.
	for _, block := range doc.Blocks {
		if block.Level > 1 {
			break
		}
		for line := range strings.Lines(block.Text) {
			label, value, _ := strings.Cut(line, ":")
			value, _, _ = strings.Cut(strings.TrimSpace(value), " ")
			if block.Kind == markdown.Paragraph && (strings.EqualFold(label, "git commit") || strings.EqualFold(label, "commit")) && isCommitID(value) {
				return value
			}
		}
	}
	return ""
}

// tellsOfLostCommit reports whether a heading above a block names a commit that this clone lacks: another branch's, or another project's.
func (j *judge) tellsOfLostCommit(block *markdown.Block) bool {
	for heading := block.Section; heading != nil; heading = heading.Section {
		words := prose.Words(heading.Text)
		if i := slices.Index(words, "commit") + 1; i > 0 && i < len(words) && isCommitID(words[i]) && j.sourceAt(words[i]) == nil {
			return true
		}
	}
	return false
}

// A birth says when a line of a document was written.
type birth struct {
	commit   string // "" if it has not been committed
	original bool   // it has been in the document from the start
	// earlier is set if the clone lacks the history that would tell: the versions in which the line may have been written.
	earlier []git.Version
}

// committedLines has the document's lines at HEAD, and is nil if it is not there.
func (j *judge) committedLines() map[string]bool {
	if j.committed == nil && !j.options.Fresh {
		j.committed = map[string]bool{}
		if head := j.sourceAt(j.tree.Head()); head != nil {
			if old, err := head.Source.Read(j.File.Path); err == nil {
				for line := range strings.Lines(old.Text) {
					j.committed[strings.TrimRight(line, "\r\n")] = true
				}
			}
		}
	}
	if len(j.committed) == 0 {
		return nil
	}
	return j.committed
}

// isNew reports whether a line has not been committed, so that its writer is at hand to settle a doubt.
func (j *judge) isNew(line int) bool {
	return !j.committedLines()[j.File.Line(line)]
}

// isNewClaim reports whether a citation or one of its keys stands on a new line.
func (j *judge) isNewClaim(r *reference, c *claim) bool {
	return j.isNew(j.lineOf(r)) || slices.ContainsFunc(c.keys, func(k *key) bool {
		first := j.lineOfMention(k.from)
		return k.Tie > match.Near && (k.Kind != match.Block && j.isNew(first) || slices.ContainsFunc(k.Lines, func(line token.CodeLine) bool { return j.isNew(first + line.Index) }))
	})
}

// birthOf finds the oldest commit since which the citation's line has stood unchanged.
func (j *judge) birthOf(r *reference) birth { return j.birthAt(j.lineOf(r)) }

func (j *judge) birthAt(line int) birth {
	if j.births == nil {
		j.births = j.readBirths()
	}
	return j.births[strings.TrimSpace(j.File.Line(line))]
}

// readBirths goes back through the document's versions, and carries each line as far as it stays in them.
func (j *judge) readBirths() map[string]birth {
	const mostVersions = 50
	births, versions := map[string]birth{}, j.versions()[j.File.Path]
	// Records are shelved by moving them, long after their day.
	if j.standing.Kind == Record && len(versions) > 0 && versions[len(versions)-1].Added {
		if followed := j.history().Followed(j.File.Path); len(followed) > len(versions) {
			versions = followed
		}
	}
	for i, version := range versions[:min(len(versions), mostVersions)] {
		old, err := j.tree.Blob(j.File.Path, version.Blob)
		if errors.Is(err, git.ErrNoObject) && i > 0 {
			for line, born := range births {
				if born.commit == versions[i-1].Commit {
					births[line] = birth{original: true, earlier: versions[i-1:]}
				}
			}
		}
		if err != nil {
			break
		}
		// Where history is cut, a line may be older than it seems.
		born := birth{commit: version.Commit, original: version.Added}
		if version.Cut {
			born = birth{original: true, earlier: versions[i:]}
		} else if i == len(versions)-1 && !version.Added {
			born = birth{original: true}
		}
		for line := range strings.Lines(old.Text) {
			line = strings.TrimSpace(line)
			if i == 0 || births[line].commit == versions[i-1].Commit {
				births[line] = born
			}
		}
	}
	return births
}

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
