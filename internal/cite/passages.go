package cite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/cite/project"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/token"
)

// How much a passage shows.
const (
	mostRanges = 3  // of one citation
	longRange  = 24 // lines; a longer one loses its middle
	longList   = 40 // of a manifest's declarations
)

// A version is a file at a commit, or on the disk if that is "".
type version struct {
	file   *evidence
	commit string
}

// after notes what stood there when a citation held, for whoever must judge its failure.
func (o outcome) after(then outcome) outcome {
	if o.verdict.failed() && !then.verdict.failed() {
		o.before = version{then.file, then.commit}
	}
	return o
}

// A quoter cuts the passages of one finding.
type quoter struct {
	*judge
	masker *mask.Mask
	files  []*evidence // a secret that one of them shows to be one is hidden in all
}

// quoterOf is nil if no passage is wanted, or if one of the files holds credentials, of which little can be shown.
func (j *judge) quoterOf(masker *mask.Mask, files ...*evidence) *quoter {
	if !j.options.Passages {
		return nil
	}
	q := &quoter{judge: j, masker: masker}
	for _, file := range files {
		if file == nil || slices.Contains(q.files, file) {
			continue
		}
		if j.credentialsOf(file.Path) != tree.NoCredentials {
			return nil
		}
		q.files = append(q.files, file)
	}
	return q
}

// passages shows a failure: the cited lines, the place that the message names, and what the document or history has instead.
func (j *judge) passages(r *reference, c *claim, o outcome, named whereabouts, masker *mask.Mask) (all []finding.Passage) {
	q := j.quoterOf(masker, o.file, named.file, o.before.file)
	if q == nil {
		return nil
	}
	before := q.before(r, o)
	if o.followed && before != nil && o.file != nil {
		return q.shifted(r, o, before)
	}
	if o.file != nil {
		here, line := version{o.file, o.commit}, 0
		// The first cited line, where nothing is said of it, only stands for them all.
		if named.file == o.file && (o.contradicted || o.verdict == Moved || r.lines == nil || named.line != r.lines[0].From) {
			line = named.line
		}
		other := q.quoted(c, o)
		if other == nil && (before == nil || len(r.lines) < 2) {
			other, before = before, nil
		} else if other != nil && o.verdict == Moved {
			before = nil // it is the quoted code again
		}
		all = q.within(here, r.lines, line, other, o.contradicted)
	}
	if named.file != nil && named.file != o.file && named.line > 0 {
		there := version{named.file, o.commit}
		if o.unknown != "" {
			there.commit = "" // the nearest name is one of today's
		}
		all = append(all, q.around(finding.AsEvidence, there, named.line))
	}
	if before != nil {
		all = append(all, *before)
	}
	// The cited lines are the evidence, unless the message names others.
	if len(all) > 0 && all[0].Role == finding.AsCited && !slices.ContainsFunc(all, func(p finding.Passage) bool { return p.Role == finding.AsEvidence }) {
		all[0].Role = finding.AsEvidence
	}
	return all
}

// shifted shows lines that history has followed: what the citation points at now, and where they went.
func (q *quoter) shifted(r *reference, o outcome, before *finding.Passage) []finding.Passage {
	here := version{o.file, o.commit}
	there := q.cut(finding.AsEvidence, here, o.newLines, nil, 0)
	for i, line := range there.Lines {
		there.Lines[i].Named = holds(o.newLines, line.Number)
	}
	there.Versus = before
	return []finding.Passage{q.cut(finding.AsCited, here, r.lines, r.lines, 0), there}
}

func holds(ranges []match.Range, line int) bool {
	return slices.ContainsFunc(ranges, func(r match.Range) bool { return r.Holds(line) })
}

// within gives the passages of the cited file. Other, if there is one, is set against the lines that are most like it.
func (q *quoter) within(v version, cited []match.Range, named int, other *finding.Passage, contradicted bool) (all []finding.Passage) {
	var unlike []finding.Passage
	if other != nil {
		near := named
		if near == 0 && cited != nil {
			near = min(cited[0].From, v.file.LineCount())
		}
		if like, ok := mostLike(v.file, other.Lines, near, contradicted); ok {
			if other.Role == finding.AsBefore { // it brings its own context
				like = match.Range{From: min(like.From+finding.Around, like.To), To: max(like.To-finding.Around, like.From)}
			}
			compared := q.cut(finding.AsEvidence, v, []match.Range{like}, cited, named)
			compared.Versus = other
			all = append(all, compared)
		} else {
			unlike = append(unlike, *other)
		}
	}
	shows := func(line int) bool {
		return slices.ContainsFunc(all, func(p finding.Passage) bool {
			return slices.ContainsFunc(p.Lines, func(l finding.Line) bool { return l.Number == line })
		})
	}
	if v.file.LineCount() > 0 && slices.ContainsFunc(cited, func(r match.Range) bool { return !shows(r.From) }) {
		all = slices.Insert(all, 0, q.cut(finding.AsCited, v, cited, cited, named))
	}
	if named > 0 && !shows(named) {
		all = append(all, q.around(finding.AsEvidence, v, named))
	}
	return append(all, unlike...)
}

