// Package cite checks that the files a document cites hold the key tokens of its claims.
//
// A document is read into references (a path, with perhaps lines or a heading) and the claims
// beside them. Each pair is judged against a source, which is the work tree or a commit: the
// name is resolved to files, and the claim's tokens are weighed at the cited lines and then
// further off. Only a citation that fails or names lines pays for history, which tells what
// was wrong when written from what has changed since. Last, doubt about the reading lowers
// the severity. The package writes nothing: it returns edits, which act/fix applies.
package cite

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/sys/parallel"
)

// Options change how citations are judged.
type Options struct {
	Worktree bool   // judge against the files as they are, whatever commit a document names
	Fresh    bool   // take every line as just written, which spares reading the documents' history
	Claims   bool   // say what each citation claims
	Passages bool   // give each finding the lines that a reader needs to judge it
	Progress func() // if set, called after each document, from any goroutine

	// Predates, if set, reports whether a document is older than the latest changes to the code, so that it cannot tell of them.
	Predates func(path string) bool

	// AgentSettings are files whose hooks are checked, in a run that covers no folder.
	AgentSettings []string

	parse        func(*tree.File) *markdown.Document // if set, it stands in for markdown.Parse
	spoken       bool                                // the text is an agent's message
	listsUncited bool
	settings     settings
	changes      *changeSet // if set, what they cannot reach is passed over
}

// A Result is all that was learnt about one document.
type Result struct {
	passedOver bool
	quotable   bool // it cites no file of credentials, whose values only its citations would show to be secret

	Standing         Standing
	Problems, Unread []string // as the parsed document has them
	Citations        []Citation
	Statements       []Citation // the sentences that were checked without a citation; only with Options.Claims
	Uncited          UncitedCounts
	UncitedReasons   check.Counts
	Tokens           []Citation // each of those, if they are to be listed
	Findings         []finding.Finding
	Skips            []finding.Skip       // such as a named commit that this clone lacks
	Cited            []string             // the paths cited, existing or gone, sorted
	Edits            []tree.Edit          // what repairs the moved citations, in order
	Renames          map[tree.Edit]string // what follows a renamed name or heading, with the rule of its finding
}

// repairs gives every edit with the rule of the finding that it clears.
func (r Result) repairs() map[tree.Edit]string {
	rules := make(map[tree.Edit]string, len(r.Edits)+len(r.Renames))
	maps.Copy(rules, r.Renames)
	for _, edit := range r.Edits {
		rules[edit] = RuleMoved.ID
	}
	return rules
}

// checkAll judges every citation of the documents, and returns a result for each. They must have passed markdown.CheckSize.
func (facts *treeFacts) checkAll(docs []*tree.File, opts Options) []Result {
	c := newChecker(facts, docs, opts)
	results := make([]Result, len(docs))
	parallel.Each(len(docs), func(i int) {
		results[i] = c.check(docs[i])
		if opts.Progress != nil {
			opts.Progress()
		}
	})
	return results
}

func (c *checker) parse(file *tree.File) *markdown.Document {
	if c.options.parse != nil {
		return c.options.parse(file)
	}
	doc, _ := markdown.Parse(file)
	return doc
}

