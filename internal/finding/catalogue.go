package finding

import (
	"fmt"
	"slices"
	"strings"
)

// A Catalogue is a set of rules, in the order in which they are listed.
type Catalogue []Rule

// Family returns the part of a rule's ID before the slash, which names its checker.
func Family(id string) string {
	family, _, _ := strings.Cut(id, "/")
	return family
}

// selects reports whether selector, a rule's ID or "family/*", covers the rule id.
func selects(selector, id string) bool {
	family, wild := strings.CutSuffix(selector, "/*")
	return selector == id || wild && family == Family(id)
}

// Select returns the rules that selector covers. If there are none, the error
// suggests the rule that was most likely meant.
func (c Catalogue) Select(selector string) (Catalogue, error) {
	var selected Catalogue
	var names []string
	for _, rule := range c {
		if selects(selector, rule.ID) {
			selected = append(selected, rule)
		}
		names = append(names, rule.ID, Family(rule.ID)+"/*")
	}
	if len(selected) > 0 {
		return selected, nil
	}
	if meant := Nearest(selector, names); meant != "" {
		return nil, fmt.Errorf("unknown rule %q: did you mean %s?", selector, meant)
	}
	return nil, fmt.Errorf("unknown rule %q: `assay explain` lists the rules", selector)
}

// HasFamily reports whether a rule's ID starts with family and a slash.
func (c Catalogue) HasFamily(family string) bool {
	return slices.ContainsFunc(c, func(r Rule) bool { return Family(r.ID) == family })
}

// AddedFamily is the family of the rules that list what was silenced since a revision. Reports show them apart.
const AddedFamily = "changed"

// Folded returns the rules with a way to fold their findings.
func (c Catalogue) Folded(how Fold) Catalogue {
	folded := slices.Clone(c)
	for i := range folded {
		folded[i].Fold = how
	}
	return folded
}
