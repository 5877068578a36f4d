package measure

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/research"
	"github.com/assay-dev/assay/internal/research/run"
	"github.com/assay-dev/assay/internal/token"
)

// A leeway is how much of a passage a round may take away.
type leeway int

const (
	keep    leeway = iota // every term stays in its order, and words may be added
	join                  // it may also be joined to a corrected sentence: its end may come first, and an article or pronoun go
	recount               // its figures may change
	reword                // most of its words stay
	refill                // its label stays
	rewrite               // a defect is about it: it may be replaced or go
)

// besideSecret is how many words may go with a secret, as those that say what it is.
const besideSecret = 8

// grantLeeways says, for each passage of a file as it was, how far a defect concerns it.
func (q *inquiry) grantLeeways(r *revision) {
	name, passages, allowed := r.Path, r.all, map[*passage]leeway{}
	r.leeways, r.recited = allowed, map[*passage][]string{}
	allow := func(l leeway, some ...*passage) {
		for _, p := range some {
			allowed[p] = max(allowed[p], l)
		}
	}
	findings := slices.DeleteFunc(slices.Clone(q.findingsIn[name]), func(f Finding) bool { return research.IsSecretRule(f.Rule) })
	claims, stated := q.claimsIn[name], map[*passage]pair{}
	for _, c := range claims {
		own := statedBy(passages, c.line, c.end, c.statement, c.citation)
		faulted := slices.ContainsFunc(findings, func(f Finding) bool {
			return c.covers(name, f.Line) && (f.Defect || slices.Contains(q.taken, c)) && isAbout(f, c)
		})
		if faulted || c.reported {
			allow(rewrite, own...)
			allow(rewrite, quotedBy(passages, own)...)
			markNext(passages, own, c)
		}
		for _, p := range own {
			stated[p] = pair{c, q.became[c]}
			r.recited[p] = append(r.recited[p], q.recitedWords(stated[p])...)
		}
	}
	for _, f := range findings {
		if q.isRun() || !slices.ContainsFunc(claims, func(c *claim) bool { return c.covers(name, f.Line) && c.standing == failed }) {
			own := statedBy(passages, f.Line, f.Line, f.Claim, "")
			if allow(reword, own...); f.Defect {
				allow(rewrite, own...)
			}
		}
	}
	q.allowBeside(r, allow)
	if q.isRun() && !isCapture(name) {
		q.allowBookkeeping(r, stated, allow)
	}
	allow(rewrite, emptiedHeadings(passages, allowed)...)
}

// markNext notes the sentence that follows a claim in its paragraph.
func markNext(passages, own []*passage, c *claim) {
	for _, p := range own {
		if next := slices.Index(passages, p) + 1; next < len(passages) && p.kind == sentence && passages[next].block == p.block {
			passages[next].follows = append(passages[next].follows, c)
		}
	}
}

// allowBeside lets go what only holds a place or a secret, and lets a defect's neighbours be joined to it.
func (q *inquiry) allowBeside(r *revision, allow func(leeway, ...*passage)) {
	near := map[int]bool{}
	for p, l := range r.leeways {
		near[p.block] = near[p.block] || l == rewrite
	}
	hasSecret := q.hasSecret(r.Path)
	for _, p := range r.all {
		switch {
		case p.isPlaceholder(), p.hadSecret && len(p.words) <= besideSecret && hasSecret:
			allow(rewrite, p)
		case p.kind == sentence && near[p.block]:
			allow(join, p)
		}
	}
}

// recitedWords gives the words that a claim with no defect may lose: those of a citation or grade that changed, and is measured again.
// In a document, a citation that held must still hold, in the same file.
func (q *inquiry) recitedWords(p pair) (words []string) {
	was, is := p.before, p.after
	if is == nil {
		return nil
	}
	sound := is.standing == held && (was.standing != held || slices.Equal(was.files, is.files))
	if was.citation != is.citation && is.citation != "" && (sound || q.isRun()) {
		words = token.LowerWords(was.citation)
	}
	if was.grade.Text != is.grade.Text {
		words = append(words, token.LowerWords(was.grade.Text)...)
	}
	return words
}