func (c *checker) check(file *tree.File) (result Result) {
	changes := c.options.changes
	if changes != nil && !c.options.Worktree && !changes.mayReach(file, true) && !c.mayBeLiving(file) {
		return Result{passedOver: true}
	}
	doc := c.parse(file)
	j := &judge{checker: c, page: &page{Document: doc}, standing: c.kindOf(doc), commit: namedCommit(doc), answers: map[question]outcome{}}
	result.Standing, result.Problems, result.Unread = j.standing, doc.Problems, doc.Unread
	isRecord := j.standing.Kind == Record && !c.options.Worktree
	isReached := changes == nil || changes.mayReach(file, isRecord)
	if !isReached && isRecord {
		return Result{passedOver: true}
	}
	if j.ownMask = maskOf(doc.File); j.standing.Kind == Living {
		j.chronicles = chroniclesOf(doc)
	}
	if j.commit != "" {
		j.named = c.sourceAt(j.commit)
	}
	j.page = extract(doc, j)
	refs := slices.Concat(j.refs...)
	for _, r := range refs {
		r.path = j.spelledOut(r.path)
		if strings.Contains(r.path, "/") {
			j.paths = append(j.paths, strings.TrimPrefix(r.path, "./"))
		}
	}
	slices.Sort(j.paths)
	j.paths = slices.Compact(j.paths)
	j.checkouts = j.findCheckouts()
	if !isReached && !slices.ContainsFunc(refs, j.restsOnChange) {
		return Result{passedOver: true}
	}
	j.readFramings()
	if len(refs) > 0 && j.commit != "" && j.named == nil && !c.options.Worktree {
		result.Skips = []finding.Skip{{Path: doc.File.Path, Reason: reasonLostCommit}}
	}

	var rulings []ruling
	for _, r := range refs {
		places := r.usedAt
		if places == nil {
			places = []use{{r.block, r.at}}
		}
		for _, at := range places {
			rulings = append(rulings, j.rule(r, j.claimOf(r, at)))
		}
	}
	result.Edits = settle(rulings)
	carried, unknown, tally := j.checkUncited(&result)
	masks := j.masks(slices.Concat(rulings, carried))
	result.quotable = true
	for _, masker := range masks {
		result.quotable = result.quotable && masker == j.ownMask()
	}
	for _, ruled := range rulings {
		j.list(&result, ruled, masks[ruled.claim.sentence])
	}
	for _, ruled := range slices.Concat(rulings, carried) {
		j.report(&result, ruled, masks[ruled.claim.sentence])
	}
	j.reportNames(&result, unknown, masks)
	j.checkInstructions(&result, tally)
	j.sumUncited(&result, tally, masks)
	if j.options.Claims {
		j.stateUncited(&result, rulings, tally, j.ownMask())
	}
	for i, f := range result.Findings {
		result.Findings[i].InRecord = !j.speaksOfToday(f.Line)
	}
	slices.Sort(result.Cited)
	result.Cited = slices.Compact(result.Cited)
	return result
}

// A ruling is what was decided about one use of a citation.
type ruling struct {
	ref            *reference
	claim          *claim
	outcome, drift outcome
	edits          []tree.Edit
	heir           heir
}

func (j *judge) rule(r *reference, c *claim) ruling {
	clear(j.answers)
	o, drift := j.decide(r, c)
	for _, m := range slices.Concat(o.settled, drift.settled) {
		m.settled = true
	}
	for _, k := range c.keys {
		// The file that is gone is the one cause of what went with it.
		k.from.settled = k.from.settled || o.verdict == MissingFile && k.Tie > match.Near
	}
	return ruling{r, c, o, drift, j.repair(r, c, o), j.heirOf(r, c, o)}
}

// list adds one citation to the result.
func (j *judge) list(result *Result, ruled ruling, masker *mask.Mask) {
	r, c, o := ruled.ref, ruled.claim, ruled.outcome
	result.Citations = append(result.Citations, Citation{
		Path: j.File.Path, Line: j.lineOf(r), Text: masker.Apply(r.text),
		Verdict: o.verdict, Basis: o.basis(), Reason: clip(masker.Apply(o.reason), longestMessage),
	})
	if j.options.Claims {
		result.Citations[len(result.Citations)-1].Claim = stated(r, c, o, masker)
	}
}

// report adds the findings of a ruling to the result, and the files that it rests on.
func (j *judge) report(result *Result, ruled ruling, masker *mask.Mask) {
	r, c, o, drift := ruled.ref, ruled.claim, ruled.outcome, ruled.drift
	for _, name := range []string{o.path, drift.path} {
		if name != "" && name != j.File.Path {
			result.Cited = append(result.Cited, name)
		}
	}
	if o.verdict.failed() {
		// Citations that stand together answer for the same token, which is one fault.
		f, last := j.describe(r, c, o, ruled.edits != nil, masker), len(result.Findings)-1
		j.bequeath(result, &f, ruled.heir, masker)
		if o.culprit == nil || o.culprit != j.lastCulprit || last < 0 || result.Findings[last].Message != f.Message {
			result.Findings = append(result.Findings, f)
		}
		j.lastCulprit = o.culprit
	}
	if drift.decided() {
		result.Findings = append(result.Findings, j.describeDrift(r, c, drift, masker))
	}
}