// mostLike finds where some lines of another text fit a file best: the shift on which most of them agree, and of equals
// the nearest to a line. If the named line is known to be a rewording of that line, no vote is needed.
func mostLike(file *evidence, other []finding.Line, near int, reworded bool) (match.Range, bool) {
	const mostPlaces = 8 // a line that stands in more says nothing
	anchor := other[max(0, slices.IndexFunc(other, func(l finding.Line) bool { return l.Named || l.Cited }))]
	shift, votes := near-anchor.Number, map[int]int{}
	for _, line := range other {
		if code, _ := token.CodeLines(line.Text); len(code) > 0 && (!reworded || !anchor.Named) {
			if places := file.LinesOfCode(code[0].Text); len(places) <= mostPlaces {
				for _, n := range places {
					votes[n-line.Number]++
				}
			}
		}
	}
	if len(votes) > 0 {
		apart := func(s int) int { return max(s-shift, shift-s) }
		shift = slices.MinFunc(slices.Collect(maps.Keys(votes)), func(a, b int) int { return cmp.Or(votes[b]-votes[a], apart(a)-apart(b), a-b) })
	} else if near == 0 {
		return match.Range{}, false
	}
	like := match.Range{From: max(1, other[0].Number+shift), To: min(file.LineCount(), other[len(other)-1].Number+shift)}
	return like, like.From <= like.To
}

// quoted gives the code that the document says the file has, or nil.
func (q *quoter) quoted(c *claim, o outcome) *finding.Passage {
	m := o.culprit
	if m != nil && m.Kind == match.Code && o.contradicted {
		line := finding.Line{Number: q.lineOfMention(m), Text: q.hide(m.Text, nil, true), Named: true}
		return &finding.Passage{Role: finding.AsQuoted, Path: q.File.Path, Lines: []finding.Line{line}}
	}
	if m == nil || m.Kind != match.Block {
		at := slices.IndexFunc(c.keys, func(k *key) bool {
			return k.Kind == match.Block && k.Tie > match.Near && !k.Excused && !k.from.showsOtherThan(o.file.File, k.Tie)
		})
		if at < 0 {
			return nil
		}
		m = c.keys[at].from
	}
	named := -1
	if at := slices.IndexFunc(m.Lines, func(l token.CodeLine) bool { return o.verdict != Moved && slices.Contains(o.sought, l.Text) }); at >= 0 {
		named = m.Lines[at].Index
	}
	text := strings.TrimRight(m.in.block.Text, "\n")
	fence, count := mask.ForCopy(q.File.Path, text, tree.NoCredentials), strings.Count(text, "\n")+1
	p, first := &finding.Passage{Role: finding.AsQuoted, Path: q.File.Path}, q.lineOfMention(m)
	start := max(0, min(named-longRange/2, count-longRange))
	for i := start; i < min(count, start+longRange); i++ {
		p.Lines = append(p.Lines, finding.Line{Number: first + i, Text: q.hide(fence.Line(i+1), nil, i == named), Named: i == named})
	}
	return p
}

// before gives what the citation pointed at when it held, or nil.
func (q *quoter) before(r *reference, o outcome) *finding.Passage {
	then := o.before
	if then.file == nil || o.file != nil && then.file.Text == o.file.Text {
		return nil
	}
	named := 0
	if len(o.sought) > 0 {
		places := then.file.LinesOfCode(o.sought[0])
		if at := slices.IndexFunc(places, func(n int) bool { return r.lines == nil || r.lines[0].Holds(n) }); at >= 0 {
			named = places[at]
		}
	}
	switch {
	case r.lines != nil && r.lines[0].From <= then.file.LineCount():
		return new(q.cut(finding.AsBefore, then, r.lines, r.lines, named))
	case named > 0:
		return new(q.around(finding.AsBefore, then, named))
	}
	return nil
}