// allowBookkeeping lets a run's accounts follow a fix, since a run says one thing in its plan, its summaries and its reports.
func (q *inquiry) allowBookkeeping(r *revision, stated map[*passage]pair, allow func(leeway, ...*passage)) {
	name, passages := r.Path, r.all
	var subjects []string
	incomplete := false // a defect that is about no claim says what the file lacks, and not where that belongs
	dimension := q.after.Audit.Run.Model.Dimension(path.Base(path.Dir(name)))
	collected := path.Base(name) == run.SummaryName && dimension != nil && q.freshIn(dimension)
	for _, d := range q.before.Run.Defects {
		if d.State != research.Charged && d.State != research.Open {
			continue
		}
		if collected && d.Dimension == dimension.Name {
			allow(rewrite, passages...) // the account of a dimension that was collected again
		}
		subjects = append(subjects, plain(d.Subject), plain(d.Dimension))
		incomplete = incomplete || d.State == research.Charged && d.Path == name && d.Check.Mode == research.Cartography
	}
	subjects = without(subjects, []string{plain("")})
	news := q.news()
	for _, p := range passages {
		text := plain(p.text)
		c, isClaim := stated[p]
		prose := p.kind == sentence && p.label() == nil
		if isClaim = isClaim && prose; isClaim {
			text = plain(c.before.statement) // its citation names a dimension, and says nothing of it
		}
		named := slices.ContainsFunc(subjects, func(subject string) bool { return strings.Contains(text, subject) })
		follows := len(q.fresh)+len(q.Retractions) > 0
		switch {
		case p.kind == field && collected:
			allow(rewrite, p) // such as a gap that was filled
		case p.kind == field, named, follows && !prose:
			allow(refill, p)
		case p.kind == row, incomplete && !prose:
			allow(reword, p)
		case isClaim && c.before.standing == held:
			if c.after != nil && (q.citesFresh(c.after) || isLowered(c)) {
				allow(reword, p)
			}
		case follows && shared(contentWords(text), news) > 1:
			allow(reword, p)
		case follows, incomplete:
			allow(recount, p)
		}
	}
}

// news gives the sorted words of the round's new evidence and retractions.
func (q *inquiry) news() []string {
	var texts []string
	for file, text := range q.fresh {
		texts = append(texts, path.Base(file), text)
	}
	for _, n := range q.Retractions {
		texts = append(texts, n.Path, n.Text)
	}
	return contentWords(strings.Join(texts, " "))
}

func (q *inquiry) hasSecret(name string) bool {
	return slices.ContainsFunc(q.findingsIn[name], func(f Finding) bool { return research.IsSecretRule(f.Rule) })
}

// isAbout tells the claim that a finding means from others on its line.
func isAbout(f Finding, c *claim) bool {
	return f.Claim == "" || likeness(contentWords(f.Claim), contentWords(c.statement)) >= leastLikeness
}

// statedBy gives the passages that make a statement on some lines. Where its words do not tell, these are all on the lines.
func statedBy(passages []*passage, line, end int, statement, citation string) []*passage {
	first, _ := slices.BinarySearchFunc(passages, line, func(p *passage, line int) int { return p.end - line })
	last := first
	for last < len(passages) && passages[last].line <= end {
		last++
	}
	onLines := passages[first:last]
	if len(onLines) == 0 {
		return nil
	}
	said, cited := wordsOf(statement), wordsOf(citation)
	all := slices.Sorted(slices.Values(slices.Concat(said, cited)))
	var own []*passage
	for _, p := range inBlock(passages, first) {
		// Either holds the other, as the checkers may cut sentences elsewhere.
		text := plain(p.text)
		if len(said) > 0 && strings.Contains(text, plain(statement)) || 10*shared(p.words, all) >= 8*len(p.words) && p.kind == sentence {
			own = append(own, p)
		}
	}
	if len(own) > 0 {
		return own
	}
	best := slices.MaxFunc(onLines, func(a, b *passage) int { return shared(a.words, all) - shared(b.words, all) })
	if shared(best.words, all) > 0 {
		return []*passage{best}
	}
	return onLines
}

// inBlock gives the passages of the block that holds one of them.
func inBlock(passages []*passage, at int) []*passage {
	first, last := at, at
	for first > 0 && passages[first-1].block == passages[at].block {
		first--
	}
	for last < len(passages) && passages[last].block == passages[at].block {
		last++
	}
	return passages[first:last]
}

// quotedBy gives the code or quotation that a claim stands in or introduces.
func quotedBy(passages, own []*passage) []*passage {
	if len(own) == 0 {
		return nil
	}
	last := own[len(own)-1]
	at := slices.Index(passages, last)
	switch {
	case last.quoted && last.kind == literal:
		return inBlock(passages, at)
	case at+1 < len(passages) && passages[at+1].quoted && !last.quoted && !hasSuffix(last.text, ".", "!", "?"):
		return inBlock(passages, at+1)
	}
	return nil
}

// emptiedHeadings gives the headings under which everything may go.
func emptiedHeadings(passages []*passage, allowed map[*passage]leeway) (headings []*passage) {
	for i, p := range passages {
		if p.kind != heading {
			continue
		}
		rest := passages[i+1:]
		stays := slices.IndexFunc(rest, func(next *passage) bool { return next.kind == heading || allowed[next] != rewrite })
		if stays < 0 && len(rest) > 0 || stays > 0 && rest[stays].kind == heading {
			headings = append(headings, p)
		}
	}
	return headings
}
