package meaning

import "github.com/assay-dev/assay/internal/sys/memo"

// A Mention is a function in a statement that could be the code under proof: it takes arguments, and
// gives neither a truth value nor a type.
type Mention struct {
	Definition int
	Name       string
	Depth      int // how deep in other calls it stands
	Concluded  bool
}

const modelWords = "(?i:spec|model|reference|naive|oracle)"

var modelName = memo.Regexp(`(^|[.:])` + modelWords + `([_A-Z.]|::|$)|(_` + modelWords + `|[a-z](Spec|Model|Reference|Naive|Oracle))$`)

// IsModel reports whether a function is named as the reference that code is compared with, as spec_max, sortNaive and Model.step are.
func (m Mention) IsModel() bool { return modelName().MatchString(m.Name) }

// Subject picks the function that a statement is about: the innermost in its conclusion, or else in its premises,
// and of equals the first that is no model. In total(transfer(a)) = total(a) that is transfer. Since all else
// stays pinned, a wrong pick never lets both the code and the measure of it change.
func Subject(mentions []Mention) []int {
	if len(mentions) == 0 {
		return nil
	}
	best := mentions[0]
	for _, m := range mentions[1:] {
		if m.outranks(best) {
			best = m
		}
	}
	return []int{best.Definition}
}

func (m Mention) outranks(other Mention) bool {
	switch {
	case m.Concluded != other.Concluded:
		return m.Concluded
	case m.Depth != other.Depth:
		return m.Depth > other.Depth
	}
	return other.IsModel() && !m.IsModel()
}
