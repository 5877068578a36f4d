package cite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/wording"
)

func soughtOf(s match.Sighting) string {
	if s.Kind == match.Block {
		return s.Lines[s.Part].Text
	}
	return s.Text
}

// shown words what was found, with no text that did not match.
func shown(s match.Sighting) string {
	if s.Seen != "" && s.Kind != match.Block {
		return backticked(s.Seen)
	}
	return backtickedKey(s)
}

func backtickedKey(s match.Sighting) string {
	switch s.Kind {
	case match.Block:
		return "the quoted code"
	case match.Quotation:
		return "“" + wording.OneLine(strings.Trim(s.Text, unknown)) + "”"
	case match.Number, match.Date, match.Proper:
		return s.Text
	default:
		return backticked(s.Text)
	}
}

// lacks words the failure of one key.
func (w weighing) lacks(r match.Ruling) outcome {
	what := backtickedKey(r.Sighting)
	o := w.absent(what, r.Severity)
	o.sought, o.quoted = []string{soughtOf(r.Sighting)}, r.Kind == match.Quotation
	if r.Change > match.Respelt {
		o.show, o.contradicted = r.At.From, true
	}
	switch {
	case r.Kind == match.Call:
		o.reason = fmt.Sprintf("%s in %s does not call %s", backticked(r.Owner), w.Path, what)
	case r.Kind == match.Member:
		o.reason = fmt.Sprintf("%s is not in %s in %s", what, backticked(r.Owner), w.Path)
	case r.Change == match.Negated:
		o.reason = fmt.Sprintf("the ellipsis in %s leaves out a negation that %s has", what, w.Path)
	case o.contradicted && o.quoted:
		o.reason = fmt.Sprintf("%s is worded otherwise in %s", what, w.Path)
	case o.contradicted && r.Kind == match.Block:
		o.reason = fmt.Sprintf("the quoted line %s reads otherwise in %s", backticked(o.sought[0]), w.Path)
	case o.contradicted && r.Kind == match.Code:
		o.reason = fmt.Sprintf("%s reads otherwise in %s", what, w.Path)
	case o.contradicted && (r.Declared || r.Kind == match.Truth):
		o.reason = fmt.Sprintf("%s sets %s to %s, not %s", w.Path, backticked(cmp.Or(r.Put, r.Name)), w.file.mask.Value(cmp.Or(r.Put, r.Name), r.Seen), strings.Trim(what, "`"))
	case r.Kind == match.Number && o.contradicted && w.hasAnywhere(r.Key):
		o.reason = fmt.Sprintf("the value %s is not at line %d of %s, which has another value", what, r.At.From, w.Path)
	case r.Kind == match.Number:
		o.reason = "the number " + o.reason
	case r.Kind&match.Named != 0 && r.Where == match.Nowhere && !w.judge.names().IsPartial():
		o.unknown, o.reason = r.Name, o.reason+", nor anywhere else in the repository"
		if w.isPast {
			o.reason += " today"
		}
	}
	if o.show == 0 && r.Kind&match.Named != 0 {
		o.show = w.NearestLine(r.Text)
	} else if o.show == 0 {
		o.show = w.NearestLine(w.sentence)
	}
	return o
}

// hasAnywhere reports whether the file holds a number at all.
func (w weighing) hasAnywhere(key *match.Key) bool {
	return w.file.at(nil).Holds(&match.Key{Kind: key.Kind, Text: key.Text, Token: key.Token})
}
