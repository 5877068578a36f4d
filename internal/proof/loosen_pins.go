package proof

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/finding"
	"github.com/assay-dev/assay/internal/proof/accounting"
	"github.com/assay-dev/assay/internal/proof/meaning"
	"github.com/assay-dev/assay/internal/proof/namelist"
	"github.com/assay-dev/assay/internal/wording"
)

// theorems holds each pinned theorem to the reader that pinned it, since two readers never give one digest.
func (c *comparison) theorems(before accounting.Snapshot) {
	written := c.after.Written
	if len(c.after.Today.Written.Theorems) > 0 {
		written = c.after.Today.Written
	}
	c.pins(before, before.Verified, c.after.Verified)
	c.pins(before, before.Written, written)
}

func (c *comparison) pins(before accounting.Snapshot, was, now meaning.Pins) {
	pins := meaning.Compare(was, now, c.after.Today.Declares)
	gone, fallen := map[string][]meaning.Theorem{}, map[string][]meaning.Theorem{}
	var statements []meaning.Pin
	for i, at := range pins.Match(was.Theorems, now.Theorems) {
		old := was.Theorems[i]
		if statements = append(statements, old.Pin); at < 0 {
			gone[old.File] = append(gone[old.File], old)
			continue
		}
		theorem := now.Theorems[at]
		l := Loosening{Rule: StatementChanged, subject: "theorem " + theorem.Name + " " + theorem.File, topic: evidenceTopic, place: placeOf(theorem.Pin)}
		if l.Change = pins.Hold(old.Pin, theorem.Pin); l.Change != nil {
			c.restated[[2]string{theorem.Name, theorem.File}], c.restated[[2]string{theorem.Name}] = true, true
			c.add(l, "the statement of %s has changed%s", theorem.Name, unseen(*l.Change))
		}
		if why := c.weaker(before, old, theorem); why != "" {
			fallen[why] = append(fallen[why], theorem)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(gone)) {
		c.gone(file, gone[file])
	}
	for _, why := range slices.Sorted(maps.Keys(fallen)) {
		l := Loosening{Rule: ObligationWeakened, subject: "theorems " + why, topic: evidenceTopic, place: placeOf(fallen[why][0].Pin)}
		c.add(l, "%s %s", some(namesOf(fallen[why])), why)
	}
	narrowed := pins.Narrowed(was, now)
	c.redefinitions(pins, slices.Concat(statements, was.Routines), StatementChanged)
	for _, change := range narrowed {
		c.routine(change)
	}
}

// routine reports a function that promises nothing, unless it was reported as a definition.
func (c *comparison) routine(change *meaning.Change) {
	now := change.Now
	l := Loosening{Rule: StatementChanged, Change: change, subject: "routine " + now.Name + " " + now.File, topic: evidenceTopic, place: placeOf(now)}
	switch {
	case c.restated[[2]string{now.Name, now.File}]:
	case now.Digest == meaning.Unverified:
		l.Rule, l.Change = ObligationWeakened, nil
		c.add(l, "%s is no longer inside verus!, so nothing shows that it cannot overflow or panic", now.Name)
	case change.Was.Digest == "":
		c.add(l, "%s was verified for every call, and now only under a condition%s", now.Name, unseen(*change))
	default:
		c.add(l, "the precondition of %s has changed%s", now.Name, unseen(*change))
	}
}

// weaker says how less is shown of a theorem than was, or "". What an invariant lists is reported as an obligation.
func (c *comparison) weaker(before accounting.Snapshot, was, now meaning.Theorem) string {
	isListed := func(s accounting.Snapshot) bool {
		return slices.ContainsFunc(s.Obligations, func(o accounting.Obligation) bool { return o.Theorem == now.Name })
	}
	oldStrength, strength := accounting.Strength(was.Strength), accounting.Strength(now.Strength)
	switch added := namelist.Without(now.Axioms, was.Axioms); {
	case rank(strength) < rank(oldStrength) && isListed(before) && isListed(c.after):
	case strength == "" && oldStrength != "":
		return "no longer counts as " + string(describe(oldStrength)) + ": " + cmp.Or(now.Reason, "no verifier answers for it")
	case rank(strength) < rank(oldStrength):
		return "was " + string(describe(oldStrength)) + ", and is now " + string(describe(strength))
	case added != nil && was.Verifier != "":
		return "now rests on " + some(added)
	case oldStrength != "" && before.SetupOf(was.Verifier) != c.after.SetupOf(now.Verifier):
		c.reconfigure(now.Verifier, now.Name, placeOf(now.Pin))
	}
	return ""
}

// reconfigure reports a verifier's other settings once.
func (c *comparison) reconfigure(verifier, name string, at place) {
	if !c.reconfigured[verifier] {
		c.reconfigured[verifier] = true
		c.add(Loosening{Rule: ObligationWeakened, subject: "verifier " + verifier, topic: evidenceTopic, place: at}, "verifier %s discharges %s under other settings", verifier, name)
	}
}

func (c *comparison) gone(file string, theorems []meaning.Theorem) {
	const shown = 3
	var texts []string
	for _, theorem := range theorems[:min(shown, len(theorems))] {
		texts = append(texts, theorem.Text)
	}
	l := Loosening{Rule: TheoremRemoved, subject: file + " " + theorems[0].Name, topic: evidenceTopic, place: place{file: accounting.BaselinePath}}
	l.Change = &meaning.Change{Was: meaning.Pin{Name: theorems[0].Name, Text: strings.TrimSpace(strings.Join(texts, "\n"))}}
	c.add(l, "%s lost %s: %s", file, wording.Plural(len(theorems), "pinned theorem"), some(namesOf(theorems)))
}

// redefinitions reports each changed declaration once, with the statements that reach it.
func (c *comparison) redefinitions(pins *meaning.Comparison, statements []meaning.Pin, rule finding.Rule) {
	for _, r := range pins.Redefined {
		// A verifier makes several definitions of one declaration, such as a type and its fields.
		byName, byText := [2]string{r.Now.Name, r.Now.File}, [2]string{r.Now.Text, r.Now.File}
		if c.restated[byName] || r.Now.Text != "" && c.restated[byText] {
			continue
		}
		c.restated[byName], c.restated[byText] = true, true
		l := Loosening{Rule: rule, subject: "definition " + r.Now.Name + " " + r.Now.File, topic: evidenceTopic, place: placeOf(r.Now)}
		reaching := some(namelist.Without(pins.Reaching(r, statements), nil))
		if r.Freed {
			c.add(l, "the body of %s is no longer pinned, though it bears on %s", r.Now.Name, reaching)
			continue
		}
		l.Change = &r.Change
		c.add(l, "the definition of %s has changed, and with it the meaning of %s%s", r.Now.Name, reaching, unseen(r.Change))
	}
}

// unseen explains a change that a diff cannot show.
func unseen(change meaning.Change) string {
	if change.Was.Text != change.Now.Text {
		return ""
	}
	var causes []string
	if change.Gained != nil {
		causes = append(causes, "now reaches "+some(change.Gained))
	}
	if change.Lost != nil {
		causes = append(causes, "no longer reaches "+some(change.Lost))
	}
	switch {
	case causes != nil:
		return ": it reads the same, but " + strings.Join(causes, " and ")
	case change.Now.Text == "":
		return ""
	}
	return ": it reads the same, but a variable, notation, instance or condition around it differs"
}

func placeOf(pin meaning.Pin) place { return place{file: pin.File, line: pin.Line} }

func namesOf(theorems []meaning.Theorem) (names []string) {
	for _, theorem := range theorems {
		names = append(names, theorem.Name)
	}
	return names
}