// namePassages shows the nearest name to one that the repository lacks, and where that one stood or is still remarked on.
func (j *judge) namePassages(name unknownName, nearest whereabouts, masker *mask.Mask) (all []finding.Passage) {
	if !j.options.Passages {
		return nil
	}
	var remarked, former *evidence
	if name.remarkedIn != "" {
		remarked, _ = j.read(j.work, name.remarkedIn) // a file that cannot be read is not shown
	}
	if src := j.sourceAt(name.former.commit); src != nil {
		former, _ = j.read(src, name.former.file)
	}
	q := j.quoterOf(masker, nearest.file, remarked, former)
	if q == nil {
		return nil
	}
	add := func(role finding.Role, v version) {
		if v.file == nil {
			return
		}
		if lines := v.file.LinesOfName(name.Name); lines != nil {
			declared := slices.IndexFunc(lines, func(n int) bool { return v.file.Declares(n, name.Name) })
			all = append(all, q.around(role, v, lines[max(0, declared)]))
		}
	}
	if nearest.file != nil {
		all = append(all, q.around(finding.AsEvidence, version{file: nearest.file}, nearest.line))
	}
	add(finding.AsEvidence, version{file: remarked})
	add(finding.AsBefore, version{former, name.former.commit})
	return all
}

// manifestPassages shows what a manifest declares in place of a premise, and the line on which the premise once rested.
func (j *judge) manifestPassages(f failure, masker *mask.Mask) (all []finding.Passage) {
	if !j.options.Passages {
		return nil
	}
	var now, then version
	var was project.Listing
	has := j.projectOf(j.work).Listing(f.Ruling, cmp.Or(f.past.renamed, f.Nearest))
	if has.Lines != nil {
		now.file, _ = j.read(j.work, has.In) // a file that cannot be read is not shown
	}
	if src, held := j.sourceAt(f.past.commit), f.Ruling; src != nil {
		if held.In = f.past.in; f.Kind != project.Version {
			was = j.projectOf(src).Listing(held, f.Word)
		}
		if then.commit = src.commit; was.Named > 0 {
			then.file, _ = j.read(src, was.In)
		}
	}
	q := j.quoterOf(masker, now.file, then.file)
	switch {
	case q == nil:
		return nil
	case now.file != nil && f.Lines != nil:
		all = append(all, q.pick(finding.AsEvidence, now, has.Lines[:min(longList, len(has.Lines))], nil, has.Named))
	case now.file != nil && f.Kind == project.Version:
		all = append(all, q.around(finding.AsManifest, now, has.Named))
	case now.file != nil:
		from := max(0, min(slices.Index(has.Lines, has.Named)-longList/2, len(has.Lines)-longList))
		all = append(all, q.pick(finding.AsManifest, now, has.Lines[from:min(from+longList, len(has.Lines))], nil, has.Named))
	}
	if then.file != nil {
		all = append(all, q.around(finding.AsBefore, then, was.Named))
	}
	return all
}

func (q *quoter) around(role finding.Role, v version, line int) finding.Passage {
	return q.cut(role, v, []match.Range{{From: line, To: line}}, nil, line)
}

// cut takes some ranges out of a file, with their context.
func (q *quoter) cut(role finding.Role, v version, ranges, cited []match.Range, named int) finding.Passage {
	const head, tail = longRange / 2, longRange / 6
	var numbers []int
	take := func(from, to int) {
		for n := max(1, from-finding.Around); n <= min(v.file.LineCount(), to+finding.Around); n++ {
			numbers = append(numbers, n)
		}
	}
	for _, r := range ranges[:min(len(ranges), mostRanges)] {
		// For lines past the end, the end is shown.
		if r.From, r.To = min(r.From, v.file.LineCount()), min(r.To, v.file.LineCount()); r.Size() <= longRange {
			take(r.From, r.To)
			continue
		}
		take(r.From, r.From+head-finding.Around)
		take(r.To-tail+finding.Around, r.To)
		if r.Holds(named) {
			take(named, named)
		}
	}
	slices.Sort(numbers)
	return q.pick(role, v, slices.Compact(numbers), cited, named)
}

// pick takes just the lines of some numbers, which are in order.
func (q *quoter) pick(role finding.Role, v version, numbers []int, cited []match.Range, named int) finding.Passage {
	p := finding.Passage{Role: role, Path: v.file.Path, Commit: short(v.commit), Lines: make([]finding.Line, 0, len(numbers))}
	for _, n := range numbers {
		p.Lines = append(p.Lines, finding.Line{Number: n, Text: q.line(v.file, n, n == named), Cited: holds(cited, n), Named: n == named})
	}
	return p
}

func (q *quoter) line(file *evidence, n int, isNamed bool) string {
	if len(file.Line(n)) > finding.LongestContext && !isNamed {
		return finding.Omitted
	}
	return q.hide(file.mask.Line(n), file, isNamed)
}

// hide masks a text that is from one of the files, or from none, and then clips it.
func (q *quoter) hide(text string, from *evidence, isNamed bool) string {
	for _, file := range q.files {
		if file != from {
			text = file.mask.Apply(text)
		}
	}
	if text = q.masker.Apply(text); !isNamed {
		text = mask.Context(text)
	}
	return finding.ClipLine(text)
}
