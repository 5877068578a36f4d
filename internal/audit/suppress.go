package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/assay-dev/assay/internal/check"
	"github.com/assay-dev/assay/internal/config"
	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/read/tree"
)

// A syntax is one of the two ways in which a suppression stands in a file.
type syntax struct {
	example   string
	separator string // between its rules; identities in baselines depend on it
	move      string // where one that is stale may belong
}

var (
	inDocument = syntax{"<!-- assay:ignore RULE reason -->", ", ", "the line or above the block that it is meant for"}
	inCode     = syntax{"//assay:ignore RULE reason", ",", "the line that it is meant for, or above that"}
)

func (x syntax) rules(s finding.Suppression) string { return strings.Join(s.Rules, x.separator) }

func (x syntax) describe(s finding.Suppression) string { return x.rules(s) + ": " + s.Reason }

func describeIgnore(i config.Ignore) string { return fmt.Sprintf("%s in %s", i.Rules, i.Paths) }

// suppressionsIn parses the suppressions in a document's comments. There are none in a nil file.
func suppressionsIn(root *check.Root, file *tree.File) (all []finding.Suppression) {
	if file == nil || !finding.MayHoldDirective(file.Text) {
		return nil
	}
	doc, err := markdown.Parse(file)
	if err != nil {
		return nil // what cannot be parsed suppresses nothing
	}
	rules := sync.OnceValue(root.Known.Rules)
	// A reason may repeat a secret that only its place in the document shows to be one.
	secrets := mask.ForFile(doc.File)
	for _, comment := range doc.Comments {
		if !finding.IsDirective(comment.Text) {
			continue
		}
		s := finding.Suppression{Path: doc.File.Path, Line: comment.Line, From: comment.From, To: comment.To}
		if s.Directive, s.Err = rules().ParseDirective(comment.Text); s.Err != nil {
			s.Err = errors.New(secrets.Apply(s.Err.Error()))
		}
		s.Reason = secrets.Apply(s.Reason)
		all = append(all, s)
	}
	return all
}

// suppress drops the findings that a suppression covers, with their repairs, and
// reports the suppressions that are invalid or stale.
func (r *run) suppress() {
	if r.req.NoIgnores {
		return
	}
	inline := map[string]*inlineIndex{}
	for path, doc := range r.Admitted {
		if all := suppressionsIn(r.Root, doc); len(all) > 0 {
			inline[path] = indexInline(all)
		}
	}
	ignores := indexIgnores(r.Config.Ignores)
	covered := func(rule, path string, line int) bool {
		byComment := inline[path] != nil && inline[path].use(rule, line)
		return ignores.use(rule, path) || byComment
	}
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f *finding.Finding) bool {
		return covered(f.Rule, f.Path, f.Line) || f.CitedAt != 0 && covered(f.Rule, f.Path, f.CitedAt)
	})
	r.Suppressed += before - len(r.Findings)

	for _, path := range slices.Sorted(maps.Keys(inline)) {
		r.review(inDocument, inline[path].suppressions())
	}
	r.review(inCode, r.InCode)
	for _, ignore := range r.triedIgnores(ignores.unused()) {
		f := staleIgnore.At(config.FileName, ignore.Line, nothingLeft(r.HideSettings(describeIgnore(ignore))))
		f.Advice = "delete this [[ignore]], or correct its paths"
		r.Report(f)
	}

	for i := range r.Repairs {
		repair := &r.Repairs[i]
		repair.Edits = slices.DeleteFunc(repair.Edits, func(edit tree.Edit) bool {
			return covered(repair.Rules[edit], repair.File.Path, repair.File.LineAt(edit.Start))
		})
	}
	r.Repairs = slices.DeleteFunc(r.Repairs, func(repair check.Repair) bool { return len(repair.Edits) == 0 })
}

func nothingLeft(what string) string {
	return "nothing is left for this suppression of " + what + " to hide"
}

// review reports the suppressions that have no effect, or nothing left to hide.
func (r *run) review(x syntax, suppressions []finding.Suppression) {
	for _, s := range suppressions {
		switch {
		case s.Err != nil:
			f := invalidIgnore.At(s.Path, s.Line, "this suppression has no effect: "+mask.Redact(s.Err.Error()))
			f.Advice = "write it as " + x.example
			r.Report(f)
		case !s.Used && !slices.ContainsFunc(s.Rules, func(selector string) bool { return !r.ran(selector, s.Path) }):
			f := staleIgnore.At(s.Path, s.Line, nothingLeft(x.rules(s)))
			f.Subject, f.Advice = mask.Redact(x.describe(s)), "delete it, or move it to "+x.move
			r.Report(f)
		}
	}
}
